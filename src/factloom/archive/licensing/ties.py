"""Give two figures a way to be compared when they are equal, though the archive's never have been.

The language's words for a tie stand in for those of direction: "beat the forecast of {forecast}" gives
"matched the forecast of {forecast}", and "up from {before}" gives "unchanged from {before}".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.archive.syntax.parses import with_copy, without
from factloom.core.conditions import Compare, Term
from factloom.core.sides import Sides
from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence
from factloom.spelling.formats import format_of

# Two fields, the larger first.
Order = tuple[str, ...]


def tied_sentences(documents: Sequence[Document], sides: Sides, grammar: Grammar) -> list[list[Sentence]]:
    """Each is a text of its own. Two sides that are level have drawn, and no table of words says that."""
    sound = [s for document in documents for s in document if not (s.faults or s.line) and grammar.ties]
    seen: dict[str, set[Order]] = defaultdict(set)
    for sentence in sound:
        for at, order in _orders(sentence):
            seen[sentence.template.terms[at]].add(order)
    found: dict[Template, Sentence] = {}
    for sentence in sound:
        terms, orders = sentence.template.terms, dict.fromkeys(_orders(sentence))
        for at, order in (one for one in orders if sides.twin(one[1][0]) != one[1][1]):
            old = next((one for one in grammar.ties if " ".join(terms[at:]).startswith(f"{one} ")), "")
            words = range(at, at + len(old.split()))
            # Any other word that goes with one side of the order would be false of a tie, as would a degree.
            others = (terms[n] for n, own in orders if own == order and n not in words and terms[n].isalpha())
            neutral = all(word in grammar.function_words or order[::-1] in seen[word] for word in others)
            neutral &= (grammar.great | grammar.slight).isdisjoint(terms)
            if old and neutral and _only_compares(sentence, at, order):
                tied = _level(_reworded(sentence, words, grammar.ties[old].split()), at, order)
                found.setdefault(tied.template, tied)
    return [[sentence] for sentence in found.values()]


def _orders(sentence: Sentence) -> Iterator[tuple[int, Order]]:
    for claim in (claim for claim in sentence.template.claims if not claim.says):
        for test in claim.conditions:
            match test:
                case Compare(Term(), "<" | ">" as sign, Term()):
                    order = test.fields if sign == ">" else test.fields[::-1]
                    yield from ((at, order) for at in range(claim.start, claim.end))


def _only_compares(sentence: Sentence, at: int, order: Order) -> bool:
    """Whether the word asks nothing else, and leads to just one of the two. A gap between them would be nil.

    Both come after "beat {rival} {for}-{against}", and after "down from {before} to {now}".
    """
    own = (test for claim in sentence.template.claims if claim.start == at for test in claim.conditions)
    slots = [(n, slot) for n, slot in sentence.template.slots() if slot.field in order and not slot.refers]
    plain = sum(n > at for n, _ in slots) == 1 and not any(
        slot.derive or format_of(slot).sign for _, slot in slots
    )
    return plain and all({*test.fields} == {*order} for test in own)


def _reworded(sentence: Sentence, old: range, new: Sequence[str]) -> Sentence:
    bare = [
        (c, n) for c, n in zip(sentence.template.claims, sentence.about, strict=True) if c.start not in old
    ]
    template = Template(sentence.template.tokens, tuple(claim for claim, _ in bare))
    sentence = without(replace(sentence, template=template, about=tuple(n for _, n in bare)), {*old[1:]})
    for _ in new[1:]:
        sentence = with_copy(sentence, old.start, old.start + 1)
    tokens = sentence.template.tokens
    tokens = (*tokens[: old.start], *map(Word, new), *tokens[old.start + len(new) :])
    return replace(sentence, template=Template(tokens, sentence.template.claims))


def _level(sentence: Sentence, at: int, order: Order) -> Sentence:
    """With the test of a tie, in place of every test that holds the two against each other."""
    same = Compare(Term(order[0]), "=", Term(order[1]))
    claims = (
        replace(
            c, conditions=tuple(dict.fromkeys(same if {*t.fields} == {*order} else t for t in c.conditions))
        )
        for c in sentence.template.claims
    )
    slots = [n for n, slot in sentence.template.slots() if slot.field in order]
    nearest = next(n for n in slots if n > at)
    sentence = replace(sentence, template=Template(sentence.template.tokens, tuple(claims)))
    return tightened(sentence, at, [same], sentence.fills[nearest][0])
