"""The words on each side of a name, which tell whether an article belongs to its slot."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factloom.languages import Language
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Match
from factloom.spelling.tables import AlignmentHabits

_BEFORE = re.compile(r"(?:(?<![\w'’-])(\w+) +|(\S) *)$")
_AFTER = re.compile(r" ?(-|\w+)")
VALUE = "{}"


class NameContext(Struct, frozen=True, gc=False):
    """The words on each side of a name, in lower case, and where the one before it starts.

    It is `owned` after a possessive.
    """

    before: str
    after: str
    start: int
    owned: bool = False


def place_of(example: Example, match: Match, matches: Sequence[Match]) -> NameContext:
    text = example.text
    before, after = _BEFORE.search(text, max(0, match.start - 30), match.start), _AFTER.match(text, match.end)
    left, right = (before[1] or before[2]).lower() if before else "", after[1].lower() if after else ""
    owned = text[: match.start].endswith(("'s ", "’s ", "s' ", "s’ "))
    if before and any(other.start <= before.start() < other.end for other in matches):
        left = VALUE
    if after and any(other.start == after.start(1) for other in matches):
        right = VALUE
    return NameContext(left, right, before.start() if before else match.start, owned)


def article_for(place: NameContext, habits: AlignmentHabits, language: Language) -> str:
    """The article that a slot in this place prints for the names that take one; none where no name would."""
    if place.after in habits.nouns:
        return ""
    if place.before in language.definite:
        return place.before
    determined = place.before in language.grammar.determiners
    if determined or place.owned or place.before in habits.labels or len(language.definite) != 1:
        return ""
    return language.definite[0]


def is_open(place: NameContext, language: Language, listed: bool = False) -> bool:
    """Whether a value here is a whole noun phrase, to which the sentence gives no other determiner.

    A word of substance before it may be an adjective. Before the items of a list, it is taken for the verb.
    """
    grammar = language.grammar
    if place.before not in language.indefinite:
        determined = place.before in grammar.determiners
        if determined or place.owned or not (listed or place.before in (",", *grammar.small_words)):
            return False
    return not place.after or place.after in grammar.small_words or place.after in language.splitter.openers
