import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.core.errors import NotationError
from factloom.formats.treebank import Tree, read_trees


def test_a_tree_keeps_its_words_and_drops_its_traces():
    [tree] = read_trees(
        r"( (S (NP-SBJ-1 (NNP Ida)) (VP (VBD left) (NP (-NONE- *-1)) (-LRB- -LRB-) (CD 1\/2))) )"
    )
    assert [child.category for child in tree.children] == ["NP", "VP"]
    assert [leaf.text for leaf in tree.leaves()] == ["Ida", "left", "", "(", "1/2"]


def test_each_sentence_has_its_tree():
    assert [tree.label for tree in read_trees("(ROOT (S (VB Go)))\n(FRAG (UH No))")] == ["S", "FRAG"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "empty"),
        ("(S (NP (NN a))", 1, "never closed"),
        ("(S (NN a)))", 11, "outside"),
        ("Ida (NN a)", 1, "outside"),
        ("(S (NN a b))", 10, "no brackets of its own"),
        ("(S (NN a) b)", 11, "no brackets of its own"),
        ("(S (NP))", 4, "either one word or further nodes"),
        pytest.param("(S " * 50_000, 601, "nested more than 200 deep", id="deep"),
    ],
)
def test_a_malformed_tree_gets_its_column(text, column, cause):
    with pytest.raises(NotationError, match=cause) as raised:
        read_trees(text)
    assert raised.value.place == f"column {column}"


def test_the_deepest_tree_can_be_walked():
    text = "(S " * 199 + "(NN a)" + ")" * 199
    [tree] = read_trees(text)
    assert (str(tree), [leaf.text for leaf in tree.leaves()]) == (text, ["a"])


@given(
    st.lists(st.sampled_from(["(", ")", " ", "\n", "(S ", "(NN a)", "-NONE-", "é"]), max_size=14).map("".join)
)
def test_any_text_is_read_or_refused_with_a_place_in_it(text):
    try:
        trees = read_trees(text)
    except NotationError as error:
        assert 0 <= error.offset <= len(text)
    else:
        assert trees
        assert all(leaf.label and leaf.word for tree in trees for leaf in tree.leaves())


labels = st.sampled_from(["S", "NP-SBJ", "VP", "PP=2"])
leaves = st.builds(Tree, labels, st.just(()), st.text("ab.é*-", min_size=1, max_size=3))


@given(
    st.recursive(
        leaves, lambda inner: st.builds(Tree, labels, st.lists(inner, min_size=1).map(tuple)), max_leaves=8
    )
)
def test_writing_then_reading_gives_the_same_tree(tree):
    assert read_trees(str(tree)) == [tree]
