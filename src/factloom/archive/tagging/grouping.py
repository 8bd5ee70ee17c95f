"""From a text's tagged values to its record: the tag that each value gets in the markup.

The paper's records are flat lists of tags, so a title may be written beside the wrong company. Here one
match of an item's pattern is one item of a list, and holds the values that were written together. A value
that no pattern claims stays plain text: its part in the text is unknown, so no template may reuse it as a
slot, and vetting sets its phrase aside.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from factloom.archive.tagging.domain import ANY_TEXT, LINK_ENDS, Domain, Item
from factloom.archive.tagging.masking import Labelled, Masked
from factloom.archive.tagging.patterns import Match
from factloom.formats.markup_paths import AGAIN, ALSO

_Fields = dict[str, list[Labelled]]


def group_values(text: str, values: Sequence[Labelled], domain: Domain) -> dict[Labelled, str]:
    """The values that the record keeps, each with its tag as markup writes it."""
    grouping = _Grouping(text, values, domain)
    if not domain.fields:
        return grouping.linked()
    return grouping.own_values() | grouping.items()


class _Grouping:
    def __init__(self, text: str, values: Sequence[Labelled], domain: Domain) -> None:
        self._text, self._domain = text, domain
        self._free = list(values)
        self._masked = Masked(text, domain.masks, values)

    def linked(self) -> dict[Labelled, str]:
        """Each pair that a link joins shares an index (Varges and Mellish 2010, section 3)."""
        pairs: set[tuple[Labelled, Labelled]] = set()
        for link in self._domain.links:
            if next(link.when.matches(self._masked.seen), None):
                for match in link.pattern.matches(self._masked.seen, overlapped=True):
                    ones, others = (list(self._inside(match, end)) for end in LINK_ENDS)
                    pairs.update((one, other) for one in ones for other in others)
        tags = {value: value.label for value in self._free}
        for index, pair in enumerate(sorted(pairs), 1):
            for value in pair:
                tags[value] += f"+i{index}"
        return tags

    def own_values(self) -> dict[Labelled, str]:
        """The record's own fields. Where it has a value, only a mention of that value is taken."""
        tags: dict[Labelled, str] = {}
        given: dict[str, list[Labelled]] = {}
        for pattern in self._domain.values:
            taken = []
            for match in pattern.matches(self._masked.seen):
                for field in pattern.labels:
                    for value in self._values_of(match, field):
                        if tag := self._own_tag(value, field, given.setdefault(field, [])):
                            tags[value] = tag
                            taken.append(Labelled(value.start, value.end, field))
            self._masked.cover(taken)
            self._free = [value for value in self._free if value not in tags]
        return tags

    def items(self) -> dict[Labelled, str]:
        """Items are read from left to right, so that a pattern can look back at the one before it."""
        paths: dict[Labelled, list[str]] = {}
        counts: Counter[str] = Counter()
        before: _Fields = {}
        at = 0
        while found := self._next_item(at):
            item, match = found
            start, end = self._masked.place(*match.span())
            fields = {
                field: self._values_of(match, field) for field in item.pattern.labels if match.spans(field)
            }
            before = _carried(item, before, fields) | fields
            for field, values in before.items():
                for value in values:
                    # The first path is the one that the wording round the value speaks of.
                    known = paths.setdefault(value, [])
                    path = f"{item.list}.{counts[item.list]}.{field}"
                    known.insert(0 if value.within(start, end) else len(known), path)
            counts[item.list] += 1
            self._masked.cover([Labelled(start, end, item.list)])
            at = match.start() + len(match[0]) - len(match[0].lstrip()) + 1
        return {value: ALSO.join(known) for value, known in paths.items()}

    def _next_item(self, at: int) -> tuple[Item, Match] | None:
        """The earliest match that holds a value; of those that start together, the first in the file."""
        best: tuple[Item, Match] | None = None
        for item in self._domain.items:
            for match in item.pattern.matches(self._masked.seen, at):
                if best and match.start() >= best[1].start():
                    break
                if match[0].strip() and any(self._values_of(match, field) for field in item.pattern.labels):
                    best = item, match
                    break
        return best

    def _own_tag(self, value: Labelled, field: str, given: list[Labelled]) -> str | None:
        if any(self._words(value) <= self._words(earlier) for earlier in given):
            return AGAIN + field
        if given and field not in self._domain.many:
            return None
        given.append(value)
        return field

    def _words(self, value: Labelled) -> set[str]:
        return set(re.findall(r"\w+", self._text[value.start : value.end].casefold()))

    def _values_of(self, match: Match, field: str) -> list[Labelled]:
        if ANY_TEXT in self._domain.fields[field]:
            places = (self._masked.place(*span) for span in match.spans(field))
            return [Labelled(start, end, ANY_TEXT) for start, end in places if start < end]
        return [value for value in self._inside(match, field) if value.label in self._domain.fields[field]]

    def _inside(self, match: Match, group: str) -> Iterator[Labelled]:
        for span in match.spans(group):
            start, end = self._masked.place(*span)
            yield from (value for value in self._free if value.within(start, end))


def _carried(item: Item, before: _Fields, own: _Fields) -> _Fields:
    """What an item takes from the one before it."""
    _, opening = min((values[0], field) for field, values in own.items() if values)
    parallel = before.get(opening)
    return {
        field: values
        for field, values in before.items()
        if field in item.inherits or (field in item.shares and parallel and values < parallel)
    }
