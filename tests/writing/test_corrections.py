"""A corrected text teaches like rows, and never makes another row's text untrue."""

import pytest

import factloom
from factloom.cli import main
from factloom.core.results import Options
from factloom.model.store import Store
from factloom.writing.teaching import most_instructive

HUTS = [
    {
        "name": f"Hut {chr(65 + n)}",
        "beds": 1 + n % 5,
        "baths": 1 + n % 3,
        "dogs": "yes" if n % 2 else "no",
        "view": ("lake", "forest", "moor")[n % 3],
        "rent": 400 + 37 * n,
        "area_rent": 700 + 9 * (n % 7),
        "weekly_change": (n % 7 - 3) * 1.5,
        "yearly_change": (n % 5 - 2) * 2.25,
    }
    for n in range(24)
]
CHANGES = {"name": "Alder", "weekly_change": 1.5, "yearly_change": 4.5}


@pytest.fixture(scope="module")
def store():
    return factloom.learn(HUTS, plain=True).parts.store


@pytest.fixture
def model(store):
    return factloom.Model(store)


def text(model, row, **changed):
    return model.generate(row | {"name": "Birch"} | changed).text


@pytest.mark.parametrize("method", ["auto", "ranker", "chart", "baseline"])
def test_rows_alone_give_a_model_that_says_every_field(model, method):
    assert {model.generate(row, method=method).status for row in HUTS} == {"complete"}


@pytest.mark.parametrize(
    ("row", "corrected", "like", "becomes", "word", "unlike"),
    [
        (
            {"weekly_change": 1.2},
            "Alder rose 1.2%.",
            {"weekly_change": 3},
            "Birch rose 3%.",
            "rose",
            [{"weekly_change": -1.2}, {"weekly_change": 0}],
        ),
        (
            {"weekly_change": -1.2},
            "Alder wilted 1.2%.",
            {"weekly_change": -3},
            "Birch wilted 3%.",
            "wilted",
            [{"weekly_change": 1.2}, {"weekly_change": 0}],
        ),
        (
            {"weekly_change": 4},
            "Alder soared 4%.",
            {"weekly_change": 4.5},
            "Birch soared 4.5%.",
            "soared",
            [{"weekly_change": 0.1}],
        ),
        (
            {"rent": 900, "area_rent": 710},
            "Alder costs £900, outstripping the area's £710.",
            {"rent": 1200},
            "Birch costs £1,200, outstripping the area's £710.",
            "outstripping",
            [{"rent": 710}, {"rent": 500}],
        ),
        (
            {"rent": 900, "area_rent": 710},
            "Alder costs £900. That is above the area average of £710.",
            {"rent": 800},
            "Birch costs £800. That is above the area average of £710.",
            "above",
            [{"rent": 710}, {"rent": 500}, {"rent": None}],
        ),
        (
            {"beds": 3},
            "Alder offers three bunks.",
            {"beds": 4},
            "Birch offers four bunks.",
            "bunks",
            [{"beds": 1}],
        ),
        (
            {"dogs": "yes"},
            "Dogs are welcome at Alder.",
            {},
            "Dogs are welcome at Birch.",
            "welcome",
            [{"dogs": "no"}, {"dogs": None}],
        ),
        (
            {"view": "lake"},
            "Alder looks onto water.",
            {},
            "Birch looks onto water.",
            "water",
            [{"view": "moor"}],
        ),
        (
            {"view": "lake"},
            "Alder overlooks a rippling lake.",
            {},
            "Birch overlooks a rippling lake.",
            "rippling",
            [{"view": "moor"}],
        ),
        (
            {"beds": 2, "baths": 2},
            "Alder has 2 baths and 2 beds.",
            {"beds": 5},
            "Birch has 2 baths and 5 beds.",
            "5 baths",
            [{"beds": 5}],
        ),
        (
            {"beds": 2, "baths": 2},
            "Alder has 2 tubs and 2 bunks.",
            {"beds": 3, "baths": 3},
            "Birch has 3 tubs and 3 bunks.",
            "tubs",
            [{"beds": 5}],
        ),
        (
            {"rent": 1190},
            "Alder costs nearly £1,200.",
            {"rent": 1280},
            "Birch costs nearly £1,300.",
            "nearly",
            [{"rent": 1210}],
        ),
        (
            {"weekly_change": 1.5, "yearly_change": 4.5},
            "Alder rose 1.5% in a week and 4.5% in a year.",
            {"weekly_change": 2},
            "Birch rose 2% in a week and 4.5% in a year.",
            "rose",
            [{"yearly_change": -4.5}],
        ),
    ],
)
def test_new_words_go_to_like_rows_and_to_no_others(model, row, corrected, like, becomes, word, unlike):
    model.correct(row | {"name": "Alder"}, corrected)
    assert model.generate(row | {"name": "Alder"}).text == corrected
    assert text(model, row, **like) == becomes
    for changed in unlike:
        assert word not in (text(model, row, **changed) or "")


def test_a_second_correction_shows_that_a_value_does_not_matter(model):
    model.correct({"name": "Alder", "view": "lake"}, "Alder faces the lake.")
    assert "faces" not in text(model, {"view": "forest"})
    model.correct({"name": "Cedar", "view": "moor"}, "Cedar faces the moor.")
    assert text(model, {"view": "forest"}) == "Birch faces the forest."


def test_a_word_that_says_a_value_never_widens(model):
    model.correct({"name": "Alder", "dogs": "yes"}, "Alder takes dogs.")
    model.correct({"name": "Cedar", "dogs": "no"}, "Cedar takes no dogs.")
    assert [text(model, {"dogs": one}) for one in ("yes", "no")] == [
        "Birch takes dogs.",
        "Birch takes no dogs.",
    ]


def test_two_sentences_lend_each_other_their_parts(model):
    model.correct(CHANGES, "Alder rose 1.5% in a week, and is up 4.5% on last summer.")
    fallen = CHANGES | {"weekly_change": -1.5, "yearly_change": -4.5}
    model.correct(fallen, "Alder fell 1.5% in a week, and is down 4.5% on last summer.")
    assert (
        text(model, CHANGES, yearly_change=-2) == "Birch rose 1.5% in a week, and is down 2% on last summer."
    )
    assert "rose" not in text(model, CHANGES, weekly_change=0)


def test_unsupported_words_stay_with_their_row_until_the_editor_vouches(model):
    row, corrected = {"name": "Alder", "rent": 500}, "Alder lets for £500 through Fenwick Lets."
    assert [doubt.words for doubt in model.correct(row, corrected).doubts] == ["Fenwick Lets"]
    assert model.generate(row).text == corrected
    assert "Fenwick" not in text(model, row)
    assert not model.correct(row, corrected, vouch=["Fenwick Lets"]).doubts
    assert text(model, row) == "Birch lets for £500 through Fenwick Lets."
    assert len(model.parts.edits.file.corrections) == 1


@pytest.mark.parametrize(
    ("row", "corrected", "word"),
    [
        ({"dogs": "no"}, "Alder welcomes dogs.", "welcomes"),
        ({"view": "moor"}, "Alder faces the lake.", "lake"),
        ({"weekly_change": -1.5}, "Alder rose 1.5%.", "rose"),
        ({"rent": 500}, "Alder costs £500 and welcomes dogs.", "dogs"),
        ({"rent": 500}, "Alder costs £550.", "550"),
        ({"rent": 500, "area_rent": 710}, "Alder costs £500, above the usual £710.", "above"),
    ],
)
def test_what_the_row_does_not_bear_out_is_not_taught(model, row, corrected, word):
    understood = model.correct(row | {"name": "Alder"}, corrected)
    assert understood.doubts
    assert not understood.left_out
    assert word not in text(model, row)


def test_a_remark_that_is_always_true_goes_to_every_row(store):
    model = factloom.Model(Store(store.files | {"edits.toml": b'always = ["Linen is provided."]'}))
    model.correct(
        {"name": "Alder", "rent": 500, "dogs": "no"}, "Alder has a rent of £500. Linen is provided."
    )
    assert text(model, {"rent": 650, "dogs": "yes"}).endswith("Linen is provided.")


def test_order_paragraphs_and_a_deletion_carry_over(model):
    row = {"name": "Alder", "beds": 3, "baths": 2, "rent": 500}
    understood = model.correct(row, "Alder has 3 beds.\n\nThe rent is £500.")
    assert understood.left_out == ["baths"]
    assert "[£500: rent]" in str(understood)
    result = model.generate(row | {"name": "Birch", "rent": 650})
    assert (result.text, result.context) == ("Birch has 3 beds.\n\nThe rent is £650.", ("baths",))
    model.correct(row, "Alder has 3 beds.\n\nThe rent is £500.", keep_fields=True)
    assert "2 bath" in text(model, row)


def test_the_rows_offered_are_of_kinds_not_yet_corrected(model):
    rows = [{"name": "Alder", "weekly_change": change} for change in (1.5, 3, -2, 4)]
    model.correct(rows[0], "Alder rose 1.5%.")
    assert most_instructive(rows, model.writer(Options()), 3) == [(2, 1)]


def test_corrections_join_the_folders_edits_and_outlast_learning(model, tmp_path, capsys):
    folder, rows, fixed = tmp_path / "huts", tmp_path / "rows.csv", tmp_path / "fixed.csv"
    model.save(folder)
    (folder / "edits.toml").write_text('ban = ["snug"]\n')
    model.correct({"name": "Alder", "beds": 3}, 'Alder has 3 "beds".\n\nIt is there.')
    model.save(folder)
    rows.write_text("name,beds,rent\nAsh,2,450\nElm,4,520\n")
    fixed.write_text("name,rent,text\nAsh,450,Ash lets for £450.\n", encoding="utf-8")
    for command in (["correct", folder, fixed], ["learn", rows, "--plain", "--out", folder]):
        with pytest.raises(SystemExit, match="0"):
            main(list(map(str, command)))
    assert "[£450: rent]" in capsys.readouterr().out
    again = factloom.load(folder)
    assert text(again, {"beds": 4}) == 'Birch has 4 "beds".\n\nIt is there.'
    assert text(again, {"rent": 700}) == "Birch lets for £700."
    assert again.parts.edits.file.ban


@pytest.mark.parametrize(("row", "corrected"), [({"name": "Alder"}, " . "), ({}, "Alder is there.")])
def test_an_empty_correction_is_refused(model, row, corrected):
    with pytest.raises(factloom.InputError, match="has no"):
        model.correct(row, corrected)
    assert not model.parts.edits
