import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.core.conditions import NoneOf, OneOf, parse_conditions, write_conditions
from factloom.core.errors import NotationError
from factloom.core.facts import Schema, facts_of

ROW = facts_of(
    {
        "kind": "Inn",
        "star rating": 4,
        "sales": "9.5",
        "prior": 10,
        "opened": "2020-03-01",
        "due": "2020-11-01",
        "extras": ["sauna", "gym"],
        "score": "2–5",
        "rank": 3,
        "crew": [{"age": 30}, {"age": 41}, {"age": 41}, {"age": 19}],
        "speed_1": 20,
        "season_1": "winter",
        "season_2": "winter-spring",
        "speed_3": 12,
        "season_3": "autumn",
    },
    Schema(series=frozenset({"speed_", "season_"})),
)
YEAR = '["spring", "summer", "autumn", "winter"]'


@pytest.mark.parametrize(
    ("text", "about", "true"),
    [
        ('kind = "inn"', None, True),
        ('kind != "inn"', None, False),
        ('absent != "inn"', None, False),
        ('`star rating` in ["4", "5"]', None, True),
        ('extras = "gym"', None, True),
        ('extras not in ["gym", "pool"]', None, False),
        ("sales < prior", None, True),
        ("sales < absent", None, False),
        ("opened < due", None, True),
        ("opened < sales", None, False),
        ("kind < sales", None, False),
        ("9.5 <= sales <= 12", None, True),
        ("9.6 <= sales <= 12", None, False),
        ("count(extras) = 2", "extras[0]", True),
        ("has [absent, kind] and lacks absent", None, True),
        ('(kind, `star rating`) in [("inn", "4")]', None, True),
        ("-1 <= sales - prior <= -0.5", None, True),
        ("(sales - prior) * 2 = -1", None, True),
        ("sales / (prior - 10) > 0", None, False),
        ("abs(change(sales, prior)) = 5", None, True),
        ("change(sales, prior - 10) > 0", None, False),
        ("sales < round(sales, 5)", None, True),
        ("sales > round(sales, 1000)", None, False),
        ("scaled(sales * 310000, 1000000) = 3000000", None, True),
        ("scaled(sales * 160000, 1000000) > 0", None, False),
        ("due - opened > 200", None, True),
        ('month(due) = 11 and weekday(due) in ["6", "7"]', None, True),
        ('plural(`star rating`, "ru") = "few"', None, True),
        ('plural(prior, "ru") != "many"', None, False),
        ('side(kind, "pub") * (part(score, 1) - part(score, 2)) = 3', None, True),
        ("rank = 3", None, True),
        ("sum(crew.age) = 131 and count(crew.age) = 4", None, True),
        ("rank(crew.age) = 1 and ties(crew.age) = 1", "crew[2].age", True),
        ("rank(crew.age) = 3", "crew[0].age", True),
        ("rank(-crew.age) = 1 and crew.age = lowest(crew.age)", "crew[3].age", True),
        ('sales > prior or kind = "inn" and has due', None, True),
        ('(sales > prior or kind = "inn") and lacks due', None, False),
        ("speed_# < previous(speed_#)", "speed_3", True),
        ("speed_# < previous(speed_#)", "speed_1", False),
        (f"season_# advances {YEAR}", "season_2", True),
        (f"season_# advances {YEAR}", "season_3", False),
    ],
)
def test_a_condition_is_held_against_a_row_and_written_as_it_was_read(text, about, true):
    conditions = parse_conditions(text)
    fact = next((fact for fact in ROW if fact.path == about), None)
    assert all(condition.holds(ROW, fact) for condition in conditions) == true
    assert write_conditions(conditions) == text


@pytest.mark.parametrize(
    ("text", "offset", "fix"),
    [
        ('kind == "inn"', 5, "single '='"),
        ("kind = 'inn'", 7, "double quotes"),
        ('kind = "inn" || kind = "pub"', 13, "Write 'or'"),
        ("round(sales) > 3", 11, "round(visitors, 1000)"),
        ("(" * 40 + "a > 1" + ")" * 40, 16, "more simply"),
        ("star rating > 3", 5, "backticks"),
        ('sales > "ten"', 8, "in quotes"),
        ("20 < speed", 3, "20 <= speed <= 35"),
        ("__import__('os')", 10, "backticks"),
    ],
)
def test_a_faulty_condition_gives_the_place_and_the_fix(text, offset, fix):
    with pytest.raises(NotationError) as caught:
        parse_conditions(text)
    assert caught.value.offset == offset
    assert fix in caught.value.fix


@given(st.text(min_size=1), st.lists(st.text().map(str.casefold), min_size=1, max_size=3), st.booleans())
def test_any_field_and_values_survive_writing(field, values, denied):
    condition = (NoneOf if denied else OneOf)(field, tuple(values))
    assert parse_conditions(str(condition)) == (condition,)
