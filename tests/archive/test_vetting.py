import random

import pytest
from lodges import FULL, lodges
from promised import coined

import factloom
from factloom.archive.licensing import mistakes as slips
from factloom.archive.licensing import vetting
from factloom.proof.claims import readings

ROW = {"name": "Qua", "kind": "lodge", "rooms": 7, "food": "Thai"}
# What a writer did with ROW, the phrase that is set aside, and why.
FAULTY = [
    ("Qua is a lodge in Harrowgate that has 7 rooms.", "in Harrowgate", readings.NAMED),
    ("Qua is a lodge that has 7 rooms and 2 saunas.", "and 2 saunas", readings.NUMBER),
    ("Qua is a lovely lodge that has 7 rooms.", "lovely", readings.OPINION),
    ("Qua is a lodge that has 7 refurbished rooms.", "refurbished", readings.UNLICENSED),
    ("Qua is a lodge that has 7 rooms. However, it serves Thai food.", "However", readings.UNGROUNDED),
    ("Qua is a lodge that has 7 rooms. Thai food.", "Thai food.", slips.BROKEN),
    ("Qua is a lodge, it has 7 rooms.", "Qua is a lodge, it has 7 rooms.", slips.BROKEN),
    ('Qua is a lodge that serves "Thai food.', 'Qua is a lodge that serves "Thai food.', slips.BROKEN),
    ("Qua is a lodge that serves Thai food. It serves Thai food.", "Thai", vetting.TWICE),
]


@pytest.fixture(scope="module")
def model(parser):
    faulty = [ROW | {"id": f"faulty-{n}", "text": text} for n, (text, *_) in enumerate(FAULTY)]
    return factloom.learn([*lodges(), *faulty], offline=True)


@pytest.mark.parametrize("n", range(len(FAULTY)))
def test_what_is_set_aside_has_its_phrase_and_reason(model, n):
    held = [(held.phrase, held.reason) for held in model.parts.held if f"faulty-{n}" in held.sources]
    assert FAULTY[n][1:] in held


@pytest.mark.parametrize("method", ["auto", "ranker", "chart", "baseline"])
def test_none_of_it_comes_back_out(model, method):
    for row in (FULL, ROW):
        for result in model.alternatives(row, 20, method=method):
            for leak in ("Harrowgate", "sauna", "lovely", "refurbished", "However", '"', ", it "):
                assert leak not in result.text


def test_the_rest_of_a_sentence_outlives_its_faulty_phrase(parser):
    chance = random.Random(1)
    rows = [{"name": coined(chance), "rooms": chance.randint(2, 90)} for _ in range(40)]
    rows = [
        row | {"text": f"{row['name']} has {row['rooms']} rooms near {coined(chance)} Hall."} for row in rows
    ]
    rows[0]["text"] = "{name} has {rooms} rooms.".format(**rows[0])
    model = factloom.learn(rows, offline=True)
    assert model.parts.bank[0].count == 40
    assert model.generate({"name": "Zed", "rooms": 5}).text == "Zed has 5 rooms."


def test_a_cut_spares_the_word_that_labels_a_fact():
    chance = random.Random(2)
    rows = [{"trade": chance.choice(["cooper", "miller", "weaver"]), "birth": 1700 + n} for n in range(60)]
    rows = [row | {"text": f"A {row['trade']}; born in {coined(chance)}, {row['birth']}."} for row in rows]
    text = factloom.learn(rows, offline=True).generate({"trade": "miller", "birth": 1801}).text
    assert text in ("A miller; born 1801.", "A miller; born in 1801.")


def test_the_top_of_a_scale_stays_but_another_shared_number_does_not():
    chance = random.Random(3)
    rows = [{"name": coined(chance), "score": chance.randint(10, 49) / 10} for _ in range(50)]
    rows = [
        row | {"text": "{name} scores {score} out of 5. It opened in 1987.".format(**row)} for row in rows
    ]
    result = factloom.learn(rows, offline=True).generate({"name": "Zed", "score": 3.7})
    assert result.text == "Zed scores 3.7 out of 5."


def test_a_doubled_word_is_set_aside():
    rows = [*lodges(), ROW | {"id": "doubled", "text": "Qua is a a lodge that has 7 rooms."}] * 2
    held = [held for held in factloom.learn(rows, offline=True).parts.held if "doubled" in held.sources]
    assert slips.RARE in [one.reason for one in held]
