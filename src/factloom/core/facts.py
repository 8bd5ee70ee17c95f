"""A row as facts. Columns, nested objects, lists, triples and tag indices all take this one form.

    data                             path              field            entities
    {"food": "Thai"}                 food              food             ()
    {"boss": {"age": 41}}            boss.age          boss.age         ()
    {"extras": ["a", "b"]}           extras[1]         extras           ()
    {"posts": [{"title": "clerk"}]}  posts[0].title    posts.title      ("posts[0]",)
    {"speed_2": 14}, in a series     speed_2           speed_#          ("#2",)
    {"AGE+i1": 52}                   AGE+i1            AGE              ("+i1",)
    {"triples": [[s, "city", o]]}    triples[0]        city             ("=s", "=o")

Each subject of a triple also gives a fact of the field `@`, which holds its name.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum

from msgspec import Struct

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.core.values import FLAGS, text_of
from factloom.core.variants import Variants

NAME = "@"
TRIPLES = "triples"

_NUMBERED = re.compile(r"(.*[^\W\d][_ ]?)([1-9]\d?)")
_INDICES = re.compile(r"(.+?)((?:\+i\d+)+)")

Data = Mapping[str, object]


class Link(Enum):
    """How a fact is tied to others. The values are the marks that its entities start with."""

    NONE = ""
    ITEM = "["
    SERIES = "#"
    INDEX = "+"
    TRIPLE = "="


class Fact(Struct, frozen=True, gc=False, cache_hash=True):
    path: str
    field: str
    value: str
    entities: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The value as conditions and counts compare it."""
        return self.value.casefold()

    @property
    def link(self) -> Link:
        return _LINKS.get(self.entities[0][0], _ITEM) if self.entities else _NONE

    @property
    def owner(self) -> tuple[str, ...]:
        """The entities that it describes. A triple describes its subject alone."""
        return self.entities[:1] if self.link is Link.TRIPLE else self.entities

    def shares_entity(self, other: "Fact") -> bool:
        return any(entity in other.entities for entity in self.entities)


Facts = tuple[Fact, ...]
_LINKS, _ITEM, _NONE = {link.value: link for link in Link}, Link.ITEM, Link.NONE


class Schema(Struct, frozen=True):
    """What only a whole archive can tell: its yes/no fields, its numbered series and its variants."""

    flags: frozenset[str] = frozenset()
    series: frozenset[str] = frozenset()
    variants: Variants | None = None


def facts_of(data: Data, schema: Schema = Schema()) -> Facts:  # noqa: B008 (frozen)
    """The facts of a row, in an order that does not depend on the order of its keys."""
    facts: list[Fact] = []
    data = schema.variants.flattened(data) if schema.variants else data
    for key in sorted(data, key=str):
        value, path = data[key], str(key)
        if type(value) is str and not schema.series and "+" not in path:
            if text := value.strip():
                facts.append(fact_of(path, path, text, (), schema))
        elif path == TRIPLES and isinstance(value, list | tuple):
            facts += _triples(value)
        else:
            _walk(value, path, *column_of(path, schema), schema, facts, 0)
    if len(facts) > limits.FIELDS:
        raise InputError(f"the row has {len(facts):,} values; the limit is {limits.FIELDS:,}")
    return tuple(facts)


def infer_schema(rows: Iterable[Data], variants: Variants | None = None) -> Schema:
    seen: dict[str, set[str]] = {}
    for data in rows:
        for fact in facts_of(data, Schema(variants=variants)):
            values = seen.setdefault(fact.field, set())
            if len(values) <= len(FLAGS):
                values.add(fact.key)
    numbers: dict[str, set[int]] = {}
    for field in seen:
        if found := _NUMBERED.fullmatch(field):
            numbers.setdefault(found[1], set()).add(int(found[2]))
    # One numbered stem is as likely two address lines; several are the columns of repeated records.
    series = {stem for stem, found in numbers.items() if {1, 2} <= found}
    # A lone "N" or "1" is as likely a code or a count.
    flags = {
        field
        for field, values in seen.items()
        if values <= FLAGS.keys() and (len({FLAGS[v] for v in values}) == 2 or max(map(len, values)) > 1)
    }
    schema = Schema(series=frozenset(series if len(series) > 1 else ()))
    doubtful = {column_of(field, schema)[0] for field in seen.keys() - flags}
    return Schema(
        frozenset(column_of(field, schema)[0] for field in flags) - doubtful, schema.series, variants
    )


def column_of(key: str, schema: Schema) -> tuple[str, tuple[str, ...]]:
    """The field of a column, and the entities that its name gives."""
    if "+" in key and (found := _INDICES.fullmatch(key)):
        return found[1], tuple(f"+{index}" for index in found[2].split("+")[1:])
    if schema.series and (found := _NUMBERED.fullmatch(key)) and found[1] in schema.series:
        return f"{found[1]}#", (f"#{found[2]}",)
    return key, ()


def fact_of(path: str, field: str, text: str, entities: tuple[str, ...], schema: Schema) -> Fact:
    if len(text) > limits.TEXT_LENGTH:
        raise InputError(f"'{path}' has {len(text):,} characters; the limit is {limits.TEXT_LENGTH:,}")
    if field in schema.flags:
        text = FLAGS.get(text.casefold(), text)
    return Fact(path, field, text, entities)


def _walk(
    value: object,
    path: str,
    field: str,
    entities: tuple[str, ...],
    schema: Schema,
    facts: list[Fact],
    depth: int,
) -> None:
    if depth > limits.NESTING:
        raise InputError(f"'{path}' is nested more than {limits.NESTING} deep")
    # Most values are strings, and asking whether one is a Mapping is slow.
    if type(value) is not str and isinstance(value, Mapping):
        for key in sorted(value, key=str):
            _walk(value[key], f"{path}.{key}", f"{field}.{key}", entities, schema, facts, depth + 1)
    elif isinstance(value, list | tuple):
        _check_length(value, path)
        for n, item in enumerate(value):
            own = (
                (*entities, f"{path}[{n}]")
                if type(item) is not str and isinstance(item, Mapping)
                else entities
            )
            _walk(item, f"{path}[{n}]", field, own, schema, facts, depth + 1)
    elif text := text_of(value):
        facts.append(fact_of(path, field, text, entities, schema))


def _check_length(items: Sequence[object], path: str) -> None:
    if len(items) > limits.LIST_LENGTH:
        raise InputError(f"'{path}' has {len(items):,} items; the limit is {limits.LIST_LENGTH:,}")


def _triples(triples: Sequence[object]) -> list[Fact]:
    _check_length(triples, TRIPLES)
    names: dict[str, Fact] = {}
    relations = []
    for n, triple in enumerate(triples):
        path = f"{TRIPLES}[{n}]"
        parts = [text_of(part) for part in triple] if isinstance(triple, list | tuple) else []
        if len(parts) != 3 or not all(parts):
            raise InputError(f"{path} is not a triple", fix="Give [subject, relation, object].")
        subject, relation, value = parts
        names.setdefault(subject, Fact(path, NAME, subject, (f"={subject}",)))
        relations.append(Fact(path, relation, value, (f"={subject}", f"={value}")))
    return [*names.values(), *relations]


def items_among(facts: Facts, places: Iterable[int]) -> set[tuple[str, ...]]:
    """The items of lists that the facts at these places belong to."""
    return {facts[n].entities for n in places if facts[n].link is Link.ITEM}


def list_of(field: str) -> str:
    """The list or the object that a field is a part of: `home.players`, for `home.players.name`."""
    return field.rpartition(".")[0]
