"""A model from rows that have no texts. It knows their fields, and says each in plain wording."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.archive.fields import describe_fields
from factloom.archive.sides import find_sides
from factloom.archive.subjects import find_topic
from factloom.core.cast import Cast
from factloom.core.facts import facts_of, infer_schema
from factloom.core.rows import Row
from factloom.core.templates import Template
from factloom.languages import language_for
from factloom.methods.ranker.records import UNITS
from factloom.model.kept_rows import keep_rows
from factloom.model.lexicon import LICENCES, WORDINGS
from factloom.model.records import INTERNAL, Profile, Summary
from factloom.model.store import EDITS, Store
from factloom.proof.sentences import Example, Sentence
from factloom.spelling.tables import AlignmentHabits

_EMPTY = ("templates", "set-aside", "sources", "contexts", "spellings", "articles", UNITS, LICENCES, WORDINGS)


def plain_store(rows: Sequence[Row], code: str, edits: bytes | None) -> Store:
    store = Store({} if edits is None else {EDITS: edits})
    language, schema = language_for(code), infer_schema(row.data for row in rows)
    examples = (Example(row, "", facts_of(row.data, schema)) for row in rows)
    blanks = [[Sentence(example, 0, Template(()), (), ())] for example in examples]
    profile = Profile(language.code, schema, 0, find_topic(blanks, schema, language), plain=True)
    if not profile.topic:
        # A table mostly starts with the name of what each row is about.
        described = describe_fields(blanks, profile, language)
        names = (c for c in rows[0].data if c in described and described[c].kind == "name")
        varied = (c for c in names if 2 * len({str(row.data.get(c)) for row in rows}) > len(rows))
        profile = replace(profile, topic=next(varied, ""))
    sides = find_sides([document[0].example.facts for document in blanks])
    if profile.topic in sides.twins:
        # A row about two sides has no one subject: each figure belongs to its side's name.
        named = {field in sides.second: field for field in (profile.topic, sides.twin(profile.topic))}
        cast = Cast({f: (named[f in sides.second],) for f in sides.twins if f not in named.values()})
        profile = replace(profile, topic="", sides=sides, cast=cast)
    fields = [
        replace(field, role="context" if field.kind in INTERNAL else "usual", sayable=False)
        for field in describe_fields(blanks, profile, language).values()
    ]
    context = tuple(field.name for field in fields if field.role == "context")
    store.write("profile", [profile])
    store.write("fields", fields)
    store.write("alignment", [AlignmentHabits()])
    store.write("summary", [Summary(0, 0, 0, {}, context, (), ())])
    for part in _EMPTY:
        store.write(part, [])
    keep_rows(store, rows)
    return store
