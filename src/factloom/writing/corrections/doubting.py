"""Finds the words of a corrected text that its row does not bear out."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from factloom.core.conditions import OneOf
from factloom.core.facts import Fact
from factloom.core.templates import words
from factloom.core.values import NO, YES, as_number
from factloom.languages.stems import akin, names_field, pieces
from factloom.model.edits.records import Key, PhraseFinder, folded, key_of
from factloom.model.parts import Parts
from factloom.writing.corrections.reading import CONTRARY, ReadClause, fields_named, is_superlative
from factloom.writing.corrections.thresholds import BEFORE_FIGURE
from factloom.writing.corrections.traits import is_variant

UNSUPPORTED = "no field supports it"


class DoubtedWords(Struct, frozen=True):
    """Words of a correction that keep their sentence from other rows, until the editor vouches for them."""

    words: str
    reason: str


class Doubter:
    """The editor has `vouched` for some phrases, which are then never doubted."""

    def __init__(self, parts: Parts, vouched: Iterable[str]) -> None:
        self._parts, self._grammar = parts, parts.language.grammar
        phrases = (tuple(folded(word.text.lower()) for word in words(phrase)) for phrase in vouched)
        self._vouched = PhraseFinder([phrase for phrase in phrases if phrase])

    def doubt(self, clause: ReadClause) -> None:
        row = {fact.field: fact for fact in clause.sentence.example.facts}
        key = key_of(clause.sentence.template)
        for at in self._unsupported(clause, row):
            clause.doubts.setdefault(at, UNSUPPORTED)
        self._hold_values_against(row, clause, key)
        clause.doubts |= {at: CONTRARY for at in clause.words if self._points_the_wrong_way(clause, at, row)}
        for _, start, end in self._vouched.find(key):
            for at in range(start, end):
                if clause.doubts.pop(at, "") != CONTRARY and key[at] not in self._grammar.gendered:
                    clause.known.add(at)

    def _unsupported(self, clause: ReadClause, row: dict[str, Fact]) -> Iterator[int]:
        """Names, figures, praise, and words for a field that the row lacks."""
        sentence, grammar = clause.sentence, self._grammar
        given = " ".join(fact.value for fact in clause.says.values())
        ranked = any("ordinal" in s.format for at, s in sentence.template.slots() if at in clause.places)
        for at, word in clause.words.items():
            if at in clause.known or at in clause.says or akin(word, given) or word in grammar.function_words:
                continue
            fields = fields_named(word, self._parts)
            capital = at > 0 and sentence.written(at, at + 1)[0].isupper() and not grammar.capitalises_nouns
            name = capital and not any(names_field(word, field) for field in fields)
            lacked = fields and row.keys().isdisjoint(fields) and not self._only_in_passing(fields, clause)
            claims = word in grammar.number_words | grammar.gendered or word[0].isdigit()
            praises = word in grammar.opinions or (is_superlative(word, grammar) and not ranked)
            if name or lacked or claims or (praises and not clause.says):
                yield at

    def _hold_values_against(self, row: dict[str, Fact], clause: ReadClause, key: Key) -> None:
        """Words that spell a field's value are true only of rows with that value."""
        for field in self._parts.fields.values():
            spelled = [value for value in field.values if as_number(value) is None and value not in (YES, NO)]
            finder = PhraseFinder([tuple(word.text for word in words(value)) for value in spelled])
            for n, start, end in finder.find(key):
                if start not in clause.words or start in clause.known:
                    continue
                if field.name in row and row[field.name].key == spelled[n]:
                    clause.needs[start].append(OneOf(field.name, (spelled[n],)))
                else:
                    clause.doubts |= dict.fromkeys(range(start, end), CONTRARY)

    def _points_the_wrong_way(self, clause: ReadClause, at: int, row: dict[str, Fact]) -> bool:
        """As "rose" does before a fall, and "above" before an `average_price` that exceeds the `price`."""
        grammar, word = self._grammar, clause.words[at]
        way = (word in grammar.rises) - (word in grammar.falls)
        slots = ((n, slot) for n, slot in clause.sentence.template.slots() if at < n < clause.places.stop)
        figures = ((n, s) for n, s in slots if not s.derive and as_number(row[s.field].value) is not None)
        place, slot = next(figures, (0, None))
        if not (way and slot) or not grammar.negations.isdisjoint(clause.words.values()):
            return False
        number, field = as_number(row[slot.field].value) or 0, self._parts.fields.get(slot.field)
        if place - at <= BEFORE_FIGURE and (
            number < 0 or (field and field.span and field.span[0].startswith("-"))
        ):
            return way * number <= 0 and clause.sentence.written(place, place + 1)[0] not in "-−"
        if word not in grammar.loaded or place == at + 1:
            return False  # "Rose to {first_price}" compares it with nothing in the row.
        bases = (as_number(fact.value) for fact in row.values() if is_variant(slot.field, fact.field))
        return any(base is not None and way * (base - number) <= 0 for base in bases)

    def _only_in_passing(self, fields: Sequence[str], clause: ReadClause) -> bool:
        """The words "a year ago" do not speak of `sales_year_ago`: a number takes its whole name."""
        return all(
            self._parts.fields[name].kind == "number"
            and not all(any(akin(word, piece) for word in clause.words.values()) for piece in pieces(name))
            for name in fields
        )


def doubts_of(clauses: Sequence[ReadClause]) -> Iterator[DoubtedWords]:
    """Of one sentence. Neighbouring words are one doubt, with whatever is joined to them."""
    sentence = clauses[0].sentence
    doubted = {at: reason for clause in clauses for at, reason in clause.doubts.items()}
    tokens, terms, end = sentence.template.tokens, sentence.template.terms, 0
    for start in sorted(doubted):
        if start >= end:
            end = start + 1
            while end in doubted or (
                terms[end : end + 1] == ("-",) and not any(sentence.fills[end : end + 2])
            ):
                end = min(len(tokens), end + 1 + (end not in doubted))
            yield DoubtedWords(sentence.written(start, end), doubted[start])
