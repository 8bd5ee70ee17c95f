"""Find names that are written with a case ending, and tell the case of each mention.

An ending seldom tells one case: a Finnish -n is genitive or accusative, and a name with no ending may be
an accusative too. The words around the mention decide, by the cases that the archive has beside them.
Where they cannot, the slot keeps all that are left, and prints only names that are alike in those.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from factloom.core.facts import Fact
from factloom.core.templates import TOKEN
from factloom.languages import Language
from factloom.languages.declension import NOMINATIVE
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Kind, Match, lowered, occurrences, opens_sentence
from factloom.proof.values.wording import Aliases, is_name
from factloom.spelling.speller import group_of
from factloom.spelling.tables import NumberReading

_WORD_BEFORE, _WORD_AFTER = re.compile(r"(\w+) $"), re.compile(r" (\w+)")
# Every form of a word starts with this many of its letters.
_START = 2
_REACH = 40


def with_inflected(
    example: Example, matches: list[Match], aliases: Aliases, language: Language
) -> list[Match]:
    """With the names that lost an article or gained an ending, each in place of its bare stem."""
    if not (language.declension.cases or language.contact.fused):
        return matches
    exact = [match for match in matches if match.kind is Kind.EXACT]
    found = [
        Match(start, end, (n,), NumberReading(fact.field), Kind.INFLECTED)
        for n, fact in enumerate(example.facts)
        if is_name(fact)
        for name in _names(fact, aliases)
        for start, end in (*_declined(example.text, name, language), *_fused(example.text, name, language))
        if not any(match.start <= start and end <= match.end for match in exact)
    ]
    stems = {
        m
        for m in matches
        for own in found
        if own.fills == m.fills and own.start <= m.start < m.end <= own.end
    }
    return [match for match in matches if match not in stems] + list(dict.fromkeys(found))


def _names(fact: Fact, aliases: Aliases) -> tuple[str, ...]:
    return fact.value, *aliases.get(group_of(fact), {}).get(fact.key, ())


def _declined(text: str, name: str, language: Language) -> Iterator[tuple[int, int]]:
    words = name.split() if language.declension.cases else ()
    if not words or len(words[-1]) < _START:
        return
    shape = " ".join(
        re.escape(word[:_START]) + r"\w*" + r"\W\w*" * len(re.findall(r"\W", word[_START:])) for word in words
    )
    for found in re.finditer(rf"(?<!\w){shape}(?::[^\W\d_]+)?", text, re.IGNORECASE):
        cases = language.declension.readings(name, found[0])
        if cases and NOMINATIVE not in cases and _takes_a_case(text, *found.span(), language):
            yield found.span()


def _takes_a_case(text: str, start: int, end: int, language: Language) -> bool:
    """After an article the ending depends on the gender, which the next name may not share.

    Where the genitive is the only case, it stands beside its noun; elsewhere that ending is a plural.
    """
    before = _WORD_BEFORE.search(text, max(0, start - _REACH), start)
    if before and before[1].lower() in language.grammar.articles:
        return False
    if len(language.declension.cases) > 1:
        return True
    after = _WORD_AFTER.match(text, end)
    leads = after is not None and after[1] not in language.grammar.small_words
    return leads or (before is not None and before[1].istitle() and not opens_sentence(text, before.start()))


def _fused(text: str, name: str, language: Language) -> Iterator[tuple[int, int]]:
    """The name less its article, which has gone into the word before: "du Havre"."""
    article, _, rest = lowered(name).partition(" ")
    if rest and article in language.grammar.articles:
        for start, end in occurrences(rest, lowered(text)):
            parts = language.contact.parts(_before(text, start))
            if parts and parts[1] == article:
                yield start, end


def _before(text: str, at: int) -> str:
    found = _WORD_BEFORE.search(text, max(0, at - _REACH), at)
    return found[1].lower() if found else ""


def possible_cases(example: Example, match: Match, aliases: Aliases, language: Language) -> dict[str, bool]:
    """As `Declension.readings` gives them; none for a mention that is no name."""
    fact, written = example.facts[match.fills[0]], example.text[match.start : match.end]
    declension = language.declension
    if match.kind is Kind.INFLECTED:
        found = (declension.readings(name, written) for name in _names(fact, aliases))
        cases = next((cases for cases in found if cases and NOMINATIVE not in cases), {})
    elif match.kind is Kind.EXACT and example.text[match.end : match.end + 1] != "-":
        cases = declension.readings(written, written)
    else:
        return {}
    # The preposition knows best: a name that is in none of its cases by the paradigms does not follow them.
    governed = declension.after(_before(example.text, match.start))
    return (
        {case: cases[case] for case in governed if case in cases} or dict.fromkeys(governed, False) or cases
    )


def neighbours(example: Example, match: Match, matches: Sequence[Match]) -> tuple[str, ...]:
    """The word before the mention, the two before it, and the word or the field after it."""
    text = example.text
    before = ["."] * 2 + TOKEN.findall(text[max(0, match.start - _REACH) : match.start].lower())
    word = TOKEN.search(text, match.end)
    fields = (f"{{{m.reading.field}}}" for m in matches if word and m.start == word.start())
    after = next(fields, word[0].lower() if word else ".")
    return f"{before[-1]} _", f"{before[-2]} {before[-1]} _", f"_ {after}"


def likeliest(
    cases: Sequence[str], around: Sequence[str], shares: Mapping[str, Mapping[str, float]]
) -> tuple[str, ...]:
    """The cases that its neighbours go with most; none if the name may just as well stand as it is."""
    support = {case: sum(shares.get(key, {}).get(case, 0) for key in around) for case in cases}
    best = tuple(case for case in cases if support[case] == max(support.values()))
    return () if NOMINATIVE in best else best
