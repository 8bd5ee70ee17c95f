"""Let each field that texts call by a name be said in the ways that any such field is.

"A chance of rain" gives the grade of `rain_all_day`. The archive may have `rain_evening` only with an hour
that no field holds, and `snow_evening` hardly at all. A grade means the same of each, so they borrow it.
"""

from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.notation import parse_template, write_template
from factloom.core.templates import Template, words
from factloom.languages.stems import pieces
from factloom.methods.auto.records import GOES_ON, OPENS, Phrase
from factloom.model.lexicon import Wording

# A borrowed phrase counts for so little that any of the field's own comes first.
_SHARE = 0.001


def lent_to_namesakes(phrases: Sequence[Phrase], wordings: Sequence[Wording]) -> Iterator[Phrase]:
    names, seen = _names(wordings), {phrase.text for phrase in phrases}
    known = {wording.words for wording in wordings if wording.kind == "name"}
    for phrase in (p for p in phrases if names and p.joins.keys() <= {OPENS, GOES_ON}):
        joins = {joint: float(f"{_SHARE * uses:.2g}") for joint, uses in phrase.joins.items()}
        lent = replace(phrase, joins=joins, follows={}, after={}, values={}, expects=())
        for field, template in _renamed(parse_template(phrase.text), names, known):
            if (text := write_template(template)) not in seen:
                seen.add(text)
                yield replace(lent, text=text, fields=(field,))


def _names(wordings: Sequence[Wording]) -> dict[str, str]:
    """Each field's commonest name; or its own words, where it takes two names to tell it: "freezing rain"."""
    named = sorted((w for w in wordings if w.kind == "name" and w.loosely), key=lambda w: w.count)
    names, known = {field: w.words for w in named for field in w.loosely}, {w.words for w in named}
    own = {field: [piece for piece in pieces(field) if piece in known] for field in names}
    return {field: " ".join(own[field]) if own[field][1:] else name for field, name in names.items()}


def _renamed(
    template: Template, names: Mapping[str, str], known: Container[str]
) -> Iterator[tuple[str, Template]]:
    """The phrase for each field, if it gives one field's name and grade and nothing more.

    "Rain showers" has two of the `known` names, and the one that stayed would be false.
    """
    if len(template.claims) != 1 or any(template.slots()) or sum(t in known for t in template.terms) != 1:
        return
    claim, terms, tokens = template.claims[0], template.terms, template.tokens
    grade, *others = claim.conditions
    whole = claim.says and claim.start <= 1 and claim.end == len(tokens) and not others
    if whole and isinstance(grade, OneOf) and names.get(claim.field) in terms:
        at = terms.index(names[claim.field])
        for field, name in names.items():
            own = (*tokens[:at], *words(name if at else name.capitalize()), *tokens[at + 1 :])
            said = replace(claim, end=len(own), field=field, conditions=(replace(grade, field=field),))
            yield field, Template(own, (said,))
