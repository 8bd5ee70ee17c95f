"""Plans that `generate` keeps on disk change nothing but the time that it takes."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from briefs import brief_of, plan_of

import factloom
from factloom import demos
from factloom.model.store import Store
from factloom.writing.read_back import ReadBack
from factloom.writing.searching import Searcher
from factloom.writing.shelf import Shelf
from factloom.writing.shelved import ShelvedPlans
from tests.commands import FORMS, learn_unparsed, status, venues, write_lines


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    rows = [row | {"text": FORMS[n % 3].format(**row)} for n, row in enumerate(venues(60, 1))]
    assert learn_unparsed(write_lines(folder / "archive.jsonl", rows), folder / "model") == 0
    return folder / "model"


@pytest.fixture
def job(learned, tmp_path, monkeypatch):
    """Runs `generate`, and gives its output and how many searches and readings it made."""
    shutil.copytree(learned, tmp_path / "model")
    write_lines(tmp_path / "rows.jsonl", venues(30, 2))
    monkeypatch.setenv("FACTLOOM_PLANS", str(tmp_path / "plans"))
    calls = []
    for owner, name in (Searcher, "_search"), (ReadBack, "read"):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, work=work: calls.append(work) or work(*given))

    def run(*flags, model=tmp_path / "model", rows=tmp_path / "rows.jsonl"):
        calls.clear()
        assert status("generate", model, rows, "--out", tmp_path / "out.jsonl", *flags) == 0
        return (tmp_path / "out.jsonl").read_bytes(), len(calls)

    return run


@pytest.mark.parametrize("method", ["auto", "ranker", "chart", "baseline"])
def test_a_second_job_writes_the_same_without_searching(job, method):
    first, work = job("--method", method, "--explain")
    assert work
    assert job("--method", method, "--explain") == (first, 0)


@pytest.mark.parametrize("demo", ["earnings", "report"])
def test_kept_plans_serve_documents_and_conditions_alike(job, demo, tmp_path):
    folder = Path(demos.__file__).parent / demo
    factloom.learn(next(folder.glob("archive.*")), offline=True).save(tmp_path / "demo")
    given = {"model": tmp_path / "demo", "rows": next(folder.glob("rows.*"))}
    first, _ = job("--explain", **given)
    assert job("--explain", **given) == (first, 0)


def test_new_rows_get_what_they_would_have_got(job, tmp_path, monkeypatch):
    job()
    rows = write_lines(tmp_path / "more.jsonl", venues(30, 3))
    kept, _ = job("--seed", 5, rows=rows)
    monkeypatch.setenv("FACTLOOM_PLANS", "off")
    assert job("--seed", 5, rows=rows)[0] == kept


def test_an_edit_is_in_force_at_once(job, tmp_path):
    assert b"offers" in job("--variety", 1)[0]
    (tmp_path / "model" / "edits.toml").write_text('ban = ["offers"]')
    assert b"offers" not in job("--variety", 1)[0]


def test_other_options_do_not_take_these_plans(job):
    job("--variety", 0)
    texts = [json.loads(line)["text"] for line in job("--variety", 1)[0].splitlines()]
    assert len({"offers" in text for text in texts}) == 2


def test_a_damaged_file_is_replaced(job, tmp_path):
    first = job()
    (shelf,) = (tmp_path / "plans").iterdir()
    shelf.write_bytes(b"no database" * 500)
    assert job() == first
    job()
    assert job() == (first[0], 0)


def test_a_damaged_plan_is_searched_for_again(job, tmp_path):
    first = job()
    with closing(sqlite3.connect(next((tmp_path / "plans").iterdir()))) as database, database:
        database.execute("UPDATE kept SET value = substr(value, 1, length(value) - 3)")
    assert job() == first


def test_a_folder_that_cannot_be_made_costs_only_time(job, tmp_path):
    (tmp_path / "plans").write_text("a file")
    assert job() == job()


def test_only_the_latest_shelves_are_kept(job, tmp_path):
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans" / "my.plans").write_text("mine")
    for tenths in range(11):
        job("--variety", tenths / 10)
    assert len(list((tmp_path / "plans").iterdir())) == 8 + 1
    assert (tmp_path / "plans" / "my.plans").exists()


def test_plans_come_back_whole_and_share_their_sentences(tmp_path):
    shelf, brief = Shelf(tmp_path, Store(), ()), brief_of({"name": "Zed", "beds": 2})
    plans = [plan_of(brief, "{name} is open.", end) for end in ("It has {beds}.", "[Big|when beds > 1].")]
    for n, plan in enumerate(plans):
        shelf.put(n, ShelvedPlans.of([plan], (), False))
    shelf.save()
    one, other = (shelf.get(n, ShelvedPlans).unpacked()[0] for n in range(2))
    assert [one, other] == plans
    assert one.sentences[0] is other.sentences[0]
