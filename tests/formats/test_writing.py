import csv
import errno
import os
import zipfile

import pytest

from factloom.core.errors import FactloomError
from factloom.core.facts import facts_of
from factloom.core.results import Result, Span, refusal
from factloom.formats.atomic import atomic_file
from factloom.formats.reading import read_entries
from factloom.formats.writing import open_output

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "<r><t>x</t></r>"]
RESULTS = [
    refusal("1", "no"),
    Result("2", "Zoë,\n“hi”", "partial", ("a",), (), None, (Span(0, 3, ("n",), ()),)),
]


def write(path, cells):
    with open_output(path) as output:
        for result, beside in zip(RESULTS, cells, strict=True):
            output.write(result, beside)


@pytest.mark.parametrize("name", ["o.csv", "o.TSV", "o.xlsx", "o.parquet", "o.csv.gz"])
def test_a_table_keeps_the_input_columns(tmp_path, name):
    write(
        tmp_path / name, [{"data": {"code": "007", "n": 1}}, {"n": "two", "tags": ["x"], "factloom_notes": 1}]
    )
    first, second = read_entries(tmp_path / name)
    assert list(second.cells) == ["code", "n", "tags"] + [
        f"factloom_{key}" for key in ("id", "text", "status", "unsaid", "context", "reason", "spans")
    ]
    assert (first.cells["factloom_reason"], second.cells["factloom_text"]) == ("no", "Zoë,\n“hi”")
    assert [fact.value for row, _ in (first, second) for fact in facts_of(row.data)] == [
        "007",
        "1",
        "two",
        "x",
    ]


@pytest.mark.parametrize("name", ["o.jsonl", "o.json", "o.jsonl.gz"])
def test_json_holds_the_results_alone(tmp_path, name):
    write(tmp_path / name, [{"a": 1}, {"a": 2}])
    first, second = (cells for _, cells in read_entries(tmp_path / name))
    assert first == {
        "id": "1",
        "text": None,
        "status": "refused",
        "unsaid": [],
        "context": [],
        "reason": "no",
    }
    assert second["spans"] == [{"start": 0, "end": 3, "fields": ["n"], "sources": [], "licence": ""}]


@pytest.mark.parametrize("name", ["o.xlsx", "o.jsonl.gz", "o.parquet"])
def test_the_same_results_give_the_same_bytes(tmp_path, name):
    for prefix in "ab":
        write(tmp_path / (prefix + name), [{}, {}])
    assert (tmp_path / f"a{name}").read_bytes() == (tmp_path / f"b{name}").read_bytes()


def test_formulas_stay_text_in_csv_and_read_back(tmp_path):
    cells = {"=name": "-5.5"} | {f"c{n}": formula for n, formula in enumerate(FORMULAS[:5])}
    write(tmp_path / "o.csv", [cells, cells])
    header, row, _ = csv.reader((tmp_path / "o.csv").read_text(encoding="utf-8").splitlines(keepends=True))
    assert header[0] == "'=name"
    assert row[:6] == ["-5.5", *(f"'{formula}" for formula in FORMULAS[:5])]
    assert next(read_entries(tmp_path / "o.csv")).row.data["c0"] == "=1+1"


def test_formulas_stay_text_in_a_workbook(tmp_path):
    cells = {f"c{n}": formula for n, formula in enumerate(FORMULAS)}
    write(tmp_path / "o.xlsx", [cells, cells])
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "o.xlsx").read("xl/worksheets/sheet1.xml")
    assert list(next(read_entries(tmp_path / "o.xlsx")).cells.values())[:6] == FORMULAS


def test_a_cell_too_long_for_excel_is_not_cut_in_silence(tmp_path):
    with pytest.raises(FactloomError, match=r"row 3, column 'a'.*32,767"):
        write(tmp_path / "o.xlsx", [{}, {"a": "x" * 40_000}])
    assert not list(tmp_path.iterdir())


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(FactloomError, match=r"'.docx' is not a format"):
        write(tmp_path / "o.docx", [{}, {}])


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), FactloomError)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure, raised):
    (tmp_path / "o").write_text("old")
    with pytest.raises(raised), atomic_file(tmp_path / "o") as file:
        file.write(b"new")
        raise failure
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("o", "old")]


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_link_and_its_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    with atomic_file(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="the locks are POSIX's")
def test_the_drafts_of_killed_runs_are_removed_and_those_of_running_ones_are_not(tmp_path):
    (tmp_path / ".o.0123abcd.part").write_text("left by a killed run")
    (tmp_path / ".o.89abcdef.part" / "inner").mkdir(parents=True)
    (tmp_path / ".o.mine.part").touch()
    with atomic_file(tmp_path / "o") as slow:
        slow.write(b"slow")
        with atomic_file(tmp_path / "o") as quick:
            quick.write(b"quick")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"o": "slow", ".o.mine.part": ""}
