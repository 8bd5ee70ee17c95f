"""How far raters agree. Only questions with two answers or more can tell."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean

Answers = Sequence[Sequence[Hashable]]


def majority_share(questions: Answers) -> float | None:
    """The mean share of a question's answers that side with its commonest."""
    shares = [max(Counter(answers).values()) / len(answers) for answers in questions if len(answers) > 1]
    return fmean(shares) if shares else None


def krippendorff_alpha(questions: Answers) -> float | None:
    """Nominal alpha: one less the disagreement within questions over that among all answers.

    It is 1 for full agreement and 0 for chance, and has no value if all answers are the same.
    """
    paired = [answers for answers in questions if len(answers) > 1]
    expected = _disagreement([answer for answers in paired for answer in answers]) if paired else 0
    return 1 - sum(map(_disagreement, paired)) / expected if expected else None


def _disagreement(answers: Sequence[Hashable]) -> float:
    unequal_pairs = len(answers) ** 2 - sum(times**2 for times in Counter(answers).values())
    return unequal_pairs / (len(answers) - 1)
