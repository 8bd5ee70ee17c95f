"""The fields that an archive gives only as somebody's word: "Prosecutors say", "allegedly".

To state such a field outright would be a new claim, and may be a libel.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from factloom.archive.syntax.parses import ancestors, root_of
from factloom.core.facts import NAME
from factloom.languages import Grammar
from factloom.proof.sentences import Document, Sentence

_MOSTLY, _ENOUGH = 2 / 3, 3


def reported_fields(documents: Sequence[Document], topic: str, grammar: Grammar) -> tuple[str, ...]:
    """In a marked archive, whoever marked a value has vouched for it."""
    mentions, reported = Counter[str](), Counter[str]()
    for sentence in (s for document in documents for s in document if s.example.row.marks is None):
        for at, _, field in sentence.template.anchors:
            mentions[field] += 1
            reported[field] += _is_reported(sentence, at, topic, grammar) and at >= start_of_the_report(
                sentence, topic, grammar
            )
    usual = (field for field, count in reported.items() if count >= max(_ENOUGH, _MOSTLY * mentions[field]))
    return tuple(sorted({*usual} - {topic, NAME}))


def start_of_the_report(sentence: Sentence, topic: str, grammar: Grammar) -> int:
    """Past a subject that names the topic: in "{name}, {age}, is accused of {offence}", the age is known."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    root = root_of(parse) if parse else 0
    heads = {n for n, node in enumerate(parse) if node.head == root and node.role in grammar.subject_roles}
    own = [n for n in range(len(parse)) if n in heads or not heads.isdisjoint(ancestors(parse, n))]
    named = f"{{{topic}}}" in terms[: len(own)] and grammar.reporting.isdisjoint(terms[: len(own)])
    return len(own) if named and own[-1] == len(own) - 1 else 0


def _is_reported(sentence: Sentence, at: int, topic: str, grammar: Grammar) -> bool:
    """What a firm says of itself is no hearsay."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    if not grammar.reporting.isdisjoint((*terms, *map(" ".join, pairwise(terms)))):
        return True
    root = root_of(parse) if parse else 0
    clauses = (parse[n] for n in ancestors(parse, at)) if parse else ()
    if not any(node.head == root and node.role in grammar.reported_roles for node in clauses):
        return False
    speakers = {
        terms[n] for n, node in enumerate(parse) if node.head == root and node.role in grammar.subject_roles
    }
    return bool(speakers - grammar.pronouns - {f"{{{topic}}}"})
