"""Archives in which each place has its own writer, and in which a yes or a no is told in many ways."""

from itertools import count

import pytest
from promised import coined
from stories import learned, texts, with_text

import factloom
from factloom.languages import language_for

pytestmark = pytest.mark.usefixtures("parser")

STYLES = {
    "Ashby": "{pool} had {swims} swims in {month}. It sold {passes} passes. Takings were £{takings}.",
    "Brant": "{pool} recorded {swims} swims for {month}. We issued {passes} passes. It took £{takings}.",
    "Colby": "In {month}, {pool} counted {swims} swims. Passes totalled {passes}. Takings hit £{takings}.",
}


def pools(key="pool"):
    turns = count()

    def month(chance):
        size, name = next(turns) % 3, chance.choice(["March", "April", "June", "July"])
        row = {"pool": [*STYLES][size], "month": name, "swims": chance.randint(300, 500) * 3**size}
        row |= {"passes": chance.randint(20, 29) * 3**size, "takings": chance.randint(6000, 7000) * 2**size}
        if key != "pool":
            row |= {key: row["pool"], "pool": coined(chance)}
        return row | {"text": STYLES[row[key]].format(**row)}

    return month


@pytest.mark.parametrize("key", ["pool", "author"])
def test_a_writers_habits_serve_for_a_new_place_of_any_size(key):
    row = {"pool": "Dunmow", "month": "May", "swims": 700, "passes": 45, "takings": 9100} | {key: "Dunmow"}
    result = learned(pools(key), 30).generate(row, explain=True)
    assert result.status == "complete"
    assert [span for span in result.spans if span.licence == "plain"] == []


def test_a_status_with_a_capital_is_no_writer():
    ways = {
        "Delivered": "Order {order} is {status}. {carrier} handed over {items} items at the door on {day}.",
        "Delayed": "{status}: order {order}. Its {items} items will now leave with {carrier} next {day}.",
    }

    def order(chance):
        row = {"order": coined(chance), "status": chance.choice([*ways]), "carrier": coined(chance)}
        row |= {"items": chance.randint(2, 9), "day": chance.choice(["Monday", "Friday", "Sunday"])}
        return row | {"text": ways[row["status"]].format(**row)}

    model, row = learned(order), {"order": "Zed", "carrier": "Yan", "items": 3, "day": "Monday"}
    assert "handed over" in texts(model, row | {"status": "Delivered"})
    assert "handed over" not in texts(model, row | {"status": "Delayed"})


def test_a_name_after_its_title_takes_no_article():
    def reading(chance):
        river = chance.choice(["Arle", "Teal", "Wend", *(coined(chance) for _ in range(6))])
        row = {"river": river, "gauge": coined(chance), "depth": chance.randint(50, 400)}
        name = "The {river}" if river in ("Arle", "Teal", "Wend") else "The River {river}"
        return row | {"text": f"{name} stands at {{depth}} cm at {{gauge}}.".format(**row)}

    written = texts(learned(reading), {"river": "Wend", "gauge": "Ely", "depth": 90})
    assert "Wend stands at 90 cm at Ely." in written
    assert "River the" not in written


def forecast(chance):
    sky = chance.choice(["sunny", "cloudy", "sunny", "cloudy", "snow", "showers"])
    row = {"area": coined(chance), "sky": sky, "high": chance.randint(2, 25)}
    row["day"] = chance.choice(["Monday", "Friday", "Sunday"])
    lead = chance.choice(["{day} will be {sky} in {area}.", "{area} faces a {sky} {day}."])
    if sky in ("snow", "showers"):
        lead = f"{sky.title()} {'is' if sky == 'snow' else 'are'} expected in {{area}} on {{day}}."
    return row | {"text": f"{lead} The high is {{high}}C.".format(**row)}


@pytest.mark.parametrize(
    ("sky", "right", "wrong"),
    [
        ("snow", "Snow is expected", ("be snow", "a snow", "Snow are")),
        ("showers", "Showers are expected", ("be showers", "Showers is")),
        ("sunny", "sunny", ("Sunny is", "Sunny are")),
        ("fog", "fog", ("be fog", "a fog", "a Monday", "faces.")),
    ],
)
def test_a_value_keeps_to_its_class_of_word(sky, right, wrong):
    written = texts(learned(forecast, 20), {"area": "Ely", "sky": sky, "day": "Monday", "high": 9})
    assert right in written
    assert [phrase for phrase in wrong if phrase in written] == []


def test_advice_needs_a_condition():
    turns = count()

    def day(chance):
        row = {"area": coined(chance), "chance_of_rain": chance.randint(10, 90), "high": chance.randint(2, 9)}
        row["day"] = chance.choice(["Monday", "Friday", "Sunday"])
        leads = ["Keep the umbrella handy in {area} on {day}, with", "{area} faces {day} with"]
        lead = [*leads, "{day} greets {area} with"][next(turns) % 3]
        return row | {
            "text": f"{lead} a {{chance_of_rain}}% chance of rain. The high is {{high}}C.".format(**row)
        }

    written = texts(learned(day, 15), {"area": "Ely", "day": "Friday", "chance_of_rain": 40, "high": 5})
    assert "40% chance of rain." in written
    assert "umbrella" not in written


def plans():
    turns = count()
    yes = ["A router is included.", "Setup is quick and we include the router.", "The router is free."]
    yes += ["It has all you need to get online.", "There is a router in the box.", "Routers ship first."]

    def plan(chance):
        turn = next(turns)
        row = {"plan": coined(chance), "price": chance.randint(20, 60), "router_included": turn % 10 > 0}
        last = yes[turn % 6] if turn % 10 else ["Bring your own.", "A router is not included."][turn % 20 > 0]
        return row | {"text": "{plan} costs £{price} a month. ".format(**row) + last}

    return plan


def test_a_clause_that_only_names_a_flag_says_it():
    model, row = learned(plans(), 30), {"plan": "Zed", "price": 30}
    yes, no = (texts(model, row | {"router_included": flag}) for flag in (True, False))
    assert "A router is included." in yes
    assert "We include the router." in yes
    assert "A router is not included." in no
    assert "free" not in yes
    assert "We include" not in no


def test_twice_says_a_count_of_two():
    def match(chance):
        scorer = {"name": coined(chance), "goals": chance.choice([1, 1, 2])}
        row = {"club": coined(chance), "crowd": chance.randint(100, 900), "scorers": [scorer]}
        scorer["goals"] += chance.random() < 0.1 * scorer["goals"] ** 3 / 2
        more = ["", " twice", " a hat-trick"][scorer["goals"] - 1]
        told = f"{scorer['name']} scored{more}."
        return row | {"text": "{club} drew a crowd of {crowd}. ".format(**row) + told}

    model, row = learned(match, 20), {"club": "Ely", "crowd": 300}
    assert model.generate(row | {"scorers": [{"name": "Zed", "goals": 2}]}).text.endswith(
        "300. Zed scored twice."
    )
    assert model.generate(row | {"scorers": [{"name": "Zed", "goals": 4}]}).text.count("Zed scored") == 1
    assert "twice" not in texts(model, row | {"scorers": [{"name": "Zed", "goals": 3}]})


def test_a_sentence_may_open_with_a_figure_after_a_short_noun():
    text = "Es kommt auf den Tisch. 2 Leute spielen Nr. 5 gern."
    ranges = language_for("de").splitter.split(text, [(24, 25), (44, 45)], False)
    assert [text[a:b] for a, b in ranges] == ["Es kommt auf den Tisch.", "2 Leute spielen Nr. 5 gern."]


def test_a_zero_after_a_possessive_stays_a_figure():
    def order(chance):
        row = {"carrier": coined(chance), "items": chance.randint(2, 9), "stops": chance.randint(0, 3)}
        text = "{carrier} will bring your {items} items. The van makes {stops} stops.".format(**row)
        return row | {"text": text.replace(" 0 stops", " no stops").replace("1 stops", "1 stop")}

    assert "your 0 items" in texts(learned(order), {"carrier": "Zed", "items": 0, "stops": 2})


def test_a_word_that_every_text_of_one_answer_has_is_the_way_to_give_it():
    def beach(chance):
        row = {"beach": coined(chance), "sea": chance.randint(12, 20), "lifeguard": chance.random() < 0.4}
        guard = "Lifeguards are on duty." if row["lifeguard"] else "There is no lifeguard cover."
        return with_text(row, "The sea at {beach} is {sea}°C.", guard)

    text = learned(beach).generate({"beach": "Zed", "sea": 15, "lifeguard": True}).text
    assert text == "The sea at Zed is 15°C. Lifeguards are on duty."


@pytest.mark.parametrize("name", ["drinks_incl", "drinks_inc"])
def test_a_name_that_ends_in_incl_tells_what_is_included(name):
    model = factloom.learn([{"ship": "Zed", name: True}, {"ship": "Yan", name: False}], plain=True)
    assert "Drinks for Zed are not included." in model.generate({"ship": "Zed", name: False}).text
