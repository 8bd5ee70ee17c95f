"""What each phrase of a sentence is about, and whether it can be moved to another sentence truthfully.

A phrase stays part of its mother's body if it holds one end of a claim, a word that names a fact
outside it, or an entity that the rest of the sentence shares and its head does not have.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from factloom.core.facts import Link
from factloom.core.templates import Template
from factloom.methods.chart.induction.commas import COMMA
from factloom.methods.chart.induction.naming import NamingWords
from factloom.methods.chart.induction.neighbours import Contacts
from factloom.methods.chart.trees import Constituent
from factloom.methods.chart.trees.brackets import MODIFIER, NOUN_PHRASE, Input
from factloom.proof.sentences import Sentence


class MovablePhrases:
    """`template` is the sentence's own, without tag indices."""

    def __init__(
        self,
        sentence: Sentence,
        template: Template,
        inputs: Sequence[Input],
        naming_words: NamingWords,
        contacts: Contacts,
    ) -> None:
        self.sentence, self.template, self.facts = sentence, template, sentence.example.facts
        self.entities = [(at, slot.entities) for at, slot in template.slots() if slot.entities]
        self.entities += [(claim.start, claim.entities) for claim in template.claims if claim.entities]
        self._inputs, self._starts = inputs, [one.start for one in inputs]
        self._indexed = any(fact.entities and fact.link is Link.INDEX for fact in self.facts)
        self._naming, self._never_bare = naming_words.naming(sentence, inputs), naming_words.never_bare
        self._names: dict[str, list[int]] = {}
        for at, named in self._naming:
            self._names.setdefault(self.facts[named[0].fact].field, []).append(at)
        self._bound = [*self._bonds(), *contacts.doubts(sentence)]
        self._heads: dict[Constituent, Input] = {}

    def within(self, phrase: Constituent) -> Sequence[Input]:
        return self._inputs[bisect_left(self._starts, phrase.start) : bisect_left(self._starts, phrase.end)]

    def is_movable(self, phrase: Constituent) -> bool:
        start, end = phrase.start, phrase.end
        for bond in self._bound:
            if len({start <= at < end for at in bond}) > 1:
                return False
        for at, named in self._naming:
            if start <= at < end and not any(start <= one.start < end for one in named):
                return False
        if not self.entities:
            return True
        inner = {entity for at, entities in self.entities if start <= at < end for entity in entities}
        inner.difference_update(self.facts[self.head(phrase).fact].entities)
        return not any(inner.intersection(names) for at, names in self.entities if not start <= at < end)

    def leans(self, phrase: Constituent) -> bool:
        """Whether it needs words outside it to say what its fact is."""
        field = self.facts[self.head(phrase).fact].field
        if places := self._names.get(field):
            return not any(phrase.start <= at < phrase.end for at in places)
        return field in self._never_bare

    def is_told(self, phrase: Constituent) -> bool:
        """Whether it leans, and this sentence has those words."""
        return self.facts[self.head(phrase).fact].field in self._names and self.leans(phrase)

    def groups(self, daughters: Sequence[Constituent]) -> tuple[int, ...]:
        """A number for each daughter, the same for those that tag indices tie; none if all are tied."""
        if not self._indexed:
            return ()
        groups = [0] * len(daughters)
        seen: list[set[str]] = []
        for n, daughter in enumerate(daughters):
            facts = [self.facts[one.fact] for one in self.within(daughter)]
            indices = {index for fact in facts if fact.link is Link.INDEX for index in fact.entities}
            tied = [group for group, earlier in enumerate(seen) if earlier & indices]
            if len(tied) > 1:
                return ()
            if indices and not tied:
                seen.append(set())
            groups[n] = tied[0] if tied else max(len(seen) - 1, 0)
            if indices:
                seen[groups[n]] |= indices
        return tuple(groups) if len(seen) > 1 else ()

    def head(self, phrase: Constituent) -> Input:
        """The leftmost input; but for a noun phrase the one that the others modify or describe."""
        if (found := self._heads.get(phrase)) is None:
            found = self._heads[phrase] = self._find_head(phrase)
        return found

    def _find_head(self, phrase: Constituent) -> Input:
        if not phrase.children:
            return self.within(phrase)[0]
        first, last = phrase.children[0], phrase.children[-1]
        if phrase.label != NOUN_PHRASE or first is last:
            return self.head(first)
        if all(child.bare or child.label == MODIFIER for child in phrase.children):
            return self.head(last)
        head = self.head(first)
        beside = last.start - first.end <= 1 and self.template.tokens[first.end : last.start] in (
            (),
            (COMMA,),
        )
        if beside and last.label == NOUN_PHRASE and not self._is_name(head):
            return other if self._is_name(other := self.head(last)) else head
        return head

    def _is_name(self, one: Input) -> bool:
        words = self.sentence.written(one.start, one.end).split()
        return len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper() and "," not in words[0]

    def _bonds(self) -> Iterator[list[int]]:
        """Tokens that must stay in one rule: a claim or a derived slot, and the slots that it rests on."""
        sentence = self.sentence
        for claim, about in zip(self.template.claims, sentence.about, strict=True):
            fields = [field for condition in claim.conditions for field in condition.fields]
            yield [*range(claim.start, claim.end), *self._slots_of([claim.field, *fields], about)]
        for at, slot in self.template.slots():
            if slot.derive and not slot.refers:
                yield [at, *self._slots_of([slot.field, *slot.others], sentence.fills[at][0])]

    def _slots_of(self, fields: Sequence[str], about: int) -> Iterator[int]:
        for at, slot in self.template.slots():
            if slot.field in fields and not slot.refers:
                fact = self.facts[self.sentence.fills[at][0]]
                unscoped = about < 0 or not (fact.entities and self.facts[about].entities)
                if unscoped or fact.shares_entity(self.facts[about]):
                    yield at
