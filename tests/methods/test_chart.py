"""`--method chart` from end to end, on the bundled archive of management changes."""

import json
from importlib.resources import files

import numpy as np
import pytest
from briefs import brief_of
from charted import induced, sentence_from
from msgspec.structs import replace

import factloom
from factloom.core.results import Options
from factloom.methods.chart import ChartPlanner
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.paper_search import PaperSearch, paper_problem
from factloom.methods.chart.records import Complement, StandIn
from factloom.methods.chart.settings import ChartSettings, Window
from factloom.model.parts import Parts
from factloom.model.store import EDITS, Store

DEMO = files("factloom.demos") / "succession"
ROWS = [json.loads(line)["data"] for line in (DEMO / "rows.jsonl").read_text().splitlines()]
ROW = {"NAME": "Zed Moyo", "AGE": 43, "FORMER_POST": "clerk", "POST": "president", "BUSINESS": "sail maker"}


@pytest.fixture(scope="module")
def model():
    return factloom.learn(str(DEMO / "archive.jsonl"), offline=True)


def write(model, row=ROW, **options):
    return model.generate(row, method="chart", variety=0, **options)


def texts(model, row=ROW, count=12):
    return [result.text for result in model.alternatives(row, count, method="chart")]


def edited(model, edits):
    return factloom.Model(Store(model.parts.store.files | {EDITS: edits.encode()}))


def test_it_writes_whole_rows_in_sentences_that_the_archive_never_had(model):
    results = [write(model, row, explain=True) for row in ROWS]
    assert any(result.status == "complete" and result.notes["cosine"] < 1 for result in results)


def test_explaining_gives_cosine_coverage_neighbour_and_bound(model):
    notes = write(
        model, {"NAME": "Zed", "POST": "head", "BUSINESS": "mill", "PET": "cat"}, explain=True
    ).notes
    assert notes.keys() == {"cosine", "coverage", "nearest", "edge_bound_reached"}
    assert (notes["cosine"], notes["coverage"], notes["edge_bound_reached"]) == (1, 0.75, False)
    assert " of this " in model.parts.sources[notes["nearest"]]


def test_a_search_that_meets_the_bound_says_so(model):
    writer = model.writer(Options("chart"))
    planner = ChartPlanner(model.parts, Options("chart"), ChartSettings(edges=80))
    assert planner.plans(writer.brief(writer.facts(ROWS[0])), 30)[0].notes["edge_bound_reached"]


def test_the_coverage_weight_trades_cosine_for_facts(model):
    def total(note, weight):
        found = (write(model, row, explain=True, coverage_weight=weight).notes for row in ROWS)
        return sum(notes[note] for notes in found if notes)

    assert total("coverage", 0) < total("coverage", 0.7)
    assert total("cosine", 0) > total("cosine", 0.7)


def test_no_age_lands_on_the_wrong_person(model):
    found = texts(model, ROWS[5])
    assert any("62" in text and "45" in text for text in found)
    assert not any("Feldspar, 45" in text or "Leung, 62" in text for text in found)


def test_a_former_post_is_never_given_as_a_present_one(model):
    found = [text for text in texts(model) if "clerk" in text]
    assert found
    assert all("former" in text or "previous" in text for text in found)


def test_a_ban_holds_within_a_rule_and_across_two(model):
    assert any("was named" in text for text in texts(model))
    assert any("old, former" in text for text in texts(model))
    found = texts(edited(model, 'ban = ["was named", "old, formerly", "old, former"]'))
    assert all(found)
    assert not any("was named" in text or "old, former" in text for text in found)


def test_only_approved_sentences_are_written(model):
    approved = edited(model, 'only_approved = true\ntemplates = ["{NAME} is now {POST}."]')
    assert texts(approved, {"NAME": "Zed", "POST": "head"}) == ["Zed is now head."]


def test_next_sentences_say_only_what_is_left(model):
    writer, planner = model.writer(Options("chart")), ChartPlanner(model.parts, Options())
    brief = writer.brief(writer.facts(ROW))
    [first] = planner.sentences(brief, (), 1, 400)
    assert len(first.said) > 2
    assert planner.sentences(brief, (first,), 3, 400) == []


def test_a_bare_name_is_no_text():
    parts = induced(sentence_from("[A a]."), sentence_from("[A a] x [B b]."))
    parts.store.write("profile", [replace(parts.profile, topic="A")])
    planner = ChartPlanner(Parts(parts.store), Options("chart"))
    assert planner.plans(brief_of({"A": "1", "C": "2"}), 1) == []
    assert planner.plans(brief_of({"A": "1", "B": "2"}), 1)


def test_a_rare_field_borrows_its_kins_rules_unless_the_row_has_both():
    parts = induced(sentence_from("[NAME Ida] [GO_PAST left] in [CITY Rome]."))
    parts.store.write("kin", [StandIn("GO_FUTURE", "GO_PAST")])
    planner, row = (
        ChartPlanner(parts, Options("chart")),
        {"NAME": "Zed", "GO_FUTURE": "will go", "CITY": "Ur"},
    )
    assert planner.plans(brief_of(row), 1)[0].sentences[0].template.says == ("NAME", "GO_FUTURE", "CITY")
    both = planner.plans(brief_of(row | {"GO_PAST": "went"}), 1)
    assert both[0].sentences[0].template.says == ("NAME", "GO_PAST", "CITY")


def test_a_post_is_not_said_without_the_firm_that_completes_it():
    parts = induced(sentence_from("[NAME Ida] became [POST head]."), sentence_from("[FIRM Acme] grew."))
    parts.store.write("ties", [Complement("POST", "FIRM")])
    planner, row = ChartPlanner(parts, Options("chart")), {"NAME": "Zed", "POST": "cook"}

    def said(data):
        return {plan.sentences[0].template.says for plan in planner.plans(brief_of(data), 5)}

    assert said(row) == {("NAME", "POST")}
    assert said(row | {"FIRM": "Orb"}) == {("FIRM",)}


def test_the_papers_grammar_has_no_guards():
    parts = induced(sentence_from("[NAME Ida] became [POST head]."), sentence_from("[FIRM Acme] grew."))
    parts.store.write("ties", [Complement("POST", "FIRM")])
    problem = paper_problem(
        InstanceBase(parts), brief_of({"NAME": "Zed", "POST": "cook", "FIRM": "Orb"}), (2,)
    )
    without_firm = replace(
        problem, productions=[p for p in problem.productions if "FIRM" not in p.rule.category]
    )
    [best] = PaperSearch(without_firm, "expectation", (2,)).run(100).best
    assert (best.edge.terms, best.cosine) == (("{NAME}", "became", "{POST}", "."), 1)


def test_the_window_holds_the_instances_nearest_to_the_row():
    markups = ["[A a] x [B b].", "[A a] y [C c].", "[A a] z [C c] z [D d].", "[E e] w."]
    base = InstanceBase(induced(*map(sentence_from, markups)))
    everyone = np.ones(4, dtype=bool)
    assert base.windows(brief_of({"A": "1", "C": "2"}), [0, 1], everyone, [Window(2)]) == [[1, 2]]
    row = brief_of({"A": "1", "C": "2", "D": "3", "E": "4"})
    assert base.windows(row, range(4), everyone, [Window(1), Window(1, reach=1)]) == [[2], [2, 3]]


def test_a_wider_window_mends_what_a_narrow_one_cannot_say(model):
    writer = model.writer(Options("chart"))

    def scores(*windows):
        planner = ChartPlanner(model.parts, Options("chart"), ChartSettings(windows=windows, edges=4000))
        found = (planner.plans(writer.brief(writer.facts(row)), 1) for row in ROWS[:4])
        return [plans[0].score if plans else 0 for plans in found]

    assert scores(Window(1), Window(20)) == scores(Window(20)) != scores(Window(1))


def test_values_stand_side_by_side_only_as_in_the_archive():
    base = InstanceBase(induced(sentence_from("[NAME Ida], [AGE 52], a [POST clerk], left [FIRM Acme].")))
    assert base.are_neighbours(["{AGE}", ",", "{POST}", "left", "{NAME}"], whole=False)
    assert not base.are_neighbours(["{FIRM}", ",", "{AGE}"], whole=False)
    assert not base.are_neighbours(["{POST}", "left"], whole=True)


@pytest.mark.parametrize("line", [b'{"tags":[0],"rules":[99999]}\n', b'{"tags":[-1],"rules":[]}\n', b""])
def test_a_damaged_grammar_is_reported(model, line):
    instances = model.parts.store.files["instances.jsonl"].partition(b"\n")[2]
    damaged = factloom.Model(Store(model.parts.store.files | {"instances.jsonl": line + instances}))
    with pytest.raises(factloom.ModelError, match="does not match the other files"):
        write(damaged)
