"""One value may be printed for several fields: "Handling and management were {management}".

Some word of such a sentence has been found to need the fields to be equal. If its text has no other mention
of the second field, it has said that one too.
"""

from itertools import chain

from msgspec.structs import replace

from factloom.core.conditions import Compare, Term
from factloom.core.facts import Link, items_among
from factloom.core.templates import Claim, Template, Word
from factloom.languages.stems import names_field
from factloom.proof.sentences import Document, Sentence


def with_shared_values(document: Document) -> list[Sentence]:
    said = frozenset[int]().union(*(sentence.said for sentence in document))
    return [_sharing(sentence, said) for sentence in document]


def _sharing(sentence: Sentence, said: frozenset[int]) -> Sentence:
    facts, template = sentence.example.facts, sentence.template
    items = items_among(facts, sentence.said)
    own_facts = ((n, f) for n, f in enumerate(facts) if f.link is Link.NONE or {f.entities} == items)
    unsaid = {fact.field: n for n, fact in own_facts if n not in said}
    claims = list(zip(template.claims, sentence.about, strict=True))
    for test in dict.fromkeys(template.conditions()):
        if not (isinstance(test, Compare) and test.sign == "="):
            continue
        if not (isinstance(test.left, Term) and isinstance(test.right, Term)):
            continue
        for field, printed in (test.fields, test.fields[::-1]):
            if field in unsaid and printed in template.says and (at := _word_for(field, test, template)) >= 0:
                old = next((pair for pair in claims if pair[0].start <= at < pair[0].end), None)
                claim = old[0] if old else Claim(at, at + 1, ())
                if not claim.says:
                    tests = tuple(dict.fromkeys((test, *claim.conditions)))
                    n = unsaid.pop(field)
                    own = replace(claim, conditions=tests, field=field, entities=facts[n].entities, says=True)
                    claims = [(own, n), *(pair for pair in claims if pair is not old)]
    claims.sort(key=lambda pair: pair[0].start)
    shared = Template(template.tokens, tuple(claim for claim, _ in claims))
    return (
        sentence
        if shared == template
        else replace(sentence, template=shared, about=tuple(n for _, n in claims))
    )


def _word_for(field: str, test: Compare, template: Template) -> int:
    """Where a word names this field and not the other, or else has the test; or -1."""
    (other,) = {*test.fields} - {field}
    words = {n: token.text.lower() for n, token in enumerate(template.tokens) if isinstance(token, Word)}
    naming = (n for n, word in words.items() if names_field(word, field) and not names_field(word, other))
    testing = (claim.start for claim in template.claims if test in claim.conditions and claim.start in words)
    return next(chain(naming, testing), -1)
