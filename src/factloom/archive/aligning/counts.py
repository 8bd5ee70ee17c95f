"""Learn which nouns each field's figures count, so that "une chambre" can be read beside "3 chambres"."""

from collections import Counter
from collections.abc import Sequence

from factloom.languages import Language
from factloom.proof.values.counts import words_after
from factloom.proof.values.finder import Found
from factloom.proof.values.matches import Kind

# A figure may equal a field by luck, but hardly so often before one word.
_LEAST = 3


def learn_counted(found: Sequence[Found], language: Language) -> dict[str, tuple[str, ...]]:
    if not (any(language.agreeing_counts.values()) or language.contact.zero):
        return {}
    small = {fact.field for one in found for fact in one.example.facts if fact.value in ("0", "1")}
    seen = Counter(
        (match.reading.field, word)
        for one in found
        for match in one.matches
        if match.kind is Kind.FIGURE and not match.reading.derive and match.reading.field in small
        if one.example.text[match.start : match.end].lower() != language.contact.zero
        for word in words_after(one.example.text, match.end, language)
    )
    counted: dict[str, tuple[str, ...]] = {}
    for field, word in sorted(pair for pair, count in seen.items() if count >= _LEAST):
        counted[field] = (*counted.get(field, ()), word)
    return counted
