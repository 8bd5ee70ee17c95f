"""Find the items of a list that are written in one run, and learn how the archive joins them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from factloom.core.facts import NAME, Fact, Facts, Link
from factloom.core.sides import PAIRED
from factloom.languages import Language
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Kind, Match
from factloom.spelling.numbers import COUNT, SUM
from factloom.spelling.speller import group_of
from factloom.spelling.tables import Listing

Run = list[Match]
Chosen = tuple[Example, Sequence[Match]]


class ListReader:
    def __init__(self, language: Language) -> None:
        self._language = language
        conjunctions = "|".join(
            map(re.escape, sorted({language.conjunction, *language.grammar.conjunctions}))
        )
        articles = "|".join((*language.indefinite, *language.definite)) or "(?!)"
        self._joint = re.compile(
            rf"(\s*[,;/、]\s*|\s+(?=\S))((?:{conjunctions})\s+)?(?:({articles})\s+)?", re.I
        )

    def runs(self, example: Example, matches: Iterable[Match]) -> list[Run]:
        """Every match, with those of one list that follow each other put together."""
        runs: list[Run] = []
        for match in matches:
            if runs and self._continues(example, runs[-1], match):
                runs[-1].append(match)
            else:
                runs.append([match])
        return runs

    def _continues(self, example: Example, run: Run, match: Match) -> bool:
        if match.reading.field != run[-1].reading.field or match.reading.derive or run[-1].reading.derive:
            return False
        facts = example.facts
        items = items_with(facts, facts[match.fills[0]])
        if not {match.fills[0], run[-1].fills[0]} <= set(items) or any(m.fills == match.fills for m in run):
            return False
        joint = self._joint.fullmatch(example.text[run[-1].end : match.start])
        # A space alone parts two scores, since neither can be a word of the other: "6-4 7-5".
        scores = all(PAIRED.fullmatch(facts[one.fills[0]].value) for one in (run[-1], match))
        return bool(joint and (joint[1].strip() or joint[2])) or (scores and match.start == run[-1].end + 1)

    def learn(self, chosen: Sequence[Chosen]) -> tuple[tuple[str, ...], dict[str, Listing]]:
        """The fields that are written as one run, and how each field's lists are joined ("" for all)."""
        whole: Counter[str] = Counter()
        scattered: Counter[str] = Counter()
        lists: dict[str, None] = {}
        joints: dict[str, list[list[re.Match[str]]]] = {}
        for example, matches in chosen:
            facts = example.facts
            lists.update((fact.field, None) for fact in facts if _is_item(fact))
            if not lists and len({fact.field for fact in facts}) == len(facts):
                continue
            for run in self.runs(example, matches):
                fact = facts[run[0].fills[0]]
                items = () if run[0].reading.derive else items_with(facts, fact)
                # One word shows where a list can stand. One figure does not: its noun is in the singular.
                if len(items) > (run[0].kind is Kind.FIGURE):
                    (whole if len(run) == len(items) else scattered)[fact.field] += len(run)
                if len(run) > 1:
                    gaps = (example.text[left.end : right.start] for left, right in pairwise(run))
                    # "Wool/silk" is shorthand, and no way to join a list in a sentence.
                    found = [
                        joint for gap in gaps if "/" not in gap and (joint := self._joint.fullmatch(gap))
                    ]
                    found *= len(found) == len(run) - 1
                    for field in ("", group_of(fact)):
                        joints.setdefault(field, []).append(found)
        fields = tuple(field for field in sorted(lists) if whole[field] >= scattered[field])
        usual = self._listing(joints.get("", ()), None)
        return fields, {field: self._listing(own, usual if field else None) for field, own in joints.items()}

    def _listing(self, runs: Sequence[Sequence[re.Match[str]]], usual: Listing | None) -> Listing:
        plain = f" {self._language.conjunction} "
        pair = _commonest((_joining(run[0]) for run in runs if len(run) == 1), "")
        last = _commonest((_joining(run[-1]) for run in runs if len(run) > 1), "")
        comma = _commonest(
            (_joining(joint) for run in runs for joint in run[:-1]), usual.comma if usual else ", "
        )
        pair = pair or (f" {last.lstrip(' ,;')}" if last.strip(" ,;/、") else last) or plain
        if not last:
            # The serial comma is a habit of the house, not of one field.
            last = usual.last if usual and usual.pair == pair else pair
        article = _commonest(((joint[3] or "").lower() for run in runs for joint in run), "")
        indefinite = self._language.indefinite
        return Listing(pair, last, comma, indefinite[0] if usual and article in indefinite else "")


def items_with(facts: Facts, fact: Fact) -> list[int]:
    """The items of the list that this fact is in; none if it is in no list.

    Triples with one subject and relation are a list, but for objects that have triples of their own.
    """
    if fact.link is not Link.TRIPLE:
        own = (
            n for n, other in enumerate(facts) if (other.field, other.entities) == (fact.field, fact.entities)
        )
        return list(own) if _is_item(fact) else []
    subjects = {other.value for other in facts if other.field == NAME}
    return [
        n
        for n, other in enumerate(facts)
        if other.field == fact.field
        and other.entities[:1] == fact.entities[:1]
        and other.value not in subjects
    ]


def as_slots(facts: Facts, run: Run, lists: Collection[str]) -> Iterator[tuple[Run, bool]]:
    """The slots that a run makes, each with whether it takes every item of its list."""
    first = run[0]
    fact = facts[first.fills[0]]
    if first.reading.derive:
        yield run, first.reading.derive in (COUNT, SUM) and not first.reading.others
    elif fact.link is Link.TRIPLE:
        yield run, len(run) > 1
    elif len(run) == 1 and not _is_item(fact):
        yield run, fact.field in lists
    elif len(run) == len(items_with(facts, fact)):
        yield run, len(run) > 1 or fact.field in lists
    elif first.kind is not Kind.FIGURE:
        # Some figures of a series are no list: the words around them tell of the rest.
        yield from (([match], False) for match in run)


def _is_item(fact: Fact) -> bool:
    return fact.path[-1] == "]" and fact.path != fact.field and fact.link is not Link.TRIPLE


def _joining(joint: re.Match[str]) -> str:
    return re.sub(r"\s+", " ", joint[1] + (joint[2] or "").lower())


def _commonest(items: Iterable[str], otherwise: str) -> str:
    return next((item for item, _ in Counter(items).most_common(1)), otherwise)
