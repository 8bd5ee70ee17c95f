"""An evaluation as tables of text, for the terminal and the report, and as JSON."""

import msgspec
from msgspec import Struct

from factloom.evaluation.comparison import SystemComparison, comparisons
from factloom.evaluation.scoring import LABELS, Evaluation, MetricScore, Scored
from factloom.evaluation.significance import LEAST_P, ChiSquare

_SHARES = ("rows_answered", "rows_complete", "facts_said")


class Table(Struct, frozen=True):
    title: str
    header: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(["", *map(str.ljust, line, widths)]).rstrip() for line in lines)
        return "\n".join([self.title, *padded])


def number(name: str, value: float, sign: str = "") -> str:
    return f"{value:{sign}.1%}" if name in _SHARES else f"{value:{sign}.2f}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def chi_square_cells(test: ChiSquare | None) -> list[str]:
    return [f"{test.statistic:.2f}", p_value(test.p) + " (few cases)" * test.sparse] if test else ["", ""]


def figures_table(evaluation: Evaluation) -> Table:
    rows = [
        [LABELS[name], *(_cell(name, one.figures.get(name)) for one in evaluation.scored)]
        for name in evaluation.names
    ]
    title = f"Figures, with 95% intervals (rows: {len(evaluation.cases):,})"
    return Table(title, ["", *(one.system.name for one in evaluation.scored)], rows)


def comparison_table(comparison: SystemComparison) -> Table:
    rows = []
    for name, label in LABELS.items():
        found, test = comparison.differences.get(name), comparison.chi_square.get(name)
        cells = ["", "", ""]
        if found:
            low, high = (number(name, end, "+") for end in found.interval)
            cells = [number(name, found.value, "+"), f"{low} to {high}", _bootstrap_p(found.p)]
        if found or test:
            rows.append([label, *cells, *chi_square_cells(test)])
    title = f"{comparison.second} against {comparison.first} (texts changed: {len(comparison.changed):,})"
    return Table(title, ["", "Difference", "95% interval", "p", "Chi-square", "p"], rows)


def as_json(evaluation: Evaluation) -> bytes:
    """One system's figures stand at the top. Several systems are listed, with their comparisons."""
    systems = [_system(one) for one in evaluation.scored]
    found = systems[0] if len(systems) == 1 else {"systems": systems, "comparisons": comparisons(evaluation)}
    about = {"rows": len(evaluation.cases), "signature": evaluation.signature, "notes": evaluation.notes}
    return msgspec.json.encode({**found, **about})


def _system(scored: Scored) -> dict[str, object]:
    return {
        "system": scored.system.name,
        **{name: figure.value for name, figure in scored.figures.items()},
        "intervals": {name: figure.interval for name, figure in scored.figures.items() if figure.interval},
        "settings": scored.system.settings,
    }


def _bootstrap_p(p: float) -> str:
    return f"<= {p:.3f}" if p <= LEAST_P else p_value(p)


def _cell(name: str, figure: MetricScore | None) -> str:
    if figure is None:
        return "-"
    ends = [number(name, end) for end in figure.interval or ()]
    return number(name, figure.value) + (f" ({ends[0]} to {ends[1]})" if len(set(ends)) > 1 else "")
