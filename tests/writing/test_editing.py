"""Every kind of edit takes effect in every method."""

import json

import pytest
from edited import HELD, INN, inns, learned, with_edits

import factloom
from factloom.core.notation import parse_template
from factloom.methods.ranker.records import read_units
from factloom.model.edits.records import key_of, places_of

every_method = pytest.mark.parametrize("method", ["auto", "ranker", "baseline", "chart"])


def texts(model, method, **changes):
    """The best text, the alternatives, and what variety draws."""
    row = INN | changes
    results = [model.generate(row, method=method, variety=0), *model.alternatives(row, 6, method=method)]
    results += [model.generate(row, method=method, variety=1)]
    assert all(result.status == "complete" for result in results), results
    return [result.text for result in results]


def everywhere(words, found):
    return all(words in text for text in found)


def anywhere(words, found):
    return any(words in text for text in found)


@every_method
@pytest.mark.parametrize("phrase", ["located", "is located in", "are welcome"])
def test_a_banned_phrase_goes_and_the_text_stays_complete(method, phrase):
    assert anywhere(phrase, texts(learned(), method))
    assert not anywhere(phrase, texts(with_edits(f'ban = ["{phrase}"]'), method))


@every_method
def test_a_banned_template_goes(method):
    assert anywhere("Dogs are welcome.", texts(learned(), method))
    assert not anywhere(
        "Dogs are welcome.", texts(with_edits('ban_templates = ["Dogs are welcome."]'), method)
    )


@every_method
def test_a_template_says_a_new_field(method):
    assert learned().generate(INN | {"wifi": "free"}, method=method).unsaid == ("wifi",)
    model = with_edits('templates = ["{name} has {wifi} Wi-Fi."]')
    assert everywhere("Quillon has free Wi-Fi.", texts(model, method, wifi="free"))
    assert not anywhere("Wi-Fi", texts(model, method))


@every_method
def test_a_template_may_say_a_new_field_beside_an_old_one(method):
    found = texts(with_edits('templates = ["All {rooms} rooms have {wifi} Wi-Fi."]'), method, wifi="free")
    assert everywhere("All 1200 rooms have free Wi-Fi.", found)
    assert all(text.count("1200") == 1 for text in found)


@every_method
def test_an_added_template_is_used_after_the_topic_is_named(method):
    found = texts(with_edits('templates = ["Expect {food} cooking."]'), method)
    assert anywhere("Expect Thai cooking.", found)
    assert not any(text.startswith("Expect") for text in found)


@every_method
def test_a_remark_closes_the_texts_that_it_is_true_of(method):
    model = with_edits('templates = [{ text = "Coaches can park.", when = "rooms > 100" }]')
    assert all(text.count("Coaches can park.") == 1 for text in texts(model, method))
    assert not anywhere("Coaches", texts(model, method, rooms="100"))


@every_method
def test_a_rewording_takes_its_originals_place(method):
    new = '[Bring the dog|says dogs|when dogs = "yes"].'
    old = '[Dogs are welcome|says dogs|when dogs = "yes"].'
    model = with_edits(f"templates = [{{ text = '{new}', replaces = '{old}' }}]")
    assert anywhere("Bring the dog.", texts(model, method))
    assert not anywhere("Dogs are welcome.", texts(model, method))
    assert not anywhere("Bring the dog", texts(model, method, dogs="no"))


@every_method
def test_held_wording_is_used_once_approved_and_cites_its_texts(method):
    assert not anywhere("Harrowgate", texts(learned(), method))
    found = with_edits(f'approve = ["{HELD}"]').alternatives(INN, 6, method=method, explain=True)
    spans = [span for one in found for span in one.spans if "Harrowgate" in one.text[span.start : span.end]]
    assert spans
    assert all("Harrowgate" in learned().parts.sources[source] for source in spans[0].sources)


@every_method
def test_a_format_and_a_wording_print_the_value(method):
    model = with_edits('fields.rooms.format = "#,##0"\nfields.food.wording = { thai = "Siamese" }')
    assert everywhere("1,200 rooms", texts(model, method))
    assert everywhere("Siamese", texts(model, method))
    assert everywhere("Greek", texts(model, method, food="Greek"))


@every_method
def test_a_field_is_never_said_or_required_or_optional(method):
    model = with_edits('[fields]\ndogs.say = "never"\nsku.say = "required"\nwifi.say = "optional"')
    result = model.generate(INN | {"sku": "K1X", "wifi": "free"}, method=method)
    # The baseline adds no plain wording, so it can only own up to leaving the field out.
    unsaid = ("sku",) if method == "baseline" else ()
    assert (result.unsaid, result.context, "K1X" in result.text) == (unsaid, ("dogs", "wifi"), not unsaid)
    assert not anywhere("Dogs", texts(model, method))
    assert not anywhere("Pets", texts(model, method))


@every_method
@pytest.mark.parametrize("wording", ['phrase = "located"', 'template = "{name} is located in {town}."'])
def test_a_condition_decides_row_by_row(method, wording):
    model = with_edits(f'[[conditions]]\n{wording}\nwhen = "rooms > 100"')
    assert anywhere("is located in Marlsea.", texts(model, method))
    assert not anywhere("Quillon is located in Marlsea.", texts(model, method, rooms="99"))


@every_method
def test_only_approved_templates_are_used_if_so_asked(method):
    model = with_edits(
        'only_approved = true\napprove = ["{name} is an inn in {town}."]\ntemplates = ["Try {food} food."]'
    )
    result = model.generate(INN, method=method)
    assert (result.text, result.unsaid) == ("Quillon is an inn in Marlsea. Try Thai food.", ("dogs", "rooms"))


def test_learning_trains_the_ranker_on_the_editors_units():
    def unit_of(model, text):
        (number,) = places_of(key_of(parse_template(text)), [banked.text for banked in model.parts.bank])
        return next(unit for unit in read_units(model.parts.store) if number in unit.members)

    food, rooms = "The menu is {food}.", "{name} has {rooms} rooms."
    assert unit_of(learned(), food) != unit_of(learned(), rooms)
    edits = f'[[units]]\nmerge = ["{food}", "{rooms}"]\nname = "Comforts"'
    model = factloom.learn(list(inns()), offline=True, edits=edits.encode())
    assert unit_of(model, food) == unit_of(model, rooms)
    assert "Comforts" in model.generate(INN, method="ranker", explain=True).notes["units"]


def test_a_ban_and_a_template_on_restaurant_descriptions(corpus, tmp_path):
    factloom.learn(corpus("e2e/train-300.csv"), offline=True).save(tmp_path)
    rows = [json.loads(line)["data"] for line in corpus("e2e/dev.jsonl").read_bytes().splitlines()[::40]]
    before = list(map(factloom.load(tmp_path).generate, rows))
    (tmp_path / "edits.toml").write_text('ban = ["located"]\ntemplates = ["{name} has {wifi} Wi-Fi."]')
    model = factloom.load(tmp_path)
    after = [model.generate(row | {"wifi": "free"}) for row in rows]
    assert anywhere("located", [result.text for result in before])
    assert not anywhere("located", [result.text.lower() for result in after])
    assert everywhere("has free Wi-Fi.", [result.text for result in after])
    assert all(result.status == "complete" for result in after)
