import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.languages import English, German, language_for


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("en", "Dr. Vale met J. R. Moss at St. Anne's.|They left at 3.30."),
        ("en", "It belongs to Orbo Inc.|It was sold by Orbo Inc. in May."),
        ("en", "It reached 19°C.|Winds eased."),
        ("en", "She went to Orling (Ind.) College.|Why?|Nobody knows!"),
        ("en", 'He said "It is shut."|Then he left.'),
        ("en", "It is shut.|It opens at nine"),
        ("en", "It sells tea|It's near Make It new."),
        ("en", "it is shut .|it opens at nine ."),
        ("en", "See orbo.com today; it is free."),
        ("de", "Am 3. Mai kam Dr. Vale mit 2 Mio. Euro.|Er blieb."),
        ("en", "It has 90 sq. ft. of floor and weighs 3 lbs.|Prices vary."),
        ("fr", "Il fait env. 20 degrés.|Tant mieux."),
        ("fr", "Il pleut.|Le vent tombe."),
        ("hi", "बारिश है।|हवा है।"),
    ],
)
def test_sentences(code, marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in language_for(code).sentences(text)] == marked.split("|")


@given(st.text('aB .!?;\n"()'), st.booleans())
def test_sentences_keep_every_character_in_order(text, clauses):
    pieces = [text[start:end] for start, end in language_for("en").sentences(text, (), clauses)]
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "phrase",
    [
        *("an inn", "a European", "a Ukrainian", "an hour", "a hotel", "a one-off", "an uninvited", "a unit"),
        *("an MBA", "a NATO", "an NYC", "a UK", "an X-ray", "an Éclair", "a Mr Vale"),
        *("an 80s", "an 11", "a 110", "an 18,000", "a 1,850", "an £8"),
    ],
)
def test_a_and_an_go_by_sound(phrase):
    article, following = phrase.split(" ", 1)
    assert {language_for("en").article(written, following) for written in ("a", "an")} == {article}


@pytest.mark.parametrize(
    ("one", "many"),
    [("18 watt", "18 watts"), ("inch", "inches"), ("city", "cities"), ("foot", "feet"), ("TV", "TV")],
)
def test_plurals(one, many):
    assert language_for("en").plural(one) == many


def test_a_code_names_its_language_whatever_the_region():
    assert isinstance(language_for("en_GB"), English)
    assert isinstance(language_for("DE-ch"), German)
    assert language_for("de-CH").numerals.marks.group == "’"


def test_a_language_without_a_module_has_its_months_and_its_conjunction():
    dutch = language_for("nl")
    assert (dutch.calendar.months[2], dutch.conjunction, dutch.numerals.marks.decimal) == ("maart", "en", ",")
    assert language_for("qqq").numerals.marks.decimal == "."


def test_english_and_german_need_no_babel():
    code = (
        "import sys; from factloom.languages import language_for; import factloom.model.spelling\n"
        "[(l.numerals, l.calendar, l.conjunction) for l in map(language_for, ('en', 'de'))]\n"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
