"""Small invented archives, each with a habit of real writers that a count of single words gets wrong."""

import random
from importlib.resources import files

import pytest
from promised import coined

import factloom


def texts(model, row):
    return [result.text for result in model.alternatives(row, 12)]


def best(model, row):
    result = model.generate(row, variety=0)
    assert result.status == "complete"
    return result.text


@pytest.fixture(scope="module")
def regattas(parser):
    chance, rows = random.Random(2), []
    clubs = [coined(chance) for _ in range(8)]
    for _ in range(45):
        home, away = chance.sample(clubs, 2)
        sides = [chance.choice((home, away)) for _ in range(chance.randint(1, 4))]
        laps = sorted(chance.sample(range(10, 90), len(sides)))
        wins = [
            {"sailor": f"{coined(chance)} {coined(chance)}", "club": c, "lap": n}
            for c, n in zip(sides, laps, strict=True)
        ]
        marks = {"home_marks": sides.count(home), "away_marks": sides.count(away)}
        verb = "beat" if marks["home_marks"] > marks["away_marks"] else "hosted"
        lines = [f"{home} {verb} {away} {marks['home_marks']}-{marks['away_marks']}."] * (verb == "beat")
        for n, win in enumerate(wins, 1):
            level = 2 * sides[:n].count(win["club"]) == n
            words = "opened the account" if n == 1 else "equalised" if level else "struck"
            lines.append(f"{win['sailor']} {words} on lap {win['lap']}.")
        text = f"Wind and rain at {coined(chance)}\n\n{' '.join(lines)}"
        rows.append({"home_club": home, "away_club": away, **marks, "wins": wins, "text": text})
    return factloom.learn(rows, offline=True)


def regatta(*clubs):
    names = ("Ada Pike", "Bo Reed", "Cy Voss")
    wins = [{"sailor": names[n], "club": club, "lap": 20 + 9 * n} for n, club in enumerate(clubs)]
    marks = {"home_marks": clubs.count("Ely"), "away_marks": clubs.count("Ayr")}
    return {"home_club": "Ely", "away_club": "Ayr", **marks, "wins": wins}


def test_a_word_follows_the_running_score(regattas):
    assert "Bo Reed equalised" in best(regattas, regatta("Ely", "Ayr", "Ely"))
    assert not any("equalised" in text for text in texts(regattas, regatta("Ely", "Ely", "Ayr")))


def test_words_that_never_part_share_their_licence(regattas):
    assert "Ada Pike opened the account on lap 20." in best(regattas, regatta("Ely", "Ely"))


def test_a_score_with_no_wording_is_said_side_by_side(regattas):
    assert "Marks: Ely 0, Ayr 2." in best(regattas, regatta("Ayr", "Ayr"))


@pytest.fixture(scope="module")
def polls(parser):
    chance, rows = random.Random(5), []
    for _ in range(40):
        lists = chance.sample(("Amber", "Cobalt", "Jade", "Umber"), 3)
        votes = sorted(chance.sample(range(100, 900), 3), reverse=True)
        runners = [
            {"name": f"{coined(chance)} {coined(chance)}", "list": p, "votes": n}
            for p, n in zip(lists, votes, strict=True)
        ]
        row = {"seat": coined(chance), "holder": chance.choice(lists[:2]), "runners": runners}
        lead = f"{lists[0]} has " + (
            f"kept {row['seat']}"
            if row["holder"] == lists[0]
            else f"seized {row['seat']} from {row['holder']}"
        )
        rows.append(row | {"text": f"{lead}. {runners[0]['name']} polled {votes[0]} votes."})
    return factloom.learn(rows, offline=True)


@pytest.mark.parametrize(
    ("holder", "lead"), [("Jade", "Jade has kept Ely."), ("Umber", "Jade has seized Ely from Umber.")]
)
def test_a_word_follows_the_value_of_the_item_that_leads(polls, holder, lead):
    runners = [
        {"name": "Bo Reed", "list": "Umber", "votes": 310},
        {"name": "Ada Pike", "list": "Jade", "votes": 640},
    ]
    assert all(
        text.startswith(lead) for text in texts(polls, {"seat": "Ely", "holder": holder, "runners": runners})
    )


@pytest.fixture(scope="module")
def takings(parser):
    chance, rows = random.Random(7), []
    for n in range(36):
        season, (code, sign) = n % 3, (("USD", "$"), ("EUR", "€"))[n % 2]
        # No text has the third season in euros.
        season = 0 if season == 2 and code == "EUR" else season
        row = {
            "mill": coined(chance),
            "term": f"T{season}",
            "currency": code,
            "sector": ("Flour", "Paper", "Wool", "Salt")[n % 4],
        }
        row |= {
            "dividend": chance.randint(110, 490) / 100,
            "turnover_m": chance.randint(120, 990) * (1, 1, 4)[n % 3],
        }
        size = row["turnover_m"]
        total = f"{size} million" if size < 1000 else f"{size / 1000:.3g} billion"
        whose = "The weaver's turnover" if row["sector"] == "Wool" else "Turnover"
        paid = f"declared a {('spring', 'summer', 'winter')[season]} payout of {sign}{row['dividend']:.2f}"
        rows.append(row | {"text": f"{row['mill']} {paid}. {whose} was {sign}{total}."})
    return factloom.learn(rows, offline=True)


MILL = {"mill": "Orbo", "term": "T2", "currency": "EUR", "sector": "Salt", "dividend": 2.5, "turnover_m": 640}


def test_two_forms_that_no_text_has_together_make_a_phrase(takings):
    assert "declared a winter payout of €2.50" in best(takings, MILL)


@pytest.mark.parametrize(("size", "printed"), [(640, "€640 million"), (2310, "€2.31 billion")])
def test_a_scale_word_belongs_to_its_figure(takings, size, printed):
    assert printed in best(takings, MILL | {"turnover_m": size})


def test_a_noun_for_the_subject_keeps_to_its_sort(takings):
    assert not any("weaver" in text for text in texts(takings, MILL))


@pytest.fixture(scope="module")
def shop(parser):
    chance, rows = random.Random(9), []
    extras = ("carry case", "spare blade", "wall mount", "rubber feet", "packaging")
    for n in range(40):
        plural = n % 4 == 0
        row = {"name": f"{coined(chance)} {'Shears' if plural else 'Saw'}", "maker": coined(chance)}
        row |= {
            "blade_in": chance.randint(6, 24),
            "sold": chance.randint(11_000, 98_000),
            "extras": chance.sample(extras, 1 + n % 2),
        }
        listed = " and ".join(("a " * (extra not in extras[3:])) + extra for extra in row["extras"])
        step = (100, 1000, 10_000)[n % 3]
        hedge = chance.choice(("nearly", "about", "roughly", "around", "almost"))
        sold = f"{hedge} {-(-row['sold'] // step) * step:,}"
        has, comes = ("have", "come") if plural else ("has", "comes")
        text = f'The {row["name"]} {has} a {row["blade_in"]}" blade and {comes} with {listed}.'
        rows.append(row | {"text": f"{text} {row['maker']} has shipped {sold} units."})
    return factloom.learn(rows, offline=True)


TOOL = {
    "name": "Orbo Saw",
    "maker": "Vim",
    "blade_in": 12,
    "sold": 45_678,
    "extras": ["belt clip", "safety goggles"],
}


def test_an_inch_mark_opens_no_quotation(shop):
    assert 'has a 12" blade' in best(shop, TOOL)


def test_each_item_has_the_article_that_it_takes(shop):
    assert "with a belt clip and safety goggles" in best(shop, TOOL)


def test_a_verb_agrees_with_a_name_that_is_plural(shop):
    assert not any(
        "Pliers has" in text or "comes" in text for text in texts(shop, TOOL | {"name": "Orbo Pliers"})
    )


@pytest.fixture(scope="module")
def sprints(parser):
    chance, rows = random.Random(11), []
    for _ in range(30):
        times = sorted(chance.sample(range(130, 580), 3))
        crews = [{"name": coined(chance), "seconds": n} for n in times]
        names, clocks = [crew["name"] for crew in crews], [f"{n // 60}:{n % 60:02}" for n in times]
        text = f"{names[0]} won in {clocks[0]}. {names[2]} came third in {clocks[2]}."
        rows.append({"crews": crews, "text": text})
    return factloom.learn(rows, offline=True)


def sprint(*seconds):
    names = ("Ayr", "Ely", "Rye", "Usk", "Wem")
    return {"crews": [{"name": name, "seconds": n} for name, n in zip(names, seconds, strict=False)]}


def test_seconds_are_written_as_a_clock_shows_them(sprints):
    assert "Ely won in 3:05." in best(sprints, sprint(260, 185, 301))


def test_third_is_not_last_where_a_list_is_longer_than_the_archives(sprints):
    found = texts(sprints, sprint(260, 185, 301, 340, 399))
    assert "Rye came third in 5:01." in best(sprints, sprint(260, 185, 301))
    assert not any(f"{name} came third" in text for text in found for name in ("Ayr", "Usk", "Wem"))


@pytest.fixture(scope="module")
def offers(parser):
    chance, rows = random.Random(13), []
    for _ in range(30):
        price = chance.randint(20, 80)
        row = {"name": coined(chance), "price": price, "list_price": price + chance.randint(5, 40)}
        rows.append(row | {"text": "{name} is now £{price}, was £{list_price}.".format(**row)})
    return factloom.learn(rows, offline=True)


def test_two_figures_keep_the_order_that_their_sentence_always_had(offers):
    assert best(offers, {"name": "Oak", "price": 30, "list_price": 45}) == "Oak is now £30, was £45."
    for old in (30, 25):
        assert not any("was £" in t for t in texts(offers, {"name": "Oak", "price": 30, "list_price": old}))


@pytest.mark.parametrize(
    ("score", "headline"), [(1, "Ely edge past Ayr"), (2, "Ely see off Ayr"), (4, "Ely sweep Ayr aside")]
)
def test_a_headline_of_two_names_keeps_the_words_that_the_score_decides(reports, score, headline):
    goals = [
        {"team": "Ely", "scorer": f"Bo {coined(random.Random(n))}", "minute": 9 + n} for n in range(score)
    ]
    row = {"home": "Ely", "away": "Ayr", "home_score": score, "away_score": 0, "goals": goals}
    assert reports.generate(row, variety=0).text.startswith(f"{headline}\n")


@pytest.fixture(scope="module")
def reports(parser):
    return factloom.learn(str(files("factloom.demos") / "report" / "archive.jsonl"), offline=True)


def test_a_figure_that_has_not_moved_keeps_its_unit(parser):
    chance, rows = random.Random(17), []
    for _ in range(30):
        rate, before = chance.sample(range(40, 95), 2)
        row = {"town": coined(chance), "rate": rate, "last_rate": before}
        verb = "rose" if rate > before else "fell"
        rows.append(
            row | {"text": f"Turnout in {row['town']} {verb} to {rate} per cent from {before} per cent."}
        )
        rows[-1]["text"] += f" The mayor was {coined(chance)}."
    model = factloom.learn(rows, offline=True)
    assert "Turnout in Ely was unchanged at 60 per cent." in best(
        model, {"town": "Ely", "rate": 60, "last_rate": 60}
    )
