"""Find a count of one or none that is given by a word which agrees with its noun: "une chambre".

Such a word is mostly a mere article or denial. It is a count only before a noun that the field counts.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from factloom.languages import Language
from factloom.languages.stems import akin, names_field
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Kind, Match, lowered
from factloom.spelling.formats import COUNTS
from factloom.spelling.tables import NumberReading

# An adjective may stand between a count and its noun.
_NEXT_WORDS = re.compile(r"(?: [^\W\d_]+){1,2}")


def words_after(text: str, at: int, language: Language) -> Iterator[str]:
    """Those that a count which ends `at` may be counting."""
    found = _NEXT_WORDS.match(text, at)
    for word in found[0].lower().split() if found else ():
        if word in language.grammar.small_words:
            return
        # A plural may change an accent: "Raum", "Räume".
        yield "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))


def worded_counts(
    example: Example, counted: Mapping[str, Sequence[str]], language: Language
) -> Iterator[Match]:
    """`counted` has the nouns of each field."""
    for n, fact in enumerate(example.facts):
        if fact.field in counted and fact.value in ("0", "1"):
            step = COUNTS[int(fact.value)]
            for word in _counting(example.text, language.agreeing_counts[step]):
                nouns = words_after(example.text, word.end(), language)
                if any(akin(noun, own) for noun in nouns for own in counted[fact.field]):
                    yield Match(
                        *word.span(), (n,), NumberReading(fact.field), Kind.FIGURE, (f"{step} {word[0]}",)
                    )


@lru_cache(len(COUNTS))
def _counting(text: str, words: frozenset[str]) -> tuple[re.Match[str], ...]:
    """Where the text has those words. A wide row has hundreds of noughts and ones to ask that for."""
    return tuple(word for word in re.finditer(r"[^\W\d_]+", lowered(text)) if word[0] in words)


def is_stray_denial(
    example: Example, match: Match, counted: Mapping[str, Sequence[str]], language: Language
) -> bool:
    """Rows are full of zeros, so a "no" may meet one by chance: "no damage", in a row with 0 aftershocks."""
    if (
        example.text[match.start : match.end].lower() != language.contact.zero
        or match.kind is not Kind.FIGURE
    ):
        return False
    field, words = match.reading.field, set(words_after(example.text, match.end, language))
    own = {word for word in words if word in counted.get(field, ()) or names_field(word, field)}
    others = {fact.field for fact in example.facts} - {field}
    return not own or any(names_field(word, other) for word in words - own for other in others)
