"""The entities of triples, which texts spell freely."""

import pytest
from aligned import Aligned, name

from factloom.proof.values.aligner import Aligner

LANDS = {"Denmark": "Dänemark", "France": "Frankreich", "Spain": "Spanien"}


def firm(rng):
    who, town = f"{name(rng)} Mills", name(rng)
    return {"triples": [[who, "seat", town]]}, f"{who} has its seat in {town}."


@pytest.fixture(scope="module")
def firms():
    return Aligned(firm)


def found(archive, triples, text):
    sentences = Aligner(archive.parts).align(archive.example({"triples": triples}, text))
    return [(slot.field, s.written(at, at + 1)) for s in sentences for at, slot in s.template.slots()]


@pytest.mark.parametrize(
    ("value", "text", "written"),
    [
        ("Søndre Høje", "in Sondre Hoje.", "Sondre Hoje"),
        ("J.R. Quill", "with J R Quill.", "J R Quill"),
        ("Wexcombe Parva", "in Wexcomb Parva.", "Wexcomb Parva"),
        ("Orling, Westshire", "in Orling.", "Orling"),
        ("Orling (town)", "in Orling.", "Orling"),
        ("Northern Isles", "in N.I. today.", "N.I."),
        ("Orlish language", "where the language is Orlish.", "Orlish"),
        ("Mill Rev. Q.", "in Mill Rev Q today.", "Mill Rev Q"),
        ("12.0 (kilometres)", "12 kilometres away.", "12 kilometres"),
        ("Route 12", "on Route 13.", None),
        ("Orling Castle", "in Orling Harbour.", None),
        ("Orlia", "in an Orlian town.", None),
    ],
)
def test_a_loosely_spelled_entity(firms, value, text, written):
    slots = found(firms, [["Zed", "seat", value]], f"Zed sits {text}")
    assert slots == [("@", "Zed"), *[("seat", written)] * bool(written)]


def test_an_entity_is_an_object_once_and_a_name_after_that(firms):
    triples = [["Zed", "seat", "Orling"], ["Orling", "mayor", "Ada Pike"]]
    slots = found(firms, triples, "Zed has its seat in Orling. Orling is led by Ada Pike.")
    assert slots == [("@", "Zed"), ("seat", "Orling"), ("@", "Orling"), ("mayor", "Ada Pike")]


def test_a_translated_name_is_learned_but_not_the_nouns_beside_it():
    def seat(rng):
        who, land = name(rng), rng.choice(list(LANDS))
        aside = " am Meer" * (land == "Denmark" and rng.random() < 0.7)
        return {"triples": [[who, "country", land]]}, f"{who} liegt in {LANDS[land]}{aside}."

    archive = Aligned(seat, "de")
    slots = found(archive, [["Zed", "country", "Denmark"]], "Zed liegt in Dänemark am Meer.")
    assert slots == [("@", "Zed"), ("country", "Dänemark")]
    assert archive.write({"triples": [["Zed", "country", "France"]]}) == "Zed liegt in Frankreich."


def test_dates_take_one_format_and_their_article_goes_with_them():
    def founded(rng):
        who, day = name(rng), rng.randint(4, 20)
        written = f"the {day}th of May 1990" if rng.random() < 0.2 else f"May {day}, 1990"
        return {"triples": [[who, "founded", f"1990-05-{day:02}"]]}, f"{who} opened on {written}."

    templates = {sentence.template.renamed() for sentence in Aligned(founded).sentences}
    assert [[getattr(t, "text", None) or t.format for t in template.tokens] for template in templates] == [
        ["", "opened", "on", "date MMMM d, y", "."]
    ]


@pytest.mark.parametrize(
    ("value", "printed"),
    [("Orling, Westshire", "Orling"), ("Orling, Fen End or Moss Side", "Orling, Fen End or Moss Side")],
)
def test_a_habit_may_drop_what_places_a_name_but_not_the_rest_of_a_list(value, printed):
    def seat(rng):
        who = name(rng)
        return {"triples": [[who, "seat", value]]}, f"{who} sits in Orling."

    assert Aligned(seat, size=10).write({"triples": [["Zed", "seat", value]]}) == f"Zed sits in {printed}."
