"""What a model knows of how values are written, and of how to find them in a text."""

from msgspec import Struct

from factloom.languages.numerals import Marks

# The field under which the entities of triples are filed: one is spelled alike in every relation.
ENTITIES = "@"


class Listing(Struct, frozen=True, omit_defaults=True):
    """How a list is joined. `pair` stands between two items, and `last` before the last of more.

    With `article`, each later item repeats it: "a clerk and an usher".
    """

    pair: str
    last: str
    comma: str = ", "
    article: str = ""


class Indefinites(Struct, frozen=True, omit_defaults=True):
    """Whether a value takes "a": by the value, by its head word, and else by the case of its first letter."""

    values: dict[str, bool]
    heads: dict[str, bool] = {}
    lower: bool = False
    capitalised: bool = False


class Touch(Struct, frozen=True, omit_defaults=True):
    """The style where a word touches a value. None leaves it to the whole archive, or to the language.

    `keeps_s`: "James's", not "James'". `fuses`: "du Havre", not "de Le Havre". After a number from a field
    of `counted_by`, a value is a noun that agrees with it. The rest is for the whole archive: its
    apostrophe, "no rooms" for "0 rooms", and "March 2031" for a 2031-03 that has no format.
    """

    keeps_s: bool | None = None
    fuses: bool | None = None
    counted_by: tuple[str, ...] = ()
    curly: bool = False
    zero_in_words: bool = False
    months_in_words: bool = False


class Spelling(Struct, frozen=True, omit_defaults=True):
    """`spellings.jsonl`: a field's tables, by the keys of its values.

    `usual` has the values that the archive habitually writes otherwise, and `short` the short forms
    that it has for names; where these are `irregular`, any other name is left whole,
    unless it shortens them all `by_first_word`.
    `unbracketed`: it drops the note in brackets from a value that has one.
    `capitalised`: it gives a value in lower case a capital at the start of a sentence.
    The tables of the field "" are those of the whole archive: its usual `listing`, its `marks`, and the
    `forms` that it has for each name in each case. Where a field `defies_paradigms`, no other is made.
    `runs`: it does not list a long run of consecutive numbers one by one.
    `bare_firms`: it names a firm without its legal form.
    """

    field: str
    usual: dict[str, str] = {}
    codes: dict[str, str] = {}
    short: dict[str, str] = {}
    irregular: bool = False
    by_first_word: bool = False
    unbracketed: bool = False
    capitalised: bool = False
    listing: Listing | None = None
    indefinites: Indefinites | None = None
    marks: Marks | None = None
    forms: dict[str, dict[str, str]] = {}
    defies_paradigms: bool = False
    touch: Touch | None = None
    runs: bool = False
    bare_firms: bool = False


class Article(Struct, frozen=True, omit_defaults=True):
    """`articles.jsonl`: the definite articles of a name, or of others with this `head` or first word."""

    name: str
    articles: tuple[str, ...]
    head: bool = False


class NumberReading(Struct, frozen=True, omit_defaults=True):
    """A way in which texts give a field other than as it stands: rounded, in percent, as part of a sum."""

    field: str
    way: str = ""
    derive: str = ""
    others: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        """What it prints, as a slot would name it."""
        return f"={self.derive}:{', '.join((self.field, *self.others))}" if self.derive else self.field


class Tracking(Struct, frozen=True, omit_defaults=True):
    """Between the words of a frame, a figure within `tolerance` of the field is taken for it.

    `format` is set where those figures are always round ones.
    """

    field: str
    tolerance: float
    frames: tuple[tuple[str, str], ...]
    format: str = ""


class Surroundings(Struct, frozen=True, omit_defaults=True):
    """`contexts.jsonl`: how likely a look-alike of a value of `source` is one, by the words around it.

    `chance` is how often it would match a row by luck, and `strays` how often it matches nothing in its
    row. `said` is the share of rows whose text has it. The keys of `before` and `after` run outwards from
    the value. `rivals` can look the same. The shares of a figure are net of luck, which a sorted sample
    of its `values` tells for each.
    """

    source: str
    share: float
    chance: float
    strays: float
    said: float
    rivals: tuple[str, ...] = ()
    before: dict[str, float] = {}
    after: dict[str, float] = {}
    values: tuple[float, ...] = ()


class AlignmentHabits(Struct, frozen=True, omit_defaults=True):
    """`alignment.jsonl`: the rest of what it takes to align a new text as the archive was aligned.

    `aliases` has, for each field and value, other spellings to look for; `cues`, the words that
    announce each relation. `formats` lists the formats of each field's numbers and dates, commonest
    first, and `styles` the one format of its words. `lists` are fields written as one run of items,
    and `plurals` those whose values are also written in the plural.
    `near_codes` has, for a code, the wording of its neighbours, which texts often give in its place.
    `nouns` follow a name that is used as an adjective, and `labels` precede one that drops its article.
    `declined` are the fields whose names take case endings, and `cases` has, for each neighbouring word, the
    share of those names beside it that each case suits. `counted` has the nouns that a field counts.
    """

    clauses: bool = False
    readings: tuple[NumberReading, ...] = ()
    tracking: tuple[Tracking, ...] = ()
    near_codes: dict[str, dict[str, tuple[str, ...]]] = {}
    aliases: dict[str, dict[str, tuple[str, ...]]] = {}
    cues: dict[str, tuple[str, ...]] = {}
    formats: dict[str, tuple[str, ...]] = {}
    styles: dict[str, str] = {}
    lists: tuple[str, ...] = ()
    plurals: tuple[str, ...] = ()
    with_articles: tuple[str, ...] = ()
    with_indefinites: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    cases: dict[str, dict[str, float]] = {}
    counted: dict[str, tuple[str, ...]] = {}
