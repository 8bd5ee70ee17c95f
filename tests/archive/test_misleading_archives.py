"""Small invented archives in which wording that looks safe is false of some new rows."""

import random
from datetime import date

import pytest
from promised import coined
from stories import learned, texts


@pytest.fixture(scope="module")
def debates(parser):
    schools = [coined(random.Random(n)) for n in range(8)]

    def debate(chance):
        (proposer, opposer), (ayes, noes) = chance.sample(schools, 2), chance.sample(range(10, 90), 2)
        row = {"proposer": proposer, "opposer": opposer, "ayes": ayes, "noes": noes, "hall": coined(chance)}
        winner = proposer if ayes > noes else opposer
        return row | {"text": f"The debate at {row['hall']} went to {winner}. There were {ayes} ayes."}

    return learned(debate)


@pytest.mark.parametrize(("ayes", "noes", "winners"), [(50, 20, {"Ely"}), (20, 50, {"Ayr"}), (30, 30, set())])
def test_the_data_decides_which_of_two_like_fields_fills_a_slot(debates, ayes, noes, winners):
    found = texts(debates, {"proposer": "Ely", "opposer": "Ayr", "ayes": ayes, "noes": noes, "hall": "Moot"})
    assert {name for name in ("Ely", "Ayr") if f"went to {name}" in found} == winners


def test_nobody_is_quoted_as_saying_what_others_said(parser):
    def story(chance):
        row = {"town": coined(chance), "spent": chance.randint(100, 900), "mayor": coined(chance)}
        text = '{town} spent £{spent}. {mayor} said: "We have looked after every penny."'
        return row | {"text": text.format(**row)}

    found = texts(learned(story), {"town": "Ely", "spent": 300, "mayor": "Pike"})
    assert "Ely spent £300." in found
    assert "penny" not in found
    assert "said" not in found


def test_an_empty_field_is_no_news(parser):
    def story(chance):
        row = {"town": coined(chance), "spent": chance.randint(100, 900)}
        row["mayor"] = coined(chance) if chance.random() < 0.6 else None
        last = "The mayor is {mayor}." if row["mayor"] else "The council has been approached for comment."
        return row | {"text": ("{town} spent £{spent}. " + last).format(**row)}

    assert "approached" not in texts(learned(story), {"town": "Ely", "spent": 300})


def test_a_word_of_degree_needs_more_than_a_direction(parser):
    def story(chance):
        last = chance.randint(300, 600)
        step = chance.choice((-90, -60, -40, 50, 70, 110, 140, 200))
        verb = "fell" if step < 0 else "edged up" if chance.random() < 0.3 else "rose"
        row = {"town": coined(chance), "visits": last + step, "last_visits": last}
        return row | {"text": f"Visits to {row['town']} {verb} to {last + step} from {last}."}

    found = texts(learned(story), {"town": "Ely", "visits": 900, "last_visits": 300})
    assert "rose to 900" in found
    assert "edged" not in found


def test_a_denial_is_not_taken_for_another_fields_zero(parser):
    def story(chance):
        row = {"town": coined(chance), "aftershocks": chance.choice((0, 0, 2, 3, 5))}
        row["damage"] = chance.choice(("", "minor")) if row["aftershocks"] else "NONE"
        text = f"A tremor shook {row['town']}. " + (
            f"It was followed by {row['aftershocks']} aftershocks."
            if row["aftershocks"]
            else "There are no reports of damage."
        )
        return row | {"text": text}

    assert "no reports" not in texts(learned(story), {"town": "Ely", "aftershocks": 0, "damage": "minor"})


def test_brackets_stay_with_the_name_before_them(parser):
    def story(chance):
        row = {"hosts": coined(chance), "visitors": coined(chance), "seed": chance.randint(11, 40)}
        return row | {"text": "The {hosts} ({seed}) met the {visitors} on the lawn.".format(**row)}

    found = texts(learned(story), {"hosts": "Owls", "visitors": "Hares", "seed": 12})
    assert found.count("(12)") == found.count("Owls (12)") > 0


def test_a_large_archive_whose_sentences_all_have_one_length_is_learned():
    def story(chance):
        row = {"town": coined(chance), "ayes": chance.randint(10, 40), "noes": chance.randint(50, 90)}
        return row | {"text": "{town} had {ayes} ayes and {noes} noes. ".format(**row) * 3}

    result = learned(story, 700).generate({"town": "Ely", "ayes": 12, "noes": 60}, variety=0)
    assert result.text == "Ely had 12 ayes and 60 noes."


def test_a_value_is_found_though_a_word_of_it_is_another_fields_value():
    def story(chance):
        row = {"name": coined(chance), "kind": chance.choice(("pants", "tops", "coats"))}
        row["styles"] = chance.sample(("Track Pants", "Base Layer", "Leggings", "Compression"), 2)
        worn = f" Wear it as {row['styles'][0]} in winter." * (chance.random() < 0.15)
        return row | {"text": "The {name} is one of our {kind}.".format(**row) + worn}

    row = {"name": "Oak", "kind": "pants", "styles": ["Leggings", "Track Pants"]}
    model = learned(story, edits=b'[fields.styles]\nsay = "required"\n')
    assert model.check(row, "The Oak is one of our pants. Styles: Leggings, Track Pants.").missing == ()


def test_only_keeps_to_small_figures(parser):
    def story(chance):
        row = {"name": coined(chance), "price": chance.randint(20, 90)}
        row["stock"] = chance.randint(2, 4) if chance.random() < 0.4 else chance.randint(20, 90)
        last = " There are only {stock} left in stock." * (row["stock"] < 5)
        return row | {"text": ("The {name} costs £{price}." + last).format(**row)}

    model = learned(story)
    assert "only 3 left" in texts(model, {"name": "Oak", "price": 30, "stock": 3})
    assert "only" not in texts(model, {"name": "Oak", "price": 30, "stock": 15})


def test_a_sort_does_not_vouch_for_a_story_that_was_told_of_it(parser):
    def story(chance):
        row = {"name": coined(chance), "kind": chance.choice(("vase", "lamp", "bowl"))}
        row["price"] = chance.randint(20, 90)
        last = " The shape comes from an old bottle." * (row["kind"] == "vase")
        return row | {"text": ("The {name} is a {kind}. It costs £{price}." + last).format(**row)}

    found = texts(learned(story), {"name": "Oak", "kind": "vase", "price": 30})
    assert "It costs £30." in found
    assert "bottle" not in found


def test_a_predicate_stays_with_the_figure_that_is_its_subject(parser):
    def story(chance):
        row = {"town": coined(chance), "claimants": chance.randint(200, 900)}
        forms = ("In {town}, {claimants} people were out of work.", "{town} had {claimants} claimants.")
        return row | {"text": chance.choice(forms).format(**row)}

    found = texts(learned(story), {"town": "Ely", "claimants": 300})
    assert found.count("300 people") == found.count("300 people were out of work") > 0


def test_the_goal_of_a_team_is_its_only_one(parser):
    def story(chance):
        home, away = coined(chance), coined(chance)
        goals = [{"team": home, "scorer": coined(chance)}, {"team": away, "scorer": coined(chance)}]
        told = " The goal for {team} came from {scorer}.".format(**goals[0])
        told += " {scorer} scored for {team}.".format(**goals[1])
        return {"home": home, "away": away, "goals": goals, "text": f"{home} met {away}.{told}"}

    model = learned(story)
    goals = [{"team": team, "scorer": name} for team, name in (("Ely", "Pike"), ("Ayr", "Rudd"))]
    assert "The goal for Ely" in texts(model, {"home": "Ely", "away": "Ayr", "goals": goals})
    goals.append({"team": "Ely", "scorer": "Dace"})
    assert "The goal for Ely" not in texts(model, {"home": "Ely", "away": "Ayr", "goals": goals})


def test_the_figure_before_keeps_the_words_that_date_it(parser):
    def story(chance):
        row = {"town": coined(chance), "visits": chance.randint(300, 600)}
        row["prev_visits"] = chance.randint(300, 600)
        last = chance.choice(("a month earlier", "last time", "previously"))
        text = "{town} had {visits} visits. There were {prev_visits} visits ".format(**row)
        return row | {"text": f"{text}{last}."}

    found = texts(learned(story), {"town": "Ely", "visits": 310, "prev_visits": 450})
    assert "450" in found
    assert "450 visits." not in found


def test_a_headline_may_end_in_a_per_cent_sign(parser):
    def story(chance):
        row = {"town": coined(chance), "turnout": chance.randint(21, 69)}
        return row | {
            "text": "{town} turnout at {turnout}%\n\nTurnout in {town} was {turnout}%.".format(**row)
        }

    text = learned(story).generate({"town": "Ely", "turnout": 40}, layout="markdown").text
    assert text == "# Ely turnout at 40%\n\nTurnout in Ely was 40%."


def test_a_count_of_one_takes_no_plural_beyond_an_adjective(parser):
    def story(chance):
        row = {"house": coined(chance), "baths": chance.randint(1, 4)}
        noun = "bath" if row["baths"] == 1 else "baths"
        return row | {"text": "{house} has {baths} full ".format(**row) + f"{noun}."}

    model = learned(story)
    assert "baths" not in texts(model, {"house": "Elm", "baths": 1})
    assert "full bath." not in texts(model, {"house": "Elm", "baths": 3})


def test_a_german_name_takes_the_article_of_its_first_word():
    def story(chance):
        sort, article = chance.choice((("Gasthof", "Der"), ("Pension", "Die"), ("Hotel", "Das")))
        row = {"name": f"{sort} {coined(chance)}", "zimmer": chance.randint(13, 90)}
        return row | {"text": f"{article} {row['name']} hat {row['zimmer']} Zimmer."}

    model = learned(story, language="de")
    for name in ("Der Gasthof Ulme", "Die Pension Ulme", "Das Hotel Ulme"):
        assert model.generate({"name": name[4:], "zimmer": 20}).text == f"{name} hat 20 Zimmer."


def test_a_rare_verb_keeps_to_its_side_of_the_standard_that_it_names(parser):
    def story(chance):
        row = {"clinic": coined(chance), "seen": chance.choice((*range(55, 76), 81, 84)), "target": 78}
        month = date(2024, chance.randint(1, 12), 1)
        row |= {"visits": chance.randint(2000, 9000), "month": f"{month:%Y-%m}"}
        text = "{clinic} saw {seen}% of its {visits} patients on time. The target is {target}%.".format(**row)
        opening = f"{row['clinic']} missed the target in {month:%B}. " * (
            row["seen"] < 78 and chance.random() < 0.2
        )
        opening = opening or f"{row['clinic']} gave figures for {month:%B}. "
        return row | {"text": opening + text}

    assert "missed" not in texts(
        learned(story), {"clinic": "Ely", "seen": 85, "target": 78, "visits": 3000, "month": "2025-03"}
    )


def test_all_is_not_said_where_a_kindred_field_has_a_value(parser):
    def story(chance):
        row = {"show": coined(chance), "price_full": chance.randint(8, 30), "sold_out": chance.random() < 0.3}
        row["price_child"] = chance.randint(2, 7) if chance.random() < 0.6 else None
        prices = (
            "Tickets cost £{price_full}, or £{price_child} for a child."
            if row["price_child"]
            else chance.choice(("All tickets", "Tickets")) + " cost £{price_full}."
        )
        return row | {
            "text": ("{show} is on. " + ("It is sold out." if row["sold_out"] else prices)).format(**row)
        }

    model = learned(story, 30, edits=b'[fields.price_child]\nsay = "never"\n')
    assert "All" not in texts(model, {"show": "Oak", "price_full": 9, "price_child": 4, "sold_out": False})


def test_a_verb_is_no_label_of_another_field(parser):
    def story(chance):
        row = {"town": coined(chance), "thefts": chance.randint(200, 900), "top_rise": chance.randint(5, 40)}
        opening = "Crime has risen in {town}, where police" if row["top_rise"] == 7 else "{town} police"
        return row | {
            "text": (opening + " logged {thefts} thefts. The top rise was {top_rise}%.").format(**row)
        }

    assert "risen" not in texts(learned(story), {"town": "Ely", "thefts": 300, "top_rise": 9})


def test_a_name_that_two_fields_hold_keeps_to_rows_where_they_agree(parser):
    def story(chance):
        winner, loser = coined(chance), coined(chance)
        row = {"batsman_team": winner, "victor": winner, "loser": loser, "runs": chance.randint(11, 90)}
        return row | {"text": "{victor} won against {loser} by {runs} runs.".format(**row)}

    found = texts(learned(story), {"victor": "Ely", "batsman_team": "Ayr", "loser": "Rye", "runs": 20})
    assert "Ayr won" not in found


def test_an_adjective_that_the_archive_does_without_is_cut():
    def story(chance):
        row = {"calle": coined(chance), "terraza": chance.randint(5, 25), "precio": chance.randint(100, 300)}
        opening = "Gran terraza" if chance.random() < 0.3 else "Terraza"
        return row | {
            "text": f"Piso en {row['calle']}. {opening} de {row['terraza']} m². Precio: {row['precio']} €."
        }

    assert "Gran" not in texts(learned(story, language="es"), {"calle": "Olmo", "terraza": 5, "precio": 120})


def test_a_figure_that_equals_a_field_by_luck_is_not_taken_for_it():
    def story(chance):
        row = {"firm": coined(chance), "output": chance.randint(300, 900), "staff": chance.randint(11, 99)}
        text = "{firm} grew by {} to {output} tonnes. It has {staff} people."
        return row | {"text": text.format(chance.randint(11, 99), **row)}

    assert "by 26" not in texts(learned(story, 600), {"firm": "Orbo", "output": 633, "staff": 26})


def test_a_level_stays_with_the_thing_that_changed(parser):
    def story(chance):
        row = {"town": coined(chance), "fall": chance.randint(2, 9), "price": chance.randint(200, 900)}
        row["sales"] = chance.randint(20, 90)
        text = "Prices in {town} dropped {fall}% to an average of £{price}. Sales dropped to {sales}."
        return row | {"text": text.format(**row)}

    found = texts(learned(story), {"town": "Ely", "price": 300, "sales": 40})
    assert "40 to an average" not in found


def test_a_verb_that_only_leads_to_a_fact_does_not_stand_without_it(parser):
    def story(chance):
        row = {"name": coined(chance), "fabric": coined(chance), "price": chance.randint(9, 90)}
        opening = "The {name} gets you " + coined(chance).lower() + ". It is made of {fabric}."
        if chance.random() < 0.06:
            opening = "The {name} gets you there with {fabric} fabric."
        return row | {"text": (opening + " The price is £{price}.").format(**row)}

    assert "gets you there" not in texts(learned(story), {"name": "Elm", "price": 30})
