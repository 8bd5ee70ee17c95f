"""Find two sides in an archive's fields, by their names: `home_goals` and `away_goals`, `home` and `away`."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations

from msgspec.structs import replace

from factloom.core.conditions import magnitude
from factloom.core.facts import Facts, Link
from factloom.core.sides import PAIRED, Sides
from factloom.core.values import as_number
from factloom.languages.plain import phrase_book
from factloom.languages.stems import pieces
from factloom.proof.sentences import Example, Sentence

_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|.")


def find_sides(rows: Sequence[Facts]) -> Sides:
    """Each side needs a name, and something to be compared by."""
    values: dict[str, list[str]] = defaultdict(list)
    together: Counter[frozenset[str]] = Counter()
    for facts in rows:
        own = [fact for fact in facts if fact.link in (Link.NONE, Link.ITEM)]
        together[frozenset(fact.field for fact in own)] += 1
        for fact in own:
            values[fact.field].append(fact.value)
    figures = {
        field for field, own in values.items() if 2 * sum(magnitude(v) is not None for v in own) > len(own)
    }
    paired = tuple(field for field, own in sorted(values.items()) if all(map(PAIRED.fullmatch, own)))
    names = {
        f for f, own in values.items() if len({*own}) > 2 and 2 * sum(v[0].isalpha() for v in own) > len(own)
    }
    best: list[tuple[str, str]] = []
    for pairs in _twins(sorted(values)):
        # Twins come together: a row that has one side has the other.
        rows_with = Counter((a in fields) + (b in fields) for fields in together.elements() for a, b in pairs)
        named = any({*pair} <= names for pair in pairs)
        compared = paired or any(a in figures and b in figures for a, b in pairs)
        if named and compared and rows_with[2] > 4 * rows_with[1] and len(pairs) > len(best):
            best = pairs
    # `home_record` is "5-1" too, but both of those figures are one side's.
    paired = tuple(field for field in paired if not side_named(field, best))
    return Sides(tuple(best), paired) if best else Sides()


def side_named(field: str, pairs: Sequence[tuple[str, str]]) -> str:
    """The side's own field, where a field with no twin is called after it: `home`, for `home_record`."""
    words = {*pieces(field)}
    named = [
        one for pair in pairs for one in pair if pieces(one)[0] in words - {*pieces(pair[pair[0] == one])}
    ]
    return min(named, key=len) if named and all(field not in pair for pair in pairs) else ""


def _twins(fields: list[str]) -> list[list[tuple[str, str]]]:
    """For each two words, the fields whose names differ by just those. The ends of a span are no rivals."""
    alike: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for field in fields:
        parts = _PARTS.findall(field)
        for n, part in enumerate(parts):
            if part.isalpha():
                alike["".join(parts[:n]), "".join(parts[n + 1 :])].append((part.lower(), field))
    found: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    shared = {word for frame, own in alike.items() if any(frame) and own[1:] for word, _ in own}
    for frame, own in alike.items():
        # Any two names of one word differ by a word, which shows nothing unless longer names do too.
        for (one, first), (other, second) in combinations(
            [o for o in own if any(frame) or o[0].startswith(tuple(shared))], 2
        ):
            found[one, other].append((first, second))
    # `hg` and `ag`, or `FTHG` and `FTAG`, have the initials of `home` and `away` inside a word.
    by_initials = cache(partial(_by_initials, fields))
    for (one, first), (other, second) in (pair for own in alike.values() for pair in combinations(own, 2)):
        if one[1:] and other[1:] and (fused := by_initials(one[0], other[0])):
            own = found[one, other]
            own += [pair for pair in ((first, second), *fused) if pair not in own]
    for (one, other), pairs in found.items():
        # `ft_h` and `ft_a` go with `home` and `away`, and so do `buts_dom` and `buts_ext` in French.
        for size in range(1, min(len(one), len(other))) if one[0] != other[0] else ():
            pairs += found.get((one[:size], other[:size]), [])
    ends = {frozenset(pair) for own in phrase_book("en").spans.values() for pair in own.items()}
    return [pairs for words, pairs in found.items() if frozenset(words) not in ends]


def _by_initials(fields: list[str], one: str, other: str) -> list[tuple[str, str]]:
    """The names of one word that differ only in these two letters."""
    words = {field.lower(): field for field in fields if field.isalpha() and _PARTS.fullmatch(field)}
    changed = ((w, w[:n] + other + w[n + 1 :]) for w in words for n in range(len(w)) if w[n] == one != other)
    return [(words[word], words[twin]) for word, twin in changed if word[1:] and twin in words]


def with_ties_in_turn(sentence: Sentence, sides: Sides) -> Sentence:
    """In "1-1", either figure could be either side's. The first is that of the side which is named first."""
    tokens, fills, facts = list(sentence.template.tokens), list(sentence.fills), sentence.example.facts
    slots = [(at, slot) for at, slot in sentence.template.slots() if slot.field in sides.twins]
    named = [slot.field in sides.second for at, slot in slots if as_number(facts[fills[at][0]].value) is None]
    places = {fact.path: n for n, fact in enumerate(facts)} if named else {}
    seen: Counter[frozenset[str]] = Counter()
    for at, slot in slots:
        pair = frozenset((slot.field, twin := sides.twin(slot.field)))
        tied = twin in places and not slot.derive and facts[places[twin]].key == facts[fills[at][0]].key
        if tied and (slot.field in sides.second) != (named[0] ^ bool(seen[pair])):
            tokens[at], fills[at] = replace(slot, field=twin), (places[twin],)
        seen[pair] += 1
    return sentence.refilled(tokens, fills)


class Turner:
    """Gives sentences as they would be with the two sides changed over."""

    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._example = cache(lambda example: Example(example.row, example.text, sides.facts(example.facts)))

    def turned(self, sentence: Sentence) -> Sentence:
        template = self._sides.template(sentence.template)
        return replace(sentence, example=self._example(sentence.example), template=template)

    def facing_first(self, sentence: Sentence) -> Sentence:
        return self.turned(sentence) if self._sides.leads_with_second(sentence.template) else sentence


def with_both_sides(documents: list[list[Sentence]], sides: Sides) -> list[list[Sentence]]:
    """Each text again with the sides changed over, where the archive has all its words both ways round."""
    turner = Turner(sides)

    def wording(sentence: Sentence) -> set[tuple[str, str]]:
        """Each term, with the side's slot that it leads up to, or else the last: "{a}-{b} at home"."""
        slots = (term for term in reversed(sentence.template.terms) if term[1:-1] in sides.twins)
        found, ahead = set[tuple[str, str]](), "after " + next(slots, "")
        # Two words can tell what neither does: "imposé à {home}", beside "imposé face à {away}".
        terms = sentence.template.terms
        leads = zip(terms, terms[1:], terms[2:], strict=False)
        found |= {
            (f"{a} {b}", slot) for a, b, slot in leads if (a + b).isalpha() and slot[1:-1] in sides.twins
        }
        for term in reversed(sentence.template.terms):
            found.add((term, ahead))
            ahead = term if term[1:-1] in sides.twins else ahead
        return {pair for pair in found if pair[0][-1].isalnum() or pair[0][1:-1] in sides.twins}

    seen = (
        {pair for document in documents for sentence in document for pair in wording(sentence)}
        if sides.pairs
        else set()
    )
    turned = ([turner.turned(sentence) for sentence in document] for document in documents if seen)
    sided = (
        [s for s in document if not sides.twins.keys().isdisjoint(s.template.says)] for document in turned
    )
    fixed = cache(lambda field: field in sides.paired or bool(side_named(field, sides.pairs)))
    printable = ([s for s in document if not any(map(fixed, s.template.says))] for document in sided)
    return [kept for document in printable if (kept := [s for s in document if wording(s) <= seen])]
