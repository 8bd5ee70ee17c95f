"""Boilerplate and placeholder text, which say nothing of their rows and so teach nothing."""

from collections import defaultdict

from msgspec.structs import replace

from factloom.archive.syntax.parses import without
from factloom.core.facts import Facts
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.sentences import Fault, Sentence

BOILERPLATE = "stands in many unrelated texts, and says nothing of their rows"

_MANY_ROWS = 5
_DATELINE_MARKS = frozenset(":-–—")


def without_boilerplate(documents: list[list[Sentence]], language: Language) -> list[list[Sentence]]:
    """Placeholder text goes, and so does boilerplate that hides how a text begins.

    Boilerplate further on is only marked, so that an editor can still declare it true.
    """
    rows: dict[tuple[str, ...], set[Facts]] = defaultdict(set)
    for document in documents:
        for sentence in filter(_is_bare, document):
            rows[sentence.template.terms].add(sentence.example.facts)
    book = phrase_book(language.code)
    cleaned: list[list[Sentence]] = []
    for document in documents:
        kept: list[Sentence] = []
        for sentence in (*map(_without_dateline, document[:1]), *document[1:]):
            terms = sentence.template.terms
            if book.is_a("dummy", " ".join(terms)):
                break  # what follows "Lorem ipsum" is more of the same
            if not _is_bare(sentence) or len(rows[terms]) < _MANY_ROWS:
                kept.append(replace(sentence, position=len(kept)))
            elif kept:
                faults = (*sentence.faults, Fault(0, len(terms), BOILERPLATE))
                kept.append(replace(sentence, position=len(kept), faults=faults))
        cleaned.append(kept)
    return cleaned if any(cleaned) else documents


def _without_dateline(sentence: Sentence) -> Sentence:
    """A label in capitals before the first sentence, "ORBO -" or "URGENT:", is no part of its grammar."""
    terms = sentence.template.terms
    mark = next((n for n, term in enumerate(terms[:-1]) if term in _DATELINE_MARKS), 0)
    if not mark or any(sentence.fills[:mark]) or sentence.template.tokens[mark + 1].glued:
        return sentence
    label = sentence.written(0, mark)
    bare = (
        label.isupper()
        and len(label) > 3
        and not any(c.says and c.start < mark for c in sentence.template.claims)
    )
    # "EPC: {band}" names its value.
    return without(sentence, {*range(mark + 1)}) if bare and not sentence.fills[mark + 1] else sentence


def _is_bare(sentence: Sentence) -> bool:
    return not (sentence.template.claims or any(sentence.fills) or sentence.block == "heading")
