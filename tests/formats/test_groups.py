import pytest

from factloom.core.errors import InputError
from factloom.formats.reading import BrokenRow, ReadOptions, load_archive, read_entries, read_rows

SHOP = (
    "Handle,title,size,price,text\n"
    "cap,Cap,S,10,The Cap comes in S and M.\n"
    "cap,,M,12,\n"
    "hat,Hat,L,20,The Hat comes in L.\n"
    "fez,Fez,S,9,The Fez comes in S and L.\n"
    "fez,,L,9,\n"
)
CAP = {"Handle": "cap", "title": "Cap", "items": [{"size": "S", "price": "10"}, {"size": "M", "price": "12"}]}
BY_HANDLE = ReadOptions(group_by="handle")


@pytest.fixture
def file(tmp_path):
    def file(content):
        (tmp_path / "rows.csv").write_text(content)
        return tmp_path / "rows.csv"

    return file


@pytest.mark.parametrize(
    "content",
    [SHOP, SHOP.replace("cap,,M,12,", "cap,Cap,M,12,The Cap comes in S and M."), SHOP.replace("cap,,", ",,")],
    ids=["left blank", "repeated", "key left blank"],
)
def test_columns_that_vary_become_records_in_every_row(file, content):
    cap, hat, _ = (archive := load_archive(file(content), BY_HANDLE)).rows
    assert (cap.id, cap.data, cap.text) == ("cap", CAP, "The Cap comes in S and M.")
    assert hat.data["items"] == [{"size": "L", "price": "20"}]
    assert [row.data for row in read_rows(file(content), archive.options)] == [r.data for r in archive.rows]


def test_one_column_that_varies_is_a_plain_list_and_a_new_one_is_not_lost(file):
    archive = load_archive(file(SHOP.replace("12", "10")), ReadOptions(group_by="Handle", ignore=("Handle",)))
    assert [row.data["size"] for row in archive.rows] == [["S", "M"], ["L"], ["S", "L"]]
    assert archive.rows[0].data == {"title": "Cap", "size": ["S", "M"], "price": "10"}
    cap = next(read_rows(file(SHOP), archive.options))
    assert cap.data == {"title": "Cap", "size": ["S", "M"], "items": [{"price": "10"}, {"price": "12"}]}


def test_lines_take_the_form_of_a_model_that_was_learned_from_nested_rows(file):
    options = ReadOptions(fields=("match", "scorers.name", "scorers.minute"), group_by="match")
    first, second = read_rows(file("match,Name,minute\n1,Ode,4.0\n1,Ode,9\n2,Bo,7\n"), options)
    assert first.data["scorers"] == [{"name": "Ode", "minute": "4"}, {"name": "Ode", "minute": "9"}]
    assert second.data == {"match": "2", "scorers": [{"name": "Bo", "minute": "7"}]}


def test_rows_that_are_already_whole_pass_through(file):
    options = load_archive(file(SHOP), BY_HANDLE).options
    keyless = {"title": "Cap", "items": CAP["items"]}
    assert [row.data for rows in ([CAP], [keyless]) for row in read_rows(rows, options)] == [CAP, keyless]


def test_lines_apart_are_gathered_from_a_list_and_refused_from_a_stream():
    lines = [{"handle": key, "n": n} for n, key in enumerate("abca")]
    assert [row.data["n"] for row in read_rows(lines, BY_HANDLE)] == [[0, 3], 1, 2]
    with pytest.raises(InputError, match=r"row 4: the lines of 'a' are not together.*Sort"):
        list(read_rows(iter(lines), BY_HANDLE))


def test_a_group_is_given_as_soon_as_the_next_begins():
    lines = ({"handle": n // 2, "n": n} for n in range(100))
    row, cells = next(read_entries(lines, BY_HANDLE))
    assert (row.id, cells, next(lines)["n"]) == ("0", {"handle": 0, "n": [0, 1]}, 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cap,,M,#REF!,", "spreadsheet error"),
        ("cap,,M,12,Another text.", "two different texts"),
        (",Beret,M,12,The Cap comes in S and M.", "has all but its 'handle'"),
    ],
)
def test_one_bad_line_costs_its_group_and_no_other(file, line, cause):
    cap, *others = read_rows(file(SHOP.replace("cap,,M,12,", line)), BY_HANDLE)
    assert cause in cap.error.cause and "line 3" in cap.error.place
    assert [(row.id, isinstance(row, BrokenRow)) for row in others] == [("hat", False), ("fez", False)]


def test_a_key_that_is_no_column_is_an_error(file):
    for read in load_archive, lambda *arguments: list(read_rows(*arguments)):
        with pytest.raises(InputError, match=r"no column 'sku' to group by.*Handle, title"):
            read(file(SHOP), ReadOptions(group_by="sku"))


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (SHOP, "Handle"),
        ("sku,item,name\n1,a,A\n2,a,\n3,b,B\n4,b,\n", "item"),
        ("town,name,text\nAyr,A,One.\nAyr,B,Two.\nEly,C,Three.\nEly,D,Four.\n", None),
        ("town,name,dogs\nAyr,A,yes\nAyr,B,\nEly,C,\nEly,D,no\n", None),
    ],
)
def test_a_file_with_a_line_for_each_item_is_noticed(file, content, key):
    warnings = []
    list(read_rows(file(content), warn=warnings.append))
    assert [warning.rpartition("--group-by ")[2] for warning in warnings] == [f"'{key}'."] * bool(key)
