"""Write rows: search once for each shape, choose among the near-best plans, and account for every fact."""

import math
import threading
from bisect import bisect
from collections.abc import Hashable
from copy import copy
from functools import partial
from hashlib import blake2b
from itertools import accumulate
from typing import get_args

from msgspec.structs import replace

from factloom.core.conditions import parse_conditions
from factloom.core.errors import InputError
from factloom.core.facts import NAME, Data, Fact, Facts, facts_of
from factloom.core.results import Method, Options, Result, refusal
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan, Planner
from factloom.surface.scripts import Script, Surface
from factloom.writing.shapes import Shapes
from factloom.writing.unused import set_apart, unused_columns

_SHAPES_REMEMBERED = 2048
# At variety 1, this many plans are drawn from, and one that is e⁴ times less likely a third as often.
_MOST_PLANS = 32
_HOTTEST = 4.0


class _Draft:
    """A plan, ready to be filled from any row of its shape."""

    __slots__ = ("context", "plan", "script", "unsaid")

    def __init__(self, plan: Plan, brief: Brief) -> None:
        self.plan = plan
        self.script: Script | None = None
        self.unsaid, self.context = _left_out(brief, plan.said)


class _Choice:
    """The drafts of one shape, with the running total of their chances."""

    __slots__ = ("drafts", "left_out", "totals")

    def __init__(self, brief: Brief, plans: list[Plan], variety: float) -> None:
        self.drafts = [_Draft(plan, brief) for plan in plans]
        self.left_out = _left_out(brief, frozenset())
        heat = _HOTTEST * variety**2 or 1.0
        best = max((plan.score for plan in plans), default=0.0)
        self.totals = list(accumulate(math.exp((plan.score - best) / heat) for plan in plans))


class Writer:
    """Writes with one model and one set of options. Threads may share it."""

    def __init__(self, parts: Parts, options: Options) -> None:
        _check(options)
        self.parts, self.options = parts, options
        self._schema = parts.profile.schema
        self._planner = _planner(parts, options)
        self._shapes = Shapes(parts)
        self._unused = unused_columns(parts)
        self._surface = Surface(parts)
        self._choices: dict[Hashable, _Choice] = {}
        self._searching = threading.Lock()

    def varied(self, seed: int, explain: bool) -> "Writer":
        """A writer that shares this one's searches, on which neither option bears."""
        other = copy(self)
        other.options = replace(self.options, seed=seed, explain=explain)
        return other

    def facts(self, data: Data) -> Facts:
        return facts_of(data, self._schema)

    def brief(self, facts: Facts) -> Brief:
        roles = [self._role(fact, facts) for fact in facts]
        return Brief(
            facts,
            wanted=frozenset(n for n, role in enumerate(roles) if role == "required"),
            optional=frozenset(n for n, role in enumerate(roles) if role == "optional"),
            known=tuple(map(self._shapes.known, facts)),
            spells=lambda slot, fills: self.parts.speller.spell(slot, facts, fills) is not None,
        )

    def write(self, data: Data, row_id: str = "1") -> Result:
        try:
            used, unused = set_apart(data, self._unused)
            facts, shape = self._shapes.read(used)
            choice = self._choices.get(shape) or self._choice(facts)
            if choice.drafts:
                result = self._result(self._draw(choice, facts), facts, row_id)
            else:
                result = refusal(row_id, self._why_not(facts), *choice.left_out)
        except InputError as error:
            return refusal(row_id, str(error))
        return _with_context(result, unused) if unused else result

    def plan(self, data: Data) -> Plan | None:
        """The plan behind the text that `write` gives."""
        try:
            facts = self.facts(set_apart(data, self._unused)[0])
        except InputError:
            return None
        choice = self._choice(facts)
        return self._draw(choice, facts).plan if choice.drafts else None

    def alternatives(self, data: Data, count: int, row_id: str = "1") -> list[Result]:
        """The best distinct texts, best first; or the one refusal."""
        if count < 1:
            raise InputError(f"cannot give {count} texts", "count", "Ask for 1 or more.")
        first = self.write(data, row_id)
        if first.text is None:
            return [first]
        used, unused = set_apart(data, self._unused)
        brief = self.brief(self.facts(used))
        with self._searching:
            plans = self._plans(brief, count + count // 2)
        results: dict[str | None, Result] = {}
        for plan in plans:
            result = self._result(_Draft(plan, brief), brief.facts, row_id)
            results.setdefault(result.text, _with_context(result, unused) if unused else result)
        return list(results.values())[:count]

    def _role(self, fact: Fact, facts: Facts) -> str:
        if edited := self.parts.edits.role(fact.field):
            return edited
        field = self.parts.fields.get(fact.field)
        if field and field.unless and all(c.holds(facts, fact) for c in parse_conditions(field.unless)):
            return "never"
        if field is None or (field.role == "usual" and fact.path not in field.quiet):
            return "required"
        return "optional"

    def _choice(self, facts: Facts) -> _Choice:
        shape = self._shapes.of(facts)
        if found := self._choices.get(shape):
            return found
        with self._searching:
            if shape not in self._choices:
                brief, variety = self.brief(facts), self.options.variety
                plans = self._plans(brief, 1 + math.ceil(variety**2 * (_MOST_PLANS - 1))) if facts else []
                if len(self._choices) >= _SHAPES_REMEMBERED:
                    del self._choices[next(iter(self._choices))]
                self._choices[shape] = _Choice(brief, plans, variety)
            return self._choices[shape]

    def _plans(self, brief: Brief, count: int) -> list[Plan]:
        """The method's plans. Variety never costs a fact, so only the most complete are kept."""
        plans = [plan for plan in self._planner.plans(brief, count) if plan.sentences]
        fewest = min((len(plan.missing(brief)) for plan in plans), default=0)
        return [plan for plan in plans if len(plan.missing(brief)) == fewest]

    def _draw(self, choice: _Choice, facts: Facts) -> _Draft:
        """By a chance that depends on the seed and the row's values alone."""
        if len(choice.drafts) == 1:
            return choice.drafts[0]
        row = "\0".join([str(self.options.seed), *[fact.value for fact in facts]])
        chance = int.from_bytes(blake2b(row.encode(errors="replace"), digest_size=4).digest()) / 2**32
        return choice.drafts[bisect(choice.totals, chance * choice.totals[-1], hi=len(choice.totals) - 1)]

    def _result(self, draft: _Draft, facts: Facts, row_id: str) -> Result:
        script = draft.script = draft.script or self._surface.compile(draft.plan.sentences, facts)
        unsaid, context = draft.unsaid, draft.context
        if not self.options.explain:
            return Result(
                row_id, script.text(facts), "partial" if unsaid else "complete", unsaid, context, None
            )
        text, spans = script.explain(facts)
        notes = dict(draft.plan.notes) or None
        return Result(row_id, text, "partial" if unsaid else "complete", unsaid, context, None, spans, notes)

    def _always_has(self, field: str) -> bool:
        return self.parts.fields[field].said >= 0.9 * self.parts.profile.texts

    def _why_not(self, facts: Facts) -> str:
        if not facts:
            return "the row has no values"
        fields = {fact.field for fact in facts} - {NAME}
        if not fields & self.parts.fields.keys():
            return f"the archive has none of this row's fields ({', '.join(sorted(fields)[:5])})"
        topic = self.parts.profile.topic
        if topic not in ("", NAME) and topic not in fields and self._always_has(topic):
            return f"the row has no '{topic}', and the archive has no true way to begin without it"
        return "the archive has no wording that is true of this row's fields and values"


def _left_out(brief: Brief, said: frozenset[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The paths of the facts not said: those that were wanted, and those that are context."""
    left = [(n, fact.path) for n, fact in enumerate(brief.facts) if n not in said and fact.field != NAME]
    unsaid = tuple(path for n, path in left if n in brief.wanted)
    return unsaid, tuple(path for n, path in left if n not in brief.wanted)


def _with_context(result: Result, paths: tuple[str, ...]) -> Result:
    return replace(result, context=tuple(sorted(result.context + paths)))


def _check(options: Options) -> None:
    if options.method not in get_args(Method):
        fix = f"Choose one of {', '.join(get_args(Method))}."
        raise InputError(f"there is no method '{options.method}'", "method", fix)
    for name, value in (("variety", options.variety), ("coverage weight", options.coverage_weight)):
        if not 0 <= value <= 1:
            raise InputError(f"{value} is out of range", name, "Give a number from 0 to 1.")


def _planner(parts: Parts, options: Options) -> Planner:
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
