"""Which phrases the fields that texts call by a name may borrow from each other."""

import pytest

from factloom.methods.auto.induction.namesakes import lent_to_namesakes
from factloom.methods.auto.records import OPENS, Phrase, Shape
from factloom.model.lexicon import Wording

NAMES = [
    Wording(word, "name", count, field, loosely=(field,))
    for word, count, field in (("hail", 9, "hail_risk"), ("pellets", 3, "hail_risk"), ("fog", 5, "fog_risk"))
]


@pytest.mark.parametrize(
    ("name", "lent"),
    [("hail", ['A [chance of fog|says fog_risk|when fog_risk = "mid"]']), ("hail pellets", [])],
)
def test_only_a_phrase_that_names_its_field_once_is_lent(name, lent):
    text = f'A [chance of {name}|says hail_risk|when hail_risk = "mid"]'
    phrase = Phrase(text, 5, ("hail_risk",), Shape(), {OPENS: 5}, ("1",))
    assert [one.text for one in lent_to_namesakes([phrase], NAMES)] == lent
