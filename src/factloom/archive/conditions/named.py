"""Learn which fields the archive says by their names, where the words around the name tell the value."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from factloom.archive.conditions.survey import Column
from factloom.core.facts import Link
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.model.lexicon import Wording
from factloom.proof.claims.stems import pieces
from factloom.proof.sentences import Document

# In this many texts, so that one writer's list does not decide it.
_LEAST = 3


def learn_named(
    documents: Sequence[Document], columns: Mapping[str, Column], grammar: Grammar
) -> Iterator[Wording]:
    """Yes/no fields that texts list together; and the commonest of each family of unprinted fields."""
    unprinted = [
        c for c in columns.values() if c.closed and not c.spelled and c.link is Link.NONE and not c.listed
    ]
    words = Counter(
        term for document in documents for term in {t for s in document for t in s.template.terms}
    )
    families: dict[str, list[Column]] = {}
    for column in unprinted:
        families.setdefault(column.family, []).append(column)
    flags = [column for column in unprinted if column.values.keys() <= {YES, NO}]
    for family in families.values():
        head = max(family, key=lambda column: column.values.total())
        if family[1:] and head not in flags and words[word := pieces(head.field)[0]] >= _LEAST:
            yield Wording(
                word, "name", words[word], head.field, loosely=tuple(column.field for column in family)
            )
    shared = Counter(piece for column in flags for piece in pieces(column.field))
    own = {
        p: c.field for c in flags for p in pieces(c.field) if shared[p] == 1 and p not in grammar.small_words
    }
    listed: Counter[str] = Counter()
    for terms in (sentence.template.terms for document in documents for sentence in document) if own else ():
        bare = [term for term in terms if term != "," and term not in grammar.conjunctions | grammar.articles]
        pairs = ((a, b) for a, b in pairwise(bare) if a in own and b in own and own[a] != own[b])
        listed.update({word for pair in pairs for word in pair})
    yield from (
        Wording(word, "name", words[word], own[word]) for word, n in sorted(listed.items()) if n >= _LEAST
    )
