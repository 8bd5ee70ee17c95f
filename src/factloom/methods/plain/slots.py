"""A value as plain wording prints it: its format, its case and its unit."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import OneOf
from factloom.core.facts import Fact, Link
from factloom.core.templates import Slot
from factloom.core.values import NO, YES
from factloom.languages.plain import Label, PhraseBook
from factloom.methods.plain.pieces import NOTHING, claiming, filled, inflected, listed, slot_for, wording
from factloom.methods.plain.values import NUMBERS, Traits, Values
from factloom.model.parts import Parts
from factloom.model.records import Field
from factloom.planning.plans import Brief
from factloom.spelling.formats import RUNS, format_of, join_steps, parse_format, without_step

# The pattern that gives a figure its unit, and the slot of the field that holds the unit, if one does.
Unit = tuple[str, Bound]


class ValueSlots:
    def __init__(self, parts: Parts, book: PhraseBook, values: Values, brief: Brief) -> None:
        self._parts, self._book, self._values, self._brief = parts, book, values, brief
        self._facts = brief.facts

    def of(self, group: Sequence[int], takes: str = "", unit: Unit | None = None) -> Bound:
        """The slots for these facts. `takes` tells whether they are nouns or names."""
        first = self._facts[group[0]]
        form = self._values.traits(first).form
        if form in (YES, NO) and not group[1:]:
            word = self._book.frames.yes if form == YES else self._book.frames.no
            return claiming(wording(word), group[0], first, OneOf(first.field, (first.key,)), says=True)
        specs = [self._format(n, takes) for n in group]
        if takes == "any" and len(set(specs)) > 1:
            # After a label, the items of a list keep one case.
            specs = [without_step(spec, "uncapitalised") for spec in specs]
        if unit or takes == "any":
            # "One km" mixes two styles, and so does "Rooms: five".
            specs = [without_step(spec, "words") for spec in specs]
        if not group[1:] or (len(set(specs)) == 1 and self._lists_in_words(first)):
            spec = join_steps(specs[0], RUNS * (form in NUMBERS and len(group) > 1))
            slots = slot_for(Slot(first.field, first.entities, spec, bool(group[1:])), tuple(group))
        else:
            each = zip(group, specs, strict=True)
            items = [slot_for(Slot(first.field, self._facts[n].entities, spec), (n,)) for n, spec in each]
            slots = listed(items, f" {self._parts.language.conjunction} ")
        return filled(inflected(unit[0], form == "one"), slots, unit=unit[1]) if unit else slots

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
        noun = not {"noun", "common", "sort"}.isdisjoint(takes.split()) or (
            "name" not in takes and bool(field and field.kind == "words")
        )
        lower = traits.common and noun and not self._parts.language.grammar.capitalises_nouns
        article = self._parts.speller.article_of(fact) * (noun and traits.form == "words")
        return join_steps(
            article, traits.format, "uncapitalised" * (lower and not parse_format(traits.format).case)
        )

    def unit(self, label: Label, n: int, traits: Sequence[Traits]) -> Unit | None:
        """From the figure's format, its name, or a field beside it."""
        if any(one.form not in NUMBERS for one in traits):
            return None
        if parse_format(traits[0].format).clock:
            return "{}", NOTHING
        field = self._facts[n].field
        edited = next((slot.format for slot in self._parts.edits.slots if slot.field == field), "")
        pattern = parse_format(edited or traits[0].format).pattern
        known = self._parts.fields.get(field)
        beside = unit_beside(self._brief, n, self._book, known)
        scale = known.scale if known and not edited and "%" not in label.unit else ""
        # The archive's usual unit is only a fallback: this row may name another.
        is_symbol = scale.strip() in self._book.symbols
        if scale and not (is_symbol and (label.unit or beside is not None)):
            return "{}" + scale, NOTHING
        if pattern and (pattern.prefix or (pattern.suffix and beside is None)):
            return "{}", NOTHING
        # The "h" of `goals_h`, beside `goals_a`, is no hour.
        sided = field in self._parts.profile.sides.twins and field[-2:-1] in "_ "
        if label.unit and not (sided or (pattern and pattern.suffix)):
            return label.unit, NOTHING
        if beside is not None:
            other = self._facts[beside]
            return "{} {unit}", slot_for(Slot(other.field, other.entities), (beside,))
        return None


def unit_beside(brief: Brief, n: int, book: PhraseBook, known: Field | None) -> int | None:
    """The fact that holds a figure's unit or currency: `weight_unit` for `weight`."""
    fact = brief.facts[n]
    words = book.label(fact.field).words
    patterns = (format_of(slot).pattern for slot in known.parsed_slots()) if known else ()
    priced = any(pattern and pattern.prefix.strip("+") for pattern in patterns)
    for m in sorted(brief.wanted | brief.optional):
        other = brief.facts[m]
        if m != n and other.entities in ((), fact.entities):
            name = book.label(other.field).words
            if book.is_a("unit", name) and name.rpartition(" ")[0] == words:
                return m
            if book.is_a("currency", name) and (priced or book.is_a("money", words)):
                return m
    return None
