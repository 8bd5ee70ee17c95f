"""Fit the words that touch a value to it, in the archive's style: elision, possessives, "no" for zero."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from factloom.core.facts import Fact, Facts
from factloom.core.templates import Slot, Token, Word
from factloom.core.values import as_number
from factloom.languages.contact import APOSTROPHES
from factloom.model.records import Field
from factloom.spelling.formats import IN_FIGURES, PLURAL, join_steps, parse_format, without_step
from factloom.spelling.names import cased_like
from factloom.spelling.speller import Speller
from factloom.surface.overlaps import REACH, Piece

# A unit's symbol has no vowel.
_SYMBOL = re.compile(r"[%°]|[b-df-hj-np-tv-xz]{2,3}")

# A slot and the facts that fill it.
Filled = tuple[Slot, tuple[int, ...]]


class Agreement:
    def __init__(self, speller: Speller, fields: Mapping[str, Field]) -> None:
        self._fields = fields
        self._speller, self._language = speller, speller.language
        self._contact, self._house = speller.language.contact, speller.touch_of(None)
        # How a zero is printed, if the archive has a word for it.
        self.zeros = ("0", *self._language.numerals.cardinals[:1]) if self._house.zero_in_words else ()

    def is_counted(self, slot: Slot, fact: Fact, previous: Slot) -> bool:
        """Whether the value is a noun, and the slot just before it tells how many."""
        counters = self._speller.touch_of(fact).counted_by
        return not slot.derive and (parse_format(slot.format).plural or previous.field in counters)

    def counted(self, slot: Slot, count: Filled, facts: Facts) -> tuple[Slot, bool]:
        """The slot, in the number that its count calls for: "1 lamp", "12 knives". And if that is one."""
        if not count[0].derive and as_number(facts[count[1][0]].value) is None:
            return slot, False
        one = self._language.plural_category(self._speller.spell(count[0], facts, count[1]) or "") == "one"
        return replace(slot, format=join_steps(without_step(slot.format, PLURAL), PLURAL * (not one))), one

    def may_bend(self, after: Sequence[Piece], field: str) -> bool:
        """Whether the next word is a noun that the field's figures count, or a possessive."""
        space, word = after[0] if after else (" ", "")
        if space:
            return field in self._fields and word in self._fields[field].counted
        return word.replace("’", "'") == self._contact.possessive

    def ending(self, value: str, after: Sequence[Piece], fact: Fact) -> str | None:
        """What a word that `may_bend` becomes after this value: "1 cent", "Banks'". None if it stays."""
        space, word = after[0]
        if space:
            one = self._language.plural_category(value) == "one" and self._language.singular(word)
            return f" {one}" if one else None
        if value.endswith(("'s", "’s", "s'", "s’")):
            return ""
        own = self._speller.touch_of(fact).keeps_s
        return word[0] if value[-1] == "s" and not (self._house.keeps_s if own is None else own) else None

    def is_none(self, before: Sequence[Piece], space: str, after: Sequence[Piece]) -> bool:
        """Whether a zero here reads as in "has no rooms"; "from 0 rooms" and "0 degrees" do not."""
        grammar, words = self._language.grammar, [word.lower() for _, word in before[-REACH:]]
        last = words[-1] if words else ""
        led = last in grammar.loaded or last in grammar.prepositions - grammar.accompanying
        # "The barn has" is done with its article, where "a record" is not.
        determiners = {*self._language.indefinite, *grammar.possessives, *grammar.negations}
        bound = last in grammar.determiners or not determiners.isdisjoint(words)
        noun = after and after[0][0] and self._language.counts(after[0][1])
        return bool(noun) and not (led or bound or (before and not space))

    def needs_no_article(
        self, before: Sequence[Piece], value: str, after: Sequence[Piece], fact: Fact
    ) -> bool:
        """Whether "a" would stand before a count of things, or before a value that takes none."""
        language = self._language
        if not (before and after and before[-1][1].lower() in language.indefinite):
            return False
        if before[-1][1].isupper() and before[1:] and before[-2][1].isalpha():
            return False  # "grade A"
        counts = value.isdigit() and bool(after[1:] and after[0][0]) and language.counts(after[0][1])
        following = after[counts][1]
        closes = following in (".", ",", ";") or following in language.grammar.function_words
        return closes and (counts or not self._speller.takes_indefinite(fact))

    def unfused(self, before: Sequence[Piece], value: str) -> Sequence[Piece]:
        """A value that has its own article needs only the preposition of "du"."""
        article, _, rest = value.partition(" ")
        if before and rest and article.lower() in self._language.grammar.articles:
            space, word = before[-1]
            if parts := self._contact.parts(word.lower()):
                return *before[:-1], (space, cased_like(word, parts[0]))
        return before

    def in_its_case(
        self, before: Sequence[Piece], slot: Slot, value: str, after: Sequence[Piece]
    ) -> Sequence[Piece]:
        """The words before a name that was printed with no article, and needs one to show its case.

        "von" becomes "von den" before "USA", and "die Hauptstadt" gets a "von" before "Dänemark".
        """
        articles, grammar = self._language.declension.articles, self._language.grammar
        modifies = after and (after[0][1] == "-" or after[0][1].istitle())
        if not articles.genders or modifies or value.partition(" ")[0].lower() in grammar.articles:
            return before
        word = before[-1][1]
        noun = word.istitle() and word.lower() not in grammar.small_words | grammar.pronouns
        if noun and articles.is_genitive(parse_format(slot.format).article):
            before = *before, (" ", articles.of)
        space, word = before[-1]
        governed = articles.governed(word.lower(), self._speller.articles.of(value))
        return (*before[:-1], (space, cased_like(word, governed))) if governed else before

    def joined(self, pieces: list[Piece], fact: Fact) -> list[Piece]:
        """The last piece is the value; the word before it may elide, or take in the value's article."""
        contact = self._contact
        if len(pieces) < 2 or pieces[-1][0] != " " or not (contact.sounds or contact.fused):
            return pieces
        (space, word), (gap, value) = pieces[-2:]
        article, _, rest = value.partition(" ")
        fuses = self._speller.touch_of(fact).fuses
        form = contact.fused.get(f"{word} {article}".lower()) if rest else None
        if form and (article.islower() or (contact.fuses_names if fuses is None else fuses)):
            value = rest
        else:
            form = contact.before(word.lower(), value)
        if form == word.lower():
            return pieces
        if form[-1] == "'":
            form, gap = form[:-1] + APOSTROPHES[self._house.curly], ""
        return [*pieces[:-2], (space, cased_like(word, form)), (gap, value)]


def in_one_style(tokens: Sequence[Token], at: int, slot: Slot) -> Slot:
    """A number stays a figure before a symbol, and when hyphenated to another: not "one km", "0-of-three"."""
    if not (form := parse_format(slot.format) if not slot.refers else None) or not form.words or form.ordinal:
        return slot
    first = last = at
    while first and tokens[first].glued:
        first -= 1
    while last + 1 < len(tokens) and tokens[last + 1].glued:
        last += 1
    symbol = any(isinstance(word, Word) and _SYMBOL.fullmatch(word.text) for word in tokens[at + 1 : at + 2])
    if not symbol and sum(isinstance(token, Slot) for token in tokens[first : last + 1]) < 2:
        return slot
    return replace(slot, format=without_step(slot.format, "words") or IN_FIGURES)
