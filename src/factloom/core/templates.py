"""A template: words and slots, and the claims that its wording makes. `notation` reads and writes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.caching import shared
from factloom.core.conditions import Condition, Feature, parse_feature

TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|[A-Z]{1,3}&[A-Z]{1,3}s?\b|\w+(?:['’]\w+)*|['’]\w\b(?!['’])|\S")

PRONOUN, SHORT_NAME = "pronoun", "surname"


class Word(Struct, frozen=True, gc=False, array_like=True, tag=0):
    """A word or a mark. A glued token follows the one before it with no space."""

    text: str
    glued: bool = False


class Slot(Struct, frozen=True, gc=False, array_like=True, tag=1):
    """A place for a value.

    `entities` are variables that stand for the fact's entities, position by position.
    `many` takes every item of a list. `derive` names a function of this field and of `others`:
    such a slot prints something that follows from the facts, but does not count as saying them.
    After "=", it is a whole feature.
    The format of a pronoun is the word itself.
    """

    field: str
    entities: tuple[str, ...] = ()
    format: str = ""
    many: bool = False
    derive: str = ""
    others: tuple[str, ...] = ()
    glued: bool = False

    @property
    def feature(self) -> Feature | None:
        return parse_feature(self.derive[1:]) if self.derive and self.derive[0] == "=" else None

    @property
    def refers(self) -> bool:
        """Whether it points back at a thing that the text must already have named in full."""
        return self.derive in (PRONOUN, SHORT_NAME)


Token = Word | Slot


class Claim(Struct, frozen=True):
    """Tokens `start` to `end` are true only under `conditions`.

    The claim is about one fact: the one of `field` and `entities`, which scopes the conditions.
    With `says`, the wording states that fact ("dogs are welcome"); without, it only depends on it.
    Claims do not overlap.
    """

    start: int
    end: int
    conditions: tuple[Condition, ...]
    field: str = ""
    entities: tuple[str, ...] = ()
    says: bool = False


class Template(Struct, frozen=True, cache_hash=True, dict=True):
    tokens: tuple[Token, ...]
    claims: tuple[Claim, ...] = ()

    @property
    def is_sequel(self) -> bool:
        """Whether it says a fact of an item as a whole, and leaves the sentence before it to tell which."""
        first = self.claims[0] if len(self.claims) == 1 else None
        whole = (
            first and first.says and first.entities and not first.start and first.end >= len(self.tokens) - 1
        )
        return bool(whole) and not any(self.slots())

    def slots(self) -> Iterator[tuple[int, Slot]]:
        return iter(self._slots)

    def conditions(self) -> Iterator[Condition]:
        """Those of all its claims, in order and with repeats."""
        return (condition for claim in self.claims for condition in claim.conditions)

    @cached_property
    def _slots(self) -> tuple[tuple[int, Slot], ...]:
        return tuple([shared((n, token)) for n, token in enumerate(self.tokens) if isinstance(token, Slot)])

    @cached_property
    def anchors(self) -> tuple[tuple[int, int, str], ...]:
        """Where it says or names a fact: start, end and field, in order."""
        said = [(claim.start, claim.end, claim.field) for claim in self.claims if claim.says]
        slots = [(n, n + 1, slot.field) for n, slot in self._slots if n not in self.stated]
        return tuple(map(shared, sorted(said + slots)))

    @cached_property
    def stated(self) -> frozenset[int]:
        """The places of the words that say a fact."""
        return shared(frozenset(n for c in self.claims if c.says for n in range(c.start, c.end)))

    @cached_property
    def says(self) -> tuple[str, ...]:
        """The fields that it says, by slot or by wording, in order and with repeats."""
        said = [(n, slot.field) for n, slot in self._slots if not slot.derive]
        said += [(claim.start, claim.field) for claim in self.claims if claim.says]
        return shared(tuple([field for _, field in sorted(said)]))

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """Its tokens as n-gram models see them: words in lower case, and `{field}` for a slot."""
        return tuple(map(intern, map(term, self.tokens)))

    def with_claims(self, claims: tuple[Claim, ...]) -> "Template":
        """With these in place of its own. What follows from the tokens alone is not worked out again."""
        if claims == self.claims:
            return self
        template = Template(self.tokens, claims)
        vars(template).update(terms=self.terms, _slots=self._slots)
        return template

    def select(self, kept: Iterable[int]) -> "Template":
        """These tokens alone, with the claims that lie wholly among them."""
        place = {old: new for new, old in enumerate(kept)}
        claims = tuple(
            replace(claim, start=place[claim.start], end=place[claim.end - 1] + 1)
            for claim in self.claims
            if all(n in place for n in range(claim.start, claim.end))
        )
        return Template(tuple(self.tokens[n] for n in place), claims)

    def __add__(self, other: "Template") -> "Template":
        shift = len(self.tokens)
        moved = (replace(c, start=c.start + shift, end=c.end + shift) for c in other.claims)
        return Template(self.tokens + other.tokens, (*self.claims, *moved))

    def renamed(self) -> "Template":
        """With variables called a, b, c… in order of appearance, so that equal templates compare equal."""
        if not any(slot.entities for _, slot in self._slots) and not any(c.entities for c in self.claims):
            return self
        names: dict[str, str] = {}

        def rename(entities: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names.setdefault(entity, _variable(len(names))) for entity in entities)

        return self.with_entities(rename)

    def with_entities(self, rename: Callable[[tuple[str, ...]], tuple[str, ...]]) -> "Template":
        """`rename` is given the variables of each slot in turn, and then those of each claim."""
        tokens = tuple(
            replace(token, entities=rename(token.entities))
            if isinstance(token, Slot) and token.entities
            else token
            for token in self.tokens
        )
        claims = tuple(replace(claim, entities=rename(claim.entities)) for claim in self.claims)
        return Template(tokens, claims)

    def facts_said(self, fills: Sequence[tuple[int, ...]], about: Sequence[int]) -> frozenset[int]:
        """Of the facts that fill its tokens and that its claims are about, those that it says."""
        slots = [n for at, slot in self._slots if not slot.derive for n in fills[at]]
        claims = [n for claim, n in zip(self.claims, about, strict=True) if claim.says]
        return frozenset(slots + claims)


def term(token: Token) -> str:
    if isinstance(token, Word):
        return token.text.lower()
    return token.format.lower() if token.derive == PRONOUN else f"{{{token.field}}}"


def words(text: str, glued: bool = False) -> Iterator[Word]:
    """The tokens of plain text. `glued` tells whether something stands directly before it."""
    end = 0 if glued else -1
    for found in TOKEN.finditer(text):
        yield Word(found[0], found.start() == end)
        end = found.end()


def _variable(n: int) -> str:
    return chr(ord("a") + n) if n < 26 else f"v{n}"


def is_paired(terms: Sequence[str]) -> bool:
    """Whether every bracket and double quotation mark has its fellow."""
    quotes = sum(term in ('"', "“", "”", "„", "«", "»") for term in terms)
    return terms.count("(") == terms.count(")") and quotes % 2 == 0
