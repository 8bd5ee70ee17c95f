"""Content selection: which fields the archive says, which are context, and what wording asks of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from factloom.archive.kinds import with_kinds
from factloom.archive.subjects import talked_about, told_by_name
from factloom.core.conditions import Has, OneOf
from factloom.core.conditions.features import write_name
from factloom.core.facts import NAME, Link, Schema
from factloom.core.notation import write_template
from factloom.core.templates import Template
from factloom.core.variants import ends_of
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.plain.spans import spans_among
from factloom.languages.stems import pieces
from factloom.model.records import INTERNAL, Field, Profile
from factloom.proof.sentences import Sentence

# A field said in less than this share of its rows is context. So is a detail that most items go without.
_SELDOM, _HALF = 0.3, 0.5
_USUALLY, _HARDLY_EVER = 0.8, 0.1
_FEW_VALUES, _RECURRING = 12, 3


def describe_fields(
    documents: list[list[Sentence]], profile: Profile, language: Language
) -> dict[str, Field]:
    """From the archive as it was written, before vetting took anything away."""
    topic, talked = profile.topic, talked_about(documents)
    in_name = told_by_name(documents, topic, language)
    rows: Counter[str] = Counter()
    said: Counter[str] = Counter()
    verbatim: Counter[str] = Counter()
    paths: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    values: dict[str, Counter[str]] = defaultdict(Counter)
    chosen: set[str] = set()
    lists: set[str] = set()
    itemised: set[str] = set()
    told: Counter[tuple[str, str]] = Counter()
    for document in filter(None, documents):
        example = document[0].example
        text = example.text.casefold()
        spoken = frozenset().union(*(sentence.said for sentence in document))
        printed = {n for sentence in document for fill in sentence.fills for n in fill}
        for n, fact in enumerate(example.facts):
            rows[fact.field] += 1
            said[fact.field] += n in spoken
            # Any text has the letter "a".
            verbatim[fact.field] += n in spoken and fact.key in text and (n in printed or len(fact.key) > 1)
            values[fact.field][fact.key] += 1
            told[fact.field, fact.key] += n in spoken
            if fact.link is Link.SERIES:
                paths[fact.field][fact.path, n in spoken] += 1
            if fact.link is Link.NONE and fact.path.endswith("]"):
                lists.add(fact.field)
            if fact.link is Link.ITEM:
                itemised.add(fact.field)
            if fact.link is Link.TRIPLE:
                chosen.add(fact.field)
    fields, book = {}, phrase_book(language.code)
    genders = {name for name in rows if any(language.grammar.gendered & {*pieces(k)} for k in values[name])}
    counts = (
        {name for name in rows if all(map(str.isdecimal, values[name]))}
        - itemised
        - lists
        - chosen
        - {*paths, *profile.sides.twins}
    )
    for name in sorted(rows):
        common = values[name].most_common(_FEW_VALUES)
        closed = name not in (topic, NAME, *profile.hands) and name not in chosen
        closed &= sum(count for _, count in common) >= 0.95 * rows[name] >= 4 * len(common)
        recurring = [key for key, count in values[name].items() if count > 1]
        seen = paths[name]
        quiet = {path for path, _ in seen if seen[path, True] < _SELDOM * (seen[path, False] - 3)}
        least = _HALF if name in itemised else _SELDOM
        # Triples are picked to be said: one that failed to align is a gap, not context.
        usual = name in (topic, *chosen) or max(said[name] / rows[name], talked.get(name, 0)) >= least
        # A list has more to tell than the name gives away. A gender is told by pronouns alone.
        named = name in in_name
        seldom = named and name not in lists and said[name] < _USUALLY * rows[name]
        usual &= not seldom and (said[name] > 0 or name not in genders)
        # "None" is a value like any other only where the writers say it.
        blanks = sorted(key for key in recurring if book.is_a("placeholder", key) and not told[name, key])
        # So is a zero or a one: writers give two vacancies, and leave one unsaid.
        blanks += _defaults(values[name], {key: told[name, key] for key in values[name]}) * (name in counts)
        usual |= bool(blanks) and name in counts
        fields[name] = Field(
            name,
            rows[name],
            said[name],
            "usual" if usual else "context",
            closed=closed,
            values=tuple(sorted(recurring)) if closed or name in chosen else (),
            quiet=tuple(sorted(quiet)) if usual else (),
            tell=f"within({write_name(name)}, {write_name(topic)}) = 0" if named and usual else "",
            unless=str(OneOf(name, tuple(blanks))) if blanks and usual and name != topic else "",
        )
    for span in spans_among({name: name for name in fields}, book):
        if span.form == "pair":
            # An option's name says nothing without its value.
            label, value = (fields[name] for name in span.fields)
            blank = " or ".join(filter(None, (str(Has((value.name,), present=False)), value.unless)))
            fields[label.name] = replace(label, unless=blank, role="context")
    fields = with_kinds(fields, documents, profile.schema, language)
    # A slug or an image's name shares words with the text, but is said only where it stands there whole.
    for name, described in fields.items():
        if (
            described.kind == "code"
            and described.closed
            and described.said - verbatim[name] > _HALF * described.rows
        ):
            # A few codes that writers put in words are no identifiers, whatever their column is called.
            fields[name] = replace(described, worded=True)
        elif described.kind in INTERNAL and verbatim[name] < _HALF * described.rows:
            fields[name] = replace(described, role="context")
        elif described.kind in ("name", "words") and described.closed:
            worded = verbatim[name] < _HARDLY_EVER * described.said
            role = "context" if worded and sorts_rows(name, documents) else described.role
            fields[name] = replace(described, worded=worded, role=role)
    return fields


def with_ends(fields: Mapping[str, Field], schema: Schema) -> dict[str, Field]:
    """The variants of a new row may share a figure that they never have in the archive, or differ in one."""
    found = dict(fields)
    for column in schema.variants.figures if schema.variants else ():
        names = (column, *ends_of(column))
        for known in [fields[name] for name in names if name in fields][:1]:
            found = {
                name: replace(known, name=name, rows=1, said=0, unless="", tell="") for name in names
            } | found
    return found


def _defaults(values: Counter[str], told: Mapping[str, int]) -> list[str]:
    """The zero or the one that texts hardly ever give, where they give most other counts."""
    silent = [
        key for key in ("0", "1") if values[key] >= _RECURRING and told[key] <= _HARDLY_EVER * values[key]
    ]
    others = values.keys() - silent
    return (
        silent if sum(told[key] for key in others) > _HALF * sum(values[key] for key in others) >= 1 else []
    )


def sorts_rows(name: str, documents: Sequence[Sequence[Sentence]]) -> bool:
    """Whether a row's other fields tell its value, as they do a kind of event. To say those is to say it."""
    values: dict[frozenset[str], set[str]] = defaultdict(set)
    for facts in (document[0].example.facts for document in documents if document):
        values[frozenset(fact.field for fact in facts)].update(f.key for f in facts if f.field == name)
    telling = all(len(own) == 1 for own in values.values()) and len(set().union(*values.values())) > 1
    return telling and 4 * len(values) <= len(documents)


def with_demands(fields: Mapping[str, Field], templates: Iterable[Template]) -> list[Field]:
    """The fields, with every slot and condition that the model's wording holds for them."""
    slots: dict[str, set[Template]] = defaultdict(set)
    conditions: dict[str, set[str]] = defaultdict(set)
    unscoped: dict[str, set[str]] = defaultdict(set)
    sayable: set[str] = set()
    for template in templates:
        sayable.update(template.says)
        for _, slot in template.slots():
            slots[slot.field].add(Template((replace(slot, entities=(), glued=False),)))
        for claim in template.claims:
            for condition in claim.conditions:
                conditions[claim.field or condition.fields[0]].add(str(condition))
                unscoped[condition.fields[0]].update([] if claim.field else [str(condition)])
    return [
        replace(
            field,
            sayable=name in sayable,
            slots=tuple(sorted(map(write_template, slots[name]))),
            conditions=tuple(sorted({*conditions[name], field.unless, field.tell} - {""})),
            unscoped=tuple(sorted(unscoped[name])),
        )
        for name, field in fields.items()
    ]
