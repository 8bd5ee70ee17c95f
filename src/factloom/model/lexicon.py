"""What the archive's wording claims, as the model keeps it."""

from typing import Literal

from msgspec import Struct

from factloom.core.conditions import Condition, OneOf, parse_conditions

# `anchors.jsonl` lists the fields whose slots a relation can stand beside.
WORDINGS, RELATIONS, ANCHORS = "wordings", "relations", "anchors"

Kind = Literal["says", "when", "cue", "unclear"]
Side = Literal["", "before", "after"]


class Wording(Struct, frozen=True, omit_defaults=True):
    """`wordings.jsonl`: a phrase, in lower case and without its function words. `¬` is any negation.

    says     it states the fact of `field`, and is true under `when`
    when     it states no fact, and is true under `when`
    cue      it speaks of `field`, and leaves the value to a slot or to other words
    unclear  it goes with the row's values in a way that could not be learned

    Where `field` occurs on several entities, `side` tells whether the phrase stands before or after
    the slots of its own. `loosely` are further values that writers use it for: too seldom to write
    it for them, too often to call it an error. `unusual` wording is recognised, but is not reused;
    nor is `partial` wording, unless another word about its field stands next to it. `literal`
    wording is a value as the archive's slots spell it.
    """

    words: str
    kind: Kind
    count: int
    field: str = ""
    when: str = ""
    side: Side = ""
    loosely: tuple[str, ...] = ()
    unusual: bool = False
    partial: bool = False
    literal: bool = False

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return parse_conditions(self.when) if self.when else ()

    @property
    def values(self) -> tuple[str, ...]:
        """The keys of `field` that it is true for, if it names them."""
        return next((c.values for c in self.conditions if isinstance(c, OneOf) and c.field == self.field), ())


class Relation(Struct, frozen=True, omit_defaults=True):
    """`relations.jsonl`: a word that, before or after a slot of `field`, is true under `when`.

    With no `when`, the word depends on the values there in a way that could not be learned.
    """

    word: str
    side: Side
    field: str
    when: str
    count: int
