"""`factloom tag`, by the walk through a new domain in docs/users/tagging.md."""

import json
import re
from pathlib import Path

import pytest
from commands import learn_unparsed, status, write_lines

from factloom import load
from factloom.formats.reading import read_archive

WALK = (
    (Path(__file__).parents[2] / "docs" / "users" / "tagging.md")
    .read_text("utf-8")
    .split("## A domain of your own")[1]
)
TEXTS, RULES, MARKUP, RECORD, DATA = re.findall(r"```\w+\n(.*?)```", WALK, re.DOTALL)


@pytest.fixture
def tag(tmp_path, monkeypatch):
    """Runs the command in a folder with the docs' files, and gives the rows that it wrote."""
    monkeypatch.chdir(tmp_path)
    Path("homes.txt").write_text(TEXTS, encoding="utf-8")
    Path("homes.toml").write_text(RULES + RECORD, encoding="utf-8")

    def run(texts="homes.txt", *flags):
        assert status("tag", texts, "--domain", "homes.toml", "--out", "archive.jsonl", *flags) == 0
        return [json.loads(line) for line in Path("archive.jsonl").read_text("utf-8").splitlines()]

    return run


def test_the_walk_gives_what_the_docs_show(tag, tmp_path):
    Path("homes.toml").write_text(RULES, encoding="utf-8")
    assert tag()[0]["markup"] == MARKUP.strip()
    Path("homes.toml").write_text(RULES + RECORD, encoding="utf-8")
    first = tag()[0]
    assert list(first) == ["id", "markup", "text", "data"]
    assert (first["text"], first["data"]) == (TEXTS.splitlines()[0], json.loads(DATA))

    assert learn_unparsed("archive.jsonl", tmp_path / "model") == 0
    assert "Heating is 2 years old" in Path("model/set-aside.jsonl").read_text("utf-8")
    home = {
        "bedrooms": 4,
        "kind": "house",
        "town": "Ely",
        "price": "£1",
        "rooms": [{"room": "study", "area": 9}],
    }
    result = load("model").generate(home)
    assert result.status == "complete" and "Heating" not in result.text
    assert status("generate", "model", "archive.jsonl") == 0


@pytest.mark.parametrize("name", ["archive.jsonl", "archive.csv", "archive.xlsx"])
def test_a_correction_that_leaves_a_row_at_odds_is_reported(tag, name):
    rows, warnings = tag(), []
    assert status("tag", "homes.txt", "--domain", "homes.toml", "--out", name) == 0
    assert [row.data for row in read_archive(name, warn=warnings.append)] == [row["data"] for row in rows]
    assert not warnings
    if name.endswith("xlsx"):
        return
    written = Path(name).read_text("utf-8")
    for old, new in (("[town Marlby]", "[town Ely]"), ("[town Marlby]", "Marlby"), ("A 3-bed", "A 4-bed")):
        Path(name).write_text(written.replace(old, new), encoding="utf-8")
        read_archive(name, warn=warnings.append)
        assert "at odds" in warnings.pop()


def test_learn_says_so_and_uses_the_markup(tag, tmp_path, capsys):
    rows = tag()
    rows[1]["markup"] = rows[1]["markup"].replace("Upper Harwick", "Ely")
    assert learn_unparsed(write_lines(tmp_path / "archive.jsonl", rows), tmp_path / "model") == 0
    assert re.search(r"line 2: the markup is at odds", capsys.readouterr().err)


def test_every_mark_of_a_list_inside_an_item_is_read(tmp_path):
    row = {"markup": "[posts.0.title clerk] and [posts.0.title cook]"}
    marks = read_archive(write_lines(tmp_path / "archive.jsonl", [row]))[0].marks
    assert [mark.path for mark in marks] == ["posts[0].title[0]", "posts[0].title[1]"]


def test_paragraphs_folders_and_tables_are_read(tag, capsys):
    Path("two.txt").write_bytes(b"\xef\xbb\xbfA flat\r\nin Ely.\r\n\r\nA house in Ayr.\r\n")
    assert [(row["id"], row["text"]) for row in tag("two.txt")] == [
        ("1", "A flat in Ely."),
        ("2", "A house in Ayr."),
    ]

    Path("all/north").mkdir(parents=True)
    Path("all/north/a.html").write_text("<p>A flat in <b>Ely</b>.</p>")
    Path("all/b.txt").write_text("A house in Ayr.")
    Path("all/photo.png").write_bytes(b"\x89PNG")
    assert {row["id"]: row["data"]["town"] for row in tag("all")} == {"b": "Ayr", "north/a": "Ely"}
    assert "photo.png" in capsys.readouterr().err

    Path("t.csv").write_text("id,agent,blurb\nh7,Kell,A flat in Ely.\n")
    assert [(row["id"], row["data"]) for row in tag("t.csv", "--text", "blurb")] == [
        ("h7", {"kind": "flat", "town": "Ely"})
    ]
    assert "'agent' and any other data are left out" in capsys.readouterr().err


def test_examples_mend_the_rules(tag, tmp_path, capsys):
    kinds = ["barn", "villa", "chalet", "lodge", "mill", "loft", "manor", "studio"]
    marked = [{"markup": f"A [bedrooms 2]-bedroom [kind {kind}] in [town Ely]."} for kind in kinds]
    Path("new.txt").write_text("A 5-bedroom farmhouse in Ayr.")
    assert tag("new.txt")[0]["data"] == {"bedrooms": "5"}
    mended = tag("new.txt", "--examples", write_lines(tmp_path / "marked.jsonl", marked))
    assert mended[0]["data"] == {"bedrooms": "5", "kind": "farmhouse", "town": "Ayr"}
    assert "F1 on 8 examples" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["homes.txt", "--domain", "biografy"], "biography, general, succession, weather"),
        (["empty", "--domain", "homes.toml"], "there are no texts here"),
        (["missing.txt", "--domain", "homes.toml"], "missing.txt"),
        (["homes.txt", "--domain", "homes.toml", "--out", "homes.txt"], "would replace the input"),
    ],
)
def test_bad_input_gets_one_message(tag, capsys, arguments, message):
    Path("empty").mkdir()
    assert status("tag", *arguments) == 2
    assert message in " ".join(capsys.readouterr().err.split())
