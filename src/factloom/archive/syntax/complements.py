"""Tell a word's complements from what merely adds to it, where Universal Dependencies do not.

Those label "in Leith" alike in "it lies in Leith" and in "it rained in Leith". Only the second can be cut or
moved. The archive shows which is which: it never has the first verb without such a phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from factloom.archive.syntax.parses import Parse, ancestors
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

_OBLIQUES, _OWED, _PART = ("obl", "obl:mod"), "obl:arg", "flat"
_LEAST, _NEARLY_ALWAYS = 3, 0.85


def with_complements(documents: list[list[Sentence]], grammar: Grammar) -> list[list[Sentence]]:
    if _OWED not in grammar.complement_roles:
        return documents
    documents = [[_with_parts(sentence) for sentence in document] for document in documents]
    uses: Counter[str] = Counter()
    completed: Counter[str] = Counter()
    markers: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in (sentence for document in documents for sentence in document):
        for verb, obliques in _verbs(sentence):
            uses[verb] += 1
            completed[verb] += bool(obliques)
            markers[verb].update(obliques.values())
    needy = {verb for verb, n in uses.items() if n >= _LEAST and completed[verb] >= _NEARLY_ALWAYS * n}

    def marked(sentence: Sentence) -> Sentence:
        owed = {
            max(obliques, key=lambda n: markers[verb][obliques[n]])
            for verb, obliques in _verbs(sentence)
            if obliques and verb in needy
        }
        nodes = (
            replace(node, role=_OWED) if n in owed else node for n, node in enumerate(sentence.syntax or ())
        )
        return replace(sentence, syntax=tuple(nodes)) if owed else sentence

    return [[marked(sentence) for sentence in document] for document in documents]


def _verbs(sentence: Sentence) -> Iterator[tuple[str, dict[int, str]]]:
    """Each verb, and the phrases after it that hold a value, each with its preposition or its case."""
    parse = sentence.syntax or ()
    valued = {a for at, _ in sentence.template.slots() if parse for a in ancestors(parse, at)}
    for at, verb in enumerate(parse):
        if verb.kind == "VERB":
            own = (
                n for n in sorted(valued) if n > at == parse[n].head and parse[n].role in (*_OBLIQUES, _OWED)
            )
            yield verb.lemma, {n: _marker(parse, n) for n in own}


def _marker(parse: Parse, n: int) -> str:
    prepositions = (node.lemma for node in parse if node.head == n and node.role == "case")
    return next(prepositions, parse[n].form.partition("|")[0])


def _with_parts(sentence: Sentence) -> Sentence:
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
    return replace(sentence, syntax=tuple(parse)) if parse else sentence


def _opens_compound(template: Template, at: int) -> bool:
    noun = template.tokens[at + 2 : at + 3]
    return bool(noun and template.terms[at + 1] == "-" and noun[0].glued and not isinstance(noun[0], Slot))
