"""The ways to say one field of one owner, best first: the editor's, the phrase book's, "Label: value"."""

import re
from collections.abc import Iterator, Mapping, Sequence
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
from factloom.spelling.formats import RUNS, join_steps, parse_format, without_step

# The places of an editor's wording and of "Label: value", after those of the phrase book.
_EDITED, _LAST = 9_999, 10_000
_OWNER = re.compile(r"\{(of|for|by)\}")
# A noun after a figure agrees with it. One before it agrees with the number of figures.
_COUNTED = re.compile(r"\{\}.*<")


class Clause(Struct, frozen=True):
    """One way to say some facts. Of `verb`, `has` and `alone`, it offers those that are not None.

    `naming` is `alone` with a place for the owner's name: the pieces before and after it.
    `place` orders it among others. A `long` one has a list or a comma, and so takes no second clause.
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

    def of(self, name: str, group: Sequence[int], being: Being, span: str = "") -> Iterator[Clause]:
        """`name` is the field's name within its owner, and `group` has its value or the items of its list.

        With the form of a `span`, they are its two ends.
        """
        field, label = self._facts[group[0]].field, self._book.label(name)
        traits = [self._values.traits(self._facts[n]) for n in group]
        unit = self._unit(self._book.label(field) if span else label, group[0], traits)

        def clause(saying: Saying, place: int, groups: Sequence[str] = (label.printed,)) -> Clause:
            if span:
                low, high = (self.value([n], saying.takes, unit) for n in group)
                value = filled(self._book.frames.span, low, other=high)
            else:
                value = self.value(group, saying.takes, unit)
            return self._clause(saying, self._naming(groups), place, group[:1] if span else group, value)

        if isinstance(own := self._parts.edits.plain_for(field), str):
            words = own.removesuffix(".")
            yield clause(Saying(verb=words) if own[0].islower() else Saying(clause=words), _EDITED)
        known, had = self._parts.fields.get(field), self._book.frames.had
        one = known and known.counts and self._parts.language.singular(known.counts)
        if known and one and had and not (unit or group[1:]):
            noun = f"{{}} <{one}|{known.counts}>"
            yield clause(Saying(verb=had.replace("{}", noun)) if known.past else Saying(has=noun), _LAST)
        listed_item = self._facts[group[0]].path[-1] == "]"
        for saying, groups, place in self._book.sayings(label):
            too_many = saying.single and (group[1:] or (traits[0].plural and saying.verb))
            takes = all(_takes(saying, each, bool(unit), label, listed_item) for each in traits)
            if (span in saying.takes.split() if span else takes and not too_many) and saying.only in (
                "",
                being,
            ):
                yield clause(saying, place, groups)
        if not span:
            # One colour is no "Colours".
            alone = listed_item and not group[1:]
            singular = self._parts.language.singular(label.printed) if alone else None
            labelled = Saying(clause=self._book.frames.labelled)
            yield clause(labelled, _LAST + label.place, [singular or label.printed])

    def value(self, group: Sequence[int], takes: str = "", unit: tuple[str, Bound] | None = None) -> Bound:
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
        if unit:
            # "One km" mixes two styles.
            specs = [without_step(spec, "words") for spec in specs]
        if not group[1:] or (len(set(specs)) == 1 and self._lists_in_words(first)):
            spec = join_steps(specs[0], RUNS * (form in NUMBERS and len(group) > 1))
            slots = slot_for(Slot(first.field, first.entities, spec, bool(group[1:])), tuple(group))
        else:
            each = zip(group, specs, strict=True)
            items = [slot_for(Slot(first.field, self._facts[n].entities, spec), (n,)) for n, spec in each]
            slots = listed(items, f" {self._parts.language.conjunction} ")
        return filled(inflected(unit[0], form == "one"), slots, unit=unit[1]) if unit else slots

    def _naming(self, groups: Sequence[str]) -> dict[str, str]:
        """What a saying may print of the field's name, and the verbs that agree with that."""
        label, language, frames = groups[0], self._parts.language, self._book.frames
        words = label.split()
        end = next(
            (n for n, word in enumerate(words) if n and word in language.grammar.prepositions), len(words)
        )
        head, rest = " ".join(words[:end]), "".join(f" {word}" for word in words[end:])
        one = language.singular(head) or head
        verbs = {verb: plural if one != head else verb for verb, plural in frames.plural_verbs.items()}
        a_label = (
            f"{language.article(language.indefinite[0], label)} {label}" if language.indefinite else label
        )
        return verbs | {
            "label": label,
            "one": one + rest,
            "many": language.plural(head) + rest,
            "a_label": a_label,
            "more": groups[-1],
        }

    def _clause(
        self, saying: Saying, words: Mapping[str, str], place: int, group: Sequence[int], value: Bound
    ) -> Clause:
        fact, frames = self._facts[group[0]], self._book.frames
        form = self._values.traits(fact).form

        def piece(pattern: str, whole: str = "") -> Bound:
            counts = _COUNTED.search(whole or pattern) and form in NUMBERS and not group[1:]
            singular = form == "one" if counts else not group[1:]
            made = filled(_OWNER.sub("", inflected(pattern, singular)), value, **words)
            if "{}" not in (whole or pattern) and made.fills:
                return claiming(made, group[0], fact, OneOf(fact.field, (fact.key,)), says=True)
            if counts and "{}" in pattern:
                one = Compare(Term(fact.field), "=" if form == "one" else "!=", Constant(Decimal(1)))
                return claiming(made, group[0], fact, one, says=False)
            return made

        if _COUNTED.search(saying.has) and not (saying.clause or saying.lead):
            saying = replace(saying, clause=frames.exist.replace("{}", saying.has))
        naming = None
        if owner := _OWNER.search(saying.clause):
            frame = {"for": frames.for_, "by": frames.by}.get(owner[1]) or frames.of
            lead, _, close = frame.partition("{subject}")
            before, after = saying.clause[: owner.start()] + lead, close + saying.clause[owner.end() :]
            naming = piece(before, saying.clause), piece(after, saying.clause)
        patterns = (saying.verb, saying.has, saying.clause, saying.tail)
        verb, has, alone, tail = (piece(text) if text else None for text in patterns)
        long = bool(group[1:]) or form == "prose" or "," in saying.clause
        labelled = ":" in saying.clause or saying.clause[:1].isupper()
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
        noun = not {"noun", "common", "sort"}.isdisjoint(takes.split()) or (
            "name" not in takes and bool(field and field.kind == "words")
        )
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


def _takes(saying: Saying, traits: Traits, has_unit: bool, label: Label, is_item: bool) -> bool:
    """A figure with a unit is a measure, and no count."""
    forms = {"measure" if has_unit else traits.form, "percent" if "%" in label.unit else "any", "any"}
    if traits.form == "words" and is_item:
        forms.add("item")
    if traits.form == "words" and traits.common:
        forms |= {"common", "sort"} if traits.sort else {"common"}
    return any(not forms.isdisjoint(TAKES.get(word, (word,))) for word in saying.takes.split())
