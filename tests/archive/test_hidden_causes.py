"""Wording that seems to go with one thing in an invented archive, and depends on another."""

from datetime import date, timedelta

import pytest
from promised import coined
from stories import learned, texts, told

from factloom.languages.plain import phrase_book
from factloom.languages.plain.spans import spans_among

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


def test_wording_for_a_field_keeps_to_the_sort_of_row_that_had_it():
    def letter(chance):
        row = {"name": coined(chance), "result": chance.choice(("passed", "failed"))}
        text = "{name} {result} the test."
        if row["result"] == "failed":
            row["defect"], text = coined(chance), text + " The reason was {defect}."
        return row | {"text": text.format(**row)}

    model, row = learned(letter), {"name": "Orbo", "defect": "Pell"}
    assert "The reason was Pell." in texts(model, row | {"result": "failed"})
    assert "reason" not in texts(model, row | {"result": "passed"})


def test_two_days_without_a_year_are_less_than_a_year_apart():
    def listing(chance):
        start = date(2025, 1, 1) + timedelta(chance.randint(0, 300))
        end = start + timedelta(chance.randint(3, 40))
        row = {"name": coined(chance), "start": str(start), "end": str(end)}
        return row | {
            "text": f"{row['name']} opens on {start.day} {start:%B} and closes on {end.day} {end:%B}."
        }

    model, row = learned(listing), {"name": "Orbo", "start": "2025-12-05"}
    assert "closes on 9 January." in texts(model, row | {"end": "2026-01-09"})
    assert "closes on 5 December." not in texts(model, row | {"end": "2026-12-05"})


def test_a_number_in_words_is_not_stretched_over_a_range():
    def listing(chance):
        row = {
            "name": coined(chance),
            "min_age_months": chance.choice((3, 6, 9, 12, 18, 24, 24, 24, 24)),
            "max_age_years": chance.choice((4, 5)),
        }
        youngest = "two years" if row["min_age_months"] == 24 else "{min_age_months} months"
        return row | {
            "text": ("{name} takes children from " + youngest + " to {max_age_years} years.").format(**row)
        }

    found = texts(learned(listing, 90), {"name": "Orbo", "min_age_months": 36, "max_age_years": 5})
    assert "two years" not in found


def test_ends_in_different_units_are_no_span():
    names = {name: name for name in ("min_age_months", "max_age_years", "min_fee", "max_fee")}
    assert [span.name for span in spans_among(names, phrase_book("en"))] == ["fee"]


def test_there_was_one():
    model = told(["{name} is over. There were {entries} entries."], name=(), entries=(2, 90))
    assert model.generate({"name": "Orbo", "entries": 1}).text == "Orbo is over. There was 1 entry."


def test_a_verb_keeps_to_its_sort_of_event():
    def event(chance):
        row = {"player": coined(chance), "minute": chance.randint(11, 90)}
        if chance.random() < 0.9:
            row |= {"event": "a", "score": f"{chance.randint(1, 4)}-0"}
            verb = chance.choice((*["made it {score}"] * 7, "struck"))
            return row | {"text": ("{player} " + verb + " in minute {minute}.").format(**row)}
        row |= {"event": "b", "ban": chance.choice((2, 5))}
        return row | {"text": "{player} got a ban of {ban} games in minute {minute}.".format(**row)}

    row = {"player": "Ada", "minute": 30, "event": "b", "ban": 2}
    found = learned(event, 100).generate(row | {"ban": None})
    assert "struck" not in (found.text or "")


def test_an_item_does_not_also_fall_after_one_that_rose():
    def budget(chance):
        services, told = [], [f"{(town := coined(chance))} has set its budget."]
        for n in range(chance.randint(3, 5)):
            services.append(
                {"name": coined(chance), "change": chance.choice((-1, 1)) * chance.randint(2, 30)}
            )
            name, change = services[-1].values()
            also = "also " * (n > 0 and change * services[-2]["change"] > 0)
            told.append(f"Spending on {name} {also}{'rises' if change > 0 else 'falls'} by {abs(change)}%.")
        return {"town": town, "services": services, "text": " ".join(told)}

    services = [
        {"name": name, "change": change} for name, change in (("Ada", 5), ("Bo", -5), ("Cy", 6), ("Di", -7))
    ]
    assert "also" not in texts(learned(budget, 70), {"town": "Ely", "services": services})
