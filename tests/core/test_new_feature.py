"""One line in `FUNCTIONS` is all that a new feature needs."""

import random
from datetime import date, datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest
from invented.worlds import coined, learned

from factloom.core.conditions.features import FUNCTIONS, _each

# For each kind of field: a function, how to draw a value, and the word that the writers use for it.
CASES = {
    "date": (
        _each("new(start)", (datetime,), lambda at: min(3, (at.day + 9) // 10), tried="value"),
        lambda rng: date(2030, rng.randint(1, 12), rng.randint(1, 28)).isoformat(),
        lambda value: ("early", "middle", "late")[(int(value[-2:]) - 1) // 10],
    ),
    "number": (
        _each("new(lot)", (Decimal,), lambda number: number % 2, tried="value"),
        lambda rng: rng.randint(100, 999),
        lambda value: ("eastern", "western")[value % 2],
    ),
    "text": (
        _each("new(code)", (str,), len, tried="range"),
        lambda rng: "".join(coined(rng) for _ in range(rng.randint(1, 2))).upper(),
        lambda value: "short" if len(value) < 9 else "long",
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_learning_finds_the_words_that_follow_it(kind, monkeypatch):
    function, draw, word_for = CASES[kind]
    monkeypatch.setitem(FUNCTIONS, "new", function)
    rng = random.Random(kind)

    def example():
        name, value = coined(rng).title(), draw(rng)
        return {"name": name, "slot": value, "text": f"{name} took the {word_for(value)} berth on {value}."}

    model = learned(SimpleNamespace(example=example), 60)
    for row in (example() for _ in range(12)):
        assert model.generate({"name": row["name"], "slot": row["slot"]}, variety=1).text == row["text"]
