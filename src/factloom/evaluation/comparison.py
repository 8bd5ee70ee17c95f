"""Each system against the first, on the same rows."""

from msgspec import Struct

from factloom.evaluation.scoring import VARIABILITY, Evaluation, Scored, pattern_counts
from factloom.evaluation.significance import ChiSquare, Difference, difference, even_split, two_shares

# The figures that the paper tests with chi-square, and completeness. Rows won are set against rows lost.
_BY_ROW = ("bleu", "meteor", "rows_complete")


class Change(Struct, frozen=True):
    id: str
    first: str
    second: str


class SystemComparison(Struct, frozen=True):
    first: str
    second: str
    differences: dict[str, Difference]
    chi_square: dict[str, ChiSquare]
    changed: list[Change]


def comparisons(evaluation: Evaluation) -> list[SystemComparison]:
    first, *others = evaluation.scored
    return [_compare(first, other, [case.id for case in evaluation.cases]) for other in others]


def _compare(first: Scored, second: Scored, ids: list[str]) -> SystemComparison:
    differences, tests = {}, {}
    for name, old in first.figures.items():
        if (new := second.figures.get(name)) is None:
            continue
        if old.draws is not None and new.draws is not None:
            differences[name] = difference(new.value - old.value, new.draws - old.draws)
        if name in _BY_ROW and old.rows is not None and new.rows is not None:
            tests[name] = even_split(int((new.rows > old.rows).sum()), int((new.rows < old.rows).sum()))
    tests[VARIABILITY] = two_shares(*pattern_counts(first.system), *pattern_counts(second.system))
    rows = map(Change, ids, first.system.texts, second.system.texts)
    changed = [row for row in rows if row.first != row.second]
    return SystemComparison(first.system.name, second.system.name, differences, tests, changed)
