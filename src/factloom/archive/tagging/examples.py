"""What a marked text teaches: its values, under the domain's own tags.

It may be marked with those tags, or be a corrected row of `factloom tag`, whose tags are a record's paths.
"""

import re

from factloom.archive.tagging.corrector import Guess
from factloom.archive.tagging.domain import ANY_TEXT, Domain
from factloom.archive.tagging.grouping import group_values
from factloom.archive.tagging.masking import Labelled
from factloom.core.errors import InputError
from factloom.core.rows import Row

_TRAILER = re.compile(r"(?:\+i\d+)*(?:\[\d+\])?$")


def marked_values(row: Row, domain: Domain, guess: Guess | None = None) -> list[Labelled]:
    """Where a field takes several tags, `guess` tells which."""
    if row.marks is None:
        fix = "Give each example a `markup`, such as: [PERSON Ida Voss] joined in [DATE 1998]."
        raise InputError("this example is not marked", row.place, fix)
    marks = [Labelled(mark.start, mark.end, _TRAILER.sub("", mark.path, 1)) for mark in row.marks]
    if not domain.fields:
        return sorted(marks)
    guessed = sorted([*guess.values, *guess.aside]) if guess else []
    values = [_tagged(mark, domain, guessed, row.place) for mark in marks]
    if guess and any(mark.label not in domain.tags for mark in marks):
        # Grouped markup shows only the values that the record kept: the others were not ruled out.
        kept = group_values(guess.text, guessed, domain)
        tagged = [one for one in values if one.label != ANY_TEXT]
        values += [one for one in guessed if one not in kept and not any(map(one.overlaps, tagged))]
    return sorted(one for one in values if one.label in domain.tags)


def _tagged(mark: Labelled, domain: Domain, guessed: list[Labelled], place: str) -> Labelled:
    if mark.label in domain.tags:
        return mark
    tags = domain.fields.get(mark.label.rpartition(".")[2])
    if not tags:
        fix = f"Its tags are: {', '.join(domain.tags)}."
        raise InputError(f"{mark.label} is neither a tag nor a field of {domain.name}", place, fix)
    choices = [Labelled(mark.start, mark.end, tag) for tag in tags]
    return next((choice for choice in choices if choice in guessed), choices[0])
