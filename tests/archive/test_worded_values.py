"""Invented archives that give a value in their own words: as a set sentence, a formula or a translation."""

import csv
import random

import pytest
from promised import coined
from stories import learned, texts

import factloom


def event(chance):
    row = {"title": coined(chance), "price": chance.choice([0, 5, 8, 12]), "hall": coined(chance)}
    row |= {"min_age": chance.choice([8, 12, 16, 18]), "wheelchair": chance.choice(["yes", "no"])}
    parts = (
        "{title} comes to {hall}.",
        "Tickets cost £{price}." if row["price"] else "There is no charge.",
        "It suits ages {min_age} and over." if row["min_age"] < 18 else "Adults only.",
        "The venue is accessible." if row["wheelchair"] == "yes" else "Sorry, there is no step-free access.",
    )
    return row | {"text": " ".join(parts).format(**row)}


EVENT = {"title": "Elm", "hall": "Orbo", "price": 0, "min_age": 18, "wheelchair": "no"}
SAID = "Elm comes to Orbo. There is no charge. Adults only. Sorry, there is no step-free access."


@pytest.fixture(scope="module")
def events(parser):
    return learned(event, 70)


def test_a_set_sentence_says_its_value(events):
    result = events.generate(EVENT, variety=0)
    assert (result.text, result.status, result.context) == (SAID, "complete", ())


def test_a_value_beyond_a_set_sentence_is_printed(events):
    written = texts(events, EVENT | {"min_age": 21})
    assert "21" in written and "Adults" not in written


def test_check_holds_a_set_sentence_against_its_row(events):
    assert events.check(EVENT, SAID).ok
    assert [finding.field for finding in events.check(EVENT | {"min_age": 8}, SAID).contradicted] == [
        "min_age"
    ]


def test_a_fragment_that_many_texts_have_is_the_house_style(parser):
    def story(chance):
        row = {"name": coined(chance), "places": chance.randint(2, 40)}
        left = "Hurry, only {places} places left!" if row["places"] < 10 else "{places} places are available."
        return row | {"text": f"{{name}} is a class. {left}".format(**row)}

    assert "Hurry, only 4 places left!" in texts(learned(story, 70), {"name": "Elm", "places": 4})


def test_a_figure_that_is_told_only_when_small_is_told_then(parser):
    def story(chance):
        row = {"name": coined(chance), "price": chance.randint(20, 90), "left": chance.randint(2, 80)}
        return row | {
            "text": ("{name} costs £{price}." + " Only {left} left!" * (row["left"] < 10)).format(**row)
        }

    model, row = learned(story, 110), {"name": "Elm", "price": 30}
    assert model.generate(row | {"left": 5}, variety=0).text.startswith("Elm costs £30. Only 5 left")
    assert model.generate(row | {"left": 50}).text == "Elm costs £30."


def test_the_noun_of_a_compound_is_not_counted(parser):
    def story(chance):
        row = {"name": coined(chance), "beds": chance.choice([1, 1, 1, 2, 3]), "town": coined(chance)}
        counted = "{name} in {town} has {beds} bedroom" + "s" * (row["beds"] > 1) + "."
        compound = chance.random() < 0.2
        return row | {
            "text": ("{name} is a {beds}-bedroom flat in {town}." if compound else counted).format(**row)
        }

    written = texts(learned(story, 120), {"name": "Elm", "beds": 3, "town": "Ely"})
    assert "a 3-bedroom flat" in written and "3 bedroom." not in written


def test_the_items_of_a_list_are_translated_as_the_archive_does(tmp_path):
    words = {"pool": "piscina", "gym": "palestra", "spa": "centro benessere", "parking": "parcheggio"}

    def story(chance):
        items = chance.sample(sorted(words), chance.randint(1, 3))
        *first, last = (words[item] for item in items)
        name, listed = coined(chance), " e ".join(filter(None, (", ".join(first), last)))
        return name, ";".join(items), f"{name} offre {listed}."

    chance = random.Random(19)
    with (tmp_path / "hotels.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "amenities", "text"), *(story(chance) for _ in range(80))])
    with pytest.warns(UserWarning, match="is read as lists"):
        model = factloom.learn(tmp_path / "hotels.csv", language="it", offline=True)
    result = model.generate({"name": "Elmo", "amenities": ["spa", "gym"]}, variety=0)
    assert result.text == "Elmo offre centro benessere e palestra."


def test_an_english_column_is_named_by_its_translation():
    def story(chance):
        row = {"name": coined(chance), "price": chance.randint(20, 900), "height_cm": chance.randint(40, 190)}
        height = chance.choice(
            ["{name} mesure {height_cm} cm de haut.", "{name} a une hauteur de {height_cm} cm."]
        )
        price = chance.choice(
            ["Prix : {price} €.", "Le tout est vendu {price} €.", "Le tout vaut {price} €."]
        )
        return row | {"text": f"{height} {price}".format(**row)}

    written = texts(learned(story, 80, language="fr"), {"name": "Jade", "price": 50, "height_cm": 80})
    assert "Prix : 50 €." in written and "mesure 80 cm de haut." in written and "mesure 80 cm." not in written


def test_a_thing_keeps_its_pronoun_but_a_person_does_not():
    def story(chance, field):
        row = {field: chance.choice(["Orbo", "Elmo", "Tava"]), "jaar": chance.randint(1990, 2020)}
        row["prijzen"] = chance.randint(2, 9)
        return row | {"text": f"Dit is {row[field]} uit {row['jaar']}. Hij heeft {row['prijzen']} prijzen."}

    for field, kept in (("merk", True), ("surname", False)):
        model = learned(lambda chance, field=field: story(chance, field), language="nl")
        assert ("Hij heeft" in texts(model, {field: "Orbo", "jaar": 2001, "prijzen": 3})) == kept


def test_a_list_with_an_unknown_code_is_not_given_in_part(parser):
    colours = {"rd": "red", "bl": "blue", "gn": "green"}

    def story(chance):
        row = {
            "name": coined(chance),
            "price": chance.randint(20, 90),
            "colours": chance.sample([*colours], 2),
        }
        said = " and ".join(colours[code] for code in row["colours"])
        return row | {"text": f"{row['name']} costs £{row['price']}. It comes in {said}."}

    result = learned(story).generate({"name": "Elm", "price": 30, "colours": ["rd", "xq"]}, variety=0)
    assert (result.text, result.status) == ("Elm costs £30.", "partial")
