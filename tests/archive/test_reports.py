"""In these invented archives a fact is only somebody's word, or only a limit."""

import re

from stories import all_ways, texts, told


def test_an_allegation_is_never_stated_outright(parser):
    sentences = (
        "{name} was arrested in {town}.",
        "Prosecutors say {name} used {accounts} accounts.|{name} allegedly used {accounts} accounts.",
    )
    model = told(sentences, name=(), town=(), accounts=(2, 9))
    written = all_ways(model, {"name": "Zed", "town": "Ely", "accounts": 4})
    assert {*re.findall(r"(?:^|\. )([\w ]+) 4 accounts", written)} == {
        "Prosecutors say Zed used",
        "Zed allegedly used",
    }


def test_a_claim_is_not_told_without_who_makes_it(parser):
    sentences = ("{firm} employs {staff} people.", "{union} claims that {firm} made £{profit}m.")
    model = told(sentences, firm=(), staff=(100, 900), union=(), profit=(10, 99))
    written = all_ways(model, {"firm": "Orbo", "staff": 400, "union": "Elm", "profit": 60})
    assert "Elm claims that Orbo made £60m" in written
    assert not re.search("(?<!that )(Orbo|It) (made|has a profit)", written)


def test_a_limit_keeps_its_words(parser):
    sentences = (
        "{ward} saw {patients} patients.",
        "{late} waited more than {hours} hours.|{late} waited over {hours} hours.",
    )
    model = told(sentences, ward=(), patients=(200, 900), late=(20, 99), hours=(2, 12))
    written = texts(model, {"ward": "Elm", "patients": 300, "late": 80, "hours": 4})
    assert {*re.findall(r"80 ([\w ]+)\.", written)} == {"waited more than 4 hours", "waited over 4 hours"}


def test_opposite_limits_that_no_field_decides_are_not_kept(parser):
    sentences = (
        "{ward} saw {patients} patients.",
        "They waited over {hours} hours.|They waited under {hours} hours.",
    )
    model = told(sentences, ward=(), patients=(200, 900), hours=(2, 12))
    written = texts(model, {"ward": "Elm", "patients": 300, "hours": 4})
    assert "4" in written and not re.search("over|under", written)


def test_a_charge_keeps_its_words_and_the_details_of_the_accused_stay_free(parser):
    sentences = ("{name}, {age}, has been charged with {counts} thefts in {town}.", "{name} lives in {home}.")
    model = told(sentences, name=(), age=(19, 70), counts=(2, 9), town=(), home=())
    row = {"name": "Zed", "age": 33, "counts": 4, "town": "Ely", "home": "Ayr"}
    assert "Zed has been charged with 4 thefts in Ely." in texts(model, row | {"age": None})
    without = model.generate(row | {"town": None})
    assert "4" not in without.text and without.unsaid == ("counts",)


def test_the_usual_word_that_places_a_figure_is_kept(parser):
    sentences = ["{player} scored after {minute} minutes.|" * 2 + "{player} scored in minute {minute}."]
    model = told(sentences, player=(), minute=(2, 90))
    assert "Zed scored after 44 minutes." in texts(model, {"player": "Zed", "minute": 44})


def test_a_second_figure_is_not_left_without_the_words_that_tell_it_from_the_first(parser):
    sentences = [
        "With the {name} you pay {rate}% for {years} years and {later}% after that.|"
        "The {name} has a rate of {rate}% for the first {years} years, then {later}%.|"
        "The {name} has a rate of {rate}% for {years} years, then {later}%."
    ]
    model = told(sentences, name=(), rate=(2, 5), years=(2, 5), later=(6, 9))
    assert "and 7%." not in texts(model, {"name": "Zed", "rate": 3, "years": 2, "later": 7})
