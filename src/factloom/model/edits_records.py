"""What `edits.toml` says, once read. Each entry keeps its line, for messages."""

from typing import Literal

from msgspec import Struct

from factloom.core.conditions import Condition
from factloom.core.templates import Template, term

Say = Literal["required", "optional", "never"]
Key = tuple[str, ...]

HYPHENS = frozenset("-‐‑")


def key_of(template: Template) -> Key:
    """What names a template in an edit: its words and fields. Relearning may change its formats and claims."""
    return tuple(term(token).replace("’", "'") for token in template.tokens)


class Quoted(Struct, frozen=True):
    """A template or a phrase that an edit names."""

    text: str
    template: Template
    line: int

    @property
    def key(self) -> Key:
        return key_of(self.template)


class Added(Struct, frozen=True):
    sentence: Quoted
    when: tuple[Condition, ...] = ()
    replaces: Quoted | None = None


class Guard(Struct, frozen=True):
    """Wording that may be used only `when`: a `whole` sentence, or a phrase wherever it occurs."""

    wording: Quoted
    when: tuple[Condition, ...]
    whole: bool


class FieldEdit(Struct, frozen=True):
    """`wording` maps the key of a value to the words that print it."""

    name: str
    line: int
    format: str | None = None
    say: Say | None = None
    wording: dict[str, str] = {}


class UnitEdit(Struct, frozen=True):
    """`merge` joins the units of these members; `split` makes them a unit of their own; `member` only names."""

    action: Literal["merge", "split", "member"]
    members: tuple[Quoted, ...]
    name: str = ""


class EditsFile(Struct, frozen=True):
    ban: tuple[Quoted, ...] = ()
    ban_templates: tuple[Quoted, ...] = ()
    templates: tuple[Added, ...] = ()
    approve: tuple[Quoted, ...] = ()
    only_approved: bool = False
    conditions: tuple[Guard, ...] = ()
    fields: tuple[FieldEdit, ...] = ()
    units: tuple[UnitEdit, ...] = ()
