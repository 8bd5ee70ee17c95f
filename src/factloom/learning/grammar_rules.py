"""The rules of one sentence (Varges and Mellish, sections 4.2 and 4.3).

The largest phrase around a single input gives an input rule. Wherever phrases with inputs meet,
the largest phrase that holds just those inputs gives a phrasal rule, with them as its daughters.
Inner structure is forgotten. Beyond the paper, a noun phrase or clause that holds all the inputs of
such a phrase is also split off, so that "as [president]" learns to take "president and chairman".

A phrase stays part of its mother's body if it could not be moved truthfully: if it holds one end of
a claim, a word that names a fact outside it, or an entity that the rest of the sentence shares and
its head does not have.
"""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.templates import Slot, Template, Token
from factloom.languages import Grammar
from factloom.learning.grammar_commas import COMMA, closing_commas, ends_in_aside
from factloom.learning.grammar_needs import Needs
from factloom.learning.grammar_neighbours import Contacts
from factloom.learning.grammar_signals import Signals
from factloom.learning.sentences import Sentence
from factloom.learning.trees import Phrase
from factloom.learning.trees_brackets import CLAUSE, MODIFIER, NOUN_PHRASE, Input
from factloom.model.grammar import GOAL, PHRASE, opening_of


class Use(Struct, frozen=True):
    """One use of a rule; see `model.grammar.Rule`. `fields` are those of its inputs and daughters."""

    category: str
    body: Template
    head: int
    groups: tuple[int, ...]
    leans: bool
    tells: tuple[int, ...]
    needs: tuple[str, ...]
    fields: tuple[str, ...]


class Inducer:
    """Takes sentences apart, with what the whole archive shows about their words."""

    def __init__(self, sentences: Collection[Sentence], grammar: Grammar) -> None:
        self.signals = Signals((sentence.template for sentence in sentences), grammar)
        self.contacts, self.needs = Contacts(sentences, grammar), Needs(sentences, grammar)

    def rules(self, sentence: Sentence, inputs: Sequence[Input], tree: Phrase) -> list[Use]:
        return list(_Induction(sentence, inputs, self).rules(tree)) if inputs else []


class _Induction:
    def __init__(self, sentence: Sentence, inputs: Sequence[Input], archive: Inducer) -> None:
        self.sentence, self.inputs, self.facts = sentence, inputs, sentence.example.facts
        self.template = _without_indices(sentence.template)
        self.tokens = self.template.tokens
        self.naming, self.never_bare = archive.signals.naming(sentence, inputs), archive.signals.never_bare
        self.needs = archive.needs.of(sentence, inputs)
        self.bonds = [*self._bonds(), *archive.contacts.doubts(sentence)]
        self.entities = [(at, slot.entities) for at, slot in self.template.slots() if slot.entities]
        self.entities += [(claim.start, claim.entities) for claim in self.template.claims if claim.entities]

    def rules(self, phrase: Phrase) -> Iterator[Use]:
        size = len(self._within(phrase))
        daughters = list(self._daughters(phrase, size)) if size > 1 else []
        yield self._use(phrase, daughters)
        while inner := self._core(phrase):
            yield self._use(phrase, [inner])
            yield self._use(phrase := inner, daughters)
        for daughter in daughters:
            yield from self.rules(daughter)

    def _core(self, phrase: Phrase) -> Phrase | None:
        """The largest noun phrase or clause of another kind within this phrase that has all its inputs."""
        label = phrase.label
        while len(phrase.children) == 1:
            phrase = phrase.children[0]
            if phrase.label in (NOUN_PHRASE, CLAUSE) and phrase.label != label and self._movable(phrase):
                return phrase
        return None

    def _use(self, phrase: Phrase, daughters: Sequence[Phrase]) -> Use:
        within, head = self._within(phrase), self._head(phrase)
        heads = [self._head(daughter) for daughter in daughters]
        starts = {daughter.start: n for n, daughter in enumerate(daughters)}
        hidden = {at for daughter in daughters for at in range(daughter.start + 1, daughter.end)}
        hidden.update(closing_commas(phrase, daughters, self.sentence))
        kept = [at for at in range(phrase.start, phrase.end) if at not in hidden]
        selected = self.template.select(kept)

        tokens = list(selected.tokens)
        for place, at in enumerate(kept):
            if at in starts:
                free = not place and phrase.label != GOAL and len(daughters) > 1
                tokens[place] = self._daughter(daughters[starts[at]], heads[starts[at]], free)
        if tokens[0].glued:
            tokens[0] = replace(tokens[0], glued=False)
        if ends_in_aside(phrase, self.sentence):
            tokens.append(COMMA)
        claims = tuple(claim for claim in selected.claims if kept[claim.start] not in starts)
        own = [one for one in within if one.start not in hidden and one.start not in starts]
        return Use(
            self._category(phrase, head),
            Template(tuple(tokens), claims).renamed(),
            max(place for place, at in enumerate(kept) if at <= head.start),
            self._groups(daughters),
            self._leans(phrase, head),
            tuple(n for n, daughter in enumerate(daughters) if self._told(daughter, heads[n])),
            max((self.needs.get(at, ()) for at in kept if at not in starts), key=len, default=()),
            tuple(self.facts[one.fact].field for one in (*own, *heads)),
        )

    def _daughter(self, phrase: Phrase, head: Input, free: bool) -> Slot:
        fact, first = self.facts[head.fact], self.tokens[phrase.start]
        entities = () if fact.link is Link.INDEX else fact.entities
        opening = "" if free else opening_of(first)
        return Slot(self._category(phrase, head), entities, opening, derive=PHRASE, glued=first.glued)

    def _category(self, phrase: Phrase, head: Input) -> str:
        return f"{phrase.label.replace('-', '')}-{self.facts[head.fact].field}"

    def _within(self, phrase: Phrase) -> list[Input]:
        return [one for one in self.inputs if phrase.start <= one.start < phrase.end]

    def _head(self, phrase: Phrase) -> Input:
        """The leftmost input; but for a noun phrase the one that the others modify or describe."""
        if not phrase.children:
            return self._within(phrase)[0]
        first, last = phrase.children[0], phrase.children[-1]
        if phrase.label != NOUN_PHRASE or first is last:
            return self._head(first)
        if all(child.bare or child.label == MODIFIER for child in phrase.children):
            return self._head(last)
        head = self._head(first)
        beside = last.start - first.end <= 1 and self.tokens[first.end : last.start] in ((), (COMMA,))
        if beside and last.label == NOUN_PHRASE and not self._is_name(head):
            return other if self._is_name(other := self._head(last)) else head
        return head

    def _is_name(self, one: Input) -> bool:
        words = self.sentence.written(one.start, one.end).split()
        return len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper() and "," not in words[0]

    def _daughters(self, phrase: Phrase, size: int) -> Iterator[Phrase]:
        for child in phrase.children:
            if len(self._within(child)) < size and self._movable(child):
                yield child
            else:
                yield from self._daughters(child, size)

    def _movable(self, phrase: Phrase) -> bool:
        start, end = phrase.start, phrase.end
        if any(len({start <= at < end for at in bond}) > 1 for bond in self.bonds):
            return False
        for at, named in self.naming:
            if start <= at < end and not any(start <= one.start < end for one in named):
                return False
        inner = {entity for at, entities in self.entities if start <= at < end for entity in entities}
        if inner:
            inner.difference_update(self.facts[self._head(phrase).fact].entities)
        return not any(inner.intersection(names) for at, names in self.entities if not start <= at < end)

    def _leans(self, phrase: Phrase, head: Input) -> bool:
        places = self._names(head)
        named = bool(places) or self.facts[head.fact].field in self.never_bare
        return named and not any(phrase.start <= at < phrase.end for at in places)

    def _told(self, phrase: Phrase, head: Input) -> bool:
        return bool(self._names(head)) and self._leans(phrase, head)

    def _names(self, head: Input) -> list[int]:
        field = self.facts[head.fact].field
        return [at for at, named in self.naming if self.facts[named[0].fact].field == field]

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

    def _groups(self, daughters: Sequence[Phrase]) -> tuple[int, ...]:
        """A number for each daughter, the same for those that tag indices tie; none if all are tied."""
        groups = [0] * len(daughters)
        seen: list[set[str]] = []
        for n, daughter in enumerate(daughters):
            facts = [self.facts[one.fact] for one in self._within(daughter)]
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


def _without_indices(template: Template) -> Template:
    """Tag indices are checked as edges meet, so rules from texts with and without them are the same."""

    def plain(token: Token) -> Token:
        return replace(token, entities=()) if isinstance(token, Slot) and _indexed(token.entities) else token

    claims = tuple(replace(c, entities=()) if _indexed(c.entities) else c for c in template.claims)
    return Template(tuple(map(plain, template.tokens)), claims)


def _indexed(entities: tuple[str, ...]) -> bool:
    return bool(entities) and entities[0].startswith(Link.INDEX.value)
