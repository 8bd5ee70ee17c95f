"""Learn the words that announce each relation of an archive of triples."""

from collections import Counter
from collections.abc import Sequence

from factloom.core.facts import NAME, Link
from factloom.languages import Language
from factloom.proof.values.finder import Found
from factloom.proof.values.matches import longest_first
from factloom.proof.values.roles import nearby_stems

_CUES, _LIFT = 12, 4


def learn_cues(found: Sequence[Found], language: Language) -> dict[str, tuple[str, ...]]:
    """The words that stand near each relation's object, in the texts where that leaves no doubt."""
    near: dict[str, Counter[str]] = {}
    mentions: Counter[str] = Counter()
    for one in found:
        groups = longest_first(one.matches)
        counts = Counter(match.fills for group in groups for match in group)
        for n, (match, *others) in enumerate(groups):
            fact = one.example.facts[match.fills[0]]
            if not others and counts[match.fills] == 1 and fact.link is Link.TRIPLE and fact.field != NAME:
                mentions[fact.field] += 1
                near.setdefault(fact.field, Counter()).update(
                    nearby_stems(one.example.text, groups, n, language)
                )
    overall = sum(near.values(), Counter[str]())
    cues = {}
    for field, words in near.items():
        expected = _LIFT * mentions[field] / mentions.total()
        telling = [word for word, n in words.most_common() if n > 1 and n >= expected * overall[word]]
        cues[field] = tuple(telling[:_CUES])
    return cues
