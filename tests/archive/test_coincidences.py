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


def test_one_mention_serves_two_equal_fields_where_writers_give_it_once(parser):
    months = ["March", "April", "May", "June", "July"]

    def plant(chance):
        first, last = sorted(chance.choices(range(5), k=2))
        row = {"name": coined(chance), "bloom_from": months[first], "bloom_to": months[last]}
        row["light"] = chance.choice(["sun", "shade"])
        when = f"in {months[first]}" if first == last else f"from {months[first]} to {months[last]}"
        row |= {"ht": chance.choice([30, 45, 60, 90]), "width": chance.choice([30, 45, 60, 90])}
        same = row["ht"] == row["width"]
        size = "Height and width {width} cm." if same else "Height {ht} cm, width {width} cm."
        return row | {"text": f"{{name}} grows in {{light}}. It flowers {when}. {size}".format(**row)}

    model, row = (
        learned(plant, 60),
        {"name": "Zed", "light": "sun", "bloom_from": "May", "ht": 45, "width": 45},
    )
    once = model.generate(row | {"bloom_to": "May"})
    assert re.fullmatch(r"Zed grows in sun. It flowers in May. Height [^.]* 45 cm.", once.text)
    assert model.check(row | {"bloom_to": "May"}, once.text).ok
    apart = texts(model, row | {"bloom_to": "July", "width": 30})
    assert "flowers in" not in apart and "Height 45 cm, width 30 cm." in apart


@pytest.mark.parametrize(
    ("before", "verb"), [(4, "stayed at"), (9, "climbed to"), (2, "slipped to"), (None, "")]
)
def test_a_rank_is_compared_with_one_that_is_never_printed(parser, before, verb):
    def film(chance):
        row = {"film": coined(chance), "rank": chance.randint(1, 9), "sites": chance.randint(100, 700)}
        row["last_rank"] = last = max(1, row["rank"] + chance.randint(-1, 1))
        moved = "stayed at" if last == row["rank"] else "climbed to" if last > row["rank"] else "slipped to"
        return row | {
            "text": f"{row['film']} {moved} number {row['rank']}. It played at {row['sites']} sites."
        }

    written = texts(learned(film), {"film": "Zed", "rank": 4, "last_rank": before, "sites": 300})
    assert {*re.findall("stayed at|climbed to|slipped to", written)} == {verb} - {""}


def test_only_the_home_side_wins_at_home(parser):
    def match(chance):
        (home, away), (ours, theirs) = chance.sample(TEAMS, 2), chance.sample(range(70, 120), 2)
        where = chance.choice(["", " at home"])
        won = (
            f"{home} beat {away} {ours}-{theirs}{where}."
            if ours > theirs
            else f"{away} beat {home} {theirs}-{ours}."
        )
        return {"home": home, "away": away, "home_points": ours, "away_points": theirs, "text": won}

    model, row = learned(match, 80), {"home": "Ely", "away": "Ayr"}
    assert "at home" in texts(model, row | {"home_points": 99, "away_points": 80})
    assert "at home" not in texts(model, row | {"home_points": 80, "away_points": 99})
