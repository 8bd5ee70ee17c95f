import numpy as np
import pytest
from scipy import stats

from factloom.evaluation.significance import difference, even_split, interval, resampled, two_shares
from factloom.evaluation.survey.agreement import krippendorff_alpha, majority_share


@pytest.mark.parametrize("counts", [(30, 100, 45, 100), (3, 20, 19, 31), (200, 320, 198, 300)])
def test_two_shares_equals_scipy(counts):
    a, m, b, n = counts
    theirs = stats.chi2_contingency([[a, m - a], [b, n - b]], correction=False)
    ours = two_shares(*counts)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert not ours.sparse


def test_even_split_equals_scipy():
    ours = even_split(61, 39)
    assert (ours.statistic, ours.p) == pytest.approx(tuple(stats.chisquare([61, 39])))


def test_no_evidence_is_no_difference():
    for test in (even_split(0, 0), two_shares(5, 5, 9, 9), two_shares(0, 0, 0, 0)):
        assert (test.statistic, test.p, test.sparse) == (0, 1, True)


def means(values):
    return np.array([total[0] / len(values) for total in resampled(values[:, None], 0)])


def test_the_interval_of_a_mean_is_the_textbooks():
    values = np.random.default_rng(1).normal(size=400)
    textbook = stats.norm.interval(0.95, values.mean(), stats.sem(values))
    assert interval(means(values)) == pytest.approx(textbook, abs=0.015)


def test_pairing_finds_a_small_steady_gain_among_rows_that_vary_widely():
    chance = np.random.default_rng(2)
    first, noise = chance.normal(50, 20, 200), chance.normal(0, 1, 200)
    gain = difference(0.5, means(first + 0.5 + noise) - means(first))
    assert gain.interval[0] > 0 and gain.p < 0.01
    assert difference(0, means(first + noise - noise.mean()) - means(first)).p > 0.5
    assert difference(0, means(first) - means(first)).p == 1


def test_alpha_of_krippendorffs_own_example():
    raters = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    questions = [[answer for answer in answers if answer != "."] for answers in zip(*raters, strict=True)]
    assert krippendorff_alpha(questions) == pytest.approx(0.743, abs=0.001)


def test_agreement_needs_two_answers():
    assert majority_share([["a", "a", "b"], ["b", "b"], ["a"]]) == pytest.approx(5 / 6)
    assert majority_share([["a"], ["b"]]) is None
    assert krippendorff_alpha([["a"], ["b"]]) is None
    assert krippendorff_alpha([["a", "a"]]) is None
