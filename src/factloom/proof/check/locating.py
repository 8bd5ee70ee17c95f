"""Finds the values in a text that came without marks.

The aligner knows how the archive spells values, and doubts what it has not seen. So each value is also
looked for as the model itself would print it. Where a stretch could be several facts, it goes to the one
whose place fits best.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import Fact, Link
from factloom.core.notation import parse_template
from factloom.core.templates import PRONOUN, Slot
from factloom.model.lexicon import WORDINGS, Wording
from factloom.model.parts import Parts
from factloom.planning.binding import derived_fills
from factloom.proof.check.places import KnownPlaces, Places, best_fit, term_for, with_term
from factloom.proof.sentences import Example, Sentence
from factloom.proof.values.aligner import Aligner
from factloom.proof.values.assembly import Mention, assemble
from factloom.proof.values.contacts import in_full_forms
from factloom.proof.values.matches import lowered, occurrences
from factloom.spelling.tables import AlignmentHabits

Stretch = tuple[int, int]

# A place that fits by this many terms makes a look-alike a value.
FITTING = 2
_NEXT_WORD = re.compile(r"[ -](\w+)")


class Locator:
    def __init__(self, parts: Parts, places: KnownPlaces) -> None:
        self._parts, self._places, self._aligner = parts, places, Aligner(parts)
        self._clauses = parts.store.read_one("alignment", AlignmentHabits).clauses
        sayings = (wording for wording in parts.store.read(WORDINGS, Wording) if wording.kind == "says")
        # A value with a word that now and then follows it is no phrase: "Ely won".
        phrases = (w for w in sayings if not (w.unusual and w.words.partition(" ")[0] in w.values))
        self._phrases = {wording.words: wording.field for wording in phrases if " " in wording.words}
        learned = (parse_template(text) for field in parts.fields.values() for text in field.slots)
        self._slots: dict[str, list[Slot]] = {}
        for slot in (*(slot for one in learned for _, slot in one.slots()), *parts.edits.slots):
            if slot.derive != PRONOUN:
                self._slots.setdefault(slot.field, []).append(replace(slot, many=False, glued=False))

    def sentences(
        self, example: Example, required: Collection[int], plain: Sequence[Bound]
    ) -> list[Sentence]:
        aligned = {
            s.spans[at]: Mention(*s.spans[at], replace(slot, glued=False), s.fills[at])
            for s in self._aligner.align(example)
            for at, slot in s.template.slots()
        }
        options = {stretch: [mention] for stretch, mention in aligned.items()}
        taken = {at: stretch for stretch in aligned for at in range(*stretch)}
        for mention in sorted(self._printed(example, plain), key=lambda m: m.start - m.end):
            stretch = mention.start, mention.end
            under = {taken[at] for at in range(*stretch) if at in taken}
            # A value in full outranks another that is a word of it: "track pants", and "pants".
            if _is_in_full(example, mention) and all(a >= stretch[0] and b <= stretch[1] for a, b in under):
                for inner in under - {stretch}:
                    del options[inner]
                under &= {stretch}
            if not under or under == {stretch}:
                options.setdefault(stretch, []).append(mention)
                taken |= dict.fromkeys(range(*stretch), stretch)
        options = {at: own for at, own in options.items() if not self._opens_a_phrase(example.text, own[0])}
        known = self._places.all, self._places.of_phrases(phrase.template for phrase in plain)
        aligned = {stretch: mention for stretch, mention in aligned.items() if stretch in options}
        chooser = _Settler(self._parts, options, aligned, required, known)
        first = self._assembled(example, [options[stretch][0] for stretch in sorted(options)])
        return self._assembled(
            example, [mention for sentence in first for mention in chooser.settle(sentence)]
        )

    def _opens_a_phrase(self, text: str, mention: Mention) -> bool:
        """The "low" of "low prices" is not the row's low rating."""
        following = _NEXT_WORD.match(text, mention.end)
        phrase = f"{text[mention.start : mention.end]} {following[1]}".lower() if following else ""
        return self._phrases.get(phrase, mention.slot.field) != mention.slot.field

    def _printed(self, example: Example, plain: Sequence[Bound]) -> Iterator[Mention]:
        facts, text = example.facts, lowered(example.text)
        ways = [(slot, phrase.fills[at]) for phrase in plain for at, slot in phrase.template.slots()]
        for n, fact in enumerate(facts):
            slots = self._slots.get(fact.field, ())
            ways += [(slot, fill) for slot in slots if (fill := derived_fills(slot, facts, n))]
        for slot, fill in dict.fromkeys(ways):
            entities = facts[fill[0]].entities if slot.entities or not slot.derive else ()
            slot = replace(slot, entities=entities, glued=False)
            if printed := self._parts.speller.spell(slot, facts, fill):
                for start, end in occurrences(lowered(printed), text):
                    # The 3 of "-3" is another number.
                    if not text[max(0, start - 2) : start].endswith((" -", " −")):
                        yield Mention(start, end, slot, fill)

    def _assembled(self, example: Example, mentions: Sequence[Mention]) -> list[Sentence]:
        language = self._parts.language
        return [in_full_forms(s, language) for s in assemble(example, mentions, language, self._clauses)]


def _is_in_full(example: Example, mention: Mention) -> bool:
    """Whether it is a value in words as it stands, or the archive's shorter spelling of that."""
    words = example.text[mention.start : mention.end].lower()
    value = example.facts[mention.fills[0]].value.lower()
    whole = words == value or (" " in words and not mention.slot.derive and value.startswith(words))
    return whole and not any(map(str.isdigit, words))


class _Settler:
    """Gives each stretch of one text to a fact, or to none, from left to right."""

    def __init__(
        self,
        parts: Parts,
        options: dict[Stretch, list[Mention]],
        aligned: dict[Stretch, Mention],
        required: Collection[int],
        known: Sequence[Places],
    ) -> None:
        self._parts, self._options, self._aligned = parts, options, aligned
        self._required, self._known = required, known
        self._said: set[int] = set()
        self._later = [n for mention in aligned.values() if not mention.slot.derive for n in mention.fills]
        self._last: Fact | None = None
        # The side and the item that were named last.
        self._names: dict[Link, Fact] = {}

    def settle(self, sentence: Sentence) -> Iterator[Mention]:
        facts = sentence.example.facts
        terms, places = self._known[0].terms_of(sentence.template)
        at_hand = {facts[one.fills[0]].entities for one in map(self._aligned.get, sentence.spans) if one}
        for token, _ in sentence.template.slots():
            stretch, at = sentence.spans[token], places[token]
            own, scored = self._aligned.get(stretch), []
            for n in own.fills if own and not own.slot.derive else ():
                self._later.remove(n)
            for mention in self._options.get(stretch, ()):
                fact = facts[mention.fills[0]]
                fit = best_fit(self._known, with_term(terms, at, term_for(mention.slot)), at).total
                due = self._is_due(mention, own)
                if mention is own or self._is_likely(fact, fit, due, at_hand):
                    scored.append((fit + FITTING * due, self._goes_on(fact), mention is own, mention))
            if not scored:
                terms = with_term(terms, at, sentence.written(token, token + 1).lower())
                continue
            best = max(scored, key=lambda option: option[:-1])[-1]
            terms = with_term(terms, at, term_for(best.slot))
            self._note(best, facts[best.fills[0]])
            yield best

    def _note(self, mention: Mention, fact: Fact) -> None:
        self._said.update(() if mention.slot.derive else mention.fills)
        self._last = fact
        if fact.field in self._parts.profile.cast.naming:
            self._names[fact.link] = fact

    def _is_due(self, mention: Mention, own: Mention | None) -> bool:
        """Whether the text has still to say it. Equal values may change places with each other."""
        n = mention.fills[0]
        unsaid = n not in self._said and (own is not None or n not in self._later)
        return unsaid and n in self._required and not mention.slot.derive

    def _goes_on(self, fact: Fact) -> bool:
        """Whether it belongs to the thing that was named last, if it belongs to any."""
        cast = self._parts.profile.cast
        return fact.field not in cast.owners or any(cast.names(name, fact) for name in self._names.values())

    def _is_likely(self, fact: Fact, fit: int, due: bool, at_hand: Collection[tuple[str, ...]]) -> bool:
        """Among many items, nearly any small number is someone's. And "high" may stand anywhere by chance."""
        if fact.link is Link.ITEM and fact.entities not in at_hand and not self._goes_on(fact):
            return False
        field = self._parts.fields.get(fact.field)
        listed = self._last is not None and self._last.field == fact.field
        rare = field is None or not field.closed or listed or (fit > 0 and fact.value[-1].isdigit())
        return fit >= FITTING or (due and rare)
