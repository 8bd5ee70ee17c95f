"""Allow phrases at joints where the archive happens not to have them, but plainly could.

An extra joint counts for a fraction of a use, so it is taken only where the archive's own wording fails.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations

from msgspec.structs import replace

from factloom.core.facts import NAME, Link, list_of
from factloom.core.notation import parse_template, write_template
from factloom.core.templates import PRONOUN, Slot, Template, words
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.methods.auto.records import GOES_ON, NOUN, OPENS, TOPIC, Phrase, joint, stem
from factloom.model.records import Profile

_LIKELY, _UNLIKELY = 0.2, 0.002
_FIELD = re.compile(rf"(?<={NOUN}).+?(?= under |$)|(?<=\|\{{)[^|]+(?=\}}\|)")


def with_extra_joints(
    phrases: list[Phrase], offered: Mapping[str, int], profile: Profile, grammar: Grammar, article: str
) -> list[Phrase]:
    siblings, topic = _siblings(phrases), profile.topic
    small = grammar.small_words | grammar.conjunctions | {*",;:-–()/"}
    pauses = _pauses(phrases, grammar) if profile.fragments else _before_additions(phrases, grammar)
    seconds = _after_openings(phrases, small) if profile.fragments else {}
    endings = _endings(phrases) if profile.fragments else []
    unopened = not any(OPENS in phrase.joins and phrase.shape.subject == TOPIC for phrase in phrases)
    phrases = [*phrases, *_named(phrases, topic, article)]
    stops = sum(phrase.count for phrase in phrases if not phrase.fields)
    found: list[Phrase] = []
    for phrase in phrases:
        refers = phrase.text.partition(" ")[0].lower() in grammar.pronouns
        # "Who led the team" suits an item's name, and none of its figures.
        relative = phrase.text.removeprefix(", ").partition(" ")[0] in grammar.relatives
        of_an_item = any(list_of(field) for name in phrase.joins for field in _FIELD.findall(name))
        extra: dict[str, float] = {}
        for old, new, share in (
            *([] if refers else _openings(phrase, offered, topic, unopened)),
            *([] if relative and of_an_item else _to_siblings(phrase, siblings)),
            *_after_same_field(phrase, endings),
            *_after_its_figure(phrase, grammar),
        ):
            if new in (OPENS, GOES_ON) or offered.get(new):
                uses = share * phrase.joins[old] * (offered.get(new, 0) + 1) / (offered[old] + 1)
                extra[new] = max(extra.get(new, 0.0), float(f"{uses:.2g}"))
        if seconds and phrase.fields and _names_itself(phrase):
            for name in sorted({opening for own in phrase.joins for opening in seconds.get(own, ())}):
                extra.setdefault(name, _UNLIKELY * phrase.count)
        if not phrase.fields:
            extra |= {name: round(_LIKELY * uses * phrase.count / stops, 3) for name, uses in pauses.items()}
        found.append(replace(phrase, joins={name: n for name, n in extra.items() if n} | phrase.joins))
    return found


def _named(phrases: list[Phrase], topic: str, article: str) -> Iterator[Phrase]:
    """Where the archive's openings may not stay, a later sentence opens, with the name for its pronoun."""
    opening = re.compile(rf"\{{={PRONOUN}:{re.escape(topic)}\|\w+\}}")
    name = write_template(Template((*words(article), Slot(topic))))
    opened = any(
        OPENS in phrase.joins and topic in phrase.fields and not phrase.shape.verb for phrase in phrases
    )
    for phrase in phrases if topic not in ("", NAME) else ():
        bare = not phrase.shape.verb
        if (found := opening.match(phrase.text)) and phrase.shape.subject == TOPIC and not (bare and opened):
            joins = {OPENS: _UNLIKELY**2 * phrase.count}
            yield replace(
                phrase, text=name + phrase.text[found.end() :], joins=joins, follows={}, after={}, again=0
            )


def _openings(
    phrase: Phrase, offered: Mapping[str, int], topic: str, unopened: bool
) -> Iterator[tuple[str, str, float]]:
    """A subject that opens texts can open any sentence. So can any opening, if there is no one topic.

    Where the archive's own ways to open with the topic may not stay, it is `unopened`, and its name will do.
    """
    bare = bool(phrase.shape.subject) and not phrase.shape.verb and len(phrase.fields) == 1
    if OPENS in phrase.joins:
        one_sentence = offered.get(GOES_ON, 0) < 0.05 * offered[OPENS]
        yield OPENS, GOES_ON, _LIKELY if topic == NAME or bare or one_sentence else _UNLIKELY
    if GOES_ON in phrase.joins and (topic in ("", NAME) or (bare and phrase.fields != (topic,))):
        yield GOES_ON, OPENS, _LIKELY if topic == NAME else _UNLIKELY
    elif (
        GOES_ON in phrase.joins and phrase.shape.subject == TOPIC and f"{{{topic}" in phrase.text and unopened
    ):
        yield GOES_ON, OPENS, _LIKELY


def _endings(phrases: list[Phrase]) -> list[set[str]]:
    """For each field, the joints that follow straight on it, however it was worded."""
    found: dict[str, set[str]] = defaultdict(set)
    for phrase in phrases:
        template = parse_template(phrase.text)
        for _, end, field in template.anchors[-1:] if phrase.shape.need.startswith("after ") else ():
            found[field].update([joint(phrase.shape.need, "", "")] * (end == len(template.tokens)))
    return list(found.values())


def _after_same_field(phrase: Phrase, endings: list[set[str]]) -> Iterator[tuple[str, str, float]]:
    """What has followed two wordings of a field can follow any: "by noon", after any "{speed}"."""
    for joints in endings:
        if len(seen := sorted(joints.intersection(phrase.joins))) > 1:
            yield from ((old, new, _LIKELY) for old in seen for new in sorted(joints))


def _after_its_figure(phrase: Phrase, grammar: Grammar) -> Iterator[tuple[str, str, float]]:
    """ ", down from {before}" can follow the figure that it compares with, whichever verb has given that."""
    words, bare = phrase.text[2:].lstrip("[").partition("|")[0], not (phrase.shape.verb or phrase.shape.need)
    if phrase.text.startswith(", ") and bare and words in grammar.directions | grammar.levels:
        pairs = ({*test.fields} for test in parse_template(phrase.text).conditions())
        for field in sorted({f for pair in pairs if len(pair) == 2 for f in pair} - {*phrase.fields}):
            yield from ((old, joint("", "", NOUN + field), _LIKELY) for old in phrase.joins)


def _after_openings(phrases: list[Phrase], small: frozenset[str]) -> dict[str, set[str]]:
    """A fragment can do without what it opens with: "{rooms} bed" before "{kind}", "North" before "wind"."""
    found: dict[str, set[str]] = defaultdict(set)
    for phrase in phrases:
        need = phrase.shape.need
        if need.startswith("after ") and need.rpartition(" ")[2] not in small:
            found[joint(need, "", "")] |= phrase.joins.keys() & {OPENS, GOES_ON}
    return found


def _names_itself(phrase: Phrase) -> bool:
    """Whether it starts with its value or its field's name. A step of a series needs the one before it."""
    first = parse_template(phrase.text).terms[0]
    named = first[0] == "{" or (first[1:].isalpha() and names_field(first, phrase.fields[0]))
    return named and not phrase.fields[0].endswith(Link.SERIES.value)


def _pauses(phrases: list[Phrase], grammar: Grammar) -> dict[str, float]:
    """The joints at which a fragment may as well stop, since what follows there is an addition."""
    small = grammar.prepositions | grammar.conjunctions | {","}
    found: dict[str, float] = defaultdict(float)
    for phrase in phrases:
        if phrase.text.partition(" ")[0] in small:
            # A sentence with a subject may still be waiting for its verb.
            for name in (name for name in phrase.joins.keys() - {OPENS, GOES_ON} if not name.split("|")[1]):
                found[name] += phrase.joins[name]
    return dict(sorted(found.items()))


def _before_additions(phrases: list[Phrase], grammar: Grammar) -> dict[str, float]:
    """A sentence that has no parse can stop short of a last ", with {skills}"."""
    stops = {name.partition("|")[0] for phrase in phrases if not phrase.fields for name in phrase.joins}
    found: dict[str, float] = defaultdict(float)
    for phrase in (phrase for phrase in phrases if phrase.shape.need in stops - {""}):
        rest = phrase.text.removeprefix(", ")
        if rest.partition(" ")[0] in grammar.accompanying and "," not in parse_template(rest).terms:
            for name in phrase.joins.keys() - {OPENS, GOES_ON}:
                found[name] += phrase.joins[name]
    return dict(sorted(found.items()))


def _to_siblings(phrase: Phrase, siblings: Mapping[str, list[str]]) -> Iterator[tuple[str, str, float]]:
    for name in phrase.joins:
        for found in _FIELD.finditer(name):
            # What an item did cannot be said of another of its values.
            subject = name[found.start() - 1] == "{" and list_of(found[0])
            # What stands in brackets after one value tells nothing of another.
            for other in () if subject or phrase.text[0] == "(" else siblings.get(found[0], ()):
                yield name, name[: found.start()] + other + name[found.end() :], _LIKELY


def _siblings(phrases: list[Phrase]) -> dict[str, list[str]]:
    """Fields of one object, or alike but for their last part, that the archive goes on from alike."""
    followers: dict[str, set[str]] = defaultdict(set)
    for phrase in phrases:
        for name in phrase.joins:
            for field in _FIELD.findall(name):
                followers[field].update(phrase.fields[:1])
    families: dict[str, list[str]] = defaultdict(list)
    for field in sorted(followers):
        families[list_of(field) or stem(field)].append(field)
    siblings: dict[str, list[str]] = defaultdict(list)
    for one, other in (pair for family in families.values() for pair in permutations(family, 2)):
        if followers[one] & followers[other] and (list_of(one) or stem(one)) not in (one, other):
            siblings[one].append(other)
    return siblings
