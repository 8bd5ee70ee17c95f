"""The editor's corrections, applied to whatever wording a method is about to use.

Methods build sentences from pieces, so there are two checks: `revise` sees each piece before it is
used, and `permits` sees the finished sentence, where a phrase may have formed across two pieces.
Both look at wording only. A row's own values are never censored.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from factloom.core.conditions import Condition, OneOf, write_conditions
from factloom.core.facts import Facts
from factloom.core.templates import Slot, Template
from factloom.model.edits.claiming import carries
from factloom.model.edits.fields import FieldStyle
from factloom.model.edits.guarded import GuardedWording, value_bans
from factloom.model.edits.records import EditsFile, Key, PhraseFinder, Say, bare, key_of
from factloom.model.edits.sentences import OwnSentences, ReadClaims, as_typed
from factloom.model.store import EDITS, Store


class Edits:
    """False if there are none.

    `templates` are the editor's sentences. The `fresh` ones are those that the bank lacks, and of
    these the `additions` may close a text. `read` finds the claims in their words, which takes a
    higher layer: without it they have only those that were typed or that the model holds.
    Released and reworded headlines, headings and bullets are in `lines` alone, and stay out of prose.
    """

    def __init__(self, file: EditsFile, store: Store, read: ReadClaims = as_typed) -> None:
        self.file, self.place = file, f"{store.place}/{EDITS}"
        self.only_approved = file.only_approved
        self.units = file.units
        self.wording = {edit.name: edit.wording for edit in file.fields if edit.wording}
        self.field_rules = {edit.name: write_conditions(edit.when) for edit in file.fields if edit.when}
        self.item_rules = {edit.name: write_conditions(edit.when) for edit in file.lists if edit.when}
        self.item_orders = {edit.name: edit.order for edit in file.lists if edit.order}
        self.own = OwnSentences(file, store, read)
        fields = self.own.fields if file.ban or file.templates or self.wording else []
        self.value_bans = list(value_bans(file.ban, fields))
        self._any = file != EditsFile()
        self._fields = {edit.name: edit for edit in file.fields}
        self._silenced = {edit.name for edit in file.fields if edit.say == "never"}
        self._style = FieldStyle(file.fields, fields)
        self._phrases = PhraseFinder([quoted.key for quoted in file.ban])
        self._long_bans = any(len(quoted.key) > 1 for quoted in file.ban)
        self._guarded = GuardedWording([*file.conditions, *self.value_bans])
        self._banned = {quoted.key for quoted in file.ban_templates}
        self._replaced: set[Key] = set()
        self._take_sentences()
        # Where corrected texts say each field, or leave it out. It takes a higher layer to read them.
        self.taught_roles: dict[str, list[tuple[tuple[Condition, ...], Say]]] = {}

        templates = (*self.templates, *self.lines)
        conditions = [c for template in templates for claim in template.claims for c in claim.conditions]
        conditions += [*self._guarded.conditions, *self._style.conditions]
        conditions += [OneOf(edit.name, edit.optional) for edit in file.fields if edit.optional]
        conditions += [condition for edit in file.fields for condition in edit.when]
        self.conditions: tuple[Condition, ...] = tuple(dict.fromkeys(conditions))
        slots = [replace(slot, glued=False) for template in templates for _, slot in template.slots()]
        self.slots: tuple[Slot, ...] = tuple(dict.fromkeys([*slots, *self._style.slots]))

    def _take_sentences(self) -> None:
        file, own = self.file, self.own
        self.written = written = {
            added: self._guarded.conditioned(own.written(added, self._style)).renamed()
            for added in file.templates
        }
        self._own = frozenset(written.values())
        self._rewordings = {added.replaces.key: one for added, one in written.items() if added.replaces}
        # The archive's twin of a sentence would get round the condition that the editor gave it.
        replaced = {added.sentence.key for added in written if added.when}
        additions, lines = [], {}
        for added, one in written.items():
            original = added.replaces
            if original and (line := own.line_of(original.template)):
                lines[one] = line
                replaced.add(original.key)
                continue
            banked = own.banked(original) if original else []
            # A rewording that can always stand in is swapped in late. Any other bans its original.
            if original and (self.bans(one) or not _can_stand_in(one, (*banked, original.template)[0])):
                replaced.add(original.key)
            if not original or (not banked and own.held(original)):
                additions.append(one)
        self._replaced = replaced

        released = {self._restyle(one).renamed(): ids for one, ids in own.released(file.approve).items()}
        approved = [self._restyle(one).renamed() for quoted in file.approve for one in own.banked(quoted)]
        lines |= {one: line for one in released if (line := own.line_of(one))}
        self.lines = {one: lines[one] for one in self._usable(lines)}
        prose = [one for one in released if one not in lines]
        self.additions = self._usable([*additions, *filter(own.is_remark, prose)])
        self.fresh = self._usable([*(one for one in written.values() if one not in lines), *prose])
        self.templates = self._usable(
            [*self.fresh, *(one for one in approved if self.only_approved and not own.line_of(one))]
        )
        self._approved = set(map(key_of, (*self.templates, *self.lines, *self._usable(approved))))
        self._sources = {
            bare(key_of(one)): released.get(one) or (EDITS,) for one in (*self.fresh, *self.lines)
        }

    def __bool__(self) -> bool:
        return self._any

    def plain_for(self, field: str) -> bool | str | None:
        """Whether the editor wants a field said plainly, or in which words; None if the edits do not say."""
        edit = self._fields.get(field)
        return self.file.plain if edit is None or edit.plain is None else edit.plain

    def role(self, field: str, key: str = "") -> Say | None:
        """Whether the editor wants a field said, or the one value of it that has this key."""
        edit = self._fields.get(field)
        if edit is None:
            return None
        return "optional" if key in edit.optional and edit.say != "never" else edit.say

    def sources(self, sentence: Template) -> tuple[str, ...]:
        """What to cite for one of the `fresh` sentences: its archive texts, or else this file."""
        return self._sources.get(bare(key_of(sentence)), ()) if self._sources else ()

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
            carries(sentence, start, end, when) or (facts is not None and all(c.holds(facts) for c in when))
            for start, end, when in self._guarded.within(sentence)
        )

    def keeps_apart(self, first: Key, second: Key) -> bool:
        """Whether two pieces must not stand side by side, since they would form a banned phrase."""
        return self._long_bans and any(self._phrases.find(first + second))

    def reworded(self, sentence: Template) -> Template | None:
        """The one of `templates` that takes this sentence's place, if the editor reworded it."""
        found = self._rewordings.get(key_of(sentence)) if self._rewordings else None
        return found if found in self.templates or found in self.lines else None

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

    def _restyle(self, template: Template) -> Template:
        return self._guarded.conditioned(self._style.imposed(template))


def read_edits(store: Store) -> Edits:
    """Raises a ModelError that lists every faulty edit."""
    if not (content := store.files.get(EDITS)):
        return Edits(EditsFile(), store)
    from factloom.model.edits.reading import parse_edits

    return Edits(parse_edits(content, f"{store.place}/{EDITS}"), store)


def _can_stand_in(own: Template, original: Template) -> bool:
    def demands(template: Template) -> tuple[set[str], set[Condition]]:
        return set(template.says), {c for claim in template.claims for c in claim.conditions}

    return demands(own) == demands(original)
