import random

import pytest
from promised import coined
from tents import EXTRAS, TENT, catalogue, edited

import factloom
from factloom.writing.own_wording import edit_warnings

PROSE = "Fell Dome is built by Corrie. It sleeps 3 people.\n\nThe price is £240. We hold 18 in stock."
BULLETS = "- Packs to 2100 g\n- Fabric: canvas\n- Pole, with sleeve\n- Vent"


def test_a_text_is_set_out_as_the_archives_are():
    result = catalogue().generate(TENT, variety=0, layout="markdown")
    assert result.text == f"# New from Corrie: Fell Dome\n\n{PROSE}\n\n## Details\n\n{BULLETS}"
    assert result.status == "complete"


@pytest.mark.parametrize("method", ["auto", "ranker", "chart", "baseline"])
def test_lines_and_prose_never_lend_each_other_words(method):
    for seed in range(4):
        text = catalogue().generate(TENT, method=method, variety=1, seed=seed).text
        headline, *prose, heading, bullets = text.split("\n\n")
        assert (headline, heading, bullets) == ("New from Corrie: Fell Dome", "Details", BULLETS)
        assert not any(word in " ".join(prose) for word in ("New", "Packs", "Details", "Vent"))


def test_a_heading_needs_something_to_stand_over():
    row = {name: value for name, value in TENT.items() if name not in ("grams", "fabric", "extras")}
    assert catalogue().generate(row, variety=0).text == f"New from Corrie: Fell Dome\n\n{PROSE}"


def test_a_plain_sentence_goes_in_the_paragraph_of_its_field():
    _, first, second, *_ = edited('ban = ["sleeps"]').generate(TENT, variety=0).text.split("\n\n")
    assert "3" in first
    assert second.endswith("is £240. We hold 18 in stock.")


def test_without_a_headline_that_fits_the_name_is_one():
    assert edited('ban = ["New from"]').generate(TENT, variety=0).text.startswith(f"Fell Dome\n\n{PROSE}")


def test_a_bullet_that_is_declared_true_stays_a_bullet():
    result = edited('always = ["Pitches outer first"]').generate(TENT, variety=0, explain=True)
    assert result.text.endswith(f"{PROSE}\n\nDetails\n\n{BULLETS}\n- Pitches outer first")
    assert result.spans[-1].licence == "approved"


def test_a_line_can_be_reworded_or_approved_and_stays_a_line():
    model = edited(
        'approve = ["Packs to {grams} g"]\n'
        'templates = [{ text = "{name}, from {maker}", replaces = "New from {maker}: {name}" },\n'
        '    { text = "Specification", replaces = "Details" }]'
    )
    assert (
        model.generate(TENT, variety=0).text
        == f"Fell Dome, from Corrie\n\n{PROSE}\n\nSpecification\n\n{BULLETS}"
    )
    assert not edit_warnings(model.parts)


def test_part_of_what_is_doubted_releases_nothing():
    assert "Pitches" not in edited('always = ["Pitches"]').generate(TENT, variety=0).text


@pytest.mark.parametrize(("layout", "name"), [("text", "<A> & *B*"), ("html", "&lt;A&gt; &amp; *B*")])
def test_spans_follow_the_layout_and_tell_their_licence(layout, name):
    row = TENT | {"name": "<A> & *B*"}
    result = catalogue().generate(row, variety=0, layout=layout, explain=True)
    licences = {result.text[span.start : span.end]: span.licence for span in result.spans}
    assert [licences[words] for words in (name, "is built by", "Fabric:")] == ["value", "frame", "plain"]
    assert result.text == catalogue().generate(row, variety=0, layout=layout).text


def test_an_archive_of_nothing_but_bullets_writes_bullets():
    chance = random.Random(1)
    rows = [{"extras": chance.sample(EXTRAS, 3), "grams": chance.randint(100, 999)} for _ in range(20)]
    texts = ["\n".join(f"- {line}" for line in (f"Weighs {row['grams']} g", *row["extras"])) for row in rows]
    model = factloom.learn(
        [row | {"text": text} for row, text in zip(rows, texts, strict=True)], offline=True
    )
    assert model.generate({"extras": ["Vent"], "grams": 410}).text == "- Weighs 410 g\n- Vent"


def test_an_unknown_layout_is_named():
    with pytest.raises(factloom.InputError, match="no layout 'pdf'"):
        catalogue().generate(TENT, layout="pdf")


def test_the_field_that_moves_up_into_an_empty_paragraph_is_one_with_a_verb():
    chance = random.Random(1)

    def product():
        row = {"name": coined(chance), "style": chance.choice(["Hooded", "Slim", "Zip"])}
        row["material"] = chance.choice(["Wool", "Linen", "Cotton"])
        style, pitch = row["style"].lower(), " ".join(coined(chance).lower() for _ in range(4))
        prose, bullet = (f", {style},", "") if chance.random() < 0.3 else ("", f"\n- Style: {style}")
        return row | {"text": f"The {row['name']}{prose} {pitch}.\n\n- {row['material']}{bullet}"}

    model = factloom.learn([product() for _ in range(50)], offline=True)
    text = model.generate({"name": "Zed", "style": "Slim", "material": "Wool"}).text
    assert text == "The Zed is made of wool.\n\n- Style: slim"
