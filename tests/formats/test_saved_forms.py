"""One table, saved in many ways: each gives the clean file's rows, or a message that settles it."""

import gzip
import io
import json
import sys
import unicodedata
from datetime import date

import pytest
import xlsxwriter

from factloom.core.errors import InputError
from factloom.core.facts import facts_of
from factloom.formats.reading import BrokenRow, ReadOptions, read_rows
from factloom.formats.streams import count_rows

FIELDS = ("name", "price", "opened", "code", "seat count")
HEADER = "id,name,price,opened,code,seat count\n"
BODY = (
    'a,"Mill, The",12.5,2021-03-04,007,1200\nb,Zed Café,3,2020-11-25,0123,\nc,Bo,1234.5,2019-01-02,0044,8\n'
)
CLEAN = HEADER + BODY
RECORDS = [
    {
        "id": "a",
        "name": "Mill, The",
        "price": 12.5,
        "opened": "2021-03-04",
        "code": "007",
        "seat count": 1200,
    },
    {"id": "b", "name": "Zed Café", "price": 3, "opened": "2020-11-25", "code": "0123"},
    {"id": "c", "name": "Bo", "price": 1234.5, "opened": "2019-01-02", "code": "0044", "seat count": 8},
]
EXPECTED = [{name: str(value) for name, value in record.items()} for record in RECORDS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
GERMAN = (
    "id;name;price;opened;code;seat count\na;Mill, The;12,5;04.03.2021;007;1.200\n"
    "b;Zed Café;3;25.11.2020;0123;\nc;Bo;1.234,5;02.01.2019;0044;8\n"
)


def dated(*dates):
    return (
        CLEAN.replace("2021-03-04", dates[0]).replace("2020-11-25", dates[1]).replace("2019-01-02", dates[2])
    )


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows.csv", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        read.warnings = []
        return list(map(plain, read_rows(path, ReadOptions(**options), read.warnings.append)))

    return read


def plain(row):
    if isinstance(row, BrokenRow):
        return str(row.error)
    return {"id": row.id} | {fact.path: fact.value for fact in facts_of(row.data)}


TABLES = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, high byte first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "padded with zero bytes": CLEAN.replace("Café", "Café\0\0"),
    "gzipped": gzip.compress(CLEAN.encode()),
    "semicolons and decimal commas": GERMAN,
    "spaces between thousands": GERMAN.replace(";1.2", ";1\u00a02"),
    "tabs": GERMAN.replace(";", "\t"),
    "declared separator": "sep=;\n" + GERMAN,
    "space after separators": CLEAN.replace(",", ", ").replace(",  The", ", The").replace('The"', 'The" '),
    "title": "Venues, by price,,,,\n,,,,,\n" + CLEAN,
    "export details": "# Exported: 2024-01-01\nSource,Shop\n" + CLEAN,
    "group names": "About,,Money,When,Other,\n" + CLEAN,
    "units": HEADER + ",,£,,,-\n" + BODY,
    "empty rows": HEADER + "\n  \n" + BODY + ",,,,,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "headers in another case": "ID , Name,PRICE,Opened,Code,Seat_Count\n" + BODY,
    "3.0 for 3": CLEAN.replace(",3,", ",3.0,").replace("1200", "1200.0"),
    "exponents": CLEAN.replace("12.5", "1.25E+01").replace("1200", "1.2E+03"),
    "thousands": CLEAN.replace("1200", '"1,200"').replace("1234.5", '"1,234.5"'),
    "full-width digits": CLEAN.replace("12.5", "１２．５"),
    "N/A": CLEAN.replace("0123,", "0123,N/A"),
    "NA among numbers": CLEAN.replace("0123,", "0123,NA"),
    "day first": dated("04/03/2021", "25/11/2020", "02/01/2019"),
    "month first": dated("3/4/2021", "11/25/2020", "1/2/2019"),
    "month names": dated("4 Mar 2021", "25-Nov-2020", "2 Jan 2019"),
    "midnight": dated("2021-03-04 00:00:00", "2020/11/25", "2019/1/2 12:00 AM"),
}
DOCUMENTS = {
    "rows.jsonl": LINES,
    "ROWS.NDJSON": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "lines.json": LINES,
    "rows.json": json.dumps(RECORDS, indent=2),
    "array.jsonl": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"venues": RECORDS}),
    "nested.jsonl.gz": gzip.compress(
        "\n".join(json.dumps({"id": record["id"], "data": record}) for record in RECORDS).encode()
    ),
    "from-pandas.jsonl": LINES.replace('"0123"', '"0123", "seat count": NaN').replace(": 3,", ": 3.0,"),
    "capitals.jsonl": LINES.replace('"name"', '"Name "').replace('"0123"', '"0123", "seat count": "N/A"'),
    "no-extension": LINES,
}


@pytest.mark.parametrize("form", TABLES)
def test_a_saved_table_gives_the_clean_rows(read, form):
    assert read(TABLES[form], fields=FIELDS) == EXPECTED


@pytest.mark.parametrize("name", DOCUMENTS)
def test_saved_json_gives_the_clean_rows(read, name):
    assert read(DOCUMENTS[name], name, fields=FIELDS) == EXPECTED


@pytest.mark.parametrize("content", [CLEAN.encode(), gzip.compress(LINES.encode())])
def test_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    assert list(map(plain, read_rows("-"))) == EXPECTED


def test_workbook(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "rows.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Read me")
        sheet = book.add_worksheet("Venues")
        sheet.write(1, 1, "Our venues")
        sheet.write_row(3, 1, HEADER.strip().upper().split(","))
        for n, record in enumerate(RECORDS, 4):
            sheet.write_row(n, 1, list(record.values()))
            day, zeros = {"num_format": "dd/mm/yy"}, {"num_format": "0" * len(record["code"])}
            sheet.write_datetime(n, 4, date.fromisoformat(record["opened"]), book.add_format(day))
            sheet.write_number(n, 5, int(record["code"]), book.add_format(zeros))
        sheet.write_row(7, 1, ["d", "Sum", 0.1 + 0.2])
        sheet.write_row(8, 1, ["e", "Oops"])
        sheet.write_formula(8, 3, "=1/0", None, "#DIV/0!")
    *rows, error = read(None, "rows.xlsx", fields=FIELDS)
    assert rows == [*EXPECTED, {"id": "d", "name": "Sum", "price": "0.3"}]
    assert "sheet 'Venues', row 9: 'price' holds the spreadsheet error #DIV/0!" in error
    with pytest.raises(InputError, match="--sheet one of: Notes, Venues"):
        read(None, "rows.xlsx", sheet="Prices")


def test_parquet_keeps_single_precision_numbers_as_written(read, tmp_path):
    import pyarrow
    import pyarrow.parquet

    table = pyarrow.table({"stars": pyarrow.array([4.1], "float32"), "day": [date(2020, 1, 2)], "a": [["x"]]})
    pyarrow.parquet.write_table(table, tmp_path / "rows.parquet")
    assert read(None, "rows.parquet") == [{"id": "1", "stars": "4.1", "day": "2020-01-02", "a[0]": "x"}]


@pytest.mark.parametrize(
    ("content", "message", "option", "value"),
    [
        ("a,v\nx,03/04/2025\n", "--dates dmy or --dates mdy", {"dates": "dmy"}, "2025-04-03"),
        ("a,v\nx,03/04/2025\n", "line 2: in the column 'v'", {"dates": "mdy"}, "2025-03-04"),
        ("a,v\nx,03/04/2025\n", "--verbatim 'v'", {"verbatim": ("V",)}, "03/04/2025"),
        ("a,v\nx,25/04/25\n", "century", {"dates": "dmy"}, "2025-04-25"),
        ("a;v\nx;1.234\n", "--decimal point or --decimal comma", {"decimal": "comma"}, "1234"),
        ("a;v\nx;1,234\n", "two ways", {"decimal": "comma"}, "1.234"),
        ('a,v\nx,"8,10"\n', "--list", {"decimal": "point"}, "8,10"),
        ("a,v\nx,Zed\n".encode("utf-16-be"), "--encoding", {"encoding": "utf-16-be"}, "Zed"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, message, option, value):
    with pytest.raises(InputError, match=message):
        read(content)
    assert read(content, **option)[0]["v"] == value


@pytest.mark.parametrize(
    "value",
    ["12.50", "007.0", "1.2.3", "192.168.100.200", "1.23457E+12", "2E5", "612 345 678", "Null", "[x]"],
)
def test_values_that_only_look_untidy_stay_exact(read, value):
    assert read(f"a,v\nx,{value}\n")[0]["v"] == value


@pytest.mark.parametrize("day", ["45747", "45747.0", '"45747"', '"31/03/2025"', '"31 Mar 2025"'])
def test_a_column_that_a_model_knows_as_dates_takes_them_in_any_form(read, day):
    for name, content in (
        ("rows.csv", f"Day,n\n{day},45747\n"),
        ("rows.jsonl", f'{{"day": {day}, "n": 45747}}'),
    ):
        rows = read(content, name, fields=("day",), dated=("day",))
        assert rows == [{"id": "1", "day": "2025-03-31", "n": "45747"}]


def test_an_ambiguous_date_in_json_costs_its_row(read):
    (message,) = read('{"day": "03/04/2025"}', "rows.jsonl", dated=("day",))
    assert "line 1: in the column 'day'" in message and "--dates dmy" in message


def test_ids_lose_a_decimal_only_if_all_have_it(read):
    assert [row["id"] for row in read("id,a\n1.0,x\n2.0,y\n")] == ["1", "2"]
    assert [row["id"] for row in read("id,a\n1.0,x\n1.1,y\n")] == ["1.0", "1.1"]


def test_a_doubt_in_a_column_that_the_model_lacks_does_not_matter(read):
    assert read("name,seen\nZed,03/04/2025\n", fields=FIELDS)[0]["seen"] == "03/04/2025"


def test_na_among_words_is_a_value_unless_declared(read):
    content = "name,region\nZed,NA\nBo,EU\n"
    assert read(content)[0]["region"] == "NA"
    assert "--missing NA" in read.warnings[0]
    assert "region" not in read(content, missing=("NA",))[0]


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("rows.jsonl", '{"a": "\\""}\n' * 3, 3),
        ("rows.csv", "a,b\n" + 'x,"two\n""lines"""\n' * 9000, 9000),
        ("rows.json", "[\n{}\n]\n", 0),
    ],
    ids=["lines", "table", "unknown"],
)
def test_rows_are_counted_for_the_progress_bar(tmp_path, name, content, count):
    (tmp_path / name).write_text(content)
    assert count_rows(str(tmp_path / name)) == count


def test_an_accent_far_down_a_windows_file(read):
    rows = read(("a,v\n" + "x,plain plain plain plain\n" * 3000 + "x,Café\n").encode("cp1252"))
    assert rows[-1]["v"] == "Café"
    assert "Windows-1252" in read.warnings[0]


def test_another_encoding_is_warned_of_and_can_be_named(read):
    content = "a,v\nx,Муво Пемиду\n".encode("cp1251")
    read(content)
    assert "--encoding" in read.warnings[0]
    assert read(content, encoding="cp1251")[0]["v"] == "Муво Пемиду"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", ["", "x", "xx", "xxx"])
def test_no_character_is_cut_between_blocks(read, encoding, padding):
    rows = read((f"a{padding},v\r\n" + "x,é𝄞é𝄞𝄞\r\n" * 7000).encode(encoding))
    assert [row["v"] for row in rows] == ["é𝄞é𝄞𝄞"] * 7000 and not read.warnings


@pytest.mark.parametrize("cell", ['"[""a"", ""b""]"', "\"['a', 'b']\"", "a|b", "a; b", '"a, b"'])
def test_lists_inside_a_cell(read, cell):
    assert read(f"n,v\nx,{cell}\n", lists=("v",)) == [{"id": "1", "n": "x", "v[0]": "a", "v[1]": "b"}]


def test_numbered_and_indexed_columns_match_in_any_case(read):
    rows = read("SPEED_2,age+i1\n14,52\n", fields=("speed_#", "AGE"))
    assert rows == [{"id": "1", "speed_2": "14", "AGE+i1": "52"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"x,1,2,3\n", "4 cells, but the header has 3"),
        (b"x\n", "1 cell, but the header has 3"),
        (b'x,"open,2\n', "a quote is never closed"),
        (b"x,\xff\xfe,2\n", "bytes that are not text"),
    ],
)
def test_one_bad_line_costs_one_row(read, line, cause):
    first, bad, last = read('id,a,b\ng,"é\né é",1\n'.encode() + line + b'h,"fine",2\n', encoding="utf-8")
    assert (first["a"], last["a"]) == ("é\né é", "fine")
    assert "rows.csv, line 4: " in bad and cause in bad


@pytest.mark.parametrize(
    "line",
    ['{"a": ', "[1, 2]", '{"a": "\\ud800"}', "[" * 9000, '{"a": ' * 40 + "1" + "}" * 40, '{"id": [1]}'],
)
def test_one_bad_json_line_costs_one_row(read, line):
    first, bad, last = read(f'{{"a": 1}}\n{line}\n{{"a": 3}}\n', "rows.jsonl")
    assert (first, last) == ({"id": "1", "a": "1"}, {"id": "3", "a": "3"})
    assert "rows.jsonl, line 2" in bad


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.csv", None, "no such file"),
        ("empty.csv", b"\xef\xbb\xbf\n", "the file is empty"),
        ("header.csv", HEADER, "no rows"),
        ("twice.csv", "a,a\n1,2\n", "2 columns are called 'a'"),
        ("cut.csv.gz", gzip.compress(CLEAN.encode())[:-20], "cannot be read"),
        ("cut.json", '[\n{"a": 1},\n{"a": ]', "line 3, column 7"),
        ("cut.xlsx", b"PK\3\4" + bytes(40), "not a workbook"),
        ("cut.parquet", b"PAR1" + bytes(40), "not a Parquet file"),
        ("photo.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1", "not a text file"),
        ("page.xml", "<html></html>", "WebNLG"),
        ("wide.csv", ",".join(f"c{n}" for n in range(20_001)), "the limit is 20,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value[-8:] else "",
)
def test_a_file_that_cannot_be_read_says_where_why_and_what_to_do(read, name, content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(content, name)
    assert name in raised.value.place and raised.value.fix
