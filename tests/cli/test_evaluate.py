import csv
import json
import re
from html.parser import HTMLParser
from importlib.resources import files
from itertools import product

import pytest

import factloom
from factloom.cli import main

VENUES = files("factloom.demos") / "venues" / "archive.csv"
COLOURS, BIRDS = ["Red", "Grey", "Blue", "White", "Black"], ["Owl", "Swan", "Rook", "Tern", "Gull", "Hawk"]
FIGURES = {"bleu", "nist", "rouge_l", "cider", "chrf", "syntactic_variability"}


@pytest.fixture
def evaluate(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(["evaluate", *map(str, arguments)])
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def venues():
    return list(csv.DictReader(VENUES.read_text(encoding="utf-8").splitlines()))


@pytest.fixture
def inputs(tmp_path, venues):
    """Forty rows; their own texts; and one dull pattern for all of them."""
    rows = venues[:40]
    return (
        write_lines(tmp_path / "test.jsonl", map(json.dumps, rows)),
        write_lines(tmp_path / "own.txt", (row["text"] for row in rows)),
        write_lines(tmp_path / "dull.txt", (f"{row['name']} is a place to go." for row in rows)),
    )


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Thirty inns in three wordings. The texts are in `copy`, and never say `sku`."""
    wordings = ["{} is an inn in {}.", "{} is an inn that stands in {}.", "{} is an inn located in {}."]
    towns = ["Eskerby", "Marlsea", "Orling", "Bracken", "Thole"]
    inns = [(f"The {a} {b}", towns[n % 5]) for n, (a, b) in enumerate(product(COLOURS, BIRDS))]
    rows = (
        {
            "sku": f"X{n}",
            "name": name,
            "kind": "inn",
            "town": town,
            "copy": wordings[n % 3].format(name, town),
        }
        for n, (name, town) in enumerate(inns)
    )
    return write_lines(tmp_path_factory.mktemp("evaluate") / "archive.jsonl", map(json.dumps, rows))


@pytest.fixture(scope="module")
def model(archive):
    factloom.learn(archive, text="copy", offline=True).save(archive.with_name("model"))
    return archive.with_name("model")


def test_a_test_is_read_as_the_models_archive_was(evaluate, model, archive):
    found = json.loads(evaluate(archive, "--model", model, "--json", "--no-meteor").out)
    assert (found["rows"], found["rows_complete"]) == (30, 1) and found["bleu"] > 50


def test_holdout_scores_a_part_and_saves_the_whole(archive, tmp_path, capsys):
    flags = ["--text", "copy", "--holdout", "0.3", "--offline", "--out", str(tmp_path / "model")]
    with pytest.raises(SystemExit) as ended:
        main(["learn", str(archive), *flags])
    printed = capsys.readouterr().out
    assert ended.value.code == 0 and "(rows: 9)" in printed and re.search(r"Rows complete +100", printed)
    assert factloom.load(tmp_path / "model").summary.texts == 30


def test_json_is_one_object_with_a_signature(evaluate, inputs):
    test, own, _ = inputs
    found = json.loads(evaluate(test, "--texts", own, "--json", "--no-meteor").out)
    assert found.keys() >= FIGURES and "facts_said" not in found
    assert [found[name] for name in ("bleu", "rouge_l", "chrf", "cider")] == pytest.approx(
        [100, 100, 100, 10]
    )
    assert "rows:40" in found["signature"] and "bleu(case:lc" in found["signature"]


@pytest.mark.parametrize("java", [None, "#!/bin/sh\nexit 1\n"])
def test_without_a_working_java_meteor_is_left_out_with_a_line(evaluate, inputs, tmp_path, monkeypatch, java):
    if java:
        write_lines(tmp_path / "java", [java]).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    printed = evaluate(inputs[0], "--texts", inputs[1], "--json")
    found = json.loads(printed.out)
    assert "meteor" not in found and "meteor" not in found["signature"]
    assert re.fullmatch(r"METEOR is left out.*nstall Java.*\n", printed.err)


def test_two_systems_are_compared_on_the_same_rows(evaluate, inputs):
    test, own, dull = inputs
    flags = ["--texts", dull, "--texts", own, "--texts", dull, "--no-meteor"]
    found = json.loads(evaluate(test, *flags, "--json").out)
    better, same = found["comparisons"]
    assert found["systems"][0]["syntactic_variability"] == 1 / 40
    assert better["differences"]["bleu"]["interval"][0] > 50
    assert better["chi_square"]["bleu"]["statistic"] == 40
    assert better["chi_square"]["syntactic_variability"]["p"] < 0.001
    assert len(better["changed"]) == 40 and better["changed"][0]["first"].endswith("a place to go.")
    assert same["changed"] == [] and same["differences"]["bleu"] == {"value": 0, "interval": [0, 0], "p": 1}
    assert len({system["system"] for system in found["systems"]}) == 3
    assert "(texts changed: 40)" in evaluate(test, *flags).out


def test_a_model_accounts_for_its_facts(evaluate, model, tmp_path):
    rows = [
        {"name": "Wren", "kind": "inn", "town": "Eskerby", "sku": "A1"},
        {"name": "Lark", "kind": "inn", "town": "Marlsea", "moat": "deep"},
        {"moat": "dry"},
    ]
    test = write_lines(tmp_path / "test.jsonl", (json.dumps(row | {"copy": "An inn."}) for row in rows))
    report = tmp_path / "report.html"
    flags = ["--variety", 0, "--json", "--no-meteor", "--report", report]
    found = json.loads(evaluate(test, "--model", model, *flags).out)
    shares = [found[name] for name in ("rows_answered", "rows_complete", "facts_said")]
    assert shares == pytest.approx([2 / 3, 1 / 3, 6 / 8])
    page = report.read_text(encoding="utf-8")
    assert page.index("No text") < page.index("Left unsaid: moat") < page.index("A1")


def test_variability_counts_templates_not_texts(evaluate, model, tmp_path):
    rows = ({"name": f"Inn No. {n}", "kind": "inn", "town": "Eskerby", "copy": "An inn."} for n in range(20))
    test = write_lines(tmp_path / "test.jsonl", map(json.dumps, rows))
    flags = [test, "--model", model, "--method", "baseline", "--method", "auto", "--json", "--no-meteor"]
    plain, varied = (json.loads(evaluate(*flags, "--variety", n).out)["systems"] for n in (0, 1))
    assert [system["system"] for system in plain] == ["model (baseline)", "model (auto)"]
    assert plain[1]["syntactic_variability"] == 1 / 20 < varied[1]["syntactic_variability"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_stands_alone_and_keeps_text_as_text(evaluate, tmp_path):
    odd = '<b title="x">Fish & chips</b>'
    test = write_lines(tmp_path / "<i>.jsonl", [json.dumps({"id": odd, odd: odd, "text": odd})])
    first, second = write_lines(tmp_path / "<u>.txt", [odd]), write_lines(tmp_path / "none.txt", [""])
    evaluate(test, "--texts", first, "--texts", second, "--no-meteor", "--report", tmp_path / "r.html")
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert "svg" in page.tags and not page.tags & {"b", "i", "u", "script", "link", "img"}
    assert not page.attributes & {"src", "href", "title"}
    assert page.texts.count(odd) >= 4


def test_bad_usage_is_one_message(evaluate, inputs, tmp_path):
    test, own, _ = inputs
    short = write_lines(tmp_path / "short.txt", ["One.", "Two."])
    for flags, message in [
        ([], "Give --model MODEL, --texts FILE"),
        (["--texts", short], "count of texts is 2, but the count of rows is 40"),
        (["--texts", tmp_path / "absent.txt"], "absent.txt: cannot be read"),
        (["--texts", own, "--method", "chart"], "a method needs a model"),
        (["--texts", own, "--report", test], "ends in .html"),
    ]:
        printed = evaluate(test, *flags, status=2)
        assert message in printed.err and printed.err.count("\n") == 1 and not printed.out
