"""The raters here are simulated: each knows the right answers from the texts alone, never from the key."""

import csv
import json
from importlib.resources import files

import pytest

from factloom.cli import main

VENUES = list(
    csv.DictReader((files("factloom.demos") / "venues" / "archive.csv").read_text("utf-8").splitlines())
)[:60]
DULL = [f"{row['name']} is somewhere to go." for row in VENUES]
NAMES = {row["text"]: row["name"] for row in VENUES}


@pytest.fixture
def survey(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(["survey", *map(str, arguments)])
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


@pytest.fixture
def make(survey, tmp_path):
    def run(name="kit", texts=DULL, status=0):
        (tmp_path / "test.jsonl").write_text("".join(json.dumps(row) + "\n" for row in VENUES))
        (tmp_path / "dull.txt").write_text("\n".join(texts) + "\n", encoding="utf-8")
        flags = ["--texts", tmp_path / "dull.txt", "--rows", 10, "--raters", 3, "--out", tmp_path / name]
        survey("make", tmp_path / "test.jsonl", *flags, status=status)
        return tmp_path / name

    return run


def lines_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill(folder, pattern, answer, delimiter=","):
    for path in (folder / "sheets").glob(pattern):
        lines = [line | {"answer": answer(line)} for line in lines_of(path)]
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(lines[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(sorted(lines, key=lambda line: line["code"]))


def careful(line):
    if "sentence A" in line:
        return "A" if any(line["sentence A"] in text for text in NAMES) else "b"
    text = line["text"]
    if "facts" not in line:
        return "Fluent" if text in NAMES else "u" if text in DULL else "disfluent"
    if text in NAMES:
        return "correct" if f"name: {NAMES[text]};" in line["facts"] else "semantic"
    return "fl, se" if text in DULL else "syntax"


def test_sheets_are_blind_shuffled_and_repeatable(make):
    folder, again = make(), make("again")
    sheets = sorted((folder / "sheets").iterdir())
    assert len(sheets) == 9
    for sheet in sheets:
        content = sheet.read_text(encoding="utf-8")
        assert "dull" not in content and "reference" not in content
        assert content == (again / "sheets" / sheet.name).read_text(encoding="utf-8")
    first, second = (lines_of(folder / "sheets" / f"rater-{n}-understandability.csv") for n in (1, 2))
    assert len(first) == 2 * 10 + 6
    assert [line["text"] for line in first] != [line["text"] for line in second]
    assert sorted(line["text"] for line in first) == sorted(line["text"] for line in second)
    pairs = lines_of(folder / "sheets" / "rater-1-preference.csv")
    assert [sum(line[side] in DULL for line in pairs) for side in ("sentence A", "sentence B")] == [5, 5]


def test_answers_come_back_as_shares_agreement_and_chi_square(make, survey):
    folder = make()
    fill(folder, "rater-[12]-*", careful)
    fill(folder, "rater-3-*", careful, delimiter=";")
    found = json.loads(survey("read", folder, "--json").out)
    assert found["notes"] == []
    rated, preferred, errors = found["tasks"].values()
    assert (rated["raters"], rated["judgments"], rated["agreement"], rated["alpha"]) == (3, 60, 1, 1)
    assert rated["systems"][1]["shares"] == {"fluent": 0, "understandable": 1, "disfluent": 0}
    assert rated["contests"][0]["chi_square"]["statistic"] == 60
    (contest,) = preferred["contests"]
    assert (contest["first"], contest["shares"], contest["chi_square"]["statistic"]) == (
        "reference",
        [1, 0],
        30,
    )
    assert errors["systems"][1]["shares"] == {"correct": 0, "semantic": 1, "syntax": 0, "fluency": 1}
    assert "Krippendorff's alpha: 1.00" in survey("read", folder).out


@pytest.mark.parametrize(
    ("task", "lazy"),
    [
        ("understandability", "fluent"),
        ("understandability", "disfluent"),
        ("preference", "a"),
        ("errors", "correct"),
        ("errors", "semantic syntax fluency"),
    ],
)
def test_one_fixed_answer_fails_the_checks(make, survey, task, lazy):
    folder = make()
    fill(folder, f"rater-1-{task}.csv", careful)
    fill(folder, f"rater-2-{task}.csv", lambda line: lazy)
    printed = survey("read", folder, "--json")
    tasks = json.loads(printed.out)["tasks"]
    assert list(tasks) == [task]
    assert (tasks[task]["raters"], tasks[task]["agreement"]) == (1, None)
    assert f"Rater 2, {task}: not counted" in printed.err and "Blank or missing sheets: 7 of 9" in printed.err


def test_no_result_is_given_that_nobody_gave(make, survey):
    printed = survey("read", make(), status=2)
    assert "no sheet has an answer" in printed.err and not printed.out


def test_every_bad_line_is_named(make, survey):
    folder, other = make(), make("other", [text.upper() for text in DULL])
    fill(folder, "rater-1-errors.csv", lambda line: "s" if line["text"] in DULL else "")
    message = survey("read", folder, status=2).err
    assert message.count("'s' is not an answer") == 10 and "rater-1-errors.csv, line" in message
    fill(other, "rater-1-errors.csv", careful)
    (other / "sheets" / "rater-1-errors.csv").replace(folder / "sheets" / "rater-1-errors.csv")
    assert "is not a code of this survey" in survey("read", folder, status=2).err


def test_filled_sheets_are_never_overwritten(make, survey):
    folder = make()
    fill(folder, "*", careful)
    make(status=2)
    assert "judgments: 60" in survey("read", folder).out


def test_a_text_is_never_a_formula(make):
    sheet = make(texts=["=1+1 is the way to go."] * len(VENUES)) / "sheets" / "rater-1-understandability.csv"
    shown = [line["text"] for line in lines_of(sheet) if "1+1" in line["text"]]
    assert shown and not any(text.startswith("=") for text in shown)
