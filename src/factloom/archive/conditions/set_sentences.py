"""Set sentences: those that say a value as a whole, and print nothing. "Adults only." says a `min_age` of 18.

Such a sentence cannot be read word by word, since none of its words need go with the value anywhere else.
So the sentence itself is tested, as a word would be.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from factloom.archive.conditions.candidates import Candidate, Category, Scale
from factloom.archive.conditions.learner import ConditionLearner
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Split
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import Compare, Condition, Constant, Term
from factloom.core.facts import Link
from factloom.core.notation import write_template
from factloom.core.templates import Claim, Template
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import akin
from factloom.proof.sentences import Document, Sentence

_LEAST_TEXTS = 4
# The share of the texts with such a value that must have the sentence. It leaves room for other ways.
_USUAL = 0.25
# Or so many of them must have one of its synonyms.
_NEARLY_ALL = 0.8
_BY_CHANCE = 0.01

Terms = tuple[str, ...]


class SetSentences:
    def __init__(
        self,
        documents: Sequence[Document],
        columns: Mapping[str, Column],
        grammar: Grammar,
        table: FeatureTable,
    ) -> None:
        self._grammar = grammar
        uses: dict[Terms, dict[int, Sentence]] = defaultdict(dict)
        for n, document in enumerate(documents):
            for sentence in document:
                if not any(sentence.fills) and sentence.block != "heading":
                    uses[self._wording(sentence)][n] = sentence
        self._tests: dict[Terms, tuple[Condition, ...]] = {}
        self._limits: dict[Terms, tuple[Condition, ...]] = {}
        self.templates: list[str] = []
        recurring = {terms: own for terms, own in uses.items() if len(own) >= _LEAST_TEXTS}
        if not recurring:
            return
        unread = {terms: own for terms, own in recurring.items() if not _are_read(own)}
        rows = [WordSite(table.row(document[0].example.facts), None) for document in documents]
        learner = ConditionLearner(rows, list(_candidates(columns)), (), table)
        worded, pronouns = _worded(documents), _pronouns(documents, grammar)
        # The same words inside a longer sentence count against it too.
        having = _texts_with(unread, documents)
        for terms, found in _decided(having, learner, pronouns, documents).items():
            own, field = unread[terms], found.fields[0]
            values = {f.key for s in own.values() for f in s.example.facts if f.field == field}
            is_new = not any(field in s.template.says for n in own for s in documents[n] if s is not own[n])
            unworded = values.isdisjoint(worded[field]) or _repeats(next(iter(own.values())), field)
            # Its words may have been found to say a second field as well, which one test would not cover.
            alone = all({field}.issuperset(s.template.says) for s in own.values() if not s.faults)
            if is_new and unworded and alone and not self._adds_a_fact(terms, values):
                self._tests[terms] = found, *_likewise(found, own, rows)
        for terms, own in recurring.items():
            one = self._as_a_whole(next(iter(own.values())))
            # A sentence that names its field is about that alone.
            if one.said and not (one.faults or akin(" ".join(terms), " ".join(one.template.says))):
                self._limits[terms] = tuple(_further([*one.template.conditions()], own, rows, learner))
        for terms in self._tests:
            self.templates += {
                write_template(self.marked(one).template): None for one in uses[terms].values()
            }

    def marked(self, sentence: Sentence) -> Sentence:
        """As a whole, if it is a set sentence; and kept to the figures that it was seen with."""
        limits, whole = self._limits.get(self._wording(sentence)), self._as_a_whole(sentence)
        if not limits:
            return whole
        claims = (replace(claim, conditions=(*claim.conditions, *limits)) for claim in whole.template.claims)
        return replace(whole, template=Template(whole.template.tokens, tuple(claims)))

    def _as_a_whole(self, sentence: Sentence) -> Sentence:
        """With one claim for all its words, but for a pronoun that opens it."""
        terms = sentence.template.terms
        if (tests := self._tests.get(self._wording(sentence))) is None:
            return sentence
        start = int(terms[0] in self._grammar.pronouns | self._grammar.plural_pronouns)
        end = len(terms) - (not terms[-1].isalnum())
        # Each fact needs words of its own, and the last takes all that are left.
        edges = [*range(start, min(start + len(tests), end)), end]
        claims = tuple(
            Claim(*span, tests, t.fields[0], says=True)
            for span, t in zip(pairwise(edges), tests, strict=False)
        )
        places = {fact.field: n for n, fact in enumerate(sentence.example.facts)}
        about = tuple(places[claim.field] for claim in claims)
        return replace(sentence, template=Template(sentence.template.tokens, claims), about=about, faults=())

    def _wording(self, sentence: Sentence) -> Terms:
        """ "He is neutered" and "She is neutered" are one sentence, which says nothing of the sex."""
        first, *rest = sentence.template.terms
        return ("" if first in self._grammar.gendered & self._grammar.pronouns else first, *rest)

    def _adds_a_fact(self, terms: Terms, values: set[str]) -> bool:
        """A figure, an opinion or a person's gender is more than any value says."""
        grammar = self._grammar
        own = grammar.opinions | grammar.backward | grammar.gendered
        return any(term in own or (term[0].isdigit() and {term} != values) for term in terms[1:])


def _likewise(test: Condition, uses: Collection[int], rows: Sequence[WordSite]) -> Iterator[Condition]:
    """The same zero in a kindred field, which chance cannot explain: "Nobody had scored", of both sides."""
    meeting = [row.facts for row in rows if test.holds(row.facts)]
    zeros = [{f.path for f in rows[n].facts if f.value == "0" and f.path == f.field} for n in uses]
    shared = set.intersection(*zeros)
    for field in sorted(shared - {*test.fields}) if shared.issuperset(test.fields) else ():
        zero = Compare(Term(field), "=", Constant(Decimal()))
        if (
            akin(field, test.fields[0])
            and (sum(map(zero.holds, meeting)) / len(meeting)) ** len(uses) < _BY_CHANCE
        ):
            yield zero


def _further(
    tests: Sequence[Condition], uses: Collection[int], rows: Sequence[WordSite], learner: ConditionLearner
) -> Iterator[Condition]:
    """What else all its rows share: "No damage is expected" needs a small quake, as well as no injuries."""
    among = np.array([all(test.holds(row.facts) for test in tests) for row in rows])
    tested = {field for test in tests for field in test.fields}
    own = np.array([n for n in sorted(uses) if among[n]], int)
    return (test for test in learner.ranges(own, among) if tested.isdisjoint(test.fields))


def _candidates(columns: Mapping[str, Column]) -> Iterator[Candidate]:
    for column in columns.values():
        if column.link is Link.NONE and not column.listed:
            if column.numeric:
                yield Scale(Term(column.field), signed=column.low <= 0)
            elif column.closed:
                yield Category(Term(column.field))


def _texts_with(wordings: Iterable[Terms], documents: Sequence[Document]) -> dict[Terms, set[int]]:
    def spaced(terms: Terms) -> str:
        return f" {' '.join(term for term in terms if term[-1:].isalnum())} "

    texts = ["\n".join(spaced(sentence.template.terms) for sentence in document) for document in documents]
    sought = {terms: spaced(terms) for terms in wordings}
    return {terms: {n for n, text in enumerate(texts) if words in text} for terms, words in sought.items()}


def _decided(
    having: Mapping[Terms, set[int]],
    learner: ConditionLearner,
    pronouns: Sequence[Mask],
    documents: Sequence[Document],
) -> dict[Terms, Condition]:
    """The test that all the texts of a sentence meet, alone or together with its synonyms."""

    def test(texts: set[int], personal: bool, share: float) -> Condition | None:
        splits = learner.best(np.array(sorted(texts)), learner.everywhere)
        # A sentence that only one sex has is no way to say that sex: its pronoun is.
        pure = (s for s in splits if s.purity == 1 and not (personal and _follows_the_pronoun(s, pronouns)))
        best = max(pure, key=lambda split: split.evidence - split.price, default=None)
        return best.condition if best and len(texts) >= share * best.where.sum() else None

    found = {terms: one for terms, texts in having.items() if (one := test(texts, not terms[0], _USUAL))}
    for synonyms in _synonyms(having, documents):
        if one := test(set[int]().union(*(having[terms] for terms in synonyms)), True, _NEARLY_ALL):
            found = dict.fromkeys(synonyms, one) | found
    return found


def _synonyms(having: Mapping[Terms, set[int]], documents: Sequence[Document]) -> Iterator[list[Terms]]:
    """Sentences that keep to one answer of a yes/no field, and of which no text has two."""
    groups: dict[tuple[str, str], list[Terms]] = defaultdict(list)
    for terms, texts in having.items():
        rows = (documents[n][0].example.facts for n in texts)
        answers = ({(f.path, f.value) for f in facts if f.value in (YES, NO)} for facts in rows)
        for answer in sorted(set.intersection(*answers)):
            groups[answer].append(terms)
    for group in groups.values():
        kept: list[Terms] = []
        for terms in sorted(group, key=lambda terms: -len(having[terms])):
            kept += [terms] * all(having[terms].isdisjoint(having[other]) for other in kept)
        yield from [kept] * (len(kept) > 1)


def _pronouns(documents: Sequence[Document], grammar: Grammar) -> list[Mask]:
    """For each of "he" and "she", the texts that have a sentence which opens with it."""
    openings = [{sentence.template.terms[0] for sentence in document} for document in documents]
    words = sorted(grammar.gendered & grammar.pronouns)
    return [own for word in words if (own := np.array([word in first for first in openings])).any()]


def _follows_the_pronoun(split: Split, pronouns: Sequence[Mask]) -> bool:
    return any(not (own & split.where).any() for own in pronouns)


def _is_read(sentence: Sentence) -> bool:
    """Whether its words were found to say one thing, and nothing is amiss."""
    return len(sentence.template.says) == 1 and not sentence.faults


def _repeats(sentence: Sentence, field: str) -> bool:
    """Whether each of its parts was found to say the value: "between home and the office"."""
    return not sentence.faults and sentence.template.says[1:] != () and {*sentence.template.says} == {field}


def _are_read(uses: Mapping[int, Sentence]) -> bool:
    return any(map(_is_read, uses.values()))


def _worded(documents: Sequence[Document]) -> dict[str, set[str]]:
    """The values that the archive has other wording for. Beside that, a set sentence may well say more."""
    found: dict[str, set[str]] = defaultdict(set)
    for sentence in (sentence for document in documents for sentence in document if _is_read(sentence)):
        for fact in (sentence.example.facts[n] for n in sentence.said):
            found[fact.field].add(fact.key)
    return found
