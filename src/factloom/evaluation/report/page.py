"""The report's sections: figures, plots, comparisons, and each system's worst texts beside their rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import numpy as np

from factloom.core.results import Result
from factloom.evaluation.cases import Case
from factloom.evaluation.comparison import SystemComparison, comparisons
from factloom.evaluation.metrics import Counts
from factloom.evaluation.report.elements import Markup, tag
from factloom.evaluation.report.plots import colour, histogram, interval_plot
from factloom.evaluation.scoring import LABELS, VARIABILITY, Evaluation, Scored
from factloom.evaluation.tables import comparison_table, figures_table

_WORST, _CHANGED, _COMMONEST = 20, 100, 5
_PLOTTED = ("bleu", "nist", "meteor", "rouge_l", "cider", "chrf", VARIABILITY)
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)
_GUIDE = (
    "BLEU, NIST, METEOR, ROUGE-L, CIDEr and chrF measure how closely the wording follows the references; "
    "higher is closer. None of them tells whether a text is true or well written, so read the texts below. "
    "Syntactic variability runs from near 0, when all texts share one pattern, to 1, when no two do."
)


def report_page(evaluation: Evaluation, test: str) -> str:
    title, figures = f"Evaluation on {test}", figures_table(evaluation)
    body = [
        tag("h1", title),
        _aside(_GUIDE),
        tag("h2", figures.title),
        _table(figures.header, figures.rows),
        *map(_aside, evaluation.notes),
        *_plots(evaluation),
        *(part for comparison in comparisons(evaluation) for part in _comparison(comparison)),
        *(part for scored in evaluation.scored for part in _system(scored, evaluation.cases)),
        tag("footer", evaluation.signature),
    ]
    style = Markup(files(__package__).joinpath("style.css").read_text(encoding="utf-8"))
    head = tag("head", _HEAD, tag("title", title), tag("style", style))
    return f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}\n"


def _plots(evaluation: Evaluation) -> Iterator[Markup]:
    scored = evaluation.scored
    keys = [*((colour(n), one.system.name) for n, one in enumerate(scored)), ("reference", "references")]
    yield tag("h2", "Plots")
    legend = (tag("span", tag("span", "● ", class_=style), name) for style, name in keys)
    yield tag("p", *legend, class_="legend")
    references = _lengths(text for case in evaluation.cases for text in case.references)
    plots = [
        histogram("Texts by closeness (chrF)", list(map(_closeness, scored))),
        histogram("Texts by length in words", [_lengths(one.system.texts) for one in scored], references),
    ]
    yield tag("div", *plots, class_="plots")
    if len(scored) > 1:
        plots = [
            interval_plot(
                LABELS[name], [(n, one.system.name, one.figures[name]) for n, one in enumerate(scored)]
            )
            for name in _PLOTTED
            if name in evaluation.names
        ]
        yield tag("div", *plots, class_="plots")


def _comparison(comparison: SystemComparison) -> Iterator[Markup]:
    table = comparison_table(comparison)
    yield tag("h2", table.title)
    yield _aside("A difference whose interval holds zero, or whose p is over 0.05, may be chance.")
    yield _table(table.header, table.rows)
    if shown := comparison.changed[:_CHANGED]:
        rows = ([change.id, _text(change.first), _text(change.second)] for change in shown)
        summary = tag("summary", f"Texts that changed: {len(shown):,} of {len(comparison.changed):,}")
        yield tag("details", summary, _table(["Row", comparison.first, comparison.second], rows, "texts"))


def _system(scored: Scored, cases: Sequence[Case]) -> Iterator[Markup]:
    system = scored.system
    yield tag("h2", f"The texts of {system.name}")
    yield _aside(system.settings)
    yield tag("h3", "Worst texts")
    yield _aside("Rows with no text come first, then those that leave out a fact, then the lowest by chrF.")
    yield _table(["Row", "Facts", "Text", "A reference"], _worst(scored, cases), "texts")
    pairs = zip(cases, system.results or (), strict=False)
    unsaid = Counter(field for case, result in pairs for field in _unsaid(case, result))
    if oftenest := [[f"{n:,}", field] for field, n in unsaid.most_common(_COMMONEST)]:
        yield tag("h3", "Fields most often left unsaid")
        yield _table(["Rows", "Field"], oftenest, "texts")
    examples = dict(zip(system.patterns, system.texts, strict=True))
    commonest = Counter(filter(None, system.patterns)).most_common(_COMMONEST)
    if repeated := [[f"{n:,}", examples[pattern]] for pattern, n in commonest if n > 1]:
        yield tag("h3", "Most repeated wording")
        yield _table(["Texts", "One of them"], repeated, "texts")


def _worst(scored: Scored, cases: Sequence[Case]) -> Iterator[list[str]]:
    texts, results, closeness = scored.system.texts, scored.system.results, _closeness(scored)

    def merit(n: int) -> tuple[bool, bool, float]:
        return bool(texts[n]), not (results and results[n].unsaid), closeness[n]

    for n in sorted(range(len(cases)), key=merit)[:_WORST]:
        facts = (tag("div", tag("dt", f"{label}: "), tag("dd", value)) for label, value in cases[n].listed)
        yield [
            tag("div", cases[n].id, _aside(f"chrF {closeness[n]:.0f}")),
            tag("dl", *facts),
            tag("div", _text(texts[n]), *(_fault(results[n]) if results else ())),
            cases[n].references[0],
        ]


def _fault(result: Result) -> Iterator[Markup]:
    if result.reason or result.unsaid:
        yield tag("p", result.reason or f"Left unsaid: {', '.join(result.unsaid)}", class_="fault")


def _unsaid(case: Case, result: Result) -> list[str]:
    fields = {fact.path: fact.field for fact in case.facts}
    return sorted({fields.get(path, path) for path in result.unsaid})


def _closeness(scored: Scored) -> Counts:
    rows = scored.figures["chrf"].rows
    assert rows is not None
    return rows


def _lengths(texts: Iterable[str]) -> Counts:
    return np.array([len(text.split()) for text in texts], dtype=float)


def _text(text: str) -> str:
    return text or tag("span", "No text", class_="fault")


def _aside(text: str) -> Markup:
    return tag("p", text, class_="aside")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], style: str = "figures") -> Markup:
    head = tag("thead", tag("tr", *(tag("th", cell) for cell in header)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=style), class_="wide")
