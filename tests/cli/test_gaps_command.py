"""`factloom gaps`, and whether taking its advice mends what it says it will."""

import json

import promised
import pytest

import factloom
from factloom.cli import main

INN = {"name": "Zed", "kind": "tavern", "food": "Thai", "near": "Elm Park", "dogs": "yes", "sku": "K1"}
ROWS = [
    INN | {"id": "a"},
    INN | {"id": "b", "name": "Yew", "owner": "Ann Pike"},
    INN | {"id": "c", "name": "Oak", "owner": "Lee Moss", "food": "Greek"},
    INN | {"id": "d", "dogs": "on request"},
    INN | {"id": "e", "name": None},
    {"id": "f"},
]
REPORT = """\
1 of 6 rows complete (16.6%); 3 partial, 2 refused.
Broken or empty: 1 row. `factloom generate` gives the reasons.
Left out as context, since the archive seldom says them: sku.

What cannot be said, and in how many rows:
  2  owner                the archive has no such field (id b)
  1  dogs = "on request"  no wording or format suits the value (id d)
  1  no name              the row lacks it, and no text can begin without it (id e)

Write texts for these rows, add them to the archive, and learn again:
  id b could mend 2 rows: owner
  id d could mend 1 row: dogs = "on request"
  id e could mend 1 row: no name
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gaps")
    factloom.learn(list(promised.inns()), offline=True).save(folder / "model")
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS), encoding="utf-8")
    return folder


def gaps(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["gaps", *map(str, arguments)])
    return ended.value.code, *capsys.readouterr()


def test_the_report(folder, capsys):
    assert gaps(capsys, folder / "model", folder / "rows.jsonl")[:2] == (0, REPORT)


def test_a_text_for_the_first_row_suggested_mends_as_many_as_it_says(folder, capsys):
    before = json.loads(gaps(capsys, folder / "model", folder / "rows.jsonl", "--json")[1])
    row = before["write_next"][0]
    text = "Yew is a tavern with Thai food near Elm Park. It is owned by Ann Pike. Dogs are welcome."
    factloom.learn([*promised.inns(), row["data"] | {"text": text}], offline=True).save(folder / "mended")
    after = json.loads(gaps(capsys, folder / "mended", folder / "rows.jsonl", "--json")[1])
    assert (row["id"], row["mends"]) == ("b", 2)
    assert after["complete"] == before["complete"] + 2
    assert after["context"] == {"sku": 5}


def test_a_missing_file_is_one_message(folder, capsys):
    status, out, error = gaps(capsys, folder / "model", folder / "absent.csv")
    assert (status, out) == (2, "")
    assert "absent.csv" in error and "Traceback" not in error
