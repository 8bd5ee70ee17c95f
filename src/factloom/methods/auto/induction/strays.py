"""Take relative clauses off the nouns that they are not about.

In "a pub by the river that allows dogs", the parser hangs the clause on the river. Reused, that
gives "It is by the river that allows dogs". The archive shows the mistake: elsewhere, it is the
topic that allows dogs. Such a clause may hang only on the topic's name, or on what the topic is.
"""

from collections import Counter, defaultdict

from msgspec.structs import replace

from factloom.core.facts import NAME
from factloom.languages import Grammar
from factloom.methods.auto.records import CONJUNCT, NOUN, PREDICATE, TOPIC, Phrase, joint

_OFTEN = 0.1

_OUTNUMBERED = 3


def without_strays(phrases: list[Phrase], topic: str, grammar: Grammar) -> list[Phrase]:
    if topic in ("", NAME):
        return phrases
    of_topic = (joint(PREDICATE, TOPIC, ""), joint("", TOPIC, f"{CONJUNCT}verb"))
    uses: Counter[str] = Counter()
    predicated: Counter[str] = Counter()
    nouns: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for phrase in phrases:
        for field in phrase.fields[:1]:
            uses[field] += phrase.count
            predicated[field] += round(sum(phrase.joins.get(name, 0) for name in of_topic))
        for conjunct, noun, *_ in (host for host in phrase.hosts if host[1:] and host[1].startswith(NOUN)):
            nouns[noun] += phrase.count
            kinds[noun] += phrase.count * conjunct.endswith(f" under {grammar.copula}")
    strays = {joint("", "", noun) for noun in nouns if kinds[noun] < 3 * _OFTEN * nouns[noun]}
    strays.discard(joint("", "", NOUN + topic))

    def kept(phrase: Phrase) -> Phrase:
        if not (phrase.shape.embedded and predicated[phrase.fields[0]] >= _OFTEN * uses[phrase.fields[0]]):
            return phrase
        return replace(phrase, joins={name: n for name, n in phrase.joins.items() if name not in strays})

    return [kept(phrase) for phrase in phrases]


def without_stray_commas(phrases: list[Phrase]) -> list[Phrase]:
    """A comma that a phrase mostly does without closed some aside, as in "beat Ely, 3-1, on Friday"."""
    bare: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase in phrases:
        bare[phrase.text].update(phrase.joins)

    def kept(phrase: Phrase) -> Phrase:
        others = bare[phrase.text[2:]] if phrase.text.startswith(", ") else Counter()
        return replace(
            phrase, joins={name: n for name, n in phrase.joins.items() if _OUTNUMBERED * n > others[name]}
        )

    return [kept(phrase) for phrase in phrases]
