"""The commands as a user runs them, on a small invented archive."""

import csv
import json
import random
import shutil
import sys

import pytest
from commands import FORMS, learn_unparsed, status, venues, write_lines

from factloom import api, load
from factloom.cli import console
from factloom.core.results import Options


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    lines = ["name,food,town,sku,memo,blurb"]
    for n, venue in enumerate(venues(60, 0)):
        lines.append(",".join([*venue.values(), f"K{n}", "old", FORMS[n % 3].format(**venue)]))
    path = tmp_path_factory.mktemp("archive") / "archive.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(archive):
    folder = archive.with_name("model")
    assert learn_unparsed(archive, folder, "--text", "blurb", "--ignore", "memo") == 0
    return folder


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("rows") / "rows.jsonl", venues(4, 1))


def test_relearning_keeps_edits_and_sums_up(archive, model, tmp_path, capsys):
    copy = shutil.copytree(model, tmp_path / "model")
    (copy / "edits.toml").write_text('ban = ["offers"]\n')
    assert learn_unparsed(archive, copy, "--text", "blurb") == 0
    printed = capsys.readouterr()
    assert not printed.out
    assert "Read 60 texts" in printed.err and "seldom say: memo, sku." in printed.err
    assert not any("offers" in load(copy).generate(row, variety=1).text for row in venues(20, 2))


def test_rows_are_read_as_the_archive_was_and_keep_their_columns(model, tmp_path, capsys):
    (tmp_path / "rows.csv").write_text(
        "NAME;Food;town;sku;memo;blurb;wifi\n=Zed;Thai;Ely;007;x;Old text.;\nBo;Greek;Ayr;;;;yes\nshort\n"
    )
    arguments = ["generate", model, tmp_path / "rows.csv", "--out", tmp_path / "out.csv"]
    assert (status(*arguments), status(*arguments, "--strict")) == (0, 1)
    complete, partial, refused = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (complete["NAME"], complete["sku"], complete["factloom_context"]) == ("'=Zed", "007", '["sku"]')
    assert complete["factloom_status"] == "complete" and complete["factloom_text"].startswith("'=Zed ")
    assert (partial["factloom_status"], partial["factloom_unsaid"]) == ("partial", '["wifi"]')
    assert (refused["factloom_id"], refused["factloom_status"]) == ("3", "refused")
    assert "rows.csv, line 4: this row has 1 cell" in refused["factloom_reason"]
    assert "3 rows: 1 complete, 1 partial, 1 refused.\n  Left unsaid: wifi (1)." in capsys.readouterr().err


def test_results_go_to_standard_output(model, tmp_path, capsys):
    rows = [{"id": 7, "data": {"name": "Zed", "food": "Thai", "town": "Ely"}}, {"name": "x" * 100_001}]
    assert status("generate", model, write_lines(tmp_path / "rows.jsonl", rows), "--explain") == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(first)[:7] == ["id", "text", "status", "unsaid", "context", "reason", "spans"]
    said = {(path, first["text"][s["start"] : s["end"]]) for s in first["spans"] for path in s["fields"]}
    assert first["id"] == "7" and said >= set(rows[0]["data"].items())
    assert "rows.jsonl, line 2: 'name' has 100,001 characters" in second["reason"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        ("", "the file is empty"),
        ("name,blurb\nZed,Zed is a nice place.\n", "--text; it may be 'blurb'"),
        ("name,text\nZed,Zed, too.\n", "line 2: this row has 3 cells"),
        ("name,text\n" + "".join(f"K{n},Nothing to see here.\n" for n in range(9)), "value"),
    ],
)
def test_a_bad_archive_leaves_the_old_model_whole(model, tmp_path, capsys, content, cause):
    if content is not None:
        (tmp_path / "bad.csv").write_text(content)
    before = load(model).parts.store.files
    assert learn_unparsed(tmp_path / "bad.csv", model) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"error: {tmp_path / 'bad.csv'}") and cause in message
    assert load(model).parts.store.files == before


def test_a_column_that_is_never_said_costs_no_search_and_is_still_listed(model):
    writer, row = load(model).writer(Options()), next(venues(1, 3))
    results = [writer.write(row | extra) for extra in ({}, {"sku": " "}, {"sku": "K1"}, {"sku": 7})]
    assert [result.context for result in results] == [(), (), ("sku",), ("sku",)]
    assert len({result.text for result in results}) == len(writer._searcher._searches) == 1
    assert writer.alternatives(row | {"sku": "K1"}, 1)[0].context == ("sku",)
    assert writer.write(row | {"sku": {"old": "K1"}}).unsaid == ("sku.old",)


def test_a_column_that_only_an_edit_says_is_said(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "model")
    (copy / "edits.toml").write_text('templates = ["Its code is {sku}."]\n[fields.sku]\nsay = "required"\n')
    assert "K1" in load(copy).generate(next(venues(1, 3)) | {"sku": "K1"}).text


def test_equal_values_of_different_types_are_not_confused(model):
    writer, row = load(model).writer(Options()), next(venues(1, 3))
    texts = [writer.write(row | {"name": name}).text.lower() for name in (1, True, "1.0", 1.0)]
    assert [text.split()[0] for text in texts] == ["1", "yes", "1.0", "1"]


@pytest.mark.parametrize("part", ["profile", "summary"])
def test_a_damaged_part_is_named_and_nothing_is_written(model, many, tmp_path, capsys, part):
    file = shutil.copytree(model, tmp_path / "model") / f"{part}.jsonl"
    file.write_bytes(b"<<<<<<< ours" + file.read_bytes())
    assert status("generate", file.parent, many, "--out", tmp_path / "out.csv") == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert str(file) in message and "damaged" in message and "factloom learn" in message
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_terminal_gets_a_progress_bar_and_the_same_results(model, many, tmp_path, capsys, monkeypatch):
    assert status("generate", model, many) == 0
    plain = capsys.readouterr()
    monkeypatch.setattr(console, "_PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert status("generate", model, many) == 0
    watched = capsys.readouterr()
    assert watched.out == plain.out and "4 of 4" in watched.err and "Writing" not in plain.err


def test_free_prose_gets_a_warning(tmp_path, capsys):
    chance, words = random.Random(0), ["quiet", "river", "bold", "summer", "wild", "coast", "light", "story"]
    prose = "{} brings {} {} dreams since {}. Feel our {} {} heritage in {}."
    rows = [
        venue | {"text": prose.format(venue["name"], a, b, 1900 + n, c, d, 2000 + n)}
        for n, venue in enumerate(venues(40, 4))
        for a, b, c, d in [chance.sample(words, 4)]
    ]
    assert learn_unparsed(write_lines(tmp_path / "prose.jsonl", rows), tmp_path / "model") == 0
    assert "they teach little" in capsys.readouterr().err


def test_an_interrupted_learn_leaves_the_old_model_whole(archive, model, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    before = load(model).parts.store.files
    monkeypatch.setattr(api, "learn_rows", interrupt)
    assert learn_unparsed(archive, model, "--text", "blurb") == 130
    assert load(model).parts.store.files == before


def test_the_target_is_checked_before_the_archive_is_read(tmp_path, capsys):
    (tmp_path / "photo.jpg").touch()
    assert status("learn", tmp_path / "gone.csv", "--out", tmp_path) == 2
    assert "this folder is not a model" in capsys.readouterr().err


def test_bad_usage(model, many, capsys):
    assert status("generate", model, many, "--variety", "2") == 2
    assert status("generate", model, many, "--out", many) == 2
    assert status("generate", many.parent, many) == 2
    assert status("demo", "../cli") == 2
    assert "Choose one of: " in capsys.readouterr().err
    assert status("--version") == 0
    assert capsys.readouterr().out.startswith("factloom 0.")
