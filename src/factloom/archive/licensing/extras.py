"""Words that the archive shows it can do without, and that must therefore add something."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from factloom.archive.licensing.shares import PREDICTED
from factloom.archive.syntax.parses import is_clause
from factloom.core.templates import Claim
from factloom.core.values import NO, YES
from factloom.languages import Language
from factloom.languages.stems import names_field
from factloom.proof.sentences import Sentence

# The share of a field's mentions that must have a word for the field to be known by it.
_KNOWN_BY = 0.75
_LONGEST_INSERT = 3
# The fewest letters in each part of a compound.
_PART = 4


class Extras:
    def __init__(self, sentences: Iterable[Sentence], language: Language) -> None:
        self._grammar, self._units = language.grammar, language.contact.measures
        self._sequels: dict[str, Counter[str]] = defaultdict(Counter)
        self._mentions: Counter[str] = Counter()
        self._named: Counter[str] = Counter()
        # For each answer of a yes/no field: its sentences under "", and those of them that have each term.
        self._words: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._links: dict[str, Counter[str]] = defaultdict(Counter)
        self._uses: Counter[str] = Counter()
        for sentence in sentences:
            self._uses.update(sentence.template.terms)
            for at, slot in sentence.template.slots():
                self._sequels[slot.field].update(sentence.template.terms[at + 1 : at + 2])
            for field, link in _links(sentence):
                self._links[field][sentence.template.terms[link] if link >= 0 else ""] += 1
            if sentence.syntax is None or not is_clause(sentence.syntax, self._grammar):
                self._pairs.update(pairwise(("", *sentence.template.terms)))
            for field in {claim.field for claim in _flags(sentence)}:
                self._mentions[field] += 1
                self._named[field] += any(
                    self._is_name(sentence, n, field) for n in range(len(sentence.spans))
                )
                self._words[field, _answer(sentence, field)].update({"", *sentence.template.terms})

    def is_optional(self, sentence: Sentence, n: int) -> bool:
        """In a fragment: whether the value or claim that a word leads up to more often stands alone."""
        if sentence.syntax and is_clause(sentence.syntax, self._grammar):
            return False
        before, word, after = ("", *sentence.template.terms, "")[n : n + 3]
        if any(claim.start == n + 1 for claim in _flags(sentence)) and before in self._grammar.articles:
            return self._pairs[before, after] > 0
        # The field's name leads up to it too: the "garden" of "large garden of {garden_area}".
        following = next((slot.field for at, slot in sentence.template.slots() if at > n), "")
        if not before and after.isalpha() and names_field(after, following):
            return self._pairs[before, after] > 0 and word not in self._grammar.small_words
        tested = any(claim.start == n + 1 and not claim.says for claim in sentence.template.claims)
        return (after[:1] == "{" or tested) and self._pairs[before, after] > self._pairs[word, after]

    def inserted(self, sentence: Sentence) -> Iterator[int]:
        """Words between a figure and the unit that more often follows it: "{n} mostly motorway miles".

        The figure's size does not bear them out, though writers may go by it. A comparison does: "3 more".
        """
        terms = sentence.template.terms
        compared = {
            claim.start for claim in sentence.template.claims if any(c.fields[1:] for c in claim.conditions)
        }
        for at, slot in sentence.template.slots():
            units = self._sequels[slot.field]
            words = [*takewhile(str.isalpha, terms[at + 1 : at + 1 + _LONGEST_INSERT + 1])]
            unit = next((n for n, word in enumerate(words) if word in self._units), 0)
            if (
                unit
                and at + 1 not in compared
                and units[words[unit]] > units[words[0]]
                and self._grammar.small_words.isdisjoint(words[:unit])
            ):
                yield from range(at + 1, at + 1 + unit)

    def is_a_sort(self, sentence: Sentence, n: int) -> bool:
        """Whether a noun is a compound of a commoner one, and so says more: "Siegtreffer", "Treffer"."""
        word = sentence.template.terms[n]
        tails = (word[at:] for at in range(_PART, len(word) - _PART + 1))
        noun = sentence.syntax is not None and sentence.syntax[n].kind == "NOUN"
        return noun and any(self._uses[tail] > self._uses[word] for tail in tails)

    def is_particular(self, sentence: Sentence, n: int) -> bool:
        """Whether a preposition is an uncommon way to its field: "off {region}", for the usual "in"."""
        uses = (self._links[field] for field, link in _links(sentence) if link == n)
        return any(2 * own[sentence.template.terms[n]] < max(own.values()) for own in uses)

    def find(self, sentence: Sentence) -> Iterator[int]:
        """Where texts nearly always call a yes/no field by its name, the "heated" of "heated pool".

        A word that nearly every text of one answer has is the way to give that answer.
        """
        terms, parse, grammar = sentence.template.terms, sentence.syntax, self._grammar
        for claim in _flags(sentence):
            if any(self._is_name(sentence, n, claim.field) for n in range(claim.start)):
                continue  # After the name, the words give the value: "breakfast at a charge".
            named = self._named[claim.field] >= _KNOWN_BY * self._mentions[claim.field]
            for n in range(claim.start, claim.end) if named else ():
                adds = n + 1 < len(terms) and self._is_name(sentence, n + 1, claim.field)
                if parse:
                    governs = parse[n].finite or parse[n].kind == "ADP" or (adds and parse[n + 1].head == n)
                    adds = (parse[n].kind in ("NOUN", "NUM") and not self._completes(sentence, n, claim)) or (
                        adds and not governs
                    )
                small = (
                    terms[n] in grammar.function_words | grammar.negations | grammar.neutral
                    or not terms[n].isalpha()
                )
                usual = (
                    names_field(terms[n], claim.field) or self._share(sentence, n, claim.field) >= _KNOWN_BY
                )
                if adds and not (small or usual):
                    yield n

    def _completes(self, sentence: Sentence, n: int, claim: Claim) -> bool:
        """Whether the name only tells which kind of this usual noun is meant: "tsunami warning"."""
        parse = sentence.syntax or ()
        named = n > 0 and parse[n - 1].head == n and self._is_name(sentence, n - 1, claim.field)
        return named and self._share(sentence, n, claim.field) >= PREDICTED

    def _share(self, sentence: Sentence, n: int, field: str) -> float:
        """How many of the sentences with this one's answer have its word. One more is taken to lack it."""
        uses = self._words[field, _answer(sentence, field)]
        return uses[sentence.template.terms[n]] / (uses[""] + 1)

    def _is_name(self, sentence: Sentence, n: int, field: str) -> bool:
        noun = sentence.syntax is None or sentence.syntax[n].kind in ("NOUN", "PROPN")
        return noun and names_field(sentence.template.terms[n], field)


def _links(sentence: Sentence) -> Iterator[tuple[str, int]]:
    """The field of each slot, and the place of the preposition that governs it, or -1."""
    parse = sentence.syntax or ()
    for at, slot in sentence.template.slots() if parse else ():
        case = next((n for n, node in enumerate(parse) if node.head == at and node.role == "case"), -1)
        yield slot.field, parse[at].head if parse[parse[at].head].kind == "ADP" else case


def _flags(sentence: Sentence) -> Iterator[Claim]:
    claims = zip(sentence.template.claims, sentence.about, strict=True)
    return (claim for claim, n in claims if claim.says and sentence.example.facts[n].value in (YES, NO))


def _answer(sentence: Sentence, field: str) -> str:
    return next(fact.value for fact in sentence.example.facts if fact.field == field)
