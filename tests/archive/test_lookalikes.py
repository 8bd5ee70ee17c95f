"""In these invented archives, a value is easily taken for another that equals it or is a part of it."""

import re

import pytest
from promised import coined
from stories import learned, texts


def match(chance):
    home, away = coined(chance), coined(chance)
    row = {
        "home": home,
        "away": away,
        "home_score": chance.randint(9, 50),
        "away_score": chance.randint(3, 40),
    }
    sides = sorted([(row["home_score"], home), (row["away_score"], away)], reverse=True)
    (most, winner), (least, loser) = sides
    row |= {"best": coined(chance), "best_team": winner if chance.random() < 0.8 else loser}
    verb = "drew with" if most == least else "beat"
    return row | {"text": f"{winner} {verb} {loser} {most}-{least}. {row['best']} was the top scorer."}


@pytest.mark.parametrize("best_team", ["Ely", "Ayr"])
def test_the_winner_is_not_whichever_side_another_field_names(parser, best_team):
    row = {"home": "Ely", "away": "Ayr", "home_score": 12, "away_score": 30, "best": "Orbo"}
    written = texts(learned(match, 30), row | {"best_team": best_team})
    assert {*re.findall(r"\w+ beat \w+ [\d-]+", written)} == {"Ayr beat Ely 30-12"}


def jogo(chance):
    row = {"mandante": coined(chance), "visitante": coined(chance)}
    row |= {"gols_mandante": chance.randint(0, 3), "gols_visitante": chance.randint(0, 2)}
    sides = [(row["gols_mandante"], row["mandante"]), (row["gols_visitante"], row["visitante"])]
    (most, winner), (least, loser) = sorted(sides, reverse=True)
    verb = "empatou com" if most == least else chance.choice(["venceu"] * 8 + ["bateu"])
    return row | {"text": f"{winner} {verb} {loser} por {most} a {least}."}


@pytest.mark.parametrize(
    ("goals", "said"),
    [((0, 2), "Ayr (venceu|bateu) Ely por 2 a 0"), ((1, 1), r"\w+ empatou com \w+ por 1 a 1")],
)
def test_a_score_of_small_figures_decides_the_verb(goals, said):
    row = {"mandante": "Ely", "visitante": "Ayr", "gols_mandante": goals[0], "gols_visitante": goals[1]}
    assert re.fullmatch(rf"({said}\. ?)+", texts(learned(jogo, 30, language="pt"), row))


def house(chance):
    row = {
        "address": coined(chance),
        "baths_full": chance.randint(2, 6),
        "baths_half": chance.choice([0, 0, 1]),
    }
    baths = row["baths_full"] + row["baths_half"] / 2
    row["price"] = chance.randint(200, 900)
    return row | {"text": f"{row['address']} has {baths:g} baths. It costs ${row['price']}."}


def test_a_part_of_a_count_is_not_given_as_the_whole(parser):
    model, row = learned(house, 40), {"address": "Elm", "baths_full": 3, "price": 300}
    assert "Elm has 3 baths." in texts(model, row | {"baths_half": 0})
    assert "3 baths" not in texts(model, row | {"baths_half": 1})


def test_a_code_takes_the_ending_of_its_place():
    def story(chance):
        row = {"modell": coined(chance), "farbe": chance.choice(["rot", "blau", "grün", "schwarz"])}
        if chance.random() < 0.5:
            return row | {"text": "{modell} ist ein {farbe}es Rad.".format(**row)}
        row["farbe"] = chance.choice([row["farbe"], "grau"])
        return row | {"text": "{modell} ist das {farbe}e Rad.".format(**row)}

    model = learned(story, 60, language="de")
    written = " ".join(texts(model, {"modell": "Elm", "farbe": farbe}) for farbe in ("grau", "rot"))
    assert "grau" in written and not re.search(r"ein \w+e Rad|das \w+es Rad", written)


def test_the_town_of_a_listing_is_not_what_it_is_about(parser):
    def story(chance):
        row = {"town": coined(chance), "rooms": chance.randint(2, 9), "rent": chance.randint(500, 990)}
        return row | {
            "text": "In {town} we offer a flat. It has {rooms} rooms. It costs £{rent}.".format(**row)
        }

    written = texts(learned(story), {"town": "Ely", "rooms": 3, "rent": 700})
    assert "has 3 rooms" in written and not re.search("Ely (has|costs)", written)


def test_an_archive_with_no_subject_is_learned_in_a_language_that_capitalises():
    def story(chance):
        row = {"gewicht": chance.randint(7, 30), "preis": chance.randint(300, 900)}
        return row | {"text": "Es wiegt {gewicht} kg. Es kostet {preis} Euro.".format(**row)}

    assert (
        learned(story, language="de").generate({"gewicht": 9, "preis": 400}).text
        == "Es wiegt 9 kg. Es kostet 400 Euro."
    )


def test_a_count_in_words_is_a_value_in_russian():
    def story(chance):
        count = chance.randint(5, 9)
        word = ("пять", "шесть", "семь", "восемь", "девять")[count - 5]
        row = {"город": coined(chance), "школы": count}
        return row | {"text": f"{row['город']} имеет {word} школ."}

    written = texts(learned(story, language="ru"), {"город": "Elm", "школы": 10})
    assert re.search("имеет (десять|10) школ", written) and not re.search("пять|шесть|семь|девять", written)
