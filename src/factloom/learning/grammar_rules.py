"""The rules of one sentence (Varges and Mellish, sections 4.2 and 4.3).

The largest phrase around a single input gives an input rule. Wherever phrases with inputs meet,
the largest phrase that holds just those inputs gives a phrasal rule, with them as its daughters.
Inner structure is forgotten. Beyond the paper, a noun phrase or clause that holds all the inputs of
such a phrase is also split off, so that "as [president]" learns to take "president and chairman".

A phrase stays part of its mother's body if it could not be moved
truthfully: if it holds one end of a claim, a word that names a fact outside it, or an entity that
the rest of the sentence shares and its head does not have.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.templates import Slot, Template, Token, Word
from factloom.learning.grammar_signals import Signals
from factloom.learning.sentences import Sentence
from factloom.learning.trees import Input, Phrase
from factloom.learning.trees_brackets import CLAUSE, MODIFIER, NOUN_PHRASE, is_mark
from factloom.model.grammar import GOAL, PHRASE, opening_of

_COMMA = Word(",", glued=True)


class Use(Struct, frozen=True):
    """One use of a rule; see `model.grammar.Rule`. `fields` are those of its inputs and daughters."""

    category: str
    body: Template
    head: int
    groups: tuple[int, ...]
    leans: bool
    tells: tuple[int, ...]
    fields: tuple[str, ...]


def rules_of(sentence: Sentence, inputs: Sequence[Input], tree: Phrase, signals: Signals) -> list[Use]:
    return list(_Induction(sentence, inputs, signals).rules(tree)) if inputs else []


class _Induction:
    def __init__(self, sentence: Sentence, inputs: Sequence[Input], signals: Signals) -> None:
        self.sentence, self.inputs, self.facts = sentence, inputs, sentence.example.facts
        self.template = _without_indices(sentence.template)
        self.tokens = self.template.tokens
        self.naming = signals.naming(sentence, inputs)
        self.bonds = list(self._bonds())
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
        hidden.update(self._closing_commas(phrase, daughters))
        kept = [at for at in range(phrase.start, phrase.end) if at not in hidden]
        selected = self.template.select(kept)

        tokens = list(selected.tokens)
        for place, at in enumerate(kept):
            if at in starts:
                free = not place and phrase.label != GOAL and len(daughters) > 1
                tokens[place] = self._daughter(daughters[starts[at]], heads[starts[at]], free)
        if tokens[0].glued:
            tokens[0] = replace(tokens[0], glued=False)
        if self._ends_in_aside(phrase):
            tokens.append(_COMMA)
        claims = tuple(claim for claim in selected.claims if kept[claim.start] not in starts)
        own = [one for one in within if one.start not in hidden and one.start not in starts]
        return Use(
            self._category(phrase, head),
            Template(tuple(tokens), claims).renamed(),
            max(place for place, at in enumerate(kept) if at <= head.start),
            self._groups(daughters),
            self._leans(phrase, head),
            tuple(n for n, daughter in enumerate(daughters) if self._leans(daughter, heads[n])),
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
        """The leftmost input, but for a noun phrase the one that its other inputs modify."""
        while phrase.children:
            first = phrase.children[0]
            modifiers = all(child.bare or child.label == MODIFIER for child in phrase.children)
            phrase = phrase.children[-1] if phrase.label == NOUN_PHRASE and modifiers else first
        return self._within(phrase)[0]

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
        field = self.facts[head.fact].field
        places = [at for at, named in self.naming if self.facts[named[0].fact].field == field]
        return bool(places) and not any(phrase.start <= at < phrase.end for at in places)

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

    def _ends_in_aside(self, phrase: Phrase) -> bool:
        """Whether the phrase ends in a part that a comma opens. Its rule then closes that part itself."""
        while phrase.label != GOAL and not is_mark(self.tokens[phrase.end - 1]):
            last = phrase.children[-1] if phrase.children else None
            if last and last.end == phrase.end and len(self._within(last)) == len(self._within(phrase)):
                phrase = last
                continue
            after = last.start - 1 if last and last.end == phrase.end else last.end if last else phrase.start
            return _COMMA in self.tokens[max(after, phrase.start) : after + 1 if last else phrase.end]
        return False

    def _closing_commas(self, phrase: Phrase, daughters: Sequence[Phrase]) -> Iterator[int]:
        """Commas that only close an aside of the daughter before them, which another may not have."""
        for daughter, following in zip(daughters, [*daughters[1:], None], strict=False):
            at = daughter.end
            if at + 1 >= phrase.end or self.tokens[at] != _COMMA:
                continue
            if any(claim.start <= at < claim.end for claim in self.template.claims):
                continue
            mother, last = phrase, daughter
            while (inner := next((c for c in mother.children if c.start <= at < c.end), None)) is not None:
                mother = inner
            label = following.label if following and following.start == at + 1 else ""
            aside = False
            while not aside and last.children and last.children[-1].end == at:
                aside, last = self._ends_in_aside(last), last.children[-1]
            adjoins = len(mother.children) <= 2 and mother.children[0].label == mother.label
            # A title such as "manager, northern sales" is closed likewise.
            in_value = isinstance(self.tokens[at - 1], Slot) and ", " in self.sentence.written(at - 1, at)
            if (in_value and label == "PP") or (
                (aside or self._ends_in_aside(last)) and not adjoins and label != daughter.label
            ):
                yield at


def _without_indices(template: Template) -> Template:
    """Tag indices are checked as edges meet, so rules from texts with and without them are the same."""

    def plain(token: Token) -> Token:
        return replace(token, entities=()) if isinstance(token, Slot) and _indexed(token.entities) else token

    claims = tuple(replace(c, entities=()) if _indexed(c.entities) else c for c in template.claims)
    return Template(tuple(map(plain, template.tokens)), claims)


def _indexed(entities: tuple[str, ...]) -> bool:
    return bool(entities) and entities[0].startswith(Link.INDEX.value)
