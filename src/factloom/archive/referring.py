"""Pronouns become slots, so that they are printed only where their thing has been named.

A gendered pronoun that no field decides gives way to the name.
"""

from collections import Counter

from msgspec.structs import replace

from factloom.archive.licensing.mistakes import UNUSUAL
from factloom.core.facts import NAME
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot, Template, Word
from factloom.languages import Grammar
from factloom.proof.sentences import Fault, Sentence

UNNAMED = "speaks of something that it does not name"


class Referrer:
    def __init__(self, documents: list[list[Sentence]], topic: str, grammar: Grammar) -> None:
        self._topic, self._grammar = topic, grammar
        names = Counter(
            replace(slot, entities=(), glued=False)
            for document in documents
            for sentence in document
            for _, slot in sentence.template.slots()
            if slot.field == topic and not slot.many and slot.derive in ("", SHORT_NAME)
        )
        ranked = [slot for slot, _ in names.most_common()]
        short = [slot for slot in ranked if slot.derive and topic != NAME]
        self._name = (short or ranked or [Slot(topic)])[0]
        pronouns = (grammar.pronouns | grammar.plural_pronouns) - grammar.gendered
        openers = (sentence.template.terms[0] for document in documents for sentence in document[1:])
        used = Counter(word for word in openers if word in pronouns)
        # Where nearly all writers call the topic "it", the few who say "they" do not set the style.
        self._odd = {word for word in pronouns if used[word] + 1 < 0.2 * used.total()}
        if topic != NAME and self._odd & grammar.plural_pronouns:
            self._odd |= grammar.plural_possessives
        # How often the subject of each field is spoken of as a person, less how often as a thing.
        self.personal: Counter[str] = Counter()

    def resolved(self, sentence: Sentence) -> Sentence:
        grammar = self._grammar
        tokens, fills = list(sentence.template.tokens), list(sentence.fills)
        claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        for n, token in enumerate(tokens):
            if not isinstance(token, Word) or not self._is_reference(sentence, n, token.text.lower()):
                continue
            word = token.text.lower()
            referent = self._referent(sentence, n)
            if referent is None:
                continue
            fact = sentence.example.facts[referent]
            for other in sentence.example.facts:
                if other.entities[:1] == fact.entities[:1]:
                    self.personal[other.field] += 1 if word in grammar.gendered else -1
            if word not in grammar.gendered or n in claimed:
                tokens[n] = Slot(fact.field, fact.entities, word, derive=PRONOUN, glued=token.glued)
            elif word not in grammar.possessives:
                tokens[n] = replace(self._name, entities=fact.entities, glued=token.glued)
            else:
                continue
            fills[n] = (referent,)
            break
        template = Template(tuple(tokens), sentence.template.claims)
        resolved = replace(sentence, template=template, fills=tuple(fills))
        odd = [Fault(n, n + 1, UNUSUAL) for n, word in enumerate(template.terms) if word in self._odd]
        return replace(resolved, faults=(*sentence.faults, *odd, *_unnamed(resolved)))

    def _is_reference(self, sentence: Sentence, n: int, word: str) -> bool:
        grammar = self._grammar
        if sentence.position == 0:
            return False
        if word not in grammar.pronouns | grammar.plural_pronouns:
            return n == 0 and word in grammar.possessives
        if sentence.syntax is None:
            return n == 0
        node = sentence.syntax[n]
        return node.role in grammar.subject_roles and sentence.syntax[node.head].head == node.head

    def _referent(self, sentence: Sentence, at: int) -> int | None:
        facts = sentence.example.facts
        if self._topic != NAME:
            return next((n for n, fact in enumerate(facts) if fact.field == self._topic), None)
        named = {slot.entities[-1] for n, slot in sentence.template.slots() if slot.entities and n < at}
        subjects = [slot.entities[0] for _, slot in sentence.template.slots() if len(slot.entities) == 2]
        if not subjects or subjects[0] in named:
            return None
        return next(n for n, f in enumerate(facts) if f.field == NAME and f.entities[0] == subjects[0])


def _unnamed(sentence: Sentence) -> list[Fault]:
    """The slots of triples whose subject the sentence leaves to the reader."""
    facts = sentence.example.facts
    slots = [
        (n, slot) for n, slot in sentence.template.slots() if facts[sentence.fills[n][0]].link.value == "="
    ]
    named = {slot.entities[-1] for _, slot in slots}
    return [Fault(n, n + 1, UNNAMED) for n, slot in slots if slot.entities[0] not in named]
