"""Brackets straight after a name tell of that name, wherever the parser hangs them: "Ely (12-3)"."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.proof.sentences import Document, Sentence


def with_brackets_on_names(documents: Sequence[Document]) -> list[list[Sentence]]:
    return [[_attached(sentence) for sentence in document] for document in documents]


def _attached(sentence: Sentence) -> Sentence:
    parse, terms = list(sentence.syntax or ()), sentence.template.terms
    if not parse or "(" not in terms:
        return sentence
    for name, _ in sentence.template.slots():
        if parse[name].kind != "PROPN" or terms[name + 1 : name + 2] != ("(",) or ")" not in terms[name:]:
            continue
        inside = range(name + 1, terms.index(")", name) + 1)
        # Where the sentence hangs on the brackets, the parse is past mending.
        if all((node.head in inside) <= (n in inside and node.head != n) for n, node in enumerate(parse)):
            for n in (n for n in inside if parse[n].head not in inside):
                role = "punct" if parse[n].kind == "PUNCT" else "appos"
                parse[n] = replace(parse[n], head=name, role=role)
    return replace(sentence, syntax=tuple(parse))
