"""A field that only one sort of row has may mean something else in another.

Where only failed tests list `defects`, "The reason was {defects}" has never been tried on a pass.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from factloom.core.conditions import NoneOf
from factloom.model.records import Field
from factloom.proof.claims.readings import tightened
from factloom.proof.claims.stems import names_field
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

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, slot in list(sentence.template.slots()) if self._tests else ():
            # Wording that names its field claims no more than that.
            if slot.field in self._tests and not any(
                names_field(t, slot.field) for t in sentence.template.terms if t[0] != "{"
            ):
                sentence = tightened(sentence, at, self._tests[slot.field], sentence.fills[at][0])
        return sentence
