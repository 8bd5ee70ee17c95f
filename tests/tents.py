"""An invented catalogue of tents, whose texts have a headline, two paragraphs, a heading and bullets."""

import random
from functools import cache

import factloom

EXTRAS = ["Repair kit", "Spare pegs", "Gear loft", "Porch mat", "Carry bag", "Lamp hook"]
TENT = {
    "name": "Fell Dome",
    "maker": "Corrie",
    "berths": 3,
    "price": 240,
    "stock": 18,
    "grams": 2100,
    "fabric": "canvas",
    "extras": ["Pole, with sleeve", "Vent"],
}


def tents(count=60):
    chance = random.Random(3)

    def word():
        return "".join(chance.choices(["ba", "lo", "mir", "ten", "zu", "ko", "var"], k=4)).title()

    for n in range(count):
        row = {
            "name": word(),
            "maker": word(),
            "berths": chance.randint(2, 9),
            "price": chance.randint(100, 900),
            "stock": chance.randint(11, 90),
            "grams": chance.randint(1000, 5000),
            "fabric": chance.choice(["nylon", "canvas", "polyester"]),
            "extras": chance.sample(EXTRAS, chance.randint(1, 4)),
        }
        # No wording of the fabric recurs, so it can only be said plainly.
        bullets = [f"Packs to {row['grams']} g", f"{word().lower()} {row['fabric']} {word().lower()}"]
        bullets += [*row["extras"], *["Pitches outer first"] * (n % 5 < 2)]
        text = (
            "<h1>New from {maker}: {name}</h1><p>{name} is built by {maker}. It sleeps {berths} people.</p>"
            "<p>The price is £{price}. We hold {stock} in stock.</p><h2>Details</h2>"
        ).format(**row)
        yield row | {"text": f"{text}<ul>{''.join(f'<li>{bullet}</li>' for bullet in bullets)}</ul>"}


@cache
def catalogue():
    return factloom.learn(list(tents()), offline=True)


def edited(edits):
    store = catalogue().parts.store
    return factloom.Model(type(store)(store.files | {"edits.toml": edits.encode()}))
