"""Where things stand in a TOML text. `tomllib` gives values without lines, and stops at the first slip."""

import re
import tomllib
from collections import Counter

from msgspec import Struct

Address = tuple[str | int, ...]

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|#[^\n]*|[^\s\[\]{}=,."\'#]+|\S|\n',
    re.DOTALL,
)
_HEADER = re.compile(r"""\s*\[\[?\s*[\w"'-]""")
_ASSIGNMENT = re.compile(r"""\s*(?:[\w.-]+|"[^"]*"|'[^']*')\s*=""")
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_FIXES = {
    "Invalid value": 'Put text in straight double quotes, as in ban = ["phrase"].',
    "Unclosed": "Put a comma between the items, and close the list or table.",
    "Illegal character": "Close the quotes on the same line.",
    "Unterminated": "Close the quotes.",
    "Unescaped": "Double the backslash, or put the text in single quotes.",
    "Cannot": "Give each key once: join the two entries.",
    "Expected '='": "Write key = value, and put a key that has spaces in quotes.",
    "Expected ']": 'Put a name that has spaces in quotes, as in [fields."list price"].',
    "Expected newline": "Put the text in single quotes if it holds double ones.",
}


class Problem(Struct, frozen=True):
    line: int
    cause: str
    fix: str

    @property
    def is_near_miss(self) -> bool:
        """Whether it is a near miss of something that the model has."""
        return self.fix.startswith("Did you mean")


def load(text: str) -> tuple[dict[str, object], dict[Address, int], list[Problem]]:
    """What can be read of a TOML text, the line of each key and item, and a problem for each broken entry."""
    try:
        return tomllib.loads(text), _Scanner(text).scan(), []
    except (tomllib.TOMLDecodeError, RecursionError):
        pass
    kept, problems, lost_table = "", [], False
    for entry in _entries(text):
        heading = _HEADER.match(entry) is not None
        lost_table = lost_table and not heading
        problem = None if lost_table else _problem(kept, entry)
        if problem:
            problems.append(problem)
            lost_table = heading
        kept += "\n" * entry.count("\n") if problem or lost_table else entry
    return tomllib.loads(kept), _Scanner(kept).scan(), problems


def _entries(text: str) -> list[str]:
    entries = [""]
    for line in text.split("\n"):
        quoting = entries[-1].count('"""') % 2 or entries[-1].count("'''") % 2
        if not quoting and (_HEADER.match(line) or _ASSIGNMENT.match(line)):
            entries.append("")
        entries[-1] += line + "\n"
    return entries


def _problem(before: str, entry: str) -> Problem | None:
    first = before.count("\n") + 1
    try:
        tomllib.loads(before + entry)
    except RecursionError:
        return Problem(first, "this is nested too deeply", "Take out the extra brackets.")
    except tomllib.TOMLDecodeError as error:
        where = _WHERE.search(str(error))
        cause = _WHERE.sub("", str(error))
        fix = next((fix for start, fix in _FIXES.items() if cause.startswith(start)), "")
        if not (where and where[1]):
            fix = "Close the list or the quotes that start here."
        line = int(where[1]) if where and where[1] else first
        return Problem(line, f"this is not valid TOML ({cause})", fix or "Check its quotes and brackets.")
    return None


class _Scanner:
    """Walks a text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for found in _TOKEN.finditer(text + "\n"):
            if not found[0].startswith("#"):
                self.tokens.append((found[0], line))
            line += found[0].count("\n")
        self.tokens.reverse()
        self.lines: dict[Address, int] = {}

    def scan(self) -> dict[Address, int]:
        table: Address = ()
        repeats: Counter[Address] = Counter()
        while self.tokens:
            if self._take("\n") or self._take("]"):
                continue
            if not self._take("["):
                self._pair(table)
                continue
            listed, line = self._take("["), self.tokens[-1][1]
            table = self._key(())
            if listed:
                repeats[table] += 1
                table = (*table, repeats[table] - 1)
                self.lines[table] = line
        return self.lines

    def _take(self, mark: str) -> bool:
        return self.tokens[-1][0] == mark and bool(self.tokens.pop())

    def _key(self, address: Address) -> Address:
        while True:
            name, line = self.tokens.pop()
            address = (*address, next(iter(tomllib.loads(f"{name} = 0"))))
            self.lines.setdefault(address, line)
            if not self._take("."):
                return address

    def _pair(self, table: Address) -> None:
        address = self._key(table)
        self._take("=")
        self._value(address)

    def _value(self, address: Address) -> None:
        self.lines.setdefault(address, self.tokens[-1][1])
        if self._take("["):
            items = 0
            while not self._take("]"):
                if not (self._take("\n") or self._take(",")):
                    self._value((*address, items))
                    items += 1
        elif self._take("{"):
            while not self._take("}"):
                if not (self._take("\n") or self._take(",")):
                    self._pair(address)
        else:
            while self.tokens[-1][0] not in ("\n", ",", "]", "}"):
                self.tokens.pop()
