import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.languages import English, language_for
from factloom.languages.entries import known_codes
from factloom.languages.recognition import likelier_language
from factloom.spelling.formats import parse_format
from factloom.spelling.numbers import write_number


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
        ("en", "It charges by USB-C.|Delivery is free."),
        ("fr", "Il fait env. 20 degrés.|Tant mieux."),
        ("fr", "Il pleut.|Le vent tombe."),
        ("hi", "बारिश है।|हवा है।"),
    ],
)
def test_sentences(code, marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in language_for(code).sentences(text)] == marked.split("|")


def test_a_value_before_a_full_stop_is_no_abbreviation():
    assert language_for("en").sentences("It was on 2 May. 40 came.", [(10, 15)]) == [(0, 16), (17, 25)]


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
    "pair",
    [
        *("18 watt/18 watts", "inch/inches", "city/cities", "foot/feet", "Knife/Knives", "movie/movies"),
        *("bookshelf/bookshelves", "fireman/firemen", "human/humans", "sheep/sheep", "bus/buses"),
        "store cattle/store cattle",
        *("house/houses", "class/classes", "Person/People", "T-shirt/T-shirts", "size/sizes"),
    ],
)
def test_plurals_and_singulars(pair):
    one, many = pair.split("/")
    assert (language_for("en").plural(one), language_for("en").singular(many)) == (many, one)


@pytest.mark.parametrize("word", ["trousers", "was", "across", "status", "axes", "overall", "TV"])
def test_a_singular_is_not_guessed(word):
    assert language_for("en").singular(word) is None


@pytest.mark.parametrize(
    ("code", "number", "category"),
    [
        *(("en", "1", "one"), ("en", "1.0", "other"), ("en", "One", "one"), ("en", "1,001", "other")),
        *(("en", "$1 million", "other"), ("en", Decimal(-1), "one"), ("en", "TBC", "other")),
        *(("ru", "21", "one"), ("ru", "1 022", "few"), ("ru", Decimal(112), "many"), ("ru", "1,5", "other")),
        *(("fr", "0", "one"), ("pl", "21", "many"), ("de", "1.000", "other"), ("qqq", "1", "other")),
    ],
)
def test_plural_categories(code, number, category):
    assert language_for(code).plural_category(number) == category


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("ru", "1 миллион|2 миллиона|7 миллионов|21 миллион|1,5 миллиона"),
        ("pl", "1 milion|2 miliony|7 milionów|21 milionów|1,5 miliona"),
        ("de", "1 Million|2 Millionen|7 Millionen|21 Millionen|1,5 Millionen"),
    ],
)
def test_a_scale_word_agrees_with_its_figure(code, said):
    form = parse_format("0.# " + said.split("|")[2].split()[1])
    numbers = (Decimal(n) * 10**6 for n in ("1", "2", "7", "21", "1.5"))
    assert [write_number(n, form, language_for(code).numerals) for n in numbers] == said.split("|")


@pytest.mark.parametrize("code", known_codes())
def test_every_file_names_its_parser_and_keeps_claims_out_of_its_function_words(code):
    language = language_for(code)
    grammar = language.grammar
    assert language.pipeline.name.startswith(f"{code}_") and grammar.subject_roles
    assert grammar.function_words.isdisjoint(grammar.negations | grammar.opinions | grammar.number_words)


@pytest.mark.parametrize(
    ("given", "text", "found"),
    [
        ("en", "le gîte est au bord du lac et il a une terrasse", "fr"),
        ("en", "der hof liegt am see und hat eine terrasse", "de"),
        ("es", "a casa fica ao pé do lago e não tem uma varanda", "pt"),
        ("fr", "le gîte est au bord du lac et il a une terrasse", None),
        ("en", "the inn serves chili con carne and pot au feu on the rue de la paix", None),
        ("en", "gusts later easing", None),
    ],
)
def test_texts_in_another_language_are_noticed(given, text, found):
    other = likelier_language(text.split(), language_for(given))
    assert (other and other.code) == found


def test_a_code_names_its_language_whatever_the_region():
    assert isinstance(language_for("en_GB"), English)
    assert language_for("DE-ch").name == "German"
    assert language_for("de-CH").numerals.marks.group == "’"


def test_a_language_takes_its_months_and_its_conjunction_from_the_cldr():
    dutch = language_for("nl")
    assert (dutch.calendar.months[2], dutch.conjunction, dutch.numerals.marks.decimal) == ("maart", "en", ",")
    assert language_for("qqq").numerals.marks.decimal == "."


def test_english_and_german_need_no_babel():
    code = (
        "import sys; from factloom.languages import language_for; import factloom.spelling.speller\n"
        "[(l.numerals, l.calendar, l.conjunction, l.plural_category('2'))"
        " for l in map(language_for, ('en', 'de'))]\n"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
