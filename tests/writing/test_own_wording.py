"""An editor's wording is read for claims like any other."""

import random
from functools import cache

import pytest
from edited import INN, with_edits

import factloom
from factloom.api import Model
from factloom.model.store import EDITS, Store
from factloom.writing.own_wording import edit_warnings

some_methods = pytest.mark.parametrize("method", ["auto", "ranker"])

FARM = {"farm": "Oxlea", "crop": "3000", "old_crop": "2000", "price": "9.5", "old_price": "9.9"}


def harvests():
    """An invented archive, in which two fields climb or slip."""
    chance = random.Random(2)
    for n in range(90):
        crop, old_crop = chance.sample(range(1000, 9000), 2)
        price, old_price = (cents / 100 for cents in chance.sample(range(1000, 3000), 2))
        farm = "".join(chance.choices(["ha", "wen", "dor", "mi", "sul"], k=4)).title()
        moves = ["climbed" if up else "slipped" for up in (crop > old_crop, price > old_price)]
        text = f"{farm} is a farm. The crop {moves[0]} to {crop:,} bales from {old_crop:,}. "
        if n % 15:
            text += f"The price {moves[1]} to €{price:.2f} from €{old_price:.2f}."
        else:
            text += f"An extra Dunmore bale costs €{price:.2f}."
        text += " Ask Mrs Pennick." * (n % 20 == 0)
        row = {"farm": farm, "crop": crop, "old_crop": old_crop, "price": price, "old_price": old_price}
        yield row | {"text": text}


@cache
def _farm_files():
    return factloom.learn(list(harvests()), offline=True).parts.store.files


def farms(edits):
    return Model(Store(_farm_files() | {EDITS: edits.encode()}))


def offered(model, row, method="auto"):
    return " | ".join(result.text for result in model.alternatives(row, 8, method=method))


@some_methods
def test_a_condition_holds_on_a_sentence_that_the_archive_has_too(method):
    model = with_edits('templates = [{ text = "{name} is located in {town}.", when = "rooms > 100" }]')
    assert "Quillon is located in Marlsea." in offered(model, INN, method)
    assert "Quillon is located in Marlsea." not in offered(model, INN | {"rooms": 12}, method)
    assert not edit_warnings(model.parts)


@some_methods
def test_a_word_of_direction_keeps_its_meaning_in_a_new_sentence(method):
    model = farms('templates = ["This year the crop slipped to {crop} bales from {old_crop}."]')
    assert "This year the crop slipped to 1,500" in offered(model, FARM | {"crop": 1500}, method)
    assert "crop slipped" not in offered(model, FARM, method)


@pytest.mark.parametrize(
    ("typed", "printed"), [("{price}", "€9.50"), ("€{price}", "€9.5"), ("{price|0.000}", "9.500")]
)
def test_a_slot_takes_the_archives_format_unless_the_editor_gave_one(typed, printed):
    model = farms(f'templates = ["Buyers pay {typed} now."]')
    assert f"Buyers pay {printed} now." in offered(model, {"farm": "Oxlea", "price": "9.5"})


def test_a_direction_of_nothing_in_particular_is_reported():
    (warning,) = edit_warnings(farms('templates = ["Everything slipped."]').parts)
    assert "'slipped' is true of some rows only" in warning


@some_methods
@pytest.mark.parametrize("words", ["dogs are very welcome", "dogs get a biscuit"])
def test_a_rewording_is_used_only_where_its_words_are_true(method, words):
    model = with_edits(f'templates = [{{ text = "Here {words}.", replaces = "Dogs are welcome." }}]')
    with_dogs = model.generate(INN, method=method, variety=0)
    assert (words in with_dogs.text, "Dogs" in with_dogs.text, with_dogs.status) == (True, False, "complete")
    assert words not in offered(model, INN | {"dogs": "no"}, method)


def test_an_added_sentence_is_read_for_the_values_that_it_spells():
    model = with_edits(
        'templates = ["{name} has {rooms} rooms, and dogs are welcome.", "Try the Thai curry."]'
    )
    assert "rooms, and dogs are welcome" in offered(model, INN)
    assert "Try the Thai" in offered(model, INN)
    other = offered(model, INN | {"dogs": "no", "food": "Greek"})
    assert "welcome" not in other and "Thai" not in other


def test_words_that_only_hint_at_a_fact_do_not_count_as_saying_it():
    model = with_edits('templates = ["Fireworks are banned."]')
    assert "Dogs are banned." in model.generate(INN | {"dogs": "no"}, variety=0).text


@some_methods
def test_a_sentence_may_say_one_value_of_a_new_field(method):
    model = with_edits("""templates = [{ text = "There is a sauna.", says = "spa", when = 'spa = "yes"' }]""")
    rows = [INN | {"spa": "TRUE"}, INN | {"spa": "no"}, INN]
    results = [model.generate(row, method=method) for row in rows]
    assert ["sauna" in result.text for result in results] == [True, False, False]
    assert results[0].status == "complete"


@pytest.mark.parametrize("article", ["An", "A"])
def test_an_approval_keeps_the_formats_and_takes_either_article(article):
    model = farms(f'approve = ["{article} extra Dunmore bale costs {{price}}."]')
    assert "An extra Dunmore bale costs €9.50." in offered(model, {"farm": "Oxlea", "price": "9.5"})
    assert not edit_warnings(model.parts)


@some_methods
def test_a_condition_on_a_phrase_governs_the_field_that_it_names(method):
    model = farms('[[conditions]]\nphrase = "climbed"\nfield = "crop"\nwhen = "crop > 5000"')
    found = offered(model, FARM | {"price": "12"}, method)
    assert "price climbed" in found and "crop climbed" not in found
    assert "crop climbed" in offered(model, FARM | {"crop": 6000}, method)


def test_a_comparison_that_would_govern_other_fields_is_reported():
    (warning,) = edit_warnings(farms('[[conditions]]\nphrase = "climbed"\nwhen = "crop > old_crop"').parts)
    assert "also said of other fields" in warning


def test_one_value_need_not_be_said_while_the_others_must():
    model = with_edits('fields.dogs.optional = ["Ask"]')
    assert [model.generate(INN | {"dogs": dogs}).unsaid for dogs in ("ask", "small")] == [(), ("dogs",)]


@some_methods
def test_a_ban_holds_where_a_value_completes_the_phrase(method):
    model = with_edits('ban = ["menu is Thai"]')
    assert "menu is Thai" not in offered(model, INN, method) and "Thai" in offered(model, INN, method)
    assert "menu is Greek" in offered(model, INN | {"food": "Greek"}, method)
    assert not edit_warnings(model.parts)


def test_a_phrase_that_is_always_true_releases_its_sentences():
    assert "Harrowgate" in offered(with_edits('always = ["Harrowgate"]'), INN)
    assert "Harrowgate" not in offered(with_edits('always = ["rooms"]'), INN)


@some_methods
def test_a_sentence_that_is_always_true_is_in_each_text_once(method):
    assert "Pennick" not in offered(farms(""), FARM, method)
    results = farms('always = ["Ask Mrs Pennick."]').alternatives(FARM, 4, method=method)
    assert {result.text.count("Ask Mrs Pennick.") for result in results} == {1}
