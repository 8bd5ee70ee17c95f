"""Finished plans are corrupted, in invented domains, and the read-back must stop every one."""

import random
from itertools import combinations

import pytest
from domains import harvest, learned, market, quiz
from msgspec.structs import replace
from stories import told

import factloom
from factloom.core.results import Options
from factloom.core.templates import Template
from factloom.model.parts import Parts
from factloom.model.store import EDITS, Store
from factloom.planning.plans import Plan
from factloom.writing.read_back import ReadBack
from factloom.writing.writer import Writer

VERBS = {
    "grew",
    "shrank",
    "has",
    "are",
    "beat",
    "lost",
    "watched",
    "hosted",
    "sold",
    "opened",
    "crushed",
    "rose",
    "fell",
}


class Domain:
    def __init__(self, invent):
        rng, self.model = random.Random(1), learned(invent)
        self.rows = [invent(rng)[0] for _ in range(6)]
        self.writer, self.read_back = Writer(self.model.parts, Options()), ReadBack(self.model.parts)

    def objection(self, plan, row):
        brief = self.writer.brief(self.writer.facts(row))
        return self.read_back.objection(self.read_back.read([plan], brief)[0], brief.facts)


@pytest.fixture(scope="module")
def domains(parser):
    return {invent.__name__: Domain(invent) for invent in (harvest, quiz, market)}


every_domain = pytest.mark.parametrize("domain", ["harvest", "quiz", "market"])


def swaps(plan):
    places = [
        (n, at) for n, s in enumerate(plan.sentences) for at, slot in s.template.slots() if not slot.derive
    ]
    for (a, i), (b, j) in combinations(places, 2):
        fills = [list(sentence.fills) for sentence in plan.sentences]
        if fills[a][i] != fills[b][j]:
            fills[a][i], fills[b][j] = fills[b][j], fills[a][i]
            yield Plan(
                tuple(replace(s, fills=tuple(own)) for s, own in zip(plan.sentences, fills, strict=True))
            )


def without_claims(plan):
    return Plan(tuple(replace(s, template=Template(s.template.tokens), about=()) for s in plan.sentences))


def without_words(plan, words):
    for n, sentence in enumerate(plan.sentences):
        kept = [at for at, term in enumerate(sentence.template.terms) if term not in words]
        if len(kept) < len(sentence.fills):
            template = Template(sentence.template.select(kept).tokens)
            cut = replace(
                sentence, template=template, fills=tuple(sentence.fills[at] for at in kept), about=()
            )
            yield Plan((*plan.sentences[:n], cut, *plan.sentences[n + 1 :]))


def passed(own, plans, row):
    told = (plan for plan in plans if not own.objection(plan, row))
    facts = own.writer.facts(row)
    return [
        " ".join(
            facts[fill[0]].path if fill else term
            for s in plan.sentences
            for term, fill in zip(s.template.terms, s.fills, strict=True)
        )
        for plan in told
    ]


@every_domain
def test_sound_plans_pass_and_so_do_their_texts_in_check(domains, domain):
    own = domains[domain]
    for row in own.rows:
        result = own.model.generate(row, explain=True)
        assert result.status == "complete" and own.model.check(row, result.text).ok
        assert not any("plain wording" in span.sources for span in result.spans)
        assert not own.objection(own.writer.plan(row), row)


@every_domain
def test_any_two_values_that_change_places_are_stopped(domains, domain):
    own = domains[domain]
    for row in own.rows:
        corrupt = list(swaps(own.writer.plan(row)))
        assert len(corrupt) >= 6
        assert passed(own, corrupt, row) == []


@pytest.mark.parametrize("domain", ["harvest", "quiz"])
def test_wording_that_lost_its_condition_is_stopped(domains, domain):
    own, tried = domains[domain], 0
    for row, other in combinations(own.rows, 2):
        plan, facts = own.writer.plan(row), own.writer.facts(other)
        claims = (claim for sentence in plan.sentences for claim in sentence.template.claims)
        if not all(condition.holds(facts) for claim in claims for condition in claim.conditions):
            tried += 1
            assert own.objection(without_claims(plan), other)
    assert tried >= 4


@every_domain
def test_a_sentence_without_its_verb_is_stopped(domains, domain):
    own = domains[domain]
    for row in own.rows:
        corrupt = list(without_words(own.writer.plan(row), VERBS))
        assert len(corrupt) >= 3
        assert passed(own, corrupt, row) == []


def test_a_fact_that_counts_as_said_must_be_in_the_words(domains):
    own = domains["harvest"]
    row = own.rows[0]
    plan = own.writer.plan(row)
    n, said = next((n, s) for n, s in enumerate(plan.sentences) if "admitted" in s.template.terms)
    soil = next(s for s in plan.sentences if "soil" in s.template.terms)
    claims = tuple(replace(claim, start=0, end=1) for claim in said.template.claims)
    hollow = replace(soil, template=Template(soil.template.tokens, claims), about=said.about)
    corrupt = Plan((*plan.sentences[:n], hollow, *plan.sentences[n + 1 :]))
    assert own.objection(corrupt, row) == "no word says 'visits'"


FARM = {"farm": "Oakley", "crop": 420, "last_crop": 310, "soil": "clay", "visits": "no"}


def careless(domains, edits=b""):
    """A writer whose planner, and whose shapes, do not know that "grew" compares anything."""
    own = domains["harvest"]
    store = Store(own.model.parts.store.files | {EDITS: edits})
    store.write("fields", [replace(field, conditions=()) for field in own.model.parts.fields.values()])
    writer, plan = Writer(Parts(store), Options()), own.writer.plan(FARM)
    writer._searcher._planner.plans = lambda brief, count: [plan]
    return writer


def test_a_plan_that_fails_gives_way_to_plain_wording_whichever_row_came_first(domains):
    rows = [FARM, FARM | {"crop": 200}, FARM | {"crop": 310}, FARM | {"farm": "Not Shrank 420"}]
    alone = [careless(domains).write(row) for row in rows]
    assert ["grew" in result.text for result in alone] == [True, False, False, True]
    assert {result.status for result in alone} == {"complete"}
    for first in rows:
        writer = careless(domains)
        writer.write(first)
        assert [writer.write(row) for row in rows] == alone


def test_only_the_sentence_that_fails_gives_way_to_plain_wording(domains):
    row, writer = FARM | {"crop": 200}, careless(domains)
    result = writer.write(row)
    assert result.status == "complete" and "grew" not in result.text
    assert "Visitors are not admitted." in result.text and "Oakley" in result.text.split(".")[0]


def test_a_row_that_draws_a_false_plan_draws_again_among_the_true(domains):
    crops = {"grew": 420, "shrank": 200}
    plans = [replace(domains["harvest"].writer.plan(FARM | {"crop": n}), score=0) for n in crops.values()]
    writer = careless(domains)
    writer._searcher._planner.plans = lambda brief, count: plans
    for word, crop in crops.items():
        assert all(word in writer.write(FARM | {"crop": crop + n}).text for n in range(20))


def test_with_no_plain_wording_the_row_is_refused_with_the_reason(domains):
    result = careless(domains, b"plain = false").write(FARM | {"crop": 200})
    assert result.status == "refused"
    assert result.reason == 'no text passed its read-back: "grew" is true only when crop > last_crop'


def test_an_editors_sentence_is_read_as_the_editor_meant_it(domains):
    own = "A bumper year brought {farm} {crop} tonnes, after {last_crop}."
    edits = f'templates = [{{text = "{own}", when = "crop > 400"}}]'.encode()
    model = factloom.Model(Store(domains["harvest"].model.parts.store.files | {EDITS: edits}))
    text = next(r.text for r in model.writer(Options()).alternatives(FARM, 4) if "bumper" in r.text)
    assert model.check(FARM, text).ok
    verdict = model.check(FARM | {"crop": 390}, text.replace("420", "390"))
    assert [finding.reason for finding in verdict.contradicted] == ["is true only when crop > 400"]


def test_a_sentence_that_points_back_goes_with_the_one_that_fails(parser):
    sentences = (
        "{school} has {pupils} pupils.",
        "{school} employs {staff} teachers.",
        "{new} of them are new.",
    )
    model = told(sentences, school=(), pupils=(300, 900), staff=(40, 90), new=(5, 20))
    row = {"school": "Orbo", "pupils": 500, "staff": 60, "new": 9}
    writer = Writer(model.parts, Options(variety=0))
    (broken,) = without_words(model.writer(Options(variety=0)).plan(row), {"employs"})
    writer._searcher._planner.plans = lambda brief, count: [broken]
    text = writer.write(row).text
    assert text.startswith("Orbo has 500 pupils.") and "9" in text and "of them" not in text
