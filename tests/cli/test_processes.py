"""Work shared among processes or on a cluster, and work that is cut short."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from commands import FACTLOOM, FORMS, learn_unparsed, status, venues, write_lines

from factloom import load
from factloom.core.errors import InputError
from factloom.formats import reading
from factloom.workers.mapper import open_mapper

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    rows = (venue | {"text": FORMS[n % 3].format(**venue)} for n, venue in enumerate(venues(60, 0)))
    return write_lines(tmp_path_factory.mktemp("archive") / "archive.jsonl", rows)


@pytest.fixture(scope="module")
def model(archive):
    assert learn_unparsed(archive, archive.with_name("model")) == 0
    return archive.with_name("model")


@pytest.fixture(scope="module")
def many(archive):
    return write_lines(archive.with_name("rows.jsonl"), [*venues(4000, 1), ["a broken row"]])


@pytest.fixture(scope="module")
def alone(model, many):
    assert status("generate", model, many, "--out", many.with_name("alone.csv")) == 0
    return many.with_name("alone.csv").read_bytes()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Every socket is on loopback, the scheduler's HTTP port too, which Dask opens with no dashboard."""
    with pytest.importorskip("distributed").LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("cluster")),
        silence_logs=50,
    ) as cluster:
        yield cluster


@pytest.fixture
def sent(cluster, monkeypatch):
    """The pickled functions and batches that go to the cluster."""
    from distributed import Client

    payloads, submit, register = [], Client.submit, Client.register_plugin

    def submitting(client, function, name, batch, **options):
        payloads.append(batch)
        return submit(client, function, name, batch, **options)

    def registering(client, plugin, **options):
        payloads.append(plugin._pickled)
        return register(client, plugin, **options)

    monkeypatch.setattr(Client, "submit", submitting)
    monkeypatch.setattr(Client, "register_plugin", registering)
    return payloads


def test_jobs_give_the_same_bytes(model, many, alone, tmp_path):
    assert status("generate", model, many, "--jobs", 2, "--out", tmp_path / "out.csv") == 0
    assert (tmp_path / "out.csv").read_bytes() == alone


def test_a_cluster_gives_the_same_bytes_when_a_worker_is_killed(
    model, many, alone, cluster, sent, tmp_path, monkeypatch
):
    victim, read_entries = cluster.workers[0].pid, reading.read_entries

    def killing_halfway(*arguments):
        for n, entry in enumerate(read_entries(*arguments)):
            if n == 2000:
                os.kill(victim, signal.SIGKILL)
            yield entry

    monkeypatch.setattr(reading, "read_entries", killing_halfway)
    out = tmp_path / "out.csv"
    assert status("generate", model, many, "--scheduler", cluster.scheduler_address, "--out", out) == 0
    assert out.read_bytes() == alone
    assert victim not in [worker.pid for worker in cluster.workers.values()]
    assert len(sent) > 20 and sum(b"templates.jsonl" in payload for payload in sent) == 1
    assert not any(name.startswith("factloom") for name in cluster.scheduler.worker_plugins)


def test_parsing_on_a_cluster_gives_the_same_model(archive, cluster, sent, tmp_path):
    assert status("learn", archive, "--out", tmp_path / "here", "--offline") == 0
    if not (here := load(tmp_path / "here").parts).profile.parsed:
        pytest.skip("no parser is installed")
    flags = ["--offline", "--scheduler", cluster.scheduler_address]
    assert status("learn", archive, "--out", tmp_path / "there", *flags) == 0
    assert sent and load(tmp_path / "there").parts.store.files == here.store.files


def test_a_closed_pipe_ends_quietly_and_nothing_heavy_is_imported(model, many):
    command = [sys.executable, "-X", "importtime", "-m", "factloom", "generate", model, many]
    closed, writing = os.pipe()
    os.close(closed)
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    lines = ended.stderr.splitlines()
    assert ended.returncode == 141 and all(line.startswith("import time:") for line in lines)
    assert not {line.split()[-1] for line in lines} & {"spacy", "sklearn", "rich", "pyarrow", "distributed"}


@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_full_disk_leaves_no_file(model, many, tmp_path, name):
    command = ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *FACTLOOM, "generate", model, many]
    quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    ended = subprocess.run([*command, "--out", tmp_path / name], capture_output=True, text=True, env=quiet)
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 2 and f"{name}: cannot be written" in message
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_reported_once(model, tmp_path):
    command = [*FACTLOOM, "generate", model, write_lines(tmp_path / "rows.jsonl", venues(1, 2))]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("wb") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 2 and "standard output: cannot be written" in message


@pytest.mark.parametrize(("name", "jobs", "code"), [("SIGINT", "2", 130), ("SIGTERM", "1", 143)])
def test_an_interrupt_leaves_no_file(model, many, tmp_path, name, jobs, code):
    command = [*FACTLOOM, "generate", model, "-", "--jobs", jobs, "--out", tmp_path / "out.jsonl"]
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
        os.killpg(process.pid, getattr(signal, name))
        assert (process.wait(60), process.stderr.read()) == (code, b"")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["templates.jsonl", "model.json"])
def test_an_output_never_replaces_a_part_of_the_model(model, archive, name, capsys):
    for command in "generate", "check":
        assert status(command, model, archive, "--out", model / name) == 2
        assert "would replace a part of the model" in capsys.readouterr().err
    assert load(model).summary.texts == 60


def test_a_cluster_that_loses_every_worker_stops_the_job(monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("factloom.workers.cluster._RESTART_SECONDS", 0.2)
    local = {"host": "127.0.0.1", "protocol": "tcp", "local_directory": str(tmp_path), "silence_logs": 50}
    unseen = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=1, processes=False, **local, **unseen) as cluster:

        def batches():
            cluster.scale(0)
            cluster.sync(cluster._correct_state)
            yield [1]

        with open_mapper(1, cluster.scheduler_address) as mapper, pytest.raises(InputError, match="lost all"):
            list(mapper(sum, batches()))
