"""A row that lacks a field, or has a figure of one, keeps the rest of the archive's sentence."""

import re

from stories import texts, told


def test_a_verb_with_a_named_object_does_without_its_figure(parser):
    model = told(
        ["{player} has joined {club} from {source} for £{fee}m."], player=(), club=(), source=(), fee=(2, 60)
    )
    row = {"player": "Zed", "club": "Ely", "source": "Ayr", "fee": 8}
    assert model.generate(row | {"fee": None}).text == "Zed has joined Ely from Ayr."
    assert model.generate(row | {"source": None}).text == "Zed has joined Ely for £8m."


def test_a_verb_that_only_its_figure_vouches_for_goes_with_it(parser):
    sentences = ["{name} admitted theft in {town}.", "Judge {judge} jailed {name} for {months} months."]
    model = told(sentences, name=(), town=(), judge=(), months=(2, 30))
    assert "jailed" not in texts(model, {"name": "Zed", "town": "Ely", "judge": "Elm"})


def test_a_fact_is_not_lost_with_a_partner_that_cannot_join(parser):
    sentences = ["{name}, the {role} of {club}, has died at {age}.", "{name} made {games} appearances."]
    model = told(sentences, name=(), role=(), club=(), age=(60, 99), games=(20, 500))
    written = texts(model, {"name": "Zed", "club": "Ely", "age": 77, "games": 120})
    assert "has died at 77" in written and "Ely" in written


def test_a_figure_of_one_takes_the_singular_that_no_text_shows(parser):
    sentences = ["{hurt} people were hurt in {town}.", "The road was shut for {hours} hours."]
    model = told(sentences, town=(), hurt=(2, 9), hours=(2, 9))
    assert model.generate({"town": "Ely", "hurt": 1, "hours": 1}, variety=0).text == (
        "1 person was hurt in Ely. The road was shut for 1 hour."
    )
    assert not re.search(r"person|hour\b", texts(model, {"town": "Ely", "hurt": 3, "hours": 2}))


def test_a_plural_possessive_is_not_cut_down(parser):
    model = told(["{firm} asks for {years} years' experience."], firm=(), years=(2, 9))
    assert "year'" not in texts(model, {"firm": "Orbo", "years": 1})


def test_what_an_event_counts_is_nothing_that_anyone_has(parser):
    sentences = ["{builder} drew up plans for {homes} homes in {town}.", "{town} has {shops} shops."]
    model = told(sentences, town=(), builder=(), homes=(20, 300), shops=(2, 19))
    written = texts(model, {"builder": "Orbo", "homes": 40, "shops": 5})
    assert "40" in written and not re.search(r"ha[sd] 40", written)


def test_a_name_that_is_only_a_unit_is_not_said_twice(parser):
    model = told(["{name} ate {meal} with {kcal} kcal."], name=(), meal=(), kcal=(200, 900))
    assert model.generate({"name": "Zed", "kcal": 400}).text.lower().count("kcal") == 1
