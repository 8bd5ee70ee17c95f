"""Learn the other spellings that an archive has for a value: "city center", "USA", a name in translation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from factloom.core.facts import Link
from factloom.languages import Language
from factloom.languages.stems import fold
from factloom.proof.values.finder import Found
from factloom.proof.values.loose import LooseText, is_adjective, symbols
from factloom.proof.values.matches import lowered, overlaps
from factloom.proof.values.wording import is_name
from factloom.spelling.tables import ENTITIES

_CAPITALS = re.compile(r"(?<![\w'’])(?:[A-Z]\.){2,}|(?<![\w'’])[^\W\d_a-z][\w-]*(?: [^\W\d_a-z][\w-]*)*")
_LEAST = 3
# How often the entity must be missing when the phrase is there, and the phrase there when it is missing.
_PRECISION, _RECALL, _RECALL_OF_A_NOUN = 0.7, 0.1, 0.5
_LONG_WORD = re.compile(r"\w{4,}")
_COGNATE = 70

Alias = tuple[str, str, str]


def learn_aliases(found: Sequence[Found], language: Language) -> dict[str, dict[str, tuple[str, ...]]]:
    aliases: dict[str, dict[str, tuple[str, ...]]] = {}
    for field, key, alias in sorted((*_variants(found, language), *_other_names(found, language))):
        table = aliases.setdefault(field, {})
        table[key] = (*table.get(key, ()), alias)
    return aliases


def _missing(found: Found) -> Iterator[int]:
    facts = found.example.facts
    said = {facts[n].key for match in found.matches for n in match.fills}
    return (n for n, fact in enumerate(facts) if fact.key not in said and is_name(fact))


def _variants(found: Sequence[Found], language: Language) -> Iterator[Alias]:
    """Near spellings of a column's value that recur, and are not themselves a value of it."""
    values = {(fact.field, fact.key) for one in found for fact in one.example.facts}
    counts: Counter[Alias] = Counter()
    for one in found:
        text = one.example.text
        missing = [fact for n in _missing(one) if (fact := one.example.facts[n]).link is not Link.TRIPLE]
        loose = LooseText(text, language) if missing else None
        taken = [(match.start, match.end) for match in one.matches]
        for fact in missing:
            places = list(loose.misspelled(fact.value)) if loose else []
            if loose and not places and " " in fact.value and fact.value.istitle():
                places = list(loose.in_part(fact.value, taken))
            for start, end in places[:1]:
                written = lowered(text[start:end])
                # "moderately" is wording about the value, and cannot stand where the value does.
                derived = written.startswith(fact.key)
                # Without its currency sign, a figure has a word for it, which would stay in the template.
                whole = symbols(written) == symbols(fact.value)
                if whole and not derived and (fact.field, written) not in values:
                    counts[fact.field, fact.key, written] += 1
    return (alias for alias, count in counts.items() if count >= _LEAST)


def _other_names(found: Sequence[Found], language: Language) -> Iterator[Alias]:
    """Names that no entity accounts for, and that turn up just when one certain entity is missing.

    This is competitive linking (Melamed 2000): the best pair goes first and takes its texts out of play,
    so a word that only keeps company with a translated name is not taken for it as well.
    """
    naming: dict[str, set[int]] = {}
    missing: dict[str, set[int]] = {}
    pairs: Counter[tuple[str, str]] = Counter()
    for number, one in enumerate(found):
        facts = one.example.facts
        if all(fact.link is not Link.TRIPLE for fact in facts):
            continue
        keys = dict.fromkeys(facts[n].key for n in _missing(one) if facts[n].link is Link.TRIPLE)
        for key in keys:
            missing.setdefault(key, set()).add(number)
        for name in dict.fromkeys(_names(one, language)):
            naming.setdefault(name, set()).add(number)
            pairs.update((name, key) for key in keys)
    missed = {key: len(texts) for key, texts in missing.items()}
    alike = {pair: _alike(*pair) for pair, count in pairs.items() if count >= _LEAST}

    def strength(pair: tuple[str, str]) -> float:
        return alike[pair] + 2 * pairs[pair] / (len(naming[pair[0]]) + missed[pair[1]])

    # Where every noun has a capital, most of these phrases are no names at all.
    recall = _RECALL_OF_A_NOUN if language.grammar.capitalises_nouns else _RECALL
    for name, key in sorted(alike, key=strength, reverse=True):
        # "Kalifornien" is no worse a name for California for standing in that of "Anaheim, California" too.
        texts = {n for n in naming.get(name, ()) if n in missing[key] or not _is_part(key, found[n])}
        least = max(_LEAST, _PRECISION * len(texts), (_RECALL if alike[name, key] else recall) * missed[key])
        if len(texts & missing[key]) >= least:
            missing[key] -= naming.pop(name)
            # A part of the name is found without help, and only where no other entity has it.
            partial = fold(name) in fold(key) or (
                any(map(str.isdigit, key)) and not any(map(str.isdigit, name))
            )
            if not partial and not is_adjective(name, key, language):
                yield ENTITIES, key, name


def _is_part(key: str, found: Found) -> bool:
    return any(key in fact.key for fact in found.example.facts)


def _alike(name: str, key: str) -> bool:
    """Whether they have a word in common, or nearly: Denmark, Dänemark."""
    ours, theirs = (_LONG_WORD.findall(fold(text)) for text in (name, key))
    return any(fuzz.ratio(one, other) >= _COGNATE for one in ours for other in theirs)


def _names(found: Found, language: Language) -> Iterator[str]:
    for run in _CAPITALS.finditer(found.example.text):
        start, name = run.start(), run[0]
        first, _, rest = name.partition(" ")
        if first.lower() in language.grammar.small_words and not first.isupper():
            start, name = start + len(first) + 1, rest
        taken = overlaps(start, run.end(), found.matches)
        # The name of a relation comes with its object, and is no name for it.
        labels = any(fold(name).replace(" ", "") in fold(fact.field) for fact in found.example.facts)
        if len(name) > 1 and name[0].isupper() and not taken and (name.isupper() or not labels):
            yield lowered(name)
        elif taken and language.grammar.capitalises_nouns:
            # Where nouns have capitals too, a name runs on into its neighbours: "Südafrika Jacob Zuma".
            words = re.finditer(r"[\w-]{3,}", found.example.text[: run.end()])
            free = (w for w in words if w.start() >= start and not overlaps(*w.span(), found.matches))
            yield from (lowered(word[0]) for word in free)
