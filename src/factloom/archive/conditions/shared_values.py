"""One value may be printed for several fields: "Handling and management were {management}".

The learner finds that such a sentence needs the fields to be equal. Since it names the other field, it has
said that one too.
"""

from msgspec.structs import replace

from factloom.core.conditions import Compare, Term
from factloom.core.facts import Link
from factloom.core.templates import Claim, Template, Word
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Document, Sentence


def with_shared_values(document: Document) -> list[Sentence]:
    said = frozenset[int]().union(*(sentence.said for sentence in document))
    return [_sharing(sentence, said) for sentence in document]


def _sharing(sentence: Sentence, said: frozenset[int]) -> Sentence:
    facts, template = sentence.example.facts, sentence.template
    unsaid = {f.field: n for n, f in enumerate(facts) if n not in said and f.link is Link.NONE}
    claims = list(zip(template.claims, sentence.about, strict=True))
    for test in dict.fromkeys(template.conditions()):
        if not (isinstance(test, Compare) and test.sign == "="):
            continue
        if not (isinstance(test.left, Term) and isinstance(test.right, Term)):
            continue
        for field, printed in (test.fields, test.fields[::-1]):
            if (
                field in unsaid
                and printed in template.says
                and (at := _name_of(field, printed, template)) >= 0
            ):
                old = next((pair for pair in claims if pair[0].start <= at < pair[0].end), None)
                claim = old[0] if old else Claim(at, at + 1, ())
                if not claim.says:
                    tests = tuple(dict.fromkeys((test, *claim.conditions)))
                    own = replace(claim, conditions=tests, field=field, says=True), unsaid.pop(field)
                    claims = [own, *(pair for pair in claims if pair is not old)]
    claims.sort(key=lambda pair: pair[0].start)
    shared = Template(template.tokens, tuple(claim for claim, _ in claims))
    return (
        sentence
        if shared == template
        else replace(sentence, template=shared, about=tuple(n for _, n in claims))
    )


def _name_of(field: str, other: str, template: Template) -> int:
    """The place of a word that names the one field and not the other, or -1."""
    words = ((n, token.text.lower()) for n, token in enumerate(template.tokens) if isinstance(token, Word))
    return next((n for n, word in words if names_field(word, field) and not names_field(word, other)), -1)
