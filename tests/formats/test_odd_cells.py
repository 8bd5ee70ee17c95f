"""Lines that are no rows, cells that are no facts, and values stored otherwise than they are shown."""

import io
import zipfile
from datetime import date
from decimal import Decimal

import numpy
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from factloom.core.errors import InputError
from factloom.core.facts import facts_of
from factloom.formats.reading import BrokenRow, ReadOptions, load_archive, read_entries, read_rows
from factloom.formats.writing import open_output


def read(path, content=None, **options):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return [
        row.error.cause if isinstance(row, BrokenRow) else {f.path: f.value for f in facts_of(row.data)}
        for row in read_rows(path, ReadOptions(**options))
    ]


@pytest.mark.parametrize(
    "table",
    [
        "A,x,2|B,x,3|*Total,,5",
        "A,x,2|B,x,3|*Subtotal,x,9|C,y,1",
        "A,x,2|B,x,3|*Total x,x,5|C,y,1|D,y,7|*y Total,,8|*TOTAL:,,13",
        "*Total,,5|A,,2|B,,3",
        "A,,2|*A Total,,2|B,,3",
        "A,x,2|B,x,3|*Total,,2.5|C,y,1",
        "A,x,2|B,x,3|Total,y,70|Total Recall,,1990|Sum,z,4",
        "A,,2|B,,3|Total,,70",
        "A,x,2|*Name, area,SALES|B,x,3",
    ],
)
def test_totals_and_repeated_headers_are_refused_and_namesakes_are_not(tmp_path, table):
    rows = read(tmp_path / "t.csv", "name,area,sales\n" + table.replace("|", "\n").replace("*", ""))
    assert [isinstance(row, str) for row in rows] == [line[0] == "*" for line in table.split("|")]


def test_joined_exports_are_learned_as_one(tmp_path):
    export, warnings = '\ufeffid,n,text\n{}.0,"1,200",A.\n', []
    (tmp_path / "t.csv").write_text(export.format(1) + export.format(2), encoding="utf-8")
    rows = load_archive(tmp_path / "t.csv", warn=warnings.append).rows
    assert [(row.id, row.data) for row in rows] == [("1", {"n": "1200"}), ("2", {"n": "1200"})]
    assert "line 3: passed over, since this line repeats the header" in warnings[0]


def test_a_second_header_in_another_order_stops_the_file(tmp_path):
    with pytest.raises(InputError, match="line 3: this is a second header"):
        read(tmp_path / "t.csv", "name,low,high\nA,1,2\nname,high,low\nB,4,3\n")


@pytest.mark.parametrize("cell", ["#GETTING_DATA", "inf", "-Infinity", "TBC", "2025-02-30", "30/02/2025"])
def test_a_cell_that_is_no_fact_stays_as_text(tmp_path, cell):
    rows = read(tmp_path / "t.csv", f"n,day\n1,2025-01-01\n2,2025-01-02\n{cell},{cell}\n", dated=("day",))
    assert rows[2] == {"n": cell, "day": cell}


def test_an_infinity_in_json_stays_and_nan_is_absent(tmp_path):
    assert read(tmp_path / "t.jsonl", '{"a": Infinity, "b": NaN, "c": [-1e999]}') == [
        {"a": "inf", "c[0]": "-inf"}
    ]


@pytest.mark.parametrize("cell", ["\t=1", "＝1", " +A1", "@x", "'tis", "-5"])
def test_our_own_guard_comes_off_again(tmp_path, cell):
    with open_output(tmp_path / "t.csv") as output:
        output.write({}, {"a": "x", "v": cell})
    assert read(tmp_path / "t.csv")[0]["v"] == cell.strip()


def workbook(path, number, shown="General", stored=(b"", b""), **options):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "v"])
        sheet.write(1, 0, "Zed")
        sheet.write(1, 1, number, book.add_format({"num_format": shown}))
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*stored))
    return path


@pytest.mark.parametrize(
    ("number", "shown", "value"),
    [
        (0.125, "0.0%", "12.5%"),
        (0.07, 9, "7%"),
        (-0.28549, "0.00%;[Red]-0.00%", "-28.55%"),
        (1.5, "[h]:mm", "36:00"),
        (1.5, 46, "36:00:00"),
        (0.025, "mm:ss", "36:00"),
        (1.234567890123456e25, "General", "1.23456789012346E+25"),
    ],
)
def test_a_cell_means_what_it_shows(tmp_path, number, shown, value):
    assert read(workbook(tmp_path / "t.xlsx", number, shown))[0]["v"] == value


@pytest.mark.parametrize(
    ("stored", "value"),
    [(b"><v>9007199254740993<", "9007199254740993"), (b' t="e"><v>#GETTING_DATA<', "#GETTING_DATA")],
)
def test_what_a_float_cannot_hold_is_read_from_the_sheet(tmp_path, stored, value):
    assert read(workbook(tmp_path / "t.xlsx", 777, stored=(b"><v>777<", stored)))[0]["v"] == value


def test_a_spilled_formula_costs_one_row(tmp_path):
    (cause,) = read(workbook(tmp_path / "t.xlsx", 777, stored=(b"><v>777<", b' t="e"><v>#SPILL!<')))
    assert cause == "'v' holds the spreadsheet error #SPILL!"


def test_days_are_counted_from_1904_where_the_workbook_says_so(tmp_path):
    days = (date(2025, 3, 31) - date(1904, 1, 1)).days
    assert read(workbook(tmp_path / "t.xlsx", days, date_1904=True), dated=("v",))[0]["v"] == "2025-03-31"
    lines = "".join(f"{days - 31 + day},Due on March {day}.\n" for day in range(1, 9))
    (tmp_path / "t.csv").write_text("due,text\n" + lines)
    assert load_archive(tmp_path / "t.csv").rows[0].data == {"due": "2025-03-01"}


TYPED = pa.table(
    {
        "big": pa.array([2**64 - 1], "uint64"),
        "small": pa.array([7], "int16"),
        "half": numpy.array([4.1], "float16"),
        "scores": pa.array([[4.1]], pa.list_(pa.float32())),
        "best": pa.array([{"stars": 4.1}], pa.struct([("stars", pa.float32())])),
        "seen": pa.array([1_700_000_000_123_456_789], pa.timestamp("ns")),
        "price": [Decimal("12.50")],
    }
)


def copied(tmp_path, name, times=1):
    pq.write_table(pa.concat_tables([TYPED] * times), tmp_path / "in.parquet")
    with open_output(tmp_path / name) as output:
        for row, cells in read_entries(tmp_path / "in.parquet"):
            output.write({"id": row.id}, cells)
    return tmp_path / name


def test_parquet_values_are_read_as_written_and_passed_on_as_they_were(tmp_path):
    written = pq.read_table(copied(tmp_path, "out.parquet", 2500))
    assert written.drop_columns("factloom_id").equals(pq.read_table(tmp_path / "in.parquet"))
    row = read(tmp_path / "in.parquet")[0]
    assert [row[path] for path in ("half", "scores[0]", "best.stars", "price")] == ["4.1"] * 3 + ["12.50"]
    assert row["seen"].endswith(".123456789")


def test_a_decimal_is_a_number_in_a_workbook_and_a_long_integer_keeps_its_digits(tmp_path):
    names, cells = (
        CalamineWorkbook.from_path(copied(tmp_path, "out.xlsx"))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert (cells[names.index("price")], cells[0]) == (12.5, str(2**64 - 1))
