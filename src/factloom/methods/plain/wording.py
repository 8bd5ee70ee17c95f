"""Which facts may be said plainly, and what that wording depends on."""

from collections.abc import Hashable

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import Fact, Link
from factloom.languages.plain import phrase_book
from factloom.methods.plain.owners import Owners
from factloom.methods.plain.pieces import filled
from factloom.methods.plain.placing import PlainRow
from factloom.methods.plain.values import Values
from factloom.methods.plain.ways import PlainWays
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan


class PlainWording:
    """Threads may share it."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.book = phrase_book(parts.profile.language)
        self.values = Values(parts, self.book)

    def traits(self, fact: Fact) -> Hashable:
        """All that the wording depends on in a value, beyond the shape of its row."""
        return self.values.traits(fact)

    def depends_on(self, brief: Brief, missing: frozenset[int]) -> tuple[int, ...]:
        """The facts whose traits bear on how the `missing` are said: their lists, records and owners."""
        owners = Owners(brief, self.parts.profile, self.book)
        names = {owners.of(n).name for n in missing} | {owners.subject.name}
        records = {owners.of(n).record for n in missing} - {()}
        fields = {(brief.facts[n].field, brief.facts[n].entities[:1]) for n in missing}
        facts = enumerate(brief.facts)
        return tuple(
            n
            for n, fact in facts
            if (fact.field, fact.entities[:1]) in fields or n in names or fact.entities in records
        )

    def completed(self, plan: Plan, brief: Brief, missing: frozenset[int]) -> Plan:
        """The plan with its subject named, and with those of the `missing` facts that may be said plainly."""
        return replace(plan, sentences=self._row(brief).completed(plan.sentences, missing))

    def bullets(self, brief: Brief, missing: frozenset[int]) -> list[Bound]:
        """Those of the `missing` facts that may be said plainly, in the words of a bullet list."""
        return self._row(brief).bullets(missing)

    def ways_to_say(self, brief: Brief, n: int) -> list[Bound]:
        """Every plain phrase for one fact, without its subject. Sentences are joined from these."""
        row = PlainWays(self.parts, self.book, self.values, brief)
        owner, field = row.owners.of(n), brief.facts[n].field
        words = self.book.label(field).words.split()
        opens = any(word in ends for word in words for ends in self.book.spans.values())
        spans = row.spans(owner, row.owners.grouped(brief.wanted | {n})[owner]) if opens else ()
        clauses = [*row.of(owner, field, [n])]
        clauses += (replace(way, tail=None) for span, own in spans if field == span.fields[0] for way in own)
        ways = (
            (one.verb, one.has and filled(one.lead or self.book.frames.has, one.has), one.tail, one.alone)
            for one in clauses
        )
        scores = (one for one in row.between_sides(brief.wanted) if n in one.said)
        return [*(way for own in ways for way in own if way), *scores]

    def has_a_verb_for(self, field: str) -> bool:
        """Whether the phrase book knows this kind of field, and has more for it than "is" and its name."""
        sayings = (found.saying for found in self.book.sayings(self.book.label(field)))
        return any(saying.verb and saying.of for saying in sayings)

    def may_say(self, brief: Brief, n: int) -> bool:
        fact, edits = brief.facts[n], self.parts.edits
        field, asked = self.parts.fields.get(fact.field), edits.plain_for(fact.field)
        if not (self.parts.profile.plain if asked is None else asked) or not self.values.traits(fact).form:
            return False
        if fact.field in self.parts.profile.reported and not asked:
            return False  # It has no words for whose claim this is.
        if fact.link is Link.SERIES and field and field.sayable and not isinstance(asked, str):
            return False  # A step of a series cannot be told out of its turn.
        if field is None:
            return edits.role(fact.field) == "required" or isinstance(asked, str)
        if not field.worded or isinstance(asked, str):
            return True
        # Where a field is never printed as it is, a new value may mean anything.
        # Figures and single letters are codes.
        coded = field.kind == "code" or len(brief.known[n] or "") < 2
        return not coded and self.values.traits(fact).form == "words"

    def _row(self, brief: Brief) -> PlainRow:
        return PlainRow(self.parts, self.book, self.values, brief, lambda n: self.may_say(brief, n))
