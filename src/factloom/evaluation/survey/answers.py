"""Reading filled sheets. Lines are known by their codes, so a sheet may be sorted, renamed or saved anew."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from factloom.core.errors import InputError
from factloom.evaluation.survey.records import ANSWERS, KEY, SHEETS, Asking, Key, Task
from factloom.formats.reading import BrokenRow, ReadOptions, read_entries

_SHEET_TYPES = (".csv", ".tsv", ".xlsx")
_MISSES_ALLOWED, _FAULTS_SHOWN = 1, 20

Answer = frozenset[str]


class Sheet(Struct, frozen=True):
    """One rater's answers to one task, by question, as if no sentences had been swapped."""

    rater: int
    task: Task
    answers: dict[int, Answer]
    questions: int
    checks: int
    checks_right: int

    @property
    def counts(self) -> bool:
        # "semantic, syntax" on every line would meet every check of its task.
        fixed = self.task == "errors" and len(set(self.answers.values())) == 1
        return bool(self.answers) and not fixed and self.checks - self.checks_right <= _MISSES_ALLOWED


def read_key(folder: Path) -> Key:
    path, fix = folder / KEY, "Give the folder that `factloom survey make` wrote, with its key unchanged."
    try:
        key = msgspec.json.decode(path.read_bytes(), type=Key)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", str(path), fix) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the key is damaged ({error})", str(path), fix) from None
    if not all(0 <= asking.question < len(key.questions) for asking in key.codes.values()):
        raise InputError("the key is damaged (a code has no question)", str(path), fix)
    return key


def read_sheets(folder: Path, key: Key) -> list[Sheet]:
    given = _answers(folder / SHEETS, key)
    asked: dict[tuple[int, Task], list[Asking]] = {}
    for asking in key.codes.values():
        asked.setdefault((asking.rater, key.questions[asking.question].task), []).append(asking)
    sheets = []
    for (rater, task), askings in asked.items():
        answers = {asking.question: given[asking] for asking in askings if asking in given}
        checks = [asking.question for asking in askings if key.questions[asking.question].needs]
        right = sum(not answers.get(n, frozenset()).isdisjoint(key.questions[n].needs) for n in checks)
        sheets.append(Sheet(rater, task, answers, len(askings), len(checks), right))
    return sheets


def _answers(folder: Path, key: Key) -> dict[Asking, Answer]:
    given: dict[Asking, Answer] = {}
    faults = []
    for place, code, written in _lines(folder):
        if not (asking := key.codes.get(code)):
            faults.append(f"{place}: '{code}' is not a code of this survey")
        elif not (answer := _parse(written, task := key.questions[asking.question].task, asking.swapped)):
            faults.append(f"{place}: '{written}' is not an answer; {_expected(task)}")
        elif given.setdefault(asking, answer) != answer:
            faults.append(
                f"{place}: '{code}' has a different answer elsewhere; give each rater their own sheet"
            )
    if faults:
        shown = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN])
        raise InputError(
            f"some lines cannot be counted ({len(faults):,}); mend or blank them:{shown}", str(folder)
        )
    return given


def _lines(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The place, code and answer of each line that has an answer."""
    for path in sorted(folder.glob("*")):
        # Spreadsheets leave lock files beside an open sheet.
        if path.suffix.lower() not in _SHEET_TYPES or path.name.startswith((".", "~")):
            continue
        for entry in read_entries(path, ReadOptions()):
            if isinstance(entry.row, BrokenRow):
                raise entry.row.error
            cells = {
                name.strip().lower(): str(value or "").strip() for name, value in (entry.cells or {}).items()
            }
            if not {"code", "answer"} <= cells.keys():
                fix = "Restore its first line, or move the file out of the folder."
                raise InputError("a sheet needs the columns `code` and `answer`", str(path), fix)
            if cells["answer"]:
                yield entry.row.place, cells["code"].lower(), cells["answer"]


def _parse(written: str, task: Task, swapped: bool) -> Answer | None:
    choices = ANSWERS[task]
    meant = [[one for one in choices if one.startswith(word)] for word in re.findall(r"\w+", written.lower())]
    if any(len(found) != 1 for found in meant):
        return None
    answer = frozenset(found[0] for found in meant)
    if len(answer) > 1 and (task != "errors" or choices[0] in answer):
        return None
    return frozenset(choices) - answer if swapped and answer else answer


def _expected(task: Task) -> str:
    best, *others = ANSWERS[task]
    if task == "errors":
        return f"write {best}, or any of {', '.join(others)}"
    return f"write {' or '.join(ANSWERS[task])}"
