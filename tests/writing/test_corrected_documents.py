"""A correction to a text with a headline, headings and bullets costs no other row its layout."""

import json
from importlib.resources import files

import pytest
from tents import TENT, edited

import factloom

OTHER_TENTS = [
    TENT | {"name": "Tor", "fabric": "nylon", "berths": 1},
    TENT | {"name": "Crag", "grams": None, "price": 0},
    TENT | {"name": "Rigg", "maker": None, "stock": 1},
    TENT | {"grams": None, "fabric": None, "extras": None},
]


def text(model, row):
    return model.generate(row, variety=0).text


def rewrite(model, row, changes):
    wanted = text(model, row)
    for old, new in changes.items():
        assert old in wanted
        wanted = wanted.replace(old, new)
    model.correct(row, wanted)
    assert text(model, row) == wanted


@pytest.mark.parametrize("row", OTHER_TENTS, ids=lambda row: row["name"])
def test_the_archives_lines_stand_in_for_corrected_ones_that_do_not_suit(row):
    model = edited("")
    headline, *prose, last = text(model, row).split("\n\n")
    rewrite(model, TENT, {"sleeps": "houses"})
    same_headline, *corrected, same_last = text(model, row).split("\n\n")
    assert (same_headline, same_last, corrected[1:]) == (headline, last, prose[1:])
    assert ("houses" in corrected[0]) == (row["berths"] > 1 and bool(row["maker"]))


def test_lines_can_be_reworded_or_deleted():
    model = edited("")
    rewrite(model, TENT, {"New from Corrie: Fell Dome": "Fell Dome, by Corrie", "Packs to": "Weighs"})
    assert text(model, OTHER_TENTS[0]).startswith("Tor, by Corrie\n\nTor is built")
    assert "\n\nDetails\n\n- Weighs 2100 g\n- Fabric: nylon\n" in text(model, OTHER_TENTS[0])
    rewrite(model, TENT, {"Fell Dome, by Corrie\n\n": "", "Details\n\n": ""})
    assert text(model, OTHER_TENTS[0]).startswith("Tor is built")
    assert "in stock.\n\n- Weighs" in text(model, OTHER_TENTS[0])


def test_in_a_report_each_heading_and_remark_keeps_to_its_passage():
    demo = files("factloom.demos") / "report"
    archive, rows = (
        [json.loads(line) for line in (demo / name).read_text("utf-8").splitlines()]
        for name in ("archive.jsonl", "rows.jsonl")
    )
    model, (own, *others) = factloom.learn(archive[:50], offline=True), [row["data"] for row in rows]
    before = [text(model, row) for row in others]
    rewrite(
        model, own, {"Match facts": "In brief", "Harbour Road.": "Harbour Road. Fenwick sold the tickets."}
    )
    assert [text(model, row) for row in others] == before
