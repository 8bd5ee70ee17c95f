"""A shape that is remembered for a flat row must be the one that its conditions give."""

from decimal import Decimal
from itertools import product

import pytest
from briefs import bare_parts

from factloom.core.facts import Schema, facts_of
from factloom.model.parts import Parts
from factloom.model.records import Field, Profile
from factloom.model.store import Store
from factloom.writing.glance import Glance
from factloom.writing.screening import Screen
from factloom.writing.shapes import Shapes

CELLS = {"maker": ("Orl", "Brant", ""), "price": ("5", "40", "90", ""), "was": ("30", "60", "")}


@pytest.mark.parametrize(
    "conditions",
    [
        ('maker = "orl"',),
        ("price > 20", "lacks was"),
        ("price < was",),
        ('maker = "orl" or price > 50',),
        ("rank(price) = 1",),
    ],
)
def test_wording_for_one_field_may_depend_on_any_other(conditions):
    store = Store()
    store.write("profile", [Profile("en", Schema(), 9)])
    store.write(
        "fields",
        [Field("finish", 9, 9, "usual", conditions=conditions), *(Field(f, 9, 9, "usual") for f in CELLS)],
    )
    store.write("spellings", [])
    store.write("articles", [])
    parts = Parts(store)
    shapes = Shapes(parts)
    glance = Glance(Schema(), Screen(parts), shapes)
    for values in product(*CELLS.values()):
        row = {"finish": "oak"} | {field: value for field, value in zip(CELLS, values, strict=True) if value}
        assert glance.at(row) == (facts_of(row), shapes.of(facts_of(row)))


@pytest.mark.parametrize("room", [3, 1000])
def test_equal_values_that_are_written_differently_are_kept_apart(monkeypatch, room):
    monkeypatch.setattr("factloom.writing.glance._CELLS_KEPT", room)
    parts = bare_parts()
    glance = Glance(Schema(), Screen(parts), Shapes(parts))
    for value in 2 * [1, True, 1.0, Decimal("1.00"), "1", " 1 ", 0, False, 2.5]:
        row = {"size": value, "maker": "Orl"}
        assert glance.at(row)[0] == facts_of(row)
    assert [glance.at({"size": value}) for value in ("", None, ("a", "b"), ["a"], {"a": 1})] == [None] * 5
