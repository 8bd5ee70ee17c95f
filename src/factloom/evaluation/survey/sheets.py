"""Writing a survey's folder: for each rater a sheet of each task in an order of its own, and the key."""

from hashlib import blake2b
from importlib.resources import files
from itertools import product
from pathlib import Path
from random import Random

import msgspec

from factloom.core.errors import FactloomError, InputError
from factloom.evaluation.survey.records import ANSWERS, KEY, SHEETS, Asking, Key, Question
from factloom.formats.atomic import WRITE_FIX, drafted
from factloom.formats.writing import open_output

# No digits and no vowels: a spreadsheet takes no code for a number or a date, and none spells a word.
_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz", 7
_INSTRUCTIONS = "instructions.txt"


def check_target(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("this already exists, and may hold answers", str(folder), "Name a new folder.")


def deal(questions: list[Question], systems: tuple[str, ...], raters: int, seed: int) -> Key:
    """Give every question to every rater. The codes are in the order of the sheets."""
    # Codes depend on the questions too, so that a sheet of another survey cannot pass for one of this.
    chance = Random(blake2b(msgspec.json.encode([seed, raters, questions])).digest())
    codes: dict[str, Asking] = {}
    for rater, task in product(range(1, raters + 1), ANSWERS):
        own = [n for n, question in enumerate(questions) if question.task == task]
        if all(questions[n].needs for n in own):
            continue
        swapped = _swapped(own, questions, chance) if task == "preference" else set()
        for n in chance.sample(own, len(own)):
            while (code := "".join(chance.choices(_LETTERS, k=_CODE_LENGTH))) in codes:
                pass
            codes[code] = Asking(rater, n, n in swapped)
    return Key(1, systems, questions, codes)


def write_survey(key: Key, folder: Path) -> int:
    """Write the folder whole or not at all, and give the number of sheets."""
    check_target(folder)
    sheets: dict[str, list[dict[str, str]]] = {}
    for code, asking in key.codes.items():
        question = key.questions[asking.question]
        line = {"code": code, **_shown(question, asking.swapped), "answer": ""}
        sheets.setdefault(f"rater-{asking.rater}-{question.task}.csv", []).append(line)
    try:
        with drafted(folder.resolve(), folder=True) as draft:
            (draft / SHEETS).mkdir()
            (draft / KEY).write_bytes(msgspec.json.encode(key) + b"\n")
            (draft / _INSTRUCTIONS).write_bytes((files(__package__) / _INSTRUCTIONS).read_bytes())
            for name, lines in sheets.items():
                with open_output(draft / SHEETS / name, prefix="") as out:
                    for line in lines:
                        out.write(line)
            draft.replace(folder.resolve())
    except OSError as error:
        raise FactloomError(f"cannot be written ({error.strerror})", str(folder), WRITE_FIX) from None
    return len(sheets)


def _swapped(own: list[int], questions: list[Question], chance: Random) -> set[int]:
    """Half of the checks, and half of each pair of systems, so that a liking for one side favours nobody."""
    kinds: dict[tuple[str, ...], list[int]] = {}
    for n in own:
        kinds.setdefault(questions[n].systems, []).append(n)
    return {n for kind in kinds.values() for n in chance.sample(kind, (len(kind) + chance.randrange(2)) // 2)}


def _shown(question: Question, swapped: bool) -> dict[str, str]:
    if question.task == "preference":
        return dict(zip(("sentence A", "sentence B"), question.texts[:: -1 if swapped else 1], strict=True))
    return ({"facts": question.facts} if question.task == "errors" else {}) | {"text": question.texts[0]}
