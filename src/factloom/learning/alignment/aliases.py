"""Learn the other spellings that an archive has for a value: "city center", "USA", a name in translation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from factloom.core.facts import Link
from factloom.languages import Language
from factloom.learning.alignment.finder import Found
from factloom.learning.alignment.loose import LooseText, fold, is_adjective, symbols
from factloom.learning.alignment.matches import lowered
from factloom.learning.alignment.wording import is_name
from factloom.model.spelling_records import ENTITIES

_CAPITALS = re.compile(r"(?<![\w'’])(?:[A-Z]\.){2,}|(?<![\w'’])[^\W\d_a-z][\w-]*(?: [^\W\d_a-z][\w-]*)*")
_LEAST = 3
# How often the entity must be missing when the phrase is there, and the phrase there when it is missing.
_PRECISION, _RECALL = 0.7, 0.1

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
    """Names that no entity accounts for, and that turn up just when one certain entity is missing."""
    pairs: Counter[tuple[str, str]] = Counter()
    phrases: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    for one in found:
        facts = one.example.facts
        if any(fact.link is Link.TRIPLE for fact in facts):
            names = dict.fromkeys(_names(one, language))
            keys = dict.fromkeys(facts[n].key for n in _missing(one) if facts[n].link is Link.TRIPLE)
            phrases.update(names.keys())
            missed.update(keys.keys())
            pairs.update((name, key) for name in names for key in keys)
    claimed = set()
    for (name, key), count in sorted(pairs.items(), key=lambda pair: (-pair[1], missed[pair[0][1]])):
        if name not in claimed and count >= max(_LEAST, _PRECISION * phrases[name], _RECALL * missed[key]):
            claimed.add(name)
            # A part of the name is found without help, and only where no other entity has it.
            if fold(name) not in fold(key) and not is_adjective(name, key, language):
                yield ENTITIES, key, name


def _names(found: Found, language: Language) -> Iterator[str]:
    for run in _CAPITALS.finditer(found.example.text):
        start, name = run.start(), run[0]
        first, _, rest = name.partition(" ")
        if first.lower() in language.grammar.function_words and not first.isupper():
            start, name = start + len(first) + 1, rest
        taken = any(match.start <= start and run.end() <= match.end + 1 for match in found.matches)
        # The name of a relation comes with its object, and is no name for it.
        labels = any(fold(name).replace(" ", "") in fold(fact.field) for fact in found.example.facts)
        if len(name) > 1 and name[0].isupper() and not taken and (name.isupper() or not labels):
            yield lowered(name)
