"""Wording whose sense lies in its grammar, and in no one word.

"{team} knocked out {opponent}" and "{team} were knocked out by {opponent}" have the same words of substance.
So have "is the captain" and "was the captain", or "went to {team}" and "went to {opponent}". Such forms are
compared with each other. Where something in the row decides between them, each keeps to its own rows.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from factloom.archive.conditions.questions import FormUse, Questions, about_gaps, about_values, condition_for
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import Condition
from factloom.core.facts import Facts, Link
from factloom.core.sides import Sides
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.proof.values.matches import spread

# Fields hold the same kind of name if they share so many values.
_SHARED = 3
_SAMPLE = 400
# It stands among the fields of a contrast of tenses, and no field has this name.
_TENSE = "{tense}"


class Contrast(NamedTuple):
    """Some `tokens` of a sentence. One question decides all those that stand between the same `fields`."""

    fields: frozenset[str]
    gist: Hashable
    form: Hashable
    tokens: range


class MinimalPairs:
    def __init__(
        self, sentences: Sequence[Sentence], columns: Mapping[str, Column], sides: Sides, grammar: Grammar
    ) -> None:
        self._grammar, self._small = grammar, grammar.small_words
        # Fields that are named as twins need no rivals: see `Sides`.
        names = [
            c for c in columns.values() if c.link is Link.NONE and not (c.numeric or c.field in sides.twins)
        ]
        alike = (a for a, b in permutations(names, 2) if len(a.values.keys() & b.values.keys()) >= _SHARED)
        self._rivals = frozenset(column.field for column in alike)
        uses: dict[frozenset[str], list[FormUse]] = defaultdict(list)
        for sentence in sentences:
            for fields, gist, form, tokens in self._contrasts(sentence):
                tests = (
                    t for claim in sentence.template.claims if claim.start in tokens for t in claim.conditions
                )
                uses[fields].append(FormUse(gist, form, sentence.example.facts, tuple(tests)))
        usual = about_values(columns)
        of_words, of_tenses = Questions(usual), Questions(usual + about_gaps(columns))
        self._conditions: dict[Hashable, Condition] = {}
        for fields, own in uses.items():
            apart = [field for field in fields if field in columns and not columns[field].ordered]
            questions = of_tenses if _TENSE in fields else of_words
            if question := questions.deciding(spread(own, _SAMPLE), apart, len(uses)):
                rows: dict[Hashable, list[Facts]] = defaultdict(list)
                for gist, form, facts, _ in own:
                    rows[fields, gist, form].append(facts)
                self._conditions |= {k: c for k, its in rows.items() if (c := condition_for(question, its))}

    def marked(self, sentence: Sentence) -> Sentence:
        """A cut may fall anywhere in a contrast, so each of its words has the condition."""
        for contrast in list(self._contrasts(sentence)) if self._conditions else ():
            if condition := self._conditions.get(contrast[:3]):
                for at in contrast.tokens:
                    sentence = tightened(sentence, at, [condition], *sentence.fills[at][:1])
        return sentence

    def _contrasts(self, sentence: Sentence) -> Iterator[Contrast]:
        yield from self._between_facts(sentence)
        yield from self._rival_slots(sentence)
        yield from self._tenses(sentence)

    def _between_facts(self, sentence: Sentence) -> Iterator[Contrast]:
        """The words between two of the row's own facts, or between one and an end of the sentence."""
        template, terms = sentence.template, sentence.template.terms
        linked = {n for n, slot in template.slots() if slot.entities}
        linked |= {claim.start for claim in template.claims if claim.entities}
        anchors = ((-1, 0, ""), *template.anchors, (len(terms), len(terms), ""))
        for (first, start, one), (stop, _, other) in pairwise(anchors):
            # The unit in "{used} kWh, up from" is the first fact's, however the sentence goes on.
            start += bool(one) and terms[start + 1 : start + 2] == (",",) and start + 2 < stop
            words = [n for n in range(start, stop) if terms[n].isalpha()]
            if words and (one or other) and linked.isdisjoint((first, stop)):
                own = (terms[n] for n in words if terms[n] not in self._small)
                form = (one, *(terms[n] for n in words), other)
                yield Contrast(frozenset((one, other)), frozenset(own), form, range(words[0], words[-1] + 1))

    def _rival_slots(self, sentence: Sentence) -> Iterator[Contrast]:
        """A slot that another field could fill. Its gist is the nearest word of substance, and its side."""
        terms = sentence.template.terms
        for at, slot in sentence.template.slots() if self._rivals else ():
            if slot.field in self._rivals:
                near = (n for n in (at - 1, at - 2, at + 1, at + 2, at - 3) if 0 <= n < len(terms))
                n = next((n for n in near if terms[n].isalpha() and terms[n] not in self._small), at)
                yield Contrast(
                    frozenset(), (terms[n] if n != at else "", n < at), slot.field, range(at, at + 1)
                )

    def _tenses(self, sentence: Sentence) -> Iterator[Contrast]:
        """ "Is" or "was", by the fact that it leads to. The words around it may differ as they will."""
        past, anchors = self._grammar.past_copulas, sentence.template.anchors
        for at, term in enumerate(sentence.template.terms):
            if term in past or term in self._grammar.present_copulas:
                for field in [field for start, _, field in anchors if start > at][:1]:
                    yield Contrast(frozenset((_TENSE, field)), "", term in past, range(at, at + 1))
