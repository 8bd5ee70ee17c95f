"""A field that tells how a matter ended bears on every deed in its text.

An archive of convictions has tried "was found guilty" and "was jailed" only on the sentences that it has.
Neither is known to suit "acquitted". So a verb keeps to the verdicts of the archive, or to the one
that it always came with. If it is in nearly every text of that one, and they never print it, it says it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from factloom.archive.licensing.shares import HABIT
from factloom.core.conditions import Condition, Either, Has, OneOf
from factloom.core.facts import list_of
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.model.records import Field
from factloom.proof.claims.readings import saying, tightened
from factloom.proof.sentences import Document, Sentence

# So many texts show that a verb goes with one verdict, and so many verdicts that it goes with any.
_ENOUGH = 3


class Verdicts:
    def __init__(
        self, documents: Sequence[Document], fields: Mapping[str, Field], language: Language
    ) -> None:
        book = phrase_book(language.code)
        few = (f for f in fields.values() if f.closed and f.kind in ("name", "words") and not list_of(f.name))
        self._fields = {field.name: field for field in few if book.names_a("verdict", field.name)}
        self._seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._texts, self._told = Counter[tuple[str, str]](), set[tuple[str, str]]()
        for document in filter(None, documents) if self._fields else ():
            verbs = {verb for sentence in document for _, verb in self._verbs(sentence)}
            for n, fact in enumerate(document[0].example.facts):
                if fact.path in self._fields:
                    self._texts[fact.field, fact.key] += 1
                    if any(n in sentence.said for sentence in document):
                        self._told.add((fact.field, fact.key))
                    for verb in verbs:
                        self._seen[verb, fact.field][fact.key] += 1

    def narrowed(self, sentence: Sentence) -> Sentence:
        verdicts = [(n, fact) for n, fact in enumerate(sentence.example.facts) if fact.path in self._fields]
        for n, fact in verdicts:
            name, own = fact.field, (fact.field, fact.key)
            for at, verb in list(self._verbs(sentence)):
                seen = self._seen[verb, name]
                if name in sentence.template.says and len(seen) >= _ENOUGH:
                    continue
                if len(seen) == 1 and seen.total() >= max(_ENOUGH, HABIT * self._texts[own]):
                    sentence = tightened(sentence, at, [OneOf(name, (fact.key,))], n)
                    owed = _is_owed(self._fields[name]) and own not in self._told
                    sentence = saying(sentence, at, n) if owed else sentence
                else:
                    sentence = tightened(sentence, at, [_tried(self._fields[name])])
        return sentence

    @staticmethod
    def _verbs(sentence: Sentence) -> Iterator[tuple[int, str]]:
        for at, node in enumerate(sentence.syntax or ()):
            if node.kind == "VERB" and not sentence.fills[at]:
                yield at, sentence.template.terms[at]


def _is_owed(field: Field) -> bool:
    """Whether every text must say it. Otherwise a rule already passes over the values that no text prints."""
    return field.role == "usual" and not (field.unless or field.tell)


def _tried(field: Field) -> Condition:
    return Either(((OneOf(field.name, field.values),), (Has((field.name,), present=False),)))
