"""Clauses that answer a yes/no field by its name: "A router is included", "Hunde sind nicht erlaubt".

Writers tell a yes or a no in so many ways that no count can show what each means. No count is needed where
a clause has only the field's name, a denial for a no, and the language's own words for having or allowing.
"Parking is free" is no such clause. Each becomes a set sentence, even if it stood in a longer one.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from factloom.archive.house_style import STOPS, HouseStyle
from factloom.archive.syntax.parses import is_clause, without
from factloom.core.conditions import OneOf
from factloom.core.templates import Claim, Template
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import names_field, pieces
from factloom.model.records import Field
from factloom.proof.sentences import Document, Sentence

_BREAKS = STOPS | {",", ";"}


def answer_sentences(
    documents: Sequence[Document], fields: Mapping[str, Field], style: HouseStyle, grammar: Grammar
) -> list[Sentence]:
    """Each stands once, so that it gives way to usual wording. One that some row contradicts is left out."""
    flags = [field.name for field in fields.values() if field.kind == "flag" and field.role == "usual"]
    uses: dict[tuple[str, ...], list[Sentence | None]] = {}
    for sentence in (sentence for document in documents for sentence in document if flags):
        for clause in _clauses(sentence, grammar):
            terms = sentence.template.terms[clause.start : clause.stop]
            if len(named := [field for field in flags if _answers(terms, field, grammar)]) == 1:
                uses.setdefault(terms, []).append(_by_itself(sentence, clause, named[0], grammar))
    return [style.recased(first, True) for first, *rest in uses.values() if first and all(rest)]


def _clauses(sentence: Sentence, grammar: Grammar) -> Iterator[range]:
    """The stretches that print nothing and could stand alone, as the archive's sentences go."""
    terms, parse = sentence.template.terms, sentence.syntax
    if sentence.line or terms[-1] not in STOPS - {"?"}:
        return
    joints = _BREAKS | grammar.conjunctions | (grammar.contrasts - grammar.idle)
    edges = [-1, *(n for n, term in enumerate(terms) if term in joints)]
    for clause in (range(a + 1, b) for a, b in pairwise(edges) if b > a + 1):
        if any(sentence.fills[n] for n in clause):
            continue
        if len(clause) == len(terms) - 1:
            yield clause
        elif parse and is_clause(parse, grammar):
            verbs = [n for n in clause if parse[n].finite]
            subjects = (
                n for n in clause if parse[n].role in grammar.subject_roles and parse[n].head in clause
            )
            # One that opens with its verb has lost what stood before that.
            yield from [clause] * (
                len(verbs) == 1 and verbs[0] > clause.start and any(True for _ in subjects)
            )
        elif parse and len(clause) > 1 and not any(node.finite for node in parse):
            yield from [clause] * (terms[clause.start] not in grammar.prepositions)


def _answers(terms: Sequence[str], field: str, grammar: Grammar) -> bool:
    spare = grammar.function_words | grammar.answering | grammar.idle | {"-"}
    # The "incl" of `drinks_incl` is one of those words, cut short.
    name = [
        p for p in pieces(field) if p not in spare and not any(w.startswith(p) for w in grammar.answering)
    ]
    own = [term for term in terms if term not in spare and term not in grammar.negations]
    whole = all(any(names_field(term, part) for term in own) for part in name)
    leans = not (grammar.relatives | grammar.additions).isdisjoint(terms)
    known = all(names_field(term, field) for term in own)
    return bool(own) and whole and known and not leans and grammar.negations.isdisjoint(name)


def _by_itself(sentence: Sentence, clause: range, field: str, grammar: Grammar) -> Sentence | None:
    """None if its row has another answer."""
    terms = sentence.template.terms
    answer = NO if sum(terms[n] in grammar.negations for n in clause) % 2 else YES
    about = next((n for n, fact in enumerate(sentence.example.facts) if fact.path == field), -1)
    if about < 0 or sentence.example.facts[about].value != answer:
        return None
    bare = replace(sentence, template=Template(sentence.template.tokens), about=(), faults=())
    alone = without(bare, {*range(len(terms) - 1)} - {*clause})
    claim = Claim(0, len(clause), (OneOf(field, (answer,)),), field, says=True)
    return replace(alone, template=Template(alone.template.tokens, (claim,)), about=(about,))
