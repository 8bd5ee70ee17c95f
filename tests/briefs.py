"""Briefs, plans and bare models made by hand, for tests of what lies below the Writer."""

from factloom.core.facts import Schema, facts_of
from factloom.core.notation import parse_template
from factloom.model.parts import Parts
from factloom.model.records import Profile, Source
from factloom.model.store import Store
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief, Plan
from factloom.surface.scripts import Surface

SCHEMA = Schema(series=frozenset({"speed_", "from_"}))


def brief_of(data, optional=(), never=(), spells=lambda slot, fills: True):
    facts = facts_of(data, SCHEMA)
    wanted = frozenset(n for n, fact in enumerate(facts) if fact.field not in (*optional, *never))
    allowed = frozenset(n for n, fact in enumerate(facts) if fact.field in optional)
    return Brief(facts, wanted, allowed, tuple(fact.key for fact in facts), spells)


def bare_parts(fields=(), texts=("A text.",), **profile):
    store = Store()
    store.write("profile", [Profile("en", SCHEMA, len(texts), **profile)])
    store.write("fields", fields)
    store.write("sources", [Source(str(n), text) for n, text in enumerate(texts)])
    store.write("spellings", [])
    store.write("articles", [])
    return Parts(store)


def plan_of(brief, *templates, again=("name",)):
    """The first binding of each template in turn."""
    sentences = []
    for n, text in enumerate(templates):
        sentences.append(next(bindings(parse_template(text), brief, sentences, (f"s{n}",), again)))
    return Plan(tuple(sentences))


def text_of(plan, brief, parts=None):
    return Surface(parts or bare_parts()).compile(plan.sentences, brief.facts).text(brief.facts)
