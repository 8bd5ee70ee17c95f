import pytest

from factloom.core.facts import Schema, facts_of
from factloom.core.notation import parse_template, write_template
from factloom.model.edits.in_force import read_edits
from factloom.model.edits.units import regroup
from factloom.model.lexicon import LICENCES, WORDINGS
from factloom.model.parts import Parts
from factloom.model.records import Banked, Field, Held, Profile
from factloom.model.store import Store
from factloom.writing.own_wording import edit_warnings


def edits_of(text):
    return read_edits(Store({"edits.toml": text.encode()}))


def revised(edits, text):
    template = edits.revise(parse_template(text))
    return template and write_template(template)


def test_without_edits_a_template_passes_untouched():
    edits, template = read_edits(Store()), parse_template("{name} is here.")
    assert not edits
    assert edits.revise(template) is template
    assert edits.permits(template)


@pytest.mark.parametrize(
    ("ban", "text", "banned"),
    [
        ("nestled", "Nestled in {town}, it is quiet.", True),
        ("nest", "Nestled in {town}, it is quiet.", False),
        ("well known", "{name} is well-known.", True),
        ("well-known", "{name} is well known.", True),
        ("it's", "It’s in {town}.", True),
        ("in {town}", "{name} is in {town|upper}.", True),
        ("in {town}", "{name} is in {county}.", False),
        ("town", "{name} is in {town}.", False),
        ("is in", "{name} is", False),
    ],
)
def test_a_ban_matches_whole_words(ban, text, banned):
    edits = edits_of(f'ban = ["{ban}"]')
    assert (revised(edits, text) is None) == banned
    assert edits.permits(parse_template(text)) != banned


def test_a_ban_holds_across_pieces():
    edits = edits_of('ban = ["is in"]')
    first, second = (edits.revise(parse_template(text)) for text in ("{name} is", "in {town}."))
    assert not edits.permits(first + second)


def test_a_banned_template_bans_only_that_sentence():
    edits = edits_of('ban_templates = ["Dogs are welcome."]')
    assert revised(edits, '[Dogs are welcome|says dogs|when `dogs` in ["yes"]].') is None
    assert edits.permits(parse_template("At {name} dogs are welcome."))


def test_a_rewording_replaces_its_original_even_if_only_a_capital_changes():
    edits = edits_of('templates = [{ text = "{name} has WiFi.", replaces = "{name} has wifi." }]')
    old, new = parse_template("{name} has wifi."), parse_template("{name} has WiFi.")
    assert edits.templates == (new,)
    assert edits.reworded(old) == new


def test_a_rewording_that_cannot_always_stand_in_bans_its_original():
    edits = edits_of('templates = [{ text = "It has WiFi.", when = "has wifi", replaces = "It has wifi." }]')
    assert not edits.permits(parse_template("It has wifi."))
    assert edits.permits(edits.templates[0])


def test_a_format_reaches_every_plain_slot_of_its_field():
    edits = edits_of('[fields.seats]\nformat = "#,##0"\nsay = "required"')
    assert revised(edits, "{name} seats {seats}.") == "{name} seats {seats|#,##0}."
    assert (edits.role("seats"), edits.role("name")) == ("required", None)


@pytest.mark.parametrize(
    ("spec", "before", "after"),
    [
        ("#,##0", "a loss of {n|0.0; negative}", "a loss of {n|#,##0; negative}"),
        ("0.0", "{n|words; percent} per cent", "{n|0.0; percent} per cent"),
        ("0.0%", "{n|0%; percent}", "{n|0.0%; percent}"),
        ("0.00", "{n|0%; percent}", "{n|0.00}"),
        ("#,##0", "{n|0.0 million; times 1000}", "{n|#,##0; times 1000}"),
        ("upper", "two {n|lower; plural}", "two {n|upper; plural}"),
        ("", "{n|nearest 5}", "{n}"),
    ],
)
def test_a_format_keeps_the_steps_that_the_wording_relies_on(spec, before, after):
    assert revised(edits_of(f'fields.n.format = "{spec}"'), before) == after


def test_a_format_in_the_editors_own_slot_outranks_the_fields():
    edits = edits_of('templates = ["{n|words} or {n}"]\nfields.n.format = "0.0"')
    assert write_template(edits.revise(edits.templates[0])) == "{n|words} or {n|0.0}"


def test_nothing_is_worked_out_from_a_field_that_is_never_said():
    edits = edits_of('fields.cost.say = "never"')
    assert revised(edits, "a margin of {=difference:price, cost}") is None
    assert revised(edits, "up {=difference:price, prior}")


def test_a_condition_travels_with_its_phrase():
    edits = edits_of("[[conditions]]\nphrase = 'very cosy'\nwhen = '`size` in [\"small\"]'")
    once = edits.revise(parse_template("{name} is very cosy."))
    assert [(claim.start, claim.end, claim.conditions) for claim in once.claims] == [(2, 4, edits.conditions)]
    assert edits.revise(once) == once
    assert edits.permits(once)
    spliced = edits.revise(parse_template("{name} is very")) + edits.revise(parse_template("cosy."))
    assert not edits.permits(spliced)
    assert [edits.permits(spliced, facts_of({"size": size})) for size in ("small", "large")] == [True, False]


def test_a_condition_joins_a_claim_that_is_in_its_way():
    edits = edits_of("[[conditions]]\ntemplate = 'Dogs are welcome.'\nwhen = '`size` in [\"large\"]'")
    (claim,) = edits.revise(parse_template('[Dogs|says dogs|when `dogs` in ["yes"]] are welcome.')).claims
    assert claim.says
    assert [condition.fields for condition in claim.conditions] == [("dogs",), ("size",)]
    assert edits.revise(parse_template("Here dogs are welcome.")).claims == ()


def test_only_approved_sentences_pass_when_asked():
    edits = edits_of('only_approved = true\napprove = ["{name} is here."]\ntemplates = ["It is {size}."]')
    passed = [edits.permits(parse_template(t)) for t in ("{name} is here.", "It is {size}.", "It is here.")]
    assert passed == [True, True, False]


def test_units_are_merged_split_and_named_in_order():
    edits = edits_of("""
        units = [
            { member = "c", name = "Third" },
            { merge = ["a", "c", "gone"] },
            { split = ["b", "e"], name = "Odd" },
        ]""")
    labels, names = regroup(edits.units, list("abcdef"), [0, 0, 1, 1, 2, 3])
    assert labels == [0, 2, 0, 0, 2, 1]
    assert names == {0: "Third", 2: "Odd"}


def test_stale_edits_are_reported_with_their_lines():
    content = """\
ban = ["nestled", "old mill",
       "nestlde"]
ban_templates = ["{name} is nestled in {town}.", "{name} is nestled at {town}."]
templates = ["{name} has {wifi}.", "{nmae} is old.", "{name} is nestled."]
[fields.colour]
say = "never"
[fields.wifi]
say = "optional"
"""
    store = Store({"edits.toml": content.encode()})
    store.write("profile", [Profile("en", Schema(), 2)])
    store.write("fields", [Field("name", 2, 2, "usual"), Field("town", 2, 2, "usual")])
    store.write("templates", [Banked("{name} is nestled in {town}.", 1, 1, ("1",))])
    store.write("set-aside", [Held("{name} is an old mill.", "old mill", "unsupported", 1, ("2",))])
    for part in (WORDINGS, LICENCES):
        store.write(part, [])
    parts = Parts(store)
    reports = [report.removeprefix("model/edits.toml, ") for report in edit_warnings(parts)]
    assert reports == [
        "line 2: no template has the phrase 'nestlde'. Did you mean 'nestled'?",
        "line 3: the model has no template '{name} is nestled at {town}.'. "
        "Did you mean '{name} is nestled in {town}.'?",
        "line 4: the archive has no field 'nmae'. Did you mean 'name'?",
        "line 4: '{name} is nestled.' is banned by another edit. Take one of the two out.",
        "line 5: the archive has no field 'colour'. It applies to any row that has the field.",
    ]
