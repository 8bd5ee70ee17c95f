"""What is said of an invented shop export, and what becomes of its odd cells and rows."""

import random
import threading

import pytest

import factloom
from factloom.writing.memory import Memory

METHODS = ("auto", "ranker", "chart", "baseline")


def lamp(rng):
    name = " ".join(
        "".join(rng.choices("bdklmnrt", k=1) + rng.choices("aeiou", k=2) + ["l"]).title() for _ in "ab"
    )
    finish, price = rng.choice(["brass", "copper", "pewter", "enamel"]), rng.randrange(40, 400)
    row = {
        "Handle": name.lower().replace(" ", "-"),
        "Title": name,
        "Image Src": f"{name[:4]}.jpg",
        "Published": rng.choice(["true", "false"]),
        "Finish": finish,
        "Price": price,
        "Dimmable": rng.choice(["yes", "no"]),
    }
    text = f"A reading lamp in {finish}, for ${price}." + " Dimmer included." * (row["Dimmable"] == "yes")
    return row | {"text": "This shop is only a sample. " + rng.choice([text] * 5 + ["Lorem ipsum dolor."])}


ROW = lamp(random.Random(0)) | {"Title": "Wren Arc", "Finish": "brass", "Price": 120, "Dimmable": "no"}
del ROW["text"]


@pytest.fixture(scope="module")
def model():
    rng = random.Random(1)
    return factloom.learn([lamp(rng) for _ in range(60)])


@pytest.mark.parametrize("method", METHODS)
def test_a_text_names_its_subject_and_nothing_that_is_for_software(model, method):
    result = model.generate(ROW, method=method)
    assert "Wren Arc" in result.text
    assert {"Handle", "Image Src", "Published", "Dimmable"} == set(result.context)
    assert "sample" not in result.text
    assert "Lorem" not in result.text


def test_a_variant_line_with_no_title_is_refused(model):
    assert "no 'Title'" in model.generate({"Handle": "wren-arc", "Price": 90}).reason


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("Price", "TBC", "not a number"),
        ("Price", "80%", "not a number"),
        ("Price", float("inf"), "not a number"),
        ("Dimmable", "ask us", "not yes or no"),
        ("Finish", "none", "stands for no value"),
    ],
)
def test_a_cell_that_is_no_fact_is_unsaid_with_the_reason(model, field, value, why):
    result = model.generate(ROW | {field: value})
    assert (result.status, result.unsaid) == ("partial", (field,))
    assert why in result.reason
    assert str(value) not in result.text


@pytest.mark.parametrize("typed", ["BRASS", "brass."])
def test_a_known_label_is_written_as_the_archive_has_it(model, typed):
    assert model.generate(ROW | {"Finish": typed}) == model.generate(ROW)


def test_a_value_far_out_of_range_is_written_with_a_warning(model):
    result = model.generate(ROW | {"Price": 120_000})
    assert (result.status, model.generate(ROW).warnings) == ("complete", ())
    assert "far outside" in result.warnings[0]


def test_a_row_that_uses_up_its_budget_is_said_plainly(model, monkeypatch):
    monkeypatch.setattr("factloom.writing.searching._STEPS", 1)
    result = model.generate(ROW | {"Finish": ["brass", "copper"]})
    assert result.status == "complete"
    assert "brass and copper" in result.text
    assert "ran out of steps" in result.warnings[0]


def test_one_search_does_not_hold_up_another():
    memory, started, done = Memory(4), threading.Event(), threading.Event()
    slow = threading.Thread(target=memory.once, args=("slow", lambda: started.set() or done.wait(60)))
    slow.start()
    started.wait()
    assert (memory.once("quick", lambda: "text"), memory.get("slow")) == ("text", None)
    done.set()
    slow.join()
