"""Find the lexicon's wordings in a run of words, and group those that make one claim.

Neighbouring wordings about one field belong together: "low" + "customer" + "rating". A negation
turns the group that it reaches.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from factloom.model.lexicon import Wording
from factloom.proof.claims.units import NEGATION, NEGATION_REACH, Run, Unit, segments, worth


class Group(Struct):
    """Wordings at tokens `start` to `end`. A `doubtful` negation may belong to other words."""

    start: int
    end: int
    parts: list[Wording]
    negated: bool = False
    doubtful: bool = False

    @property
    def field(self) -> str:
        return self.parts[0].field

    def of_kind(self, kind: str) -> list[Wording]:
        return [part for part in self.parts if part.kind == kind]


class Grouper:
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._wordings = {wording.words: wording for wording in wordings}
        self._known = {w.words: worth(w.words, w.count) for w in wordings if " " in w.words}
        self._longest = max((phrase.count(" ") + 1 for phrase in self._known), default=1)
        # What a word means beside any cue of a field: in "prices are low", what it does in "low priced".
        self._by_cue: dict[tuple[str, str], Wording] = {}
        for pair in sorted(wordings, key=lambda wording: wording.count):
            word, _, cue = pair.words.partition(" ")
            if pair.kind == "says" and word != NEGATION and _cued(self._wordings.get(cue)) == pair.field:
                self._by_cue[word, pair.field] = replace(pair, unusual=True)
        self._cut = lru_cache(maxsize=16384)(self._look_up)

    def add(self, run: Run, groups: list[Group], negations: list[Unit]) -> None:
        """Extend `groups` by those of a run, and `negations` by those that reach none."""
        words = tuple(unit.text for unit in run)
        last: Group | None = None
        negation: int | None = None
        for (first, after), wording in self._cut(words):
            if negation is not None and (first - negation > NEGATION_REACH or NEGATION in words[first:after]):
                _stray(run, negation, groups, negations)
                negation = None
            if wording is None:
                if words[first] == NEGATION:
                    negation = first
                elif last and last.negated and not last.of_kind("says"):
                    last.doubtful = True  # "does not cater for young children"
                elif negation is None:
                    last = None
                continue
            if last and _agree(last.parts[-1], wording):
                last.parts.append(wording)
                last.end = run[after - 1].end
            else:
                last = Group(
                    run[first if negation is None else negation].start, run[after - 1].end, [wording]
                )
                groups.append(last)
            if negation is not None:
                last.doubtful = last.negated or first - negation > 1
                last.negated, negation = True, None
        if negation is not None:
            _stray(run, negation, groups, negations)

    def _look_up(self, words: tuple[str, ...]) -> list[tuple[tuple[int, int], Wording | None]]:
        cuts = segments(words, self._known, self._longest)
        phrases = [" ".join(words[first:after]) for first, after in cuts]
        found = [own if own and own.kind != "neutral" else None for own in map(self._wordings.get, phrases)]
        for n, own in enumerate(found):
            loose = own is None or own.kind == "unclear"
            near = [*found[n + 1 : n + 2], *(found[max(0, n - 1) : n] if loose else ())]
            if fields := [field for field in map(_cued, near) if field and (not own or own.field != field)]:
                found[n] = next(filter(None, (self._by_cue.get((phrases[n], f)) for f in fields)), own)
        return list(zip(cuts, found, strict=True))


def _cued(wording: Wording | None) -> str:
    return wording.field if wording and wording.kind == "cue" else ""


def _agree(first: Wording, second: Wording) -> bool:
    return (first.field, first.side) == (second.field, second.side)


def _stray(run: Run, at: int, groups: list[Group], negations: list[Unit]) -> None:
    if at and groups and groups[-1].end == run[at - 1].end:
        # "Dogs are not admitted" leaves nothing of "dogs" standing.
        groups[-1].end, groups[-1].negated, groups[-1].doubtful = run[at].end, True, True
    else:
        negations.append(run[at])
