"""Which words of a sentence join its subject to its facts, and which only stand beside that way.

In "The kitchen of {name} has {n} new ovens in a row", the way runs through "has" and "ovens".
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from factloom.archive.syntax.parses import Parse, ancestors, is_clause, root_of
from factloom.languages import Grammar
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

VERBS = ("VERB", "AUX")
# With no parse, how many tokens before a fact a word may stand and still lead up to it.
_REACH = 5


class Way(NamedTuple):
    """`joining` are the tokens on the way. Each of the others has its phrase, known by one of its tokens."""

    joining: set[int]
    phrases: Mapping[int, int]


def way_of(
    sentence: Sentence,
    anchors: Sequence[Anchor],
    facts: Sequence[Anchor],
    labels: Sequence[int],
    grammar: Grammar,
) -> Way:
    """`facts` are the anchors that do more than name something, and `labels` the words that name one."""
    if not facts:
        return Way(set(), {})
    if sentence.syntax is None:
        # The way may end at the subject as well as start there: "{mayor} runs the council of {town}".
        return _by_place(sentence, anchors, facts, grammar)
    parse = sentence.syntax
    vouched = sentence.is_vouched
    if not (vouched or is_clause(parse, grammar) or _addresses(sentence, parse, grammar)):
        # The parse of a fragment is no guide, but its kinds of word are: "Well kept {n} bedroom flat".
        way = _by_place(sentence, facts, facts, grammar)
        return Way(
            {n for n in way.joining if n < len(parse) and not _modifies(n, parse, grammar)}, way.phrases
        )
    held = {n for anchor in anchors for n in range(anchor.start, anchor.end)}
    above = {a for n in held for a in ancestors(parse, n)}
    clause_of = _clauses(parse, grammar)
    # The "but" of "but not yet {done}" hangs on the clause before.
    starts = (a.start + (a.end - a.start > 1 and parse[a.start].kind == "CCONJ") for a in facts)
    clauses = {*map(clause_of, starts)}
    joining = {n for n in above if clause_of(n) in clauses}
    detours = (
        set() if vouched else {n for n in joining - held if _is_detour(n, parse, anchors, held, grammar)}
    )
    joining -= detours
    # The way leads to a figure's label too: "{n} people registered as unemployed", "a previous score of {n}".
    joining |= {a for n in labels for a in ancestors(parse, n) if clause_of(a) in clauses}
    joining -= {n for n in detours.difference(labels) if parse[n].kind == "NOUN"}
    joining |= set(_predicates(parse, facts, grammar))
    # "House prices are {price}": the subject, with the nouns before it, names what is measured.
    subjects = {
        n for n, node in enumerate(parse) if node.role in grammar.subject_roles and node.head in joining
    }
    # "The answer was {name}" names no measure, and tells something of the thing itself.
    named = {
        parse[a.start].head
        for a in anchors
        if a not in facts and parse[a.start].role in grammar.predicate_roles
    }
    subjects -= {n for n in subjects if parse[n].head in named and not vouched}
    nouns = {n for n in joining | subjects if parse[n].kind == "NOUN" and n not in held}
    compounds: set[int] = set()
    for n in reversed(range(len(parse))):
        # An owner is another thing, and no part of a name: "the retailer's revenue".
        if parse[n].head in nouns | compounds and parse[n].kind in ("NOUN", "PROPN") and n < parse[n].head:
            compounds |= set() if sentence.template.terms[n].endswith(("'s", "’s")) else {n}
    # "Will succeed" is one verb.
    helpers = {n for n, node in enumerate(parse) if node.head in joining and node.kind == "AUX"}
    # In "inspectors rate the school {grade}", the object is what the value is said of.
    rating = {parse[a.start].head for a in facts if parse[a.start].role in grammar.verdict_roles} & joining
    rated = {n for n, node in enumerate(parse) if node.head in rating and node.role in grammar.object_roles}
    joining |= subjects | compounds | helpers | rated | set(_ranked_by(sentence, parse))
    rest = (
        [a for a in ancestors(parse, n) if a not in above] or [n]
        for n in range(len(parse))
        if n not in joining
    )
    return Way(joining, {chain[0]: chain[-1] for chain in rest})


def counted_subjects(sentence: Sentence, verb: int, grammar: Grammar) -> Iterator[str]:
    """The fields whose figures count the subject of a verb: "{n} fans saw", "No snow fell", "Nobody came"."""
    parse = sentence.syntax or ()
    for anchor in anchors_of(sentence) if parse else ():
        own = parse[anchor.start]
        subject = parse[own.head] if own.kind in ("NUM", "DET") else own
        if anchor.figure and subject.head == verb and subject.role in grammar.subject_roles:
            yield anchor.field


def _addresses(sentence: Sentence, parse: Parse, grammar: Grammar) -> bool:
    """ "Wait {n} minutes", "Dear {name}, thank you": these have no subject, and are whole all the same."""
    root, terms = root_of(parse), sentence.template.terms
    verb, polite = parse[root], not grammar.courtesies.isdisjoint(terms[: root + 1])
    orders = verb.tag == "VB" or "Person=2" in verb.form or terms[root] in grammar.courtesies
    return verb.kind == "VERB" and orders and (root == 0 or polite)


def _predicates(parse: Parse, facts: Sequence[Anchor], grammar: Grammar) -> Iterator[int]:
    """Where the value is in the subject, the way ends in the predicate: "{n} people were out of work"."""
    for anchor in facts:
        noun = parse[anchor.start].head if anchor.figure else anchor.start
        verb = parse[noun].head
        first = next((n for n in range(verb + 1, len(parse)) if parse[n].head == verb), verb)
        stated = parse[noun].role in grammar.subject_roles and parse[verb].lemma == grammar.copula
        if stated and (anchor.figure or parse[first].kind == "ADP"):
            under = (n for n in range(verb + 1, len(parse)) if first in ancestors(parse, n))
            yield from takewhile(lambda n: parse[n].kind != "PUNCT", under)


def _ranked_by(sentence: Sentence, parse: Parse) -> Iterator[int]:
    """The words after an ordinal tell what it ranks: "the {rank} most expensive"."""
    for at, slot in sentence.template.slots():
        if format_of(slot).ordinal:
            yield from takewhile(lambda n: parse[n].kind in ("ADJ", "ADV"), range(at + 1, len(parse)))


def _clauses(parse: Parse, grammar: Grammar) -> Callable[[int], int]:
    """In "she struggled, scoring {points}", only the second verb leads to the fact."""
    apart = grammar.conjunct_roles | {"advcl", "parataxis"}

    def clause_of(n: int) -> int:
        for above in ancestors(parse, n):
            node = parse[above]
            if node.role in apart and node.kind in VERBS and parse[node.head].kind in VERBS:
                break
        return above

    return clause_of


def _is_detour(n: int, parse: Parse, anchors: Sequence[Anchor], held: set[int], grammar: Grammar) -> bool:
    """Whether a word above a fact says something of its own, which the way could do without."""
    node = parse[n]
    if node.kind == "NOUN":
        # "in the heart of {town}", as against "{n} rooms" or "the rating is {rating}".
        governed = parse[node.head].kind == "ADP" or any(o.head == n and o.role == "case" for o in parse)
        subject = any(parse[a].role in grammar.subject_roles for a in ancestors(parse, n))
        # What a figure is "of" names its measure: "thank you for your gift of {amount}".
        sized = any(
            a.figure and a.start == n + 2 and parse[n + 1].lemma in grammar.partitives for a in anchors
        )
        return governed and not (subject or sized) and all(parse[m].head != n for m in held if m < n)
    if node.kind != "VERB":
        return False
    if node.role == "xcomp" and parse[node.head].kind == "VERB" and parse[n - 1].kind == "PART":
        return True  # "priced to sell at {price}"
    # "The {fuel} engine pulls well" has its fact before the verb, which then joins it to nothing.
    own = [anchor for anchor in anchors if n in ancestors(parse, anchor.start)]
    chains = ([*ancestors(parse, anchor.start)] for anchor in own)
    in_subject = all(parse[chain[chain.index(n) - 1]].role in grammar.subject_roles for chain in chains)
    return in_subject and not any(anchor.figure for anchor in own)


def _modifies(n: int, parse: Parse, grammar: Grammar) -> bool:
    """What opens a fragment and governs the rest is its head: "Available in", "Includes a", "Rated 8"."""
    kind, following = parse[n].kind, "".join(node.kind for node in parse[n + 1 : n + 2])
    if not n and kind == "VERB" and parse[n].lemma in grammar.neutral:
        return False
    if not n:
        return following != "ADP" and (kind, following) != ("VERB", "DET") and kind in ("ADJ", "ADV", "VERB")
    return kind in ("ADJ", "ADV") or (kind == "VERB" and (following != "ADP" or parse[n - 1].kind == "PART"))


def _by_place(sentence: Sentence, ends: Sequence[Anchor], facts: Sequence[Anchor], grammar: Grammar) -> Way:
    """With no parse, a clause runs between marks, and its words lead up to an end or name a unit."""
    terms, small = sentence.template.terms, grammar.function_words
    starts = {anchor.start for anchor in ends}
    joining = {anchor.end for anchor in facts}
    phrases: dict[int, int] = {}
    clause: list[int] = []
    for n, text in enumerate(terms):
        if n in starts:
            joining.update(clause[-_REACH:])
        if text in ",;:()" or text in grammar.conjunctions:
            clause = []
            continue
        opens = not clause or sentence.fills[n - 1] or (text in small and terms[n - 1] not in small)
        phrases[n] = n if opens else phrases[n - 1]
        clause.append(n)
    return Way(joining, phrases)
