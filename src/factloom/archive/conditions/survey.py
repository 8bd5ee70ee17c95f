"""What kind of thing each field of an archive is: closed or open, a number or not, spelled out or not."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.values import as_moment, as_number
from factloom.languages.stems import akin
from factloom.proof.claims.units import literal
from factloom.proof.sentences import Document
from factloom.spelling.formats import format_of

_MOST_VALUES = 64
_MOST_CODES = 12
_RECURRING = 3
_RECURRING_SHARE = 0.85
_HARDLY_ANY = 0.1


class Column(Struct, frozen=True):
    """Numbers and dates are `ordered`.

    `spelled` is the share of its facts that a slot prints, and `literals` counts what those printed.
    """

    field: str
    link: Link
    values: Counter[str]
    listed: bool
    numeric: bool
    ordered: bool
    closed: bool
    spelled: float
    literals: Counter[tuple[str, str]]
    # What its figures are counted in, as far as their formats and a sign after them show.
    units: frozenset[object] = frozenset()
    # The least and the greatest of its numbers.
    low: float = 0.0
    high: float = 0.0
    # A zero or a one that texts seldom print, though they print its other numbers: "free", "single".
    unprinted: tuple[str, ...] = ()
    mostly_nil: bool = False
    # The words that follow its figures, and how often. Any mark counts as an empty one.
    sequels: Counter[str] = msgspec.field(default_factory=Counter)
    # It tells who wrote a text.
    hand: bool = False

    def for_wordings(self) -> "Column":
        """Of a number, only those values can be said in other words."""
        values = Counter({key: self.values[key] for key in self.unprinted})
        return replace(self, values=values, numeric=False, closed=True, spelled=0.0) if values else self

    @property
    def coded_number(self) -> bool:
        """A few numbers that texts do not print, such as hours, are codes."""
        return self.numeric and self.closed and self.spelled < 0.5 and len(self.values) <= _MOST_CODES

    @property
    def family(self) -> str:
        return re.split(r"[_. ]", self.field)[0]

    @property
    def worded(self) -> bool:
        """Whether its values are a few words, which a text may also put in other words."""
        return self.closed and not self.numeric

    def spelled_for(self, keys: Collection[str]) -> float:
        """As `spelled`; but nothing for values that texts only ever put in other words."""
        printed = sum(count for (_, key), count in self.literals.items() if key in keys)
        return self.spelled if printed >= 0.15 * sum(self.values[key] for key in keys) else 0.0

    def counts_other_things(self, other: "Column", small: Container[str]) -> bool:
        """Whether most of its figures stand before a noun that hardly any of the other's do."""
        noun, uses = max(self.sequels.items(), key=lambda pair: pair[1], default=("", 0))
        usual = bool(noun) and noun not in small and 2 * uses > self.sequels.total()
        return usual and other.sequels[noun] < _HARDLY_ANY * other.sequels.total()

    @property
    def coded(self) -> bool:
        """Whether its slots mostly print other words than its values."""
        other = sum(count for (text, key), count in self.literals.items() if not akin(text, key))
        return other > 0.5 * self.literals.total()


def survey(documents: Sequence[Document], hands: Container[str] = ()) -> dict[str, Column]:
    """`hands` tell who wrote a text, and count as open however few their values are."""
    values: defaultdict[str, Counter[str]] = defaultdict(Counter)
    written: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    links: dict[str, Link] = {}
    listed: set[str] = set()
    spelled: Counter[str] = Counter()
    units: defaultdict[str, set[object]] = defaultdict(set)
    sequels: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        facts = document[0].example.facts
        for fact in facts:
            values[fact.field][fact.key] += 1
            if fact.entities or fact.field not in links:
                links[fact.field] = fact.link
            if fact.path.endswith("]") and fact.link is not Link.TRIPLE:
                listed.add(fact.field)
        printed: set[int] = set()
        for sentence in document:
            for at, slot in sentence.template.slots():
                if not slot.derive:
                    form, after = format_of(slot), sentence.template.terms[at + 1 : at + 2]
                    units[slot.field].add(
                        (bool(form.pattern and form.pattern.prefix), form.ordinal, after == ("%",))
                    )
                    sequels[slot.field]["".join(filter(str.isalpha, after)).removesuffix("s")] += 1
                    printed.update(fills := sentence.fills[at])
                    if len(fills) == 1:
                        written[slot.field][sentence.written(at, at + 1), facts[fills[0]].key] += 1
        spelled.update(facts[n].field for n in printed)
    columns = {}
    for field, seen in sorted(values.items()):
        total = seen.total()
        numeric = sum(n for key, n in seen.items() if as_number(key) is not None) >= 0.9 * total
        ordered = numeric or all(as_moment(key.upper()) for key in seen)
        closed = _is_closed(seen) and field not in hands
        literals: Counter[tuple[str, str]] = Counter()
        for (text, key), count in written[field].items() if closed and not numeric else ():
            literals[literal(text), key] += count
        share = spelled[field] / total
        numbers = [float(n) for key in seen if numeric and (n := as_number(key)) is not None] or [0.0]
        columns[field] = Column(
            field,
            links[field],
            seen,
            field in listed,
            numeric,
            ordered,
            closed,
            share,
            literals,
            frozenset(units[field]),
            min(numbers),
            max(numbers),
            _unprinted(seen, written[field]) if numeric and links[field] is Link.NONE else (),
            2 * seen["0"] >= total,
            sequels[field],
            field in hands,
        )
    return columns


def _unprinted(seen: Counter[str], written: Counter[tuple[str, str]]) -> tuple[str, ...]:
    printed = Counter(key for _, key in written.elements())
    keys = [key for key in seen if as_number(key) in (0, 1) and seen[key] > max(1, 2 * printed[key])]
    # A usual one goes without saying, and any word of its many rows would pass for a way to say it.
    keys = [key for key in keys if 2 * seen[key] < seen.total() or key == "0"]
    usually = 2 * sum(printed[key] for key in seen.keys() - keys) > sum(
        seen[key] for key in seen.keys() - keys
    )
    return tuple(sorted(keys)) if usually else ()


def _is_closed(seen: Counter[str]) -> bool:
    recurring = [key for key, count in seen.items() if count >= _RECURRING]
    if len(recurring) > _MOST_VALUES or any(as_moment(key.upper()) for key in recurring):
        return False
    return sum(seen[key] for key in recurring) >= _RECURRING_SHARE * seen.total()
