"""A domain, compiled: the rules that find its values, and the patterns that group them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from factloom.archive.tagging.patterns import TagPattern

LINK_ENDS = ("one", "other")
# In place of a field's tags: its value is whatever its group matches.
ANY_TEXT = "*"


class Lookup(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule that is no pattern: it tags the parser's `entity`, its `tokens`, or what `repeats` a tag."""

    tag: str
    entity: str = ""
    tokens: tuple[dict[str, Any], ...] = ()
    repeats: str = ""


class Item(Struct, frozen=True):
    """Each match is one item of `list`. A field of `inherits` that it lacks comes from the item before.

    So does one of `shares`, if there it stood ahead of the field that this item starts with, as the
    company does in "Acme's clerk in 1990 and manager in 1995".
    """

    list: str
    pattern: TagPattern
    inherits: tuple[str, ...]
    shares: tuple[str, ...]


class IndexLink(Struct, frozen=True):
    pattern: TagPattern
    when: TagPattern


class Domain(Struct, frozen=True):
    """`fields` has the tags that each field takes; where it is empty, the tags are the fields."""

    name: str
    language: str
    tags: tuple[str, ...]
    masks: Mapping[str, str]
    rules: tuple[TagPattern | Lookup, ...]
    links: tuple[IndexLink, ...]
    fields: Mapping[str, tuple[str, ...]]
    values: tuple[TagPattern, ...]
    many: tuple[str, ...]
    items: tuple[Item, ...]

    @property
    def taken(self) -> frozenset[str]:
        """The tags that some field takes."""
        return frozenset(tag for tags in self.fields.values() for tag in tags)

    @property
    def needs_parser(self) -> bool:
        return any(isinstance(rule, Lookup) and not rule.repeats for rule in self.rules)
