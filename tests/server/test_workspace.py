"""The workbench's routes, without a browser."""

import base64
import codecs
import csv
import io
import json
import shutil
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from edited import HELD

from factloom.server.messages import for_page

ROWS = "name,town,food\nQuillon,Marlsea,Thai\n=Ox,Ely,Greek\n"


def upload(content, name="rows.csv"):
    return {"name": name, "content": base64.b64encode(content.encode()).decode()}


def state(client):
    return client.get("/workbench/state").json()


def adding(to, entry):
    return {"do": "add", "at": [to], "entry": entry}


def putting(field, key, value):
    return {"do": "put", "at": ["fields", field, key], "value": value}


def propose(client, change, route="save", base=None):
    body = {"base": state(client)["file"] if base is None else base, "changes": [change]}
    return client.post(f"/workbench/{route}", json=body | {"sheet": upload(ROWS)})


def add(client, to, entry):
    return propose(client, adding(to, entry))


def undo(client, saved):
    return client.post("/workbench/undo", json=saved.json())


def edits(folder):
    return tomllib.loads((folder / "edits.toml").read_text(encoding="utf-8"))


def learning(client, content):
    report = client.post("/workbench/learning", json={"archive": upload(content)}).json()
    while report.get("state") == "running":
        time.sleep(0.02)
        report = client.get("/workbench/learning").json()
    return report


def test_undo_restores_the_file_byte_for_byte(client, folder):
    file = folder / "edits.toml"
    file.write_bytes(b"# ours\r\nban = ['pets'] # why\r\n")
    before = file.read_bytes()
    first, second = add(client, "ban", "located"), add(client, "approve", HELD)
    assert [edit["label"] for edit in state(client)["edits"]][1:] == ["Banned phrase: located", "Approved"]
    assert [undo(client, saved).status_code for saved in (second, first, first)] == [200, 200, 422]
    assert file.read_bytes() == before


def test_edits_made_at_once_are_all_saved(client, folder):
    words = ["dogs", "located", "menu", "welcome"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: propose(client, adding("ban", word), base=""), words))
    assert sorted(edits(folder)["ban"]) == words


def test_neither_a_stale_page_nor_undo_overwrites_a_hand_edit(client, folder):
    saved = add(client, "ban", "located")
    (folder / "edits.toml").write_text('ban = ["located", "menu"]')
    typed = {"base": saved.json()["after"], "text": 'ban = ["located", "pets"]'}
    assert client.post("/workbench/save", json=typed).status_code == 200
    assert undo(client, saved).status_code == 200
    assert edits(folder) == {"ban": ["pets", "menu"]}


def test_a_removal_sent_twice_removes_one_edit(client, folder):
    (folder / "edits.toml").write_text(base := 'ban = ["located", "menu"]')
    removal = {"do": "remove", "at": ["ban"], "index": 0}
    assert [propose(client, removal, base=base).status_code for _ in range(2)] == [200, 422]
    assert edits(folder) == {"ban": ["menu"]}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (adding("templates", "{name is"), "never closed"),
        (adding("templates", "{name} lies in {twon}."), "Did you mean 'town'?"),
        (adding("ban", "locatde in"), "Did you mean 'located in'?"),
        (adding("ban", "Thai"), "a value of 'food'"),
        (adding("always", "Harrogate"), "Did you mean 'in Harrowgate'?"),
        (adding("conditions", {"phrase": "menu", "when": 'food = "Greeek"'}), "Did you mean 'greek'?"),
        (putting("dogs", "wording", {"yes": "by all means"}), "Reword its sentences"),
        (putting("food", "wording", {"tahi": "Siamese"}), "Did you mean 'thai'?"),
        (putting("food", "say", None), "changes nothing"),
    ],
)
def test_an_edit_that_would_not_do_what_it_says_is_refused_with_the_reason(client, folder, change, reason):
    for route in ("preview", "save"):
        answer = propose(client, change, route)
        assert (answer.status_code, reason in answer.json()["error"]) == (422, True), answer.text
    assert not (folder / "edits.toml").exists()


def test_what_a_form_refuses_is_only_a_warning_in_the_file(client):
    typed = {"base": "", "text": 'templates = ["{name} lies in {twon}."]'}
    assert "Did you mean 'town'?" in client.post("/workbench/preview", json=typed).json()["cautions"][0]
    client.post("/workbench/save", json=typed)
    assert "line 1" in state(client)["stale"][0]


def test_a_preview_counts_the_rows_in_hand_or_else_the_archives(client, folder):
    trial = propose(client, putting("food", "wording", {"thai": "Siamese"}), "preview").json()["trial"]
    assert (trial["tried"], trial["changed"], trial["own"]) == (2, 1, True)
    assert ["Siamese" in trial["samples"][0][side]["text"] for side in ("before", "after")] == [False, True]
    trial = propose(client, putting("rooms", "format", "words"), "preview").json()["trial"]
    assert trial["changed"] and not trial["own"]
    assert not (folder / "edits.toml").exists()


def test_the_rows_kept_for_previews_lack_the_columns_that_no_text_used(folder):
    kept = json.loads((folder / "kept-rows.jsonl").read_text().splitlines()[0])["data"]
    assert "town" in kept and "sku" not in kept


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
    client.post("/workbench/save", json={"base": state(client)["file"], "text": 'ban = ["menu"]'})
    assert state(client)["fault"] == ""


@pytest.mark.parametrize("route", ["save", "undo", "learning", "learning/accept"])
def test_read_only_refuses_every_edit(connect, route):
    client = connect(read_only=True)
    assert client.post(f"/workbench/{route}", json={}).status_code == 403
    assert client.post("/workbench/write", json={"sheet": upload(ROWS)}).json()["total"] == 2


def test_units_come_most_used_first_and_can_be_searched(client):
    units = client.get("/workbench/units", params={"count": 50}).json()["items"]
    assert [unit["uses"] for unit in units] == sorted((unit["uses"] for unit in units), reverse=True)
    found = client.get("/workbench/units", params={"count": 50, "search": "MENU"}).json()["items"]
    assert [unit["match"][0]["text"] for unit in found] == ["The menu is "]


def test_a_search_finds_the_words_on_the_screen(connect, folder):
    shutil.rmtree(folder)
    shutil.copytree(Path(__file__).parents[1] / "saved_models/demos-1/venues", folder)
    client = connect()
    for words in ("It stands near", "is an inexpensive kind"):
        found = client.get("/workbench/units", params={"count": 1, "search": words}).json()["items"]
        assert words in "".join(piece["text"] for piece in found[0]["match"])


def test_values_are_offered_with_the_archives_capitals(client):
    offered = {field["name"]: field["values"] for field in state(client)["fields"]}
    assert (offered["food"], offered["name"]) == (["Greek", "Polish", "Thai"], [])


def test_a_download_reports_its_progress_and_opens_in_a_spreadsheet(client):
    job = {"sheet": upload(ROWS), "version": state(client)["version"]}
    first, *_, last = map(json.loads, client.post("/workbench/download", json=job).text.splitlines())
    content = base64.b64decode(last["file"])
    assert (first, content[:4]) == ({"done": 0, "total": 2}, codecs.BOM_UTF8 + b"n")
    assert list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))[1]["name"] == "'=Ox"


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Bad. Mend the formula, or leave the column out with --ignore 'a'.", "Bad. Mend the formula."),
        ("'a' is read as lists. If that is wrong, give --verbatim 'a'.", "'a' is read as lists."),
        ("Two ways. Give --decimal point, or keep it with --verbatim 'a'.", "Two ways. Choose the decimal"),
        ("the value '--none' is odd", "the value '--none' is odd"),
    ],
)
def test_a_page_is_told_of_no_flags(message, shown):
    assert for_page(message).startswith(shown)
    assert "--" not in for_page(message).removeprefix(shown)


def test_a_fault_in_an_upload_is_told_under_its_own_name(client):
    answer = client.post("/workbench/write", json={"sheet": upload("", "../mine.csv")})
    assert (answer.status_code, answer.json()["error"][:30]) == (422, "../mine.csv: the file is empty")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("colour,text\nred,It is red.\n", "none of the model's fields"), ("name,text\nOx,Hello.\n", "no value")],
)
def test_relearning_from_an_unusable_archive_keeps_the_model(client, content, cause):
    before = state(client)
    error = learning(client, content)["error"]
    assert cause in error and "--" not in error
    assert state(client) == before


def test_relearning_tells_of_the_edits_that_go_stale_and_keeps_a_pick(client, archive):
    add(client, "approve", HELD)
    job = {"sheet": upload(ROWS)}
    page = client.post("/workbench/write", json=job).json()
    picked = client.post("/workbench/alternatives", json=job).json()[-1]
    job["picks"] = {page["items"][0]["key"]: {"result": picked, "revision": page["revision"]}}
    report = learning(client, archive.read_text().replace(" in Harrowgate", ""))
    assert (report["old"]["stale"], "Harrowgate" in report["new"]["stale"][0]) == ([], True)
    client.post("/workbench/learning/accept")
    assert state(client)["texts"] == 100
    assert client.post("/workbench/write", json=job).json()["items"][0]["result"] == picked


def test_an_empty_folder_is_served_but_writes_nothing(connect, folder):
    shutil.rmtree(folder)
    answer = connect().post("/generate", json={"rows": []})
    assert (answer.status_code, "no model yet" in answer.json()["error"]) == (503, True)


def test_rows_with_no_texts_are_offered_a_plain_start(client):
    rows = {"name": "rows.csv", "content": base64.b64encode(b"name,town\nOx,Ayr\nYew,Rye\n").decode()}
    assert client.post("/workbench/learning/columns", json=rows).json() == {
        "names": ["name", "town"],
        "wordy": False,
    }
    assert client.post("/workbench/learning", json={"archive": rows, "plain": True}).status_code == 202
    while (report := client.get("/workbench/learning").json())["state"] == "running":
        time.sleep(0.02)
    assert (report["new"]["summary"]["texts"], report["error"]) == (0, "")
