"""The ways to say one field of one owner, best first: the editor's, the phrase book's, "Label: value"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import Compare, Constant, OneOf, Term
from factloom.core.facts import Fact, Link
from factloom.core.templates import Slot
from factloom.core.values import NO, YES
from factloom.languages.plain import Being, Label, PhraseBook, Saying
from factloom.methods.plain.pieces import NOTHING, claiming, filled, inflected, listed, slot_for, wording
from factloom.methods.plain.values import NUMBERS, TAKES, Traits, Values
from factloom.model.parts import Parts
from factloom.planning.plans import Brief
from factloom.spelling.formats import join_steps, parse_format

# The places of an editor's wording and of "Label: value", after those of the phrase book.
_EDITED, _LAST = 9_999, 10_000
_OWNER = re.compile(r"\{(?:of|for)\}")


class Clause(Struct, frozen=True):
    """One way to say some facts. Of `verb`, `has` and `alone`, it offers those that are not None.

    `naming` is `alone` with a place for the owner's name: the pieces before and after it.
    `place` orders it among others. A `long` one has a list or a colon, and so takes no second clause.
    """

    place: int
    long: bool
    verb: Bound | None = None
    has: Bound | None = None
    alone: Bound | None = None
    naming: tuple[Bound, Bound] | None = None
    labelled: bool = False
    lead: str = ""
    tail: Bound | None = None
    host: str = ""

    @property
    def aside(self) -> bool:
        """Whether it would name its owner only in passing: before a colon, or in brackets."""
        return self.labelled or bool(self.naming and self.naming[0].template.terms[-1:] == ("(",))


class Clauses:
    def __init__(self, parts: Parts, book: PhraseBook, values: Values, brief: Brief) -> None:
        self._parts, self._book, self._values, self._brief = parts, book, values, brief
        self._facts = brief.facts

    def of(self, name: str, group: Sequence[int], being: Being) -> Iterator[Clause]:
        """`name` is the field's name within its owner, and `group` has its value or the items of its list."""
        field, label = self._facts[group[0]].field, self._book.label(name)
        traits = [self._values.traits(self._facts[n]) for n in group]
        unit = self._unit(label, group[0], traits)
        if isinstance(own := self._parts.edits.plain_for(field), str):
            words = own.removesuffix(".")
            saying = Saying(verb=words) if own[0].islower() else Saying(clause=words)
            yield self._clause(saying, label.printed, _EDITED, group, unit)
        known, had = self._parts.fields.get(field), self._book.frames.had
        one = known and known.counts and self._parts.language.singular(known.counts)
        if known and one and had and not (unit or group[1:]):
            noun = f"{{}} <{one}|{known.counts}>"
            saying = Saying(verb=had.replace("{}", noun)) if known.past else Saying(has=noun)
            yield self._clause(saying, label.printed, _LAST, group, unit)
        for saying, printed, place in self._book.sayings(label):
            too_many = saying.single and (group[1:] or (traits[0].plural and saying.verb))
            takes = all(_takes(saying, each, bool(unit), label) for each in traits)
            if takes and not too_many and saying.only in ("", being):
                yield self._clause(saying, printed, place, group, unit)
        yield self._clause(Saying(clause=self._book.frames.labelled), label.printed, _LAST, group, unit)

    def value(self, group: Sequence[int], takes: str = "", unit: tuple[str, Bound] | None = None) -> Bound:
        """The slots for these facts. `takes` tells whether they are nouns or names."""
        first = self._facts[group[0]]
        form = self._values.traits(first).form
        if form in (YES, NO) and not group[1:]:
            word = self._book.frames.yes if form == YES else self._book.frames.no
            return claiming(wording(word), group[0], first, OneOf(first.field, (first.key,)), says=True)
        specs = [self._format(n, takes) for n in group]
        if not group[1:] or (len(set(specs)) == 1 and self._lists_in_words(first)):
            slots = slot_for(Slot(first.field, first.entities, specs[0], bool(group[1:])), tuple(group))
        else:
            each = zip(group, specs, strict=True)
            items = [slot_for(Slot(first.field, self._facts[n].entities, spec), (n,)) for n, spec in each]
            slots = listed(items, f" {self._parts.language.conjunction} ")
        return filled(inflected(unit[0], form == "one"), slots, unit=unit[1]) if unit else slots

    def _clause(
        self, saying: Saying, label: str, place: int, group: Sequence[int], unit: tuple[str, Bound] | None
    ) -> Clause:
        fact, frames = self._facts[group[0]], self._book.frames
        form = self._values.traits(fact).form
        value = self.value(group, saying.takes, unit)
        singular = not group[1:] and (
            form == "one" or form not in NUMBERS or "<" not in saying.has + saying.verb
        )

        def piece(pattern: str, whole: str = "") -> Bound:
            made = filled(inflected(pattern, singular), value, label=label, of="", **{"for": ""})
            if "{}" not in (whole or pattern) and made.fills:
                return claiming(made, group[0], fact, OneOf(fact.field, (fact.key,)), says=True)
            if "<" in pattern and "{}" in pattern and form in NUMBERS and not group[1:]:
                one = Compare(Term(fact.field), "=" if form == "one" else "!=", Constant(Decimal(1)))
                return claiming(made, group[0], fact, one, says=False)
            return made

        naming = None
        if owner := _OWNER.search(saying.clause):
            lead, _, close = ((owner[0] == "{for}" and frames.for_) or frames.of).partition("{subject}")
            before, after = saying.clause[: owner.start()] + lead, close + saying.clause[owner.end() :]
            naming = piece(before, saying.clause), piece(after, saying.clause)
        patterns = (saying.verb, saying.has, saying.clause, saying.tail)
        verb, has, alone, tail = (piece(text) if text else None for text in patterns)
        long, labelled = (
            bool(group[1:]) or form == "prose",
            ":" in saying.clause or saying.clause[:1].isupper(),
        )
        return Clause(place, long, verb, has, alone, naming, labelled, saying.lead, tail, saying.host)

    def _lists_in_words(self, fact: Fact) -> bool:
        """Whether the archive's way to join the items will do in a sentence: "wool/silk" will not."""
        pair = (replace(fact, value="1"), replace(fact, value="2"))
        joined = self._parts.speller.spell(Slot(fact.field, many=True), pair, (0, 1)) or ""
        return fact.link is not Link.TRIPLE and self._parts.language.conjunction in joined

    def _format(self, n: int, takes: str) -> str:
        fact = self._facts[n]
        traits, field = self._values.traits(fact), self._parts.fields.get(fact.field)
        if traits.form in NUMBERS and "year" in takes.split():
            return ""
        noun = "noun" in takes or ("name" not in takes and bool(field and field.kind == "words"))
        lower = traits.common and noun and not self._parts.language.grammar.capitalises_nouns
        return join_steps(traits.format, "uncapitalised" * (lower and not parse_format(traits.format).case))

    def _unit(self, label: Label, n: int, traits: Sequence[Traits]) -> tuple[str, Bound] | None:
        """The pattern that gives a figure its unit: from its format, its name, or a field beside it."""
        if any(one.form not in NUMBERS for one in traits):
            return None
        field = self._facts[n].field
        edited = next((slot.format for slot in self._parts.edits.slots if slot.field == field), "")
        pattern = parse_format(edited or traits[0].format).pattern
        if (known := self._parts.fields.get(field)) and known.scale and not edited and "%" not in label.unit:
            return "{}" + known.scale, NOTHING
        if pattern and (pattern.prefix or pattern.suffix):
            return "{}", NOTHING
        if label.unit:
            return label.unit, NOTHING
        if (beside := unit_beside(self._brief, n, self._book)) is not None:
            other = self._facts[beside]
            return "{} {unit}", slot_for(Slot(other.field, other.entities), (beside,))
        return None


def unit_beside(brief: Brief, n: int, book: PhraseBook) -> int | None:
    """The fact that holds a figure's unit or currency: `weight_unit` for `weight`."""
    fact = brief.facts[n]
    words = book.label(fact.field).words
    for m in sorted(brief.wanted | brief.optional):
        other = brief.facts[m]
        if m != n and other.entities in ((), fact.entities):
            name = book.label(other.field).words
            if book.is_a("unit", name) and name.rpartition(" ")[0] == words:
                return m
            if book.is_a("currency", name) and book.is_a("money", words):
                return m
    return None


def _takes(saying: Saying, traits: Traits, has_unit: bool, label: Label) -> bool:
    """A figure with a unit is a measure, and no count."""
    forms = {"measure" if has_unit else traits.form, "percent" if "%" in label.unit else "any", "any"}
    return any(not forms.isdisjoint(TAKES.get(word, (word,))) for word in saying.takes.split())
