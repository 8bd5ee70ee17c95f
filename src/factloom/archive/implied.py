"""Fields that no text prints, but that nearly every text gives away: "thrown out", "voted against".

A new text that has no such words must say the value outright.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.archive.fields import sorts_rows
from factloom.archive.syntax.parses import main_verb
from factloom.core.conditions import Compare, Condition, Constant, NoneOf, OneOf, Term, parse_conditions
from factloom.core.facts import Link, list_of
from factloom.core.values import NO
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.model.records import Field
from factloom.proof.sentences import Document

_NEARLY_ALL, _ENOUGH = 0.8, 4
# Where writers have many ways to tell a value, only this share of them need have been understood.
_SOME = 0.25


def with_implied(
    fields: Mapping[str, Field], documents: Sequence[Document], grammar: Grammar
) -> dict[str, Field]:
    """Not a gender, nor a field that decides which others are told: those give it away by themselves."""
    texts: Counter[str] = Counter()
    for document in filter(None, documents):
        claims = (
            claim
            for sentence in document
            for claim in sentence.template.claims
            if sentence.template.terms[claim.start] not in grammar.gendered
        )
        deciding = {test.field for claim in claims for test in claim.conditions if isinstance(test, OneOf)}
        texts.update(deciding & {fact.field for fact in document[0].example.facts if fact.link is Link.NONE})
    rules = (rule for field in fields.values() for rule in (field.unless, field.tell) if rule)
    choosing = {name for rule in rules for test in parse_conditions(rule) for name in test.fields}
    usual = (
        fields[name] for name in texts.keys() - choosing if texts[name] >= _NEARLY_ALL * fields[name].rows
    )
    unspoken = (field for field in usual if field.role == "context" and field.closed and not field.said)
    implied = {field.name for field in unspoken if not sorts_rows(field.name, documents)}
    # What sort of event a row is shows in the verb of its text.
    sentences = [sentence for document in documents for sentence in document]
    if sum(main_verb(sentence) is not None for sentence in sentences) >= _NEARLY_ALL * len(sentences):
        implied |= {sort_of_event(fields, documents)} - {""}
    found = {name: replace(field, implied=name in implied) for name, field in fields.items()}
    found = {name: _with_implied_values(field, documents) for name, field in found.items()}
    found = {name: _with_worded_figures(field, documents) for name, field in found.items()}
    found = {name: _with_news_in_a_gap(field, documents) for name, field in found.items()}
    found = {name: _with_more_than_one(field, documents) for name, field in found.items()}
    return {name: _with_a_default(field, documents) for name, field in found.items()}


def sort_of_event(fields: Mapping[str, Field], documents: Sequence[Document]) -> str:
    """The field that no text names, and that decides which others a row has; if there is one."""
    unnamed = (f.name for f in fields.values() if f.closed and f.role == "context" and f.kind != "flag")
    return next((name for name in unnamed if sorts_rows(name, documents)), "")


def _with_a_default(field: Field, documents: Sequence[Document]) -> Field:
    """Texts need not say that nobody retired. That is no sign that they would pass over one who did.

    So where a yes or no, a count or a state has one usual value that goes unsaid, any other must be said.
    """
    if field.role != "context" or field.implied or not field.closed:
        return field
    rows = (document[0].example.facts for document in documents if document)
    keys = Counter(fact.key for facts in rows for fact in facts if fact.path == field.name)
    usual = tuple(key for key, count in keys.items() if count >= _ENOUGH)
    is_state = field.kind in ("flag", "words") or usual == ("0",)
    if len(usual) != 1 or not is_state or (keys.total() - keys[usual[0]]) >= _ENOUGH:
        return field
    return replace(field, role="usual", tell=str(NoneOf(field.name, usual)))


def _with_more_than_one(field: Field, documents: Sequence[Document]) -> Field:
    """ "Orr scored" is read as once. So more must be said, if texts have words for it: "twice"."""
    if field.role != "context" or not (list_of(field.name) and field.closed and field.span[:1] == ("1",)):
        return field
    more = Compare(Term(field.name), ">", Constant(Decimal(1)))
    rows = ((document, document[0].example.facts) for document in documents if document)
    texts = [text for text, facts in rows if any(f.field == field.name and f.key != "1" for f in facts)]
    tests = ([test for sentence in text for test in sentence.template.conditions()] for text in texts)
    worded = sum(any(test.fields == (field.name,) for test in own) for own in tests)
    return replace(field, role="usual", tell=str(more)) if worded >= max(_ENOUGH, len(texts) / 2) else field


def _with_news_in_a_gap(field: Field, documents: Sequence[Document]) -> Field:
    """A price tells that a lot was sold, but no price does not tell that it went unsold.

    So a value whose rows only lack fields must be said, if nearly all its texts have a word for it. Then so
    must a value that the archive never had.
    """
    is_state = field.kind in ("name", "words", "flag")
    if field.role != "context" or field.implied or not (field.closed and is_state):
        return field
    texts: dict[str, list[Document]] = defaultdict(list)
    for document in filter(None, documents):
        for fact in document[0].example.facts:
            if fact.path == field.name:
                texts[fact.key].append(document)
    filled = {key: {f.field for d in own for f in d[0].example.facts} for key, own in texts.items()}
    # A no is put in many ways, of which few are ever understood.
    least = _SOME if field.kind == "flag" else _NEARLY_ALL
    news = {
        key
        for key, own in texts.items()
        if len(own) >= _ENOUGH and any(filled[key] < others for others in filled.values())
        if sum(_gives_away(field.name, document) for document in own) >= least * len(own)
        if field.kind != "flag" or key == NO
    }
    quiet = tuple(sorted(texts.keys() - news))
    return replace(field, role="usual", tell=str(NoneOf(field.name, quiet))) if news and quiet else field


def _with_implied_values(field: Field, documents: Sequence[Document]) -> Field:
    """A value that no text prints is not passed over, if nearly every text has a word for it: "in prison"."""
    silent, *more = parse_conditions(field.unless) if field.unless else [None]
    # A text has many items, and its words for one tell nothing of another.
    if (
        more
        or field.tell
        or list_of(field.name)
        or not (isinstance(silent, OneOf) and silent.field == field.name)
    ):
        return field
    texts = [document for document in documents if document and silent.holds(document[0].example.facts)]
    worded = sum(_gives_away(field.name, document) for document in texts)
    if not texts or worded < _NEARLY_ALL * len(texts):
        return field
    return replace(field, unless="", tell=str(NoneOf(field.name, silent.values)), implied=True)


def _with_worded_figures(field: Field, documents: Sequence[Document]) -> Field:
    """Small figures only seem to go unsaid, if their texts have words for them: "by half a length"."""
    rules = parse_conditions(field.unless) if field.unless and field.kind == "number" else ()
    if len(rules) != 1 or rules[0].fields != (field.name,) or list_of(field.name):
        return field
    if isinstance(rules[0], Compare) and rules[0].sign in (">", ">="):
        return field
    texts = [document for document in documents if document and rules[0].holds(document[0].example.facts)]

    def is_worded(text: Document) -> bool:
        named = any(names_field(term, field.name) for one in text for term in one.template.terms if term[3:])
        return named or any(rules[0] in one.template.conditions() for one in text)

    zeros = all(f.key == "0" for text in texts for f in text[0].example.facts if f.field == field.name)
    told = sum(map(is_worded, texts)) >= max(_ENOUGH, _SOME * len(texts))
    return replace(field, unless="") if told and not zeros else field


def _gives_away(field: str, document: Document) -> bool:
    tests = (test for sentence in document for test in sentence.template.conditions())
    return any(field in sentence.template.says for sentence in document) or any(
        _picks(field, t) for t in tests
    )


def _picks(field: str, test: Condition) -> bool:
    single = (isinstance(test, Compare) and test.sign == "=") or (
        isinstance(test, OneOf) and not test.values[1:]
    )
    return single and test.fields == (field,)
