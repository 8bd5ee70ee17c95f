"""What the archive's wording claims, as the model keeps it."""

from typing import Literal

from msgspec import Struct

from factloom.core.conditions import Condition, OneOf, parse_conditions
from factloom.model.store import Store

# Format 1 has `relations.jsonl` in the place of `licences.jsonl`.
WORDINGS, LICENCES, RELATIONS = "wordings", "licences", "relations"
# The templates of sentences that say a value as a whole. An older model has none.
SET_SENTENCES = "set-sentences"
# The word under which a slot's own wording is filed, before any currency sign.
ANY_FIGURE = "#"
# What stands for the field of a word before or after an item of a series.
LEADING, TRAILING = "before #", "after #"

Kind = Literal["says", "name", "grade", "when", "cue", "unclear", "neutral"]
Side = Literal["", "before", "after"]


class Wording(Struct, frozen=True, omit_defaults=True):
    """`wordings.jsonl`: a phrase, in lower case and without its function words. `¬` is any negation.

    says     it states the fact of `field`, and is true under `when`
    when     it only has to suit the value of `field`, and is true under `when`
    name     it is the name of `field`, and states whatever value the words around it tell;
             in a row without it, it names the first of the fields in `loosely`
    grade    it stands around the name (`_`) of `field`, and is true under `when`
    cue      it speaks of `field`, and leaves the value to a slot or to other words
    neutral  it says nothing, although one of its words does when alone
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


class Licence(Struct, frozen=True, omit_defaults=True):
    """`licences.jsonl`: a word that serves `field` in so many `rows`, of the field's `sites`.

    With no field, it stands in a sentence that has no fact. It is false where `when` fails, and is kept
    to rows `like` those that it was seen with. `proven` tells that chance cannot explain the first of
    `when`, and `own` that this tests the word's own field. `rate` is the share of sites that have the
    word, among those where that holds. Where rows have two sides, fields are named as if the sentence
    led with the first, and `side` tells if the word was only seen when one of them leads. A word with
    no proven condition may be a slip for the `usual` word of its place, and is then not reused.
    `when` holds at so many `open` sites.
    """

    word: str
    field: str
    rows: int = 0
    sites: int = 0
    rate: float = 1.0
    when: str = ""
    like: str = ""
    proven: bool = False
    own: bool = False
    side: str = ""
    usual: str = ""
    open: int = 0

    @property
    def share(self) -> float:
        """How much of the field's wording it is. A narrow condition raises its `rate`, but not this."""
        return self.rows / self.sites if self.sites else self.rate

    @property
    def compares(self) -> bool:
        """Whether its own figure decides it. A relation of format 1 has no count of rows, and always does."""
        return self.own or not self.rows


def read_licences(store: Store) -> list[Licence]:
    """A relation of format 1 is a licence's `word`, `field` and `when`."""
    return store.read(LICENCES if is_licensed(store) else RELATIONS, Licence)


def is_licensed(store: Store) -> bool:
    """False of a model of format 1, whose phrases were kept unless a fault was found in them."""
    return f"{LICENCES}.jsonl" in store.files
