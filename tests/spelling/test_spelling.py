from decimal import Decimal

import pytest
from briefs import brief_of, plan_of, text_of
from hypothesis import given
from hypothesis import strategies as st

from factloom.core.errors import NotationError
from factloom.core.facts import facts_of
from factloom.core.notation import parse_template
from factloom.languages import language_for
from factloom.spelling.formats import parse_format
from factloom.spelling.names import short_name
from factloom.spelling.speller import Speller
from factloom.spelling.tables import Article, Spelling

ENGLISH = language_for("en")
SPELLER = Speller(
    ENGLISH,
    [Spelling("x", usual={"fast lane": "fast lane"}, codes={"nw": "northwest"})],
    [Article("fens", ("the",))],
)


def spell(slot, *values, speller=SPELLER, opening=False):
    facts = facts_of({"x": list(values)})
    return speller.spell(parse_template(slot).tokens[0], facts, tuple(range(len(facts))), opening)


@pytest.mark.parametrize(
    ("spec", "value", "expected"),
    [
        ("", "007.50", "007.50"),
        ("#,##0", 1234.5, "1,235"),
        ("#,##0.*", 1234.567, "1,234.567"),
        ("0.##", 2.5, "2.5"),
        ("0.00", 0.001, "0.001"),
        ("0.0", -0.04, "-0.04"),
        ("@@@", 12345, "12300"),
        ("$0.0 million", -2_500_000, "-$2.5 million"),
        ("0 million", 1_400_000, "1.4 million"),
        ("0.0 million; fixed", 2_500_000_000, "2500.0 million"),
        ("$0.00; whole", 4, "$4"),
        ("0.0%; percent", 0.125, "12.5%"),
        ("0; times 1000", 1.5, "1500"),
        ("nearest 10", 46, "50"),
        ("nearest 10", 3, "3"),
        ("negative", -4, "4"),
        ("negative", 4, None),
        ("positive", 0, None),
        ("words", 42, "forty-two"),
        ("words below 10", 2.5, "2.5"),
        ("ordinal; words; title", 101, "One Hundred First"),
        ("ordinal", 111, "111th"),
        ("ordinal", -1, None),
        ("#,##0", "many", "many"),
        ("$#,##0", "free", None),
        ("date EEE d MMM yy", "2031-03-04", "Tue 4 Mar 31"),
        ("date h:mm a", "00:05", "12:05 am"),
        ("date h:mm a", "2031-03-04", None),
        ("date d MMMM y", "1931", "1931"),
        ("date d MMMM y", "2031-02-30", "2031-02-30"),
        ("lower", "Red eBay BOX", "red eBay box"),
        ("uncapitalised", "Red BOX", "red BOX"),
        ("proper", "O'NEILL'S BBC BAR", "O'NEILL'S BBC Bar"),
        ("plural", "city", "cities"),
        ("usual", "Fast Lane", "fast lane"),
        ("code", "NW", "northwest"),
        ("code", "SW", None),
        ("the", "Fens", "the Fens"),
        ("the", "Ely", "Ely"),
        ("a", "inn", "an inn"),
    ],
)
def test_formats(spec, value, expected):
    assert spell(f"{{x|{spec}}}", value) == expected


@pytest.mark.parametrize(
    ("slot", "values", "expected"),
    [
        ("{x*}", "abc", "a, b and c"),
        ("{x*|code}", ["NW", "SW"], None),
        ("{=count:x*|words}", "abc", "three"),
        ("{=sum:x*}", [0.1, 0.2], "0.3"),
        ("{=sum:x*}", [1, "n/a"], None),
        ("{=difference:x, y|+0}", [5, 3], "+2"),
        ("{=change:x, y|0.0; negative}", [2, 3], "33.3"),
        ("{=change:x, y}", [2, 0], None),
        ("{=change:x, y}", [2, -1], None),
    ],
)
def test_lists_and_derived_values(slot, values, expected):
    assert spell(slot, *values) == expected


def test_only_the_spellers_own_words_get_a_capital_at_the_start_of_a_sentence():
    cases = [("{x|the}", "Fens"), ("{x|code}", "NW"), ("{x|words}", 3), ("{x}", "adidas"), ("{x}", "eBay")]
    opened = [spell(slot, value, opening=True) for slot, value in cases]
    assert opened == ["The Fens", "Northwest", "Three", "adidas", "eBay"]


def test_an_editors_wording_comes_first():
    speller = Speller(ENGLISH, wording={"x": {"sw": "south-west"}})
    assert spell("{x|code}", "SW", speller=speller) == spell("{x}", "SW", speller=speller) == "south-west"


@given(st.decimals(-(10**12), 10**12, places=4))
def test_a_format_that_keeps_every_digit_reads_back_as_the_value(number):
    assert Decimal(spell("{x|#,##0.00*}", number).replace(",", "")) == number


@given(
    st.sampled_from(["", "#,##0", "$0.0 million", "words", "ordinal", "code", "date MMMM", "title", "the"]),
    st.one_of(st.text(min_size=1).filter(str.strip), st.integers(), st.dates(), st.times()),
)
def test_only_a_slot_that_says_it_can_fail_does(spec, value):
    slot = f"{{x|{spec}}}"
    assert spell(slot, value) or SPELLER.can_fail(parse_template(slot).tokens[0])


@pytest.mark.parametrize(
    ("spec", "offset", "words"),
    [
        ("0.0; ordnal", 5, "Did you mean 'ordinal'"),
        ("lower; upper", 7, "clashes"),
        ("date d Q y", 7, "'Q' is not a part of a date"),
        ("date d; 0.0", 0, "both a date and a number"),
        ("nearest 0", 0, "is not a format"),
    ],
)
def test_a_bad_format_is_explained(spec, offset, words):
    with pytest.raises(NotationError) as caught:
        parse_format(spec)
    assert caught.value.offset == offset
    assert words in f"{caught.value.cause} {caught.value.fix}"


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("Robin Vale", "Vale"),
        ("R. Ellis (“Rob”) Vale", "Vale"),
        ("Robin T. Vale, Jr.", "Vale"),
        ("Robin van der Vale", "van der Vale"),
        ("Orbo Tools, Inc.", "Orbo Tools"),
        ("Vale & Co", "Vale & Co"),
        ("Ana Vale Moss", "Ana Vale Moss"),
        ("The Vale", "The Vale"),
        ("Vale", "Vale"),
    ],
)
def test_a_short_name_is_never_a_guess(full, short):
    assert short_name(full, ENGLISH) == short


def test_a_surname_that_two_people_share_is_not_used():
    slot = parse_template("{=surname:x}").tokens[0]
    for other, expected in (("Lee Moss", "Vale"), ("Lee Vale", "Robin Vale")):
        assert SPELLER.spell(slot, facts_of({"x": "Robin Vale", "y": other}), (0,)) == expected


@pytest.mark.parametrize(
    ("value", "expected"), [("1931-05-04", "On 4 May 1931"), ("1931-05", "In May 1931"), ("1931", "In 1931")]
)
def test_the_word_before_a_date_suits_how_exact_it_is(value, expected):
    brief = brief_of({"shut": value})
    assert text_of(plan_of(brief, "On {shut|date d MMMM y} it shut."), brief) == f"{expected} it shut."
