import json

import pytest

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.evaluation.cases import Grouped
from factloom.evaluation.outside import match_texts
from factloom.evaluation.scoring import pattern_counts
from factloom.evaluation.systems import given
from factloom.languages import language_for

ROWS = [
    Row("a", {"name": "Wren", "rooms": 4}, "Wren has four rooms."),
    Row("b", {"name": "Lark"}, references=("Lark is open.", "Try Lark.")),
    Row("c", {"rooms": "4", "name": "Wren"}, "There are 4 rooms at Wren."),
]


@pytest.fixture
def matched(tmp_path):
    def match(content, name="texts.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        cases, (texts,) = match_texts(Grouped(ROWS), [tmp_path / name])
        return [(case.id, len(case.references), text) for case, text in zip(cases, texts, strict=True)]

    return match


@pytest.mark.parametrize(
    "content", ["W\nL\n", "W\nL", "\ufeffW\r\nL\r\n", "W\nL\nW\n", "W\r\nL\r\n".encode("utf-16")]
)
def test_equal_rows_pool_their_references(matched, content):
    assert matched(content) == [("a", 2, "W"), ("b", 2, "L")]


def test_texts_may_be_in_windows_1252(matched):
    assert matched("£5\r\nCafé\r\n".encode("cp1252")) == [("a", 2, "£5"), ("b", 2, "Café")]


def test_no_text_of_an_equal_row_is_passed_over(matched):
    assert matched("W\n\nX\u2028Y\n") == [("a", 2, "W"), ("b", 2, ""), ("c", 2, "X\u2028Y")]


def test_json_lines_are_matched_by_id_if_they_have_the_rows_ids(matched):
    def lines(*ids):
        return "\n".join(
            json.dumps({"id": n, "text": text}) for n, text in zip(ids, (None, "W"), strict=True)
        )

    assert matched(lines("b", "a"), "t.jsonl") == [("a", 2, "W"), ("b", 2, "")]
    assert matched(lines(1, 2), "t.jsonl") == [("a", 2, ""), ("b", 2, "W")]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("W\n", "t.txt", r"texts is 1, but the count of rows is 3 \(2 once"),
        ("", "t.txt", "texts is 0"),
        ('"W"\n{"words": "L"}\n', "t.jsonl", "line 2: this is not a text"),
        ("text\nW\n", "t.csv", "cannot be read from a .csv file"),
    ],
)
def test_texts_that_do_not_fit(matched, content, name, message):
    with pytest.raises(InputError, match=message):
        matched(content, name)


def test_facts_are_listed_in_the_order_of_the_columns():
    data = {"name": "Wren", "hosts": ["Ida", "Bo"], "area": "quay"}
    (case,) = Grouped([Row("a", data, "x")]).cases
    assert case.listed == [("name", "Wren"), ("hosts[0]", "Ida"), ("hosts[1]", "Bo"), ("area", "quay")]


def test_a_row_needs_a_reference():
    with pytest.raises(InputError, match="line 9: this row has no text"):
        Grouped([*ROWS, Row("d", {"name": "Owl"}, " ", place="line 9")])


def test_variability_looks_past_values_numbers_and_their_articles():
    texts = ["Wren is an inn with 4 rooms.", "LARK is a hotel with 1,200 rooms.", "Try Owl.", ""]
    kinds = {"Wren": "inn", "Lark": "hotel", "Owl": "inn", "Jay": "inn"}
    cases = Grouped([Row(name, {"name": name, "kind": kind}, "x") for name, kind in kinds.items()]).cases
    assert pattern_counts(given("s", texts, cases, language_for("en"))) == (2, 3)
