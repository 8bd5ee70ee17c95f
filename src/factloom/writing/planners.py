"""The planner for a set of options, with the editor's sentences worked into its plans."""

from functools import partial
from typing import get_args

from factloom.core.errors import InputError
from factloom.core.results import Markup, Method, Options
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan, Planner


def check_options(options: Options) -> None:
    if options.method not in get_args(Method):
        fix = f"Choose one of {', '.join(get_args(Method))}."
        raise InputError(f"there is no method '{options.method}'", "method", fix)
    if options.layout not in get_args(Markup):
        fix = f"Choose one of {', '.join(get_args(Markup))}."
        raise InputError(f"there is no layout '{options.layout}'", "layout", fix)
    for name, limit in (("max words", options.max_words), ("max chars", options.max_chars)):
        if limit is not None and limit < 1:
            raise InputError(f"{limit} is out of range", name, "Give a whole number from 1 up.")
    for name, value in (("variety", options.variety), ("coverage weight", options.coverage_weight)):
        if not 0 <= value <= 1:
            raise InputError(f"{value} is out of range", name, "Give a number from 0 to 1.")


class _Wordless:
    """The method of a model that has read no text."""

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        return []


def planner_for(parts: Parts, options: Options) -> Planner:
    if not parts.edits:
        return _method(parts, options)
    from factloom.writing.editing import EditedPlanner

    # Approved sentences are whole, so there is nothing to recombine: the ranker puts them in order.
    whole = partial(_method, parts, Options("ranker"))
    if parts.edits.only_approved and options.method != "baseline":
        return EditedPlanner(whole(), parts)
    return EditedPlanner(_method(parts, options), parts, whole if options.method == "auto" else None)


def _method(parts: Parts, options: Options) -> Planner:
    """Each method is imported only when asked for, which keeps a cold start short."""
    if not parts.profile.texts:
        return _Wordless()
    if options.method == "auto":
        from factloom.methods.auto import AutoPlanner

        return AutoPlanner(parts, options)
    if options.method == "chart":
        from factloom.methods.chart import ChartPlanner

        return ChartPlanner(parts, options)
    if options.method == "ranker":
        from factloom.methods.ranker.planner import RankerPlanner

        return RankerPlanner(parts, options)
    from factloom.methods.ranker.baseline import BaselinePlanner

    return BaselinePlanner(parts, options)
