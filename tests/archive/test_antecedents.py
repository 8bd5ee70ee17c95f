"""In these invented archives, a pronoun does not mean the name that the texts open with."""

import re

import pytest
from promised import coined
from stories import learned, texts


def launch(chance):
    row = {"firm": coined(chance), "product": coined(chance), "town": coined(chance)}
    row |= {"price": chance.randint(20, 99), "weight": chance.randint(100, 999)}
    text = (
        "{firm} has launched the {product}. It costs £{price}. It weighs {weight} grams. {firm} is in {town}."
    )
    return row | {"text": text.format(**row)}


LAUNCH = {"firm": "Orbo", "product": "Zed", "town": "Ely", "price": 50, "weight": 300}


@pytest.fixture(scope="module")
def launches(parser):
    return learned(launch)


def test_the_archives_own_run_of_pronouns_stays(launches):
    said = "Orbo has launched the Zed. It costs £50. It weighs 300 grams. Orbo is in Ely."
    assert launches.generate(LAUNCH, variety=0).text == said
    assert launches.generate(LAUNCH | {"price": None}, variety=0).text == said.replace("It costs £50. ", "")


@pytest.mark.parametrize("gap", [{}, {"product": None}, {"price": None}, {"town": None}])
def test_what_is_said_of_the_product_is_never_said_of_the_firm(launches, gap):
    written = texts(launches, LAUNCH | gap)
    assert "300" in written
    assert not re.search(r"Orbo (costs|weighs|has a)|(of|for) Orbo|Ely\. It|It is in|Orbo\. ", written)


def test_a_name_with_nothing_said_of_it_gets_its_label(launches):
    assert "firm is Orbo" in launches.generate(LAUNCH | {"product": None, "town": None}).text


def test_a_price_in_the_firms_own_sentence_is_not_the_firms_price(parser):
    def story(chance):
        row = {"firm": coined(chance), "product": coined(chance), "price": chance.randint(20, 99)}
        end = chance.choice([" at £{price}.", ". It costs £{price}."])
        return row | {"text": ("{firm} has launched the {product}" + end).format(**row)}

    assert "Orbo costs" not in texts(learned(story), {"firm": "Orbo", "price": 50})


def test_he_is_the_player_and_not_the_club(parser):
    def story(chance):
        row = {"club": coined(chance), "player": f"{coined(chance)} {coined(chance)}"}
        row["goals"] = chance.randint(2, 30)
        return row | {
            "text": "{club} have signed {player}. He scored {goals} goals last season.".format(**row)
        }

    text = learned(story).generate({"club": "Orbo", "player": "Al Zed", "goals": 12}).text
    assert text == "Orbo have signed Al Zed. Al Zed scored 12 goals last season."


def test_it_is_the_road_and_not_the_driver(parser):
    def story(chance):
        row = {"driver": coined(chance), "road": coined(chance), "hospital": coined(chance)}
        row["hours"] = chance.randint(2, 9)
        text = (
            "{driver} was hurt on {road}. It was closed for {hours} hours. {driver} was taken to {hospital}."
        )
        return row | {"text": text.format(**row)}

    model, row = learned(story), {"driver": "Zed", "road": "Elm", "hospital": "Ely", "hours": 3}
    written = " ".join(texts(model, row | gap) for gap in ({}, {"road": None}, {"hours": None}))
    assert "It was closed" in written and not re.search("Zed was closed|It was taken", written)


def test_it_is_the_topic_where_texts_also_say_so_by_name(parser):
    def story(chance):
        row = {"firm": coined(chance), "target": coined(chance), "staff": chance.randint(20, 900)}
        who = chance.choice(["It", row["firm"]])
        return row | {
            "text": f"{row['firm']} has bought {row['target']}. {who} now employs {row['staff']} people."
        }

    assert learned(story).generate({"firm": "Orbo", "staff": 40}).text == "Orbo now employs 40 people."


def test_a_town_is_only_the_setting_in_any_language():
    def story(chance):
        row = {"stadt": coined(chance), "zimmer": chance.randint(2, 9), "preis": chance.randint(500, 990)}
        text = "In {stadt} steht ein Haus. Es hat {zimmer} Zimmer. Es kostet {preis} Euro."
        return row | {"text": text.format(**row)}

    written = texts(learned(story, language="de"), {"stadt": "Ely", "zimmer": 3, "preis": 700})
    assert "3 Zimmer" in written and not re.search("Ely (hat|kostet)", written)
