"""The words around a slot may suit only some of its values.

"A {parking}" has had "garage" and "driveway". It will take "carport" too, but not "allocated", which the
archive has only before a noun, nor "none", which it always puts in other words.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from functools import cache

from factloom.archive.licensing.value_genders import ValueGenders
from factloom.archive.licensing.word_classes import WordClasses
from factloom.archive.licensing.worded_slots import (
    ENOUGH,
    Setting,
    modifies,
    setting_of,
    values_told,
    worded_slots,
)
from factloom.core.conditions import Call, Compare, Condition, Constant, Either, NoneOf, OneOf, Term
from factloom.core.templates import Slot
from factloom.core.values import as_moment
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.claims.readings import Reading, marked, tightened
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of
from factloom.spelling.names import is_identifier

# A place is particular to values that make up less than this share of a field's, unless chance explains it.
_PARTICULAR, _BY_CHANCE = 0.5, 0.1


class ValueSettings:
    """`hands` are the fields that tell who wrote a text."""

    def __init__(self, sentences: Sequence[Sentence], hands: Container[str], language: Language) -> None:
        self._grammar, self._book, self._hands = language.grammar, phrase_book(language.code), hands
        self._genders, self._classes = (
            ValueGenders(sentences, language.grammar),
            WordClasses(sentences, language.grammar),
        )
        self._heads: dict[str, Counter[str]] = defaultdict(Counter)
        self._modifiers: dict[str, Counter[str]] = defaultdict(Counter)
        self._lower_case: Counter[tuple[str, str]] = Counter()
        self._worded: dict[str, Counter[str]] = defaultdict(Counter)
        self._settings: dict[Setting, Counter[str]] = defaultdict(Counter)
        # The values of a field after each preposition, and those that have been a finite verb.
        self._governed: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._finite: dict[str, set[str]] = defaultdict(set)
        self._articles = tuple(f"{article} " for article in language.definite)
        self._values = values_told(sentences)
        for sentence in sentences:
            for claim, n in zip(sentence.template.claims, sentence.about, strict=True):
                if claim.says:
                    self._worded[claim.field][sentence.example.facts[n].key] += 1
            for at, _, fact in worded_slots(sentence):
                uses = self._modifiers if modifies(sentence, at) else self._heads
                uses[fact.field][fact.key] += 1
                self._lower_case[fact.field, fact.key] += sentence.written(at, at + 1).islower()
                self._settings[setting_of(sentence, at)][fact.key] += 1
                if (link := self._link(sentence, at)) in self._grammar.prepositions:
                    self._governed[fact.field][link][fact.key] += 1
                if sentence.syntax and sentence.syntax[at].finite:
                    self._finite[fact.field].add(fact.key)
        self._wordless = {f for f, own in self._values.items() if not any(map(str.isalpha, "".join(own)))}
        slots = (slot for sentence in sentences for _, slot in sentence.template.slots())
        self._dated = {slot.field for slot in slots if format_of(slot).date and not slot.derive}
        self._coded = set(filter(self._holds_codes, self._values))
        # What depends on the field alone is worked out once.
        self._printed = cache(lambda field: self._heads[field] + self._modifiers[field])
        self._own_preposition = cache(self._with_preposition)
        self._is_a_word_of_few = cache(self._holds_few_words)

    def _holds_codes(self, field: str) -> bool:
        """Whether its values recur, and the common ones are identifiers, or in good part never printed."""
        rows = self._values[field]
        common = [key for key, count in rows.items() if count >= ENOUGH]
        unprinted = [key for key in common if not (self._heads[field][key] or self._modifiers[field][key])]
        coded = len(unprinted) > len(common) / ENOUGH or any(map(is_identifier, common))
        return len(rows) <= rows.total() / ENOUGH and coded

    def narrowed(self, sentence: Sentence) -> Sentence:
        found = [
            Reading(at, at + 1, fact.field, sentence.fills[at][0], conditions)
            for at, slot, fact in worded_slots(sentence)
            if (conditions := tuple(self._conditions(sentence, at, slot, fact.field)))
        ]
        sentence = marked(sentence, found) if found else sentence
        for at, slot in sentence.template.slots():
            if format_of(slot).date:
                # "From {day}" has not been tried with the "now" that other wording prints.
                seen = self._settings[setting_of(sentence, at)]
                if untried := tuple(sorted(self._printed(slot.field).keys() - seen.keys())):
                    sentence = tightened(sentence, at, [NoneOf(slot.field, untried)], sentence.fills[at][0])
            # A list of "none" is no list.
            keys = sorted(self._values[slot.field]) if slot.many else ()
            if blanks := [key for key in keys if self._book.is_a("placeholder", key)]:
                sentence = tightened(sentence, at, [NoneOf(slot.field, tuple(blanks))], sentence.fills[at][0])
        return sentence

    def _conditions(self, sentence: Sentence, at: int, slot: Slot, field: str) -> Iterator[Condition]:
        yield from filter(None, [self._genders.by_ending(sentence, at, slot)])
        if not format_of(slot).date and field in self._dated:
            # "Available {from}" has had "now". A day would be printed there as the data has it.
            yield OneOf(
                field, tuple(sorted(key for key in self._values[field] if not as_moment(key.upper())))
            )
        if field in self._wordless:
            # "Beat {loser} {score}" takes no "walkover".
            yield Compare(Call("digits", (Term(field),)), ">", Constant(Decimal()))
        if field not in self._hands and (own := self._own_preposition(field, self._link(sentence, at))):
            yield OneOf(field, own)
        if gender := self._genders.by_article(sentence, at, slot):
            yield gender
            return
        yield from filter(None, [self._classes.fitting(sentence, at)])
        heads, modifiers = self._heads[field], self._modifiers[field]
        seen, everywhere = self._settings[setting_of(sentence, at)], self._printed(field)
        share = sum(everywhere[key] for key in seen) / everywhere.total()
        title = len(seen) == 1 and setting_of(sentence, at)[2].startswith("{")
        # A writer who has one town has every habit only with that town.
        free = bool(sentence.example.row.marks) or field in self._hands
        particular = share < _PARTICULAR and not free
        # Where some values are never printed, the field holds codes, of which a few happen to be words.
        if field in self._coded and not sentence.example.row.marks:
            yield OneOf(field, tuple(sorted(seen)))
            return
        rows = self._values[field]
        if self._is_grammar(sentence, at, field):
            finite = sentence.syntax and sentence.syntax[at].finite
            # "Has been {decision} permission"
            roles = {node.role for node in sentence.syntax or () if node.head == at}
            fitting = everywhere if roles.isdisjoint(self._grammar.object_roles) else seen
            yield OneOf(field, tuple(sorted(self._finite[field] if finite else fitting)))
            return
        nouns = [key for key, count in heads.items() if count >= ENOUGH and not modifiers[key]]
        if (
            nouns
            and modifies(sentence, at)
            and len(rows) * ENOUGH <= rows.total()
            and self._lower_case[field, nouns[0]]
        ):
            # "A {type} house" takes no "flat", and nothing tells whether a new value is one like that.
            yield OneOf(field, tuple(sorted(modifiers)))
            return
        if self._is_a_word_of_few(field) and modifies(sentence, at):
            # "In {state} condition" takes "fair" or "mint", but not "for parts".
            one_word = Compare(Call("words", (Term(field),)), "=", Constant(Decimal(1)))
            longer = tuple(sorted(key for key in everywhere if " " in key))
            yield Either(((one_word,), (OneOf(field, longer),))) if longer else one_word
        # Some verb will have had one team twice.
        telling = seen.total() >= ENOUGH or any(self._lower_case[field, key] for key in seen)
        if (
            len(seen) == 1
            and telling
            and (rows[min(seen)] / rows.total()) ** seen.total() * len(rows) < _BY_CHANCE
        ):
            # "Brand {condition}" was only ever said of what is new, however much of the stock that is.
            yield from [OneOf(field, tuple(seen))] * (not free)
            return
        if particular and (title or share ** (seen.total() - len(seen)) * len(everywhere) < _BY_CHANCE):
            # "{party} {name}" was only ever said of an Independent.
            yield OneOf(field, tuple(sorted(seen)))
            return
        if self._is_described(sentence, at):
            # The article before the adjective would meet a name's own.
            for article in (
                a for a in self._articles if any(key.startswith(a) for key in self._values[field])
            ):
                yield Compare(Call("starts", (Term(field), Constant(article))), "=", Constant(Decimal()))
        unfit = [key for key, count in self._worded[field].items() if count >= ENOUGH]
        unfit = [key for key in unfit if not (heads[key] or modifiers[key])]
        before = sentence.template.terms[:at][-1:]
        if not modifies(sentence, at) and not self._grammar.articles.isdisjoint(before):
            if len(heads) < ENOUGH <= len(self._values[field]) / 2:
                # Writers may print it just where it happens to be a noun: "a hybrid", but never "a folding".
                yield OneOf(field, tuple(sorted(heads)))
                return
            unfit += [key for key, count in modifiers.items() if count >= ENOUGH * (heads[key] + 1)]
        if unfit:
            yield NoneOf(field, tuple(sorted(unfit)))

    def _link(self, sentence: Sentence, at: int) -> str:
        """The word before a slot, or before its article."""
        first, last = ("", "", *sentence.template.terms[:at])[-2:]
        return first if last in self._grammar.articles - self._grammar.prepositions else last

    def _with_preposition(self, field: str, word: str) -> tuple[str, ...]:
        """The values that take this one, where each value has its own: "on the coast", but "in the hills"."""
        governed = self._governed[field]
        usual = [own for own in governed.values() if max(own.values()) >= ENOUGH]
        apart = sum(map(len, governed.values())) == len({key for own in governed.values() for key in own})
        return tuple(sorted(governed[word])) if apart and usual[1:] and word in governed else ()

    def _holds_few_words(self, field: str) -> bool:
        """Whether it holds a few ordinary words, each of them often, as a fixed list of choices does."""
        rows = self._values[field]
        common = all(self._lower_case[field, key] for key in self._printed(field))
        return common and len(rows) * ENOUGH**2 <= rows.total() and sum(" " in key for key in rows) <= 1

    def _is_grammar(self, sentence: Sentence, at: int, field: str) -> bool:
        """Whether such a word is the verb, an owner or a pronoun. A new one may not fit: "They was"."""
        parse = sentence.syntax or ()
        owns = sentence.template.terms[at + 1 : at + 2] in (("'s",), ("’s",), ("'",))
        is_verb = bool(parse) and parse[at].kind == "VERB"
        is_verb = is_verb and (parse[at].head == at or parse[at].role in self._grammar.conjunct_roles)
        # "It was {decision}" takes any participle, but what follows may suit only some: "by 7 votes to 2".
        is_verb = is_verb and (parse[at].finite or any(sentence.fills[at + 1 :]))
        refers = self._grammar.referring.issuperset(self._values[field])
        # Verbs are a closed class, however many of them a small archive has.
        is_verb = is_verb and all(self._lower_case[field, key] for key in self._printed(field))
        return not sentence.example.row.marks and (
            refers or is_verb or (owns and self._is_a_word_of_few(field))
        )

    def _is_described(self, sentence: Sentence, at: int) -> bool:
        """Whether words stand between the value and its article: "the five-star {name}"."""
        terms, parse = sentence.template.terms, sentence.syntax or ()
        return any(
            node.head == at and terms[n] in self._grammar.articles
            for n, node in enumerate(parse[: max(0, at - 1)])
        )
