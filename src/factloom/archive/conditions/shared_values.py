"""One value may be printed for several fields: "Handling and management were {management}".

Such a sentence needs the fields to be equal: the learner finds that of a word, and `_marked_places` of a
place such as "flowers in {first_month}". If its text has no other mention of the second field, it has said
that one too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from factloom.archive.aligning.equals import Place, holders_of, mentions
from factloom.core.conditions import Compare, Term
from factloom.core.facts import Link, items_among
from factloom.core.templates import Claim, Template, Word
from factloom.core.values import as_moment
from factloom.languages.stems import names_field
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence

_BY_CHANCE = 0.001
# Two dates that agree are the first suspects for a wording that gives one: "closed on {start}".
_SUSPICIOUS = 0.1
_SAMPLE = 50


def with_shared_values(documents: Sequence[Document]) -> Iterator[list[Sentence]]:
    for document in _marked_places(documents):
        said = frozenset[int]().union(*(sentence.said for sentence in document))
        yield [_sharing(sentence, said) for sentence in document]


def _marked_places(documents: Sequence[Document]) -> Iterator[list[Sentence]]:
    """Each place that is only ever filled where two fields agree, though they mostly do not."""
    rows = [document[0].example.facts for document in documents if document]
    equal = Counter(frozenset(own) for facts in rows for own in holders_of(facts).values())
    uses: dict[tuple[str, Place], list[frozenset[str]]] = defaultdict(list)
    for sentence in chain.from_iterable(documents):
        for _, field, place, holders in mentions(sentence, dates=True):
            uses[field, place].append(frozenset(holders))
    dates = {fact.field for facts in rows[:_SAMPLE] for fact in facts if as_moment(fact.value)}
    tests = {
        key: Compare(Term(min(pair)), "=", Term(max(pair)))
        for key, (pair, *others) in uses.items()
        if len(pair) == 2 and {*others} == {pair}
        if (equal[pair] / len(rows)) ** len(others) < (_SUSPICIOUS if key[0] in dates else _BY_CHANCE)
    }

    def marked(sentence: Sentence) -> Sentence:
        for at, field, place, _ in list(mentions(sentence, dates=True)) if tests else ():
            if (field, place) in tests and place[-2].isalpha():
                sentence = tightened(sentence, at - 1, [tests[field, place]])
        return sentence

    return ([*map(marked, document)] for document in documents)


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
