"""The rules of one sentence (Varges and Mellish, sections 4.2 and 4.3).

The largest phrase around a single input gives an input rule. Wherever phrases with inputs meet,
the largest phrase that holds just those inputs gives a phrasal rule, with them as its daughters.
Inner structure is forgotten. Beyond the paper, a noun phrase or clause that holds all the inputs of
such a phrase is also split off, so that "as [president]" learns to take "president and chairman".
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.templates import Slot, Template, Token
from factloom.languages import Grammar
from factloom.methods.chart.induction.commas import COMMA, closing_commas, ends_in_aside
from factloom.methods.chart.induction.naming import NamingWords
from factloom.methods.chart.induction.needs import Needs
from factloom.methods.chart.induction.neighbours import Contacts
from factloom.methods.chart.induction.phrases import MovablePhrases
from factloom.methods.chart.records import GOAL, PHRASE, opening_of
from factloom.methods.chart.trees import Constituent
from factloom.methods.chart.trees.brackets import CLAUSE, NOUN_PHRASE, VERB_PHRASE, Input
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import parse_format


class RuleUse(Struct, frozen=True, gc=False):
    """One use of a rule; see `records.Rule`. `fields` are those of its inputs and daughters."""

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
        self.naming_words = NamingWords((sentence.template for sentence in sentences), grammar)
        self.contacts, self.needs = Contacts(sentences, grammar), Needs(sentences, grammar)

    def rules(self, sentence: Sentence, inputs: Sequence[Input], tree: Constituent) -> list[RuleUse]:
        return list(_Induction(sentence, inputs, self).rules(tree)) if inputs else []


class _Induction:
    def __init__(self, sentence: Sentence, inputs: Sequence[Input], archive: Inducer) -> None:
        self.sentence, self.facts = sentence, sentence.example.facts
        indexed = any(_indexed(fact.entities) for fact in self.facts)
        self.template = _without_indices(sentence.template) if indexed else sentence.template
        self.tokens = self.template.tokens
        self.needs = archive.needs.of(sentence, inputs)
        self.phrases = MovablePhrases(sentence, self.template, inputs, archive.naming_words, archive.contacts)

    def rules(self, phrase: Constituent) -> Iterator[RuleUse]:
        size = len(self.phrases.within(phrase))
        daughters = list(self._daughters(phrase, size)) if size > 1 else []
        yield self._use(phrase, daughters)
        while inner := self._core(phrase):
            yield self._use(phrase, [inner])
            yield self._use(phrase := inner, daughters)
        for daughter in daughters:
            yield from self.rules(daughter)

    def _core(self, phrase: Constituent) -> Constituent | None:
        """The largest noun phrase or clause of another kind within this phrase that has all its inputs."""
        label = phrase.label
        while len(phrase.children) == 1:
            phrase = phrase.children[0]
            if (
                phrase.label in (NOUN_PHRASE, CLAUSE)
                and phrase.label != label
                and self.phrases.is_movable(phrase)
            ):
                return phrase
        return None

    def _use(self, phrase: Constituent, daughters: Sequence[Constituent]) -> RuleUse:
        phrases, head = self.phrases, self.phrases.head(phrase)
        starts = {daughter.start: daughter for daughter in daughters}
        hidden = {at for daughter in daughters for at in range(daughter.start + 1, daughter.end)}
        if COMMA in self.tokens:
            hidden.update(closing_commas(phrase, daughters, self.sentence))
        kept = [at for at in range(phrase.start, phrase.end) if at not in hidden]
        free = phrase.start if phrase.label != GOAL and len(daughters) > 1 else -1
        tokens = [self._daughter(starts[at], at == free) if at in starts else self.tokens[at] for at in kept]
        if tokens[0].glued:
            tokens[0] = replace(tokens[0], glued=False)
        if COMMA in self.tokens and ends_in_aside(phrase, self.sentence):
            tokens.append(COMMA)
        claimed = any(c.start in kept and c.start not in starts for c in self.template.claims)
        claims = self.template.select(kept).claims if claimed else ()
        body = Template(tuple(tokens), tuple(claim for claim in claims if kept[claim.start] not in starts))
        own = [one for one in phrases.within(phrase) if one.start not in hidden and one.start not in starts]
        return RuleUse(
            self._category(phrase),
            body.renamed() if phrases.entities else body,
            bisect_right(kept, head.start) - 1,
            phrases.groups(daughters),
            phrases.leans(phrase),
            tuple([n for n, daughter in enumerate(daughters) if phrases.is_told(daughter)]),
            max(
                [(), *(needs for at, needs in self.needs.items() if at in kept and at not in starts)], key=len
            ),
            tuple([self.facts[one.fact].field for one in (*own, *map(phrases.head, daughters))]),
        )

    def _daughter(self, phrase: Constituent, free: bool) -> Slot:
        fact, first = self.facts[self.phrases.head(phrase).fact], self.tokens[phrase.start]
        entities = () if _indexed(fact.entities) else fact.entities
        opening = "" if free else opening_of(first)
        return Slot(self._category(phrase), entities, opening, derive=PHRASE, glued=first.glued)

    def _category(self, phrase: Constituent) -> str:
        """A name in one grammatical case cannot stand for the same name in another."""
        head = self.phrases.head(phrase)
        slot, nominal = self.tokens[head.start], phrase.label not in (GOAL, CLAUSE, VERB_PHRASE)
        declined = (
            nominal and isinstance(slot, Slot) and not slot.refers and parse_format(slot.format).declined
        )
        return f"{'_'.join((phrase.label.replace('-', ''), *(declined or ())))}-{self.facts[head.fact].field}"

    def _daughters(self, phrase: Constituent, size: int) -> Iterator[Constituent]:
        for child in phrase.children:
            if len(self.phrases.within(child)) < size and self.phrases.is_movable(child):
                yield child
            else:
                yield from self._daughters(child, size)


def _without_indices(template: Template) -> Template:
    """Tag indices are checked as edges meet, so rules from texts with and without them are the same."""

    def plain(token: Token) -> Token:
        return replace(token, entities=()) if isinstance(token, Slot) and _indexed(token.entities) else token

    claims = tuple(replace(c, entities=()) if _indexed(c.entities) else c for c in template.claims)
    return Template(tuple(map(plain, template.tokens)), claims)


def _indexed(entities: tuple[str, ...]) -> bool:
    return bool(entities) and entities[0].startswith(Link.INDEX.value)
