"""Keeps a text within a length by leaving facts out and writing it anew. It is never cut off."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import tee

from msgspec.structs import replace

from factloom.core.bound import PLAIN
from factloom.core.facts import NAME, Fact, Link
from factloom.core.results import Options, Result, refusal
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan
from factloom.surface.layout import Page

# Writes and explains the row in its wording of this turn, without the facts at these paths.
Rewrite = Callable[[int, frozenset[str]], Result]

# So many wordings are tried before one more fact goes.
_WORDINGS = 4
# Fewer facts can take more words. So bisection only gets through a long list, and these go one by one.
_ONE_BY_ONE = 12


class Length:
    def __init__(self, parts: Parts, page: Page, options: Options) -> None:
        self._parts, self._page = parts, page
        self._words, self._chars = options.max_words, options.max_chars
        profile = parts.profile
        self._names = {profile.topic, NAME, *profile.cast.naming}

    def excess(self, text: str | None) -> str:
        """How long a text is, by the limit that it breaks; empty if it breaks none."""
        if text and self._words and (words := self._page.words_in(text)) > self._words:
            return f"{words:,} words, and the limit is {self._words:,}"
        if text and self._chars and len(text) > self._chars:
            return f"{len(text):,} characters, and the limit is {self._chars:,}"
        return ""

    def shortened(self, whole: Result, plan: Plan, brief: Brief, rewrite: Rewrite) -> Result:
        """`whole` is too long, and `plan` is behind it."""
        groups = self._by_worth(plan, brief)
        spare = frozenset(brief.facts[n].path for n in brief.optional if not self._is_name(brief.facts[n]))

        @cache
        def without(count: int) -> Result:
            """The first wording that fits once so many groups are gone, or else the shortest."""
            tried = []
            for turn in range(_WORDINGS):
                tried.append(result := rewrite(turn, spare.union(*groups[:count])))
                if self._fits(result):
                    return result
            return min(tried, key=self._size)

        first = bisect_left(range(len(groups) - _ONE_BY_ONE), True, key=lambda n: self._fits(without(n)))
        counts = range(first, max(1, min(len(groups), first + _ONE_BY_ONE)))
        # A fact whose phrase went with another would be said plainly, and had better go too.
        plain = {brief.facts[n].path for s in plan.sentences if (PLAIN,) in s.sources for n in s.said}
        fitting, again = tee(filter(self._fits, map(without, counts)))
        best = next((one for one in fitting if _said_plainly(one) <= plain), None) or next(again, None)
        if best is None:
            shortest = min([whole, *map(without, counts)], key=self._size)
            reason = f"the shortest text with the subject and a fact has {self.excess(shortest.text)}"
            wanted = (brief.facts[n] for n in sorted(brief.wanted))
            return refusal(whole.id, reason, tuple(f.path for f in wanted if f.field != NAME), whole.context)
        gone = [path for path in best.unsaid if path not in whole.unsaid]
        best = replace(
            best, warnings=best.warnings + (f"left out for length: {', '.join(gone)}",) * bool(gone)
        )
        return best if whole.spans is not None else replace(best, spans=None, notes=None)

    def _fits(self, result: Result) -> bool:
        return result.text is not None and not self.excess(result.text)

    def _size(self, result: Result) -> float:
        if result.text is None:
            return math.inf
        return self._page.words_in(result.text) if self._words else len(result.text)

    def _by_worth(self, plan: Plan, brief: Brief) -> list[list[str]]:
        """The paths of the wanted facts, in groups that go together, least newsworthy first.

        A fact is worth the share of the archive's rows that say it, and half that at the end of the text.
        """
        told = list(
            dict.fromkeys(n for s in plan.sentences for n in _in_order(s.fills, s.about) if n in s.said)
        )
        places = {n: at / len(told) for at, n in enumerate(told)}
        groups: dict[object, list[str]] = {}
        worth: dict[object, float] = {}
        for n in sorted(brief.wanted):
            if not self._is_name(fact := brief.facts[n]):
                group, field = self._group(fact), self._parts.fields.get(fact.field)
                # An item is wanted because it was chosen from its list, however few of them are.
                share = field.said / field.rows if field and fact.link is not Link.ITEM else 1.0
                groups.setdefault(group, []).append(fact.path)
                worth[group] = max(worth.get(group, 0.0), share * (1 - places[n] / 2) if n in places else 0.0)
        return [groups[group] for group in sorted(groups, key=worth.__getitem__)]

    def _group(self, fact: Fact) -> object:
        """Part of a record, of a score or of a list in prose would mislead."""
        if fact.link is Link.ITEM:
            return fact.entities[:1]
        placement = self._parts.layout.fields.get(fact.field)
        if fact.link in (Link.TRIPLE, Link.INDEX) or (placement and placement.itemised):
            return fact.path
        return min(fact.field, self._parts.profile.sides.twin(fact.field))

    def _is_name(self, fact: Fact) -> bool:
        return fact.field in self._names and fact.link is not Link.ITEM


def _said_plainly(result: Result) -> set[str]:
    return {path for span in result.spans or () if span.sources == (PLAIN,) for path in span.fields}


def _in_order(fills: tuple[tuple[int, ...], ...], about: tuple[int, ...]) -> list[int]:
    return [*(n for fill in fills for n in fill), *about]
