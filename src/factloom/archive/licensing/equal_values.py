"""Where two fields often hold the same value, wording for the one may really be about the other.

A career's last `to` is mostly its `year_joined`. So "joined in 2011" is a true reading of both, and "joined
from Orbo" is true only of the post with that `to`. Until the archive shows such words apart from the
coincidence, they keep it as a condition.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from factloom.core.conditions import Compare, Term
from factloom.core.facts import Facts, Link
from factloom.languages import Grammar
from factloom.languages.stems import akin
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence

# Two fields go together if they are equal in this share of the rows that have either.
_OFTEN = 0.5


class EqualValues:
    def __init__(self, documents: Sequence[Document], grammar: Grammar) -> None:
        self._grammar = grammar
        rows = [document[0].example.facts for document in documents if document]
        having = Counter(field for facts in rows for field in {fact.field for fact in facts})
        equal = Counter(pair for facts in rows for pair in {*_equal_fields(facts)})
        self._pairs = sorted(p for p, n in equal.items() if n > max(2, _OFTEN * max(having[f] for f in p)))
        # The coincidences that each cue has never been seen without.
        self._always: dict[tuple[str, str], set[Compare]] = {}
        for sentence in (sentence for document in documents for sentence in document if self._pairs):
            for at, _ in sentence.template.slots():
                same = {*self._coincidences(sentence, at)}
                for cue in self._cues(sentence, at):
                    self._always.setdefault(cue, {*same}).intersection_update(same)

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, slot in sentence.template.slots() if self._pairs else ():
            cues = list(self._cues(sentence, at))
            if cues and not any(akin(word, slot.field) for _, word in cues):
                own = self._coincidences(sentence, at)
                same = [test for test in own if all(test in self._always.get(cue, (test,)) for cue in cues)]
                sentence = tightened(sentence, at, same, sentence.fills[at][0]) if same else sentence
        return self._with_its_likeness(sentence)

    def _with_its_likeness(self, sentence: Sentence) -> Sentence:
        """ "It was also rated {before}" needs the same grade as the one that the text has given."""
        terms, facts = sentence.template.terms, sentence.example.facts
        for at in (n for n, term in enumerate(terms) if term in self._grammar.additions):
            shown = {facts[n].field for n in sentence.said if not facts[n].entities}
            pairs = ((a, b) for a, b in _equal_fields(facts) if a in shown and b not in shown and akin(a, b))
            if same := [Compare(Term(a), "=", Term(b)) for a, b in pairs]:
                sentence = tightened(sentence, at, same)
        return sentence

    def _coincidences(self, sentence: Sentence, at: int) -> Iterator[Compare]:
        """Those of the slot's own value, or of its item."""
        facts = sentence.example.facts
        own = facts[sentence.fills[at][0]]
        fields = {own.field, *(fact.field for fact in facts if fact.shares_entity(own))}
        tests = (Compare(Term(one), "=", Term(other)) for one, other in self._pairs if one in fields)
        return (test for test in tests if test.holds(facts, own))

    def _cues(self, sentence: Sentence, at: int) -> Iterator[tuple[str, str]]:
        """The slot with the last word of substance before it, and with any straight after it."""
        terms, small = sentence.template.terms, self._grammar.small_words
        for near in (reversed(terms[:at]), terms[at + 1 : at + 2]):
            words = (term for term in near if term.isalpha() and term not in small)
            yield from ((terms[at], word) for word in islice(words, 1))


def _equal_fields(facts: Facts) -> Iterator[tuple[str, str]]:
    by_key: dict[str, set[str]] = {}
    for fact in facts:
        if fact.link in (Link.NONE, Link.ITEM):
            by_key.setdefault(fact.key, set()).add(fact.field)
    # A value that many fields share is a zero or a "no", and tells nothing.
    return (pair for fields in by_key.values() if len(fields) == 2 for pair in permutations(fields, 2))
