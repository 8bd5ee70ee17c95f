"""Give a figure a way to be said when nothing is known of its direction.

An archive may say a rate only as "rose to {rate}" or "fell to {rate}", and a new row may have nothing to
compare it with. The copula then stands in for the verb, and the comparison goes:
"Unemployment in {town} rose to {rate} in {month}, from {before}" gives "… was {rate} in {month}".
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.archive.licensing.levels import after_verb, level_sentences, said_by
from factloom.archive.syntax.parses import Parse, root_of, without
from factloom.core.conditions import Compare, Constant, Term
from factloom.core.templates import Slot, Template, Word
from factloom.languages import Grammar
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.sentences import Document, Node, Sentence
from factloom.spelling.formats import format_of

_PLURAL_NOUN = "NNS"


def neutral_sentences(documents: Sequence[Document], grammar: Grammar) -> list[list[Sentence]]:
    """Each is a text of its own, and stands once, so that it serves only where no other wording does."""
    sentences = [sentence for document in documents for sentence in document if not sentence.line]
    found: dict[Template, Sentence] = {}
    for sentence in (sentence for sentence in sentences if not sentence.faults):
        made = [*_neutral(sentence, sentence.syntax, grammar)] if sentence.syntax else []
        level = [*_unmoved(sentence, sentence.syntax, grammar)] if sentence.syntax else []
        for neutral in (*made, *level_sentences(sentence, made, grammar), *level):
            found.setdefault(neutral.template, neutral)
    return [[sentence] for sentence in found.values()]


def _neutral(sentence: Sentence, parse: Parse, grammar: Grammar) -> Iterator[Sentence]:
    terms, verb = sentence.template.terms, root_of(parse)
    figures = [anchor.start for anchor in anchors_of(sentence) if anchor.figure]
    level = next((n for n in figures if terms[n - 1] in grammar.arriving and parse[n - 1].head == verb), 0)
    moves = terms[verb] in grammar.rises | grammar.falls and parse[verb].finite
    # A figure can be what a price is, but a count is not what a product is: "{name} were {n} units".
    named = any(
        sentence.fills[n] and node.role in grammar.subject_roles for n, node in enumerate(parse[:verb])
    )
    moves &= not (named and level and parse[parse[level].head].tag == _PLURAL_NOUN)
    if moves and level and figures[0] > verb and (copula := _copula(sentence, verb, grammar)):
        stop = _last_phrase_end(sentence, _stop(sentence, level + 1, figures, grammar), grammar)
        gone = {*range(verb + 1, level), *range(stop, len(terms) - 1)}
        # In "fell from {before} minutes to {now}", the unit would go with the first figure.
        if stop > level + 1 or not any(parse[n].head == n + 1 for n in figures if n < level):
            yield _with_verb(without(sentence, gone), verb, copula, grammar)


def _unmoved(sentence: Sentence, parse: Parse, grammar: Grammar) -> Iterator[Sentence]:
    """ "Prices rose by {change}% in {month}" gives "Prices were unchanged in {month}", for a change of 0."""
    terms, verb = sentence.template.terms, root_of(parse)
    figures = [anchor.start for anchor in anchors_of(sentence) if anchor.figure]
    if not (
        grammar.level_since and figures and terms[verb] in (grammar.rises | grammar.falls) - grammar.takings
    ):
        return
    at, slot = figures[0], sentence.template.tokens[figures[0]]
    if not (isinstance(slot, Slot) and format_of(slot).sign and not slot.derive and 0 < at - verb <= 2):
        return
    if terms[at - 1] in grammar.arriving:
        return  # "Rose to {profit}" gives a level, and one of nil is a fall.
    first = next((n for n in range(verb) if parse[n].finite and parse[n].head == verb), verb)
    leads = grammar.small_words - grammar.measures
    end = next(n for n in range(at + 1, len(terms)) if terms[n] in leads or _ends(sentence, n, (), grammar))
    if verb - first <= 1 and (copula := _copula(sentence, first, grammar)):
        amounts = [n for n, own in sentence.template.slots() if n in figures and not format_of(own).date]
        arrives = terms[end] in grammar.arriving and end + 1 in amounts
        stop = _stop(sentence, end + 2 * arrives, amounts, grammar)
        stop = _last_phrase_end(sentence, stop, grammar) if terms[stop].isalpha() or stop in amounts else stop
        gone = {*range(first, verb), *range(verb + 1, end), *range(stop, len(terms) - 1)}
        plain = _with_verb(without(sentence, gone), first, copula, grammar)
        zero = Compare(Term(slot.field), "=", Constant(Decimal()))
        if arrives:
            plain = after_verb(without(plain, {first + 1}), first, min(grammar.level_at), "ADP")
        level = after_verb(plain, first, min(grammar.levels), "ADJ")
        yield said_by(level, range(first, first + 2), zero, sentence.fills[at][0])


def _copula(sentence: Sentence, verb: int, grammar: Grammar) -> str:
    """The copula in the number and tense of a verb, if no word before that has a condition or is "also"."""
    parse = sentence.syntax or ()
    root = root_of(parse)
    subjects = [node for node in parse[:verb] if node.head == root and node.role in grammar.subject_roles]
    adds = not grammar.additions.isdisjoint(sentence.template.terms[:verb])
    if adds or not subjects or any(claim.start < verb for claim in sentence.template.claims):
        return ""
    plural = "Plur" in subjects[0].form
    agreeing = grammar.past_copulas if "Tense=Past" in parse[verb].form else grammar.present_copulas
    return next((word for word in agreeing if (word in grammar.plural_verbs) == plural), "")


def _stop(sentence: Sentence, start: int, figures: Sequence[int], grammar: Grammar) -> int:
    """The next mark, clause or one of these figures."""
    return next(n for n in range(start, len(sentence.spans)) if _ends(sentence, n, figures, grammar))


def _last_phrase_end(sentence: Sentence, stop: int, grammar: Grammar) -> int:
    """Where the last phrase with a value ends, short of `stop`."""
    loose = grammar.small_words - grammar.measures  # A unit stays: "per cent".
    while not sentence.fills[stop - 1] and not loose.isdisjoint(_tail(sentence, stop)):
        stop -= 1
    return stop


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


def _with_verb(sentence: Sentence, at: int, word: str, grammar: Grammar) -> Sentence:
    tokens, parse = sentence.template.tokens, sentence.syntax or ()
    kept = [pair for pair in zip(sentence.template.claims, sentence.about, strict=True) if pair[0].start > at]
    return replace(
        sentence,
        template=Template((*tokens[:at], Word(word), *tokens[at + 1 :]), tuple(claim for claim, _ in kept)),
        about=tuple(about for _, about in kept),
        syntax=(
            *parse[:at],
            Node(at, parse[at].role, "AUX", "", grammar.copula, finite=True),
            *parse[at + 1 :],
        ),
    )
