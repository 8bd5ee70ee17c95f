"""Learn which facts the writers tell: the top two by points, whoever reached ten rebounds, never a zero."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, takewhile

from msgspec.structs import replace

from factloom.archive.choosing.rules import MOSTLY, RuleLearner, gather
from factloom.archive.conditions.offering import Offerer
from factloom.archive.conditions.survey import survey
from factloom.archive.subjects import talked_about
from factloom.core.conditions import (
    Condition,
    Has,
    OneOf,
    write_conditions,
)
from factloom.core.facts import Link, list_of
from factloom.core.values import NO
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.plain.spans import spans_among
from factloom.languages.stems import names_field, pieces
from factloom.model.lexicon import Wording
from factloom.model.records import Field, Profile
from factloom.proof.sentences import Document
from factloom.proof.values.matches import spread

_TEXTS = 2000
# Two fields shun each other if chance would have put them in this many texts together, and none has both.
_MEETINGS = 5
# So many rows with a no show what writers do with one.
_ENOUGH = 5


def with_choices(
    fields: Mapping[str, Field], documents: Sequence[Document], profile: Profile, language: Language
) -> tuple[dict[str, Field], dict[str, str]]:
    """The fields with their rules, and the rule for the items of each list."""
    documents, sides = spread([document for document in documents if document], _TEXTS), profile.sides
    gathered = gather(documents, fields, profile)
    rows = [document[0].example.facts for document in documents]
    learner = RuleLearner(
        gathered, Offerer(survey(documents, profile.hands), rows, Counter(), sides, language)
    )
    chosen = dict(fields)
    spans = spans_among({name: name for name in fields}, phrase_book(language.code))
    # An option's name is said with its value or not at all.
    labels = {span.fields[0] for span in spans if span.form == "pair"}
    for name, field in fields.items():
        if name not in gathered or name in labels or name in sides.second or name == profile.topic:
            continue
        item = gathered[name].sites[0].about
        picked = item and item.link is Link.ITEM and learner.item_rule(list_of(name))
        unless, tell = learner.of_item(name) if picked else learner.of_column(field)
        unless = tuple(_only_the_least(test, field) for test in unless)
        for own in (
            {name, sides.twin(name)} & fields.keys()
            if unless or tell or (item and item.entities and learner.items.get(list_of(name)))
            else ()
        ):
            texts = (
                write_conditions([c if own == name else sides.condition(c) for c in r or ()])
                for r in (unless, tell)
            )
            role = "context" if tell is None else "usual"
            chosen[own] = replace(fields[own], role=role, **dict(zip(("unless", "tell"), texts, strict=True)))
    if any(learner.items.values()):
        # Writers who pick among many items pick among the other figures too, and need not give those.
        told = {name for name in gathered if learner.items.get(list_of(name))}
        loose = (
            f for f in chosen.values() if f.kind == "number" and told.isdisjoint((f.name, sides.twin(f.name)))
        )
        chosen |= {
            f.name: replace(f, role="context") for f in loose if f.said < MOSTLY * f.rows and not f.unless
        }
    chosen |= {name: replace(chosen[name], role="context") for name in _alternatives(chosen, documents)}
    talked = talked_about(documents)
    chosen |= {
        n: replace(f, spare=True)
        for n, f in chosen.items()
        if (_is_mostly_left_out(f, talked) or _no_is_no_news(f, documents, language)) and n not in sides.twins
    }
    items: dict[str, str] = {}
    for name, rule in learner.items.items():
        twin = list_of(next(sides.twin(field) for field in gathered if list_of(field) == name))
        items |= (
            {twin: write_conditions([*map(sides.condition, rule)]), name: write_conditions(rule)}
            if rule
            else {}
        )
    return chosen, items


def _only_the_least(silence: Condition, field: Field) -> Condition:
    """One goes without saying. If three seems to, though two is told, its wording was not understood."""
    if not (isinstance(silence, OneOf) and silence.field == field.name and field.kind == "number"):
        return silence
    counts = sorted(filter(str.isdecimal, field.values), key=int)
    least = tuple(takewhile(silence.values.__contains__, counts))
    return OneOf(field.name, least) if least else silence


def _is_mostly_left_out(field: Field, talked: Mapping[str, float]) -> bool:
    """Writers leave this figure or date out of most texts, and would rather do so than add "The year is…"."""
    optional = field.kind in ("number", "date") and not (field.unless or field.tell or list_of(field.name))
    return (
        optional
        and field.role == "usual"
        and 0 < 2 * field.said < field.rows
        and 2 * talked.get(field.name, 0) < 1
    )


def _no_is_no_news(field: Field, documents: Sequence[Document], language: Language) -> bool:
    """Most texts with a no neither give it nor have the last word of the field's name.

    It is still worth a sentence, as "Drinks are not included" is, but not a bare "Vehicle removed: no".
    """
    if field.kind != "flag" or field.role != "usual" or field.unless or field.tell:
        return False
    book = phrase_book(language.code)
    if any("no" in found.saying.takes.split() for found in book.sayings(book.label(field.name))):
        return False
    head = "".join(pieces(field.name)[-1:])
    told = [
        any(n in one.said or any(names_field(term, head) for term in one.template.terms) for one in document)
        for document in documents
        for n, fact in enumerate(document[0].example.facts)
        if fact.path == field.name and fact.key == NO
    ]
    return len(told) >= _ENOUGH and 2 * sum(told) < len(told)


def _alternatives(fields: Mapping[str, Field], documents: Sequence[Document]) -> set[str]:
    """Figures that writers give one or the other of, such as a change and the figure before it."""
    usual = (f for f in fields.values() if f.role == "usual" and f.said < MOSTLY * f.rows and not f.unless)
    has: dict[str, set[int]] = {field.name: set() for field in usual}
    says: dict[str, set[int]] = {name: set() for name in has}
    for row, document in enumerate(documents):
        said = frozenset().union(*(sentence.said for sentence in document))
        for n, fact in enumerate(document[0].example.facts):
            if fact.field in has and fact.link is Link.NONE:
                has[fact.field].add(row)
                says[fact.field].update([row] * (n in said))
    found: set[str] = set()
    for one, other in combinations([name for name in has if says[name]], 2):
        both = has[one] & has[other]
        by_chance = len(says[one] & both) * len(says[other] & both) / max(len(both), 1)
        figures = "number" in (fields[one].kind, fields[other].kind)
        if figures and by_chance >= _MEETINGS and says[one].isdisjoint(says[other]):
            found |= {one, other}
    return found


def with_families(fields: Mapping[str, Field], wordings: Sequence[Wording]) -> dict[str, Field]:
    """A family's name says the first of its fields that the row has. Their values are codes."""
    chosen = dict(fields)
    for wording in (wording for wording in wordings if wording.kind == "name" and wording.loosely):
        family = tuple(dict.fromkeys((wording.field, *wording.loosely)))
        for n, name in enumerate(family):
            chosen[name] = replace(
                fields[name], role="usual", kind="code", worded=True, unless=str(Has(family[:n])) * bool(n)
            )
    return chosen
