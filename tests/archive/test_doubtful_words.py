"""Invented archives in which a word recurs with a field, and still says more than the row does."""

import random

import pytest
from promised import coined

import factloom
from factloom.archive.conditions.candidates import Scale
from factloom.archive.conditions.doubt import OfferedFeature, Tried, Usage, is_kept
from factloom.archive.conditions.splits import Doubt
from factloom.core.conditions import Compare, Operation, Term


def texts(model, row):
    return [result.text for result in model.alternatives(row, 12)]


@pytest.fixture(scope="module")
def crew(parser):
    chance, rows = random.Random(4), []
    for n in range(40):
        first, last, early, late = (coined(chance) for _ in range(4))
        year, pronoun = (
            chance.randint(1990, 2020),
            ("she/her", "he/him", "she/her", "he/him", "they/them")[n % 5],
        )
        row = {"name": f"{first} {last}", "pronouns": pronoun, "port": coined(chance), "enlisted": year}
        row["ships"] = [
            {"vessel": early, "until": year - chance.randint(2, 9)},
            {"vessel": late, "until": year},
        ]
        place = f"{'off' if n % 4 == 0 else 'at'} {row['port']}"
        text = f"{row['name']} works {place}. {pronoun.partition('/')[0].title()} sailed on {early}."
        rows.append(row | {"text": f"{text} {first} transferred from {late} in {year}."})
    return factloom.learn(rows, offline=True)


HAND = {"name": "Qua Zed", "pronouns": "she/her", "port": "Vim", "enlisted": 2001}
HAND["ships"] = [{"vessel": "Orbo", "until": 1995}, {"vessel": "Pell", "until": 2001}]


def test_an_uncommon_preposition_adds_something_and_goes(crew):
    assert all("works at Vim" in text for text in texts(crew, HAND))


def test_wording_for_the_item_with_an_equal_value_keeps_to_such_an_item(crew):
    assert "transferred from Pell" in crew.generate(HAND).text
    assert not any("transferred from" in text for text in texts(crew, HAND | {"enlisted": 2010}))


def test_a_column_of_pronouns_steers_them_and_is_not_said(crew):
    assert "pronouns" in crew.generate(HAND).context
    assert not any("They" in text or "she/her" in text for text in texts(crew, HAND))


@pytest.fixture(scope="module")
def floods(parser):
    chance, rows = random.Random(8), []
    sides = ("northern", "southern", "eastern", "western", "central", "rural", "coastal", "upper")
    for n in range(32):
        row = {"river": coined(chance), "county": coined(chance), "metres": chance.randint(21, 90) / 10}
        row["craft"] = ("dinghy", "inflatable", "folding", "rowing", "amphibious", "flat", "motor", "rescue")[
            n % 8
        ]
        text = (
            f"{coined(chance).upper()} - The {row['river']} flooded {chance.choice(sides)} {row['county']}."
        )
        sent = " The council sent a dinghy." * (row["craft"] == "dinghy")
        rows.append(row | {"text": f"{text} The water reached {row['metres']} metres.{sent}"})
    return factloom.learn(rows, offline=True)


def test_a_dateline_and_an_adjective_go_and_their_sentence_stays(floods):
    row = {"river": "Qua", "county": "Zed", "metres": 4.5, "craft": "folding"}
    assert texts(floods, row) == ["The Qua flooded Zed. The water reached 4.5 metres."]


@pytest.fixture(scope="module")
def cabins():
    chance, rows = random.Random(6), []
    for n in range(40):
        row = {
            "bunks": chance.randint(2, 6),
            "kind": ("chalet", "lodge", "hut")[n % 3],
            "resort": coined(chance),
        }
        row |= {"sauna": n % 4 != 0, "heating": ("gas", "oil", "none", "wood", "gas")[n % 5]}
        sauna = (" With a cedar sauna." if n % 8 == 1 else " With a sauna.") * row["sauna"]
        heat = "No heating." if row["heating"] == "none" else f"{row['heating'].title()} heating."
        rows.append(row | {"text": f"{row['bunks']} bunk {row['kind']}, {row['resort']}.{sauna} {heat}"})
    return factloom.learn(rows, offline=True)


CABIN = {"bunks": 3, "kind": "hut", "resort": "Vim", "sauna": True, "heating": "gas"}


def test_a_word_before_a_flags_name_is_no_part_of_it(cabins):
    assert not any("cedar" in text for text in texts(cabins, CABIN))


def test_a_value_that_writers_put_in_other_words_fills_no_slot(cabins):
    assert all("No heating." in text for text in texts(cabins, CABIN | {"heating": "none"}))


def test_a_zero_makes_no_compound_and_the_fragment_opens_without_it(cabins):
    assert cabins.generate(CABIN).text.startswith("3 bunk hut, Vim.")
    assert "Hut, Vim." in cabins.generate(CABIN | {"bunks": 0}).text


def test_a_word_of_direction_is_not_doubted_for_other_figures():
    spread = OfferedFeature(
        Scale(Operation(Term("a"), "-", Term("b")), "guard"), frozenset("ab"), None, own=False
    )
    doubt = Doubt(Compare(Term("a"), "<", Term("b")), where=None, chance=0.01, order=True)

    def kept(orders=(), **known):
        return is_kept(doubt, spread, Usage(range(6), None, **known), orders, Tried(9, 3), 6)

    assert kept() and kept(direction=True)
    assert not kept([frozenset(["change"])], direction=True) and not kept(label=True)
