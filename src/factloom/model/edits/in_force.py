"""The editor's corrections, applied to whatever wording a method is about to use.

Methods build sentences from pieces, so there are two checks: `revise` sees each piece before it is
used, and `permits` sees the finished sentence, where a phrase may have formed across two pieces.
Both look at wording only. A row's own values are never censored.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from factloom.core.conditions import Condition
from factloom.core.facts import Facts
from factloom.core.templates import Claim, Slot, Template
from factloom.model.edits.fields import FieldStyle
from factloom.model.edits.records import Added, EditsFile, Key, Phrases, Say, key_of
from factloom.model.records import Banked, Field, Held
from factloom.model.store import EDITS, Store

T = TypeVar("T")


class Edits:
    """False if there are none.

    `templates` are the editor's sentences. The `fresh` ones are those that the bank lacks, and of
    these the `additions` were written, neither approved nor put in another's place.
    """

    def __init__(self, file: EditsFile, store: Store) -> None:
        self.file, self.place = file, f"{store.place}/{EDITS}"
        self.only_approved = file.only_approved
        self.units = file.units
        self.wording = {edit.name: edit.wording for edit in file.fields if edit.wording}
        self._any = file != EditsFile()
        self._roles = {edit.name: edit.say for edit in file.fields}
        self._silenced = {edit.name for edit in file.fields if edit.say == "never"}
        self._style = FieldStyle(file.fields, _part(store, "fields", Field) if self.wording else [])
        self._phrases = Phrases([quoted.key for quoted in file.ban])
        self._long_bans = any(len(quoted.key) > 1 for quoted in file.ban)
        self._guarded = Phrases([guard.wording.key for guard in file.conditions])
        self._banned = {quoted.key for quoted in file.ban_templates}
        self._replaced: set[Key] = set()

        written = {added: self._as_written(added) for added in file.templates}
        self._own = frozenset(written.values())
        self._rewordings = {added.replaces.key: own for added, own in written.items() if added.replaces}
        # A rewording that can always stand in is swapped in late. Any other bans its original.
        self._replaced = {
            added.replaces.key
            for added, own in written.items()
            if added.replaces and (self.bans(own) or not _can_stand_in(own, added.replaces.template))
        }
        approved = {quoted: self._restyle(quoted.template).renamed() for quoted in file.approve}
        self._approved = {key_of(own) for own in self._usable([*self._own, *approved.values()])}

        banked = {record.text for record in _part(store, "templates", Banked)} if approved else set()
        held = {record.text: record.sources for record in _part(store, "set-aside", Held)} if approved else {}
        released = {quoted: own for quoted, own in approved.items() if quoted.text not in banked}
        self.additions = self._usable(own for added, own in written.items() if not added.replaces)
        self.fresh = self._usable([*written.values(), *released.values()])
        self.templates = self._usable([*self.fresh, *(approved.values() if self.only_approved else ())])
        self._sources: dict[Key, tuple[str, ...]] = {key_of(own): (EDITS,) for own in self.fresh}
        self._sources |= {quoted.key: held[quoted.text] for quoted in released if quoted.text in held}

        claims = [claim for template in self.templates for claim in template.claims]
        conditions = [c for claim in claims for c in claim.conditions]
        conditions += [c for guard in file.conditions for c in guard.when]
        self.conditions: tuple[Condition, ...] = tuple(dict.fromkeys([*conditions, *self._style.conditions]))
        slots = [replace(slot, glued=False) for template in self.templates for _, slot in template.slots()]
        self.slots: tuple[Slot, ...] = tuple(dict.fromkeys([*slots, *self._style.slots]))

    def __bool__(self) -> bool:
        return self._any

    def role(self, field: str) -> Say | None:
        return self._roles.get(field)

    def sources(self, sentence: Template) -> tuple[str, ...]:
        """What to cite for one of the `fresh` sentences: its archive texts, or else this file."""
        return self._sources.get(key_of(sentence), ())

    def revise(self, template: Template) -> Template | None:
        """A sentence or a phrase with the editor's formats and conditions, or None if it is banned."""
        if not self._any:
            return template
        if self.bans(template):
            return None
        return template if template in self._own else self._restyle(template)

    def permits(self, sentence: Template, facts: Facts | None = None) -> bool:
        """Whether a finished sentence, made of revised pieces, may be published.

        A guarded phrase that formed across two pieces carries no condition, so nothing has tested
        it yet. It passes only if the row's `facts` are given, and meet the condition.
        """
        if not self._any:
            return True
        if self.bans(sentence) or (self.only_approved and key_of(sentence) not in self._approved):
            return False
        return all(
            _carries(sentence, start, end, when) or (facts is not None and all(c.holds(facts) for c in when))
            for start, end, when in self._guards(sentence)
        )

    def keeps_apart(self, first: Key, second: Key) -> bool:
        """Whether two pieces must not stand side by side, since they would form a banned phrase."""
        return self._long_bans and any(self._phrases.find(first + second))

    def reworded(self, sentence: Template) -> Template | None:
        """The one of `templates` that takes this sentence's place, if the editor reworded it."""
        found = self._rewordings.get(key_of(sentence)) if self._rewordings else None
        return found if found in self.templates else None

    def bans(self, template: Template) -> bool:
        key = key_of(template)
        if key in self._banned or any(self._phrases.find(key)):
            return True
        # A figure worked out from a silenced field would give it away.
        worked_out = (slot for _, slot in template.slots() if slot.derive and not slot.refers)
        if self._silenced and any(self._silenced & {slot.field, *slot.others} for slot in worked_out):
            return True
        # A rewording may differ from its original only in capitals or a format, which keys do not show.
        return key in self._replaced and template.renamed() not in self._own

    def _usable(self, templates: Iterable[Template]) -> tuple[Template, ...]:
        return tuple(template for template in dict.fromkeys(templates) if not self.bans(template))

    def _as_written(self, added: Added) -> Template:
        template = self._style.filled_in(added.sentence.template)
        return self._conditioned(_under(template, added.when)).renamed()

    def _restyle(self, template: Template) -> Template:
        return self._conditioned(self._style.imposed(template))

    def _conditioned(self, template: Template) -> Template:
        for start, end, when in list(self._guards(template)):
            template = _under(template, when, start, end)
        return template

    def _guards(self, template: Template) -> Iterator[tuple[int, int, tuple[Condition, ...]]]:
        if self.file.conditions:
            for n, start, end in self._guarded.find(key_of(template)):
                guard = self.file.conditions[n]
                if not guard.whole or end - start == len(template.tokens):
                    yield start, end, guard.when


def read_edits(store: Store) -> Edits:
    """Raises a ModelError that lists every faulty edit."""
    if not (content := store.files.get(EDITS)):
        return Edits(EditsFile(), store)
    from factloom.model.edits.reading import parse_edits

    return Edits(parse_edits(content, f"{store.place}/{EDITS}"), store)


def _part(store: Store, name: str, kind: type[T]) -> list[T]:
    """Edits are read during learning too, before every part is there."""
    return store.read(name, kind) if f"{name}.jsonl" in store.files else []


def _can_stand_in(own: Template, original: Template) -> bool:
    def demands(template: Template) -> tuple[set[str], set[Condition]]:
        return set(template.says), {c for claim in template.claims for c in claim.conditions}

    return demands(own) == demands(original)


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
