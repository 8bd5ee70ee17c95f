"""Takes typed values out of `edits.toml`, and notes each wrong one with its line.

msgspec would stop at the first, and knows no lines.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from factloom.core.errors import did_you_mean
from factloom.model.edits.lines import Address, Problem, load
from factloom.model.edits.records import EditsFile

T = TypeVar("T")


class TomlChecker:
    def __init__(self, text: str) -> None:
        self.document, self.lines, self.problems = load(text)

    def switch(self, top: dict[str, object], key: str) -> bool | None:
        if not isinstance(value := top.get(key), bool | None):
            self.fault((key,), "this must be true or false", "Write it without quotes.")
        return value if isinstance(value, bool) else None

    def text(self, value: object, at: Address, empty: bool = False) -> str | None:
        if not isinstance(value, str):
            self.fault(at, "this must be text", "Put it in quotes, without brackets.")
            return None
        if not value.strip() and not empty:
            self.fault(at, "this is empty", "Fill it in, or take it out.")
        return value.strip()

    def optional(self, table: dict[str, object], at: Address, key: str) -> str:
        return (key in table and self.text(table[key], (*at, key))) or ""

    def each(
        self, read: Callable[[object, Address], T | None], table: dict[str, object], at: Address
    ) -> tuple[T, ...]:
        """The sound items of a list."""
        key, value = at[-1], table.get(str(at[-1]), [])
        if isinstance(value, list):
            return tuple(filter(None, (read(item, (*at, n)) for n, item in enumerate(value))))
        fix = f"Start each entry with [[{key}]]." if isinstance(value, dict) else f'Write {key} = ["…"].'
        self.fault(at, f"'{key}' must be a list", fix)
        return ()

    def table(self, value: object, at: Address, keys: Sequence[str] = ()) -> dict[str, object]:
        if not isinstance(value, dict):
            self.fault(at, "this must be a table", f'Write it as {{ {keys[0] if keys else "key"} = "…" }}.')
            return {}
        for key in value:
            if keys and key not in keys:
                misplaced = at and key in EditsFile.__struct_fields__
                fix = "Move it above the first [heading]." if misplaced else choose(key, keys)
                self.fault((*at, key), f"'{key}' is not a key that belongs here", fix)
        return value

    def one_of(self, table: dict[str, object], at: Address, keys: Sequence[str]) -> str:
        given = [key for key in keys if key in table]
        if len(given) > 1:
            self.fault(at, f"this has both '{given[0]}' and '{given[1]}'", "Make it two entries.")
        elif not given:
            self.fault(at, "this entry lacks " + " or ".join(map(repr, keys)), f'Add {keys[0]} = "…".')
        return given[0] if len(given) == 1 else ""

    def line(self, at: Address) -> int:
        return self.lines.get(at) or (self.line(at[:-1]) if at else 1)

    def fault(self, at: Address, cause: str, fix: str) -> None:
        self.problems.append(Problem(self.line(at), cause, fix))


def choose(found: object, choices: Sequence[str]) -> str:
    return did_you_mean(str(found), choices) or f"Use one of: {', '.join(choices)}."
