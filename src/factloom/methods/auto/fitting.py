"""Fit a phrase to a row: the facts that it could say, with every condition and entity checked.

Sets of facts are bits of an integer, and so are sets of entities.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from itertools import islice

from msgspec import Struct

from factloom.core.facts import NAME, Link
from factloom.core.templates import PRONOUN
from factloom.core.values import as_number
from factloom.methods.auto.book import Book
from factloom.methods.auto.entry import Entry
from factloom.methods.auto.records import PREVIOUS, SUBJECT
from factloom.planning.binding import Binder, Filling
from factloom.planning.plans import Brief

_MOST_FITS, _FITS_KEPT, _VIEWS_KEPT = 64, 50_000, 64
_ABSENT = None, None
# A phrase that the archive uses this much more rarely for a value than for others does not suit it.
_MISFIT = -5.0
_NAMED_TWICE, _UNEXPECTED, _PART_OF_LIST = -4.0, -3.0, -2.0
# A value of three words or more reads badly before a noun: "the less than ten minutes walk".
_CLUMSY = -2.5
# Triples tell of a value's wording twice, by their subject and their object, and from few uses.
_TRIPLE_FIT = 0.4
_TRIPLE = Link.TRIPLE.value


class Fit(Struct, frozen=True, gc=False):
    """One way for a phrase to be true.

    `says` are its facts and `shows` all the facts that it prints or refers to, in order. It needs
    the things `recalled` to be known already, and `pronoun` to be the last subject. `fresh` are the
    list items or steps that it takes up.
    """

    entry: Entry
    fills: tuple[tuple[int, ...], ...]
    about: tuple[int, ...]
    says: int
    shows: tuple[int, ...]
    named: int
    recalled: int
    pronoun: int
    subject: int
    previous: str
    fresh: tuple[str, ...]
    score: float


class _Fits(dict[Entry, list[Fit]]):
    """The fits of each phrase, after a given subject and a given last entity."""

    def __init__(self, find: Callable[[Entry], list[Fit]]) -> None:
        self._find = find

    def __missing__(self, entry: Entry) -> list[Fit]:
        found = self[entry] = self._find(entry)
        return found


class Fitter:
    def __init__(self, book: Book, brief: Brief) -> None:
        self._book, self._brief, self._facts = book, brief, brief.facts
        self._binder = Binder(brief, brief.wanted | brief.optional)
        self._present = self._binder.places
        self.by_field: dict[str, list[int]] = defaultdict(list)
        for n in sorted(self._binder.free):
            self.by_field[brief.facts[n].field].append(n)
        self._fields = frozenset(self._present)
        links = [fact.link for fact in brief.facts]
        self._triples = {n for n, link in enumerate(links) if link is Link.TRIPLE}
        self._linked = {n for n, link in enumerate(links) if link not in (Link.NONE, Link.INDEX)}
        # The thing that each fact names: among triples, an entity, which several facts may spell.
        things: dict[object, int] = {}
        self.things = [
            1 << things.setdefault(fact.entities[-1] if fact.link is Link.TRIPLE else n, len(things))
            for n, fact in enumerate(brief.facts)
        ]
        self.entity_of = {
            bit: fact.entities[-1]
            for bit, fact in zip(self.things, brief.facts, strict=True)
            if fact.link is Link.TRIPLE
        }
        self._names = {fact.entities[0]: n for n, fact in enumerate(brief.facts) if fact.field == NAME}
        self._sorts = book.sorter.possible(brief) if self._triples else {}
        self._fitting = cache(
            lambda *entities: _Fits(self._shared if self._plain else partial(self._fits, *entities))
        )
        # In a row of triples, the entities that stand at either end of each relation.
        self._ends = {
            (f.field, *end)
            for f in brief.facts
            for end in enumerate(f.entities)
            if len(self._triples) == len(links)
        }
        self._plain: dict[str, tuple[Hashable, Hashable]] = {}
        if all(fact.path == fact.field for fact in brief.facts):
            for n, fact in enumerate(brief.facts):
                place = (n, fact.field in self.by_field, brief.known[n])
                self._plain[fact.field] = place, (place, fact.value)

    def first(self, count: int, entries: list[Entry], subject: str, previous: str) -> list[list[Fit]]:
        """The fits of the first `count` entries that have any."""
        fields, fits, found = self._fields, self._fitting(subject, previous), []
        for entry in entries:
            if entry.fields <= fields and (own := fits[entry]):
                found.append(own)
                if len(found) == count:
                    break
        return found

    def shortlist(self, count: int, label: Hashable, entries: list[Entry], *entities: str) -> list[list[Fit]]:
        """As `first`, for a list with this `label`. Plain rows share it if they agree in what it read."""
        if not self._plain:
            return self.first(count, entries, *entities)
        reads, kept = self._book.shortlists.get((count, label)) or ((), {})
        found: list[list[Fit]] | None = kept.get(self._view(reads))
        if found is None:
            found = self.first(count, entries, *entities)
            tried = entries[: entries.index(found[-1][0].entry) + 1] if len(found) == count else entries
            read = (e.reads if e.fields <= self._fields else [(f, False) for f in e.fields] for e in tried)
            if (more := set(reads).union(*read)) != set(reads) or len(kept) >= _VIEWS_KEPT:
                reads, kept = tuple(more), {}
            kept[self._view(reads)] = found
            self._book.shortlists[count, label] = reads, kept
        return found

    def _view(self, reads: Iterable[tuple[str, bool]]) -> Hashable:
        """All that a plain row has in these fields."""
        return tuple([self._plain.get(field, _ABSENT)[exact] for field, exact in reads])

    def _fits(self, subject: str, previous: str, entry: Entry) -> list[Fit]:
        for field, end, is_subject in entry.ties if self._ends else ():
            if (field, end, subject if is_subject else previous) not in self._ends:
                return []
        # Most phrases take no entity from their sentence, and fit alike wherever they stand.
        needed = subject * entry.on_subject, previous * entry.on_previous
        return self._find(entry, *needed) if needed == (subject, previous) else self._fitting(*needed)[entry]

    def _shared(self, entry: Entry) -> list[Fit]:
        """In a row of plain columns, a fit depends only on the fields that its phrase reads."""
        kept, key = self._book.fits, (entry, self._view(entry.reads))
        found: list[Fit] | None = kept.get(key)
        if found is None:
            if len(kept) >= _FITS_KEPT:
                kept.clear()
                self._book.shortlists.clear()
            found = kept[key] = self._find(entry, "", "")
        return found

    def _find(self, entry: Entry, subject: str, previous: str) -> list[Fit]:
        template = entry.template
        if template is None or (entry.on_subject and not subject) or (entry.on_previous and not previous):
            return []
        given = {name: entity for name, entity in ((SUBJECT, subject), (PREVIOUS, previous)) if entity}
        fillings = self._binder.fillings(template, given)
        fits = (
            self._fit(entry, one) for one in fillings if not (entry.lists and self._lists_one(entry, one))
        )
        return list(islice(filter(None, fits), _MOST_FITS))

    def _lists_one(self, entry: Entry, filling: Filling) -> bool:
        """Wording for several objects is plural, where that of a list has conditions on its length."""
        lists = (filling.fills[at] for at in entry.lists)
        return any(len(fill) == 1 and fill[0] in self._triples for fill in lists)

    def _fit(self, entry: Entry, filling: Filling) -> Fit | None:
        chosen, about, assigned = filling.fills, filling.about, filling.assigned
        facts, things = self._facts, self.things
        said: list[int] = []
        shows: list[int] = []
        says = named = recalled = pronoun = 0
        score = 0.0
        for at, claim, refers in entry.mentions:
            own = (about[claim],) if claim >= 0 else chosen[at][:1] if refers else sorted(chosen[at])
            for n in own:
                shows.append(n)
                score += self._suits(entry, n)
                if refers:
                    recalled |= things[n]
                    pronoun |= things[n] * (refers == PRONOUN)
                else:
                    said.append(n)
                    says |= (facts[n].field != NAME) << n
                    named |= things[n]
        score += self._split(said)
        if entry.record.expects and any(self._lacks(field, said) for field in entry.record.expects):
            score += _UNEXPECTED
        score += _NAMED_TWICE * (len(said) > named.bit_count())
        if score <= _MISFIT:
            return None
        linked = [facts[n] for n in shows if n in self._linked]
        subject = 0
        if entry.shape.subject and shows:
            entity = assigned.get(entry.shape.entity)
            topic = self._book.parts.profile.topic
            subjects = [
                n for n in shows if (facts[n].entities[-1:] == (entity,) if entity else topic != NAME)
            ]
            is_topic = [n for n in subjects if facts[n].field == topic]
            subject = things[(is_topic or subjects)[0]] if subjects else 0
        fresh = [e for name, e in assigned.items() if name not in (SUBJECT, PREVIOUS) and e[0] != _TRIPLE]
        previous = linked[-1].entities[-1] if linked else ""
        return Fit(
            entry,
            chosen,
            about,
            says,
            tuple(shows),
            named,
            recalled,
            pronoun,
            subject,
            previous,
            tuple(fresh),
            score,
        )

    def _lacks(self, field: str, said: list[int]) -> bool:
        """Whether the row, or the item that these facts are of, has nothing in a field."""
        items = [self._facts[n] for n in said if self._facts[n].link is Link.ITEM][:1]
        others = (self._facts[n] for n in self._present.get(field, ()))
        return not any(
            other.link is not Link.ITEM or all(map(other.shares_entity, items)) for other in others
        )

    def _split(self, said: list[int]) -> float:
        """Part of a plain list must be followed by the rest; so context is said whole or not at all."""
        lists = [self._present[self._facts[n].field] for n in said if not self._facts[n].entities]
        rest = set[int]().union(*lists).difference(said) if lists else None
        return 0.0 if not rest else _PART_OF_LIST if rest <= self._brief.wanted else -math.inf

    def _suits(self, entry: Entry, n: int) -> float:
        book, fact, known = self._book, self._facts[n], self._brief.known
        if n in self._triples:
            for role, entity in zip((NAME + fact.field, fact.field), fact.entities, strict=False):
                suited = entry.record.sorts.get(role)
                if suited is not None and not self._sorts[entity].issubset(suited):
                    return -math.inf
            by_subject = book.fit(entry, NAME + fact.field, known[self._names[fact.entities[0]]])
            return _TRIPLE_FIT * (by_subject + book.fit(entry, fact.field, known[n]))
        # What suits a number is a matter for conditions.
        worded = fact.field in entry.record.values and not (entry.tests and as_number(fact.value) is not None)
        lift = book.fit(entry, fact.field, known[n]) if worded else 0.0
        clumsy = fact.field in entry.before_noun and (known[n] or "").count(" ") > 1
        # A misfit ("is high") is wrong, where a good fit is only nice.
        return (lift if lift > 0 else 2 * lift) + _CLUMSY * clumsy
