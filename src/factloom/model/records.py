"""The parts of a model that every method shares. Templates are held in their notation."""

from typing import Literal

from msgspec import Struct

from factloom.core.bound import LineKind
from factloom.core.cast import Cast
from factloom.core.conditions import Condition, parse_conditions
from factloom.core.facts import Schema
from factloom.core.notation import parse_template
from factloom.core.sides import Sides
from factloom.core.templates import Slot

Role = Literal["usual", "context", "never"]
Seam = Literal["", "sentence", "paragraph"]
Kind = Literal["", "number", "date", "flag", "name", "words", "code", "link", "image"]
# The kinds that a row holds for software, not for readers.
INTERNAL = ("code", "link", "image")


class Lean(Struct, frozen=True):
    """A field's wording that points back may follow only all the fields of one group `on`.

    With `always`, that holds for all its wording.
    """

    on: tuple[tuple[str, ...], ...]
    always: bool


class Profile(Struct, frozen=True):
    """`profile.jsonl`: the archive's language and house style.

    `topic` is the field that its texts are about (`@` for triples, empty if there is none).
    `fragments` tells that most of its sentences have no verb. `notices` warn about its language.
    `being` is how they speak of the topic, and `plain` whether plain wording is used unless an edit says.
    `verbs` are the words that it uses as finite verbs, if it was parsed. `foreign` fields may be said of
    something other than the topic, and an "it" that gives one must follow one of the `antecedents`.
    `person` is the field that "he" stands for, if that is not the topic.
    `leans` tells what some fields must follow, and `reported` ones are given only as somebody's word.
    `hands` are the fields that tell who wrote a text, and on which no wording depends.
    """

    language: str
    schema: Schema
    texts: int
    topic: str = ""
    capitals: bool = True
    fragments: bool = False
    parsed: bool = False
    seed: int = 0
    notices: tuple[str, ...] = ()
    being: Literal["", "person", "thing"] = ""
    plain: bool = False
    sides: Sides = Sides()
    cast: Cast = Cast()
    verbs: tuple[str, ...] = ()
    foreign: tuple[str, ...] = ()
    antecedents: tuple[str, ...] = ()
    person: str = ""
    leans: dict[str, Lean] = {}
    reported: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()


class Field(Struct, frozen=True, omit_defaults=True):
    """`fields.jsonl`: how often the archive has and says a field, and all that wording asks of it.

    `values` are the keys that recur, which wording may be particular to; `closed` tells that they
    are nearly all that it ever holds. `slots` and `conditions` are the distinct ones of the model,
    so that two rows alike in those respects can share a search. `quiet` lists paths of a usual field
    that are never said all the same, and under the condition `unless` the archive leaves it out. It must be
    said only where `tell` holds. `unscoped` are those of its conditions that test the whole row.
    `counts` is the noun of its name, where texts count that; `past` tells that they do so in the past tense,
    and `acted` that something is done to what is counted, so that nobody can be said to have it.
    `counted` are the plural nouns that its figures count, and `scale` what must follow them: " million".

    `kind` is empty in a model of format 1. `span` has the least and the greatest of its numbers, and
    `labels` the one spelling of each value of a closed field. For plain wording, `format` is its usual
    one, `article` the one that its names take, and `common` has those of its words that are no names.
    A `worded` field is said in the writers' own words, and hardly ever as it stands. `accents` has the
    words of its name as the archive spells them, and `in_full` those that its name has cut short.
    A field of `figures` has only dates, times or scores. A `spare` one is usual, but most texts go without
    it, so it is said in the archive's words or not at all. Of a yes/no field, that holds only for the no.
    An `implied` one is never printed, but nearly every text gives it away: "thrown out", "voted for".
    """

    name: str
    rows: int
    said: int
    role: Role
    sayable: bool = True
    closed: bool = False
    values: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    quiet: tuple[str, ...] = ()
    unless: str = ""
    kind: Kind = ""
    span: tuple[str, ...] = ()
    labels: dict[str, str] = {}
    format: str = ""
    article: str = ""
    common: tuple[str, ...] = ()
    worded: bool = False
    tell: str = ""
    counts: str = ""
    past: bool = False
    acted: bool = False
    counted: tuple[str, ...] = ()
    scale: str = ""
    unscoped: tuple[str, ...] = ()
    accents: dict[str, str] = {}
    figures: bool = False
    implied: bool = False
    in_full: dict[str, str] = {}
    spare: bool = False

    def parsed_slots(self) -> list[Slot]:
        return [slot for text in self.slots for _, slot in parse_template(text).slots()]

    def parsed_conditions(self) -> list[Condition]:
        return [condition for text in self.conditions for condition in parse_conditions(text)]


class Outline(Struct, frozen=True):
    """`outline.jsonl`: how the archive builds a document from a row with lists of records.

    `places` has how far into its text each field comes, from 0 to 1; and each list, once past the opening.
    For each list, `items` has the
    condition under which an item is told, and `orders` the feature by which the larger comes first. The
    order named "" is that of the two sides. `joint` tells that most texts have two items in one sentence.
    `seams` tell what opens with a list's first item, its second and so on; the last serves for the rest.
    `figures` are the features over a list that are usually told, and whether that is ahead of the items.
    `companions` are the row's own fields that texts give in the sentence on their first item.
    """

    places: dict[str, float] = {}
    orders: dict[str, str] = {}
    items: dict[str, str] = {}
    joint: bool = False
    seams: dict[str, tuple[Seam, ...]] = {}
    figures: dict[str, bool] = {}
    companions: tuple[str, ...] = ()


class Banked(Struct, frozen=True, omit_defaults=True):
    """`templates.jsonl`: a vetted sentence, most used first. Its line, from 0, is its number in other parts.

    `opens` counts its uses as a first sentence. `values` lists, for each closed field that it has a
    slot for, the keys seen in that slot.
    """

    text: str
    count: int
    opens: int
    sources: tuple[str, ...]
    values: dict[str, tuple[str, ...]] = {}


class Held(Struct, frozen=True):
    """`set-aside.jsonl`: a whole sentence as a template, and the phrase in it that vetting held back.

    `phrases` are all the words of the sentence that have no licence, and `line` tells if it is no prose.
    """

    text: str
    phrase: str
    reason: str
    count: int
    sources: tuple[str, ...]
    phrases: tuple[str, ...] = ()
    line: LineKind = ""


class Source(Struct, frozen=True):
    """`sources.jsonl`: an archive text that some part of the model cites."""

    id: str
    text: str


class Approval(Struct, frozen=True):
    """An entry for the list `key` of edits.toml, which would vouch for `phrases`.

    It would help so many of the audit's `rows`, and stands in `count` texts of the archive.
    """

    key: Literal["approve", "always"]
    text: str
    phrases: tuple[str, ...]
    rows: int
    count: int


class Audit(Struct, frozen=True):
    """Of so many held-out `rows`: those `complete`, and the share of words that are not plain wording."""

    rows: int
    complete: int
    own_words: float
    samples: tuple[str, ...]
    approvals: tuple[Approval, ...]


class Summary(Struct, frozen=True):
    """`summary.jsonl`: what `learn` did. `set_aside` counts phrases by reason.

    There is no `audit` in a model of format 1, nor where no row could be spared for it.
    """

    texts: int
    sentences: int
    templates: int
    set_aside: dict[str, int]
    context: tuple[str, ...]
    unsayable: tuple[str, ...]
    warnings: tuple[str, ...]
    audit: Audit | None = None
