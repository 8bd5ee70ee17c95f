"""Fields that tell who wrote a text, and nothing of what is true in it.

Where each branch has its own writer, "footfall", "totalled" and even "in" all go with one branch. No word
of those depends on the branch. A value that matters changes how a few other fields are told, as `status`
does a date. A writer changes how nearly all of them are.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from factloom.archive.licensing.shares import ALWAYS
from factloom.core.templates import Slot
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.sentences import Document
from factloom.proof.values.matches import spread

# Two texts by one hand put a value in the same words so many times as often as two texts by different ones.
_ALIKE = 2
# So many pairs of texts with one value, and so many other fields, can show that.
_PAIRS, _FIELDS = 10, 3
_SAMPLE = 500

Place = tuple[str, ...]


def find_hands(documents: Sequence[Document], language: Language) -> tuple[str, ...]:
    texts = spread([d for d in documents if d and not d[0].example.row.marks], _SAMPLE)
    places = [_places(text) for text in texts]
    rows = [{f.field: f.key for f in text[0].example.facts if f.path == f.field} for text in texts]
    found = set()
    for field in _names(texts, language):
        uses: dict[str, list[tuple[str, Place]]] = defaultdict(list)
        for row, own in zip(rows, places, strict=True):
            for other in own.keys() - {field} if field in row else ():
                uses[other].append((row[field], own[other]))
        verdicts = [alike for own in uses.values() if (alike := _follows(own)) is not None]
        if len(verdicts) >= _FIELDS and 2 * sum(verdicts) > len(verdicts):
            found.add(field)
    return tuple(sorted(found))


def _names(texts: Sequence[Document], language: Language) -> Iterable[str]:
    """The fields that may stand for a writer: a byline, or a proper name that most texts print."""
    book, printed = phrase_book(language.code), Counter[str]()
    for text in texts:
        slots = ((slot, s.written(at, at + 1)) for s in text for at, slot in s.template.slots())
        printed.update({slot.field for slot, name in slots if not (slot.derive or name.islower())})
    worded = {f.field for text in texts for f in text[0].example.facts if f.value[0].isalpha()}
    named = {field for field in worded if printed[field] >= ALWAYS * len(texts)}
    if language.grammar.capitalises_nouns:
        named = {field for field in named if book.names_a("regular", field)}
    named = {field for field in named if not (book.names_a("kind", field) or book.names_a("verdict", field))}
    bylines = {field for field in worded if book.names_a("byline", field)}
    return named | bylines


def _places(text: Document) -> Mapping[str, Place]:
    """The words on each side of each field's first slot."""
    found: dict[str, Place] = {}
    for sentence in text:
        terms = ("", *sentence.template.terms, "")
        for at, token in enumerate(sentence.template.tokens):
            if isinstance(token, Slot) and not token.derive:
                found.setdefault(token.field, (terms[at], terms[at + 2]))
    return found


def _follows(uses: Sequence[tuple[str, Place]]) -> bool | None:
    """Whether texts that share a value agree on a place far more than others. None if too few share one."""
    same = _pairs(value for value, _ in uses)
    other = len(uses) * (len(uses) - 1) // 2 - same
    if min(same, other) < _PAIRS:
        return None
    within = _pairs(uses)
    return (
        within / same > _ALIKE * (_pairs(place for _, place in uses) - within) / other and within >= _FIELDS
    )


def _pairs(things: Iterable[object]) -> int:
    return sum(n * (n - 1) // 2 for n in Counter(things).values())
