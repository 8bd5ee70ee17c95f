"""Each format that a release has saved still opens, whole. The models are of an invented archive.

Never learn these again: add a folder for each new format number.
"""

import json
from pathlib import Path

import pytest

import factloom
from factloom.proof.check import Checker

SAVED = sorted((Path(__file__).parent / "saved_models").glob("format-*"))
ROW = {"name": "Zed", "kind": "inn", "food": "Thai", "near": "Elm Park", "dogs": "yes", "wifi": "free"}


def test_there_is_one_for_the_format_saved_now(tmp_path):
    factloom.load(SAVED[-1]).save(tmp_path / "model")
    assert json.loads((tmp_path / "model" / "model.json").read_text())["format"] == len(SAVED)


@pytest.mark.parametrize("folder", SAVED, ids=lambda folder: folder.name)
@pytest.mark.parametrize("method", ["auto", "ranker", "chart", "baseline"])
def test_it_writes_with_its_edits(folder, method):
    result = factloom.load(folder).generate(ROW, method=method, variety=0)
    assert result.status == "complete"
    assert result.text.startswith("Zed is an inn")
    assert "Dogs are welcome." in result.text
    assert "Zed has free Wi-Fi." in result.text


@pytest.mark.parametrize("folder", SAVED, ids=lambda folder: folder.name)
def test_its_other_parts_open(folder):
    model = factloom.load(folder)
    assert (model.summary.texts, len(model.parts.sources), model.summary.context) == (40, 40, ("sku",))
    assert any("Harrowgate" in held.phrase for held in model.parts.held)
    verdict = Checker(model.parts).check({"name": "Zed", "dogs": "no"}, "Zed is open. Dogs are welcome.")
    assert [finding.field for finding in verdict.contradicted] == ["dogs"]
