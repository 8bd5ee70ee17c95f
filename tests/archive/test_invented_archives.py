"""No false text from archives whose wording follows a rule that the learner is not told."""

import pytest
from invented.worlds import KINDS, SHAPES, learned, trial, world


@pytest.mark.parametrize("seed", range(len(KINDS)), ids=KINDS)
def test_no_new_text_is_false_and_none_is_refused(seed):
    writers = world(KINDS[seed], SHAPES[(seed + 3) % len(SHAPES)], seed)
    counts, false = trial(writers, learned(writers, 40), 16)
    assert not false, writers
    assert not counts["refused"]
    # Plain wording alone would be true too.
    assert counts["worded"]


def test_a_later_sentence_stays_with_its_record():
    writers = world("yardstick in another sentence", "records", 17)
    assert not trial(writers, learned(writers, 30), 12)[1]


def test_a_computed_figure_is_of_the_entity_whose_values_stand_beside_it():
    writers = world("computed percentage", "indices", 19)
    counts, false = trial(writers, learned(writers, 30), 12)
    assert counts["worded"]
    assert not false


def test_the_judge_finds_a_word_that_breaks_the_rule():
    writers = world("comparison", "flat", 0)
    rise, things = next(iter(writers.tests)), {"Ash": {"output": 5, "prior_output": 9}}
    assert writers.is_false(things, f"Ash {rise} to 5 tonnes from 9.")
    assert not writers.is_false(things, "The output of Ash is 5.")


def test_a_computed_figure_is_learned_among_triples():
    writers = world("computed percentage", "triples", 1)
    triples = [["Orla", "output", 550], ["Orla", "prior_output", 500], ["Orla", "staff", 20]]
    assert "10.0% to 550 tonnes from 500" in learned(writers, 30).generate({"triples": triples}).text


def test_an_item_is_set_against_a_figure_of_its_own_that_no_text_prints():
    writers = world("computed difference", "records", 42)
    counts, false = trial(writers, learned(writers, 30), 12)
    assert counts["worded"]
    assert not false
