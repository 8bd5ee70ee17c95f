"""A model's units, templates and held sentences, ordered and searchable.

A `Catalogue` lasts as long as what was learned. A `Review` lays one state of the edits over it, and
parses only the templates on the page asked for, which keeps a large model quick.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.notation import parse_template
from factloom.methods.ranker.records import read_units
from factloom.model.edits.in_force import Edits
from factloom.model.edits.records import Phrases, key_of
from factloom.model.edits.units import regroup_written
from factloom.model.parts import Parts
from factloom.model.records import Banked, Held
from factloom.server.views import EditView, Page, Piece, edit_views, pieces_of

_VALUES_OFFERED, _TEXTS_SAMPLED = 12, 200


class TemplateView(Struct, frozen=True):
    """`phrase` and `reason` are those of a sentence that was set aside."""

    text: str
    pieces: list[Piece]
    uses: int
    sources: tuple[str, ...]
    edits: list[EditView]
    phrase: str = ""
    reason: str = ""


class UnitView(Struct, frozen=True):
    """`member` is its most used template, by which edits name it. `match` is its best for the search."""

    number: int
    name: str
    uses: int
    templates: int
    member: str
    match: list[Piece]


class Catalogue:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts

    @cached_property
    def units(self) -> list[int]:
        """Each template's unit, as learned."""
        units = read_units(self.parts.store)
        labels = [len(units)] * len(self.parts.bank)
        for number, unit in enumerate(units):
            for member in unit.members:
                labels[member] = number
        return labels

    @cached_property
    def held(self) -> list[Held]:
        """A sentence once for each reason, though its phrase was quoted with other values."""
        merged: dict[tuple[str, str], Held] = {}
        for held in self.parts.held:
            first = merged.get(key := (held.text, held.reason))
            merged[key] = replace(first, count=first.count + held.count) if first else held
        return sorted(merged.values(), key=lambda held: -held.count)

    @cached_property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(held.reason for held in self.held).most_common())

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """The values of each closed field. The model keeps them without capitals, which its texts show."""
        sample = "\n".join(islice(self.parts.sources.values(), _TEXTS_SAMPLED))

        def written(key: str) -> str:
            found = Counter(re.findall(rf"(?<=[\w,] ){re.escape(key)}(?!\w)", sample, re.IGNORECASE))
            return str(max(found, key=found.__getitem__, default=key))

        closed = (field for field in self.parts.fields.values() if field.closed)
        return {field.name: list(map(written, field.values[:_VALUES_OFFERED])) for field in closed}

    @cached_property
    def searched(self) -> list[str]:
        return [banked.text.casefold() for banked in self.parts.bank]


class Review:
    """Units are shown as the next `learn` will have them: with the editor's merges and splits."""

    def __init__(self, catalogue: Catalogue, edits: Edits) -> None:
        self._catalogue, self._edits, self._bank = catalogue, edits, catalogue.parts.bank
        self._bearing = [(view, quoted, part) for view, quoted, part in edit_views(edits.file) if quoted]
        self._phrases = Phrases([quoted.key for _, quoted, _ in self._bearing])

    @cached_property
    def _units(self) -> dict[int, tuple[str, int, list[int]]]:
        """The name, uses and templates of each unit, most used first."""
        texts = [banked.text for banked in self._bank]
        labels, names = regroup_written(self._edits.units, texts, self._catalogue.units)
        members: dict[int, list[int]] = {}
        for template, unit in enumerate(labels):
            members.setdefault(unit, []).append(template)
        units = {
            u: (names.get(u, ""), sum(self._bank[n].count for n in own), own) for u, own in members.items()
        }
        return dict(sorted(units.items(), key=lambda item: -item[1][1]))

    def units(self, search: str, count: int) -> Page[UnitView]:
        found = [(number, matches) for number in self._units if (matches := self._matches(number, search))]
        views = []
        for number, matches in found[:count]:
            name, uses, members = self._units[number]
            first, match = self._bank[members[0]].text, pieces_of(self._bank[matches[0]].text)
            views.append(UnitView(number, name, uses, len(members), first, match))
        return Page(views, len(found))

    def templates(self, unit: int, search: str, count: int) -> Page[TemplateView]:
        found = self._matches(unit, search) if unit in self._units else []
        return Page([self._view(self._bank[n]) for n in found[:count]], len(found))

    def held(self, search: str, reason: str, count: int) -> Page[TemplateView]:
        wanted = search.strip().casefold()
        found = [held for held in self._catalogue.held if reason in ("", held.reason)]
        found = [held for held in found if wanted in held.text.casefold()]
        return Page([self._view(held) for held in found[:count]], len(found))

    def _matches(self, unit: int, search: str) -> list[int]:
        name, _, members = self._units[unit]
        wanted, texts = search.strip().casefold(), self._catalogue.searched
        return members if wanted in name.casefold() else [n for n in members if wanted in texts[n]]

    def _view(self, record: Banked | Held) -> TemplateView:
        key = key_of(parse_template(record.text))
        found = (self._bearing[n] for n in sorted({n for n, _, _ in self._phrases.find(key)}))
        edits = [view for view, quoted, part in found if part or quoted.key == key]
        why = (record.phrase, record.reason) if isinstance(record, Held) else ()
        return TemplateView(record.text, pieces_of(record.text), record.count, record.sources, edits, *why)
