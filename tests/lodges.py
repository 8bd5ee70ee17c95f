"""An invented archive in which no text has more than three of the five details."""

import random

from promised import coined

DETAILS = {
    "lake": ("is beside {lake}", lambda chance: f"Lake {coined(chance)}"),
    "rooms": ("has {rooms} rooms", lambda chance: chance.randint(2, 90)),
    "food": ("serves {food} food", lambda chance: chance.choice(["Thai", "Greek", "Basque", "Polish"])),
    "owner": ("belongs to {owner}", lambda chance: f"{coined(chance)} Holdings"),
    "year": ("opened in {year}", lambda chance: chance.randint(1950, 2020)),
}
FULL = {
    "name": "Zed",
    "kind": "hostel",
    "lake": "Lake Elm",
    "rooms": 12,
    "food": "Welsh",
    "owner": "Ash Holdings",
    "year": 1931,
}


def lodges(count=120, seed=1):
    chance = random.Random(seed)
    for n in range(count):
        fields = chance.sample(sorted(DETAILS), 1 + n % 3)
        row = {"name": coined(chance), "kind": chance.choice(["lodge", "hostel", "motel"])}
        row |= {field: DETAILS[field][1](chance) for field in fields}
        first, *rest = (DETAILS[field][0] for field in fields)
        text = "{name} is a {kind} that " + first + "." + (f" It {' and '.join(rest)}." if rest else "")
        yield row | {"text": text.format(**row)}
