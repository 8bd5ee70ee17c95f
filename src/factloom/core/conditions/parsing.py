"""Read the notation of features and conditions."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NoReturn, TypeVar

from factloom.core import limits
from factloom.core.conditions.features import (
    BARE_NAME,
    FUNCTIONS,
    KEYWORDS,
    Call,
    Constant,
    Feature,
    Operation,
    Term,
)
from factloom.core.conditions.kinds import (
    OPERATORS,
    Advances,
    Among,
    Between,
    Compare,
    Condition,
    Either,
    Has,
    NoneOf,
    OneOf,
    Pairs,
)
from factloom.core.errors import NotationError

T = TypeVar("T")

_NUMBER = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?")
_TOKEN = re.compile(
    rf'"(?:\\.|[^"\\])*"|`(?:[^`]|``)+`|{_NUMBER.pattern}|{BARE_NAME.pattern}|[<>!=]=|&&|\|\||\S', re.DOTALL
)
_LIKELY = {
    "==": "Write a single '='.",
    "is": "Write '=' for 'is'.",
    "&&": "Join conditions with 'and'.",
    "&": "Join conditions with 'and'.",
    "||": "Write 'or' for '||'.",
    "'": "Put a value between double quotes.",
    "“": "Put a value between straight double quotes.",
    '"': "Close the value with a double quote.",
    "`": "Close the field's name with a backtick.",
}
_NAME_FIX = "Put a name with spaces or marks between backticks, as in `star rating`."


@lru_cache(maxsize=16_384)
def parse_conditions(text: str) -> tuple[Condition, ...]:
    """The conditions that must all hold."""
    parser = _Parser(text)
    found = parser.conditions()
    if parser.next:
        parser.fail("'and' or the end", "Put a value between double quotes, and join conditions with 'and'.")
    return found


@lru_cache(maxsize=4096)
def parse_feature(text: str) -> Feature:
    parser = _Parser(text)
    found = parser.feature()
    if parser.next or not found.fields:
        parser.fail("the end" if parser.next else "a field", _NAME_FIX)
    return found


def with_fields(condition: Condition, rename: Callable[[str], str]) -> Condition:
    """The same test on other fields."""
    return _Parser(str(condition), rename).conditions()[0]


class _Parser:
    def __init__(self, text: str, rename: Callable[[str], str] = str) -> None:
        self._rename, self._depth = rename, 0
        self._tokens: list[tuple[str, int]] = []
        for found in _TOKEN.finditer(text):
            self._tokens.append((found[0], found.start()))
            if found[0] == '"':
                break  # It is never closed, and each later quote would search to the end again.
        self._tokens.append(("", len(text)))
        self._at = 0

    @property
    def next(self) -> str:
        return self._tokens[self._at][0]

    def take(self, *wanted: str) -> str:
        return self._advance() if self.next in wanted else ""

    def fail(self, expected: str, fix: str) -> NoReturn:
        found, offset = self._tokens[self._at]
        cause = f"expected {expected}, but " + (f"found '{found}'" if found else "the condition ends")
        raise NotationError(cause, offset, _LIKELY.get(found, fix))

    def conditions(self) -> tuple[Condition, ...]:
        options = [self._all()]
        while self.take("or"):
            options.append(self._all())
        return (Either(tuple(options)),) if options[1:] else options[0]

    def feature(self) -> Feature:
        return self._chain("+-", lambda: self._chain("*/", self._atom))

    def _all(self) -> tuple[Condition, ...]:
        found = self._group()
        while self.take("and"):
            found += self._group()
        return found

    def _group(self) -> tuple[Condition, ...]:
        """Brackets hold conditions, a pair or arithmetic, and only what is inside them tells which."""
        depth = 0
        for token, _ in self._tokens[self._at :] if self.next == "(" else ():
            depth += (token == "(") - (token == ")")
            if depth and (token in OPERATORS or token in ("in", "has", "lacks", "advances")):
                return self._bracketed(self.conditions)
            if depth == 1 and token == ",":
                first, second = self._pair(self.feature)
                self._need("in", 'Write pairs as (a, b) in [("x", "y")].')
                return (Pairs(first, second, self._list(lambda: self._pair(self._key))),)
            if not depth:
                break
        return (self._condition(),)

    def _condition(self) -> Condition:
        if word := self.take("has", "lacks"):
            return Has(self._list(self._name) if self.next == "[" else (self._name(),), word == "has")
        left = self.feature()
        if isinstance(left, Constant) and isinstance(left.value, Decimal):
            return self._range(left.value)
        if isinstance(left, Term) and self.take("advances"):
            return Advances(left.field, self._list(self._key))
        if word := self.take("in", "not"):
            if word == "not":
                self._need("in", "Write 'not in [...]' or '!='.")
            return self._choice(left, self._list(self._key), word == "in")
        sign = self.take(*OPERATORS) or self.fail("one of = != < <= > >= in", _NAME_FIX)
        if not self.next.startswith('"'):
            return Compare(left, sign, self.feature())
        if sign not in ("=", "!="):
            self.fail("a number or a field", "Only '=' and '!=' go with a value in quotes.")
        return self._choice(left, (self._key(),), sign == "=")

    def _choice(self, feature: Feature, values: tuple[str, ...], wanted: bool) -> Condition:
        if isinstance(feature, Term):
            return (OneOf if wanted else NoneOf)(feature.field, values)
        return Among(feature, values, wanted)

    def _range(self, low: Decimal) -> Between:
        fix = "Write a range as 20 <= speed <= 35, or put the field first."
        self._need("<=", fix)
        feature = self.feature()
        if not feature.fields:
            self.fail("a field in the range", fix)
        self._need("<=", fix)
        return Between(low, feature, self._number())

    def _chain(self, signs: str, operand: Callable[[], Feature]) -> Feature:
        found, depth = operand(), self._depth
        while sign := self.take(*signs):
            self._deepen()
            found = Operation(found, sign, operand())
        self._depth = depth
        return found

    def _atom(self) -> Feature:
        if self.next == "(":
            return self._bracketed(self.feature)
        if _NUMBER.fullmatch(self._tokens[self._at + (self.next == "-")][0]):
            return Constant(self._number())
        if self.take("-"):
            self._deepen()
            return Operation(None, "-", self._atom())
        if self.next not in FUNCTIONS or self._tokens[self._at + 1][0] != "(":
            return Term(self._name())
        name = self._advance()
        return Call(name, self._bracketed(lambda: self._arguments(FUNCTIONS[name].example)))

    def _arguments(self, example: str) -> tuple[Feature, ...]:
        found = [self.feature()]
        for _ in range(example.count(",")):
            self._need(",", f"Write it as {example}.")
            found.append(Constant(self._key()) if self.next.startswith('"') else self.feature())
        if not found[0].fields or self.next != ")":
            self.fail("')' after a field", f"Write it as {example}.")
        return tuple(found)

    def _bracketed(self, inside: Callable[[], T]) -> T:
        self._deepen()
        self._advance()
        found = inside()
        self._need(")", _NAME_FIX)
        self._depth -= 1
        return found

    def _deepen(self) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            self.fail(f"at most {limits.NESTING} nested steps", "Write it more simply.")

    def _name(self) -> str:
        if len(self.next) > 2 and self.next[0] == "`":
            return self._rename(self._advance()[1:-1].replace("``", "`"))
        if not BARE_NAME.fullmatch(self.next) or self.next in KEYWORDS:
            self.fail("a field", _NAME_FIX)
        return self._rename(self._advance())

    def _number(self) -> Decimal:
        sign = self.take("-")
        if not _NUMBER.fullmatch(self.next):
            self.fail("a number", "Write it in digits, with a point for decimals.")
        return Decimal(sign + self._advance())

    def _key(self) -> str:
        if self.next == "-" or _NUMBER.fullmatch(self.next):
            return self.take("-") + self._advance()
        if len(self.next) < 2 or self.next[0] != '"':
            self.fail("a value", "Put a value between double quotes.")
        try:
            value: str = json.loads(self.next, strict=False)
        except ValueError:
            self.fail("a value", "Write a backslash in a value twice.")
        self._advance()
        return value.casefold()

    def _list(self, item: Callable[[], T]) -> tuple[T, ...]:
        self._need("[", "Put the list between square brackets.")
        items = [item()]
        while self.take(","):
            items.append(item())
        self._need("]", "Put commas between the items, and ']' after the last.")
        return tuple(items)

    def _pair(self, item: Callable[[], T]) -> tuple[T, T]:
        fix = 'Write pairs as (a, b) in [("x", "y")].'
        self._need("(", fix)
        first = item()
        self._need(",", fix)
        second = item()
        self._need(")", fix)
        return first, second

    def _need(self, token: str, fix: str) -> None:
        if not self.take(token):
            self.fail(f"'{token}'", fix)

    def _advance(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1][0]
