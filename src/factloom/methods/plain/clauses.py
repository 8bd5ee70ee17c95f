"""The ways to say one field of one owner, best first: the editor's, the phrase book's, "Label: value"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import Compare, Constant, OneOf, Term
from factloom.core.facts import list_of
from factloom.languages import Language
from factloom.languages.plain import Being, Label, PhraseBook, Saying, SentenceFrames
from factloom.methods.plain.pieces import NOTHING, claiming, filled, inflected, listed
from factloom.methods.plain.slots import ValueSlots
from factloom.methods.plain.values import NUMBERS, TAKES, Traits, Values
from factloom.model.parts import Parts
from factloom.planning.plans import Brief
from factloom.spelling.names import cased_like

# The places of an editor's wording and of "Label: value", after those of the phrase book.
_EDITED, _LAST = 9_999, 10_000
_OWNER = re.compile(r"\{(of|for|by)\}")
# The name of a yes/no field may be a question: "is organic".
_ASKING = re.compile(r"^(?:is|has) (?=.)")
# A noun after a figure agrees with it. One before it agrees with the number of figures.
_COUNTED = re.compile(r"\{\}.*<")

_LAST_WORD = re.compile(r"[A-Z]?[a-z]+$")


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
        self._parts, self._book, self._values = parts, book, values
        self._facts, self.slots = brief.facts, ValueSlots(parts, book, values, brief)

    def of(self, name: str, group: Sequence[int], being: Being, span: str = "") -> Iterator[Clause]:
        """`name` is the field's name within its owner, and `group` has its value or the items of its list.

        With the form of a `span`, they are its two ends.
        """
        field, label = self._facts[group[0]].field, self._book.label(name)
        known, stem = self._parts.fields.get(field), _LAST_WORD.sub("", name)
        for noun in known.counted if known and stem not in ("", name) else ():
            # The archive shows what a short unit stands for: `cook_min` counts minutes.
            if (
                noun.startswith(name[len(stem) :].lower())
                and (full := self._book.label(f"{stem} {noun}")).unit
            ):
                label = full
        if known and known.in_full and self._book.is_english:
            # In a language that inflects them, the archive's words would not do in a label.
            longer = " ".join(known.in_full.get(word.lower(), word) for word in label.printed.split())
            label = replace(label, words=longer.lower(), printed=longer)
        if known and known.accents:
            words = (cased_like(w, known.accents.get(w.lower(), w)) for w in label.printed.split())
            label = replace(label, printed=" ".join(words))
        traits = [self._values.traits(self._facts[n]) for n in group]
        unit = self.slots.unit(self._book.label(field) if span else label, group[0], traits)
        if span in ("range", "period") and not unit:
            # Texts give the unit of a range after its upper end.
            unit = self.slots.unit(self._book.label(field), group[-1], traits)

        # `years` and `kcal` name no more than their unit, which need not be said twice.
        bare = bool(label.unit and unit and unit[0] == label.unit) and label.is_only_a_unit

        def clause(saying: Saying, place: int, groups: Sequence[str] = (label.printed,)) -> Clause:
            if being == "job":  # Its name has an article, which "von" would decline.
                saying = replace(saying, clause=saying.clause.replace("{of}", "{for}"))
            if span:
                low, high = (self.slots.of(end, saying.takes, unit) for end in (group[:1], group[1:]))
                value = filled(saying.between or self._book.frames.span, low, other=high)
            else:
                value = self.slots.of(group, saying.takes, None if bare and ":" in saying.clause else unit)
            groups = [_ASKING.sub("", one) for one in groups] if ":" in saying.clause else groups
            words = _label_words(groups, self._parts.language, self._book.frames)
            return self._clause(saying, words, place, group[:1] if span else group, value)

        if isinstance(own := self._parts.edits.plain_for(field), str):
            own = own.removesuffix(".")
            yield clause(Saying(verb=own) if own[0].islower() else Saying(clause=own), _EDITED)
        had = self._book.frames.had
        if known and known.acted:
            had, being = "", ""  # "Has 4 sites" is not what "will close 4 sites" says.
        one = known and known.counts and self._parts.language.singular(known.counts)
        if known and one and had and not (unit or group[1:]):
            noun = f"{{}} <{one}|{known.counts}>"
            yield clause(
                replace(
                    Saying(verb=had.replace("{}", noun)) if known.past else Saying(has=noun), takes="count"
                ),
                _LAST,
            )
        listed_item = self._facts[group[0]].path[-1] == "]"
        for saying, groups, place in self._book.sayings(label):
            too_many = saying.single and (group[1:] or (traits[0].plural and saying.verb))
            takes = all(_takes(saying, each, bool(unit), label, listed_item) for each in traits)
            fits = span in saying.takes.split() if span else takes and not too_many
            placed = not saying.within or re.fullmatch(saying.within, self._book.label(list_of(field)).words)
            doubles = bare and ("{label}" in saying.clause or "{a_label}" in saying.has)
            if fits and placed and saying.only in ("", being) and not doubles:
                yield clause(saying, place, groups)
        if not span:
            # One colour is no "Colours".
            alone = listed_item and not group[1:]
            singular = self._parts.language.singular(label.printed) if alone else None
            labelled = Saying(clause=self._book.frames.labelled)
            yield clause(labelled, _LAST + label.place, [singular or label.printed])

    def between_sides(self, names: Sequence[int], figures: Sequence[int], decisive: bool) -> Bound | None:
        """One figure for each of two sides: "Goals: Ely 2, Ayr 1". A `decisive` one must show who won."""
        ours, theirs = (self._book.label(self._facts[n].field).words.split() for n in figures)
        shared = " ".join(word for word in ours if word in theirs)
        if not (shared or all(self._facts[n].value.isdigit() for n in figures)):
            return None  # Only a score needs no name.
        label = self._book.label(shared or "sides")
        each = (
            filled(
                "{name} {}", self.slots.of([n], "any", ("{}", NOTHING)), name=self.slots.of([name], "name")
            )
            for name, n in zip(names, figures, strict=True)
        )
        scores = [saying.clause for saying, _, _ in self._book.sayings(label) if saying.takes == "sides"]
        if decisive and not scores:
            return None
        pattern = _OWNER.sub("", next(iter(scores), self._book.frames.labelled))
        return filled(f"{pattern}.", listed([*each], ", "), label=label.printed)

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
        labelled = ":" in saying.clause + saying.between or saying.clause[:1].isupper()
        return Clause(place, long, verb, has, alone, naming, labelled, saying.lead, tail, saying.host)


def _label_words(groups: Sequence[str], language: Language, frames: SentenceFrames) -> dict[str, str]:
    """What a saying may print of the field's name, and the verbs that agree with that."""
    label, words = groups[0], groups[0].split()
    links = (n for n, word in enumerate(words) if n and word in language.grammar.prepositions)
    head = " ".join(words[: next(links, None)])
    one, rest = language.singular(head) or head, label.removeprefix(head)
    verbs = {verb: plural if one != head else verb for verb, plural in frames.plural_verbs.items()}
    article = "".join(f"{language.article(word, label)} " for word in language.indefinite[:1])
    forms = {"one": one + rest, "many": language.plural(head) + rest, "a_label": article + label}
    return verbs | forms | {"label": label, "lower": label.lower(), "more": groups[-1]}


def _takes(saying: Saying, traits: Traits, has_unit: bool, label: Label, is_item: bool) -> bool:
    """A figure with a unit is a measure, and no count."""
    forms = {"measure" if has_unit else traits.form, "percent" if "%" in label.unit else "any", "any"}
    if traits.form == "words" and is_item:
        forms.add("item")
    if traits.proper:
        forms.add("proper")
    if traits.form == "words" and traits.common:
        forms |= {"common", "sort"} if traits.sort else {"common"}
    return any(not forms.isdisjoint(TAKES.get(word, (word,))) for word in saying.takes.split())
