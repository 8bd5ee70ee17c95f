"""Sections 4.4 to 6.2 of Varges and Mellish: the paper's numbers, and A* against exhaustive search."""

from collections import Counter
from itertools import product
from math import sqrt
from typing import get_args

import numpy as np
import pytest
from charted import productions_of
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st
from msgspec.structs import replace

from factloom.methods.chart.chart import Chart
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.paper_search import Order, PaperSearch
from factloom.methods.chart.problems import SearchProblem
from factloom.methods.chart.records import END, START, grams, idf
from factloom.methods.chart.search import ChartSearch
from factloom.methods.chart.settings import ChartSettings
from factloom.methods.chart.similarity import Similarity

PLAIN = ChartSettings(orders=(2,), coverage_weight=0, edges=10**6)
FIELDS, WORDS = "abc", ["x", "y", "z"]
ROW = dict.fromkeys(FIELDS, "value")


def weight(gram):
    return 0.5 + sum(map(ord, "".join(gram))) % 4


def similarity(bags, binary=False, vocabulary=None, weight=weight):
    return Similarity(dict(enumerate(bags)), lambda gram: weight(gram) ** 2, binary, vocabulary)


def problem(rules, instances, orders, data=ROW, binary=False, exclusion=False, boundaries=True):
    brief, productions = productions_of(rules, data)
    vocabulary = {START, END, *(term for one in productions for part in one.stretches for term in part.terms)}
    bags = [grams(text.split(), orders, boundaries) for text in instances]
    goal, compared = range(len(brief.facts)), similarity(bags, binary, vocabulary if exclusion else None)
    return SearchProblem(productions, EdgeJoiner(brief, goal), compared, 2 ** len(goal) - 1)


def run(rules, instances, settings=PLAIN, count=1, data=ROW):
    return ChartSearch(
        problem(rules, instances, settings.orders, data, exclusion=True), settings, count
    ).run()


def every_text(rules, data):
    """The values of all sentences that the chart can build."""
    values = [fact.value for fact in productions_of(rules, data)[0].facts]
    found = run(rules, ["x"], count=10**6, data=data).best
    return {" ".join(values[n] for n in one.edge.facts) for one in found}


@pytest.mark.parametrize(
    ("edge", "cosines", "expectations"),
    [
        ("ab", [0.71, 0.0], [1.0, 0.71]),
        ("cy", [0.35, 0.5], [0.89, 0.82]),
        ("abcy", [0.75, 0.35], [0.89, 0.63]),
    ],
)
def test_every_number_of_section_5_3_1(edge, cosines, expectations):
    ranker, both = similarity([grams("abcd", [1]), grams("cz", [1])], weight=lambda gram: 2), np.arange(2)
    assert ranker.cosines(grams(edge, [1]), both).round(2).tolist() == cosines
    assert ranker.expectations(grams(edge, [1]), both).round(2).tolist() == expectations


def test_the_score_of_example_29c():
    rules, data = ["Sup-a → {a} x {b} y {c} z {d} x {e}"], dict.fromkeys("abcdef", "value")
    [best] = run(rules, ["{a} x {b} y {c} z {d} x {e}"], ChartSettings(orders=(3,)), data=data).best
    assert (best.cosine, best.coverage, round(best.score, 2)) == (1, 5 / 6, 0.88)


def test_repeating_a_right_term_cannot_hide_a_wrong_one():
    ranker, one = similarity([grams("a", [1])]), np.arange(1)
    assert ranker.cosines(grams("aaay", [1]), one) < ranker.cosines(grams("ay", [1]), one)


def test_terms_are_n_grams_with_boundaries_only_in_a_sentence():
    assert grams("ab", [1, 2]) == [("a",), ("b",), ("a", "b")]
    assert grams("ab", [3], whole=True) == [(START, "a", "b"), ("a", "b", END)]


def test_an_unknown_term_weighs_as_the_rarest_known_one():
    assert idf(0, 100) == idf(1, 100) > idf(2, 100) > idf(100, 100) > 0


def test_each_fact_is_used_at_most_once():
    rules = ["N-a → {a}", "N-a → <N-a> and <N-a>", "Sup-a → <N-a> x"]
    assert every_text(rules, {"a": ["1", "2"]}) == {"1", "2", "1 2"}


def test_indices_are_checked_as_edges_meet():
    rules = ["N-name → {name}", "N-age → {age}", "Sup-name → <N-name> is <N-age>"]
    data = {"name+i1": "Ida", "name+i2": "Max", "age+i2": "40", "age+i1": "52"}
    assert every_text(rules, data) == {"Ida 52", "Max 40"}


def test_a_rule_whose_condition_fails_takes_no_part():
    rules = ["Sup-a → {a} [above|when a > b] {b}", "Sup-b → {b} [above|when b > a] {a}"]
    assert every_text(rules, {"a": 3, "b": 5}) == {"5 3"}


def test_rules_that_begin_alike_match_their_beginning_once():
    def matches(endings):
        rules = ["N-a → {a}", "N-b → {b}", *(f"Sup-a → <N-a> <N-b> <{end}-c>" for end in endings)]
        brief, productions = productions_of(rules, ROW)
        chart = Chart(productions, EdgeJoiner(brief, range(3)), lambda edge: True, 99)
        for edge in list(filter(None, chart.start())):
            assert not any(chart.add(edge))
        return chart.matches

    assert matches("PQRS") == matches("P") == 3


MANY = [
    *(f"N-{field} → {word} {{{field}}}" for field in FIELDS for word in WORDS),
    *(f"N-a → <N-a> <N-{field}>" for field in "bc"),
    "Sup-a → <N-a> x",
]


def test_expectation_order_finds_the_same_sentence_with_less_work():
    instances = ["z {a} z {c} z {b} x", "x x y", "y {b} y"]
    posed = problem(MANY, instances, (2,), boundaries=False)
    pruned, blind = (PaperSearch(posed, order, (2,)).run(10**6) for order in ("expectation", "breadth-first"))
    assert pruned.best[0].edge.terms == blind.best[0].edge.terms == tuple(instances[0].split())
    assert 3 * sum(pruned.computations.values()) < sum(blind.computations.values())
    assert 3 * pruned.edges < blind.edges


def test_the_papers_search_builds_a_phrase_once_for_each_way_unless_told_to_merge():
    rules = ["N-a → {a}", "M-a → {a}", "P-a → <N-a> y", "P-a → <M-a> y", "Sup-a → <P-a> x"]
    posed = problem(rules, ["z z", "y z"], (2,), boundaries=False)
    apart, merged = (PaperSearch(posed, "breadth-first", (2,)).run(99, merge) for merge in (False, True))
    assert (apart.edges, apart.candidates, apart.computations) == (6, 2, {2: 4})
    assert (merged.edges, merged.candidates, merged.computations) == (4, 1, {2: 2})


def test_of_equal_edges_the_papers_search_takes_the_older_or_the_newer():
    posed = problem(
        ["N-a → x {a}", "N-a → y {a}", "Sup-a → <N-a> z"], ["x {a} z", "y {a} z"], (2,), boundaries=False
    )
    found = [PaperSearch(posed, "expectation", (2,), newer).run(99).best[0] for newer in (False, True)]
    assert [(one.edge.terms[0], one.cosine) for one in found] == [("x", 1), ("y", 1)]


def test_partial_matches_that_give_no_edge_meet_the_bound_too():
    rules = ["N-a → {a}", "Sup-a → <N-a> <N-a> <N-a> <N-a> <N-a> <N-b>"]
    full, cut = (run(rules, ["x"], ChartSettings(edges=n), data={"a": list("12345")}) for n in (999, 6))
    assert (full.bounded, full.edges, cut.bounded, cut.edges) == (False, 5, True, 5)


def test_at_the_bound_the_best_so_far_is_given():
    full, cut = (run(MANY, ["x {c} {a}"], ChartSettings(edges=edges)) for edges in (10**6, 30))
    assert (full.bounded, cut.bounded, cut.edges) == (False, True, 30)
    assert 0 < cut.best[0].score < full.best[0].score


padding = st.lists(st.sampled_from(WORDS), max_size=2)
categories = st.sampled_from([f"N-{field}" for field in FIELDS])


@st.composite
def grammars(draw):
    """Pairs of a category and the tokens of a body. Phrasal rules join two, so the language is finite."""

    def body(parts):
        return [token for part in parts for token in (*draw(padding), part)] + draw(padding)

    def daughters(least):
        return [f"<{one}>" for one in draw(st.lists(categories, min_size=least, max_size=2))]

    fields = [*FIELDS, *draw(st.lists(st.sampled_from(FIELDS), max_size=2))]
    rules = [(f"N-{field}", body([f"{{{field}}}"])) for field in fields]
    rules += [(draw(categories), body(daughters(2))) for _ in range(draw(st.integers(1, 4)))]
    return rules + [("Sup-a", body(daughters(1))) for _ in range(draw(st.integers(1, 3)))]


texts = st.lists(
    st.sampled_from([*WORDS, "w", *(f"{{{field}}}" for field in "abcd")]), min_size=1, max_size=8
)
orders = st.sampled_from([(1,), (2,), (3,), (1, 2, 3)])


def language_of(rules):
    """Every sentence of a grammar, by brute force."""
    built = {category: set() for category, _ in rules}
    for _ in range(len(FIELDS) + 1):
        for category, body in rules:
            choices = [list(built[token[1:-1]]) if token[0] == "<" else [(token,)] for token in body]
            phrases = (sum(parts, ()) for parts in product(*choices))
            built[category] |= {one for one in phrases if all(one.count(f"{{{f}}}") < 2 for f in FIELDS)}
    return built["Sup-a"]


def score_of(terms, instances, settings, binary=False, boundaries=True):
    """Equations 1 and 6, with the cap of 5.3.2."""

    def vector(tokens):
        counts = Counter(grams(tokens, settings.orders, boundaries))
        return {gram: weight(gram) * (1 if binary else count) for gram, count in counts.items()}

    def cosine(own, other):
        shared = sum(min(own[gram], other[gram]) * other[gram] for gram in own.keys() & other.keys())
        return shared and shared / sqrt(sum(w * w for w in own.values()) * sum(w * w for w in other.values()))

    nearest = max(cosine(vector(terms), vector(instance)) for instance in instances)
    coverage = sum(term[0] == "{" for term in terms) / len(FIELDS)
    return (1 - settings.coverage_weight) * nearest + settings.coverage_weight * coverage


@given(st.lists(texts, min_size=1, max_size=4), texts, orders, st.booleans(), st.booleans(), st.data())
def test_the_expectation_never_rises_and_bounds_the_cosine(
    instances, terms, lengths, binary, exclusion, data
):
    vocabulary = {START, END, *terms} if exclusion else None
    ranker = similarity([grams(one, lengths, whole=True) for one in instances], binary, vocabulary)
    everyone, last = np.arange(len(instances)), 1.0
    start = end = data.draw(st.integers(0, len(terms)))
    while end - start < len(terms):
        leftwards = end == len(terms) or (start > 0 and data.draw(st.booleans()))
        start, end = (start - 1, end) if leftwards else (start, end + 1)
        now = ranker.expectations(grams(terms[start:end], lengths), everyone)
        assert (now <= last + 1e-9).all()
        bag, highest = grams(terms[start:end], lengths), ranker.bound(lengths)(terms[start:end])
        if len(set(bag)) == len(bag):
            assert highest == pytest.approx(now.max(), abs=1e-10)
        assert binary or highest >= now.max() - 1e-9
        last = now
    assert (ranker.cosines(grams(terms, lengths, whole=True), everyone) <= last + 1e-9).all()


@pytest.mark.parametrize("coverage_weight", [0, 0.7, 1])
@trials(max_examples=35)
@given(rules=grammars(), instances=st.lists(texts, min_size=1, max_size=4), data=st.data())
def test_a_star_and_its_n_best_equal_exhaustive_search(coverage_weight, rules, instances, data):
    language = sorted(language_of(rules))
    # Some instances are sentences of the grammar, so that perfect scores occur.
    instances += data.draw(st.lists(st.sampled_from(language), max_size=2)) if language else []
    settings = replace(PLAIN, coverage_weight=coverage_weight, orders=data.draw(orders))
    scores = {terms: score_of(terms, instances, settings) for terms in language}
    ranked = sorted(scores.values(), reverse=True)
    written = [f"{category} → {' '.join(body)}" for category, body in rules], [" ".join(i) for i in instances]

    for count in (1, 4):
        best = run(*written, settings, count).best
        assert [one.score for one in best] == pytest.approx(ranked[:count], abs=1e-7)
        assert [one.score for one in best] == pytest.approx(
            [scores[one.edge.terms] for one in best], abs=1e-7
        )
    tied = {terms for terms, score in scores.items() if score > ranked[0] - 1e-9}
    assert {one.edge.terms for one in run(*written, replace(settings, all_best=True)).best} == tied


@pytest.mark.parametrize("order", get_args(Order))
@trials(max_examples=25)
@given(grammars(), st.lists(texts, min_size=1, max_size=4), orders, st.booleans(), st.booleans())
def test_the_papers_search_equals_exhaustive_search(order, rules, instances, lengths, binary, exclusion):
    scores = [
        score_of(terms, instances, replace(PLAIN, orders=lengths), binary, False)
        for terms in language_of(rules)
    ]
    written = [f"{category} → {' '.join(body)}" for category, body in rules], [" ".join(i) for i in instances]
    posed = problem(*written, lengths, binary=binary, exclusion=exclusion, boundaries=False)
    best = PaperSearch(posed, order, lengths).run(10**6).best
    assert [one.score for one in best] == pytest.approx(sorted(scores)[-1:], abs=1e-7)
