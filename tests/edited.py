"""A small invented archive of inns, for tests of edits and of the server."""

import random
from functools import cache

import factloom
from factloom.api import Model
from factloom.model.store import EDITS, Store

INN = {"name": "Quillon", "food": "Thai", "town": "Marlsea", "rooms": "1200", "dogs": "yes"}
HELD = "{name} has {rooms} rooms in Harrowgate."

_OPENINGS = ["{name} is located in {town}.", "{name} is located in {town}.", "{name} is an inn in {town}."]
_FOOD = ["{name} serves {food} food.", "{name} serves {food} food.", "The menu is {food}."]
_DOGS = {"yes": ["Dogs are welcome.", "Dogs are welcome.", "Dogs can come."], "no": ["Dogs are banned."]}


def inns(count=90):
    chance = random.Random(1)
    for n in range(count):
        row = {
            "name": "".join(chance.choices(["ba", "lo", "mir", "ten", "zu", "ko"], k=4)).title(),
            "town": chance.choice(["Ely", "Ayr", "Rye", "Looe", "Diss"]),
            "food": chance.choice(["Thai", "Greek", "Polish"]),
            "rooms": str(chance.randrange(11, 90)),
            "dogs": chance.choice(["yes", "no"]),
        }
        sentences = {
            "town": chance.choice(_OPENINGS),
            "food": chance.choice(_FOOD),
            "rooms": HELD if n % 15 == 0 else "{name} has {rooms} rooms.",
            "dogs": chance.choice(_DOGS[row["dogs"]]),
        }
        if n % 15:
            dropped = chance.choice(["food", "rooms", "dogs", "", ""])
            row.pop(dropped, None)
            sentences.pop(dropped, None)
        yield row | {"sku": f"K{n * 37}X", "text": " ".join(sentences.values()).format(**row)}


@cache
def learned():
    return factloom.learn(list(inns()), offline=True)


def with_edits(edits):
    return Model(Store(learned().parts.store.files | {EDITS: edits.encode()}))
