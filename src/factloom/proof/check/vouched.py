"""Wording whose meaning is known as a whole: the editor's, the archive's set sentences, and plain wording."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from factloom.core.bound import Bound
from factloom.core.notation import parse_template
from factloom.core.templates import Claim, Template
from factloom.languages import Grammar
from factloom.model.edits.guarded import GuardedWording
from factloom.model.edits.records import PhraseFinder, bare, key_of
from factloom.model.lexicon import SET_SENTENCES
from factloom.model.parts import Parts
from factloom.proof.check.points import Point
from factloom.proof.sentences import Sentence


class Vouched(Struct):
    """The `tokens` that such wording takes, what they claim and say, and whether they make a `clause`."""

    tokens: set[int] = set()
    points: list[Point] = []
    said: set[int] = set()
    clause: bool = False


class Voucher:
    def __init__(self, parts: Parts) -> None:
        self._grammar, file = parts.language.grammar, parts.edits.file
        store = parts.store
        learned = store.read(SET_SENTENCES, str) if f"{SET_SENTENCES}.jsonl" in store.files else []
        self._own = [*parts.edits.templates, *map(parse_template, learned)]
        self._sentences = PhraseFinder([bare(key_of(template)) for template in self._own])
        self._always = PhraseFinder([bare(quoted.key) for quoted in file.always])
        self._guarded = GuardedWording(file.conditions)

    def read(self, sentence: Sentence, plain: Sequence[Bound]) -> Vouched:
        """`plain` are the plain phrases for the row's facts, and so are true of it."""
        found, key = Vouched(), key_of(sentence.template)
        for n, start, end in self._sentences.find(key):
            # Within a longer sentence, other words may turn the editor's.
            if not start and end >= len(bare(key)):
                found.clause = True
                found.tokens.update(range(len(key)))
                self._take_claims(self._own[n], sentence, found)
                break
        found.tokens.update(at for _, start, end in self._always.find(key) for at in range(start, end))
        for start, end, when in self._guarded.within(sentence.template):
            found.tokens.update(range(start, end))
            found.points.append(Point(sentence, start, end, conditions=tuple(when)))
        if plain:
            self._take_plain(sentence, plain, found)
        return found

    def _take_claims(self, own: Template, sentence: Sentence, found: Vouched) -> None:
        last = len(sentence.fills)
        for claim in own.claims:
            about = _fact_of(claim, own, sentence)
            start, end = min(claim.start, last - 1), min(claim.end, last)
            found.points.append(Point(sentence, start, end, about, claim.field, conditions=claim.conditions))
            found.said.update([about] * (claim.says and about >= 0))

    def _take_plain(self, sentence: Sentence, plain: Sequence[Bound], found: Vouched) -> None:
        terms, grammar = sentence.template.terms, self._grammar
        shown = {n for fill in sentence.fills for n in fill}
        content = _content(sentence.template, grammar)
        for phrase in plain:
            words = [phrase.template.terms[at] for at in _content(phrase.template, grammar)]
            if any(phrase.fills) and (shown.isdisjoint(phrase.said) or not {*words} <= {*terms}):
                continue
            stretches = [[at for at, term in enumerate(terms) if term in phrase.template.terms]] * any(
                phrase.fills
            )
            for stretch in stretches or _stretches(words, content, terms, grammar):
                found.tokens.update(stretch)
                found.said.update(phrase.said)
                in_order = iter(terms)
                found.clause |= all(t in in_order for t in phrase.template.terms if t not in grammar.articles)


def _content(template: Template, grammar: Grammar) -> list[int]:
    small = grammar.function_words
    return [
        at for at, term in enumerate(template.terms) if term[0] != "{" and term not in small and term != ":"
    ]


def _stretches(
    words: list[str], content: list[int], terms: Sequence[str], grammar: Grammar
) -> Iterator[list[int]]:
    """Where the words stand together, and are not denied."""
    for n in range(len(content) if words else 0):
        stretch = content[n : n + len(words)]
        denied = n > 0 and terms[content[n - 1]] in grammar.negations
        if not denied and [terms[at] for at in stretch] == words:
            yield stretch


def _fact_of(claim: Claim, own: Template, sentence: Sentence) -> int:
    """The fact of the claim's field, on the entity that the slots with its variables have here."""
    facts = sentence.example.facts
    filled = zip(own.slots(), filter(None, sentence.fills), strict=False)
    alike = (
        facts[fill[0]] for (_, slot), fill in filled if claim.entities and slot.entities == claim.entities
    )
    beside = next(alike, None)
    own_facts = [
        n
        for n, fact in enumerate(facts)
        if fact.field == claim.field and (beside is None or fact.entities == beside.entities)
    ]
    true = (n for n in own_facts if all(condition.holds(facts, facts[n]) for condition in claim.conditions))
    return next(true, own_facts[0] if own_facts else -1)
