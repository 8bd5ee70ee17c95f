"""Grammars for tests of the chart: written by hand, or induced from markup with no vetting before them."""

import re

from briefs import bare_parts, brief_of

from factloom.archive.bank import Bank
from factloom.core.facts import facts_of
from factloom.core.notation import parse_template
from factloom.core.rows import Row
from factloom.core.templates import Slot, Template, words
from factloom.formats.markup import read_markup
from factloom.methods.chart.induction import learn_grammar
from factloom.methods.chart.productions import ParsedRule
from factloom.methods.chart.records import Rule
from factloom.model.parts import Parts
from factloom.planning.binding import Binder
from factloom.proof.sentences import Example, Sentence


def productions_of(rules, data):
    """Rules are written `CATEGORY → body`, with `<CATEGORY>` for a daughter. The first slot is the head."""
    brief = brief_of(data)
    binder, found = Binder(brief, range(len(brief.facts))), []
    for line in rules:
        category, text = line.split(" → ")
        body = parse_template(re.sub(r"<(.+?)>", r"{=phrase:\1}", text))
        head = min([at for at, _ in body.slots()] + [claim.start for claim in body.claims if claim.says])
        found += ParsedRule(Rule(category, text, 1, (), head), body).productions(binder)
    return brief, found


def sentence_from(markup, tree=None, row_id="1"):
    text, data, marks = read_markup(markup)
    facts = facts_of(data)
    tokens, spans, fills, at = [], [], [], 0
    for mark in [*marks, None]:
        for word in words(text[at : mark.start if mark else None], glued=at > 0):
            start = text.index(word.text, at)
            at = start + len(word.text)
            tokens.append(word)
            spans.append((start, at))
            fills.append(())
        if mark:
            n = [fact.path for fact in facts].index(mark.path)
            tokens.append(Slot(facts[n].field, facts[n].entities, glued=0 < at == mark.start))
            spans.append((mark.start, at := mark.end))
            fills.append((n,))
    example = Example(Row(row_id, data, text, marks=marks, tree=tree), text, facts)
    return Sentence(example, 0, Template(tuple(tokens)), tuple(spans), tuple(fills))


def induced(*sentences):
    documents = [[sentence] for sentence in sentences]
    parts, bank = bare_parts(), Bank(documents)
    parts.store.write("templates", bank.records)
    learn_grammar(documents, bank, parts.language, parts.store)
    return Parts(parts.store)


def rules_in(parts):
    """As `productions_of` takes them, and without the openings of daughters."""
    rules = parts.store.read("rules", Rule)
    return {f"{rule.category} → " + re.sub(r"\{=phrase:([^|}]+).*?\}", r"<\1>", rule.body) for rule in rules}
