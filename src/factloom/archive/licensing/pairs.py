"""Two values of a sentence may stand in a relation that its small words, or none, rely on.

"Now {price}, was {old_price}" and "from {low} to {high}" need the one to be less than the other, and
"passed by {ayes} votes to {noes}" needs it to be more. "Off at
{start} on Monday, and back at {end}" needs both times to fall on that Monday. "{party} took it from {holder}"
needs two parties, and "{winner} beat {home}" two teams.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from factloom.archive.aligning.equals import holders_of
from factloom.core.conditions import Between, Call, Compare, Condition, Operation, Term
from factloom.core.facts import Facts, Link, list_of
from factloom.core.templates import Slot
from factloom.core.values import as_moment, as_number
from factloom.languages import Grammar
from factloom.languages.stems import akin
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.proof.values.formats import purpose
from factloom.spelling.formats import format_of

# So many sentences with two figures in one order show that the order matters.
_ENOUGH = 3
# The most days by which two dates can differ, and not meet again.
_YEAR = Decimal(364)
_OPPOSITE = {"<": ">", ">": "<", "=": "="}


class _Figures(NamedTuple):
    """Two figures as they are printed, with the place of the second and any one link `between` them."""

    at: int
    first: str
    second: str
    sign: str
    between: str

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(sorted((self.first, self.second)))

    @property
    def wording(self) -> tuple[str, ...]:
        """Either field may come first in "a 7-3 vote", so long as it is the larger."""
        return (*self.fields, self.between)


class PairedValues:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        orders: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for sentence in sentences:
            for pair in _figures(sentence, grammar):
                orders[pair.fields].append(pair.sign if pair.first < pair.second else _OPPOSITE[pair.sign])
                orders[pair.wording] += [pair.sign] * bool(pair.between)
        self._settled = {
            key
            for key, signs in orders.items()
            if len(signs) >= (_ENOUGH if len(key) == 2 else 2 * _ENOUGH) and {*signs} in ({"<"}, {">"})
        }
        names: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        for sentence in sentences:
            for _, fields, keys in _names(sentence):
                names[fields].add(keys)
        rows = {id(sentence.example.facts): sentence.example.facts for sentence in sentences if names}
        equal = {pair for facts in rows.values() for pair in _equal_names(facts)}
        self._distinct = {
            pair
            for pair, seen in names.items()
            if all(a != b for a, b in seen) and (pair in equal or _items_share(pair, seen))
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        found = [
            (pair.at, Compare(Term(pair.first), pair.sign, Term(pair.second)))
            for pair in _figures(sentence, self._grammar)
            if not self._settled.isdisjoint((pair.fields, pair.wording))
        ]
        found += [
            (at, Compare(Term(a), "!=", Term(b)))
            for at, (a, b), _ in _names(sentence)
            if (a, b) in self._distinct
        ]
        for at, test in (*found, *_bare_times(sentence), *_bare_days(sentence)):
            sentence = tightened(sentence, at, [test], sentence.fills[at][0])
        return sentence


def _figures(sentence: Sentence, grammar: Grammar) -> Iterator[_Figures]:
    """Each two of the row's own figures that measure alike, or of one item's that stand side by side."""
    facts, terms = sentence.example.facts, (*sentence.template.terms, "")
    own = [(at, slot) for at, slot in sentence.template.slots() if not (slot.derive or slot.many)]
    numbers = [
        (at, slot, n) for at, slot in own if (n := as_number(facts[sentence.fills[at][0]].value)) is not None
    ]
    for (first, one, a), (second, other, b) in combinations(numbers, 2):
        money = _sign_of(one) == _sign_of(other) != "" or terms[first + 1] == terms[second + 1] in "€$£"
        close = side_by_side(terms, first, second, grammar)
        if one.entities or other.entities:
            alike = close and one.entities == other.entities and bool(list_of(one.field))
        else:
            alike = money or close or akin(one.field, other.field)
        if one.field != other.field and alike:
            sign = "<" if a < b else ">" if a > b else "="
            yield _Figures(second, one.field, other.field, sign, " ".join(terms[first + 1 : second]) * close)


def side_by_side(terms: Sequence[str], one: int, other: int, grammar: Grammar) -> bool:
    """Whether two figures have one unit between them: "22-15", "22 zu 15 Stimmen", "22 votes to 15"."""
    first, last = sorted((one, other))
    between, after = terms[first + 1 : last], "".join(terms[last + 1 : last + 2])
    shares_unit = len(between) == 2 and (not after.isalpha() or after in grammar.small_words)
    return (len(between) == 1 or shares_unit) and between[-1] in grammar.prepositions | {*"-–:/"}


def _names(sentence: Sentence) -> Iterator[tuple[int, tuple[str, str], tuple[str, str]]]:
    """Each of the row's own names with each item's, and with each later one of its own.

    Gives the other's place, their fields and their values.
    """
    slots = (at for at, slot in sentence.template.slots() if not (slot.derive or slot.many))
    facts = {at: sentence.example.facts[sentence.fills[at][0]] for at in slots}
    names = [(at, fact) for at, fact in facts.items() if as_number(fact.value) is None]
    for (at, other), (place, own) in permutations(names, 2):
        later = other.link is Link.NONE and at > place and other.field != own.field
        if own.link is Link.NONE and (other.link is Link.ITEM or later):
            yield at, (other.field, own.field), (other.key, own.key)


def _equal_names(facts: Facts) -> Iterator[tuple[str, str]]:
    return (
        pair for key, own in holders_of(facts).items() if key[0].isalpha() for pair in permutations(own, 2)
    )


def _items_share(fields: tuple[str, str], seen: set[tuple[str, str]]) -> bool:
    """Whether the first field is an item's, and draws on the same names as the second."""
    return bool(list_of(fields[0]) and {a for a, _ in seen} & {b for _, b in seen})


def _sign_of(slot: Slot) -> str:
    pattern = format_of(slot).pattern
    return pattern.prefix if pattern else ""


def _bare_times(sentence: Sentence) -> Iterator[tuple[int, Condition]]:
    """A time with no day of its own is read as of the day that the row's other moment has."""
    facts = sentence.example.facts
    slots = [(at, slot) for at, slot in sentence.template.slots() if not (slot.refers or slot.entities)]
    days = {slot.field for _, slot in slots if format_of(slot).date and not _is_time(slot)}
    for at, slot in (pair for pair in slots if _is_time(pair[1]) and pair[1].field not in days):
        for other in (
            fact.field
            for fact in facts
            if fact.field != slot.field and not fact.entities and as_moment(fact.value)
        ):
            same = Compare(Call("day", (Term(slot.field),)), "=", Call("day", (Term(other),)))
            if same.holds(facts):
                yield at, same


def _bare_days(sentence: Sentence) -> Iterator[tuple[int, Condition]]:
    """A day takes the month or the year that it lacks from the next one: "from 2 to 5 June 2027".

    And the two ends of such a span are two days.
    """
    dated = ((at, slot, format_of(slot).date) for at, slot in sentence.template.slots() if not slot.derive)
    days = [
        (at, Term(slot.field), date) for at, slot, date in dated if {*date} & {*"dM"} and not slot.entities
    ]
    for (start, first, one), (at, second, other) in pairwise(days):
        tests: list[Condition] = [Compare(first, "!=", second)] * (at - start == 2)
        tests += [Between(-_YEAR, Operation(second, "-", first), _YEAR)] * ("y" not in one)
        if "M" not in one or "M" not in other:
            tests.append(Compare(Call("month", (first,)), "=", Call("month", (second,))))
        yield from ((at, test) for test in tests if first != second and test.holds(sentence.example.facts))


def _is_time(slot: Slot) -> bool:
    date = format_of(slot).date
    return bool(date) and purpose(slot.format)[-1] == {"h"} and "d" not in date and "E" not in date
