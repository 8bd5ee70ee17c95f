import json
from datetime import date

import pytest

from factloom.core.errors import InputError
from factloom.core.facts import facts_of
from factloom.formats.reading import ReadOptions, load_archive, read_rows


@pytest.fixture
def load(tmp_path):
    def load(content, name="archive.csv", **options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        load.warnings = []
        return load_archive(tmp_path / name, ReadOptions(**options), load.warnings.append)

    return load


def test_a_shop_export(load):
    archive = load(
        "Handle,Title,Body (HTML),Colours,Origin,markup,tree,Notes\n"
        'a,Cap,"<p>The Cap comes in red &amp; blue.</p><p>Made in Ayr in Scotland.</p>",red|blue,'
        '"Ayr, Scotland",1.4,oak,x\n'
        "a,,,green,,,,\n"
        'b,Hat,"The Hat, from Ely in England, is tan, grey or pink.",tan|grey|pink,"Ely, England",2,ash,x\n',
        text="body (html)",
        ignore=("notes", "Handel"),
    )
    cap, hat = archive.rows
    assert cap.text == "The Cap comes in red & blue.\n\nMade in Ayr in Scotland."
    assert hat.data == {
        "Handle": "b",
        "Title": "Hat",
        "Colours": ["tan", "grey", "pink"],
        "Origin": "Ely, England",
        "markup": "2",
        "tree": "ash",
    }
    assert archive.options.lists == ("Colours=|",)
    assert "1 of 3 rows have no text" in load.warnings[0]
    assert "no column 'Handel', which --ignore names. Is it 'Handle'?" in load.warnings[1]


def test_counts_of_days_are_dates_only_where_the_texts_say_so(load):
    lines = [f"{45716 + day},{52000 + day * 41},2020-01-02,Due on March {day}.\n" for day in range(1, 9)]
    archive = load("due,sales,since,text\n" + "".join(lines))
    assert archive.rows[0].data == {"due": "2025-03-01", "sales": "52041", "since": "2020-01-02"}
    assert archive.options.dated == ("due", "since") and "--verbatim 'due'" in load.warnings[0]


def test_a_missing_text_column_gets_the_likely_ones(load):
    with pytest.raises(InputError, match=r"no text column called 'text'.*--text; it may be 'blurb'"):
        load("name,blurb\nZed,Zed is a very nice place.\n")


def test_all_broken_lines_are_reported_at_once(load):
    with pytest.raises(InputError, match=r"(?s)line 3: this row has 3 cells.*line 5: this row has 1 cell"):
        load("name,text\nA,A.\nB,B,b\nC,C.\nD\n")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"a": "x", "text": "x" * 100_001}, "the text has 100,001 characters"),
        ({"a": "x" * 100_001, "text": "x"}, "'a' has 100,001 characters.*--ignore"),
        ({"a": [1] * 1001, "text": "x"}, "1,001 items"),
        ({"markup": "[A b] and [C d"}, "markup column 11: the tag C is never closed"),
    ],
)
def test_a_row_that_cannot_be_learned_is_placed(load, record, cause):
    with pytest.raises(InputError, match=f"line 2.*{cause}"):
        load(f'{{"a": "x", "text": "x"}}\n{json.dumps(record)}\n', "archive.jsonl")


@pytest.mark.parametrize(
    ("beside", "warned"),
    [
        ({"text": "Zed sang.", "data": {"WHO": "Zed"}}, 0),
        ({"text": "Bo sang."}, 1),
        ({"data": {"WHO": "Bo"}}, 1),
    ],
)
def test_markup_wins_with_a_warning(load, beside, warned):
    (row,) = load(json.dumps({"markup": "[WHO Zed] sang.", **beside}), "archive.jsonl").rows
    assert (row.text, row.data, len(load.warnings)) == ("Zed sang.", {"WHO": "Zed"}, warned)


def test_meaning_representations(load):
    (row,) = load('mr,ref\n"name[Zed, Inc], near[A], near[B], customer rating[low]",Zed is low.\n').rows
    assert row.data == {"name": "Zed, Inc", "near": ["A", "B"], "customer rating": "low"}
    assert row.text == "Zed is low."


def test_webnlg_entries_give_one_row_for_each_text(load, tmp_path):
    archive = load(
        '<benchmark><entries><entry eid="Id1"><originaltripleset><otriple>x | y | z</otriple>'
        '</originaltripleset><modifiedtripleset><mtriple>Zed_Hall | motto | "Go on"@en</mtriple>'
        "</modifiedtripleset><lex>First.</lex><lex><text>Second.</text></lex></entry></entries></benchmark>",
        "train.xml",
    )
    assert [(row.id, row.text) for row in archive.rows] == [("Id1", "First."), ("Id1#2", "Second.")]
    (row,) = read_rows(tmp_path)
    assert row.data == {"triples": [["Zed Hall", "motto", "Go on"]]}


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames(library):
    columns = {"n": [3, None], "day": [None, date(2020, 1, 2)], "tags": [["a"], []], "text": ["A.", "B."]}
    frame = pytest.importorskip(library).DataFrame(columns)
    for each in (frame, frame.convert_dtypes()) if library == "pandas" else (frame, frame.lazy()):
        facts = [{fact.path: fact.value for fact in facts_of(row.data)} for row in load_archive(each).rows]
        assert facts == [{"n": "3", "tags[0]": "a"}, {"day": "2020-01-02"}]
