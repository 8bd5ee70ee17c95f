"""Each format that a release has saved still opens, whole. The models are of an invented archive.

Never learn these again: add a folder for each new format number.
"""

import json
from pathlib import Path

import pytest
from commands import status, write_lines

import factloom
from factloom import demos
from factloom.formats.reading import read_rows
from factloom.model.columns import options_for
from factloom.proof.check.checker import Checker

SAVED = sorted((Path(__file__).parent / "saved_models").glob("format-*"))
# Models of the bundled demos, each beside the texts that the release of its format wrote with it.
DEMOS = Path(__file__).parent / "saved_models" / "demos-1"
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


@pytest.mark.parametrize("demo", ["earnings", "succession", "venues", "weather"])
def test_a_demo_of_format_1_writes_as_it_did(demo):
    model = factloom.load(DEMOS / demo)
    source = next(Path(demos.__file__).with_name(demo).glob("rows.*"))
    rows = {row.id: row.data for row in read_rows(source, options_for(model.parts))}
    for was in map(json.loads, (DEMOS / f"{demo}.jsonl").read_text("utf-8").splitlines()):
        now = model.generate(rows[was["id"]], method=was["method"], variety=0)
        assert (now.text, now.status) == (was["text"], was["status"])


def test_format_1_is_legacy_wording_and_generate_says_so_once(tmp_path, capsys):
    spans = factloom.load(SAVED[0]).generate(ROW, variety=0, explain=True).spans
    assert {span.licence for span in spans} == {"value", "legacy", "approved"}
    assert status("generate", SAVED[0], write_lines(tmp_path / "rows.jsonl", [ROW, ROW])) == 0
    assert capsys.readouterr().err.count("safer to run `factloom learn` again") == 1
