"""What must have just been said, for a sentence that takes its sense from there.

"{boarders} of them are boarders" is true after the pupils, and false after the teachers. So is a wording that
the archive has for two fields, as "It made {profit}" is for this year's and for last year's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.core.facts import NAME
from factloom.core.templates import Slot
from factloom.languages import Grammar
from factloom.model.records import Lean
from factloom.proof.sentences import Document, Sentence

_MOST_CONTEXTS = 20
# Fewer uses of a wording for a second field may be a slip of alignment.
_ENOUGH = 3


def find_leans(
    documents: Sequence[Document], topic: str, vague: set[str], grammar: Grammar
) -> dict[str, Lean]:
    """Only of a row's own fields. The items of a list keep to their own entities."""
    pairs = [
        pair for document in documents for pair in pairwise(document) if topic != NAME and _is_flat(pair[1])
    ]
    alike = (vague | _worded_alike([sentence for _, sentence in pairs], topic)) - {topic}
    mentions = Counter(field for document in documents for one in document for field in one.template.says)
    contexts: dict[str, Counter[frozenset[str]]] = defaultdict(Counter)
    for before, sentence in pairs:
        terms = sentence.template.terms
        leans = points_at_the_last(sentence, grammar) if grammar.points(terms) else grammar.leans(terms)
        if leans or not alike.isdisjoint(sentence.template.says):
            for field, context in _contexts(before, sentence, topic):
                contexts[field][context] += 1
    return {
        field: Lean(_least(seen), always=field != topic and 2 * seen.total() >= mentions[field])
        for field, seen in sorted(contexts.items())
    }


def points_at_the_last(sentence: Sentence, grammar: Grammar) -> bool:
    """ "That was a majority of {n}". A "that" which is compared with a figure stands for one, as a slot."""
    compares = any(test.fields[1:] for test in sentence.template.conditions())
    return (
        bool(sentence.said)
        and grammar.points(sentence.template.terms)
        and _is_flat(sentence)
        and not compares
    )


def _is_flat(sentence: Sentence) -> bool:
    return not any(sentence.example.facts[n].entities for n in sentence.said)


def _wording(sentence: Sentence, topic: str) -> tuple[str, ...]:
    """Its words, if it gives just one field, and none that says which."""
    template = sentence.template
    single = len({*template.says} - {topic}) == 1 and not any(claim.says for claim in template.claims)
    pairs = zip(template.tokens, template.terms, strict=True)
    return tuple("" if isinstance(token, Slot) else term for token, term in pairs) if single else ()


def _worded_alike(sentences: Sequence[Sentence], topic: str) -> set[str]:
    """The fields that share a wording with another."""
    fields: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        fields[_wording(sentence, topic)].update({*sentence.template.says} - {topic})
    shared = (own for words, own in fields.items() if words and sum(n >= _ENOUGH for n in own.values()) > 1)
    return {field for own in shared for field in own}


def _contexts(before: Sentence, sentence: Sentence, topic: str) -> Iterator[tuple[str, frozenset[str]]]:
    """For each field, those before it in its sentence, or else those of the sentence before."""
    own: frozenset[str] = frozenset()
    for *_, field in sentence.template.anchors:
        yield field, own or frozenset(before.template.says) - {topic}
        own |= {field} - {topic}


def _least(seen: Counter[frozenset[str]]) -> tuple[tuple[str, ...], ...]:
    usual = [context for context, _ in seen.most_common(_MOST_CONTEXTS)]
    return tuple(sorted(tuple(sorted(one)) for one in usual if not any(other < one for other in usual)))
