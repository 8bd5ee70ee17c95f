"""Split a row with lists of records into passages, each of which is then written like a small row.

The lead comes first, then the items that are told, in the archive's order, and then whatever the archive
keeps for the end. So the work grows only as the list does, and like items share one search.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from decimal import Decimal

from msgspec import Struct

from factloom.core.conditions import Indexed, parse_feature
from factloom.core.facts import Facts, Link, list_of
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.planning.roles import role_of

# So few items are planned together with the rest, if they have no order or may share a sentence.
_FEW_ITEMS, _FEW_FACTS = 3, 24


class Passage(Struct, frozen=True):
    """Some facts of a row, with their `places` in it and their roles here.

    Those that are `hoped` for are said if the archive has wording for them, and are not missed if not.
    """

    facts: Indexed
    places: tuple[int, ...]
    roles: tuple[Say, ...]
    hoped: frozenset[int] = frozenset()
    opens: bool = True
    closes: bool = True


class Outliner:
    def __init__(self, parts: Parts) -> None:
        self._parts, profile = parts, parts.profile
        self._sides, self._cast, self._topic = profile.sides, profile.cast, profile.topic
        self._places, self._orders = parts.outline.places, parts.outline.orders | parts.edits.item_orders
        self._pinned = bool(parts.edits.file.order)
        self._apart = not parts.outline.joint
        self._lead = {field for field, place in self._places.items() if not place} - {*parts.edits.file.order}
        self._places = self._places | {
            field: n - len(parts.edits.file.order) for n, field in enumerate(parts.edits.file.order)
        }
        slots = [slot for field in parts.fields.values() for slot in field.parsed_slots()]
        # A figure over a whole list is worked out from the row, but its slot needs one item at hand.
        self._summed = {
            slot.field for slot in (*slots, *parts.edits.slots) if slot.feature and not slot.entities
        }
        self._said = {name: field.said for name, field in parts.fields.items()}

    def passages(self, row: Facts, dropped: Container[str] = ()) -> list[Passage]:
        facts = Indexed.of(row)
        roles: list[Say] = [
            "never" if fact.path in dropped else role_of(fact, facts, self._parts) for fact in facts
        ]
        by_item: dict[str, list[int]] = defaultdict(list)
        for n, fact in enumerate(facts):
            by_item[fact.entities[0] if fact.link is Link.ITEM else ""].append(n)
        flat = [n for n in by_item.pop("", []) if roles[n] != "never"]
        told = [own for own in by_item.values() if any(roles[n] == "required" for n in own)]
        items = [[n for n in own if roles[n] != "never"] for own in self._in_order(told, facts)]
        summed = list(
            {
                facts[n].field: n for own in by_item.values() for n in own if facts[n].field in self._summed
            }.values()
        )

        def passage(own: Sequence[int], others: Sequence[int], hoped: Sequence[int] = ()) -> Passage:
            """The `others` name things again, or are only computed from."""
            lent: dict[int, Say] = {n: "never" if facts[n].entities else "optional" for n in others}
            cast: dict[int, Say] = {n: roles[n] for n in own} | lent | dict.fromkeys(hoped, "required")
            places = tuple(sorted(cast, key=lambda n: bool(facts[n].entities)))
            wished = frozenset(places.index(n) for n in hoped)
            return Passage(facts.excerpt(places), places, tuple(cast[n] for n in places), wished)

        everything = [*flat, *(n for own in items for n in own)]
        ordered = self._pinned or (
            self._apart and any(list_of(facts[n].field) in self._orders for n in everything)
        )
        if not items or (len(items) <= _FEW_ITEMS and len(everything) <= _FEW_FACTS and not ordered):
            return [passage(everything, [n for n in summed if n not in everything])]
        names = [n for n in flat if facts[n].field in (self._topic, *self._cast.naming)]
        start = min(self._places.get(facts[n].field, 1.0) for own in items for n in own)
        later = (n for n in flat if facts[n].field not in self._lead and n not in names)
        tail = [n for n in later if self._places.get(facts[n].field, 0.0) > start]
        lead = [n for n in flat if n not in tail]
        # Where texts open with an item, the first shares its sentence with the lead: "Ada Pike won Ely".
        opening = items[:1] if start == 0 else []
        lead += (n for own in opening for n in own)
        found = [passage(lead, [n for n in summed if n not in lead])]
        for before, own in [*zip([[], *items], items, strict=False)][len(opening) :]:
            name = list_of(facts[own[0]].field)
            owners = [n for n in names if name.startswith(list_of(facts[n].field))]
            # The first of a side's items tells whose they are.
            new = not before or list_of(facts[before[0]].field) != name
            sided = sorted(
                (n for n in owners if new and facts[n].field != self._topic),
                key=lambda n: -self._said[facts[n].field],
            )
            found.append(passage(own, owners, sided[:1]))
        if any(roles[n] == "required" for n in tail):
            found.append(passage(tail, names))
        found = [one for one in found if "required" in one.roles]
        return [
            Passage(one.facts, one.places, one.roles, one.hoped, opens=n == 0, closes=n == len(found) - 1)
            for n, one in enumerate(found)
        ]

    def _in_order(self, items: list[list[int]], facts: Indexed) -> list[list[int]]:
        """List by list. A larger feature comes first; without one, the row's own order holds."""

        def size(name: str, n: int, twin: bool = False) -> Decimal:
            feature = parse_feature(self._orders[name]) if name in self._orders else None
            row = Indexed.of(self._sides.facts(facts)) if twin else facts
            values = feature.values(row, facts[n] if name else None) if feature else []
            return values[0] if values and isinstance(values[0], Decimal) else Decimal("-Infinity")

        lists: dict[str, list[list[int]]] = defaultdict(list)
        for own in items:
            lists[list_of(facts[own[0]].field)].append(own)

        def place(name: str) -> tuple[float, Decimal]:
            first = lists[name][0]
            ahead = size("", first[0], facts[first[0]].field in self._sides.second)
            return min(self._places.get(facts[n].field, 1.0) for n in first), -ahead

        return [
            own
            for name in sorted(lists, key=place)
            for own in sorted(lists[name], key=lambda own: -size(name, own[0]))
        ]
