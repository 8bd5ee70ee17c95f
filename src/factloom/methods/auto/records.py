"""The phrase book: the archive's sentences cut at their joints, and how the pieces go together.

A *joint* is named by the need that a phrase meets there, the sentence's subject, and the *host*: the
earlier word that the phrase hangs on. A phrase may stand at any joint of a name at which the
archive has it. docs/methods/auto.md gives the whole method.
"""

from msgspec import Struct

FIRST, LATER = "first", "later"
# Variables that a phrase takes from its sentence: the subject's entity, and the one last mentioned.
SUBJECT, PREVIOUS = "subject", "previous"
# The class of a subject that names the topic, or any entity of a triple, in full or by pronoun.
TOPIC = "topic"

# The labels by which a word is known to later phrases; or NEED and what is lacking.
Host = tuple[str, ...]
NEED = "!"
# Labels start with the kind of word: a noun, any entity of a triple, a verb with a sense of its own,
# a word that waits for its noun; and any of them as the host of a conjunct.
NOUN, ENTITY, VERB, MODIFIER, CONJUNCT = "n:", "@", "v:", "m:", "&"
# Needs: a clause whose subject is still to come, and one that has its subject.
CLAUSE, PREDICATE = "clause", "predicate"


def joint(need: str, subject: str, host: str) -> str:
    """The subject matters only where a phrase may say something of it."""
    if need:
        matters = not need.startswith("{") or ";" in need
    else:
        matters = not host.startswith((NOUN, ENTITY, VERB, MODIFIER, CONJUNCT + NOUN, CONJUNCT + MODIFIER))
    return f"{need}|{subject * matters}|{host}"


def stem(field: str) -> str:
    """A field's name without its last part: `post_main` and `post_other` are of one family."""
    return field.rpartition("_")[0] if "_" in field[1:] and "." not in field else field


OPENS, GOES_ON = joint(FIRST, "", ""), joint(LATER, "", "")


class Shape(Struct, frozen=True, omit_defaults=True):
    """What a phrase does to the sentence that it joins.

    `need` is what it leaves lacking. `subject` is the class of the subject that it brings, and
    `entity` that subject's variable. It may have the main `verb` or an `embedded` clause, start an
    `aside` that a comma must close, go on with a `list` that a conjunction must close, or `end` the
    sentence. An `adjacent` phrase must come straight after its host.
    """

    need: str = ""
    subject: str = ""
    entity: str = ""
    verb: bool = False
    embedded: bool = False
    adjacent: bool = False
    aside: bool = False
    list: bool = False
    end: bool = False


class Phrase(Struct, frozen=True, omit_defaults=True):
    """`phrases.jsonl`, most used first.

    Its uses are counted three ways: by the line of the phrase it came `after`, by the field and
    joint that it `follows`, and by the joint that it `joins`. `hosts` are the words in it that
    later phrases may hang on. `values` counts the known values that it was used for, and `again`
    the uses that named a fact for the second time. It `expects` the fields that its sentences nearly always
    have, where others for the same fact do not: "has served as" goes with "since". Where `sorts` has a role
    of a triple, the thing in that role must be of one of those sorts.
    """

    text: str
    count: int
    fields: tuple[str, ...]
    shape: Shape
    joins: dict[str, float]
    sources: tuple[str, ...]
    glued: bool = False
    hosts: tuple[Host, ...] = ()
    follows: dict[str, int] = {}
    after: dict[str, int] = {}
    values: dict[str, dict[str, int]] = {}
    again: int = 0
    expects: tuple[str, ...] = ()
    sorts: dict[str, tuple[int, ...]] = {}


class Sort(Struct, frozen=True):
    """Entities of triples that are alike, and how many of them have each role. Known by its place."""

    roles: dict[str, int]
    members: tuple[str, ...]


class Remark(Struct, frozen=True):
    """A sentence with no fact, or only a computed one, which most texts have where its conditions hold."""

    text: str
    opens: bool
    sources: tuple[str, ...]


class Habits(Struct, frozen=True):
    """`habits.jsonl`: how the archive builds its texts.

    `joints` counts how often each joint was open. `stops[n]` is the chance that a sentence ends
    after n + 1 facts. `before[a][b]` counts the texts that say a before b. A sentence
    that says a also names a field of each group in `company[a]`. `again` are the fields
    that a text may name twice, and `personal` those whose subject is a person. With `serial_comma`,
    a comma goes before the conjunction of a list. `together` has, for each of a row's own fields, those
    that have shared a clause with it.
    """

    joints: dict[str, int]
    stops: tuple[float, ...]
    before: dict[str, dict[str, int]]
    company: dict[str, tuple[tuple[str, ...], ...]]
    again: tuple[str, ...]
    personal: tuple[str, ...]
    opens_with_topic: bool
    serial_comma: bool
    remarks: tuple[Remark, ...]
    sorts: tuple[Sort, ...] = ()
    together: dict[str, tuple[str, ...]] = {}


class Weights(Struct, frozen=True):
    """`weights.jsonl`: what each feature of a whole text adds to the log probability of its phrases."""

    words: float = 0.2
    sentences: float = -1.0
    consensus: float = 0.3
    ranker: float = 0.0
