"""Where a text seems to leave out a value that writers nearly always give, its other words may be giving it.

Texts print `baked_on`, but a few whose value is "daily" have "every day" instead. Both words are common, so
neither depends on the row by itself. The pair is found by what it replaces: it stands only in texts that lack
the field, and those all have one value. Or they all have the value of another field, which is then printed
once for both: "{scorer} scored, and was player of the match".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from scipy.special import bdtrc

from factloom.archive.aligning.equals import holders_of
from factloom.core.conditions import Compare, Condition, OneOf, Term
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.proof.claims.readings import saying, tightened
from factloom.proof.sentences import Document, Sentence

# Chance would leave a field out of so many of a case's texts this seldom, and keep a wording to those texts.
_SILENT_BY_CHANCE, _KEPT_BY_CHANCE = 0.05, 0.15
# The most terms in a wording, and the fewest texts that show it to say a value.
_LONGEST = _ENOUGH = 3

Wording = tuple[str, ...]
# A field, and what is so of it in some rows.
Case = tuple[str, Condition]


class Substitutes:
    def __init__(self, documents: Sequence[Document], grammar: Grammar) -> None:
        self._small = grammar.function_words | grammar.small_words
        texts = [document for document in documents if document and document[0].example.row.marks is None]
        silences = dict(_silences(texts))
        having: dict[Wording, set[int]] = {
            wording: set() for own in silences.values() for n in own for wording in _wordings(texts[n])
        }
        for n, document in enumerate(texts if having else ()):
            for wording in having.keys() & _wordings(document):
                having[wording].add(n)
        # Of each case, whether the wording is its usual substitute.
        self._cases: dict[Wording, dict[Case, bool]] = defaultdict(dict)
        for case, silent in silences.items():
            for wording in {wording for n in silent for wording in _wordings(texts[n])}:
                uses = len(having[wording])
                if having[wording] <= silent and (len(silent) / len(texts)) ** uses < _KEPT_BY_CHANCE:
                    # "Closed on {start}" gives both days, since it stands beside the one that is printed.
                    shared = uses > 1 and any(f"{{{field}}}" in wording[1:] for field in case[1].fields)
                    self._cases[wording][case] = shared or uses >= max(_ENOUGH, len(silent) / 2)

    def said(self, document: Document) -> list[Sentence]:
        """With each value said that has its usual substitute, or that equals another and is named."""
        marked, said = [], set[str]()
        for sentence in document:
            words = [term for term in sentence.template.terms if term.isalpha() and term not in self._small]
            for at, (field, test), usual in list(self._found(sentence)):
                named = isinstance(test, Compare) and any(names_field(word, field) for word in words)
                if (usual or named) and field not in said:
                    said.add(field)
                    fact = next(n for n, one in enumerate(sentence.example.facts) if one.path == field)
                    sentence = saying(tightened(sentence, at, [test]), at, fact)
            marked.append(sentence)
        return marked

    def narrowed(self, sentence: Sentence) -> Sentence:
        """Rarer wording may be a substitute or mere colour. Either way it keeps to its case."""
        for at, (_, test), _ in list(self._found(sentence)):
            sentence = tightened(sentence, at, [test])
        return sentence

    def _found(self, sentence: Sentence) -> Iterator[tuple[int, Case, bool]]:
        """Each wording at its last word of substance, unless a shorter one within it has been found.

        Words that say a fact, or that name one of the sentence's, are accounted for. Small words alone
        can show two values to be the same, but cannot give one.
        """
        template, terms = sentence.template, sentence.template.terms
        taken: dict[tuple[Case, bool], set[int]] = defaultdict(set)
        for start, stop in _spans(len(terms)) if self._cases else ():
            if not (cases := self._cases.get(terms[start:stop])):
                continue
            words = [n for n in range(start, stop) if terms[n][-1].isalpha() and not sentence.fills[n]]
            telling = [n for n in words if terms[n] not in self._small]
            if any(names_field(terms[n], field) for n in telling for field in template.says):
                continue
            places = [n for n in telling[-1:] or words if n not in template.stated]
            for case, usual in cases.items():
                new = taken[case, usual].isdisjoint(range(start, stop))
                if new and (telling or isinstance(case[1], Compare)):
                    taken[case, usual].update(places)
                    yield from ((at, case, usual) for at in places)


def _silences(texts: Sequence[Document]) -> Iterator[tuple[Case, set[int]]]:
    """Each case in which texts lack a field far more often than in the others, and those texts.

    A field of two values has no others to show that. Writers may simply pass over a no.
    """
    rows: dict[str, Counter[Condition | None]] = defaultdict(Counter)
    silent: dict[str, dict[Condition | None, set[int]]] = defaultdict(lambda: defaultdict(set))
    for n, document in enumerate(texts):
        said = frozenset[int]().union(*(sentence.said for sentence in document))
        for key, holders in holders_of(document[0].example.facts).items():
            for field, fact in holders.items():
                pairs = (sorted((field, other)) for other, m in holders.items() if m != fact and m in said)
                for test in (None, OneOf(field, (key,)), *(Compare(Term(a), "=", Term(b)) for a, b in pairs)):
                    rows[field][test] += 1
                    silent[field][test].update([n] * (fact not in said))
    for field, counts in rows.items():
        for case, own in silent[field].items() if sum(isinstance(one, OneOf) for one in counts) > 2 else ():
            rate = (len(silent[field][None] - own) + 0.5) / (counts[None] - counts[case] + 1)
            if case and own and rate < 0.5 and bdtrc(len(own) - 1, counts[case], rate) < _SILENT_BY_CHANCE:
                yield (field, case), own


def _wordings(document: Document) -> set[Wording]:
    """Without the stop: that a sentence ends early only shows the value to be left out."""
    sentences = (sentence.template.terms for sentence in document)
    return {terms[start:stop] for terms in sentences for start, stop in _spans(len(terms) - 1)}


@cache
def _spans(length: int) -> list[tuple[int, int]]:
    """The shortest first."""
    return [(start, start + size) for size in range(1, _LONGEST + 1) for start in range(length - size + 1)]
