"""What is read from parses in Universal Dependencies. They are typed in, so that no parser is fetched."""

import pytest
from aligned import Aligned, name
from msgspec.structs import replace

from factloom.archive.syntax.complements import with_complements
from factloom.archive.syntax.concord import with_concord
from factloom.archive.syntax.parses import is_clause, repaired
from factloom.core.notation import write_template
from factloom.languages import language_for
from factloom.languages.declension import Declension
from factloom.proof.sentences import Node

GRAMMAR = language_for("es").grammar


def nodes(terms, parse):
    """Each node is `head,role,kind`, and perhaps `,gender`."""
    found = ([*node.split(","), ""][:4] for node in parse.split())
    return tuple(
        Node(int(head), role, kind, "", term, kind == "VERB", gender and f"Gender={gender}")
        for term, (head, role, kind, gender) in zip(terms, found, strict=True)
    )


def parsed(writer, parse_of, code="es"):
    documents = Aligned(writer, code, 30).documents
    return [[replace(s, syntax=nodes(s.template.terms, parse_of(s))) for s in own] for own in documents]


def test_a_word_is_tied_to_the_gender_of_a_value_in_another_sentence():
    def writer(rng):
        kind, end = rng.choice([("barco", "o"), ("velero", "o"), ("lancha", "a"), ("canoa", "a")])
        return {"kind": kind}, f"Vendemos {kind}. Llega pintad{end}."

    def parse_of(sentence):
        gender = "Fem" if sentence.example.facts[0].value.endswith("a") else "Masc"
        return f"0,ROOT,VERB 0,obj,{'ADJ' if sentence.position else 'NOUN'},{gender} 0,punct,PUNCT"

    assert {
        write_template(second.template) for _, second in with_concord(parsed(writer, parse_of), Declension())
    } == {
        'Llega [pintada|about kind|when kind in ["canoa", "lancha"]].',
        'Llega [pintado|about kind|when kind in ["barco", "velero"]].',
    }


def test_a_phrase_that_its_verb_never_lacks_is_a_complement():
    def writer(rng):
        town = name(rng)
        return {"town": town}, rng.choice([f"Reside en {town}.", f"Llueve en {town}.", "Llueve."])

    def parse_of(sentence):
        return "0,ROOT,VERB " + "2,case,ADP 0,obl,PROPN " * bool(sentence.said) + "0,punct,PUNCT"

    documents = with_complements(parsed(writer, parse_of), GRAMMAR)
    roles = {(s.template.terms[0], s.syntax[2].role) for (s,) in documents if s.said}
    assert roles == {("reside", "obl:arg"), ("llueve", "obl")}


def test_a_value_is_part_of_the_noun_that_it_is_hyphenated_to():
    def writer(rng):
        town = name(rng)
        return {"town": town}, f"Gana {town}-norte."

    documents = parsed(writer, lambda _: "0,ROOT,VERB 0,nsubj,PROPN 1,punct,PUNCT 2,nmod,NOUN 0,punct,PUNCT")
    parse = with_complements(documents, GRAMMAR)[0][0].syntax
    assert [(node.head, node.role) for node in parse[1:4]] == [(3, "flat"), (3, "flat"), (0, "nsubj")]


def test_what_has_a_subject_and_an_object_is_a_verb_whatever_its_tag():
    terms = ("ella", "cuenta", "ovejas")
    assert is_clause(repaired(nodes(terms, "1,nsubj,PRON 1,ROOT,NOUN 1,obj,NOUN"), terms, GRAMMAR), GRAMMAR)
    assert not is_clause(repaired(nodes(terms, "1,det,DET 1,ROOT,NOUN 1,obj,NOUN"), terms, GRAMMAR), GRAMMAR)


@pytest.mark.parametrize(("role", "case"), [("2,nmod:poss", "genitive"), ("0,obj", "genitive/accusative")])
def test_a_name_that_qualifies_a_noun_is_in_the_genitive(role, case):
    def writer(rng):
        firm = f"{name(rng)}la"
        return {"firm": firm}, f"Ostin {firm}n tänään."

    documents = parsed(writer, lambda _: f"0,ROOT,VERB {role},PROPN 0,obl,NOUN 0,punct,PUNCT", "fi")
    sentence = with_concord(documents, language_for("fi").declension)[0][0]
    assert write_template(sentence.template) == f"Ostin {{firm|{case}}} tänään."


def test_a_second_object_after_a_comma_is_the_next_of_a_list():
    terms = ("ella", "tiene", "jardín", ",", "sótano", "y", "terraza")
    shown = "1,nsubj,PRON 1,ROOT,VERB 1,obj,NOUN 4,punct,PUNCT 1,obj,NOUN 6,cc,CCONJ 4,conj,NOUN"
    cellar = repaired(nodes(terms, shown), terms, GRAMMAR)[4]
    assert (cellar.head, cellar.role) == (2, "conj")
