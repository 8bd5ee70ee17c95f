"""A noun that stands for a text's subject says what sort of thing that is.

"This jacket", "the retailer" and "the cafe" lie on the way to a value as "the price" does, yet each is false
of most rows. So such a noun keeps to the sorts that it was seen with, wherever some field sorts its rows. So
does any word that is too rare to test, in an archive whose rows have a type: "knit from" suits no snowboard.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from factloom.archive.attribution import content_words
from factloom.archive.conditions.doubt import TOO_FEW
from factloom.core.conditions import Condition, OneOf
from factloom.core.facts import Facts, Link
from factloom.core.templates import PRONOUN
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.stems import names_field
from factloom.model.records import Field
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

# A noun follows a field if chance would give its rows so few values this seldom. A field that is called a
# type or a category needs far less.
_UNLIKELY, _UNLIKELY_FOR_A_KIND = 0.01, 0.1
_DRAWS = 400


class Sortals:
    def __init__(
        self,
        sentences: Sequence[Sentence],
        fields: Mapping[str, Field],
        hands: Iterable[str],
        language: Language,
    ) -> None:
        self._grammar = language.grammar
        self._definite, book = language.grammar.articles - {*language.indefinite}, phrase_book(language.code)
        # Whoever marked a text has vouched for its words.
        sentences = [sentence for sentence in sentences if not sentence.example.row.marks]
        rows = {id(sentence.example.facts): sentence.example.facts for sentence in sentences}
        worded = {name for name, field in fields.items() if field.kind in ("name", "words")}.difference(hands)
        values = {row: _single_values(facts, worded) for row, facts in rows.items()}
        counts = {name: Counter(own.get(name, "") for own in values.values()) for name in sorted(worded)}
        self._counts = {name: own for name, own in counts.items() if 1 < len(own) <= len(rows) / 2}
        self._kinds = {name for name in self._counts if book.names_a("kind", name)}
        uses: dict[str, set[int]] = defaultdict(set)
        everywhere: dict[str, set[int]] = defaultdict(set)
        for sentence in sentences if self._counts else ():
            for n in self._nouns(sentence):
                uses[sentence.template.terms[n]].add(id(sentence.example.facts))
            for _, word in content_words(sentence, self._grammar) if self._kinds else ():
                everywhere[word].add(id(sentence.example.facts))
        self._conditions = {noun: self._narrowest([values[row] for row in own]) for noun, own in uses.items()}
        self._rare = {
            word: OneOf(kind, tuple(sorted(seen)))
            for kind in sorted(self._kinds, key=lambda name: len(self._counts[name]))[-1:]
            for word, own in everywhere.items()
            if len(own) <= TOO_FEW and "" not in (seen := {values[row].get(kind, "") for row in own})
            if word not in self._grammar.small_words and not any(names_field(word, name) for name in fields)
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        for n in self._nouns(sentence) if self._counts else ():
            if condition := self._conditions.get(sentence.template.terms[n]):
                sentence = tightened(sentence, n, [condition])
        for n, word in content_words(sentence, self._grammar) if self._rare else ():
            # A word that the row decides already has its reason.
            if word in self._rare and not any(
                c.start <= n < c.end and c.field for c in sentence.template.claims
            ):
                sentence = tightened(sentence, n, [self._rare[word]])
        return sentence

    def _nouns(self, sentence: Sentence) -> Iterator[int]:
        """Those with a definite article or a possessive that name no field and count nothing."""
        parse, template = sentence.syntax or (), sentence.template
        # Where nouns have genders, "es" is no safer than "er".
        yield from (n for n, slot in template.slots() if slot.derive == PRONOUN and self._grammar.neuter)
        said = {n for start, end, _ in template.anchors for n in range(start, end)}
        definite = {node.head for n, node in enumerate(parse) if template.terms[n] in self._definite}
        definite |= {node.head for node in parse if node.kind == "PRON" and node.role.endswith("poss")}
        counting = {
            parse[n].head for n in said if parse and parse[n].kind == "NUM" and parse[n].head == n + 1
        }
        for n in sorted(definite - said - counting):
            word = template.terms[n]
            # "The menu is {food}" says what the field holds.
            labels = parse[parse[n].head].lemma == self._grammar.copula and parse[n].head + 1 in said
            if (
                parse[n].kind == "NOUN"
                and not labels
                and not any(names_field(word, field) for field in template.says)
            ):
                yield n

    def _narrowest(self, rows: Sequence[Mapping[str, str]]) -> Condition | None:
        found = []
        for name, counts in self._counts.items():
            seen = {row.get(name, "") for row in rows}
            draws = np.random.default_rng(0).multivariate_hypergeometric(
                [*counts.values()], len(rows), _DRAWS
            )
            chance = np.mean(np.count_nonzero(draws, axis=1) <= len(seen))
            if "" not in seen and chance < (_UNLIKELY_FOR_A_KIND if name in self._kinds else _UNLIKELY):
                found.append((name not in self._kinds, chance, name, tuple(sorted(seen))))
        return OneOf(*min(found)[2:]) if found else None


def _single_values(facts: Facts, fields: set[str]) -> dict[str, str]:
    return {f.field: f.key for f in facts if f.field in fields and f.link is Link.NONE and f.path[-1] != "]"}
