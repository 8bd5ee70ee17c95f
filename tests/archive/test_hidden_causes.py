"""Wording that seems to go with one thing in an invented archive, and depends on another."""

import pytest
from promised import coined
from stories import learned, texts, told

pytestmark = pytest.mark.usefixtures("parser")


def test_a_word_that_goes_with_a_gap_needs_the_reason_for_the_gap():
    def page(chance):
        row = {"name": coined(chance), "style": chance.choice(("studio", "sports")), "wireless": "no"}
        text = "{name} is a pair of wired {style} headphones."
        if chance.random() < 0.7:
            row |= {"wireless": "yes", "battery_hours": chance.randint(11, 60)}
            text = "{name} is a pair of wireless {style} headphones. It plays for {battery_hours} hours."
        return row | {"text": text.format(**row)}

    model, row = learned(page, 90), {"name": "Orbo", "style": "studio"}
    assert "wired" in texts(model, row | {"wireless": "no"})
    assert "wired" not in texts(model, row | {"wireless": "yes"})
    assert "wireless" not in model.generate(row | {"wireless": "yes"}).context


def test_a_set_sentence_needs_both_of_its_zeros():
    def report(chance):
        row = {
            "club": coined(chance),
            "rust_voor": chance.choice((0, 0, 1, 2)),
            "rust_tegen": chance.choice((0, 0, 1)),
        }
        last = "De ruststand was {rust_voor}-{rust_tegen}."
        last = last if row["rust_voor"] + row["rust_tegen"] else "Bij rust was er nog niet gescoord."
        return row | {"text": ("{club} speelde zaterdag. " + last).format(**row)}

    model = learned(report, 90, language="nl")
    for ours, theirs in ((0, 0), (0, 1), (2, 0)):
        found = texts(model, {"club": "Orbo", "rust_voor": ours, "rust_tegen": theirs})
        assert ("niet gescoord" in found) == (ours == theirs)


def test_a_sum_that_was_always_owed_is_not_owed_when_it_is_negative():
    model = told(["{name} has an account. £{balance} is overdue."], name=(), balance=(20, 900))
    assert "overdue" not in texts(model, {"name": "Orbo", "balance": -85})


def test_a_word_for_one_value_does_not_name_the_field():
    def page(chance):
        row = {"name": coined(chance), "water_rating": chance.choice(("IPX4", "IPX7"))}
        word = "Waterproof to" if row["water_rating"] == "IPX7" else "Splashes are fine at"
        return row | {
            "text": f"{row['name']} is a speaker. It is sold as {word.lower()} {row['water_rating']}."
        }

    assert "waterproof" not in texts(learned(page), {"name": "Orbo", "water_rating": "IPX2"}).lower()


def test_a_distance_in_time_keeps_its_last_words():
    model = told(
        ["{name} is to let.", "The station is {mins} minutes' walk away.|Trains are {mins} minutes from it."],
        name=(),
        mins=(2, 30),
    )
    assert "The station is 12 minutes' walk away." in texts(model, {"name": "Orbo", "mins": 12})


@pytest.fixture(scope="module")
def invoices(parser):
    def invoice(chance):
        lines = [
            {"item": coined(chance), "price": chance.randint(11, 99)} for _ in range(chance.randint(3, 5))
        ]
        leads = ["We have billed", *["You also ordered"] * (len(lines) - 2), "The last line is for"]
        told = (f"{lead} {one['item']} at £{one['price']}." for lead, one in zip(leads, lines, strict=True))
        row = {"number": chance.randint(1000, 9000), "lines": lines}
        return row | {"text": " ".join((f"Here is invoice {row['number']}.", *told))}

    return learned(invoice, 60)


def test_only_the_last_item_is_called_the_last(invoices):
    lines = [{"item": item, "price": 20 + n} for n, item in enumerate(("Orbo", "Pell", "Vim", "Zed"))]
    text = invoices.generate({"number": 4000, "lines": lines}).text
    assert text.count("last line") == 1
    assert text.endswith("The last line is for Zed at £23.")
    assert "We have billed Orbo at £20. You also ordered Pell" in text


def test_an_item_that_keeps_its_figure_is_not_given_it_twice():
    def round_up(chance):
        places, text = [], f"{(town := coined(chance))} has new ratings."
        for _ in range(chance.randint(2, 4)):
            now, before = chance.randint(2, 5), chance.randint(2, 5)
            places.append({"name": (name := coined(chance)), "previous_rating": before, "rating": now})
            way = "up" if now > before else "down"
            text += (
                f" {name} kept its rating of {now}."
                if now == before
                else f" {name} was rated {now}, {way} from {before}."
            )
        return {"town": town, "places": places, "text": text}

    result = learned(round_up, 70).generate(
        {"town": "Ely", "places": [{"name": "Orbo", "rating": 4, "previous_rating": 4}]}
    )
    assert result.text.endswith("Orbo kept its rating of 4.")
    assert (result.text.count("4"), result.status) == (1, "complete")


def test_a_win_is_not_called_easy_for_being_a_win():
    def race(chance):
        results = [{"place": n, "runner": coined(chance), "club": coined(chance)} for n in range(1, 6)]
        verbs = (
            chance.choice(("cruised to victory", "took gold", "was the winner")),
            "took silver",
            "took bronze",
            "came 4th",
            "came 5th",
        )
        told = (
            f"{one['runner']} {verb} for {one['club']}." for one, verb in zip(results, verbs, strict=True)
        )
        row = {"town": coined(chance), "results": results}
        return row | {"text": " ".join((f"The race was in {row['town']}.", *told))}

    results = [{"place": n, "runner": name, "club": "Ayr"} for n, name in enumerate(("Ada", "Bo", "Cy"), 1)]
    assert "cruised" not in texts(learned(race, 70), {"town": "Ely", "results": results})


def test_an_ordinal_before_the_name_of_a_list_counts_its_items():
    def match(chance):
        sets = [
            {"games": chance.randint(11, 30), "scorer": coined(chance)} for _ in range(chance.randint(2, 3))
        ]
        turns = zip(("first", "second", "third"), sets, strict=False)
        told = (f"{one['scorer']} took the {turn} set in {one['games']} games." for turn, one in turns)
        row = {"court": coined(chance), "sets": sets}
        return row | {"text": " ".join((f"{row['court']} hosted the match.", *told))}

    sets = [{"games": 30 - n, "scorer": name} for n, name in enumerate(("Ada", "Bo", "Cy"))]
    text = learned(match, 60).generate({"court": "Ely", "sets": sets}).text
    for name, turns in {
        "Ada": ("second", "third"),
        "Bo": ("first", "third"),
        "Cy": ("first", "second"),
    }.items():
        assert not any(f"{name} took the {turn}" in text for turn in turns)
    assert "Ada took the first set" in text


def test_whoever_takes_an_item_has_the_larger_figure_in_it():
    def match(chance):
        row, told = {"winner": coined(chance), "loser": coined(chance), "sets": []}, []
        for turn in ("first", "second", "third"):
            won, low = chance.random() < 0.7, chance.randint(0, 4)
            row["sets"].append({"winner_games": 6 if won else low, "loser_games": low if won else 6})
            told.append(f"{row['winner' if won else 'loser']} took the {turn} set 6-{low}.")
        return row | {"text": " ".join((f"{row['winner']} beat {row['loser']}.", *told))}

    sets = [{"winner_games": ours, "loser_games": theirs} for ours, theirs in ((2, 6), (6, 3), (6, 1))]
    found = texts(learned(match, 70), {"winner": "Ada", "loser": "Bo", "sets": sets})
    assert not any(
        wrong in found for wrong in ("2-6", "3-6", "1-6", "Ada took the first", "Bo took the second")
    )
