import subprocess
import sys

import pytest
from briefs import brief_of, text_of
from ranked import edited, inns, learned

from factloom.core.errors import ModelError
from factloom.core.notation import parse_template
from factloom.core.results import Options
from factloom.methods.ranker.baseline import BaselinePlanner
from factloom.methods.ranker.planner import RankerPlanner
from factloom.methods.ranker.scoring import DocumentScorer
from factloom.model.parts import Parts
from factloom.model.store import Store

ROW = {"name": "Zed", "food": "Thai", "town": "Ely", "dogs": "no"}
USUAL = "Zed serves Thai food. It stands in Ely. Dogs stay outside."


@pytest.fixture(scope="module")
def parts():
    return learned(inns(), closed=["food"])


def texts(parts, data, count=1, planner=RankerPlanner, **options):
    brief = brief_of(data, **options)
    return [text_of(plan, brief, parts) for plan in planner(parts, Options()).plans(brief, count)]


@pytest.mark.parametrize("planner", [RankerPlanner, BaselinePlanner])
def test_the_best_text_follows_the_archive_and_says_only_what_the_row_has(parts, planner):
    assert texts(parts, ROW, planner=planner) == [USUAL]
    assert texts(parts, ROW | {"town": None, "dogs": "maybe"}, planner=planner) == ["Zed serves Thai food."]
    assert "Ely" not in texts(parts, ROW, planner=planner, never=["town"])[0]
    assert texts(parts, {"colour": "red"}, planner=planner) == []


def test_further_plans_are_distinct_complete_and_in_order(parts):
    brief = brief_of(ROW)
    plans = RankerPlanner(parts, Options()).plans(brief, 6)
    written, scores = [text_of(plan, brief) for plan in plans], [plan.score for plan in plans]
    assert written[0] == USUAL and len(set(written)) == 6
    assert scores == sorted(scores, reverse=True) and scores[0] == 0 > scores[-1]
    assert not any(plan.missing(brief) for plan in plans)
    assert texts(parts, ROW, 6, BaselinePlanner) == [USUAL]


def test_a_sentence_that_never_opened_a_text_opens_one_only_if_it_stands_alone(parts):
    assert texts(parts, {"dogs": "no"}) == []
    assert texts(parts, {"name": "Zed", "town": "Ely"}) == ["You will find Zed in Ely."]
    leaning = learned([(ROW, ["{name} serves {food}.", "{name} is also in {town}."])] * 2)
    assert texts(leaning, {"name": "Zed", "town": "Ely"}) == []


@pytest.mark.parametrize("planner", [RankerPlanner, BaselinePlanner])
def test_a_bare_name_heads_a_text_but_never_is_one_or_ends_one(planner):
    parts = learned([(ROW, ["{name}.", "It serves {food}."])] * 2 + [(ROW, ["Visit {town}."])])
    assert texts(parts, {"name": "Zed", "food": "Thai"}, planner=planner) == ["Zed. It serves Thai."]
    assert texts(parts, {"name": "Zed", "dogs": "no"}, planner=planner) == []
    assert "Visit Ely. Zed." not in texts(parts, {"name": "Zed", "town": "Ely"}, 5, planner)


def test_a_fact_once_said_is_removed_unless_the_archive_says_it_again():
    again = (ROW, ["{name} serves {food}.", "The {food} cooks live in {town}."])
    row = {"name": "Yew", "food": "Greek", "town": "Ayr"}
    assert texts(learned([again] * 3), row) == ["Yew serves Greek. The Greek cooks live in Ayr."]
    seldom = learned([again, *[(ROW, ["{name} serves {food}."])] * 9])
    assert texts(seldom, row, 5) == ["Yew serves Greek."]


def test_the_least_and_most_sentences_are_the_archives():
    remark = learned([(ROW, ["{name} serves {food}.", "Book a table today."])] * 2)
    assert texts(remark, {"name": "Yew", "food": "Greek"}) == ["Yew serves Greek. Book a table today."]
    single = learned([(ROW, ["{name} serves {food}."]), (ROW, ["{name} is in {town}."])])
    assert texts(single, ROW)[0].count(".") == 1


def test_the_baseline_stops_at_the_mean_number_of_sentences():
    long = ["{name} serves {food}.", "It is in {town}.", "Dogs: {dogs}."]
    parts = learned([(ROW, long)] * 2 + [(ROW, long[:1])] * 6)
    assert texts(parts, ROW, planner=BaselinePlanner) == ["Zed serves Thai. It is in Ely."]
    assert texts(parts, ROW) == ["Zed serves Thai. It is in Ely. Dogs: no."]


def test_merging_and_splitting_units_changes_what_is_written():
    place, food, dishes = "Find {name} in {town}.", "{name} serves {food} food.", "{name} has {food} dishes."
    archive = [(ROW, [place])] * 4 + [(ROW, [food])] * 3 + [(ROW, [dishes])] * 2
    merged, split = f'[[units]]\nmerge = ["{food}", "{dishes}"]', f'[[units]]\nsplit = ["{dishes}"]'
    assert texts(learned(archive, edits=merged), ROW, planner=BaselinePlanner) == ["Zed serves Thai food."]
    both = learned(archive, edits=f"{merged}\n{split}")
    assert texts(both, ROW, planner=BaselinePlanner) == ["Find Zed in Ely."]


def test_a_closed_value_goes_where_it_or_its_like_has_been():
    def priced(price, template):
        return {"name": "Zed", "price": price}, [template]

    archive = [
        *[priced(price, "{name} is {price}.") for price in ("cheap", "dear")] * 6,
        priced("cheap", "So {name} is {price}."),
        priced("over £30", "{name} charges {price} a head."),
    ]
    parts = learned(archive, closed=["price"])
    assert texts(parts, {"name": "Yew", "price": "over £30"}, 5) == ["Yew charges over £30 a head."]
    assert set(texts(parts, {"name": "Yew", "price": "dear"}, 5)) == {"Yew is dear.", "So Yew is dear."}
    assert "modest" in texts(parts, {"name": "Yew", "price": "modest"})[0]


def test_edits_apply_without_relearning(parts):
    banned = texts(edited(parts, 'ban = ["serves"]'), ROW, 5)
    assert banned and not any("serves" in text for text in banned)
    added = edited(parts, 'templates = ["{name} has {wifi} Wi-Fi."]')
    assert "Zed has fast Wi-Fi." in texts(added, {"name": "Zed", "food": "Thai", "wifi": "fast"})[0]


@pytest.mark.parametrize("part", ["units", "positions", "ranker-templates"])
def test_a_part_cut_short_is_reported(parts, part):
    with pytest.raises(ModelError, match="damaged"):
        RankerPlanner(Parts(Store(parts.store.files | {f"{part}.jsonl": b""})), Options())


def test_the_scorer_agrees_with_the_planner(parts):
    plans = RankerPlanner(parts, Options()).plans(brief_of(ROW), 8)
    best, last = plans[0], plans[0].sentences[1:]
    scorer = DocumentScorer(parts)

    def score(sentences):
        return scorer.score([sentence.template for sentence in sentences])

    # Where only the opening differs, the planner's regret is the difference between the openings.
    rivals = [plan for plan in plans[1:] if plan.sentences[1:] == last]
    assert rivals
    for plan in rivals:
        assert score(plan.sentences[:1]) - score(best.sentences[:1]) == pytest.approx(plan.score)


def test_the_scorer_prefers_the_archives_order_even_in_new_words(parts):
    food, town = parse_template("{name} offers {food} fare."), parse_template("Its home is {town}.")
    scorer = DocumentScorer(parts)
    assert scorer.score([food, town]) > scorer.score([town, food])


def test_the_scorer_does_without_numpy():
    code = "import sys, factloom.methods.ranker.scoring; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
