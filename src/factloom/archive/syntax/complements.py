"""Tell a word's complements from what merely adds to it, where Universal Dependencies do not.

Those label "in Leith" alike in "it lies in Leith" and in "it rained in Leith". Only the second can be cut or
moved. The archive shows which is which: it never has the first verb without such a phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from factloom.archive.syntax.parses import Parse, ancestors, root_of
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

_OWED, _PART, _SUBJECT = "obl:arg", "flat", "nsubj"
_OBLIQUES = ("obl", "obl:mod", _OWED)
_LEAST, _NEARLY_ALWAYS = 3, 0.85


class _VerbUse(NamedTuple):
    """`obliques` are the phrases after it that say a fact, each with its preposition or its case."""

    lemma: str
    has_object: bool
    obliques: dict[int, str]


def with_complements(documents: list[list[Sentence]], grammar: Grammar) -> list[list[Sentence]]:
    if _OWED not in grammar.complement_roles:
        return documents
    documents = [[_with_parts(sentence, grammar) for sentence in document] for document in documents]
    uses: dict[str, list[_VerbUse]] = defaultdict(list)
    for use in (use for document in documents for sentence in document for use in _verbs(sentence)):
        uses[use.lemma].append(use)
    markers = {verb: Counter(m for use in own for m in use.obliques.values()) for verb, own in uses.items()}
    # A verb that is never bare needs its phrase at least where it has no object.
    never_bare = {verb for verb, own in uses.items() if _mostly([u.has_object or u.obliques for u in own])}
    needy = {verb for verb, own in uses.items() if _mostly([use.obliques for use in own])}

    def marked(sentence: Sentence) -> Sentence:
        parse = list(sentence.syntax or ())
        for verb, has_object, obliques in _verbs(sentence):
            if obliques and verb in (needy if has_object else never_bare):
                _, _, n = max((markers[verb][marker], -n, n) for n, marker in obliques.items())
                parse[n] = replace(parse[n], role=_OWED)
        return replace(sentence, syntax=tuple(parse)) if parse else sentence

    return [[marked(sentence) for sentence in document] for document in documents]


def _mostly(found: list[object]) -> bool:
    return len(found) >= _LEAST and sum(map(bool, found)) >= _NEARLY_ALWAYS * len(found)


def _verbs(sentence: Sentence) -> Iterator[_VerbUse]:
    parse = sentence.syntax or ()
    telling = {a for at, _, _ in sentence.template.anchors if parse for a in ancestors(parse, at)}
    for at, verb in enumerate(parse):
        if verb.kind == "VERB":
            roles = {n: node.role for n, node in enumerate(parse) if node.head == at}
            own = (n for n, role in roles.items() if n > at and n in telling and role in _OBLIQUES)
            yield _VerbUse(verb.lemma, "obj" in roles.values(), {n: _marker(parse, n) for n in own})


def _marker(parse: Parse, n: int) -> str:
    prepositions = (node.lemma for node in parse if node.head == n and node.role == "case")
    return next(prepositions, parse[n].form.partition("|")[0])


def _with_parts(sentence: Sentence, grammar: Grammar) -> Sentence:
    """A value is part of the noun that it is hyphenated to, and of one that labels it: "salle {room}"."""
    parse = list(sentence.syntax or ())
    for at, _ in sentence.template.slots() if parse else ():
        if _opens_compound(sentence.template, at):
            noun = at + 2
            # The noun takes the place of the highest of the three, so that no cycle forms.
            top = [n for n in ancestors(tuple(parse), noun) if at <= n <= noun][-1]
            head = noun if parse[top].head == top else parse[top].head
            parse[noun] = replace(parse[noun], head=head, role=parse[top].role)
            parse[at:noun] = (replace(node, head=noun, role=_PART) for node in parse[at:noun])
        elif at and parse[at].head == at - 1 and parse[at].role == "nummod" and parse[at - 1].kind == "NOUN":
            parse[at] = replace(parse[at], role=_PART)
        elif _is_missed_subject(tuple(parse), at, grammar):
            parse[at] = replace(parse[at], role=_SUBJECT)
    return replace(sentence, syntax=tuple(parse)) if parse else sentence


def _opens_compound(template: Template, at: int) -> bool:
    noun = template.tokens[at + 2 : at + 3]
    return bool(noun and template.terms[at + 1] == "-" and noun[0].glued and not isinstance(noun[0], Slot))


def _is_missed_subject(parse: Parse, at: int, grammar: Grammar) -> bool:
    """A name in the nominative is the subject of a verb that has no other, wherever it stands."""
    root = root_of(parse)
    lacks = parse[root].finite and all(n.head != root or n.role not in grammar.subject_roles for n in parse)
    return (
        lacks and parse[at].head == root != at and parse[at].kind == "PROPN" and "Case=Nom" in parse[at].form
    )
