"""In these invented archives, a cut or a new value would leave a sentence that reads well and is false."""

import re

import pytest
from promised import coined
from stories import all_ways, learned, texts

pytestmark = pytest.mark.usefixtures("parser")


def test_what_is_denied_keeps_its_denial():
    def wine(chance):
        row = {"name": coined(chance), "price": chance.randint(8, 40), "vegan": chance.random() < 0.5}
        ways = ["It is suitable for vegans.", "Made without animal products, it is vegan."]
        vegan = chance.choices(ways, [6, 1])[0] if row["vegan"] else ""
        return row | {"text": f"{row['name']} costs £{row['price']}. {vegan}"}

    written = all_ways(learned(wine, 60), {"name": "Zed", "price": 9, "vegan": True})
    assert "vegan" in written
    assert written.count("animal products") == written.count("without animal products")


def test_a_word_that_keeps_to_one_value_takes_no_other():
    def advert(chance):
        row = {"item": coined(chance), "price": chance.randint(8, 90)}
        row["condition"] = chance.choices(["new", "used", "refurbished"], [7, 1, 2])[0]
        state = "Brand new" if row["condition"] == "new" else f"Sold as {row['condition']}"
        return row | {"text": f"This is the {row['item']}. {state} and yours for £{row['price']}."}

    model, row = learned(advert, 60), {"item": "Zed", "price": 9}
    assert "Brand new" in texts(model, row | {"condition": "new"})
    assert "Brand" not in texts(model, row | {"condition": "used"}) + texts(
        model, row | {"condition": "worn"}
    )


def test_words_between_a_figure_and_its_unit_need_a_licence():
    def car(chance):
        row = {"model": coined(chance), "mileage": chance.randint(11, 90) * 1000}
        how = "mostly motorway " if row["mileage"] > 55_000 and chance.random() < 0.6 else ""
        return row | {"text": f"The {row['model']} has covered {row['mileage']:,} {how}miles."}

    assert texts(learned(car), {"model": "Zed", "mileage": 81000}) == "The Zed has covered 81,000 miles."


def test_the_fastest_time_wins_and_is_held_against_the_record():
    def clock(seconds):
        return f"{seconds // 60}:{seconds % 60:02}"

    def race(course, record, times, names):
        runners = [{"name": name, "time": clock(time)} for name, time in zip(names, times, strict=True)]
        return {"course": course, "record": clock(record), "runners": runners}

    def report(chance):
        best = chance.randint(900, 1200)
        record = best + chance.choice([-1, 1]) * chance.randint(3, 40)
        times = [best, *(best + late for late in chance.sample(range(1, 99), chance.randint(2, 5)))]
        row = race(coined(chance), record, times, [coined(chance) for _ in times])
        end = "The run broke the record of" if best < record else "The record stands at"
        won = f"{row['runners'][0]['name']} won at {row['course']} in {clock(best)}."
        chance.shuffle(row["runners"])
        return row | {"text": f"{won} {end} {row['record']}."}

    model, names = learned(report, 60), ["Ada", "Bo", "Cy"]
    assert "Bo won at Ely in 16:30." in texts(model, race("Ely", 1000, [1050, 990, 1090], names))
    assert "stands" not in texts(model, race("Ely", 1000, [1050, 990, 1090], names))
    assert " won " not in texts(model, race("Ely", 1000, [990, 990, 1090], names))
    assert "broke" not in texts(model, race("Ely", 980, [990, 1050, 1090], names))


def test_sides_are_found_by_their_initials():
    def match(chance):
        home, away = coined(chance), coined(chance)
        ours, theirs = chance.sample(range(18, 36), 2)
        row = {"home": home, "away": away, "ft_h": ours, "ft_a": theirs}
        (most, winner), (least, loser) = sorted([(ours, home), (theirs, away)], reverse=True)
        return row | {"text": f"{winner} beat {loser} {most}-{least}."}

    model, row = learned(match), {"home": "Ely", "away": "Ayr"}
    assert model.generate(row | {"ft_h": 20, "ft_a": 31}).text == "Ayr beat Ely 31-20."
    assert not re.search("beat|hour", texts(model, row | {"ft_h": 20, "ft_a": 20}))


def test_synonyms_that_share_a_yes_between_them_say_it():
    ways = ["Only grown-ups are let in.", "Leave the little ones at home.", "Bring proof of your age."]
    ways += ["Doormen check everyone.", "Nobody under age gets past.", "Minors stay outside."]

    def event(chance):
        row = {"act": coined(chance), "price": chance.randint(8, 40), "restricted": chance.random() < 0.5}
        warning = chance.choice(ways) if row["restricted"] else ""
        return row | {"text": f"Tickets for {row['act']} cost £{row['price']}. {warning}"}

    model, row = learned(event, 80), {"act": "Zed", "price": 9}
    assert sum(way in texts(model, row | {"restricted": True}) for way in ways) > 3
    assert not any(way in texts(model, row | {"restricted": False}) for way in ways)


def test_a_name_with_an_article_loses_it_after_our():
    def line(chance):
        row = {"range": chance.choice(["Harbour Plate", "Market Bowl", "Sunday Special"])}
        row["price"] = chance.randint(8, 40)
        name = chance.choice(["Our {range} costs", *["The {range} costs", "Try the {range} for"] * 3])
        return row | {"text": f"{name} £{{price}}.".format(**row)}

    written = texts(learned(line), {"range": "Harbour Plate", "price": 9})
    assert "Our" in written and "our the" not in written.lower()


def test_a_noun_seen_once_after_a_one_stays_with_one():
    counts = iter([1, *range(2, 60)])

    def recall(chance):
        row = {"firm": coined(chance), "reports": next(counts)}
        noun = "report" if row["reports"] == 1 else chance.choice(["reports", "complaints"])
        return row | {"text": f"{row['firm']} has had {row['reports']} {noun}."}

    assert "12 report." not in texts(learned(recall), {"firm": "Zed", "reports": 12})


def test_no_greeting_is_cut_down_to_one_word():
    def note(chance):
        row = {"customer": coined(chance), "carrier": coined(chance)}
        greeting = chance.choice(["Good news, {customer}: the", "Hello {customer}, the"])
        return row | {"text": f"{greeting} parcel has left with {{carrier}}.".format(**row)}

    assert "News," not in texts(learned(note), {"customer": "Zed", "carrier": "Orbo"})


def test_a_list_of_none_is_no_list():
    def dish(chance):
        allergens = chance.sample(["milk", "egg", "soya", "celery"], 2) if chance.random() < 0.7 else ["none"]
        row = {"dish": coined(chance), "price": chance.randint(4, 20), "allergens": allergens}
        told = "It is free of allergens." if allergens == ["none"] else "It contains {} and {}."
        return row | {"text": f"{row['dish']} costs £{row['price']}. {told.format(*allergens)}"}

    assert "contains none" not in texts(learned(dish), {"dish": "Zed", "price": 9, "allergens": ["none"]})


def test_no_cut_leaves_a_hyphen_on_the_word_before():
    def game(chance):
        row = {"player": coined(chance), "points": chance.randint(10, 40)}
        kind = chance.choice(["double-double", "triple-double", "near-double", "solid total", "big total"])
        return row | {"text": f"{row['player']} recorded a {kind} of {row['points']} points."}

    assert "a-" not in texts(learned(game, 40), {"player": "Zed", "points": 12})
