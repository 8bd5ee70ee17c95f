"""The workbench's routes, without a browser."""

import base64
import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from edited import HELD

ROWS = "name,town,food\nQuillon,Marlsea,Thai\n=Ox,Ely,Greek\n"


def upload(content, name="rows.csv"):
    return {"name": name, "content": base64.b64encode(content.encode()).decode()}


def state(client):
    return client.get("/workbench/state").json()


def add(client, to, entry, revision=None):
    changes = [{"do": "add", "to": to, "entry": entry}]
    body = {"revision": revision or state(client)["revision"], "changes": changes}
    return client.post("/workbench/change", json=body)


def undo(client):
    return client.post("/workbench/undo", json={"revision": state(client)["revision"]})


def test_undo_restores_the_file_byte_for_byte(client, folder):
    file = folder / "edits.toml"
    file.write_bytes(b"# ours\r\nban = ['pets'] # why\r\n")
    before = file.read_bytes()
    add(client, "ban", "located")
    add(client, "approve", HELD)
    assert [edit["label"] for edit in state(client)["edits"]][1:] == ["Banned phrase: located", "Approved"]
    assert [undo(client).status_code for _ in range(3)] == [200, 200, 422]
    assert file.read_bytes() == before


def test_of_edits_made_on_one_revision_only_one_is_saved(client, folder):
    revision = state(client)["revision"]
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda n: add(client, "ban", f"word{n}", revision).status_code, range(8)))
    assert sorted(statuses) == [200] + [409] * 7
    assert (folder / "edits.toml").read_text().count("word") == 1


def test_neither_a_stale_page_nor_undo_overwrites_a_hand_edit(client, folder):
    revision = add(client, "ban", "located").json()["revision"]
    (folder / "edits.toml").write_text('ban = ["menu"]')
    assert client.post("/workbench/file", json={"revision": revision, "text": ""}).status_code == 409
    assert undo(client).status_code == 422
    assert (folder / "edits.toml").read_text() == 'ban = ["menu"]'


def test_a_faulty_edit_is_not_saved(client, folder):
    answer = add(client, "templates", "{name is")
    assert (answer.status_code, "never closed" in answer.json()["error"]) == (422, True)
    assert not (folder / "edits.toml").exists()


def test_a_failed_write_leaves_the_edits_as_they_were(client, folder, monkeypatch):
    def full(self, target):
        raise OSError(28, "No space left on device")

    add(client, "ban", "located")
    before, files = state(client), sorted(folder.iterdir())
    monkeypatch.setattr(Path, "replace", full)
    assert "No space left" in add(client, "ban", "menu").json()["error"]
    assert (state(client), sorted(folder.iterdir())) == (before, files)


def test_a_file_broken_by_hand_can_be_mended_in_the_workbench(client, folder):
    (folder / "edits.toml").write_text("ban = [oops]")
    assert "line 1" in state(client)["fault"]
    assert add(client, "ban", "menu").status_code == 422
    body = {"revision": state(client)["revision"], "text": 'ban = ["menu"]'}
    assert client.post("/workbench/file", json=body).json()["fault"] == ""


@pytest.mark.parametrize("route", ["change", "file", "undo", "relearn"])
def test_read_only_refuses_every_edit(connect, route):
    client = connect(read_only=True)
    assert client.post(f"/workbench/{route}", json={}).status_code == 403
    assert client.post("/workbench/write", json={"sheet": upload(ROWS)}).json()["total"] == 2


def test_units_come_most_used_first_and_can_be_searched(client):
    units = client.get("/workbench/units", params={"count": 50}).json()["items"]
    assert [unit["uses"] for unit in units] == sorted((unit["uses"] for unit in units), reverse=True)
    found = client.get("/workbench/units", params={"count": 50, "search": "MENU"}).json()["items"]
    assert [unit["match"][0]["text"] for unit in found] == ["The menu is "]


def test_values_are_offered_with_the_archives_capitals(client):
    offered = {field["name"]: field["values"] for field in state(client)["fields"]}
    assert (offered["food"], offered["name"]) == (["Greek", "Polish", "Thai"], [])


def test_a_download_has_the_alternatives_picked_and_no_formula(client):
    job = {"sheet": upload(ROWS)}
    first, second, *_ = (one["text"] for one in client.post("/workbench/alternatives", json=job).json())
    assert client.post("/workbench/write", json=job).json()["items"][0]["result"]["text"] == first
    answer = client.post("/workbench/download", json=job | {"choices": {"0": 1}})
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert (rows[0]["factloom_text"], rows[1]["name"]) == (second, "'=Ox")


def test_a_fault_in_an_upload_is_told_under_its_own_name(client):
    answer = client.post("/workbench/write", json={"sheet": upload("", "../mine.csv")})
    assert (answer.status_code, answer.json()["error"][:30]) == (422, "../mine.csv: the file is empty")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("colour,text\nred,It is red.\n", "none of the model's fields"), ("name,text\nOx,Hello.\n", "no value")],
)
def test_relearning_from_an_unusable_archive_keeps_the_model(client, content, cause):
    before = state(client)
    report = client.post("/workbench/relearn", json=upload(content)).json()
    while report.get("running"):
        time.sleep(0.02)
        report = client.get("/workbench/relearn").json()
    assert cause in report["error"]
    assert state(client) == before
