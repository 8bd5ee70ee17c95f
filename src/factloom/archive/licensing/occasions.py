"""A field that only one sort of row has may mean something else in another.

Where only failed tests list `defects`, "The reason was {defects}" has never been tried on a pass. And where
rows are events of several sorts, which no text names, a verb tells its sort: "struck" is no penalty. It may
also tell a field that other texts have as their verb: "given leave", where plans "were {decision}".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from factloom.archive.implied import sort_of_event
from factloom.archive.syntax.parses import ancestors, main_verb
from factloom.core.conditions import NoneOf, OneOf
from factloom.core.facts import Fact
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

        sentences = [sentence for document in documents for sentence in document]
        self._dated: dict[tuple[str, str], set[str]] = defaultdict(set)
        for _, date, deed in (one for sentence in sentences for one in _dated_verbs(sentence, fields)):
            self._dated[date, deed.field].add(deed.key)
        self._fields = fields
        self._event = sort_of_event(fields, documents)
        self._deeds = sorted({self._event, *_given_as_verbs(sentences, fields)} - {""})
        self._verbs: dict[tuple[str, str], set[str]] = defaultdict(set)
        for sentence in sentences if self._deeds else ():
            if (verb := main_verb(sentence)) is not None:
                for fact in (fact for fact in sentence.example.facts if fact.path in self._deeds):
                    self._verbs[sentence.template.terms[verb], fact.field].add(fact.key)

    def narrowed(self, sentence: Sentence) -> Sentence:
        if self._deeds and (verb := main_verb(sentence)) is not None:
            for field in self._deeds:
                seen = self._verbs[sentence.template.terms[verb], field]
                if seen and (field == self._event or len(seen) == 1):
                    sentence = tightened(sentence, verb, [OneOf(field, tuple(sorted(seen)))])
        for at, date, deed in list(_dated_verbs(sentence, self._fields)):
            test = OneOf(deed.field, tuple(sorted(self._dated[date, deed.field])))
            sentence = tightened(sentence, at, [test], sentence.fills[at][0])
        for at, slot in list(sentence.template.slots()) if self._tests else ():
            # Wording that names its field claims no more than that.
            if slot.field in self._tests and not any(
                names_field(t, slot.field) for t in sentence.template.terms if t[0] != "{"
            ):
                sentence = tightened(sentence, at, self._tests[slot.field], sentence.fills[at][0])
        return sentence


def _dated_verbs(sentence: Sentence, fields: Mapping[str, Field]) -> Iterator[tuple[int, str, Fact]]:
    """Each date of a verb that is a value. In "was {status} on {date}", it may date only one of them."""
    parse, facts = sentence.syntax or (), sentence.example.facts
    for at, slot in sentence.template.slots() if parse else ():
        verb = next((n for n in ancestors(parse, at) if parse[n].kind == "VERB"), at)
        if fields[slot.field].kind == "date" and verb != at and sentence.fills[verb]:
            deed = facts[sentence.fills[verb][0]]
            yield from [(at, slot.field, deed)] * (fields[deed.field].closed and not deed.entities)


def _given_as_verbs(sentences: Sequence[Sentence], fields: Mapping[str, Field]) -> Iterator[str]:
    """The fields of a few values whose slots are mostly verbs."""
    verbs: dict[str, list[bool]] = defaultdict(list)
    for sentence in sentences:
        parse = sentence.syntax or ()
        for at, slot in sentence.template.slots() if parse else ():
            verbs[slot.field].append(parse[at].kind == "VERB")
    few = (name for name in verbs if fields[name].closed and fields[name].values[1:])
    return (name for name in few if 2 * sum(verbs[name]) > len(verbs[name]))
