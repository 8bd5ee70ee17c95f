"""Keep a sentence usable for a row that lacks one describing value, or has one that was never seen.

If every text opens "{company} is hiring a {contract} {title}", a new kind of contract would cost the whole
opening. So the sentence is also kept without that word: "{company} is hiring a {title}".
Likewise "on {day} morning" is kept as "on {day}", for an hour at which the archive has no word.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.archive.syntax.parses import without
from factloom.core.facts import Link
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar, Language
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.sentences import Document, Sentence
from factloom.spelling.formats import format_of


def unmodified_sentences(
    documents: Sequence[Document], topic: str, language: Language
) -> list[list[Sentence]]:
    """Each is a text of its own. None is made where the archive itself can say the rest without the value."""
    grammar, times = language.grammar, {*language.calendar.months, *language.calendar.days}
    sound = {s.template: s for document in documents for s in document if not (s.faults or s.line)}
    beside: dict[str, set[frozenset[str]]] = defaultdict(set)
    for template in sound:
        for field in template.says:
            beside[field].add(frozenset(template.says))
    found: dict[Template, Sentence] = {}
    for sentence in sound.values():
        for at in _parts_of_a_date(sentence.template):
            shorter = without(sentence, {at})
            found.setdefault(shorter.template, shorter)
        for anchor, words in _modifiers(sentence, topic, grammar):
            if sentence.written(words.stop, words.stop + 1) in times:
                continue  # "A {sky} Monday" owes its article to the word that describes it.
            others = {*sentence.template.says} - {anchor.field, topic}
            if any(all(anchor.field in fields for fields in beside[other]) for other in others):
                shorter = without(sentence, {*words})
                # Where other words agree with the value, it is their noun.
                if not any(anchor.field in test.fields for test in shorter.template.conditions()):
                    found.setdefault(shorter.template, shorter)
    return [[sentence] for sentence in found.values()]


def _parts_of_a_date(template: Template) -> Iterator[int]:
    """Each word that closes a phrase straight after a date, and that this date alone decides."""
    dates = {at + 1: slot.field for at, slot in template.slots() if format_of(slot).date}
    for claim in template.claims:
        decided = {field for test in claim.conditions for field in test.fields} == {dates.get(claim.start)}
        if (
            decided
            and not claim.says
            and template.terms[claim.start + 1 : claim.start + 2] in ((",",), (".",))
        ):
            yield from [claim.start] * template.terms[claim.start].isalpha()


def _modifiers(sentence: Sentence, topic: str, grammar: Grammar) -> Iterator[tuple[Anchor, range]]:
    """Each value that stands between an article and another value, with its own words."""
    template, anchors = sentence.template, anchors_of(sentence)
    terms, tokens = template.terms, template.tokens
    for anchor, head in pairwise(anchors):
        articles = (n for n in range(anchor.end - 1) if terms[n] in grammar.articles)
        start = max(articles, default=-anchor.end) + 1
        # A phrase for a value may have taken in the verb before it: "hiring a full-time".
        if not (anchor.start <= start < anchor.end == head.start) or anchor.figure or anchor.field == topic:
            continue
        named = isinstance(tokens[head.start], Slot) and not (head.figure or tokens[head.start].glued)
        own = sentence.example.facts[anchor.fact].link is Link.NONE and sentence.example.row.marks is None
        agreed = any(claim.start < start <= claim.end and not claim.says for claim in template.claims)
        if named and own and not agreed and _describes(sentence, anchor):
            yield anchor, range(start, anchor.end)


def _describes(sentence: Sentence, anchor: Anchor) -> bool:
    """A word with a capital may be a part of the name after it: "the {make} {model}"."""
    return sentence.written(anchor.end - 1, anchor.end).islower()
