"""The words that a field's name has cut short, as the archive writes them beside its values.

`nat_rate` stands by "national", `wproof` by "waterproof" and `pbt` by "profit before tax". Such words name
the field as surely as its own name does.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache, partial

from factloom.core.conditions import OneOf
from factloom.languages import Language
from factloom.languages.plain import PhraseBook, phrase_book
from factloom.languages.stems import abbreviates, pieces
from factloom.proof.sentences import Sentence

# How many tokens from a value its name may end or start, and how many it may have.
_NEAR, _LONGEST = 3, 5
# So many of a field's mentions, and this share of them, must have the words.
_ENOUGH, _SHARE = 3, 0.1
# Two letters fit many a word, so their words must stand in this share.
_MOSTLY = 0.5
# A word must be so many letters longer than its short form, or it is only another form of that word.
_CUT = 3
_ENDING = re.compile(".?(?:ing|ed)")
_VOWELS = frozenset("aeiou")


def long_names(sentences: Iterable[Sentence], language: Language) -> dict[str, dict[str, str]]:
    """For each field, the words for each part of its name that is no word of the archive."""
    distinct = Counter(sentence.template for sentence in sentences)
    words = {term for template in distinct for term in template.terms}
    short_parts = cache(partial(_short_parts, words=words, book=phrase_book(language.code)))
    small = language.grammar.small_words
    mentions: Counter[str] = Counter()
    found: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    hinted: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for template, times in distinct.items():
        # A word that suits only some values is no name for them all.
        choices = (c for c in template.claims if not c.says and any(type(t) is OneOf for t in c.conditions))
        tested = {n for claim in choices for n in range(claim.start, claim.end)}
        terms = ["" if n in tested else term for n, term in enumerate(template.terms)]
        for start, end, field in template.anchors:
            mentions[field] += times
            name = field.rpartition(".")[2]
            near = {*_phrases(terms, start, end, small)} if short_parts(name) else set()
            for part, read in short_parts(name).items():
                found[field].update({(read, one): times for one in near if _is_short_for(part, one)})
                if len(part) == len(name) < _CUT:
                    guesses = {*_from_two_letters(part, terms, start, end, language.grammar.function_words)}
                    hinted[field].update({(read, one): times for one in guesses})
    for field, counts in hinted.items():
        found[field] |= Counter({one: n for one, n in counts.items() if n >= _MOSTLY * mentions[field]})
    return {
        # The commonest comes last, and stays. Of equals, the shortest: "national", not "nationally".
        field: dict(sorted(usual, key=lambda one: (counts[one], -len(one[1]), one)))
        for field, counts in found.items()
        if (usual := [one for one, n in counts.items() if n >= max(_ENOUGH, _SHARE * mentions[field])])
    }


def _short_parts(name: str, words: Container[str], book: PhraseBook) -> dict[str, str]:
    """The parts of a name that are none of the archive's `words`, each as the phrase book reads it."""
    own = pieces(book.label(name).words)
    # A whole name is read as the archive has it, whatever the book makes of it: `min` as "minute".
    whole = len(own) == len(pieces(name)) == 1
    parts = {name.lower(): own[0]} if whole else {part: part for part in pieces(name) if part in own}
    return {part: read for part, read in parts.items() if part[1:] and part.isalpha() and part not in words}


def _phrases(terms: list[str], start: int, end: int, small: frozenset[str]) -> Iterator[str]:
    for first in range(max(0, start - _NEAR - _LONGEST), min(end + _NEAR, len(terms))):
        for last in range(first, min(first + _LONGEST, len(terms))):
            if not (terms[last].isalpha() or terms[last] == "-"):
                break
            if last >= start - _NEAR and {terms[first], terms[last]}.isdisjoint({"-", *small}):
                yield " ".join(terms[first : last + 1]).replace(" - ", "-")


def _from_two_letters(
    name: str, terms: list[str], start: int, end: int, small: frozenset[str]
) -> Iterator[str]:
    """A word beside the value that starts with them, or two that have one each: "vote" and "against"."""
    words = [(n, term) for n, term in enumerate(terms) if term.isalpha() and term not in small]
    for n, word in words:
        if start - _NEAR <= n < end + _NEAR:
            yield from [word] * (word.startswith(name) and len(word) >= len(name) + _CUT)
            yield from (f"{one} {word}" for m, one in words if m < n and one[0] + word[0] == name)


def _is_short_for(part: str, phrase: str) -> bool:
    if not abbreviates(part, phrase):
        return False
    if words := pieces(phrase)[1:]:
        return part == "".join(word[0] for word in (phrase, *words))
    if phrase.startswith(part):
        rest = phrase.removeprefix(part)
        return len(part) >= _CUT <= len(rest) and not _ENDING.fullmatch(rest)
    # Letters that can be read as a word may be one: "rent" is not short for "recent".
    return len(part) >= _CUT and part[1] not in _VOWELS
