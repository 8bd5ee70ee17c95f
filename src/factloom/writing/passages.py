"""Split a row with lists of records into passages, each of which is then written like a small row.

The lead comes first, then the items that are told, in the archive's order, and then whatever the archive
keeps for the end. So the work grows only as the list does, and like items share one search.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Indexed, parse_feature
from factloom.core.facts import Link, list_of
from factloom.core.notation import parse_template
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.planning.roles import role_of

# So few items are planned together with the rest, if they have no order or may share a sentence.
_FEW_ITEMS, _FEW_FACTS = 3, 24

# The places of an item's facts in its row.
Item = list[int]


class Passage(Struct, frozen=True):
    """Some facts of a row, with their `places` in it and their roles here.

    Those that are `hoped` for are never said plainly. Where the archive has no wording for them, the passages
    `instead` take its place. One of items knows whether it opens a `paragraph`. The rest is as in a `Brief`.
    """

    facts: Indexed
    places: tuple[int, ...]
    roles: tuple[Say, ...]
    hoped: frozenset[int] = frozenset()
    opens: bool = False
    closes: bool = False
    paragraph: bool | None = None
    instead: "tuple[Passage, ...]" = ()
    goes_on: bool = False
    stale: str = ""
    follows: bool = False


class Outliner:
    def __init__(self, parts: Parts) -> None:
        profile, pinned = parts.profile, parts.edits.file.order
        self._parts, self._outline, self._fields = parts, parts.outline, parts.fields
        self._sides, self._topic, self._cast = profile.sides, profile.topic, profile.cast
        self._orders = parts.outline.orders | parts.edits.item_orders
        self._pinned, self._companions = bool(pinned), {*parts.outline.companions}.difference(pinned)
        self._places = parts.outline.places | {field: n - len(pinned) for n, field in enumerate(pinned)}
        self._bulleted = {field for field, own in parts.layout.fields.items() if own.bulleted}
        headlines = (parse_template(line.text) for line in parts.lines if line.block == "headline")
        self._headlined = {field for headline in headlines for field in headline.says}
        slots = [slot for field in parts.fields.values() for slot in field.parsed_slots()]
        # A figure over a whole list is worked out from the row, but its slot needs one item at hand.
        self._summed = {s.field for s in (*slots, *parts.edits.slots) if s.feature and not s.entities}

    def passages(self, facts: Indexed, roles: Sequence[Say]) -> tuple[Passage, ...]:
        by_item: dict[str, Item] = defaultdict(list)
        for n in (n for n, role in enumerate(roles) if role != "never"):
            by_item[facts[n].entities[0] if facts[n].link is Link.ITEM else ""].append(n)
        flat = by_item.pop("", [])
        lists = self._in_order(
            [own for own in by_item.values() if any(roles[n] == "required" for n in own)], facts
        )
        everything = [*flat, *(n for items in lists.values() for own in items for n in own)]
        if self._is_small(lists, len(everything)):
            found = [_passage(facts, roles, everything)]
        else:
            chosen = [
                r if r != "optional" or self._is_welcome(facts, n) else "never" for n, r in enumerate(roles)
            ]
            found = [one for one in self._split(facts, chosen, flat, lists) if "required" in one.roles]
        return self._at_end(-1, self._at_end(0, found, facts), facts)

    def _is_small(self, lists: dict[str, list[Item]], size: int) -> bool:
        count, outline = sum(map(len, lists.values())), self._outline
        ranked = any(name in self._orders and (name in outline.items or not outline.joint) for name in lists)
        return not count or (count <= _FEW_ITEMS and size <= _FEW_FACTS and not (ranked or self._pinned))

    def _is_welcome(self, facts: Indexed, n: int) -> bool:
        """A long text has figures enough, without those that no rule picks and most writers leave out."""
        field = self._fields.get(facts[n].field)
        return not field or field.kind != "number" or (2 * field.said > field.rows and not field.tell)

    def _split(
        self, facts: Indexed, roles: Sequence[Say], flat: list[int], lists: dict[str, list[Item]]
    ) -> list[Passage]:
        def place(n: int, unknown: float) -> float:
            return self._places.get(facts[n].field, unknown)

        names = [n for n in flat if facts[n].field in (self._topic, *self._cast.naming)]
        topic = [n for n in names if facts[n].field == self._topic]
        start = min(
            place(n, 1.0) for items in lists.values() for own in items for n in own if roles[n] == "required"
        )
        run = start if start < 0 else min(self._places.get(name, start) for name in lists)
        # What opens the archive's texts keeps that place, unless the editor gave it another.
        beside = [n for n in flat if n not in names and facts[n].field in self._companions]
        tail = [n for n in flat if n not in (*names, *beside) and place(n, 0.0) != 0 and place(n, 0.0) > run]
        lead = [n for n in flat if n not in (*tail, *beside)]
        passages: list[Passage] = []
        for name, items in lists.items():
            owners = [n for n in names if self._owns(facts[n].field, facts[items[0][0]].field)]
            side = self._most_said([n for n in owners if n not in topic], facts)
            for at, own in self._runs(name, items, facts):
                own[0] = own[0] + beside * (not passages)
                passages.append(self._of_items(facts, roles, own, at, topic if side else names, side))
        first = [n for n in passages[0].places if facts[n].entities]
        if start == 0 and not self._bulleted.issuperset(facts[n].field for n in first):
            # Where texts open with an item, it shares its sentence with the lead: "Ada won Ely".
            passages[0] = _passage(facts, roles, [*lead, *beside, *first])
        else:
            # The headline may name the first item, and so may the prose above a list of bullets.
            hoped = [n for n in first if start == 0 == place(n, 1.0)]
            lent = [n for n in first if n in hoped or facts[n].field in self._headlined]
            passages.insert(0, _passage(facts, roles, lead, lent, hoped))
        return [*passages, _passage(facts, roles, tail, names)]

    def _of_items(
        self,
        facts: Indexed,
        roles: Sequence[Say],
        run: list[Item],
        at: int,
        topic: list[int],
        side: list[int],
    ) -> Passage:
        """The first of a side's items tells whose they are. Failing that, a sentence on the side does."""
        own, hoped, instead = [*chain(*run)], [] if at else side, list[Passage]()
        paragraph = self._seam(list_of(facts[own[0]].field), at) == "paragraph"
        if run[1:]:
            hoped = [*hoped, *(n for n in own if roles[n] == "required")]
            instead = [
                self._of_items(facts, roles, [item], at + n, topic, side) for n, item in enumerate(run)
            ]
        elif hoped:
            opening = replace(self._of_side(hoped[0], facts, roles), paragraph=paragraph)
            instead = [opening, replace(_passage(facts, roles, own, topic), paragraph=False)]
        passage = _passage(facts, roles, own, [*topic, *side], hoped)
        return replace(passage, paragraph=paragraph, instead=tuple(instead), follows=at > 0)

    def _owns(self, name: str, field: str) -> bool:
        """Whether a field of a list belongs to the side or the object that `name` names."""
        if {name, field} <= self._sides.twins.keys():
            return (name in self._sides.second) == (field in self._sides.second)
        return "." in name and field.startswith(f"{list_of(name)}.")

    def _runs(self, name: str, items: list[Item], facts: Indexed) -> Iterator[tuple[int, list[Item]]]:
        """Items that the archive has in one sentence, and the first one's place. One in a tie is alone."""
        sizes = [self._size(name, facts, own[0]) for own in items]
        tied = {n for n in range(len(items)) if sizes[n] in sizes[max(n - 1, 0) : n] + sizes[n + 1 : n + 2]}
        tied = tied if name in self._orders else set()
        starts: list[int] = []
        for n in range(len(items)):
            joins = n and not self._seam(name, n) and n - starts[-1] < _FEW_ITEMS and not {n - 1, n} & tied
            starts.append(starts[-1] if joins else n)
        for at, run in groupby(zip(starts, items, strict=True), lambda pair: pair[0]):
            yield at, [own for _, own in run]

    def _seam(self, name: str, at: int) -> str:
        seams = self._outline.seams.get(name, ("sentence",))
        return seams[min(at, len(seams) - 1)]

    def _of_side(self, name: int, facts: Indexed, roles: Sequence[Say]) -> Passage:
        """A side's name, with its likeliest figure that the text would not have otherwise."""
        owned = (n for n, fact in enumerate(facts) if self._cast.names(facts[name], fact))
        spare = [n for n in owned if roles[n] == "never" and role_of(facts[n], facts, self._parts) != "never"]
        own = [name, *self._most_said([n for n in spare if facts[n].path == facts[n].field], facts)]
        return _passage(facts, dict.fromkeys(own, "required"), own)

    def _most_said(self, places: list[int], facts: Indexed) -> list[int]:
        known = (n for n in places if facts[n].field in self._fields)
        return sorted(known, key=lambda n: -self._fields[facts[n].field].said)[:1]

    def _at_end(self, end: int, passages: Sequence[Passage], facts: Indexed) -> tuple[Passage, ...]:
        """The first passage opens the text, the last closes it, and both may tell figures over a list."""
        found = list(passages)
        for one in found[end:][:1]:
            absent = self._summed.intersection(facts.by_field).difference(fact.field for fact in one.facts)
            places = (*one.places, *sorted(facts.index(facts.by_field[field][0]) for field in absent))
            found[end] = replace(
                one,
                facts=facts.excerpt(places),
                places=places,
                roles=one.roles + ("never",) * len(absent),
                opens=one.opens or end == 0,
                closes=one.closes or end != 0,
                instead=self._at_end(end, one.instead, facts),
            )
        return tuple(found)

    def _in_order(self, items: list[Item], facts: Indexed) -> dict[str, list[Item]]:
        """List by list. A larger feature comes first; without one, the row's own order holds."""
        lists: dict[str, list[Item]] = defaultdict(list)
        for own in items:
            lists[list_of(facts[own[0]].field)].append(own)
        flat = tuple(fact for fact in facts if not fact.entities)

        def place(name: str) -> tuple[float, Decimal]:
            first = lists[name][0]
            turned = facts[first[0]].field in self._sides.second
            ahead = self._size("", Indexed.of(self._sides.facts(flat)) if turned else facts, None)
            return min(self._places.get(facts[n].field, 1.0) for n in first), -ahead

        return {
            name: sorted(lists[name], key=lambda own: -self._size(name, facts, own[0]))
            for name in sorted(lists, key=place)
        }

    def _size(self, name: str, facts: Indexed, n: int | None) -> Decimal:
        order = self._orders.get(name)
        values = parse_feature(order).values(facts, None if n is None else facts[n]) if order else []
        return values[0] if values and isinstance(values[0], Decimal) else Decimal("-Infinity")


def _passage(
    facts: Indexed,
    roles: Sequence[Say] | Mapping[int, Say],
    own: Sequence[int],
    names: Sequence[int] = (),
    hoped: Sequence[int] = (),
) -> Passage:
    """The `names` were said before, and may be said again."""
    cast: dict[int, Say] = {n: roles[n] for n in own if roles[n] != "never"}
    cast |= {n: "required" if n in hoped else "optional" for n in names}
    places = tuple(sorted(cast, key=lambda n: bool(facts[n].entities)))
    return Passage(
        facts.excerpt(places), places, tuple(cast[n] for n in places), frozenset(map(places.index, hoped))
    )
