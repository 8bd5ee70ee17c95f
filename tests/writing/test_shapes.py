"""A shape that is remembered for a flat row must be the one that its conditions give."""

from decimal import Decimal
from itertools import product

import pytest
from briefs import bare_parts

from factloom.core.conditions import Indexed
from factloom.core.facts import Schema, facts_of
from factloom.model.records import Field
from factloom.writing.glance import Glance
from factloom.writing.screening import Screen
from factloom.writing.shapes import Shapes

CELLS = {"maker": ("Orl", "Brant", ""), "price": ("5", "40", "90", ""), "was": ("30", "60", "")}
ROWS = [
    {"finish": "oak"} | {field: value for field, value in zip(CELLS, values, strict=True) if value}
    for values in product(*CELLS.values())
]
ASKING = [
    Field("finish", 9, 9, "usual", conditions=conditions)
    for conditions in [
        ('maker = "orl"',),
        ("price > 20", "lacks was"),
        ("price < was",),
        ('maker = "orl" or price > 50',),
        ("lacks was or price > was",),
        ("rank(price) = 1",),
    ]
] + [
    Field("maker", 9, 9, "usual", values=("orl",)),
    Field("price", 9, 9, "usual", conditions=('price in ["5", "40"]',)),
    Field("was", 9, 9, "usual", slots=("{=difference:was, price|positive}",)),
]


def parts_with(asking):
    return bare_parts([asking, *(Field(name, 9, 9, "usual") for name in CELLS if name != asking.name)])


@pytest.mark.parametrize("asking", ASKING)
def test_wording_for_one_field_may_depend_on_any_other(asking):
    parts = parts_with(asking)
    shapes = Shapes(parts)
    glance = Glance(Schema(), Screen(parts), shapes)
    for row in ROWS:
        assert glance.at(row) == (facts_of(row), shapes.of(facts_of(row)))


@pytest.mark.parametrize("asking", ASKING)
def test_kept_answers_tell_the_same_rows_apart_as_tests_on_the_whole_row(asking):
    shapes = Shapes(parts_with(asking))
    pairs = {(shapes.of(facts), shapes.of(Indexed.of(facts))) for facts in map(facts_of, ROWS)}
    assert len(pairs) == len(dict(pairs)) == len({whole for _, whole in pairs})


def test_a_field_that_stands_twice_is_tested_in_both_places():
    shapes = Shapes(bare_parts([Field("a.b", 9, 9, "usual", conditions=("a.b > 5",))]))
    rows = [{"a": {"b": one}, "a.b": other} for one, other in product((1, 9), repeat=2)]
    assert len({shapes.of(facts_of(row)) for row in rows}) == 4


def test_kept_answers_are_few_and_short(monkeypatch):
    monkeypatch.setattr("factloom.writing.shapes._ANSWERS_REMEMBERED", 10)
    shapes = Shapes(parts_with(Field("maker", 9, 9, "usual", values=("orl",))))
    for maker in [*range(25), "long " * 100]:
        shapes.of(facts_of({"maker": maker}))
    assert [cells[0].value for _, cells in shapes._answers] == ["20", "21", "22", "23", "24"]


@pytest.mark.parametrize("room", [3, 1000])
def test_equal_values_that_are_written_differently_are_kept_apart(monkeypatch, room):
    monkeypatch.setattr("factloom.writing.glance._CELLS_KEPT", room)
    parts = bare_parts()
    glance = Glance(Schema(), Screen(parts), Shapes(parts))
    for value in 2 * [1, True, 1.0, Decimal("1.00"), "1", " 1 ", 0, False, 2.5]:
        row = {"size": value, "maker": "Orl"}
        assert glance.at(row)[0] == facts_of(row)
    assert [glance.at({"size": value}) for value in ("", None, ("a", "b"), ["a"], {"a": 1})] == [None] * 5
