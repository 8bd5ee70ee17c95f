import pytest
from tents import TENT, catalogue

import factloom


def written(**options):
    return catalogue().generate(TENT, variety=0, **options)


def test_a_text_that_fits_is_unchanged():
    whole = written()
    assert written(max_chars=len(whole.text)) == whole


def test_the_last_facts_go_first_and_are_listed():
    result = written(max_words=22)
    assert result.text.endswith("We hold 18 in stock.") or result.text.endswith("The price is £240.")
    assert result.status == "partial"
    assert {"extras[0]", "extras[1]", "fabric", "grams"} <= set(result.unsaid)
    assert result.warnings[-1] == f"left out for length: {', '.join(result.unsaid)}"
    assert result.spans is None


@pytest.mark.parametrize("layout", ["text", "html"])
def test_every_limit_is_kept_and_every_fact_is_said_or_listed(layout):
    paths = {path for span in written(explain=True).spans for path in span.fields}
    for limit in range(90, 280, 19):
        result = written(max_chars=limit, layout=layout, explain=True)
        said = {path for span in result.spans for path in span.fields}
        assert len(result.text) <= limit
        assert said == paths - set(result.unsaid)
        assert "name" in said
        assert layout == "text" or result.text.endswith((".</p>", "</ul>"))


def test_it_refuses_where_not_even_one_fact_fits():
    result = written(max_words=3)
    assert (result.status, result.text) == ("refused", None)
    assert result.reason.endswith("words, and the limit is 3")


def test_a_limit_must_be_positive():
    with pytest.raises(factloom.InputError, match="0 is out of range"):
        written(max_words=0)
