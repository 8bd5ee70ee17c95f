"""What the ranker learned: units, the corpus statistics and the weights.

The records follow Kondadadi, Howald and Schilder (2013), section 3.3, whose entity tags are our
fields. A list of `counts` has one figure for each position in a text, from the first sentence on;
its sum is the figure overall.
"""

from msgspec import Struct

from factloom.model.store import Store

RANKING, UNITS, POSITIONS, ENTRIES = "ranker", "units", "positions", "ranker-templates"
TEMPLATE_RUNS, UNIT_RUNS, FIELD_RUNS = "template-sequences", "unit-sequences", "field-sequences"

Counts = tuple[int, ...]


class RankedTemplate(Struct, frozen=True, omit_defaults=True, gc=False):
    """`ranker-templates.jsonl`: what the ranker knows of the same line of `templates.jsonl`.

    `many` are the fields of which it says a whole list. `needs` are the further things that it asks
    of a row: a field (or none), and the conditions (or none) that some fact of it must meet.
    """

    terms: str
    unit: int
    words: int
    says: tuple[str, ...] = ()
    verb: str = ""
    counts: Counts = ()
    many: tuple[str, ...] = ()
    needs: tuple[tuple[str, str], ...] = ()


class CountedSequence(Struct, frozen=True, gc=False):
    """A sequence of templates, of units, or of the fields in a sentence. The most frequent come first.

    It is counted at the position of its last sentence.
    """

    items: tuple[int | str, ...]
    counts: Counts


class UnitUsage(Struct, frozen=True):
    """Some sentences of a unit: their mean length in words, and the terms of their likeliest template."""

    words: float
    leader: str


class ConceptualUnit(Struct, frozen=True):
    """`units.jsonl`: templates that mean much the same. `members` are lines of `templates.jsonl`.

    `facts` is the mean number of facts in its sentences, and `fields` the share that say each field.
    """

    name: str
    count: int
    members: tuple[int, ...]
    predicates: tuple[str, ...]
    facts: float
    fields: dict[str, float]
    overall: UnitUsage
    by_position: tuple[UnitUsage | None, ...]

    def at(self, position: int) -> UnitUsage:
        """Its usage at a position; overall, if it never stood there."""
        return (self.by_position[position] if position < len(self.by_position) else None) or self.overall


class Position(Struct, frozen=True):
    """`positions.jsonl`: the first sentences of all texts, then the second, and so on."""

    sentences: int
    words: float
    facts: float
    fields: dict[str, float]
    verbs: dict[str, int]


class Ranking(Struct, frozen=True):
    """`ranker.jsonl`: the weights, and the figures of a whole text.

    `par` is the mean score of the archive's own sentences at each position. `reused` has the fields
    whose facts are kept for further mentions, and for how many in all. `alike` has, for each value
    of a closed field, the others that the archive words in the same way. `verb_forms` gives the
    main verb that a word stands for.
    """

    least_sentences: int
    most_sentences: int
    sentences: float
    words: float
    facts: float
    reused: dict[str, int]
    alike: dict[str, dict[str, tuple[str, ...]]]
    verb_forms: dict[str, str]
    weights: dict[str, float] = {}
    par: tuple[float, ...] = ()


def read_ranking(store: Store) -> Ranking:
    return store.read_one(RANKING, Ranking)


def read_units(store: Store) -> list[ConceptualUnit]:
    return store.read(UNITS, ConceptualUnit)
