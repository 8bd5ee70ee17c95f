"""Archives in which a word is too rare, where it stands, to show what it depends on."""

from itertools import pairwise

import pytest
from promised import coined
from stories import learned, texts

from factloom.archive.sides import find_sides
from factloom.core.facts import facts_of
from factloom.languages import language_for
from factloom.methods.auto.records import Phrase
from factloom.model.lexicon import Licence

pytestmark = pytest.mark.usefixtures("parser")

CLUBS = ["Ely", "Ayr", "Deal", "Rye", "Looe", "Wick"]


def test_a_word_keeps_the_condition_that_it_has_beside_another_field():
    def advert(chance):
        row = {
            "firm": coined(chance),
            "hours": chance.choice([20, 24, 37, 40]),
            "pay": chance.randint(20, 60),
        }
        row |= {field: chance.randint(1, 900) for field in ("desk", "leave", "staff", "views", "rank")}
        usual = "{firm} offers a {kind}-time role of {hours} hours a week. The pay is £{pay}k."
        way = "{firm} is hiring: {kind}-time, £{pay}k." if chance.random() < 0.12 else usual
        return row | {"text": way.format(kind="full" if row["hours"] > 30 else "part", **row)}

    licences = learned(advert, 90).parts.store.read("licences", Licence)
    assert [one.when for one in licences if (one.word, one.field) == ("part", "pay")] == ["20 <= hours <= 24"]


def test_a_verb_keeps_to_the_value_that_other_texts_give_as_their_verb():
    turns = iter(range(24))

    def notice(chance):
        turn = next(turns)
        row = {
            "name": coined(chance),
            "site": coined(chance),
            "decision": "approved" if turn % 4 else "refused",
        }
        rare = "{name} has been given permission for {site}. Officers {decision} permission."
        return row | {
            "text": (
                rare if turn % 6 == 1 else "Officers {decision} permission to {name} for {site}."
            ).format(**row)
        }

    model, row = learned(notice, 24), {"name": "Zed", "site": "Elm"}
    assert "given permission" in texts(model, row | {"decision": "approved"})
    assert "given permission" not in texts(model, row | {"decision": "refused"})


def match(chance):
    (home, away), goals = chance.sample(CLUBS, 2), chance.sample(range(40, 80), 2)
    row = {"home_team": home, "away_team": away, "home_score": goals[0], "away_score": goals[1]}
    winner, loser = (home, away) if goals[0] > goals[1] else (away, home)
    return row, winner, loser, f"{winner} beat {loser} {max(goals)}-{min(goals)}."


def test_a_value_that_is_only_told_of_the_winner_is_never_the_losers():
    def report(chance):
        row, winner, loser, lead = match(chance)
        row |= {"star": coined(chance), "star_team": loser if chance.random() < 0.2 else winner}
        row["rival"] = coined(chance)
        return row | {
            "text": f"{lead} {row['star']} starred for {row['star_team']}. {winner} will play {row['rival']}."
        }

    row = {"home_team": "Ely", "away_team": "Ayr", "home_score": 50, "away_score": 60}
    text = texts(learned(report, 26), row | {"star": "Ada", "star_team": "Ely", "rival": "Elm"})
    assert "Ayr will play Elm" in text
    assert "Ely will play" not in text


def test_the_winners_figure_is_found_on_whichever_side_has_won():
    def report(chance):
        row, winner, _, lead = match(chance)
        while winner == row["away_team"] and chance.random() < 0.6:
            row, winner, _, lead = match(chance)
        row |= {f"{side}_tries": row[f"{side}_score"] // 9 - 3 for side in ("home", "away")}
        tries = row["home_tries" if winner == row["home_team"] else "away_tries"]
        return row | {"text": f"{lead} {winner} scored {tries} {'try' if tries == 1 else 'tries'}."}

    row = {"home_team": "Ely", "away_team": "Ayr", "home_score": 41, "away_score": 72}
    result = learned(report, 100).generate(row | {"home_tries": 1, "away_tries": 5})
    assert result.text == "Ayr beat Ely 72-41. Ayr scored 5 tries."


def test_what_is_only_said_of_the_hosts_is_not_lent_to_the_visitors():
    def report(chance):
        row, winner, _, lead = match(chance)
        where = " at home" * (winner == row["home_team"] and chance.random() < 0.3)
        row["day"] = chance.choice(["Monday", "Friday", "Sunday"])
        return row | {"text": f"{lead[:-1]}{where} on {row['day']}."}

    row = {"home_team": "Ely", "away_team": "Ayr", "home_score": 50, "away_score": 60, "day": "Friday"}
    text = texts(learned(report, 26), row)
    assert "Ayr beat Ely 60-50 on Friday." in text
    assert "at home" not in text


def test_scores_are_known_by_their_initials_beside_any_two_names():
    rows = [{"home_team": a, "away_team": b, "fthg": 1, "ftag": 2} for a, b in pairwise(CLUBS)]
    assert find_sides([*map(facts_of, rows)]).twins["fthg"] == "ftag"


def test_the_maker_does_not_stand_in_for_the_thing_that_is_described():
    def note(chance):
        row = {"producer": f"{coined(chance)} Estate", "grape": chance.choice(["Malbec", "Merlot", "Syrah"])}
        row |= {
            "region": chance.choice(CLUBS),
            "months": chance.randint(6, 18),
            "year": chance.randint(2015, 2023),
        }
        ways = [
            "The {year} {grape} from {producer} is a red from {region}.",
            "{producer} makes this {year} {grape} in {region}.",
            "{producer} {grape} {year}: a red from {region}.",
        ]
        return row | {"text": f"{chance.choice(ways)} It spent {{months}} months in oak.".format(**row)}

    row = {"producer": "Zed Estate", "grape": "Syrah", "region": "Ely", "months": 9, "year": 2020}
    model = learned(note, 70)
    assert model.parts.profile.foreign == ("months",)
    text = texts(model, row)
    assert "It spent 9 months in oak." in text
    assert "Estate spent" not in text


def test_a_party_to_a_sale_is_not_its_subject():
    def sale(chance):
        row = {"address": f"{chance.randint(2, 90)} {coined(chance)} Road", "buyer": coined(chance)}
        row |= {"price": chance.randint(200, 900), "rooms": chance.randint(2, 7)}
        ways = [
            "{buyer} bought {address} for £{price}k.",
            "{address} sold for £{price}k. The buyer was {buyer}.",
        ]
        return row | {
            "text": f"{chance.choice(ways[:1] + ways)} The house has {{rooms}} rooms.".format(**row)
        }

    assert learned(sale, 30).parts.profile.topic == "address"


def test_two_equal_figures_get_the_words_for_a_tie():
    def report(chance):
        sales, target = chance.sample(range(200, 900), 2)
        row = {"store": coined(chance), "sales": sales, "target": target}
        verb = "beat" if sales > target else "missed"
        return row | {"text": f"{row['store']} took £{sales}. The store {verb} its target of £{target}."}

    result = learned(report).generate({"store": "Zed", "sales": 500, "target": 500})
    assert result.text == "Zed took £500. The store matched its target of £500."


def test_a_price_stands_alone_only_where_no_offer_is_passed_over():
    def page(chance):
        row = {"name": coined(chance), "list_price": chance.randint(300, 900), "shade": chance.choice(CLUBS)}
        row |= {"offer": row["list_price"] - chance.randint(20, 90)} if chance.random() < 0.15 else {}
        way = (
            "comes in {shade} and is £{offer}, down from £{list_price}"
            if "offer" in row
            else "comes in {shade} for £{list_price}"
        )
        return row | {"text": f"{{name}} {way}.".format(**row)}

    model, row = learned(page, 26), {"name": "Zed", "list_price": 500, "shade": "Ely"}
    assert "whole}|about list_price|when lacks offer" in model.parts.bank[0].text
    assert "for £500" not in texts(model, row | {"offer": 600})
    assert model.generate(row).text == "Zed comes in Ely for £500."


def test_a_gap_after_a_figure_may_end_its_sentence():
    def summary(chance):
        row = {
            "site": coined(chance),
            "mean": chance.randint(40, 160) / 10,
            "gap": chance.randint(2, 30) / 10,
        }
        row["gap"] *= chance.choice([1, -1])
        gap = f"{abs(row['gap'])}C {'above' if row['gap'] > 0 else 'below'} average"
        return row | {"text": f"The mean temperature at {row['site']} was {row['mean']}C, {gap}."}

    model = learned(summary, 30)
    assert model.generate({"site": "Zed", "mean": 7.5, "gap": -2.1}).text.endswith(
        "7.5C, 2.1C below average."
    )
    assert not any(phrase.shape.list for phrase in model.parts.store.read("phrases", Phrase))


def test_a_unit_serves_every_size_up_to_the_next_unit():
    def listing(chance):
        row = {
            "name": coined(chance),
            "distance": chance.choice([*range(100, 900, 50), 1200, 1500, 1800, 2100]),
        }
        far = f"{row['distance']} metres" if row["distance"] < 1000 else f"{row['distance'] / 1000} km"
        return row | {"text": f"{row['name']} is {far} from the station."}

    model = learned(listing, 60)
    assert model.generate({"name": "Zed", "distance": 950}).text == "Zed is 950 metres from the station."
    assert model.generate({"name": "Zed", "distance": 4500}).text == "Zed is 4.5 km from the station."


def test_a_figure_that_goes_with_the_first_item_is_said_in_its_sentence():
    def count(chance):
        votes = sorted(chance.sample(range(100, 2000), 4), reverse=True)
        people = [{"name": coined(chance), "votes": n} for n in votes]
        row = {"ward": coined(chance), "party": chance.choice(CLUBS), "lead": votes[0] - votes[1]}
        text = f"{row['party']} held {row['ward']}. "
        text += f"{people[0]['name']} won {votes[0]} votes for a lead of {row['lead']}."
        text += "".join(f" {one['name']} had {one['votes']} votes." for one in people[1:])
        return row | {"people": people, "text": text}

    people = [{"name": name, "votes": n} for name, n in zip("ABCD", (900, 700, 300, 200), strict=True)]
    row = {
        "ward": "Zed",
        "party": "Ely",
        "lead": 200,
        "people": [p | {"name": p["name"] + "lma"} for p in people],
    }
    assert "Alma won 900 votes for a lead of 200." in learned(count).generate(row).text


def test_an_editor_is_told_of_wording_that_did_not_reach():
    def report(chance):
        row = {"name": coined(chance), "attendance": chance.randint(80, 99)}
        worry = " Absence is a concern." * (row["attendance"] < 88)
        return row | {"text": f"{row['name']} has an attendance of {row['attendance']}%.{worry}"}

    model = learned(report, 80)
    (warning,) = model.generate({"name": "Zed", "attendance": 60}).warnings
    assert warning.endswith("so the wording for that end was not used")
    assert not model.generate({"name": "Zed", "attendance": 100}).warnings


def test_a_full_stop_after_a_list_of_letters_ends_its_sentence():
    text = "Sizes S, M and L. Prices vary."
    assert language_for("en").sentences(text, [(6, 16)]) == [(0, 17), (18, 30)]
