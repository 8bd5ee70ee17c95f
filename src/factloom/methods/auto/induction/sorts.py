"""Sort the entities of triples, and keep each phrase to the sorts of thing that it is said of.

One relation serves several sorts: a soup, a novel and a town all have a `country`, but only the soup "is a
dish from" it. No triple tells the sort. Things of one sort have the same relations, though, so they are
clustered by those (spherical k-means, in which a thing unlike all the others starts a sort of its own).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from factloom.core.facts import NAME, Facts
from factloom.core.notation import parse_template
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.methods.auto.records import Phrase, Sort
from factloom.methods.auto.sorts import roles_of

# The cosine from which a thing belongs to a sort.
_ALIKE, _ROUNDS = 0.45, 3
# A word does not suit a sort where it has under this share of the uses that it would have at its rate
# elsewhere. So many expected uses make that no accident.
_SHUNNED, _TELLING = 0.1, 3.0

Vector = dict[str, float]


def find_sorts(rows: Iterable[Facts]) -> tuple[Sort, ...]:
    roles: dict[str, set[str]] = defaultdict(set)
    for facts in rows:
        for entity, own in roles_of(facts).items():
            roles[entity[1:].casefold()] |= own
    bearers = Counter(role for own in roles.values() for role in own)
    order = sorted(roles, key=lambda name: (-len(roles[name]), name))
    vectors = {name: _unit({r: math.log(1 + len(roles) / bearers[r]) for r in roles[name]}) for name in order}
    groups: list[list[str]] = []
    for _ in range(_ROUNDS):
        groups = _regrouped(vectors, [_centre(vectors, group) for group in groups])
    return tuple(
        Sort(
            dict(Counter(role for name in group for role in sorted(roles[name])).most_common()), tuple(group)
        )
        for group in sorted(groups, key=len, reverse=True)
    )


def _regrouped(vectors: Mapping[str, Vector], centres: list[Vector]) -> list[list[str]]:
    groups: dict[int, list[str]] = defaultdict(list)
    having: dict[str, list[int]] = defaultdict(list)
    for n, role in ((n, role) for n, centre in enumerate(centres) for role in centre):
        having[role].append(n)
    for name, vector in vectors.items():
        cosines: dict[int, float] = defaultdict(float)
        for role, weight in sorted(vector.items()):
            for n in having[role]:
                cosines[n] += weight * centres[n][role]
        best = max(cosines, key=cosines.__getitem__, default=len(centres))
        if cosines[best] < _ALIKE:
            best = len(centres)
            centres.append(vector)
            for role in vector:
                having[role].append(best)
        groups[best].append(name)
    return list(groups.values())


def _centre(vectors: Mapping[str, Vector], group: list[str]) -> Vector:
    total: Vector = defaultdict(float)
    for role, weight in (pair for name in group for pair in vectors[name].items()):
        total[role] += weight
    return _unit(total)


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*sorted(vector.values()))
    return {role: weight / length for role, weight in vector.items()}


def with_sorts(phrases: list[Phrase], sorts: tuple[Sort, ...], grammar: Grammar) -> list[Phrase]:
    """A role is a relation's subject or its object, named as in `Phrase.values`."""
    sort_of = {name: n for n, sort in enumerate(sorts) for name in sort.members}
    mentions: dict[str, Counter[int]] = defaultdict(Counter)
    uses: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    words = [list(_words(phrase, grammar)) if sorts else [] for phrase in phrases]
    for phrase, own in zip(phrases, words, strict=True):
        for role, counts in phrase.values.items():
            for name in counts.keys() & sort_of.keys():
                mentions[role][sort_of[name]] += counts[name]
                for word in own:
                    uses[role, word][sort_of[name]] += counts[name]
    suited = {key: _suited(counts, mentions[key[0]]) for key, counts in uses.items()}

    def limits(phrase: Phrase, own: list[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
        for role in phrase.values:
            if kept := [some for word in own if (some := suited.get((role, word)))]:
                yield role, tuple(sorted(set.intersection(*kept)))

    return [replace(p, sorts=dict(limits(p, own))) for p, own in zip(phrases, words, strict=True)]


def _words(phrase: Phrase, grammar: Grammar) -> Iterator[str]:
    """Those that could be true of one sort only. A word of the relation's own name is true of any."""
    relations = set(phrase.fields) - {NAME}
    for word in dict.fromkeys(parse_template(phrase.text).terms):
        small = not word.isalpha() or word in grammar.function_words
        if not small and not any(names_field(word, relation) for relation in relations):
            yield word


def _suited(uses: Counter[int], mentions: Counter[int]) -> set[int] | None:
    """None if no sort shuns the word. Once one does, the word keeps to the sorts that have shown it."""
    home = max(sorted(uses), key=uses.__getitem__)
    rate = uses[home] / mentions[home]
    shunning = {sort for sort, count in mentions.items() if uses[sort] < _SHUNNED * rate * count}
    return set(uses) - shunning if rate * sum(mentions[sort] for sort in shunning) >= _TELLING else None
