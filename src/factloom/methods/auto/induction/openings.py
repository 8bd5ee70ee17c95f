"""Let a sentence of the lead's facts open a text, for rows that the archive's own openings do not suit.

Where texts open with "House prices in {town}" or "The typical price in {town}", a later "The average home
costs {price}" can open one too, as "The average home in {town} costs {price}". Otherwise a row with no change
to report would lead with some lesser fact.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.languages import Grammar
from factloom.methods.auto.records import GOES_ON, OPENS, Phrase
from factloom.proof.sentences import Document

# Such an opening counts for this share of a use: less than any of the archive's, more than a mere loan.
_SHARE = 0.02


def joined_openings(
    phrases: Sequence[Phrase], documents: Sequence[Document], topic: str, grammar: Grammar
) -> Iterator[Phrase]:
    """Only for a field that first sentences give with the topic, and that is thus the topic's own."""
    firsts = (s for d in documents for s in d[:1] if s.position == 0 and topic in s.template.says)
    leading = Counter(field for sentence in firsts for field in set(sentence.template.says) - {topic})
    owning = _way_to_topic(phrases, topic, grammar)
    for phrase in phrases if owning else ():
        whole = phrase.shape.verb and GOES_ON in phrase.joins and all(leading[f] > 1 for f in phrase.fields)
        subject = re.match(
            rf"[^{{\[,]*\b{re.escape(phrase.shape.subject)}(?= (\w+))", phrase.text, re.IGNORECASE
        )
        if whole and phrase.shape.subject.isalpha() and subject and subject[1] not in grammar.prepositions:
            yield replace(
                phrase,
                text=subject[0] + owning + phrase.text[subject.end() :],
                fields=(topic, *phrase.fields),
                joins={OPENS: _SHARE * phrase.count},
                follows={},
                after={},
            )


def _way_to_topic(phrases: Sequence[Phrase], topic: str, grammar: Grammar) -> str:
    """Such as " in {town}", if it follows more than one subject where texts open."""
    subjects: dict[str, set[str]] = defaultdict(set)
    for phrase in (phrase for phrase in phrases if OPENS in phrase.joins and phrase.shape.subject.isalpha()):
        pattern = rf"\b{phrase.shape.subject}( (\w+) \{{{re.escape(topic)}(\|[^}}]*)?\}})"
        if (found := re.search(pattern, phrase.text)) and found[2] in grammar.prepositions:
            subjects[found[1]].add(phrase.text[: found.start(1)].lower())
    return next((way for way, own in subjects.items() if len(own) > 1), "")
