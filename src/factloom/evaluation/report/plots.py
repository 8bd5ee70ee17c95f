"""The report's plots, as inline SVG. A series takes its colour from the class `sN` of the style sheet."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from factloom.evaluation.metrics import Counts
from factloom.evaluation.report.elements import Markup, tag
from factloom.evaluation.scoring import MetricScore

COLOURS = 6
_WIDTH, _LEFT, _RIGHT, _BINS = 320, 34, 306, 20


def colour(series: int) -> str:
    return f"s{series % COLOURS}"


def interval_plot(title: str, figures: Sequence[tuple[int, str, MetricScore]]) -> Markup:
    """A dot and its interval for each series, which is given with its number and its label."""
    ends = [end for *_, figure in figures for end in (figure.value, *(figure.interval or ()))]
    ticks = _ticks(min(ends), max(ends))
    bottom = 20 * len(figures) + 8
    marks = _axis(ticks, bottom)
    x = _scale(ticks)
    for line, (series, label, figure) in enumerate(figures):
        y, (low, high) = 14 + 20 * line, figure.interval or (figure.value, figure.value)
        bar = tag("line", x1=x(low), x2=x(high), y1=y, y2=y)
        dot = tag("circle", cx=x(figure.value), cy=y, r=4)
        marks.append(tag("g", tag("title", label), bar, dot, class_=colour(series)))
    return _framed(title, marks, bottom)


def histogram(title: str, series: Sequence[Counts], reference: Counts | None = None) -> Markup:
    """The share of each series that falls in each bin, as outlines over the reference's shaded shape."""
    drawn = [(colour(n), values) for n, values in enumerate(series)]
    if reference is not None:
        drawn.insert(0, ("reference", reference))
    everything = np.concatenate([values for _, values in drawn])
    ticks = _ticks(float(everything.min()), float(everything.max()))
    # Whole bins, so that none holds more whole numbers than its neighbour.
    width = math.ceil((ticks[-1] - ticks[0]) / _BINS)
    edges = np.arange(ticks[0], ticks[-1] + width, width)
    shares = [np.histogram(values, edges)[0] / len(values) for _, values in drawn]
    tallest, bottom, x = max(float(share.max()) for share in shares), 130, _scale(ticks)
    marks = _axis(ticks, bottom)
    marks += [
        tag("text", f"{share:.0%}", x=_LEFT - 5, y=y, class_="end")
        for share, y in ((tallest, 14), (0, bottom))
    ]
    for (name, _), share in zip(drawn, shares, strict=True):
        steps = (
            f"V{bottom - (bottom - 10) * height / tallest:.1f}H{min(x(edge), _RIGHT):.1f}"
            for height, edge in zip(share, edges[1:], strict=True)
        )
        marks.append(tag("path", d=f"M{_LEFT} {bottom}{''.join(steps)}V{bottom}", class_=name))
    return _framed(title, marks, bottom)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers that span the range."""
    if high - low < 1e-9:
        low, high = 0, max(high, 1)
    rough = (high - low) / 4
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _scale(ticks: list[float]) -> Callable[[float], float]:
    return lambda value: _LEFT + (_RIGHT - _LEFT) * (value - ticks[0]) / (ticks[-1] - ticks[0])


def _axis(ticks: list[float], bottom: int) -> list[Markup]:
    x = _scale(ticks)
    lines = [tag("line", x1=x(tick), x2=x(tick), y1=4, y2=bottom, class_="grid") for tick in ticks]
    return lines + [tag("text", f"{tick:g}", x=x(tick), y=bottom + 15) for tick in ticks]


def _framed(title: str, marks: list[Markup], bottom: int) -> Markup:
    picture = tag("svg", *marks, viewBox=f"0 0 {_WIDTH} {bottom + 22}", role="img", aria_label=title)
    return tag("figure", tag("figcaption", title), picture)
