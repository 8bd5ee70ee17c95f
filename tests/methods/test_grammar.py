"""Section 4 of Varges and Mellish: merging markup with trees, and the rules that come of it."""

import pytest
from charted import induced, rules_in, sentence_from
from msgspec.structs import replace

from factloom.core.conditions import parse_conditions
from factloom.core.errors import InputError
from factloom.core.templates import Claim, Template
from factloom.methods.chart.records import Complement, Instance, Rule, StandIn
from factloom.proof.sentences import Node

# Shaped as the paper's Figure 3.
MARKUP = "[NAME Ida Voss], [AGE 52] years old, will join the choir as a [POST deputy organist] [DATE May 4]."
TREE = """( (S (NP-SBJ (NP (NNP Ida) (NNP Voss)) (, ,) (ADJP (NP (CD 52) (NNS years)) (JJ old)) (, ,))
    (VP (MD will) (VP (VB join) (NP (DT the) (NN choir))
        (PP-CLR (IN as) (NP (DT a) (JJ deputy) (NN organist))) (NP-TMP (NNP May) (CD 4))))
    (. .)) )"""


def parsed(markup, parse):
    """`parse` has `head:role:kind` for each token."""
    sentence, nodes = sentence_from(markup), [node.split(":") for node in parse.split()]
    terms = sentence.template.terms
    syntax = (
        Node(int(h), role, kind, kind, term) for (h, role, kind), term in zip(nodes, terms, strict=True)
    )
    return replace(sentence, syntax=tuple(syntax))


def test_rules_13_to_19():
    paper = {
        "NP-NAME → {NAME}",
        "ADJP-AGE → {AGE} years old",
        "PP-POST → as a {POST}",
        "NP-DATE → {DATE}",
        "Sup-NAME → <NP-NAME> <VP-POST>.",
        "NP-NAME → <NP-NAME>, <ADJP-AGE>,",
        "VP-POST → will join the choir <PP-POST> <NP-DATE>",
    }
    split_off = {
        "ADJP-AGE → <NP-AGE> old",
        "NP-AGE → {AGE} years",
        "PP-POST → as <NP-POST>",
        "NP-POST → a {POST}",
    }
    assert rules_in(induced(sentence_from(MARKUP, TREE))) == paper | split_off


def test_rules_have_counts_and_sources():
    other = sentence_from("[NAME Max] left.", "(S (NP (NNP Max)) (VP (VBD left)) (. .))", "b")
    rules = induced(sentence_from(MARKUP, TREE, "a"), other).store.read("rules", Rule)
    assert (rules[0].body, rules[0].count, rules[0].sources) == ("{NAME}", 2, ("a", "b"))


def test_a_tag_that_is_no_constituent_takes_its_rightmost_category():
    tree = "(S (NP (NNP Ida)) (VP (VBZ is) (NP (DT a) (JJ new) (JJ deputy) (NN organist))) (. .))"
    rules = rules_in(induced(sentence_from("[NAME Ida] is a [KIND new] [POST deputy organist].", tree)))
    assert {"NN-POST → {POST}", "JJ-KIND → {KIND}"} <= rules


def test_a_tag_inside_a_word_becomes_a_word():
    tree = "(S (NP (NNP Ida)) (VP (VBZ is) (NP (DT a) (JJ 52-year-old) (NN organist))) (. .))"
    rules = rules_in(induced(sentence_from("[NAME Ida] is a [AGE 52]-year-old [POST organist].", tree)))
    assert {"CD-AGE → {AGE}", "NP-POST → a <CD-AGE>-year-old <NN-POST>"} <= rules


def test_traces_leave_no_mark():
    tree = "(S (NP-SBJ-1 (NNP Ida)) (VP (VBD was) (VP (VBN made) {})) (. .))"
    traced, plain = "(S (NP-SBJ (-NONE- *-1)) (NP-PRD (NN organist)))", "(NP (NN organist))"
    with_trace, without = (
        rules_in(induced(sentence_from("[NAME Ida] was made [POST organist].", tree.format(part))))
        for part in (traced, plain)
    )
    assert with_trace == without
    assert "VP-POST → was made {POST}" in without


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("(S (NNP Ida) (VBD went))", "row 1: the tree has 'went' where the text has 'left.'"),
        ("(S (NNP Ida) left)", "row 1, tree column 14: the word 'left' has no brackets"),
        ("(S (NNP Ida)\n   (VBD left", "row 1, tree line 2 column 4: this '.' is never closed"),
    ],
)
def test_a_faulty_tree_is_placed(tree, message):
    with pytest.raises(InputError, match=message):
        induced(sentence_from("[NAME Ida] left.", tree))


def test_a_dependency_parse_gives_the_treebanks_phrases():
    parse = "1:nsubj:PROPN 1:ROOT:VERB 1:dobj:NOUN 2:prep:ADP 3:pobj:PROPN 1:punct:PUNCT"
    assert rules_in(induced(parsed("[NAME Ida] became [POST head] of [FIRM Acme].", parse))) >= {
        "Sup-NAME → <NP-NAME> <VP-POST>.",
        "NP-POST → <NP-POST> <PP-FIRM>",
        "PP-FIRM → of {FIRM}",
    }


def test_with_no_parse_phrases_are_cut_at_slots_and_punctuation():
    rules = rules_in(induced(sentence_from("[NAME Ida], aged [AGE 52], became [POST head].")))
    assert {"CHUNK-NAME → {NAME}", "CHUNK-AGE → aged {AGE}", "TAIL-POST → became {POST}"} <= rules


def test_tag_indices_mend_a_parse_that_joins_a_person_to_a_post():
    markup = "[NAME+i1+i3 Ida], [JOB+i1 clerk], and [NAME+i2 Max] were [SEATS+i2+i3 trustees]."
    parse = "6:nsubj:PROPN 0:punct:PUNCT 0:appos:NOUN 2:punct:PUNCT 2:cc:CCONJ 2:conj:PROPN"
    rules = rules_in(induced(parsed(markup, f"{parse} 6:ROOT:AUX 6:attr:NOUN 6:punct:PUNCT")))
    assert {"Sup-NAME → <NPS-NAME> <VP-SEATS>.", "NP-NAME → <NP-NAME>, <NP-JOB>,"} <= rules
    assert not any(rule.startswith("NP-JOB") and "NAME" in rule for rule in rules)


def test_a_condition_stays_with_its_words_and_with_the_slots_that_it_compares():
    tree = "(S (NP (NNP Acme)) (VP (VBD rose) (PP (TO to) (NP (CD 5))) (PP (IN from) (NP (CD 3)))) (. .))"
    sentence = sentence_from("[FIRM Acme] rose to [now 5] from [then 3].", tree)
    template = Template(sentence.template.tokens, (Claim(1, 2, parse_conditions("now > then")),))
    rules = rules_in(induced(replace(sentence, template=template, about=(-1,))))
    assert {rule for rule in rules if "now" in rule and "Sup" not in rule} == {
        "VP-now → [rose|when now > then] to {now} from {then}"
    }


def test_a_post_is_tied_to_the_firm_that_follows_it():
    parse = "1:nsubj:PROPN 1:ROOT:VERB 1:dobj:NOUN 2:prep:ADP 3:pobj:PROPN 1:punct:PUNCT"
    texts = [parsed(f"[NAME Ida] {verb} [POST head] of [FIRM Acme].", parse) for verb in ("became", "stays")]
    assert induced(*texts).store.read("ties", Complement) == [Complement("POST", "FIRM")]


def test_a_possessive_needs_what_it_may_point_at():
    tree = "(S (NP (NNP Acme)) (VP (VBD lost) (NP (PRP$ its) (NN head))) (. .))"
    rules = induced(sentence_from("[FIRM Acme] lost its [POST head].", tree)).store.read("rules", Rule)
    assert {rule.needs for rule in rules if "its {POST}" in rule.body} == {("FIRM",)}


def test_a_rare_field_of_verbs_is_kin_to_a_common_one_but_a_rare_price_is_not():
    verb, noun = "1:nsubj:PROPN 1:ROOT:VERB", "1:nsubj:PROPN 1:ROOT:VERB 1:dobj:NUM"
    texts = [parsed(f"[NAME Ida] [GO_PAST left]{mark}", f"{verb} 1:punct:PUNCT") for mark in ".!?"]
    texts += [parsed(f"[NAME Ida] {word} [PRICE_SALE 5]", noun) for word in ("asks", "wants", "seeks")]
    texts += [parsed("[NAME Ida] [GO_FUTURE will go]", verb), parsed("[NAME Ida] asks [PRICE_RENT 5]", noun)]
    assert induced(*texts).store.read("kin", StandIn) == [StandIn("GO_FUTURE", "GO_PAST")]


def test_of_many_templates_for_the_same_fields_only_the_first_are_taken_apart():
    texts = [sentence_from(f"[NAME Ida] {'very ' * n}left.") for n in range(50)]
    instances = induced(*texts, sentence_from("[NAME Ida] left [CITY Ur].")).store.read("instances", Instance)
    assert [bool(one.rules) for one in instances] == [True] * 40 + [False] * 10 + [True]
