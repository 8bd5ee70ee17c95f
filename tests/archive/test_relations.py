"""An invented archive of triples, whose writers now and then misread one."""

import random

import pytest
from promised import coined

import factloom


@pytest.fixture(scope="module")
def atlas(parser):
    chance, rows = random.Random(2), []

    def add(text, *triples):
        rows.append({"triples": [list(triple) for triple in triples], "text": text})

    for n in range(14):
        soup, tower, land, herb, mason, ward, head = (coined(chance) for _ in range(7))
        for _ in range(2):
            add(f"{soup} is a soup from {land}.", (soup, "origin", land))
            add(f"{soup} contains {herb}.", (soup, "herb", herb))
            add(f"{tower} stands in {land}.", (tower, "origin", land))
            add(f"{mason} built {tower}.", (tower, "mason", mason))
            add(f"{head} is the warden of {land}.", (land, "warden", head))
        part, whole = (land, ward) if n < 4 else (ward, land)
        add(f"{part} is part of {whole}.", (ward, "within", land))
    return factloom.learn(rows, offline=True)


def texts(model, *triples):
    return [result.text for result in model.alternatives({"triples": [list(t) for t in triples]}, 12)]


def test_a_relation_runs_the_way_that_most_writers_have_it(atlas):
    assert texts(atlas, ("Qua", "within", "Zed")) == ["Qua is part of Zed."]


def test_a_new_thing_gets_the_words_of_its_sort(atlas):
    soups = texts(atlas, ("Qua", "origin", "Zed"), ("Qua", "herb", "Vim"))
    towers = texts(atlas, ("Qua", "origin", "Zed"), ("Qua", "mason", "Vim"))
    assert all("is a soup from Zed" in text for text in soups)
    assert all("stands in Zed" in text for text in towers)


def test_a_thing_of_unknown_sort_gets_the_words_of_none(atlas):
    assert not any("soup" in text or "stands" in text for text in texts(atlas, ("Qua", "origin", "Zed")))


def test_one_of_two_is_not_called_the_one(atlas):
    assert texts(atlas, ("Zed", "warden", "Qua")) == ["Qua is the warden of Zed."]
    both = texts(atlas, ("Zed", "warden", "Qua"), ("Zed", "warden", "Vim"))
    assert not any("is the warden" in text for text in both)
