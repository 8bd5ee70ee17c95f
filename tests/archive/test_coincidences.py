"""In these invented archives, a word goes with one field for a reason that lies in another."""

import re

import pytest
from promised import coined
from stories import learned, texts

TEAMS = ["Ely", "Ayr", "Rye", "Diss", "Wick", "Looe"]


@pytest.fixture(scope="module")
def matches(parser):
    def match(chance):
        home, away = chance.sample(TEAMS, 2)
        winner, loser = chance.sample([home, away], 2)
        margin, unit = chance.randint(2, 9), chance.choice(["runs", "wickets"])
        row = {"home": home, "away": away, "winner": winner, "margin": margin, "unit": unit}
        return row | {"text": f"{winner} {chance.choice(['beat', 'defeated'])} {loser} by {margin} {unit}."}

    return learned(match)


@pytest.mark.parametrize(("winner", "loser"), [("Ely", "Ayr"), ("Ayr", "Ely")])
def test_no_team_beats_itself(matches, winner, loser):
    written = texts(matches, {"home": "Ely", "away": "Ayr", "winner": winner, "margin": 4, "unit": "runs"})
    assert {*re.findall(r"(\w+) (?:beat|defeated) (\w+)", written)} == {(winner, loser)}


def test_a_plural_value_after_a_figure_of_one_is_singular(matches):
    written = texts(matches, {"home": "Ely", "away": "Ayr", "winner": "Ely", "margin": 1, "unit": "runs"})
    assert "by 1 run." in written and "1 runs" not in written


@pytest.fixture(scope="module")
def pets(parser):
    def pet(chance):
        species, sex = chance.choice(["cat", "dog"]), chance.choice("MF")
        row = {"name": coined(chance), "species": species, "sex": sex, "centre": chance.choice(TEAMS)}
        row |= {"neutered": "Y" if chance.random() < 0.85 else "N", "ok_kids": chance.choice(["12+", "none"])}
        he, house = "He" if sex == "M" else "She", "kennels are" if species == "dog" else "cattery is"
        opening = chance.choice(
            [f"Our {{centre}} {house} home to {{name}}.", *["{name} is in {centre}."] * 5]
        )
        state = chance.choice(
            ["is neutered"] if row["neutered"] == "Y" else ["is not yet neutered", "will need to be neutered"]
        )
        kids = "can live with children aged 12 and over" if row["ok_kids"] == "12+" else "needs a quiet home"
        state = chance.choice([f"{he} {state}.", f"{row['name']} {state}."])
        return row | {"text": f"{opening.format(**row)} {state} {he} {kids}."}

    return learned(pet, 70)


PET = {"name": "Zed", "species": "cat", "sex": "F", "centre": "Ely", "neutered": "Y", "ok_kids": "12+"}


def test_a_sentence_with_a_gendered_pronoun_is_no_way_to_say_the_sex(pets):
    assert "is neutered" in pets.generate(PET).text
    assert "is neutered" not in texts(pets, PET | {"neutered": "N"}) + texts(pets, PET | {"neutered": None})


def test_a_noun_after_a_possessive_keeps_to_its_sort_of_row(pets):
    assert "kennels" not in texts(pets, PET)


def test_a_value_that_is_said_in_two_parts_keeps_both(pets):
    assert {*re.findall(r"aged 12[^.]*", texts(pets, PET))} == {"aged 12 and over"}


def test_also_needs_the_likeness_that_it_had(parser):
    def report(chance):
        grade, before = chance.choices(["good", "poor", "fair"], k=2)
        row = {
            "school": coined(chance),
            "grade": grade,
            "prev_grade": before,
            "year": chance.randint(2001, 2020),
        }
        also = grade == before and chance.random() < 0.5
        return row | {
            "text": f"{row['school']} is rated {grade}. "
            + (
                f"It was also rated {before} in {row['year']}."
                if also
                else f"In {row['year']} the grade was {before}."
            )
        }

    row = {"school": "Elm", "grade": "poor", "prev_grade": "good", "year": 2019}
    assert "also" not in texts(learned(report, 60), row)


def test_an_outcome_that_only_leaves_cells_empty_is_said(parser):
    def lot(chance):
        row = {"lot": coined(chance), "estimate": chance.randint(100, 900), "result": "sold"}
        if chance.random() < 0.8:
            row["price"], news = chance.randint(1000, 2000), "fetched £{price}"
        else:
            row["result"], news = (
                "unsold",
                chance.choice(["failed to sell", "found no takers", "went unsold"]),
            )
        return row | {"text": f"{{lot}} {news}. The estimate was £{{estimate}}.".format(**row)}

    model, row = learned(lot, 70), {"lot": "Zed", "estimate": 500}
    assert "unsold" in model.generate(row | {"result": "unsold"}).text
    assert "withdrawn" in model.generate(row | {"result": "withdrawn"}).text
    assert "sold" not in model.generate(row | {"result": "sold", "price": 1500}).text


def test_a_word_that_a_name_cuts_short_is_its_label(parser):
    def report(chance):
        row = {"school": coined(chance), "rate": chance.randint(80, 99), "nat_rate": chance.randint(60, 79)}
        tail = chance.choice([", against {nat_rate}% nationally.", ", above the national {nat_rate}%."])
        return row | {"text": f"The rate at {{school}} is {{rate}}%{tail}".format(**row)}

    assert "national" in learned(report).generate({"school": "Elm", "rate": 90, "nat_rate": 70}).text


def test_a_noun_that_a_value_is_never_printed_without_stays(parser):
    def bulletin(chance):
        row = {"river": coined(chance), "level": chance.randint(2, 9)}
        row["severity"] = chance.choice(["alert", "warning", "none"])
        news = [
            "We have issued a flood {severity}.",
            {"alert": "Be prepared.", "warning": "Act now."}.get(row["severity"]),
        ][chance.random() < 0.35]
        news = "There is no cause for concern." if row["severity"] == "none" else news
        return row | {"text": f"{{river}} stands at {{level}} metres. {news}".format(**row)}

    assert "a flood alert" in texts(learned(bulletin, 70), {"river": "Esk", "level": 4, "severity": "alert"})
