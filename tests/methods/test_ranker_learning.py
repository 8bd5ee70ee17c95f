from math import log1p

import numpy as np
import pytest
from msgspec.structs import replace
from ranked import document, inns, learned

from factloom.archive.bank import Bank
from factloom.languages import language_for
from factloom.methods.ranker.features import NAMES, Features, SoFar
from factloom.methods.ranker.records import read_ranking, read_units
from factloom.methods.ranker.statistics import Statistics
from factloom.methods.ranker.training.predicates import meaning_of
from factloom.methods.ranker.training.queries import Queries, Query
from factloom.methods.ranker.training.svm import fit_weights
from factloom.methods.ranker.training.units import cluster_count, find_units
from factloom.methods.ranker.tuning import DISTANT, MOST_CLUSTERS, NEAREST
from factloom.proof.sentences import Node

GRAMMAR = language_for("en").grammar
ROW = {"name": "Zed", "food": "Thai", "town": "Ely", "owner": "Ann"}
FOOD, GOOD_FOOD = "{name} serves {food}.", "{name} serves {food} daily."
TOWN, OWNER = "Visit {town} soon.", "{owner} runs things."
# In the bank: FOOD is 0, TOWN 1, GOOD_FOOD 2 and OWNER 3.
TEXTS = [[FOOD, TOWN], [FOOD, TOWN], [GOOD_FOOD, TOWN, OWNER], [FOOD]]


@pytest.fixture(scope="module")
def known():
    """The statistics of TEXTS, with the two sentences about food in one unit."""
    edits = f'[[units]]\nname = "food"\nmerge = ["{FOOD}", "{GOOD_FOOD}"]\n'
    return Statistics(learned([(ROW, text) for text in TEXTS], edits=edits).store)


def test_predicates_are_fields_lemmas_and_the_subject():
    (sentence,) = document(ROW, "{name} has served {food} dishes.")
    parse = [
        (2, "nsubj", "PROPN", "zed"),
        (2, "aux", "AUX", "have"),
        (2, "ROOT", "VERB", "serve"),
        (4, "amod", "ADJ", "thai"),
        (2, "dobj", "NOUN", "dish"),
        (2, "punct", "PUNCT", "."),
    ]
    syntax = tuple(Node(head, role, kind, "", lemma) for head, role, kind, lemma in parse)
    meaning = meaning_of(replace(sentence, syntax=syntax), GRAMMAR)
    assert meaning.predicates == ("{name}", "{food}", "serve", "dish", "serve({name})")
    assert (meaning.verb, meaning.verb_form) == ("serve", "served")
    assert meaning_of(sentence, GRAMMAR).predicates == ("{name}", "{food}", "served", "dishes")


def test_clusters_are_over_generated_and_then_merged():
    bags = [(*fields, word) for fields in (("{a}", "{b}"), ("{c}", "{d}")) for word in "uvw"]
    assert cluster_count(len(bags)) == 6
    assert find_units(bags, [1] * 6, 0) == [0, 0, 0, 1, 1, 1]
    assert cluster_count(100) < cluster_count(10_000) == MOST_CLUSTERS
    assert find_units([(), ("{a}",)], [1, 1], -1) == [0, 1]


def test_the_editor_splits_and_names_units():
    edits = f'[[units]]\nname = "daily"\nsplit = ["{GOOD_FOOD}"]\n'
    units = read_units(learned([(ROW, text) for text in TEXTS], edits=edits).store)
    assert {unit.name: unit.members for unit in units}["daily"] == (2,)


def test_the_twelve_statistics(known):
    food, (first, second, third) = known.units[0], known.positions
    assert (food.name, food.members) == ("food", (0, 2))
    assert [entry.counts for entry in known.entries] == [(3,), (0, 3), (1,), (0, 0, 1)]
    assert (food.facts, food.fields) == (2, {"name": 1, "food": 1})
    assert (second.facts, second.fields) == (1, {"town": 1})
    assert (food.overall.words, food.at(0).words, first.words, third.words) == (3.25, 3.25, 3.25, 3)
    assert (first.verbs, second.verbs) == ({"serves": 4}, {"visit": 3})
    assert known.unit_runs.counts == {
        (0,): (4,),
        (1,): (0, 3),
        (2,): (0, 0, 1),
        (0, 1): (0, 3),
        (1, 2): (0, 0, 1),
        (0, 1, 2): (0, 0, 1),
    }
    assert [known.template_runs.counts[run] for run in [(0, 1), (2, 1, 3)]] == [(0, 2), (0, 0, 1)]
    assert known.field_runs.counts["name", "food"] == (4,)
    ranking = known.ranking
    assert (ranking.least_sentences, ranking.sentences, ranking.most_sentences) == (1, 2, 3)


def test_a_sentence_keeps_its_place_when_the_opening_is_set_aside():
    texts = [(ROW, [FOOD])] + [(ROW, [GOOD_FOOD, TOWN, OWNER])] * 2
    known = Statistics(learned(texts, aside=[GOOD_FOOD]).store)
    assert [position.verbs for position in known.positions] == [{"serves": 1}, {"visit": 2}, {"runs": 2}]
    assert (known.template_runs.counts[0, 1], known.ranking.most_sentences) == ((0, 0, 2), 3)
    assert Statistics(learned(texts[1:], aside=[GOOD_FOOD]).store).positions[0].verbs == {"visit": 2}


def test_the_fourteen_features(known):
    def features(number, so_far):
        values = Features(known).values(number, known.entries[number], so_far, 0.25)
        return dict(zip(NAMES, values, strict=True))

    assert features(2, SoFar()) == pytest.approx(
        {
            "unit given position": 1,
            "overlap of fields": 2,
            "prior unit, 1": log1p(100 * (4 / 5 + 4 / 9) / 2),
            "prior unit, 2": 0,
            "prior unit, 3": 0,
            "likeliest unit given position and previous unit": 1,
            "difference in words": 0.75,
            "difference in words given position": 0.75,
            "difference in facts": 0,
            "most frequent verb for the position": 1,
            "distance from the unit's likeliest template": 1,
            "distance from the unit's likeliest template given position": 1,
            "prior template, 1": log1p(8 * (1 / 5 + 1 / 9) / 2),
            "prior template, by its fields": log1p(8 * (4 / 5 + 4 / 9) / 2),
            "prior template, 2": 0,
            "prior template, 3": 0,
            "unused data": 0.25,
            "words used": 4 / 6.25,
            "facts used": 2 / 3,
        }
    )
    after_one = SoFar().then(2, known.entries[2])
    early, late = features(3, after_one), features(3, after_one.then(1, known.entries[1]))
    assert late["prior template, 2"] == late["prior unit, 2"] == pytest.approx(log1p(100 / 4))
    assert (late["prior template, 3"], late["prior unit, 3"]) == pytest.approx((log1p(50), log1p(25)))
    assert late["words used"] == pytest.approx(10 / 6.25)
    for name in ("unit given position", "overlap of fields", "most frequent verb for the position"):
        assert (early[name], late[name]) == (0, 1)


def test_queries_rank_the_nearest_and_some_distant_templates_that_the_data_can_fill():
    texts = [(ROW, ["{name} serves " + "very " * n + "{food}."]) for n in range(30)] + [(ROW, [OWNER])]
    documents = [document(data, *templates) for data, templates in texts]
    queries = Queries(Statistics(learned(texts).store), "name", 0)
    (query,) = queries.of(documents[0], [Bank(documents).number(documents[0][0])])
    assert len(query.numbers) == NEAREST + DISTANT
    # Its own template occurs nowhere else, so it is not offered; nor is the one that needs an owner.
    assert query.distances.tolist() == query.numbers.tolist()
    assert query.distances[:NEAREST].tolist() == list(range(1, NEAREST + 1))
    assert query.distances[NEAREST:].min() > NEAREST and query.numbers.max() < 30


def test_the_svm_finds_the_feature_that_orders_the_candidates():
    chance, queries = np.random.default_rng(0), []
    for _ in range(30):
        features = chance.normal(size=(8, len(NAMES)))
        queries.append(Query(0, np.arange(8), np.argsort(np.argsort(-features[:, 3])), features, ()))
    weights = fit_weights(queries)
    assert weights.pop(NAMES[3]) > 5 * max(map(abs, weights.values()))


def test_a_field_is_reused_only_if_the_archive_reuses_it():
    again = [FOOD, "The {food} cooks live in {town}."]
    assert read_ranking(learned([(ROW, again)] * 3 + [(ROW, [FOOD])] * 3).store).reused == {"food": 2}
    assert read_ranking(learned([(ROW, again)] + [(ROW, [FOOD])] * 9).store).reused == {}


def test_the_same_seed_learns_the_same_files():
    assert learned(inns(40), seed=3).store.files == learned(inns(40), seed=3).store.files
