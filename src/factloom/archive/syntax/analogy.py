"""Find the verbs that the parser missed, by the verbs that it found in the same place.

A small parser reads "le gazole recule de" rightly, and takes the verb of "le gazole progresse de" for an
adjective, which could then be cut. Such a sentence is read again with the verb that the parser knows.
So is "Meet {name}", without the capital that made a name of its verb.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from factloom.archive.syntax.parses import Parse
from factloom.languages import Grammar

Terms = tuple[str, ...]

# How many terms on each side make a word's place.
_REACH = 2


def missed_verbs(parses: Mapping[Terms, Parse], grammar: Grammar) -> dict[Terms, tuple[int, str]]:
    """For each such sentence, the place of its verb, and the one to read there."""
    verbs: dict[Terms, Counter[str]] = defaultdict(Counter)
    for terms, parse in parses.items():
        for at, node in enumerate(parse):
            if node.finite and node.kind == "VERB" and terms[at].isalpha():
                verbs[_place(terms, at)][terms[at]] += 1
    found = {}
    for terms, parse in parses.items():
        for at in _doubtful(terms, parse, grammar):
            if others := verbs.get(_place(terms, at), Counter()) - Counter({terms[at]: len(parses)}):
                found[terms] = at, others.most_common(1)[0][0]
        if parse[0].kind == "PROPN" and terms[0].isalpha() and not any(node.finite for node in parse):
            found.setdefault(terms, (0, terms[0]))
    return found


def _doubtful(terms: Terms, parse: Parse, grammar: Grammar) -> Iterator[int]:
    """The words straight after a value that come before any finite verb."""
    for at, node in enumerate(parse):
        if node.finite:
            return
        if at and terms[at - 1][0] == "{" and terms[at].isalpha() and terms[at] not in grammar.small_words:
            yield at


def _place(terms: Terms, at: int) -> Terms:
    return *terms[max(0, at - _REACH) : at], "", *terms[at + 1 : at + 1 + _REACH]
