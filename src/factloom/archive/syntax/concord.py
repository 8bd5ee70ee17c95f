"""Tie each word that shows a gender to the field whose value it agrees with, however far away that stands.

In "Cette {kind} est à louer. Elle est proposée à {rent}", three words hold only for a feminine kind. A word
agrees with a field if, beside the same head, it has the gender of the row's value nearly every time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.facts import Link
from factloom.core.templates import Template, Word
from factloom.languages.declension import GENITIVE, Declension
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Node, Sentence
from factloom.spelling.formats import format_of

# A word, and the term that it hangs on.
Use = tuple[str, str]
# For each field, the gender of each of its values.
Genders = Mapping[str, Mapping[str, str]]

_GENDER = re.compile(r"Gender=(\w+)(?!.*Number=Plur)")
_AGREEING = ("ADJ", "AUX", "DET", "PRON", "VERB")
# The parser gives a few values the wrong gender.
_NEARLY_ALWAYS = 0.85


def with_concord(documents: list[list[Sentence]], declension: Declension) -> list[list[Sentence]]:
    if declension.cases:
        documents = [[_with_genitives(sentence, declension) for sentence in own] for own in documents]
    sentences = [sentence for document in documents for sentence in document if sentence.syntax]
    genders = _genders(sentences)
    shown: dict[Use, Counter[str]] = defaultdict(Counter)
    beside: dict[tuple[Use, str], Counter[str]] = defaultdict(Counter)
    for sentence in sentences if genders else ():
        for _, use, gender in _uses(sentence):
            shown[use].update([gender] if gender else [])
            for fact in sentence.example.facts:
                if own := genders.get(fact.field, {}).get(fact.key):
                    beside[use, fact.field][own] += 1
    ties: dict[Use, OneOf] = {}
    for (use, field), found in beside.items():
        gender, count = found.most_common(1)[0]
        if shown[use][gender] and count >= _NEARLY_ALWAYS * found.total():
            ties[use] = OneOf(field, tuple(sorted(k for k, own in genders[field].items() if own == gender)))
    return [[_tied(sentence, ties) for sentence in document] for document in documents] if ties else documents


def _with_genitives(sentence: Sentence, declension: Declension) -> Sentence:
    """Where one ending serves two cases, a name that qualifies the noun after it is in the genitive."""
    parse, tokens = sentence.syntax or (), list(sentence.template.tokens)
    for at, slot in sentence.template.slots() if parse else ():
        cases, head = format_of(slot).declined, parse[at].head
        qualifies = head > at and parse[head].kind in ("NOUN", "PROPN") and parse[at].role.startswith("nmod")
        value = sentence.example.facts[sentence.fills[at][0]].value
        if cases and qualifies and GENITIVE in declension.readings(value, sentence.written(at, at + 1)):
            tokens[at] = replace(slot, format=slot.format.replace("/".join(cases), GENITIVE))
    return replace(sentence, template=Template(tuple(tokens), sentence.template.claims))


def _genders(sentences: Sequence[Sentence]) -> Genders:
    """Of the fields that hold common nouns of several genders. A value's article has a vote too."""
    votes: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    nouns: Counter[str] = Counter()
    for sentence in sentences:
        parse = sentence.syntax or ()
        for at, slot in sentence.template.slots():
            fact = sentence.example.facts[sentence.fills[at][0]]
            if fact.link is Link.NONE and not (slot.derive or slot.many):
                nouns[fact.field] += 1 if parse[at].kind == "NOUN" else -1
                own = (n for n in parse if n is parse[at] or (n.head == at and n.kind in ("ADJ", "DET")))
                votes[fact.field][fact.key].update(filter(None, map(_gender, own)))
    found = {
        field: {key: own.most_common(1)[0][0] for key, own in votes[field].items() if own}
        for field in votes
        if nouns[field] > 0
    }
    return {field: own for field, own in found.items() if len({*own.values()}) > 1}


def _uses(sentence: Sentence) -> Iterator[tuple[int, Use, str]]:
    """The words that may agree with a value, since they agree with no noun of the sentence's own."""
    parse, tokens, terms = sentence.syntax or (), sentence.template.tokens, sentence.template.terms
    nouns = {n for n, node in enumerate(parse) if node.kind == "NOUN" and isinstance(tokens[n], Word)}
    with_subject = {parse[n].head for n in nouns if "subj" in parse[n].role}
    for n, node in enumerate(parse):
        free = node.head not in nouns and (node.kind == "PRON" or with_subject.isdisjoint((n, node.head)))
        if free and node.kind in _AGREEING and isinstance(tokens[n], Word):
            yield n, (terms[n], terms[node.head]), _gender(node)


def _tied(sentence: Sentence, ties: Mapping[Use, OneOf]) -> Sentence:
    for at, use, _ in _uses(sentence):
        facts, tie = enumerate(sentence.example.facts), ties.get(use)
        if tie and (about := [n for n, fact in facts if fact.field == tie.field]):
            sentence = tightened(sentence, at, [tie], about[0])
    return sentence


def _gender(node: Node) -> str:
    found = _GENDER.search(node.form)
    return found[1] if found else ""
