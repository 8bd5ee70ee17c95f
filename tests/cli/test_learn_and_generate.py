"""The commands as a user runs them, on a small invented archive."""

import csv
import json
import os
import random
import shutil
import signal
import subprocess
import sys

import pytest

from factloom import load
from factloom.cli import main
from factloom.core.results import Options
from factloom.formats.reading import read_entries
from factloom.generation.batch import write_entries
from factloom.generation.batch_mapper import open_mapper

FACTLOOM = [sys.executable, "-m", "factloom"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def status(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code


def venues(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        name = "".join(chance.choices(["ba", "lo", "mir", "ten", "zu", "ko"], k=4)).title()
        yield {"name": name, "food": chance.choice(["Thai", "Greek"]), "town": chance.choice(["Ely", "Ayr"])}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    forms = [
        "{name} serves {food} food. It is in {town}.",
        "{name} is in {town}. It serves {food} food.",
        "{name} offers {food} food in {town}.",
    ]
    lines = ["name,food,town,sku,memo,blurb"]
    for n, venue in enumerate(venues(60, 0)):
        lines.append(",".join([*venue.values(), f"K{n}", "old", forms[n % 3].format(**venue)]))
    path = tmp_path_factory.mktemp("archive") / "archive.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(archive):
    folder = archive.with_name("model")
    assert status("learn", archive, "--out", folder, "--text", "blurb", "--ignore", "memo", "--offline") == 0
    return folder


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("rows") / "rows.jsonl", venues(4000, 1))


def test_relearning_keeps_edits_and_sums_up(archive, model, tmp_path, capsys):
    copy = shutil.copytree(model, tmp_path / "model")
    (copy / "edits.toml").write_text('ban = ["offers"]\n')
    assert status("learn", archive, "--out", copy, "--text", "blurb", "--offline") == 0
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
    said = {path: first["text"][s["start"] : s["end"]] for s in first["spans"] for path in s["fields"]}
    assert (first["id"], said) == ("7", rows[0]["data"])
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
    assert status("learn", tmp_path / "bad.csv", "--out", model, "--offline") == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"error: {tmp_path / 'bad.csv'}") and cause in message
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


def test_jobs_give_the_same_bytes(model, many, tmp_path):
    for jobs in "12":
        assert status("generate", model, many, "--jobs", jobs, "--out", tmp_path / f"{jobs}.csv") == 0
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()


@posix
def test_a_cluster_gives_the_same_results_when_a_worker_is_killed(model, many, tmp_path):
    distributed = pytest.importorskip("distributed")
    parts = load(model).parts
    alone = list(write_entries(parts, Options(), read_entries(many)))
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
        silence_logs=50,
    ) as cluster:
        address, victim = cluster.scheduler_address, cluster.workers[0].pid
        shared = []
        with open_mapper(scheduler=address) as mapper:
            for result in write_entries(parts, Options(), read_entries(many), mapper):
                shared.append(result)
                if len(shared) == len(alone) // 2:
                    assert sum(name.startswith("factloom") for name in cluster.scheduler.worker_plugins) == 1
                    os.kill(victim, signal.SIGKILL)
        assert shared == alone
        assert not any(name.startswith("factloom") for name in cluster.scheduler.worker_plugins)


@posix
def test_a_closed_pipe_ends_quietly_and_nothing_heavy_is_imported(model, many):
    command = [sys.executable, "-X", "importtime", "-m", "factloom", "generate", model, many]
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    lines = ended.stderr.splitlines()
    assert ended.returncode == 141 and all(line.startswith("import time:") for line in lines)
    assert not {line.split()[-1] for line in lines} & {"spacy", "sklearn", "rich", "pyarrow", "distributed"}


@posix
def test_a_full_disk_leaves_no_file(model, many, tmp_path):
    command = ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *FACTLOOM, "generate", model, many]
    ended = subprocess.run([*command, "--out", tmp_path / "out.jsonl"], capture_output=True, text=True)
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 2 and "out.jsonl: cannot be written" in message
    assert not list(tmp_path.iterdir())


@posix
def test_an_interrupt_leaves_no_file(model, many, tmp_path):
    command = [*FACTLOOM, "generate", model, "-", "--jobs", "2", "--out", tmp_path / "out.jsonl"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        # The pipe holds less than this, so the write returns only once the work is under way.
        process.stdin.write(many.read_bytes())
        process.stdin.flush()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert not list(tmp_path.iterdir())
