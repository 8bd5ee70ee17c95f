"""A shape that is remembered for a flat row must be the one that its conditions give."""

from itertools import product

import pytest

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
