import pytest
from briefs import bare_parts, brief_of, plan_of, text_of
from hypothesis import given
from hypothesis import strategies as st

from factloom.model.records import Field
from factloom.surface import scripts as surface
from factloom.surface.scripts import Surface


def written(data, *templates, parts=None):
    brief = brief_of(data)
    return text_of(plan_of(brief, *templates), brief, parts)


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("It is a {x} inn.", "Italian", "It is an Italian inn."),
        ("It is an {x} inn.", "Ukrainian", "It is a Ukrainian inn."),
        ("A {x} inn.", "80s-style", "An 80s-style inn."),
        ("It is a old {x}.", "inn", "It is an old inn."),
        ("It sells grade A {x}.", "apples", "It sells grade A apples."),
        ("It is by {x}.", "Plan a Event", "It is by Plan a Event."),
        ("It serves {x} food.", "Fast food", "It serves Fast food."),
        ("It serves fast {x}.", "fast food", "It serves fast food."),
        ("It is a {x} coffee shop.", "coffee shop", "It is a coffee shop."),
        ("It is near the {x}.", "The Mill", "It is near The Mill."),
        ("It is near a {x}.", "The Mill", "It is near The Mill."),
        ("The {x} is near.", "the mill", "the mill is near."),
        ("It is on the {x}.", "A 38", "It is on the A 38."),
        ("It is near {x}.", "Near East Café", "It is near Near East Café."),
        ("She stars in {x}.", "In Deep", "She stars in In Deep."),
        ("It is at {x}.", "At Elm Cross, Ely", "It is At Elm Cross, Ely."),
        ("Try {x} in town.", "Drive In", "Try Drive In in town."),
        ("At {x} no dogs come.", "Doctor no", "At Doctor no no dogs come."),
        ("{x} 5 stars.", "Bar 5", "Bar 5 5 stars."),
        ("It is by {x}.", "Acme Inc.", "It is by Acme Inc."),
        ("It is by {x}.", "Yo!", "It is by Yo!"),
        ("{x}, a firm.", "Acme Inc.", "Acme Inc., a firm."),
        ("It is ({x}).", "big (very)", "It is (big (very))."),
        ("It costs {x} dollars.", "20 dollars", "It costs 20 dollars."),
        ("It costs ${x}.", "$20", "It costs $20."),
        ("It rose {x}%.", "4%", "It rose 4%."),
        ("It is {x}°C.", "4°C", "It is 4°C."),
        ("It is {x}°C.", "4°", "It is 4°C."),
        ("It is {x} inches wide.", "58 inch", "It is 58 inch wide."),
        ("It is {x} metres tall.", "1.8 (metres)", "It is 1.8 (metres) tall."),
        ("It is a {x}-star inn.", "5 star", "It is a 5 star inn."),
        ("It is a {x}-star inn.", "5-star", "It is a 5-star inn."),
        ("It ended 5-{x}.", "-3", "It ended 5--3."),
        ("See {x}'s menu.", "O’Neill’s", "See O’Neill’s menu."),
        ("{x} is open.", "eBay Café", "eBay Café is open."),
        ("near {x} it stands.", "{x} \\1 %s", "Near {x} \\1 %s it stands."),
        ("iPads are at {x}.", "Zed", "iPads are at Zed."),
        (", it is calm,, near {x},.", "Zed", "It is calm, near Zed."),
    ],
)
def test_words_give_way_to_the_value(template, value, text):
    assert written({"x": value}, template) == text


def test_a_word_between_two_values_is_dropped_once():
    assert written({"a": "Fast food", "b": "food hall"}, "{a} food {b}.") == "Fast food food hall."


def test_a_sentence_after_a_dropped_full_stop_starts_properly():
    data = {"name": "Acme Inc.", "x": "inn"}
    assert written(data, "This is {name}.", "a {x} is here.") == "This is Acme Inc. An inn is here."


def test_capitals_follow_the_archive():
    data, templates = {"name": "zed", "x": "tea"}, ("try {name} .", "{=pronoun:name|it} has {x} .")
    assert written(data, *templates) == "Try zed . It has tea ."
    assert written(data, *templates, parts=bare_parts(capitals=False)) == "try zed . it has tea ."


def test_clauses_run_on_after_a_semicolon_and_the_text_ends_as_the_archive_does():
    data, templates = {"a": "Ely", "b": "Rye"}, ("born in {a};", "died in {b};")
    assert written(data, *templates) == "Born in Ely; died in Rye."
    assert written(data, *templates, parts=bare_parts(texts=["so;"])) == "Born in Ely; died in Rye;"


def test_spans_name_facts_and_sources():
    brief = brief_of({"name": "😀 Bar", "dogs": "no"})
    plan = plan_of(brief, "Try the {name}.", '[No dogs|says dogs|when `dogs` in ["no"]] here.')
    text, spans = Surface(bare_parts()).compile(plan.sentences, brief.facts).explain(brief.facts)
    assert [(text[span.start : span.end], span.fields, span.sources) for span in spans] == [
        ("Try the", (), ("s0",)),
        ("😀 Bar", ("name",), ("s0",)),
        (".", (), ("s0",)),
        ("No dogs", ("dogs",), ("s1",)),
        ("here.", (), ("s1",)),
    ]


BITS = ["the", "The", "a", "food", "Inc.", "%", "$", "5", "-", "star", "'s", "inn", ".", "(", ")", " ", " "]
VALUES = st.lists(st.sampled_from(BITS), min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)


@given(st.lists(st.tuples(VALUES, VALUES, VALUES), min_size=1, max_size=4))
def test_one_script_keeps_every_value_exact_and_explains_every_word(rows):
    first = brief_of({"a": "x", "b": "y", "c": "z"})
    plan = plan_of(first, "The {a} food {b}.", "A ${c}-star inn.")
    script = Surface(bare_parts()).compile(plan.sentences, first.facts)
    for values in rows * 2:
        facts = brief_of(dict(zip("abc", values, strict=True))).facts
        text, spans = script.explain(facts)
        assert script.text(facts) == text
        assert tuple(text[span.start : span.end] for span in spans if span.fields) == values
        assert "".join(text[span.start : span.end] for span in spans).replace(" ", "") == text.replace(
            " ", ""
        )


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(surface, "_KEPT_PRINTS", 10)
    brief, printer = brief_of({"x": "0"}), Surface(bare_parts())
    script = printer.compile(plan_of(brief, "See {x}.").sentences, brief.facts)
    assert [script.text(brief_of({"x": n}).facts) for n in range(50)] == [f"See {n}." for n in range(50)]
    assert 0 < sum(len(table) for cell in printer._cells.values() for table in cell.prints) <= 10


def test_a_script_is_shared_only_where_the_same_fields_fill_it(monkeypatch):
    monkeypatch.setattr(surface, "_KEPT_SCRIPTS", 2)
    printer = Surface(bare_parts([Field("x", 9, 9, "usual", counted=("rooms",))]))
    sentences = plan_of(brief_of({"x": 1}), "See {x} rooms.").sentences
    rows = [brief_of(data).facts for data in ({"x": 1}, {"x": 2, "z": 3}, {"y": 1}, {"z": 1})]
    scripts = [printer.compile(sentences, facts) for facts in rows]
    assert scripts[0] is scripts[1]
    assert [scripts[n].text(rows[n]) for n in range(3)] == ["See 1 room.", "See 2 rooms.", "See 1 rooms."]
    assert len(printer._scripts) <= 2
