"""Tell whether texts are plainly in another language than the one given, by their small words."""

from collections import Counter
from collections.abc import Iterable

from factloom.languages.base import Language
from factloom.languages.entries import entry_of, known_codes
from factloom.languages.grammar import Grammar, Words

# Another language's own small words must be this many, this share of all words (Finnish prose has about
# twice that), and this many times commoner than those of the language given.
_DISTINCT, _SHARE, _LEAD = 3, 0.03, 4


def likelier_language(words: Iterable[str], language: Language) -> Language | None:
    """`words` are in lower case. None for a language that has no word lists to hold them against."""
    counts, given = Counter(words), _telling(language.grammar)
    leads = {}
    for code in known_codes() if given else ():
        other = _telling(entry_of(code).grammar)
        theirs = [counts[word] for word in other - given if word in counts]
        ours = sum(counts[word] for word in given - other)
        if len(theirs) >= _DISTINCT and sum(theirs) >= max(_SHARE * counts.total(), _LEAD * ours):
            leads[code] = sum(counts[word] for word in other)
    return Language(max(leads, key=leads.__getitem__)) if leads else None


def _telling(grammar: Grammar) -> Words:
    """A lone Latin letter is as often a unit or an initial."""
    words = grammar.small_words | grammar.negations
    return frozenset(word for word in words if len(word) > 1 or not word.isascii())
