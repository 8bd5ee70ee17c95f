import random
import re
from itertools import combinations

import promised
import pytest
from lodges import DETAILS, FULL, lodges

import factloom
from factloom.methods.auto.frontier import advance, closes_aside, needing, places
from factloom.methods.auto.records import Shape, Weights

ROWS = [
    {field: FULL[field] for field in ("name", "kind", *kept)}
    for size in range(1, 6)
    for kept in combinations(DETAILS, size)
]


@pytest.fixture(scope="module", params=["parsed", "no parser"])
def model(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "parsed":
            request.getfixturevalue("parser")
        else:
            patch.setenv("FACTLOOM_CACHE", str(tmp_path_factory.mktemp("cache")))
        return factloom.learn(list(lodges()), offline=True)


def texts(model, row):
    return [result.text for result in model.alternatives(row, 6)]


def sentences(text):
    return re.findall(r"[^.]+\.", text)


def test_any_combination_is_complete_with_each_fact_once(model):
    for row in ROWS:
        for result in model.alternatives(row, 4):
            assert result.status == "complete"
            said = {field: result.text.count(str(value)) for field, value in row.items() if field != "name"}
            assert set(said.values()) == {1}, result.text


def test_facts_share_sentences_as_in_the_archive(model):
    assert len(sentences(model.generate(FULL, variety=0).text)) <= 3


def test_a_thing_is_named_before_its_pronoun(model):
    for text in texts(model, FULL):
        assert text.startswith("Zed is a hostel")
    assert ". It " in model.generate(FULL, variety=0).text
    nameless = model.generate({"lake": "Lake Elm", "rooms": 12})
    assert "It" not in (nameless.text or "")


def test_every_sentence_is_one_that_a_writer_could_have_written(model):
    detail = "(?:is beside Lake Elm|has 12 rooms|serves Welsh food|belongs to Ash Holdings|opened in 1931)"
    whole = rf"(?:Zed is a hostel that|It|Zed) {detail}(?: and {detail})*\."
    for text in texts(model, FULL):
        assert all(re.fullmatch(whole, sentence.strip()) for sentence in sentences(text)), text


def test_variety_gives_a_catalogue_different_texts(model):
    def distinct(variety):
        names = [f"Zed{n}" for n in range(40)]
        return {model.generate(FULL | {"name": n}, variety=variety).text.replace(n, "") for n in names}

    assert len(distinct(0)) == 1
    assert len(distinct(0)) < len(distinct(0.5)) < len(distinct(1))


def test_alternatives_are_distinct(model):
    found = texts(model, FULL)
    assert len(set(found)) == len(found) == 6


def test_an_aside_learned_beside_a_subject_also_fits_an_object(parser):
    chance, rows = random.Random(4), []
    for n in range(60):
        row = {"name": f"{promised.coined(chance)} Vale", "rival": f"{promised.coined(chance)} Moor"}
        row |= [{"age": chance.randint(20, 60)}, {}, {"judge": promised.coined(chance)}][n % 3]
        text = [
            "{name}, {age}, defeated {rival}.",
            "{name} defeated {rival}.",
            "{judge} preferred {name} to {rival}.",
        ][n % 3]
        rows.append(row | {"text": text.format(**row)})
    row = {"name": "Ada Pike", "age": 41, "rival": "Lee Moss", "judge": "Orla"}
    assert (
        factloom.learn(rows, offline=True).generate(row).text == "Orla preferred Ada Pike, 41, to Lee Moss."
    )


def test_items_with_different_fields_do_not_share_a_sentence(parser):
    chance, rows = random.Random(5), []
    for _ in range(70):
        posts = [{"title": chance.choice(["clerk", "buyer", "chemist"])} for _ in range(chance.randint(1, 2))]
        if chance.random() < 0.6:
            posts = [post | {"firm": f"{promised.coined(chance)} Works"} for post in posts]
        told = " and ".join(" at ".join(post.values()) for post in posts)
        name = promised.coined(chance)
        rows.append({"name": name, "posts": posts, "text": f"{name} has served as {told}."})
    row = {"name": "Ada", "posts": [{"title": "pilot"}, {"title": "cook", "firm": "Elm Works"}]}
    for text in texts(factloom.learn(rows, offline=True), row):
        assert not any("pilot" in sentence and "Elm Works" in sentence for sentence in sentences(text))


def test_a_field_that_the_archive_leaves_out_at_night_is_context_then():
    chance, rows = random.Random(6), []
    for n in range(80):
        row = {
            "period": ["day", "night"][n % 2],
            "high": chance.randint(50, 90),
            "low": chance.randint(10, 45),
        }
        rows.append(
            row | {"text": ["The high will be {high}.", "The low will be {low}."][n % 2].format(**row)}
        )
    result = factloom.learn(rows, offline=True).generate({"period": "night", "high": 60, "low": 20})
    assert (result.text, result.status) == ("The low will be 20.", "complete")
    assert "high" in result.context


def test_weights_are_learned_only_from_an_archive_with_rows_to_spare(model):
    assert model.parts.store.read_one("weights", Weights) == Weights()
    assert (
        factloom.learn(list(lodges(200)), offline=True).parts.store.read_one("weights", Weights) != Weights()
    )


def test_a_long_data_sheet_keeps_its_opening_and_its_order():
    chance, parts = random.Random(7), [promised.coined(random.Random(n)).lower() for n in range(20)]

    def sheet():
        row = {"name": promised.coined(chance)} | dict(
            zip(parts, chance.sample(range(10, 999), 20), strict=True)
        )
        return row, " ".join(
            [f"{row['name']} is a cabinet.", *(f"The {p} measures {row[p]} mm." for p in parts)]
        )

    model = factloom.learn([row | {"text": text} for row, text in (sheet() for _ in range(40))], offline=True)
    row, text = sheet()
    assert model.generate(row).text == text


def test_nothing_reaches_past_a_need():
    frontier = (("v:say",), *needing("predicate"), ("n:name",))
    assert [place[:2] for place in places(frontier)] == [
        ("", "n:name"),
        ("predicate", ""),
        ("predicate", "n:name"),
    ]


def test_an_aside_owes_a_comma_to_the_phrase_that_leaves_it():
    frontier = (*needing("predicate"), ("n:name",))
    frontier = advance(frontier, places(frontier)[0], Shape(aside=True), (("n:post",),))
    owed = {place[:2]: closes_aside(frontier, place) for place in places(frontier)}
    assert (owed["", "n:post"], owed["", "n:name"], owed["predicate", ""]) == (False, True, True)
