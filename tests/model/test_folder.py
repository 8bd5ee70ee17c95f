import errno

import pytest

from factloom.core.errors import ModelError
from factloom.model import folder as folders
from factloom.model.folder import load_store, save_store
from factloom.model.store import Store


def store(**parts):
    made = Store()
    for name, records in parts.items():
        made.write(name, records)
    return made


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def model(tmp_path):
    save_store(store(words=["a", "b", "c"], old=[1]), tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture(params=["in one step", "by two renames"])
def swapping(request, monkeypatch):
    if request.param == "by two renames":
        monkeypatch.setattr(folders, "_exchange", lambda first, second: False)


def test_a_checkout_with_windows_line_ends_opens(model):
    for path in model.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_store(model).read("words", str) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("words.jsonl", None, "words.jsonl: the model is damaged .this part is missing"),
        ("words.jsonl", b'"a"\n"b"\n"c', "has 2 lines, and should have 3"),
        ("words.jsonl", b'"a"\n"x"\n"c"\n', "words.jsonl: .*has changed since it was learned.*edits.toml"),
        ("model.json", b"{", "model.json: the model is damaged"),
        ("model.json", None, "not a model"),
        ("model.json", b'{"format": 99}', "newer factloom .format 99.*Upgrade"),
        ("model.json", b'{"kind": "factloom model", "format": 1, "parts": {"../x": 1}}', "not a factloom"),
    ],
)
def test_damage_is_found_on_load(model, name, content, message):
    (model / name).unlink()
    if content:
        (model / name).write_bytes(content)
    with pytest.raises(ModelError, match=message):
        load_store(model)


def test_saving_keeps_the_users_files_and_drops_old_parts(model, swapping):
    (model / "edits.toml").write_text("ban = []")
    (model / "notes").mkdir()
    (model / "notes" / "words.jsonl").write_text("mine")
    new = store(words=["z"])
    new.files["edits.toml"] = b"# as it was when learning began"
    save_store(new, model)
    assert sorted(contents(model)) == ["edits.toml", "model.json", "notes/words.jsonl", "words.jsonl"]
    assert load_store(model).files == {"words.jsonl": b'"z"\n', "edits.toml": b"ban = []"}
    assert list(model.parent.iterdir()) == [model]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_failed_save_leaves_the_old_model_whole(model, monkeypatch, failure):
    before = contents(model.parent)

    def fail(descriptor):
        raise failure

    monkeypatch.setattr(folders.os, "fsync", fail)
    with pytest.raises((KeyboardInterrupt, ModelError)):
        save_store(store(words=["z"]), model)
    assert contents(model.parent) == before


@pytest.mark.parametrize("name", ["photo.jpg", "model.json"])
def test_a_folder_that_is_not_a_model_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text('{"format": 1}')
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(ModelError, match="is not a model, so it is left as it is"):
            save_store(store(words=[]), target)
    assert contents(tmp_path) == {name: b'{"format": 1}'}


def test_a_newer_model_is_not_overwritten(model):
    (model / "model.json").write_text('{"kind": "factloom model", "format": 99}')
    with pytest.raises(ModelError, match="newer"):
        save_store(store(words=[]), model)
