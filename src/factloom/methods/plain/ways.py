"""The ways to say the fields of a row's owners: one by one, two as a span, or all as a record."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache

from factloom.core.bound import Bound
from factloom.core.facts import Link
from factloom.languages.plain import Being, PhraseBook
from factloom.languages.plain.spans import FieldSpan, spans_among
from factloom.methods.plain.clauses import Clause, Clauses
from factloom.methods.plain.owners import Owner, Owners
from factloom.methods.plain.pieces import filled, listed
from factloom.methods.plain.values import ENDS, Values
from factloom.model.parts import Parts
from factloom.planning.plans import Brief

Fields = dict[str, list[int]]


class PlainWays:
    def __init__(self, parts: Parts, book: PhraseBook, values: Values, brief: Brief) -> None:
        self._parts, self._book, self._values, self._facts = parts, book, values, brief.facts
        self._clauses = Clauses(parts, book, values, brief)
        self.owners = Owners(brief, parts.profile, book)
        self.being = cache(self._being_of)

    def of(self, owner: Owner, field: str, group: Sequence[int]) -> Iterator[Clause]:
        return self._clauses.of(self.owners.name_within(owner, field, group[0]), group, self.being(owner))

    def chosen(self, owner: Owner, fields: Fields, usable: Callable[[Clause], object]) -> list[Clause]:
        """The first usable way to say each span, and each field that is in none."""
        left, chosen = dict(fields), []
        for span, ways in self.spans(owner, fields):
            if left.keys() >= {*span.fields} and (clause := next(filter(usable, ways), None)):
                chosen.append(clause)
                left = {field: group for field, group in left.items() if field not in span.fields}
        offers = (self.of(owner, field, group) for field, group in left.items())
        return chosen + [clause for own in offers if (clause := next(filter(usable, own), None))]

    def spans(self, owner: Owner, fields: Fields) -> Iterator[tuple[FieldSpan, Iterator[Clause]]]:
        names = {field: self.owners.name_within(owner, field, group[0]) for field, group in fields.items()}
        for span in spans_among(names, self._book):
            ends = [n for field in span.fields for n in fields[field]]
            edited = any(isinstance(self._parts.edits.plain_for(field), str) for field in span.fields)
            figures = all(self._values.traits(self._facts[n]).form in ENDS for n in ends)
            # An option may have several values.
            fits = len(fields[span.fields[0]]) == 1 if span.form == "pair" else figures and len(ends) == 2
            if fits and not edited:
                yield span, self._clauses.of(span.name, ends, self.being(owner), span.form)

    def between_sides(self, wanted: Collection[int]) -> Iterator[Bound]:
        """For each figure that the row itself has for both of its sides, where nothing else names them."""
        profile = self._parts.profile
        places = {fact.field: n for n, fact in enumerate(self._facts) if "." not in fact.field == fact.path}
        teams = next((pair for pair in profile.sides.pairs if self._book.names_a("team", pair[0])), ("", ""))
        for pair in (pair for pair in profile.sides.pairs if pair != teams):
            owners = (
                profile.cast.owners.get(field) or (team,) for field, team in zip(pair, teams, strict=True)
            )
            names = [places.get(own[0]) for own in owners]
            figures = [n for field in pair if (n := places.get(field)) in wanted and n is not None]
            known = [n for n in names if n is not None]
            # To list a winner beside a rank is not to say who won.
            untold = any(n in wanted and self._book.names_a("outcome", self._facts[n].field) for n in known)
            if len(known) == len(figures) == 2:
                hosts = self._book.is_a("hosts", self._book.label(pair[1]).words)
                order = [*zip(known, figures, strict=True)][:: -1 if hosts else 1]
                sides, own = [name for name, _ in order], [n for _, n in order]
                if score := self._clauses.between_sides(sides, own, decisive=untold):
                    yield score

    def record(self, owner: Owner, fields: Fields) -> Bound:
        """A nameless item or a step, whole: "clerk at Acme from 2004 to 2009 (grade: 3)"."""
        head = next(filter(self.owners.is_heading, fields), None) if len(fields) > 1 else None
        others = {field: group for field, group in fields.items() if field != head}
        chosen = self.chosen(owner, others, lambda way: way.labelled or (head and way.tail))
        chosen.sort(key=lambda clause: clause.place)
        pairs = [way.alone for way in chosen if way.alone and not (head and way.tail)]
        if not head:
            return listed(pairs, "; ", "; ")
        tails = filter(None, (way.tail for way in chosen))
        told = listed([self._clauses.slots.of(fields[head]), *tails], " ", " ")
        return filled("{} ({rest})", told, rest=listed(pairs, "; ", "; ")) if pairs else told

    def value(self, n: int) -> Bound:
        return self._clauses.slots.of([n], "name")

    def items(self, prefix: str, records: Sequence[Bound]) -> list[Bound]:
        if not prefix:
            return [filled("{}.", record) for record in records]
        label, language = self._book.label(prefix).printed, self._parts.language
        if records[0].fills[0] and not records[1:]:
            # The other items of its list may each have a passage, and a sentence like this one.
            words = {"label": language.singular(label) or label, "of": "", "for": ""}
            return [filled(f"{self._book.frames.labelled}.", records[0], **words)]
        closed = [one if one.fills[0] else filled("({})", one) for one in records]
        items = listed(closed, f" {language.conjunction} ")
        return [filled(f"{self._book.frames.items}.", items, label=label, of="")]

    def _being_of(self, owner: Owner) -> Being:
        """What sort of owner it is: by the name of its field, by the archive, or by its other fields."""
        if owner.name is None or self._facts[owner.name].link is Link.TRIPLE:
            return ""
        words = self._book.label(self._facts[owner.name].field).words
        sorts: tuple[Being, ...] = ("person", "job", "team")
        named = next((sort for sort in sorts if self._book.is_a(sort, words)), None)
        if named or owner != self.owners.subject:
            return named or ""
        labels = (self._book.label(fact.field) for fact in self._facts if not fact.entities)
        shown = {saying.of for label in labels for saying, _, _ in self._book.sayings(label)[:1]}
        return self._parts.profile.being or (
            "person" if "person" in shown else "thing" if "thing" in shown else ""
        )
