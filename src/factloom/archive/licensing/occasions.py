"""A field that only one sort of row has may mean something else in another.

Where only failed tests list `defects`, "The reason was {defects}" has never been tried on a pass. And where
rows are events of several sorts, which no text names, a verb tells its sort: "struck" is no penalty.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from factloom.archive.implied import sort_of_event
from factloom.archive.syntax.parses import main_verb
from factloom.core.conditions import NoneOf, OneOf
from factloom.languages.stems import names_field
from factloom.model.records import Field
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence

# A field sorts the rows if it has so few values. Each sort needs so many rows.
_FEW_VALUES, _ENOUGH = 4, 8
_NEARLY_ALL = 0.9


class Occasions:
    def __init__(self, documents: Sequence[Document], fields: Mapping[str, Field]) -> None:
        said = (field for field in fields.values() if field.closed and field.role == "usual")
        sorting = {field.name for field in said if len(field.values) <= _FEW_VALUES}
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        having: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for facts in (document[0].example.facts for document in documents if document):
            own = {fact.field for fact in facts if not fact.entities}
            for fact in (fact for fact in facts if fact.path in sorting):
                rows[fact.field][fact.key] += 1
                for field in own:
                    having[field, fact.field][fact.key] += 1
        self._tests: dict[str, list[NoneOf]] = defaultdict(list)
        for (field, sort), seen in sorted(having.items()):
            (key, count), *others = seen.items()
            without = tuple(sorted(k for k, n in rows[sort].items() if k != key and n >= _ENOUGH))
            if without and not others and count >= max(_ENOUGH, _NEARLY_ALL * rows[sort][key]):
                self._tests[field].append(NoneOf(sort, without))

        self._event = sort_of_event(fields, documents)
        self._verbs: dict[str, set[str]] = defaultdict(set)
        for sentence in (sentence for document in documents for sentence in document if self._event):
            if (verb := main_verb(sentence)) is not None:
                own_facts = (fact for fact in sentence.example.facts if fact.path == self._event)
                self._verbs[sentence.template.terms[verb]].update(fact.key for fact in own_facts)

    def narrowed(self, sentence: Sentence) -> Sentence:
        verb = main_verb(sentence) if self._event else None
        if verb is not None and (sorts := self._verbs[sentence.template.terms[verb]]):
            sentence = tightened(sentence, verb, [OneOf(self._event, tuple(sorted(sorts)))])
        for at, slot in list(sentence.template.slots()) if self._tests else ():
            # Wording that names its field claims no more than that.
            if slot.field in self._tests and not any(
                names_field(t, slot.field) for t in sentence.template.terms if t[0] != "{"
            ):
                sentence = tightened(sentence, at, self._tests[slot.field], sentence.fills[at][0])
        return sentence
