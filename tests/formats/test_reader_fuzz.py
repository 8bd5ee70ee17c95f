"""Seeded noise through the parsers: each gives a value or a clear error, never a crash."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.core.conditions import parse_conditions, write_conditions
from factloom.core.errors import InputError, NotationError
from factloom.core.facts import facts_of
from factloom.core.notation import parse_template, write_template
from factloom.formats.mr import read_mr
from factloom.formats.reading import load_archive, read_entries
from factloom.formats.writing import open_output

TEMPLATE_PIECES = [
    *"{}[]|\\*+=:, .'\"`\n",
    *[
        "a",
        "é",
        "12",
        "{a}",
        "{a+b}",
        "{\\ a}",
        "{=sum:a, b}",
        "|when ",
        "|says ",
        "|about ",
        "a > b",
        'a = "x"',
        " and ",
    ],
]
CONDITION_PIECES = [
    *'()[],"`\\=<>-. \n',
    *[
        "a",
        "é",
        "1",
        "-2.5",
        "1e5",
        "٣",
        '"x"',
        '"ẞ"',
        "`a``",
        "`and`",
        "`1`",
        "a#+",
        "<=",
        "!=",
        "count(",
        "previous(",
        '["x"]',
        "[1,2]",
        "(a,b)",
    ],
    *[" and ", " in ", " not ", "has ", "lacks ", " advances ", "a > b", 'a = "', "1 <= a <= ", '[("x",1)]'],
    '"\\ud800"',
]
FILE_PIECES = [
    *(piece.encode() for piece in ',,,;\t"\n\n\r[]{}:\\ \0é'),
    *b"text id data markup mr references triples 1,5 1.234 31/02/2020 1E+99 N/A Total <p> &#0; null".split(),
    *[b"\xff", b'{"text": ', b'{"markup": "[A ', b'{"data": ', b"sep=", b"a[b]", b"['a']"],
]


def noise(pieces, count, longest):
    chance = random.Random(0)
    return (pieces[0][:0].join(chance.choices(pieces, k=chance.randrange(longest))) for _ in range(count))


def test_mr_noise():
    parsed = 0
    for text in noise([*"[], \n", "a", "b[c]", "é[]"], 3000, 8):
        try:
            parsed += bool(read_mr(text))
        except NotationError as error:
            assert 0 <= error.offset < len(text) and error.fix
    assert parsed > 100


@given(st.dictionaries(st.text("aé 1", max_size=6).map("a{}z".format), st.text("aé,£-", max_size=8)))
def test_mr_reads_what_is_written(data):
    assert read_mr(", ".join(f"{name}[{value}]" for name, value in data.items())) == data


def test_a_template_that_parses_is_written_back_alike():
    parsed = 0
    for text in noise(TEMPLATE_PIECES, 6000, 9):
        try:
            template = parse_template(text)
        except NotationError as error:
            assert 0 <= error.offset <= len(text)
        else:
            parsed += 1
            assert parse_template(write_template(template)) == template, text
    assert parsed > 500


def test_a_condition_that_parses_is_written_back_alike_and_can_be_tested():
    parsed, facts = 0, facts_of({"a": [1, "x"], "b": "2020-01-02", "é": 2})
    for text in noise(CONDITION_PIECES, 10_000, 6):
        try:
            conditions = parse_conditions(text)
        except NotationError as error:
            assert 0 <= error.offset <= len(text) and error.fix
        else:
            parsed += 1
            assert parse_conditions(write_conditions(conditions)) == conditions, text
            assert all(condition.holds(facts) in (True, False) for condition in conditions)
    assert parsed > 50


@pytest.mark.parametrize("name", ["noise.csv", "noise.jsonl", "noise.json"])
def test_file_noise(tmp_path, name):
    path, rows = tmp_path / name, 0
    for content in noise(FILE_PIECES, 250, 30):
        path.write_bytes(b'{"a": 1}\n' * (name == "noise.jsonl") + content)
        with suppress(InputError):
            load_archive(path)
        with suppress(InputError), open_output("-", "csv") as output:
            for row, cells in read_entries(path):
                output.write({"id": row.id}, cells)
                rows += 1
    assert rows
