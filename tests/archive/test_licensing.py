"""Invented archives with real habits: flourishes, blanks, and words that suit only some values."""

import random

import pytest
from promised import coined

import factloom
from factloom.api import Model
from factloom.archive.syntax.parser import load_parser
from factloom.languages import language_for
from factloom.model.store import EDITS, Store


def written(model, row):
    results = model.alternatives(row, 8)
    assert {result.status for result in results} == {"complete"}
    return [result.text for result in results]


@pytest.fixture(scope="module")
def boats(parser):
    chance, rows = random.Random(3), []
    for n in range(48):
        cover = ("canopy", "hardtop", "folding", "none")[n % 4]
        row = {"name": coined(chance), "berths": chance.randint(2, 9), "cover": cover}
        row["price_k"] = chance.randint(120, 900) / 10
        covered = {"none": "", "folding": " It has a folding hood."}.get(cover, f" It has a {cover}.")
        flourish = (" The galley was refitted.", " She sails beautifully.", " Moored at Pell Quay.")[
            n : n + 1
        ]
        text = f"{row['name']} has {row['berths']} berths.{covered} It sold for £{row['price_k']}k."
        rows.append(row | {"text": text + "".join(flourish)})
    return factloom.learn(rows, offline=True)


BOAT = {"name": "Qua", "berths": 4, "cover": "canopy", "price_k": 33.5}


def test_a_flourish_of_one_text_is_in_no_other(boats):
    texts = written(boats, BOAT)
    assert "Qua has 4 berths. It has a canopy. It sold for £33.5k." in texts
    assert not any(word in text for text in texts for word in ("galley", "sails", "Pell"))


def test_a_value_known_only_before_a_noun_does_not_stand_for_one(boats):
    assert all("a folding hood" in text for text in written(boats, BOAT | {"cover": "folding"}))


def test_a_placeholder_that_the_writers_never_print_is_context(boats):
    result = boats.generate(BOAT | {"cover": "none"})
    assert (result.text, result.context) == ("Qua has 4 berths. It sold for £33.5k.", ("cover",))


def test_a_noun_counted_by_a_one_is_singular(boats):
    assert boats.generate(BOAT | {"berths": 1}).text.startswith("Qua has 1 berth. ")


@pytest.fixture(scope="module")
def tonnage(parser):
    chance, rows = random.Random(5), []
    for n in range(60):
        now, before = chance.sample(range(101, 999), 2)
        row = {"county": ("Arle", "Brome", "Cawl", "Dunn", "Esk")[n % 5], "crop": now / 10}
        row |= {
            "last_crop": before / 10,
            "hauliers": chance.randint(200, 900),
            "shift": chance.randint(2, 40),
        }
        since = f"against {row['last_crop']} million" if n % 2 else f"a swing of {row['shift']} points"
        text = f"{row['county']} harvested {row['crop']} million bushels, {since}."
        rows.append(row | {"text": f"{text} Some {row['hauliers']} drivers were hauling it."})
    return factloom.learn(rows, offline=True)


CROP = {"county": "Fal", "crop": 41.5, "last_crop": 30.2, "hauliers": 310, "shift": 9}


def test_a_subject_that_comes_round_again_is_still_the_subject(tonnage):
    assert tonnage.parts.profile.topic == "county"


def test_of_two_figures_that_no_text_has_together_one_is_enough(tonnage):
    assert all(("30.2" in text) + ("9 points" in text) <= 1 for text in written(tonnage, CROP))


def test_a_verb_that_agrees_with_a_count_is_not_used_for_one(tonnage):
    assert any("310 drivers were" in text for text in written(tonnage, CROP))
    assert not any(" were " in text for text in written(tonnage, CROP | {"hauliers": 1}))


def test_plain_wording_keeps_the_scale_and_opens_a_text_that_has_no_opening(tonnage):
    text = Model(Store(tonnage.parts.store.files | {EDITS: b'ban = ["harvested"]'})).generate(CROP).text
    assert "41.5 million" in text.partition("310")[0]
    assert "310 drivers were" in text


def test_an_article_takes_only_values_of_its_gender():
    if load_parser(language_for("de")) is None:
        pytest.skip("the German parser could not be fetched")
    chance = random.Random(2)
    places = {"Saal": "im", "Hof": "im", "Kapelle": "in der", "Scheune": "in der"}
    rows = [{"titel": coined(chance), "raum": room} for room in [*places] * 8]
    rows = [row | {"text": f"„{row['titel']}“ läuft {places[row['raum']]} {row['raum']}."} for row in rows]
    model = factloom.learn(rows, language="de")
    for room, lead in places.items():
        assert set(written(model, {"titel": "Qua", "raum": room})) == {f"„Qua“ läuft {lead} {room}."}
    assert not any("läuft" in text for text in written(model, {"titel": "Qua", "raum": "Halle"}))


def test_wording_seen_only_for_a_win_is_not_used_for_a_defeat(parser):
    chance, rows = random.Random(7), []
    for n in range(60):
        ours, theirs = chance.sample(range(9), 2)
        row = {"home_club": coined(chance), "away_club": coined(chance), "score": f"{ours}-{theirs}"}
        verb = "met" if n % 2 else "lost to" if ours < theirs else "pipped" if n % 3 else "beat"
        rows.append(row | {"text": f"{row['home_club']} {verb} {row['away_club']} {row['score']}."})
    model = factloom.learn(rows, offline=True)
    for score in ("1-4", "2-2"):
        texts = written(model, {"home_club": "Qua", "away_club": "Zeb", "score": score})
        assert f"Qua met Zeb {score}." in texts
        assert not any(text.startswith(("Qua beat", "Qua pipped")) for text in texts)
