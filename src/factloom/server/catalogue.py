"""A model's units, templates and held sentences, ordered and searchable.

A `Catalogue` lasts as long as what was learned. A `Review` lays one state of the edits over it, and
until a search parses only the templates on the page asked for, which keeps a large model quick.
"""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.notation import parse_template
from factloom.methods.ranker.records import read_units
from factloom.model.edits.in_force import Edits
from factloom.model.edits.records import PhraseFinder, key_of, places_of
from factloom.model.edits.units import regroup
from factloom.model.parts import Parts
from factloom.model.records import Banked, Held
from factloom.server.views import EditView, PageOfItems, TemplatePiece, bearings, on_screen, pieces_of

_VALUES_OFFERED, _TEXTS_SAMPLED = 12, 200


class TemplateView(Struct, frozen=True):
    """`phrase` and `reason` are those of a sentence that was set aside. `released`: it is now in use."""

    text: str
    pieces: list[TemplatePiece]
    uses: int
    sources: tuple[str, ...]
    edits: list[EditView]
    phrase: str = ""
    reason: str = ""
    released: bool = False


class UnitView(Struct, frozen=True):
    """`member` is its most used template, by which edits name it. `match` is its best for the search."""

    number: int
    name: str
    uses: int
    templates: int
    member: str
    match: list[TemplatePiece]


class Catalogue:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.shown = cache(lambda text: on_screen(self.pieces(text)))

    def pieces(self, text: str) -> list[TemplatePiece]:
        return pieces_of(parse_template(text), self.parts)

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


class Review:
    """Units are shown as the next `learn` will have them: with the editor's merges and splits."""

    def __init__(self, catalogue: Catalogue, edits: Edits) -> None:
        self._catalogue, self._edits, self._bank = catalogue, edits, catalogue.parts.bank
        self.bearings = list(bearings(edits, catalogue.parts))
        self._bearing = [bearing for bearing in self.bearings if bearing.key]
        self._phrases = PhraseFinder([bearing.key for bearing in self._bearing])

    @cached_property
    def _rewordings(self) -> dict[str, list[TemplatePiece]]:
        """The editor's sentence for each learned one that has given way to it."""
        texts = [record.text for record in self._bank] + [held.text for held in self._catalogue.held]
        own = (bearing for bearing in self._bearing if bearing.view.sentence)
        return {texts[n]: bearing.view.sentence for bearing in own for n in places_of(bearing.key, texts)}

    @cached_property
    def _units(self) -> dict[int, tuple[str, int, list[int]]]:
        """The name, uses and templates of each unit, most used first."""
        texts = [banked.text for banked in self._bank]
        labels, names = regroup(self._edits.units, texts, self._catalogue.units)
        members: dict[int, list[int]] = {}
        for template, unit in enumerate(labels):
            members.setdefault(unit, []).append(template)
        units = {
            u: (names.get(u, ""), sum(self._bank[n].count for n in own), own) for u, own in members.items()
        }
        return dict(sorted(units.items(), key=lambda item: -item[1][1]))

    def units(self, search: str, count: int) -> PageOfItems[UnitView]:
        found = [(number, matches) for number in self._units if (matches := self._matches(number, search))]
        views = []
        for number, matches in found[:count]:
            name, uses, members = self._units[number]
            first, best = self._bank[members[0]].text, self._bank[matches[0]].text
            match = self._rewordings.get(best) or self._catalogue.pieces(best)
            views.append(UnitView(number, name, uses, len(members), first, match))
        return PageOfItems(views, len(found))

    def templates(self, unit: int, search: str, count: int) -> PageOfItems[TemplateView]:
        found = self._matches(unit, search) if unit in self._units else []
        return PageOfItems([self._view(self._bank[n]) for n in found[:count]], len(found))

    def held(self, search: str, reason: str, count: int) -> PageOfItems[TemplateView]:
        found = [held for held in self._catalogue.held if reason in ("", held.reason)]
        found = [held for held in found if self._shows(held.text, search)]
        return PageOfItems([self._view(held) for held in found[:count]], len(found))

    def _matches(self, unit: int, search: str) -> list[int]:
        name, _, members = self._units[unit]
        if search.strip().casefold() in name.casefold():
            return members
        return [n for n in members if self._shows(self._bank[n].text, search)]

    def _shows(self, text: str, search: str) -> bool:
        """Whether the words are on the screen, in the template or its rewording. Braces may mark a field."""
        wanted = " ".join(search.casefold().replace("{", "").replace("}", "").split())
        if not wanted or wanted in self._catalogue.shown(text):
            return True
        return wanted in on_screen(self._rewordings.get(text, []))

    def _view(self, record: Banked | Held) -> TemplateView:
        key = key_of(parse_template(record.text))
        found = (self._bearing[n] for n in sorted({n for n, _, _ in self._phrases.find(key)}))
        edits = [bearing.view for bearing in found if not bearing.whole or bearing.key == key]
        view = TemplateView(
            record.text, self._catalogue.pieces(record.text), record.count, record.sources, edits
        )
        if isinstance(record, Banked):
            return view
        released = bool(self._edits.sources(parse_template(record.text)))
        pieces = pieces_of(self._edits.own.vouched_for(record.text), self._catalogue.parts)
        return replace(view, pieces=pieces, phrase=record.phrase, reason=record.reason, released=released)
