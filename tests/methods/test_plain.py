"""Plain wording as the only wording of a model."""

import pytest
from briefs import brief_of, plan_of

import factloom
from factloom.archive.kinds import kind_of
from factloom.core.errors import ModelError
from factloom.core.facts import Schema, facts_of
from factloom.languages.plain import phrase_book
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.model.records import Field, Profile
from factloom.model.store import EDITS, Store
from factloom.planning.plans import Plan
from factloom.surface.scripts import Surface

SCARF = {"name": "Tarn Scarf", "material": ["Wool", "Lycra"], "colors": ["Blue", "Red", "Teal"]}


def parts_for(row, language="en", topic="name", edits="", **fields):
    facts = brief_of(row).facts
    schema = Schema(frozenset(fact.field for fact in facts if fact.value in ("yes", "no")))
    kinds = {f.field: kind_of(f.field, {f.value: 1}, schema, phrase_book(language)) for f in facts}
    store = Store({EDITS: edits.encode()} if edits else {})
    store.write("profile", [Profile(language, schema, 1, topic, plain=True)])
    store.write("fields", [Field(n, 1, 1, "usual", kind=k, **fields.get(n, {})) for n, k in kinds.items()])
    for part in ("spellings", "articles", "sources"):
        store.write(part, [])
    return Parts(store)


def script(row, *planned, **model):
    parts, brief = parts_for(row, **model), brief_of(row)
    plan = plan_of(brief, *planned)
    plan = PlainWording(parts).completed(plan, brief, plan.missing(brief))
    return Surface(parts).compile(plan.sentences, brief.facts), brief.facts


def text(row, *planned, **model):
    made, facts = script(row, *planned, **model)
    return made.text(facts)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (SCARF, "Tarn Scarf is made of wool and Lycra. It comes in blue, red and teal."),
        (
            {"bedrooms": 1, "baths_full": 2, "has_garage": True},
            "Oak has 1 bedroom, 2 full bathrooms and a garage.",
        ),
        ({"bedrooms": 0, "hasPool": False}, "Oak has no bedrooms and no pool."),
        ({"property_type": "Cottage", "town": "Orange"}, "Oak is a cottage in Orange."),
        ({"Variant Price": 1250}, "The price for Oak is 1,250."),
        ({"listPrice": 1250, "currency": "CAD"}, "Oak is listed at 1,250 CAD."),
        ({"weight_kg": 2.5, "yearBuilt": 1987}, "Oak weighs 2.5 kg and was built in 1987."),
        ({"annual_change_pct": -1.2}, "The annual change for Oak is -1.2%."),
        ({"month": "2025-03"}, "The figures for Oak cover March 2025."),
        ({"open": "2025-03-04T18:30"}, "Oak. Open: 4 March 2025, 18:30."),
        ({"outletType": "Coffee Shop", "heating": "Gas"}, "Oak is a coffee shop and has gas heating."),
        ({"blood_type": "Rare"}, "The blood type of Oak is Rare."),
        ({"wingspan_(in_metres)": 1}, "The wingspan of Oak is 1 metre."),
        ({"2nd_floor_areaTotal": 12.5}, "The total 2nd floor area of Oak is 12.5."),
        ({"price_per_sqm": 90}, "The price for Oak is 90 per square metre."),
        ({"conductorName": "Bo Lund"}, "The conductor of Oak is Bo Lund."),
        (
            {"sponsoredBy": "Elm", "date_revised": "2025-03-04"},
            "Oak is sponsored by Elm and was revised on 4 March 2025.",
        ),
        ({"numberOfMasts": 1, "berths_left": 4}, "Oak has 4 berths left and 1 mast."),
        (
            {"exports": 30, "exports_year_ago": 20},
            "Exports for Oak stand at 30. A year ago, exports stood at 20.",
        ),
        ({"complaints_received": 1}, "1 complaint for Oak was received."),
        ({"batteries_included": False}, "Batteries for Oak are not included."),
        ({"is_washable": True, "waterproof": True}, "Oak is washable and waterproof."),
        ({"is_washable": False, "on_sale": False}, "Oak is not on sale and is not washable."),
        ({"width_cm": 4, "length_cm": 6}, "Oak is 6 cm long and 4 cm wide."),
        ({"fee_min_eur": 5, "fee_max_eur": 9}, "The fee for Oak ranges from €5 to €9."),
        (
            {"Option1 Name": "Finish", "Option1 Value": "Oiled", "weight_kg": 2},
            "Oak weighs 2 kg. Finish: Oiled.",
        ),
        ({"station_mins": 7}, "Oak. Station: 7 minutes."),
        ({"closes": "18:30"}, "Oak. Closes: 18:30."),
        ({"stations_over_limit": 8}, "Oak. Stations over limit: 8."),
        ({"national_rate": 3.8}, "The national rate of Oak is 3.8."),
        ({"fee_min_eur": 5}, "The minimum fee of Oak is €5."),
        ({"seasons_won": [3, 4, 5, 6, 9, 10]}, "Oak. Seasons won: 3–6, 9 and 10."),
        ({"sponsor": ["Elm", "Yew"]}, "The sponsors of Oak are Elm and Yew."),
        (
            {"name": "Ada Pike", "birthPlace": "Leeds", "age": 1, "school": "Ash"},
            "Ada Pike was born in Leeds and is 1 year old. Pike's school is Ash.",
        ),
        (
            {"posts": [{"title": "clerk", "firm": "Elm", "from": 2004, "to": 2009, "grade": 3}]},
            "Oak. Post: clerk at Elm from 2004 to 2009 (grade: 3).",
        ),
    ],
)
def test_a_field_is_said_by_its_name_and_its_value(row, expected):
    assert text({"name": "Oak"} | row) == expected


def test_a_fact_is_said_of_its_own_entity():
    game = {"home": {"name": "Alba", "points": 1}, "away": {"name": "Leith", "points": 80, "assists": 2}}
    assert text(game, "{home.name} met {away.name}.", topic="") == (
        "Alba met Leith. Leith had 80 points and 2 assists. Alba had 1 point."
    )
    triples = {"triples": [["Alba", "isPartOf", "Fife"], ["Fife", "capital", "Cupar"]]}
    assert text(triples, topic="@") == "Alba is part of Fife. The capital of Fife is Cupar."


def test_the_archives_format_and_article_are_kept():
    row = {"name": "Gym Shorts", "list_price": 1200}
    style = {"name": {"article": "the"}, "list_price": {"format": "£#,##0"}}
    assert text(row, **style) == "The Gym Shorts are listed at £1,200."


def test_a_text_that_lacks_its_subject_is_opened_with_it():
    assert text(SCARF, "Pick {colors*}.") == "Tarn Scarf is made of wool and Lycra. Pick Blue, Red and Teal."


def test_a_list_is_said_whole_in_place_of_a_part_of_it():
    planned = ("{name} is all {material*}.", "Try {colors}.")
    assert text(SCARF, *planned) == "Tarn Scarf is all Wool and Lycra. It comes in blue, red and teal."


def test_no_pronoun_follows_a_sentence_about_something_else():
    row = {"name": "Oak", "maker": "Elm", "weight_kg": 2}
    assert text(row | {"colors": "Red"}, "{name} weighs {weight_kg} kg.", "{maker} makes it.").endswith(
        "Elm makes it. Oak comes in red."
    )


def test_a_banned_phrase_gives_way_to_the_next():
    assert "comes" not in (written := text(SCARF, edits='ban = ["comes in"]'))
    assert "Blue, Red and Teal" in written


def test_it_has_its_own_source():
    made, facts = script(SCARF)
    assert {span.sources for span in made.explain(facts)[1]} == {("plain wording",)}


def test_the_ways_to_say_a_fact_are_listed():
    row = {"name": "Oak", "bedrooms": 2}
    ways = PlainWording(parts_for(row)).ways_to_say(brief_of(row), 0)
    assert ("has", "{bedrooms}", "bedrooms") in [way.template.terms for way in ways]
    assert all(way.said == {0} for way in ways)


@pytest.mark.parametrize(
    ("language", "row", "expected"),
    [
        (
            "de",
            {"Zimmer": 3, "has_garden": True, "Preis": 1250},
            "Oak hat 3 Zimmer und einen Garten. Der Preis beträgt 1.250.",
        ),
        ("es", {"bedrooms": 1, "precio": 90}, "Oak tiene 1 dormitorio. El precio es de 90."),
        ("fi", {"hinta": 90, "color": "punainen"}, "Oak. Hinta on 90. Väri: punainen."),
        ("pl", {"town": "Borkowo", "has_balcony": False}, "Oak. Miasto: Borkowo. Balkon: nie."),
        ("tr", {"fiyat": 90}, "Oak. Fiyat: 90."),
    ],
)
def test_other_languages(language, row, expected):
    assert text({"name": "Oak"} | row, language=language) == expected


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "fi", "pl", "ru", "ja"])
def test_every_book_says_every_value(language):
    row = SCARF | {"price": 12.5, "bedrooms": 3, "year_built": 1987, "odd_one": "{x} <a|b>", "weight_kg": 7}
    parts, brief = parts_for(row, language), brief_of(row)
    plan = PlainWording(parts).completed(Plan(()), brief, brief.wanted)
    assert plan.said == set(range(len(facts_of(row))))
    assert "{x} <a|b>" in Surface(parts).compile(plan.sentences, brief.facts).text(brief.facts)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ("plain = false", ""),
        ("fields.colors.plain = false", "Tarn Scarf is made of wool and Lycra."),
        ('plain = false\nfields.colors.plain = "is sold in {}"', "Tarn Scarf is sold in Blue, Red and Teal."),
        (
            'fields.colors.plain = "Pick {}!"',
            "Tarn Scarf is made of wool and Lycra. Pick Blue, Red and Teal!",
        ),
    ],
)
def test_an_editor_rewords_it_or_turns_it_off(edits, expected):
    assert text(SCARF, edits=edits) == expected


def test_a_rewording_without_a_place_for_the_value_is_a_fault():
    with pytest.raises(ModelError, match="needs one"):
        text(SCARF, edits='fields.colors.plain = "is {colourful}"')


def test_a_figure_with_a_unit_is_never_a_word():
    row = {"name": "Oak", "weight_kg": 1}
    assert text(row, weight_kg={"format": "words below 10"}) == "Oak weighs 1 kg."


def test_with_no_subject_a_count_still_makes_a_sentence():
    row = {"bedrooms": 1, "has_pool": False, "settings": "eco"}
    assert text(row, topic="") == "There is 1 bedroom, and there is no pool. Settings: eco."


def test_the_archives_unit_gives_way_to_the_rows():
    row, style = {"name": "Oak", "weight": 2}, {"weight": {"scale": " kg"}}
    assert text(row, **style) == "Oak weighs 2 kg."
    assert text(row | {"weight_unit": "lb"}, **style) == "Oak weighs 2 lb."


def test_with_no_texts_each_of_two_sides_has_its_own_figures():
    games = [("Ely", "Ayr", 2, 1), ("Rye", "Usk", 0, 3), ("Ayr", "Rye", 1, 1)]
    rows = [dict(zip(("home", "away", "home_goals", "away_goals"), game, strict=True)) for game in games]
    assert factloom.learn(rows, plain=True).generate(rows[0]).text == "The score was Ely 2, Ayr 1."


@pytest.mark.parametrize(
    ("language", "sentence", "whole"),
    [
        ("de", "zur ausstattung gehören {x} .", True),
        ("de", "zur ausstattung {x} .", False),
        ("pl", "cena wynosi {x} .", True),
        ("pl", "cena {x} .", False),
        ("en", "{name} works for {x} .", True),
        ("en", "the price of {x} .", False),
    ],
)
def test_the_reader_knows_the_verbs_of_plain_wording(language, sentence, whole):
    assert phrase_book(language).has_a_verb(sentence.split()) == whole
