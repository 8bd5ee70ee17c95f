"""Whether each thing among triples has its own role: the subject, or the object, of the right relation.

The words that lead up to a name tell its role. In the archive, "leader of" leads up to the subject of
`leader`, and "leader is" to its object. A name is out of place if its words are far commoner before a role
that the row gives to another thing than before any of its own.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from factloom.core.facts import NAME, Link
from factloom.core.notation import parse_template
from factloom.core.templates import Template
from factloom.model.parts import Parts
from factloom.proof.check.places import KnownPlaces
from factloom.proof.check.points import Point
from factloom.proof.sentences import Sentence

# Words belong to a role if the archive has them before it so many times, and so many times more often than
# before the name's own. Half a use is added to those, so that a role seldom seen accuses no one.
_SEEN, _COMMONER = 3, 20
_OPENING = "^"
LEAD_INS = "lead-ins"

_Words = tuple[str, ...]


class _Role(NamedTuple):
    relation: str
    subject: bool


class LeadIn(NamedTuple):
    """`lead-ins.jsonl`."""

    role: _Role
    words: _Words
    uses: int


class _Triple(NamedTuple):
    subject: str
    relation: str
    object: str

    def end(self, subject: bool) -> str:
        return self.subject if subject else self.object


def _roles(thing: str, triples: Sequence[_Triple]) -> set[_Role]:
    return {_Role(t.relation, end) for t in triples for end in (True, False) if t.end(end) == thing}


class Relations:
    def __init__(self, parts: Parts, places: KnownPlaces) -> None:
        self._grammar, self._places, self._store = parts.language.grammar, places, parts.store

    def misplaced(self, sentence: Sentence) -> Iterator[Point]:
        facts = sentence.example.facts
        linked = {n: f for n, f in enumerate(facts) if f.link is Link.TRIPLE and f.field != NAME}
        triples = {n: _Triple(f.entities[0], f.field, f.entities[1]) for n, f in linked.items()}
        for at, words in self._lead_ins(sentence.template) if triples else ():
            things = {facts[n].entities[-1] for n in sentence.fills[at] if facts[n].entities}
            own = {role for thing in things for role in _roles(thing, [*triples.values()])}
            fit = max((self._rate(words, role, 0.5) for role in own), default=1.0)
            others = {_Role(t.relation, end): n for n, t in triples.items() for end in (True, False)}
            due = max(others, key=lambda role: self._rate(words, role))
            if self._usage.get((due, words), 0) >= _SEEN and self._rate(words, due) > _COMMONER * fit:
                name = triples[others[due]].end(due.subject)[1:]
                yield Point(sentence, at, at + 1, others[due], reason=f'the row has "{name}"')

    def counted(self) -> list[LeadIn]:
        """How often any words lead up to each end of a relation. With no words, how often it is named."""
        found: Counter[tuple[_Role, _Words]] = Counter()
        for text, count in self._places.counted.items():
            if "+" not in text:
                continue
            slots = dict((template := parse_template(text)).slots())
            own = (slot for slot in slots.values() if len(slot.entities) == 2)
            triples = [_Triple(slot.entities[0], slot.field, slot.entities[1]) for slot in own]
            for at, words in (*self._lead_ins(template), *((at, ()) for at in slots)) if triples else ():
                for role in _roles(slots[at].entities[-1], triples) if slots[at].entities else ():
                    found[role, words] += count
        return [LeadIn(role, words, count) for (role, words), count in sorted(found.items())]

    @cached_property
    def _usage(self) -> dict[tuple[_Role, _Words], int]:
        """A model of format 1 has them still to count."""
        stored = f"{LEAD_INS}.jsonl" in self._store.files
        counts = self._store.read(LEAD_INS, LeadIn) if stored else self.counted()
        return {(role, words): count for role, words, count in counts}

    def _rate(self, words: _Words, role: _Role, added: float = 0) -> float:
        return (self._usage.get((role, words), 0) + added) / (self._usage.get((role, ()), 0) + 1)

    def _lead_ins(self, template: Template) -> Iterator[tuple[int, _Words]]:
        """For each name, the words from the last that means something. One that opens has those after it."""
        grammar, terms = self._grammar, template.terms
        slots = [at for at, _ in template.slots()]
        for before, (at, slot), after in zip(
            [-1, *slots], template.slots(), [*slots[1:], len(terms)], strict=False
        ):
            words = self._up_to_meaning(terms[before + 1 : at][::-1])[::-1]
            if before < 0 and not words:
                words = self._up_to_meaning(terms[at + 1 : after])
                words = words and (_OPENING, *words)
            if words and (slot.refers or not slot.derive) and grammar.conjunctions.isdisjoint(words):
                yield at, words

    def _up_to_meaning(self, terms: _Words) -> _Words:
        words = tuple(term for term in terms if term not in self._grammar.articles)
        end = next(
            (n for n, word in enumerate(words) if word not in self._grammar.function_words), len(words)
        )
        return words[: end + 1] if all(word[-1].isalpha() for word in words[: end + 1]) else ()
