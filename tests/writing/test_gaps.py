import pytest
from ranked import edited, inns, learned

from factloom.core.errors import InputError
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.formats.records import BrokenRow
from factloom.writing.gaps import find_gaps
from factloom.writing.writer import Writer

ROW = {"name": "Zed", "food": "Thai", "dogs": "no"}


@pytest.fixture(scope="module")
def parts():
    return learned(inns(40))


def gaps_of(parts, *rows):
    numbered = (row if isinstance(row, BrokenRow) else Row(str(n), row) for n, row in enumerate(rows, 1))
    return find_gaps(Writer(parts, Options(method="ranker", variety=0)), numbered)


def test_each_fact_left_out_is_put_down_to_its_cause(parts):
    broken = BrokenRow("7", InputError("cut short"))
    rows = [ROW, ROW | {"wifi": "a"}, ROW | {"wifi": "b"}, ROW | {"dogs": "Ask"}, ROW | {"name": None}, {}]
    found = gaps_of(parts, *rows, broken)
    assert (found.rows, found.complete, found.partial, found.refused, found.unusable) == (7, 1, 3, 3, 2)
    assert found.share_complete == 1 / 7
    assert [(gap.field, gap.value, gap.cause, gap.examples) for gap in found.gaps] == [
        ("wifi", None, "new-field", ("2", "3")),
        ("dogs", "Ask", "new-value", ("4",)),
        ("name", None, "missing", ("5",)),
    ]


def test_a_fact_that_can_be_said_only_beside_another_is_a_gap_of_combination():
    data = {"name": "Zed", "food": "Thai", "town": "Ely"}
    found = gaps_of(learned([(data, ["{name} serves {food} in {town}."])]), data | {"town": None})
    assert [(gap.field, gap.cause) for gap in found.gaps] == [("food", "combination")]


def test_the_topic_is_blamed_only_if_having_it_would_give_a_text(parts):
    found = gaps_of(parts, {"colour": "red"})
    assert [(gap.field, gap.cause) for gap in found.gaps] == [("colour", "new-field")]


def test_the_row_that_shows_most_is_written_first(parts):
    rows = [ROW | dict.fromkeys(fields, "x") for fields in ("a", "b", "c", "c", "ab", "a")]
    found = gaps_of(parts, *rows)
    chosen = [(row.id, [found.gaps[n].field for n in row.gaps], row.mends) for row in found.write_next]
    assert chosen == [("5", ["a", "b"], 4), ("3", ["c"], 2)]


def test_a_field_with_endless_bad_values_is_listed_in_short(parts):
    found = gaps_of(parts, *(ROW | {"dogs": f"rule {n}"} for n in range(100)))
    assert (len(found.gaps), found.gaps[0].value, found.gaps[0].rows) == (21, None, 80)


def test_an_editors_template_closes_a_gap(parts):
    found = gaps_of(edited(parts, 'templates = ["{name} has {wifi} Wi-Fi."]'), ROW | {"wifi": "fast"})
    assert (found.share_complete, found.gaps, found.write_next) == (1, (), ())
