"""In these invented archives, a pronoun does not mean the name that the texts open with."""

import re

import pytest
from promised import coined
from stories import all_ways, learned, texts, told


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


@pytest.mark.parametrize("method", ["baseline", "ranker", "chart"])
def test_no_method_puts_the_products_pronoun_after_the_firm(launches, method):
    text = launches.generate(LAUNCH | {"product": None}, method=method).text
    assert "Orbo is in Ely." in text and "It " not in text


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


SCHOOL = {"school": "Orbo", "pupils": 500, "boarders": 150, "teachers": 60, "parttime": 9}
PARTS = re.compile(r"(\w+)\. (\d+) (?:of them|are)")


@pytest.fixture(scope="module")
def schools(parser):
    sentences = (
        "{school} has {pupils} pupils.",
        "Of these, {boarders} are boarders.|{boarders} of them are boarders.",
        "It employs {teachers} teachers.",
        "{parttime} of them work part time.",
    )
    return told(
        sentences, school=(), pupils=(300, 900), boarders=(100, 200), teachers=(40, 90), parttime=(5, 20)
    )


def test_a_part_follows_its_own_whole(schools):
    assert {*PARTS.findall(all_ways(schools, SCHOOL))} == {("pupils", "150"), ("teachers", "9")}


@pytest.mark.parametrize("method", ["baseline", "ranker", "chart"])
@pytest.mark.parametrize("gap", [{}, {"pupils": None}, {"teachers": None}])
def test_no_method_puts_a_part_after_another_whole(schools, method, gap):
    text = schools.generate(SCHOOL | gap, method=method).text
    assert "Orbo" in text and {*PARTS.findall(text)} <= {("pupils", "150"), ("teachers", "9")}


def test_there_is_the_place_that_it_was_in_the_archive(parser):
    sentences = (
        "{name} was born in {town}.",
        "{name} moved to {city}.",
        "{name} opened {shops} shops there.",
    )
    model = told(sentences, name=(), town=(), city=(), shops=(2, 9))
    written = all_ways(model, {"name": "Zed", "town": "Ayr", "city": "Ely", "shops": 4})
    assert {*re.findall(r"(\w+)\. \w+ opened 4 shops there", written)} == {"Ely"}


def test_a_wording_for_two_fields_keeps_its_place(parser):
    sentences = (
        "{firm} sold {cars} cars in {year}.",
        "It made £{profit}m.",
        "It sold {old_cars} cars in {old_year}.",
        "It made £{old_profit}m.",
    )
    figures = {"cars": (100, 900), "old_cars": (100, 900), "profit": (10, 99), "old_profit": (10, 99)}
    model = told(sentences, firm=(), year=(2015, 2024), old_year=(2000, 2014), **figures)
    row = {
        "firm": "Orbo",
        "cars": 500,
        "year": 2020,
        "profit": 60,
        "old_cars": 200,
        "old_year": 2010,
        "old_profit": 20,
    }
    assert {*re.findall(r"(\w+)\. \w+ made £(\d+)m", all_ways(model, row))} == {
        ("2020", "60"),
        ("2010", "20"),
    }


def test_what_is_only_planned_is_neither_done_nor_had(parser):
    sentences = ("{firm} may cut {jobs} jobs and close {sites} sites.", "{firm} employs {staff} people.")
    model = told(sentences, firm=(), jobs=(100, 900), sites=(2, 9), staff=(1000, 9000))
    written = all_ways(model, {"firm": "Orbo", "jobs": 300, "sites": 4, "staff": 4000})
    assert "may cut 300 jobs and close 4 sites" in written
    assert not re.search("people and close|ha[sd] 4 sites", written)


def test_a_relative_clause_keeps_its_fact_from_the_topic(parser):
    model = told(
        ("{firm} owns {brand}, which has {stores} stores.", "{firm} has {staff} staff."),
        firm=(),
        brand=(),
        stores=(5, 90),
        staff=(100, 900),
    )
    written = texts(model, {"firm": "Orbo", "stores": 30, "staff": 400})
    assert "30" in written and not re.search("(Orbo|It) has 30", written)


def test_the_firm_is_the_one_that_was_bought(parser):
    sentences = ("{buyer} has bought {target}.", "The firm has {staff} staff.", "{buyer} is based in {town}.")
    model = told(sentences, buyer=(), target=(), staff=(100, 900), town=())
    written = all_ways(model, {"buyer": "Orbo", "target": "Zed", "staff": 300, "town": "Ely"})
    assert {*re.findall(r"(\w+)\. The firm has", written)} == {"Zed"}


def test_what_is_said_of_another_name_is_not_plainly_the_topics(parser):
    sentences = ("{buyer} has bought {target}.", "{target} was founded in {year}.", "{buyer} is in {town}.")
    model = told(sentences, buyer=(), target=(), year=(1950, 2010), town=())
    written = texts(model, {"buyer": "Orbo", "year": 1990, "town": "Ely"})
    assert "The year is 1990" in written and "of Orbo" not in written
