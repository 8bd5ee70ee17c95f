import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from factloom.core.results import Span
from factloom.model.layout import Layout, Placement, read_layout
from factloom.model.store import Store
from factloom.surface.layout import Page, Printed

LAYOUT = Layout({"a": Placement(0.0, apart={"b": 0.1, "c": 0.9}), "b": Placement(0.3, apart={"c": 0.8})})
SENTENCES = [
    Printed("Top", (), (), "headline"),
    Printed("A.", (), ("a",)),
    Printed("B.", (), ("b",)),
    Printed("So.", (), ()),
    Printed("C.", (), ("c",)),
    *[Printed("More", (), (), "heading"), Printed("One", (), ("d",), "bullet")],
    *[Printed("More", (), (), "heading"), Printed("Two", (), ("d",), "bullet")],
    Printed("End.", (), ("e",)),
]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("text", "Top\n\nA. B. So.\n\nC.\n\nMore\n\n- One\n- Two\n\nEnd."),
        ("markdown", "# Top\n\nA. B. So.\n\nC.\n\n## More\n\n- One\n- Two\n\nEnd."),
        (
            "html",
            "<h1>Top</h1>\n<p>A. B. So.</p>\n<p>C.</p>\n<h2>More</h2>\n"
            "<ul>\n<li>One</li>\n<li>Two</li>\n</ul>\n<p>End.</p>",
        ),
    ],
)
def test_each_layout_has_its_marks_and_they_are_no_words(markup, text):
    page = Page(LAYOUT, markup)
    assert page.set(SENTENCES)[0] == text
    assert page.words_in(text) == 9


def shown(text, markup):
    html = MarkdownIt("commonmark").render(text) if markup == "markdown" else text
    soup = BeautifulSoup(html, "html.parser")
    return [tag.name for tag in soup.find_all()], soup.get_text().strip()


@pytest.mark.parametrize("markup", ["markdown", "html"])
@pytest.mark.parametrize(("block", "tags"), [("", ["p"]), ("headline", ["h1"]), ("bullet", ["ul", "li"])])
@given(st.text('a1.)# *_`[]()<>&;!\\-+=~"', min_size=1, max_size=9).map(str.strip).filter(bool))
@example("1. FC")
@example("<b>&amp;</b>")
def test_a_value_stays_text_and_its_span_holds_it(markup, block, tags, value):
    spans = (Span(0, len(value), ("a",), ()), Span(len(value) + 1, len(value) + 3, (), ()))
    text, (own, after) = Page(Layout(), markup).set([Printed(f"{value} is {value}", spans, ("a",), block)])
    assert shown(text, markup) == (tags, f"{value} is {value}")
    assert text[own.end : after.end] == " is"
    assert shown(f"a {text[own.start : own.end]}", markup)[1] == f"a {value}"


def test_markdown_leaves_ordinary_prose_alone():
    text = "It costs £1,240. Tom & Co. (est. 1990) is no. 1!"
    assert Page(Layout(), "markdown").set([Printed(text, (), ())])[0] == text


def test_a_model_of_format_1_keeps_its_paragraphs():
    store = Store()
    store.write("fields", [{"name": "a", "paragraph": True}, {"name": "b", "paragraph": True}, {"name": "c"}])
    sentences = [Printed(f"{field}.", (), (field,)) for field in "abc"]
    assert Page(read_layout(store), "text").set(sentences)[0] == "a.\n\nb. c."
