"""The grammar and instances of Varges and Mellish (2010) as sections 3 and 4 give them, from marked rows.

`factloom learn` departs from these sections to keep its sentences true. Here nothing is vetted, a repeated
tag is several inputs in no order, a rule is a largest phrase, and a category has its leftmost tag.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factloom.archive.syntax.parsing import parse_documents
from factloom.core.facts import facts_of
from factloom.core.progress import silent
from factloom.core.rows import Row
from factloom.core.templates import Slot, Template, Token, Word, words
from factloom.languages import language_for
from factloom.methods.chart.induction.phrases import MovablePhrases
from factloom.methods.chart.induction.rules import Inducer
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.problems import SearchProblem
from factloom.methods.chart.productions import ParsedRule, mask_of
from factloom.methods.chart.records import PHRASE, Rule, frequencies, grams, idf
from factloom.methods.chart.similarity import Similarity
from factloom.methods.chart.trees import Constituent, inputs_of, tree_of
from factloom.planning.binding import Binder
from factloom.planning.plans import Brief
from factloom.proof.sentences import Example, Sentence

# The chart merges a comma with a mark that follows it, and the paper's does not (its example 21).
_PLAIN_COMMA = Word("-comma-")


class PaperRule(NamedTuple):
    category: str
    body: Template
    groups: tuple[int, ...]


class Marked(NamedTuple):
    """A row as an instance, with the rules that it gives."""

    example: Example
    terms: tuple[str, ...]
    rules: tuple[PaperRule, ...]


def taken_apart(rows: Sequence[Row]) -> list[Marked]:
    language = language_for("en")
    parsed = parse_documents([[_sentence(row)] for row in rows], language, False, map, silent)
    sentences = [sentence for [sentence] in parsed]
    inducer, found = Inducer(sentences, language.grammar), []
    for sentence in sentences:
        inputs, tokens = inputs_of(sentence), tuple(map(_plain, sentence.template.tokens))
        phrases = MovablePhrases(sentence, sentence.template, inputs, inducer.naming_words, inducer.contacts)
        rules = _rules(tree_of(sentence, inputs, language.grammar), tokens, phrases)
        found.append(Marked(sentence.example, Template(tokens).terms, tuple(rules)))
    return found


def posed(
    row: Marked, training: Sequence[Marked], orders: tuple[int, ...], binary: bool, exclusion: bool
) -> SearchProblem:
    """With `exclusion`, no term is expected that has a tag which the row lacks (6.1.3)."""
    facts = row.example.facts
    every = range(len(facts))
    brief = Brief(facts, frozenset(every), frozenset(), (None,) * len(facts), lambda slot, fill: True)
    binder, productions = Binder(brief, every), []
    for category, body, groups in dict.fromkeys(rule for one in training for rule in one.rules):
        head = next(at for at, _ in body.slots())
        productions += ParsedRule(Rule(category, "", 1, (), head, groups=groups), body).productions(binder)
    joiner = EdgeJoiner(brief, every)
    joiner.listed = joiner.placed = False
    having = frequencies((one.terms for one in training), orders)
    plain = {term for one in training for term in one.terms if not term.startswith("{")}
    similarity = Similarity(
        {n: grams(one.terms, orders) for n, one in enumerate(training)},
        lambda gram: 1 if binary else idf(having[gram], len(training)) ** 2,
        binary,
        plain.union(row.terms) if exclusion else None,
    )
    return SearchProblem(productions, joiner, similarity, mask_of(every))


def _sentence(row: Row) -> Sentence:
    text, facts = row.text or "", facts_of(row.data)
    places = {fact.path: n for n, fact in enumerate(facts)}
    tokens: list[Token] = []
    spans, fills, at = [], list[tuple[int, ...]](), 0
    for mark in [*row.marks, None]:
        for word in words(text[at : mark.start if mark else None], glued=at > 0):
            start = text.index(word.text, at)
            tokens.append(word)
            spans.append((start, at := start + len(word.text)))
            fills.append(())
        if mark:
            fact = facts[places[mark.path]]
            tokens.append(Slot(fact.field, fact.entities, glued=0 < at == mark.start))
            spans.append((mark.start, at := mark.end))
            fills.append((places[mark.path],))
    return Sentence(Example(row, text, facts), 0, Template(tuple(tokens)), tuple(spans), tuple(fills))


def _plain(token: Token) -> Token:
    if isinstance(token, Slot):
        return Slot(token.field)
    return _PLAIN_COMMA if token.text == "," else Word(token.text.lower())


def _rules(phrase: Constituent, tokens: Sequence[Token], phrases: MovablePhrases) -> Iterator[PaperRule]:
    """The daughters of a phrase are those of its first descendant that branches. An input rule has none."""

    def category(one: Constituent) -> str:
        return f"{one.label.replace('-', '')}-{phrases.facts[phrases.within(one)[0].fact].field}"

    daughters = phrase.children
    while len(daughters) == 1:
        daughters = daughters[0].children
    body, at = list[Token](), phrase.start
    for daughter in daughters:
        body += [*tokens[at : daughter.start], Slot(category(daughter), derive=PHRASE)]
        at = daughter.end
        yield from _rules(daughter, tokens, phrases)
    yield PaperRule(category(phrase), Template((*body, *tokens[at : phrase.end])), phrases.groups(daughters))
