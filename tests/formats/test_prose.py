import json

import pytest

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.prose import plain_text
from factloom.formats.reading import ReadOptions, load_archive, read_rows
from factloom.languages import language_for
from factloom.proof.sentences import Example
from factloom.proof.values.assembly import assemble

PAGE = "# Oak stool\n\nA low stool. It folds.\n\n- Oiled & waxed\n- Three legs\n\nMade in Ayr."
FORMS = {
    "plain": PAGE,
    "html": "<h2>Oak <i>stool</i></h2><div><p>A low\n <b>stool</b>. It folds.</p>\n<ol><li><p>Oiled "
    "&amp; waxed</p></li>\n<li>Three<br>legs</li></ol></div>Made in Ayr.",
    "nested list": "<h1>Oak stool</h1>A low stool. It folds.<ul><li>Oiled &amp; waxed<ul>"
    "<li>• Three legs</ul></ul><p>Made in Ayr.",
    "dots in html": "<h3>Oak stool</h3><p>A low stool. It folds.<br />&bull; Oiled &amp; waxed <br />\n"
    "&bull;Three legs</p><p>&nbsp;</p><p>Made in Ayr.</p>",
    "markdown": "## Oak stool ##\nA low **stool**. It [folds](https://example.org/a).\n\n* Oiled & waxed\n\n"
    "* Three\n  legs\n\n---\n\nMade in _Ayr_.",
    "underlined": "Oak stool\n=====\n\nA low stool. It folds.\n1. Oiled & waxed\n"
    "2. Three legs\n\nMade in Ayr.",
    "typed": "# Oak stool\r\nA low stool. It folds.\r\n\r\n\r\n • Oiled & waxed • Three legs\r\nMade in Ayr.",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_page_gives_one_text(form):
    assert plain_text(FORMS[form]) == PAGE


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("One<br/>two<style>p {}</style><script>x()</script>", "One\ntwo"),
        ('<p title="a > b">One<!-- <p> --> <svg/>x < y<script>if (a<b) "<i>"</script>', "One x < y"),
        ("<b>One</b>.\n\nTwo.", "One.\n\nTwo."),
        ("<p>" + "<b>" * 5000 + "Deep", "Deep"),
        ("<p>5 *stars* for_it_</p>", "5 *stars* for_it_"),
    ],
    ids=lambda text: text[:20],
)
def test_html_as_text(html, text):
    assert plain_text(html) == text


@pytest.mark.parametrize(
    "text",
    [
        "Acme <ACM> sold a<b and R&D at AT&T;",
        "1. FC Aue gewann.\n\n3. Mai war Spieltag.",
        "-5 at dawn, in a 4* hotel or a 5* one.\n#1 for snake_case_names [sic] (twice).",
        "It is 3 * 4 * 5 cm, or 3*4*5.",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain_text(text) == text


def test_a_text_is_brought_to_the_form_however_it_arrives(tmp_path):
    html = FORMS["html"]
    (tmp_path / "a.csv").write_text(f'n,text\n1,"{html}"\n')
    (tmp_path / "a.jsonl").write_text(json.dumps({"data": {"n": 1}, "references": [html]}))
    for source in tmp_path / "a.csv", tmp_path / "a.jsonl", [{"n": 1, "text": html}]:
        assert load_archive(source).rows[0].text == PAGE


def test_a_headline_comes_first_only_if_it_is_asked_for():
    rows = [
        {"n": 1, "Headline": "<b>Up</b> again", "text": "It rose."},
        {"data": {"n": 2, "headline": "Down"}, "text": "<h1>Down</h1>It fell."},
        {"n": 3, "headline": None, "text": "It held."},
    ]
    archive = load_archive(rows, ReadOptions(headline="headline"))
    assert [row.text for row in archive.rows] == ["# Up again\n\nIt rose.", "# Down\n\nIt fell.", "It held."]
    assert [row.data for row in read_rows(rows, archive.options)] == [{"n": 1}, {"n": 2}, {"n": 3}]
    assert load_archive(rows).rows[1].data == {"n": 2, "headline": "Down"}
    with pytest.raises(InputError, match="no column 'title' of headlines"):
        load_archive(rows, ReadOptions(headline="title"))


def test_a_sentence_ends_with_its_line_and_tells_which_block_it_opens():
    text = "# Sale at Oak Ltd.\n\nA stool. It folds:\n\n"
    text += "- oiled, as a stool of this great age ought to be,\n"
    text += "- Light. Very light\n\nMade in Ayr - by hand."
    sentences = assemble(Example(Row("1", {}), text, ()), (), language_for("en"), clauses=False)
    assert [(one.block, one.written(0, len(one.spans))[-14:]) for one in sentences] == [
        ("heading", "le at Oak Ltd."),
        ("paragraph", "A stool."),
        ("", "It folds:"),
        ("bullet", "e ought to be,"),
        ("bullet", "Light."),
        ("", "Very light"),
        ("paragraph", "Ayr - by hand."),
    ]
    assert [one.written(0, 1) for one in sentences if one.block] == ["Sale", "A", "oiled", "Light", "Made"]
