"""Running the commands as a user does, on a small invented archive."""

import json
import random
import sys

import pytest

from factloom.cli import main

FACTLOOM = [sys.executable, "-m", "factloom"]
FORMS = [
    "{name} serves {food} food. It is in {town}.",
    "{name} is in {town}. It serves {food} food.",
    "{name} offers {food} food in {town}.",
]


def status(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code


def learn_unparsed(archive, folder, *flags):
    """Loading a parser would take longer than all the rest."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACTLOOM_CACHE", str(folder.with_name("no-parser")))
        return status("learn", archive, "--out", folder, "--offline", *flags)


def venues(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        name = "".join(chance.choices(["ba", "lo", "mir", "ten", "zu", "ko"], k=4)).title()
        yield {"name": name, "food": chance.choice(["Thai", "Greek"]), "town": chance.choice(["Ely", "Ayr"])}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
