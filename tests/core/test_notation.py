import pytest

from factloom.core.errors import NotationError
from factloom.core.notation import parse_template, write_template


@pytest.mark.parametrize(
    "text",
    [
        "{name} has {wifi} Wi-Fi.",
        "${sales|#,##0} ({extras*})",
        "{=surname:name} was {posts.title+a} at {posts.firm+a}.",
        "Sales [rose|when sales > prior].",
        '[No dogs|says dogs|when dogs = "no"], please.',
        r"A \{brace\}, a \[bracket\] and a \| bar",
    ],
)
def test_parsing_then_writing_gives_the_same_text(text):
    assert write_template(parse_template(text)) == text


def test_a_template_knows_what_it_says():
    template = parse_template("{=pronoun:name|It} is [pet-friendly|says dogs], near {near}.")
    assert template.says == ("dogs", "near")
    assert template.terms == ("it", "is", "pet", "-", "friendly", ",", "near", "{near}", ".")


def test_a_claim_goes_with_its_words():
    template = parse_template("Sales [rose|when a > b] to {a}")
    assert write_template(template.select(range(1, 4))) == "[rose|when a > b] to {a}"
    assert template.select([0, 2, 3]).claims == ()


@pytest.mark.parametrize(
    ("text", "offset", "cause"),
    [
        ("Near {near", 5, "never closed"),
        ("Near {}", 5, "names no field"),
        ("A [rose", 2, "never closed"),
        ("A [rose]", 7, "both words and a claim"),
        ("A } B", 2, "unexpected '}'"),
    ],
)
def test_a_fault_has_its_place(text, offset, cause):
    with pytest.raises(NotationError, match=cause) as raised:
        parse_template(text)
    assert raised.value.offset == offset


@pytest.mark.parametrize("text", ["by {= abs(home - away)|words}", "{= crew.pay * crew.hours of a} in all"])
def test_a_feature_fills_a_slot(text):
    template = parse_template(text)
    assert write_template(template) == text
    assert [len(slot.others) for _, slot in template.slots()] == [1]
