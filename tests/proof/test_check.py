import csv
import json
import random

import pytest
from aligned import name
from commands import learn_unparsed, status, write_lines
from domains import learned, market, quiz
from msgspec.structs import replace

import factloom
from factloom.core.results import Options
from factloom.planning.plans import Plan
from factloom.writing.read_back import ReadBack

ROW = {"farm": "Oakley", "crop": 420, "last_crop": 310, "soil": "clay", "visits": "no", "plot": "P77"}
TRUE = "The harvest at Oakley grew to 420 tonnes from 310. It has clay soil. Visitors are not admitted."


def farm(rng):
    now, before = rng.sample(range(100, 900), 2)
    data = {"farm": name(rng), "crop": now, "last_crop": before, "plot": f"P{rng.randrange(999)}"}
    text = (
        f"The harvest at {data['farm']} {'grew' if now > before else 'shrank'} to {now} tonnes from {before}."
    )
    if rng.random() < 0.7:
        data["soil"] = rng.choice(["clay", "peat", "chalk"])
        text += f" It has {data['soil']} soil."
    data["visits"] = rng.choice(["yes", "no"])
    return data | {"text": f"{text} Visitors are {'not ' * (data['visits'] == 'no')}admitted."}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    rng = random.Random(0)
    return write_lines(tmp_path_factory.mktemp("check") / "archive.jsonl", [farm(rng) for _ in range(70)])


@pytest.fixture(scope="module")
def model(archive):
    assert learn_unparsed(archive, archive.with_name("model")) == 0
    return archive.with_name("model")


@pytest.fixture(scope="module")
def checker(model):
    return factloom.load(model).checker


def faults(verdict):
    kinds = ("missing", "contradicted", "unsupported")
    return [(kind, finding.field, finding.words) for kind in kinds for finding in getattr(verdict, kind)]


@pytest.mark.parametrize(
    "text",
    [
        TRUE,
        TRUE.replace("grew", "soared"),
        "Visitors are not admitted at Oakley, whose clay yielded 420 tonnes against 310 the year before.",
    ],
)
def test_a_true_text_is_ok_in_any_words_and_may_leave_context_out(checker, text):
    verdict = checker.check(ROW, text)
    assert verdict.ok
    assert faults(verdict) == []


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (" It has clay soil.", "", [("missing", "soil", None)]),
        ("grew", "shrank", [("contradicted", "crop", "shrank")]),
        ("grew", "plummeted", [("contradicted", "crop", "plummeted")]),
        ("grew to", "was unchanged at", [("contradicted", "crop", "unchanged")]),
        ("soil.", "soil and a duck pond.", [("unsupported", None, "a duck pond")]),
        ("soil.", "soil. Oakley keeps bees.", [("unsupported", None, "Oakley keeps bees")]),
        ("not ", "", [("contradicted", "visits", "Visitors are admitted")]),
        ("clay", "peat", [("contradicted", "soil", "peat soil")]),
        ("has clay soil", "is not clay", [("contradicted", "soil", "not clay")]),
        ("420", "425", [("contradicted", "crop", "425")]),
        ("Oakley", "Elm Hall", [("contradicted", "farm", "Elm Hall")]),
        ("420 tonnes from 310", "310 tonnes from 420",
         [("contradicted", "crop", "310"), ("contradicted", "last_crop", "420")]),
        ("soil.", "soil, tilled since 1887.", [("unsupported", None, "1887")]),
        ("soil.", "soil like East Anglia.", [("unsupported", None, "East Anglia")]),
        ("soil.", "soil and wonderful views.", [("unsupported", None, "wonderful")]),
        ("It has", "She has", [("unsupported", None, "She")]),
    ],
)  # fmt: skip
def test_each_fault_is_found_with_its_span(checker, old, new, found):
    text = "🌾 " + TRUE.replace(old, new)
    verdict = checker.check(ROW, text)
    assert not verdict.ok
    assert faults(verdict) == found
    assert all(text[f.start : f.end] == f.words for f in verdict.contradicted + verdict.unsupported)


QUIZ = {"home": "Avon", "away": "Brent", "home_points": 61, "away_points": 58, "crowd": 300, "host": "Cleo"}


@pytest.mark.parametrize(
    ("result", "wrong"),
    [
        ("Avon beat Brent 61-58.", []),
        ("Brent lost to Avon 58-61.", []),
        ("Avon outscored Brent 61-58.", []),
        ("Brent beat Avon 58-61.", ["beat"]),
        ("Brent outscored Avon 58-61.", ["outscored"]),
        ("Avon crushed Brent 61-58.", ["crushed"]),
        ("Avon beat Brent 58-61.", ["Avon", "Brent", "58", "61"]),
        ("Avon got 58 and Brent got 61.", ["58", "61"]),
    ],
)
def test_the_winner_the_degree_and_whose_figure_it_is(parser, result, wrong):
    verdict = learned(quiz).check(QUIZ, f"{result} A crowd of 300 watched the quiz. Cleo hosted the evening.")
    assert [finding.words for finding in verdict.contradicted] == wrong
    assert verdict.ok == (not wrong)


STALLS = [{"name": "Ada", "jars": 40, "takings": 500}, {"name": "Bo", "jars": 25, "takings": 500}]
MARKET = {"town": "Ely", "year": 1850, "trade": -1, "stalls": STALLS}
SOLD = "Ada sold 40 jars for 500 crowns. Bo sold 25 jars for 500 crowns."


@pytest.mark.parametrize(
    ("told", "wrong"),
    [
        (f"Trade fell 1.0%. {SOLD}", []),
        (f"Trade slipped 1%. {SOLD}", []),
        (f"Trade rose 1.0%. {SOLD}", ["rose"]),
        ("Trade fell 1.0%. Ada sold 25 jars for 500 crowns. Bo sold 40 jars for 500 crowns.", ["25", "40"]),
    ],
)
def test_a_fall_without_its_sign_and_the_figures_of_items(parser, told, wrong):
    verdict = learned(market).check(MARKET, f"The market of Ely opened in 1850. {told}")
    assert [finding.words for finding in verdict.contradicted] == wrong
    assert verdict.ok == (not wrong)


def test_wording_for_a_field_that_the_row_lacks_is_unsupported(checker):
    assert faults(checker.check(ROW | {"visits": None}, TRUE)) == [
        ("unsupported", "visits", "Visitors are not admitted")
    ]


def test_an_empty_text_misses_everything_but_context(checker):
    assert {finding.field for finding in checker.check(ROW, " ").missing} == ROW.keys() - {"plot"}


def test_the_archive_passes_its_own_check(model, archive, capsys):
    assert status("check", model, archive) == 0
    printed = capsys.readouterr()
    assert [json.loads(line)["ok"] for line in printed.out.splitlines()] == [True] * 70
    assert "70 texts: 70 ok." in printed.err


def test_a_fault_gives_status_1_and_a_table_keeps_the_rows(model, tmp_path, capsys):
    texts = [TRUE, TRUE.replace("grew", "shrank"), ""]
    rows = write_lines(tmp_path / "rows.jsonl", [ROW | {"text": text} for text in texts])
    assert status("check", model, rows, "--out", tmp_path / "out.csv") == 1
    table = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["farm"], row["factloom_ok"]) for row in table] == [
        ("Oakley", ok) for ok in ("true", "false", "false")
    ]
    assert "is true only when crop < last_crop" in table[1]["factloom_contradicted"]
    assert "3 texts: 1 ok, 2 with faults (1 missing, 1 contradicted)." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [(json.dumps(ROW), "no row has a text"), (json.dumps(ROW | {"text": TRUE}) + "\n{oops", "line 2")],
)
def test_bad_input_gives_status_2_and_no_file(model, tmp_path, capsys, content, message):
    (tmp_path / "rows.jsonl").write_text(content + "\n")
    assert status("check", model, tmp_path / "rows.jsonl", "--out", tmp_path / "out.jsonl") == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out.jsonl").exists()


def guild(rng):
    town, mayor, river = name(rng), f"{name(rng)} {name(rng)}", name(rng)
    led = rng.choice([f"{mayor} is the mayor of {town}.", f"The mayor of {town} is {mayor}."])
    triples = [[town, "mayor", mayor], [town, "river", river]]
    return {"triples": triples, "text": f"{led} {town} lies on the {river}."}


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    rng, folder = random.Random(0), tmp_path_factory.mktemp("towns")
    assert learn_unparsed(write_lines(folder / "a.jsonl", [guild(rng) for _ in range(50)]), folder / "m") == 0
    return factloom.load(folder / "m")


TOWN = {"triples": [["Avon", "mayor", "Ida Cole"], ["Avon", "river", "Lune"]]}


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Ida Cole is the mayor of Avon, which lies on the Lune.", set()),
        ("Avon is the mayor of Ida Cole. Avon lies on the Lune.", {"Avon", "Ida Cole"}),
        ("Ida Cole is the mayor of Avon. Lune lies on the Avon.", {"Lune", "the Avon"}),
        ("Ida Cole is the mayor of Lune.", {"Lune"}),
    ],
)
def test_each_thing_among_triples_keeps_its_role(towns, text, wrong):
    assert {finding.words for finding in towns.check(TOWN, text).contradicted} == wrong


def test_the_read_back_stops_a_reversed_relation(towns):
    writer = towns.writer(Options())
    brief, plan, read_back = writer.brief(writer.facts(TOWN)), writer.plan(TOWN), ReadBack(towns.parts)
    *rest, lies = sorted(plan.sentences, key=lambda sentence: "lies" in sentence.template.terms)
    filled = [fill for fill in lies.fills if fill]
    turned = replace(lies, fills=tuple(filled.pop() if fill else () for fill in lies.fills))
    sound, reversed_ = read_back.read([plan, Plan((*rest, turned))], brief)
    assert not sound.fault and "is not what the row has there" in reversed_.fault
