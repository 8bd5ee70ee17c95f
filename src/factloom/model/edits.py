"""The editor's corrections, applied to whatever wording a method is about to use.

Methods build sentences from pieces, so there are two checks: `revise` sees each piece before it is
used, and `permits` sees the finished sentence, where a phrase may have formed across two pieces.
Both look at templates only. A row's own values are never censored.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from factloom.core.conditions import Condition
from factloom.core.templates import Claim, Slot, Template
from factloom.model.edits_records import HYPHENS, EditsFile, Key, Say, key_of
from factloom.model.store import EDITS, Store

if TYPE_CHECKING:
    from factloom.model.parts import Parts


class Edits:
    """False if there are none."""

    def __init__(self, file: EditsFile, place: str = EDITS) -> None:
        self.file, self.place = file, place
        self.only_approved = file.only_approved
        self.units = file.units
        self.wording = {edit.name: edit.wording for edit in file.fields if edit.wording}
        self._any = file != EditsFile()
        self._roles = {edit.name: edit.say for edit in file.fields}
        self._formats = {edit.name: edit.format for edit in file.fields if edit.format is not None}
        self._phrases = Phrases([quoted.key for quoted in file.ban])
        self._guarded = Phrases([guard.wording.key for guard in file.conditions])
        self._banned = {quoted.key for quoted in file.ban_templates}
        self._replaced = {added.replaces.key for added in file.templates if added.replaces}

        written = [_under(added.sentence.template, added.when) for added in file.templates]
        own = [self._restyle(template).renamed() for template in written]
        self._own = frozenset(own)
        self._rewordings = {
            added.replaces.key: template
            for added, template in zip(file.templates, own, strict=True)
            if added.replaces
        }
        own += [self._restyle(quoted.template).renamed() for quoted in file.approve]
        self.templates: Sequence[Template] = tuple(t for t in dict.fromkeys(own) if not self.bans(t))
        self._approved = {key_of(template) for template in self.templates}

        claims = [claim for template in self.templates for claim in template.claims]
        conditions = [c for claim in claims for c in claim.conditions]
        conditions += [c for guard in file.conditions for c in guard.when]
        self.conditions: tuple[Condition, ...] = tuple(dict.fromkeys(conditions))
        slots = [replace(slot, glued=False) for template in self.templates for _, slot in template.slots()]
        slots += [Slot(field, format=spec) for field, spec in self._formats.items()]
        self.slots: tuple[Slot, ...] = tuple(dict.fromkeys(slots))

    def __bool__(self) -> bool:
        return self._any

    def role(self, field: str) -> Say | None:
        return self._roles.get(field)

    def revise(self, template: Template) -> Template | None:
        """A sentence or a phrase with the editor's formats and conditions, or None if it is banned."""
        if not self._any:
            return template
        return None if self.bans(template) else self._restyle(template)

    def permits(self, sentence: Template) -> bool:
        """Whether a finished sentence, made of revised pieces, may be published."""
        if not self._any:
            return True
        if self.bans(sentence) or (self.only_approved and key_of(sentence) not in self._approved):
            return False
        # A guarded phrase that formed across two pieces carries no condition, so nothing has tested it.
        return all(_carries(sentence, start, end, when) for start, end, when in self._guards(sentence))

    def reworded(self, sentence: Template) -> Template | None:
        """The one of `templates` that takes this sentence's place, if the editor reworded it."""
        found = self._rewordings.get(key_of(sentence)) if self._rewordings else None
        return found if found in self.templates else None

    def bans(self, template: Template) -> bool:
        key = key_of(template)
        if key in self._banned or any(self._phrases.find(key)):
            return True
        # A rewording may differ from its original only in capitals or a format, which keys do not show.
        return key in self._replaced and self._restyle(template).renamed() not in self._own

    def stale(self, parts: "Parts") -> list[str]:
        """The edits that match nothing in this model, each with its line."""
        if not self._any:
            return []
        from factloom.model.edits_stale import stale_edits

        return [str(report) for report in stale_edits(self, parts)]

    def _restyle(self, template: Template) -> Template:
        if any(slot.field in self._formats for _, slot in template.slots()):
            tokens = tuple(
                replace(token, format=self._formats[token.field])
                if isinstance(token, Slot) and not token.derive and token.field in self._formats
                else token
                for token in template.tokens
            )
            template = Template(tokens, template.claims)
        for start, end, when in list(self._guards(template)):
            template = _under(template, when, start, end)
        return template

    def _guards(self, template: Template) -> Iterator[tuple[int, int, tuple[Condition, ...]]]:
        if self.file.conditions:
            for n, start, end in self._guarded.find(key_of(template)):
                guard = self.file.conditions[n]
                if not guard.whole or end - start == len(template.tokens):
                    yield start, end, guard.when


class Phrases:
    """Finds phrases among terms. A hyphen counts as a space, so "well known" finds "well-known"."""

    def __init__(self, phrases: Sequence[Key]) -> None:
        self._by_first: dict[str, list[tuple[int, Key]]] = {}
        for n, phrase in enumerate(phrases):
            bare = tuple(term for term in phrase if term not in HYPHENS) or phrase
            self._by_first.setdefault(bare[0], []).append((n, bare))

    def find(self, key: Key) -> Iterator[tuple[int, int, int]]:
        """The number of each phrase found, and the tokens that it spans."""
        for start, first in enumerate(key):
            for n, phrase in self._by_first.get(first, ()):
                rest = [at for at in range(start + 1, len(key)) if key[at] not in HYPHENS]
                places = [start, *rest[: len(phrase) - 1]]
                if tuple(key[at] for at in places) == phrase:
                    yield n, start, places[-1] + 1


def read_edits(store: Store) -> Edits:
    """Raises a ModelError that lists every faulty edit."""
    place = f"{store.place}/{EDITS}"
    if not (content := store.files.get(EDITS)):
        return Edits(EditsFile(), place)
    from factloom.model.edits_reading import parse_edits

    return Edits(parse_edits(content, place), place)


def _carries(template: Template, start: int, end: int, when: tuple[Condition, ...]) -> bool:
    claims = (claim for claim in template.claims if claim.start < end and start < claim.end)
    return set(when) <= {condition for claim in claims for condition in claim.conditions}


def _under(
    template: Template, when: tuple[Condition, ...], start: int = 0, end: int | None = None
) -> Template:
    """With tokens `start` to `end` true only `when`. Claims may not overlap: one in the way takes it on."""
    end = len(template.tokens) if end is None else end
    if _carries(template, start, end, when):
        return template
    claims = list(template.claims)
    for n, claim in enumerate(claims):
        if claim.start < end and start < claim.end:
            claims[n] = replace(claim, conditions=tuple(dict.fromkeys((*claim.conditions, *when))))
            break
    else:
        claims = sorted([*claims, Claim(start, end, when)], key=lambda claim: claim.start)
    return Template(template.tokens, tuple(claims))
