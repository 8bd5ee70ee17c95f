import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factloom
from factloom.core.errors import InputError, NotationError
from factloom.core.rows import Mark
from factloom.formats.markup import read_markup, write_markup


def test_tags_give_the_text_its_data_and_their_places():
    text, data, marks = read_markup("[NAME Ida Voss], [AGE 52], left.")
    assert (text, data) == ("Ida Voss, 52, left.", {"NAME": "Ida Voss", "AGE": "52"})
    assert marks == (Mark(0, 8, "NAME"), Mark(10, 12, "AGE"))


def test_a_repeated_tag_is_a_list():
    _, data, marks = read_markup("[POST chair] and [POST clerk]")
    assert data == {"POST": ["chair", "clerk"]}
    assert [mark.path for mark in marks] == ["POST[0]", "POST[1]"]


def test_indices_stay_in_the_key():
    _, data, _ = read_markup("[NAME+i1 Ida] and [NAME+i2 Max] are [SEATS+i1+i2 trustees]")
    assert data == {"NAME+i1": "Ida", "NAME+i2": "Max", "SEATS+i1+i2": "trustees"}


def test_a_backslash_escapes():
    assert read_markup(r"\[sic\] [star\ rating 4 \[of 5\]] \\")[:2] == (
        "[sic] 4 [of 5] \\",
        {"star rating": "4 [of 5]"},
    )


@pytest.mark.parametrize(
    ("markup", "column", "cause"),
    [
        ("Ida] left", 4, "closes no tag"),
        ("So [NAME Ida left", 4, "NAME is never closed"),
        ("[NAME Ida [AGE 5]]", 11, "stands inside the tag NAME"),
        ("So [NAME] left", 4, "NAME has no value"),
        ("[ Ida]", 1, "has no tag"),
        ("[NAME+1 Ida]", 6, "malformed index"),
        ("[NAME+i1x Ida]", 9, "malformed index"),
        ("Ida \\", 5, "ends in a backslash"),
        pytest.param("[A " * 50_000, 4, "stands inside", id="deep"),
    ],
)
def test_malformed_markup_gets_its_column_and_a_fix(markup, column, cause):
    with pytest.raises(NotationError, match=cause) as raised:
        read_markup(markup)
    assert raised.value.place == f"column {column}"
    assert raised.value.fix


def test_an_archive_names_the_line_too(tmp_path):
    lines = [{"markup": "[NAME Ida] left."}, {"markup": "Then [NAME Max left."}]
    path = tmp_path / "archive.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    with pytest.raises(InputError, match=r"archive.jsonl.* line 2, markup column 6: the tag NAME is never"):
        factloom.learn(path, offline=True)


@given(st.lists(st.sampled_from([*"[]\\+ \n=,.é0", "[A ", "+i1", "[p.0.t ", "x]"]), max_size=16).map("".join))
def test_any_text_is_read_or_refused_with_a_place_in_it(markup):
    try:
        text, _, marks = read_markup(markup)
    except NotationError as error:
        assert 0 <= error.offset < len(markup)
    else:
        assert all(0 <= mark.start < mark.end <= len(text) for mark in marks)


plain = st.text("ab []\\+é\n", max_size=6)


@given(st.lists(st.tuples(plain, st.sampled_from(["A", "A+i1", "b c", "C+i1+i2"]), plain), max_size=5), plain)
def test_writing_then_reading_gives_the_same_text_and_places(pieces, tail):
    text, marks = "", []
    for before, tag, inner in pieces:
        start, text = len(text + before), f"{text}{before}x{inner}y"
        marks.append(Mark(start, len(text), tag))
    read, _, found = read_markup(write_markup(text + tail, marks))
    assert read == text + tail
    assert [Mark(mark.start, mark.end, mark.path.partition("[")[0]) for mark in found] == marks
