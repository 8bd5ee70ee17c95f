"""The seven promises, held against every method through the public interface alone."""

import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import promised
import pytest

import factloom

METHODS = ("auto", "ranker", "chart", "baseline")
INN = {"name": "Zed", "kind": "tavern", "food": "Thai", "near": "Elm Park", "dogs": "yes"}
INNS = [
    INN | {"name": name, "dogs": dogs, "food": food}
    for name, food in [("Zed", "Thai"), ("Yew", "Irish"), ("Oak", "Welsh"), ("Fig", "Thai"), ("Ivy", "Thai")]
    for dogs in ("yes", "no")
]
# The row with every choice of its fields left out, and with fields and values that the archive lacks.
RAGGED = [
    *({field: INN[field] for field in kept} for size in range(1, 6) for kept in combinations(INN, size)),
    INN | {"sku": "K9999"},
    INN | {"wifi": "fast", "sku": "K9999"},
    INN | {"dogs": "on request"},
    INN | {"dogs": "no", "food": "Welsh", "kind": "alehouse"},
]
NO_DOGS = r"not (welcome|allow)"

every_method = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(scope="module")
def inns():
    return factloom.learn(list(promised.inns()), offline=True)


@pytest.fixture(scope="module")
def sales():
    return factloom.learn(list(promised.sales()), offline=True)


@pytest.fixture(scope="module")
def careers():
    return factloom.learn(list(promised.careers()), offline=True)


@pytest.fixture
def folder(inns, tmp_path):
    inns.save(tmp_path / "model")
    return tmp_path / "model"


def results(model, row, method):
    """The best text and the runners-up, which variety draws from."""
    best = model.generate(row, method=method, variety=0, explain=True)
    return [best, *model.alternatives(row, 4, method=method, explain=True)]


def texts(model, row, method):
    found = [result.text for result in results(model, row, method)]
    assert all(found), f"{row} was refused"
    return found


def with_edits(folder, edits):
    (folder / "edits.toml").write_text(edits, encoding="utf-8")
    return factloom.load(folder)


def unexplained(result):
    """The characters of a text that lie in no span."""
    covered = {at for span in result.spans for at in range(span.start, span.end)}
    return "".join(char for at, char in enumerate(result.text) if at not in covered).strip()


@every_method
class TestNothingInvented:
    def test_nothing_leaks_from_the_archive(self, inns, method):
        written = [r.text for row in INNS + RAGGED for r in results(inns, row, method) if r.text]
        assert len(written) > len(INNS)
        leak = re.compile(
            rf"{promised.ARCHIVE_NAME}|Mill|Harrowgate|1987|opened|Chef|Olwen|Greek|Basque|grill"
        )
        assert [text for text in written if leak.search(text)] == []

    @pytest.mark.parametrize("dogs", ["yes", "Y", True, 1, "no", "NO", False, 0])
    def test_wording_agrees_with_the_value_that_it_says(self, inns, method, dogs):
        for text in texts(inns, INN | {"dogs": dogs}, method):
            assert "dogs" in text.lower()
            assert bool(re.search(NO_DOGS, text)) == (dogs in ("no", "NO", False))

    @pytest.mark.parametrize("dogs", [None, "", "on request"])
    def test_an_absent_or_unknown_value_gets_no_wording(self, inns, method, dogs):
        for text in texts(inns, INN | {"dogs": dogs}, method):
            assert not re.search("welcome|allow", text)

    def test_a_verb_agrees_with_its_figures(self, sales, method):
        for now, verbs in [(9_000_000, "rose|climbed"), (2_000_000, "fell|slid")]:
            for text in texts(sales, {"firm": "Orbo", "sales": now, "prior": 5_000_000}, method):
                assert re.search(rf"({verbs}) to \${now // 10**6}\.0 million from \$5\.0 million", text)
        for result in results(sales, {"firm": "Orbo", "sales": 5_000_000, "prior": 5_000_000}, method):
            assert not re.search("rose|climbed|fell|slid", result.text or "")

    def test_facts_stay_with_their_own_entity(self, careers, method):
        posts = [{"title": "chemist", "firm": "Ash Works"}, {"title": "buyer", "firm": "Elm Works"}]
        for text in texts(careers, {"name": "Robin", "posts": posts}, method):
            pairs = set(re.findall(r"(\w+) at (\w+)", text))
            assert pairs and pairs <= {("chemist", "Ash"), ("buyer", "Elm")}
        halves = {"name": "Robin", "posts": [{"title": "chemist"}, {"firm": "Elm Works"}]}
        for result in results(careers, halves, method):
            assert "chemist at Elm" not in (result.text or "")


@every_method
class TestNothingLostInSilence:
    def test_each_fact_is_said_or_listed_and_never_both(self, inns, method):
        for row in RAGGED:
            for result in results(inns, row, method):
                said = {path for span in result.spans or () for path in span.fields}
                assert sorted([*said, *result.unsaid, *result.context]) == sorted(row)
                for path in row.keys() - {"dogs"}:
                    assert (row[path] in (result.text or "")) == (path in said)
                assert ("dogs" in (result.text or "").lower()) == ("dogs" in said)

    def test_the_status_follows_from_the_text_and_what_is_unsaid(self, inns, method):
        found = [result for row in RAGGED for result in results(inns, row, method)]
        assert {result.status for result in found} == {"complete", "partial", "refused"}
        for result in found:
            status = "refused" if result.text is None else "partial" if result.unsaid else "complete"
            assert result.status == status
            assert status == "partial" or bool(result.reason) == (status == "refused")

    def test_a_row_like_the_archives_is_complete(self, inns, method):
        assert {inns.generate(row, method=method).status for row in INNS} == {"complete"}

    def test_a_new_field_or_an_unsayable_value_makes_a_text_partial(self, inns, method):
        for path, value in [("wifi", "fast"), ("dogs", "on request")]:
            result = inns.generate(INN | {path: value}, method=method)
            assert (result.status, result.unsaid) == ("partial", (path,))

    def test_a_field_that_the_archive_seldom_says_is_context(self, inns, method):
        result = inns.generate(INN | {"sku": "K9999"}, method=method)
        assert (result.status, result.unsaid, result.context) == ("complete", (), ("sku",))
        assert inns.summary.context == ("sku",)

    def test_a_nested_fact_is_listed_by_its_path(self, careers, method):
        row = {"name": "Robin", "posts": [{"title": "buyer", "firm": "Elm Works", "since": 2019}]}
        assert careers.generate(row, method=method).unsaid == ("posts[0].since",)


@every_method
class TestValuesStayExact:
    @pytest.mark.parametrize(
        "value",
        [
            "eBay café",
            "lower deck",
            "ALL CAPS",
            "Acme Inc.",
            "Yo! Sushi?",
            "{near} [food|says x] \\1 %s",
            "=SUM(A1:A9)",
            "<b>M&S</b>",
            "Plan a Event , the the End",
            "two  spaces",
            "007.50",
            "寿司 😀 O’Neill’s",
        ],
    )
    def test_no_clean_up_touches_a_value(self, inns, method, value):
        for field in ("name", "near"):
            result = inns.generate(INN | {field: value}, method=method, explain=True)
            printed = [result.text[span.start : span.end] for span in result.spans if field in span.fields]
            assert printed[0] == value
            assert ".." not in result.text

    def test_the_words_around_a_value_give_way_to_it(self, inns, method):
        for text in texts(inns, INN | {"kind": "alehouse", "food": "street food"}, method):
            assert "an alehouse" in text and "street food" in text and "food food" not in text

    def test_a_figure_is_rounded_only_as_the_archive_rounds_it(self, sales, method):
        for text in texts(sales, {"firm": "3.14159", "sales": 52_340_000, "prior": 48_160_000}, method):
            assert re.findall(r"\d[\d.,]*\d", text) == ["3.14159", "52.3", "48.2"]


@every_method
class TestRefusal:
    @pytest.mark.parametrize(
        ("row", "cause"),
        [
            ({}, "no values"),
            ({"name": None, "food": " "}, "no values"),
            ({"colour": "red"}, "colour"),
            ({"food": "Thai", "near": "Elm Park"}, "name"),
            (INN | {"name": "x" * 200_000}, "limit"),
            (INN | {"near": object()}, "object"),
        ],
    )
    def test_a_row_is_refused_with_its_reason_and_the_next_is_written(self, inns, method, row, cause):
        result = inns.generate(row, method=method)
        assert (result.status, result.text) == ("refused", None)
        assert cause in result.reason
        assert inns.generate(INN, method=method).status == "complete"

    def test_a_value_that_fits_no_format_is_not_forced_into_one(self, sales, method):
        for result in results(sales, {"firm": "Orbo", "sales": "unknown", "prior": 5_000_000}, method):
            assert "sales" in result.unsaid
            assert not re.search("unknown|rose|climbed|fell|slid", result.text or "")


@every_method
class TestEveryWordHasASource:
    def test_spans_cover_the_text_in_order(self, inns, method):
        for row in [*INNS, INN | {"name": "😀 Bar", "food": "street food", "near": "Acme Inc."}]:
            for result in results(inns, row, method):
                edges = [edge for span in result.spans for edge in (span.start, span.end)]
                assert edges == sorted(edges) and edges[-1] == len(result.text)
                assert unexplained(result) == ""
                assert all(span.fields or span.sources for span in result.spans)

    def test_the_texts_cited_hold_the_wording(self, inns, method):
        archive = {row["id"]: row["text"].lower() for row in promised.inns()}
        for result in (result for row in INNS for result in results(inns, row, method)):
            wording = [span for span in result.spans if set(span.fields) <= {"dogs"}]
            assert wording
            for span in wording:
                cited = set(re.findall(r"\w+", " ".join(archive[source] for source in span.sources)))
                words = set(re.findall(r"\w+", result.text[span.start : span.end].lower()))
                assert words - {"a", "an"} <= cited

    def test_explaining_does_not_change_the_text(self, inns, method):
        for row in INNS:
            plain, explained = (inns.generate(row, method=method, explain=flag) for flag in (False, True))
            assert (plain.text, plain.spans) == (explained.text, None)

    def test_the_editors_wording_cites_the_edits(self, folder, method):
        model = with_edits(folder, 'templates = ["{name} has {wifi} Wi-Fi."]')
        result = model.generate(INN | {"wifi": "fast"}, method=method, explain=True)
        (span,) = (span for span in result.spans if "Wi-Fi" in result.text[span.start : span.end])
        assert span.sources == ("edits.toml",)


class TestReadableAndEditable:
    EDITS = '# House rules.\nban = ["serves"]\ntemplates = ["{name} has {wifi} Wi-Fi."]\n'

    def test_a_model_is_plain_text_that_shows_its_templates(self, folder):
        files = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
        for name, content in files.items():
            assert name.endswith((".json", ".jsonl", ".toml"))
            if name.endswith(".jsonl"):
                assert all(json.loads(line) is not None for line in content.splitlines())
        assert "that serves {food} food" in files["templates.jsonl"]
        assert "Harrowgate" in files["set-aside.jsonl"]

    def test_edits_take_effect_at_once_and_survive_relearning(self, inns, folder):
        row = INN | {"wifi": "fast"}
        edited = with_edits(folder, self.EDITS)
        factloom.learn(list(promised.inns(70)), seed=1, offline=True).save(folder)
        assert (folder / "edits.toml").read_text(encoding="utf-8") == self.EDITS
        assert any("serves" in text for method in METHODS for text in texts(inns, row, method))
        for model in (edited, factloom.load(folder)):
            for method in METHODS:
                for text in texts(model, row, method):
                    assert "serves" not in text and "Thai" in text and "has fast Wi-Fi." in text, method

    def test_an_edit_of_units_takes_effect_at_the_next_learn(self, tmp_path):
        archive = [row for row in promised.inns() if "near" in row]
        opening = "{name} is a {kind} with {food} food near {near}."
        edits = f'[[units]]\nname = "openings with food"\nsplit = ["{opening}"]\n'
        factloom.learn(archive, offline=True, edits=edits.encode()).save(tmp_path / "model")
        units, templates = (
            list(map(json.loads, (tmp_path / "model" / name).read_text(encoding="utf-8").splitlines()))
            for name in ("units.jsonl", "templates.jsonl")
        )
        (unit,) = (unit for unit in units if unit["name"] == "openings with food")
        assert unit["members"] and all("with {food" in templates[n]["text"] for n in unit["members"])

    @every_method
    def test_a_ban_never_censors_a_value(self, folder, method):
        row = INN | {"name": "Bob serves"}
        assert "Bob serves" in with_edits(folder, self.EDITS).generate(row, method=method).text


class TestSameText:
    ROWS = tuple(INNS + RAGGED[-8:])

    def written(self, model, rows, method, seed=7):
        return [model.generate(row, method=method, variety=1, seed=seed).text for row in rows]

    @every_method
    def test_whatever_the_batch_its_order_the_ids_or_the_order_of_keys(self, inns, folder, method):
        expected = self.written(inns, self.ROWS, method)
        order = random.Random(0).sample(range(len(self.ROWS)), len(self.ROWS))
        shuffled = [dict(reversed(self.ROWS[n].items())) | {"id": f"other-{n}"} for n in order]
        assert self.written(factloom.load(folder), shuffled, method) == [expected[n] for n in order]
        assert self.written(factloom.load(folder), [self.ROWS[7]], method) == [expected[7]]

    @every_method
    def test_whatever_the_number_of_threads(self, inns, folder, method):
        model = factloom.load(folder)
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda row: self.written(model, [row], method)[0], self.ROWS))
        assert found == self.written(inns, self.ROWS, method)

    @every_method
    def test_the_seed_matters_only_with_variety(self, inns, method):
        assert len({inns.generate(INN, method=method, variety=0, seed=seed).text for seed in range(5)}) == 1
        varied = self.written(inns, INNS, method, seed=1) != self.written(inns, INNS, method, seed=2)
        assert varied == (method != "baseline")

    @pytest.mark.parametrize("hash_seed", ["1", "2"])
    def test_in_another_process_which_loads_neither_spacy_nor_scikit_learn(self, inns, folder, hash_seed):
        script = """
import json, sys, factloom
model, (methods, rows) = factloom.load(sys.argv[1]), json.load(sys.stdin)
texts = [[model.generate(row, method=method, variety=1, seed=7).text for row in rows] for method in methods]
json.dump([texts, sorted({"spacy", "sklearn"} & sys.modules.keys())], sys.stdout)
"""
        output = subprocess.check_output(
            [sys.executable, "-c", script, str(folder)],
            input=json.dumps([METHODS, self.ROWS]),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        assert json.loads(output) == [[self.written(inns, self.ROWS, method) for method in METHODS], []]
