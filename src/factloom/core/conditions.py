"""Conditions under which wording is true, as text. They are parsed, never evaluated as Python.

    dogs = "no"                      `star rating` in ["4", "5"]        kind != "pub"
    sales > prior_sales              count(extras) > 1                  20 <= speed <= 35
    has gust                         lacks [hail, snow]                 speed_# < previous(speed_#)
    (home, away) in [("a", "b")]     season_# advances ["spring", "summer", "autumn", "winter"]

Several are joined by `and`. A field whose name is not one plain word stands between backticks.
"""

import json
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NoReturn, TypeVar

from factloom.core.condition_kinds import (
    OPERATORS,
    Advances,
    Between,
    Compare,
    Condition,
    Has,
    NoneOf,
    OneOf,
    Pairs,
)
from factloom.core.condition_terms import BARE_NAME, KEYWORDS, Term
from factloom.core.errors import NotationError

__all__ = [
    "Advances",
    "Between",
    "Compare",
    "Condition",
    "Has",
    "NoneOf",
    "OneOf",
    "Pairs",
    "Term",
    "parse_conditions",
    "write_conditions",
]

T = TypeVar("T")

_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_TOKEN = re.compile(
    rf'"(?:\\.|[^"\\])*"|`(?:[^`]|``)+`|{_NUMBER.pattern}|{BARE_NAME.pattern}|[<>!=]=|&&|\|\||\S', re.DOTALL
)
_LIKELY = {
    "==": "Write a single '='.",
    "is": "Write '=' for 'is'.",
    "&&": "Join conditions with 'and'.",
    "&": "Join conditions with 'and'.",
    "or": 'List the values, as in size in ["s", "m"], or write a template for each case.',
    "||": 'List the values, as in size in ["s", "m"], or write a template for each case.',
    "'": "Put a value between double quotes.",
    "“": "Put a value between straight double quotes.",
    '"': "Close the value with a double quote.",
    "`": "Close the field's name with a backtick.",
}
_NAME_FIX = "Put a name with spaces or marks between backticks, as in `star rating`."


@lru_cache(maxsize=4096)
def parse_conditions(text: str) -> tuple[Condition, ...]:
    """Read conditions joined by `and`."""
    parser = _Parser(text)
    found = [parser.condition()]
    while parser.take("and"):
        found.append(parser.condition())
    if parser.next:
        parser.fail("'and' or the end", "Put a value between double quotes, and join conditions with 'and'.")
    return tuple(found)


def write_conditions(conditions: Sequence[Condition]) -> str:
    return " and ".join(map(str, conditions))


class _Parser:
    def __init__(self, text: str) -> None:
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

    def condition(self) -> Condition:
        if word := self.take("has", "lacks"):
            return Has(self._list(self._name) if self.next == "[" else (self._name(),), word == "has")
        if self.next == "(":
            first, second = self._pair(self._term)
            self._need("in", 'Write pairs as (a, b) in [("x", "y")].')
            return Pairs(first, second, self._list(lambda: self._pair(self._key)))
        if _NUMBER.fullmatch(self.next):
            return self._range()
        term = self._term()
        if not term.function:
            if self.take("advances"):
                return Advances(term.field, self._list(self._key))
            if self.take("in"):
                return OneOf(term.field, self._list(self._key))
            if self.take("not"):
                self._need("in", "Write 'not in [...]' or '!='.")
                return NoneOf(term.field, self._list(self._key))
        return self._comparison(term)

    def _comparison(self, term: Term) -> Condition:
        sign = self.take(*OPERATORS) or self.fail("one of = != < <= > >= in", _NAME_FIX)
        if self.next.startswith('"'):
            if term.function or sign not in ("=", "!="):
                self.fail("a number or a field", "Only a field and '=' or '!=' go with a value in quotes.")
            return (OneOf if sign == "=" else NoneOf)(term.field, (self._key(),))
        return Compare(term, sign, self._number() if _NUMBER.fullmatch(self.next) else self._term())

    def _range(self) -> Between:
        fix = "Write a range as 20 <= speed <= 35, or put the field first."
        low = self._number()
        self._need("<=", fix)
        term = self._term()
        self._need("<=", fix)
        return Between(low, term, self._number())

    def _term(self) -> Term:
        function = self.take("count", "previous")
        if not function:
            return Term(self._name())
        self._need("(", f"Write {function}(field). A field called {function} goes between backticks.")
        field = self._name()
        self._need(")", _NAME_FIX)
        return Term(field, "count" if function == "count" else "previous")

    def _name(self) -> str:
        if len(self.next) > 2 and self.next[0] == "`":
            return self._advance()[1:-1].replace("``", "`")
        if not BARE_NAME.fullmatch(self.next) or self.next in KEYWORDS:
            self.fail("a field", _NAME_FIX)
        return self._advance()

    def _number(self) -> Decimal:
        if not _NUMBER.fullmatch(self.next):
            self.fail("a number", "Write it in digits, with a point for decimals.")
        return Decimal(self._advance())

    def _key(self) -> str:
        if _NUMBER.fullmatch(self.next):
            return self._advance()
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
