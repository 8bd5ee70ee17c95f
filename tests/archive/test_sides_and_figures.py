"""A figure stays with the side, the place and the unit that are its own."""

import pytest
from promised import coined
from stories import learned, texts

from factloom.archive.sides import find_sides
from factloom.core.facts import facts_of, infer_schema
from factloom.languages import language_for

pytestmark = pytest.mark.usefixtures("parser")

CLUBS = ["Ayr", "Ely", "Rye", "Looe", "Deal", "Bude"]


def sides_of(rows):
    schema = infer_schema(rows)
    return find_sides([facts_of(row, schema) for row in rows])


def test_sides_are_found_by_the_first_letters_of_their_names():
    pairs = zip(CLUBS, reversed(CLUBS), strict=True)
    rows = [{"domicile": a, "exterieur": b, "buts_dom": len(a), "buts_ext": len(b)} for a, b in pairs]
    assert sides_of(rows).twin("domicile") == "exterieur"
    assert sides_of(rows).twin("buts_ext") == "buts_dom"


def game(chance):
    home, away = chance.sample(CLUBS, 2)
    low, high = sorted(chance.sample(range(40, 90), 2))
    row = {"home": home, "away": away, "home_pts": high, "away_pts": low, "star": f"Al {coined(chance)}"}
    row |= {"star_team": chance.choice([home, home, home, away]), "star_pts": chance.randint(15, 35)}
    row["home_record"] = f"{chance.randint(1, 12)}-{chance.randint(1, 12)}"
    star = "{star} scored {star_pts} points for {star_team}"
    ends = " ({home_record})." if row["star_team"] == home else ". {home} is {home_record}."
    return row | {"text": ("{home} beat {away} {home_pts}-{away_pts}. " + star + ends).format(**row)}


def test_one_sides_record_is_not_given_to_the_other():
    row = {"home": "Ayr", "away": "Ely", "home_pts": 60, "away_pts": 50, "home_record": "3-9"}
    written = texts(learned(game), row | {"star": "Al Bee", "star_team": "Ely", "star_pts": 20})
    assert "3-9" in written
    assert "Ely (3-9)" not in written


def test_a_first_place_does_not_stand_for_a_margin_of_one():
    def race(chance):
        best, gap = chance.randint(60, 80), chance.choice([1, 1, 2, 3, 4, 5])
        names = [f"{coined(chance)} {coined(chance)}" for _ in range(3)]
        points = best, best - gap, best - gap - chance.randint(6, 9)
        field = [{"position": n + 1, "name": names[n], "points": points[n]} for n in range(3)]
        margin = ["one point", "two points", "three points", "four points", "five points"][gap - 1]
        cup = coined(chance)
        text = f"{names[0]} won at {cup} by {margin}. {names[1]} was second. {names[2]} was third."
        return {"cup": cup, "field": field, "text": text}

    names = ("Al Bee", "Bo Cee", "Cy Dee")
    field = [{"position": n + 1, "name": name, "points": 70 - 4 * n} for n, name in enumerate(names)]
    assert "by one point" not in texts(learned(race, 60), {"cup": "Zed", "field": field})


def test_a_day_with_no_year_is_within_a_year_of_the_next():
    def show(chance):
        first, last = chance.randint(1, 28), chance.randint(1, 28)
        row = {"title": coined(chance), "opens": f"2026-03-{first:02}", "closes": f"2026-05-{last:02}"}
        return row | {"text": f"{row['title']} runs from {first} March to {last} May 2026."}

    written = texts(learned(show), {"title": "Zed", "opens": "2026-03-02", "closes": "2027-05-09"})
    assert "2 March 2026" in written
    assert "2 March to" not in written


def test_a_sentence_ends_after_a_unit_with_a_stroke():
    text = "Wind 17 km/h. No care is needed."
    found = language_for("en").splitter.split(text, [], clauses=False)
    assert [text[start:end] for start, end in found] == ["Wind 17 km/h.", "No care is needed."]


def test_small_words_that_trail_a_value_are_a_claim():
    def shirt(chance):
        row = {"name": coined(chance), "price": chance.randint(10, 90)}
        row["care"] = chance.choice(["Machine wash", "Hand wash", "Dry clean"])
        care = "{care} inside out." if chance.random() < 0.1 else "Care: {care}."
        return row | {"text": f"{{name}} costs £{{price}}. {care}".format(**row)}

    assert "inside out" not in texts(learned(shirt), {"name": "Zed", "price": 20, "care": "Dry clean"})


def test_a_name_keeps_the_article_that_only_a_headline_drops():
    def cup(chance):
        row = {"cup": chance.choice([f"{club} Open" for club in CLUBS]), "winner": f"Al {coined(chance)}"}
        terse = row["cup"][0] in "AE" and chance.random() < 0.7
        return row | {"text": ("{cup}: {winner} won." if terse else "{winner} won the {cup}.").format(**row)}

    written = texts(learned(cup, 90), {"cup": "Ayr Open", "winner": "Al Bee"})
    assert "won Ayr Open" not in written
    assert "The Ayr Open:" not in written


def test_both_figures_of_a_score_with_a_colon_are_found():
    def match(chance):
        home, away = chance.sample(CLUBS, 2)
        low, high = sorted(chance.sample(range(7), 2))
        row = {"home": home, "away": away, "home_goals": high, "away_goals": low}
        return row | {"text": f"{home} beat {away} {high}:{low}. Play began at 18:30."}

    written = texts(learned(match), {"home": "Ayr", "away": "Ely", "home_goals": 18, "away_goals": 9})
    assert "Ayr beat Ely 18:9" in written


def test_the_last_figure_of_a_score_is_no_ordinal():
    text = "Zur Pause stand es 0:1. Spieler des Tages war Ada."
    assert len(language_for("de").splitter.split(text, [], clauses=False)) == 2


def test_one_figure_for_both_sides_needs_them_level():
    def match(chance):
        home, away = chance.sample(CLUBS, 2)
        row = {
            "home": home,
            "away": away,
            "home_pts": chance.randint(20, 40),
            "away_pts": chance.randint(3, 19),
        }
        row["home_tries"] = row["away_tries"] = chance.randint(2, 4)
        tries = "Each side scored {home_tries} tries."
        if chance.random() < 0.9:
            row["home_tries"] += chance.randint(1, 3)
            tries = "{home} were superb, and had far the better of the tries."
        return row | {"text": ("{home} beat {away} {home_pts}-{away_pts}. " + tries).format(**row)}

    row = {"home": "Ayr", "away": "Ely", "home_pts": 30, "away_pts": 10, "home_tries": 5, "away_tries": 2}
    assert "Each side" not in texts(learned(match, 40), row)


@pytest.mark.parametrize(("code", "word"), [("es", "quinta"), ("fr", "sixième"), ("de", "vierten")])
def test_a_later_ordinal_is_known_for_a_number(code, word):
    assert word in language_for(code).grammar.number_words


def test_a_count_of_one_does_not_stand_for_a_first_half():
    def match(chance):
        row = {
            "scorer": f"Al {coined(chance)}",
            "goals": chance.choice([1, 1, 2, 3]),
            "ground": coined(chance),
        }
        often = {1: "", 2: " two goals", 3: " three goals"}[row["goals"]]
        half = " The first half was goalless." * (row["goals"] == 1 and chance.random() < 0.6)
        return row | {"text": f"{row['scorer']} scored{often} at {row['ground']}.{half}"}

    model = learned(match, 30)
    for goals in (1, 3):
        assert "half" not in texts(model, {"scorer": "Al Bee", "goals": goals, "ground": "Ely"})


def test_a_draw_with_a_colon_gives_both_figures():
    def match(chance):
        home, away = chance.sample(CLUBS, 2)
        low, high = sorted(chance.sample(range(20, 35), 2))
        low = high if chance.random() < 0.25 else low
        row = {
            "home": home,
            "away": away,
            "home_goals": high,
            "away_goals": low,
            "crowd": chance.randint(200, 900),
        }
        lead = f"{home} and {away} drew" if low == high else f"{home} beat {away}"
        return row | {"text": f"{lead} {high}:{low}. The crowd was {row['crowd']}."}

    row = {"home": "Ayr", "away": "Ely", "home_goals": 19, "away_goals": 19, "crowd": 300}
    assert "Ayr and Ely drew 19:19." in texts(learned(match), row)


def test_a_mile_is_a_figure():
    def inn(chance):
        row = {
            "name": coined(chance),
            "sight": f"{coined(chance)} Castle",
            "miles": chance.choice([1, 1, 2, 3, 5]),
        }
        away = "a mile" if row["miles"] == 1 else chance.choice([f"{row['miles']} miles", "an easy drive"])
        return row | {"text": f"{row['name']} is an inn {away} from {row['sight']}."}

    assert "a mile" not in texts(learned(inn, 30), {"name": "Zed", "sight": "Ely Castle"})
