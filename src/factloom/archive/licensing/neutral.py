"""Give a figure a way to be said when nothing is known of its direction.

An archive may say a rate only as "rose to {rate}" or "fell to {rate}", and a new row may have nothing to
compare it with. The archive's own copula then stands in for the verb, and the comparison goes:
"Unemployment in {town} rose to {rate} in {month}, from {before}" gives "… was {rate} in {month}".
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.archive.licensing.levels import level_sentences
from factloom.archive.syntax.parses import Parse, root_of, without
from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.sentences import Document, Node, Sentence


def neutral_sentences(documents: Sequence[Document], grammar: Grammar) -> list[list[Sentence]]:
    """Each is a text of its own, and stands once, so that it serves only where no other wording does."""
    sentences = [sentence for document in documents for sentence in document if not sentence.line]
    copulas = {
        term: node
        for sentence in sentences
        for term, node in zip(sentence.template.terms, sentence.syntax or (), strict=False)
        if node.finite and node.lemma == grammar.copula and term.isalpha()
    }
    found: dict[Template, Sentence] = {}
    for sentence in (sentence for sentence in sentences if not sentence.faults):
        made = [*_neutral(sentence, sentence.syntax, copulas, grammar)] if sentence.syntax else []
        for neutral in (*made, *level_sentences(sentence, made, grammar)):
            found.setdefault(neutral.template, neutral)
    return [[sentence] for sentence in found.values()]


def _neutral(
    sentence: Sentence, parse: Parse, copulas: dict[str, Node], grammar: Grammar
) -> Iterator[Sentence]:
    terms, verb = sentence.template.terms, root_of(parse)
    figures = [anchor.start for anchor in anchors_of(sentence) if anchor.figure]
    level = next((n for n in figures if terms[n - 1] in grammar.arriving and parse[n - 1].head == verb), 0)
    subjects = [node for node in parse[:verb] if node.head == verb and node.role in grammar.subject_roles]
    moves = terms[verb] in grammar.rises | grammar.falls and parse[verb].finite
    if not (moves and subjects and min(figures, default=0) > verb and level):
        return
    plural, tense = "Plur" in subjects[0].form, parse[verb].form.partition("Tense=")[2]
    agreeing = (w for w, own in sorted(copulas.items()) if own.form.partition("Tense=")[2] == tense)
    if copula := next((word for word in agreeing if (word in grammar.plural_verbs) == plural), ""):
        claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        # It runs on from the figure to the last phrase with a value, short of any mark or further figure.
        stop = next(n for n in range(level + 1, len(terms)) if _ends(sentence, n, figures, grammar))
        loose = grammar.small_words - grammar.measures  # A unit stays: "per cent".
        while not sentence.fills[stop - 1] and not loose.isdisjoint(_tail(sentence, stop)):
            stop -= 1
        gone = {*range(verb + 1, level), *range(stop, len(terms) - 1)}
        if claimed.isdisjoint(range(verb)):
            yield _with_verb(without(sentence, gone), verb, copula, copulas[copula])


def _ends(sentence: Sentence, n: int, figures: Sequence[int], grammar: Grammar) -> bool:
    term, last = sentence.template.terms[n], n == len(sentence.spans) - 1
    return (
        last
        or n in figures
        or term in ",;:("
        or term in grammar.conjunctions
        or bool(sentence.syntax and sentence.syntax[n].kind in ("VERB", "SCONJ"))
    )


def _tail(sentence: Sentence, stop: int) -> Iterator[str]:
    """The words between the last value and `stop`."""
    start = max(n for n in range(stop) if sentence.fills[n])
    return iter(sentence.template.terms[start + 1 : stop])


def _with_verb(sentence: Sentence, at: int, word: str, node: Node) -> Sentence:
    tokens, parse = sentence.template.tokens, sentence.syntax or ()
    kept = [pair for pair in zip(sentence.template.claims, sentence.about, strict=True) if pair[0].start > at]
    return replace(
        sentence,
        template=Template((*tokens[:at], Word(word), *tokens[at + 1 :]), tuple(claim for claim, _ in kept)),
        about=tuple(about for _, about in kept),
        syntax=(*parse[:at], replace(node, head=at, role=parse[at].role), *parse[at + 1 :]),
    )
