"""A slot for a list takes only what the archive has shown it to take.

"A {genres} film" has had several, so it takes all. "A 1999 {genres}" has had only "comedy", and
"{colours} shorts" only one colour of a row that has three: neither may split a list or take a longer one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from msgspec.structs import replace

from factloom.core.conditions import Call, Compare, Condition, Constant, Either, OneOf, Term
from factloom.core.facts import Link
from factloom.core.templates import Slot, Template
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.proof.claims.readings import Reading, marked
from factloom.proof.sentences import Sentence

# A slot keeps to its values if chance would give it only those this seldom.
_SUSPICIOUS = 0.01

Setting = tuple[str, ...]


class ListSlots:
    def __init__(self, sentences: Iterable[Sentence], language: Language) -> None:
        self._language, grammar = language, language.grammar
        self._plural_verbs = {(verb,) for verb in grammar.plural_verbs} if grammar.singulars else set()
        self._several: set[Setting] = set()
        self._single: set[Setting] = set()
        self._values: dict[object, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for at, field, setting in _slots(sentence):
                keys = [sentence.example.facts[n].key for n in sentence.fills[at]]
                (self._several if keys[1:] else self._single).add(setting)
                self._values[setting].update(keys)
                self._values[field].update(keys)

    def narrowed(self, sentence: Sentence) -> Sentence:
        found, tokens = [], list(sentence.template.tokens)
        for at, field, setting in _slots(sentence):
            if setting in self._several and isinstance(slot := tokens[at], Slot):
                tokens[at] = replace(slot, many=True)
                several = Compare(Call("count", (Term(field),)), ">", Constant(Decimal(1)))
                # A verb agrees with a list that opens its sentence, and so does the noun in "sizes {sizes}".
                # After a comma, it brings the "and" of a longer list: "with a pool, {extras}".
                ends = setting[0] == "," and setting[2] == "."
                if setting not in self._single and (
                    not at or ends or _follows_a_plural(sentence, at, self._language)
                ):
                    found.append(Reading(at, at + 1, field, sentence.fills[at][0], (several,)))
                elif not at and sentence.template.terms[1:2] in self._plural_verbs:
                    # "Dahlias are" has shown one item, but only as a plural.
                    plural = Compare(Call("ends", (Term(field), Constant("s"))), "=", Constant(Decimal(1)))
                    either = Either(((several,), (plural,)))
                    found.append(Reading(at, at + 1, field, sentence.fills[at][0], (either,)))
            else:
                conditions: tuple[Condition, ...] = (
                    Compare(Call("count", (Term(field),)), "=", Constant(Decimal(1))),
                )
                own, everywhere = self._values[setting], self._values[field]
                chance = (sum(everywhere[key] for key in own) / everywhere.total()) ** (
                    own.total() - len(own)
                )
                if chance < _SUSPICIOUS and any(as_number(key) is None for key in own):
                    conditions += (OneOf(field, tuple(sorted(own))),)
                found.append(Reading(at, at + 1, field, sentence.fills[at][0], conditions))
        if tuple(tokens) != sentence.template.tokens:
            sentence = replace(sentence, template=Template(tuple(tokens), sentence.template.claims))
        return marked(sentence, found) if found else sentence


def _follows_a_plural(sentence: Sentence, at: int, language: Language) -> bool:
    grammar, parse = language.grammar, sentence.syntax
    if parse and at == 2 and parse[1].kind == "ADP" and parse[0].role in grammar.subject_roles:
        at = 1  # "Goals from {scorers}"
    word = sentence.template.terms[at - 1]
    if word in grammar.present_copulas | grammar.past_copulas:
        return word in grammar.plural_verbs
    return bool(
        sentence.syntax
        and sentence.syntax[at - 1].kind == "NOUN"
        and language.singular(word) not in (None, word)
    )


def _slots(sentence: Sentence) -> Iterator[tuple[int, str, Setting]]:
    """Whoever marked a text has said where each item goes."""
    terms = ("", *sentence.template.terms, "")
    for at, slot in sentence.template.slots() if sentence.example.row.marks is None else ():
        fact = sentence.example.facts[sentence.fills[at][0]]
        if fact.path.endswith("]") and fact.link is not Link.TRIPLE and not slot.derive:
            yield at, slot.field, terms[at : at + 3]
