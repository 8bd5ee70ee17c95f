from datetime import date, datetime

import pytest

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.core.facts import Fact, Link, facts_of, infer_schema
from factloom.core.values import text_of


@pytest.mark.parametrize(
    ("data", "fact", "link"),
    [
        ({"food": " Thai "}, Fact("food", "food", "Thai"), Link.NONE),
        ({"boss": {"age": 41}}, Fact("boss.age", "boss.age", "41"), Link.NONE),
        ({"extras": ["oak"]}, Fact("extras[0]", "extras", "oak"), Link.NONE),
        (
            {"posts": [{"title": "clerk"}]},
            Fact("posts[0].title", "posts.title", "clerk", ("posts[0]",)),
            Link.ITEM,
        ),
        ({"AGE+i1+i2": 52}, Fact("AGE+i1+i2", "AGE", "52", ("+i1", "+i2")), Link.INDEX),
        (
            {"triples": [["Ada", "city", "Ely"]]},
            Fact("triples[0]", "city", "Ely", ("=Ada", "=Ely")),
            Link.TRIPLE,
        ),
    ],
)
def test_every_form_of_row_becomes_facts(data, fact, link):
    assert facts_of(data)[-1] == fact
    assert fact.link is link


def test_absent_values_are_no_facts():
    assert facts_of({"a": None, "b": " ", "c": [], "d": {}, "e": float("nan")}) == ()


def test_the_order_of_keys_plays_no_part():
    assert facts_of({"b": 1, "a": {"y": 2, "x": 3}}) == facts_of({"a": {"x": 3, "y": 2}, "b": 1})


@pytest.mark.parametrize(
    ("value", "text"),
    [(3.0, "3"), (1e-7, "0.0000001"), (True, "yes"), ("007", "007"), (datetime(2025, 3, 4), "2025-03-04")],
)
def test_a_value_is_kept_as_exact_text(value, text):
    assert text_of(value) == text


def test_numbers_of_any_size_are_written_out():
    assert [text_of(value) for value in (-12, -2.5, 1e22)] == ["-12", "-2.5", "1" + "0" * 22]
    assert text_of(-(10**5000)) == "-1" + "0" * 5000


def test_yes_and_no_have_many_spellings_only_in_a_yes_no_field():
    schema = infer_schema([{"dogs": "Y", "wind": "N", "beds": 1}, {"dogs": False, "wind": "N", "beds": 2}])
    values = [fact.value for fact in facts_of({"dogs": "0", "wind": "N", "beds": 1}, schema)]
    assert values == ["1", "no", "N"]


def test_numbered_columns_are_a_series_only_where_there_are_several():
    lines = {"line_1": "a", "line_2": "b"}
    assert [fact.field for fact in facts_of(lines, infer_schema([lines]))] == ["line_1", "line_2"]
    steps = {"speed_1": 4, "speed_2": 9, "day_1": date(2025, 1, 1), "day_2": date(2025, 1, 2)}
    assert facts_of(steps, infer_schema([steps]))[-1] == Fact("speed_2", "speed_#", "9", ("#2",))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"triples": [["Ada", "city"]]}, r"triples\[0\] is not a triple"),
        ({"x": {1, 2}}, "type set cannot be said"),
        ({"x": list(range(limits.LIST_LENGTH + 1))}, "'x' has 1,001 items; the limit is 1,000"),
    ],
)
def test_a_bad_row_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        facts_of(data)
