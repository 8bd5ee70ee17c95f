"""From a plan to its text.

A plan is compiled once into a script: a row of cells, each a slot with the words before it, and a
tail. All that does not depend on a value is settled then. What a cell prints for a value is kept,
so that a row costs a look-up for each slot and one join.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from sys import intern

from msgspec import Struct

from factloom.core.bound import Bound
from factloom.core.errors import InputError
from factloom.core.facts import Fact, Facts
from factloom.core.results import Span
from factloom.core.templates import PRONOUN, Slot, Word
from factloom.model.parts import Parts
from factloom.spelling.formats import IN_FIGURES
from factloom.spelling.speller import group_of
from factloom.surface.agreement import Agreement, Filled, in_one_style
from factloom.surface.overlaps import REACH, Overlaps, Piece, joined
from factloom.surface.spans import Origin, Traced, origins_of, with_spans

_KEPT_SCRIPTS, _KEPT_CELLS, _KEPT_PRINTS, _KEPT_LENGTH = 4_000, 20_000, 50_000, 200
# A cell that has printed more values than this prints names or codes, which do not come back.
_PRINTS_OF_A_CELL = 500
_NO_VALUE, _A_LIST, _SEVERAL_VALUES = -1, -2, -3

# By value: the text, and how many words after it the value makes needless.
_Prints = dict[Hashable, tuple[str, int]]


class _Cell(Struct, frozen=True, eq=False):
    """A slot in its setting. Equal cells are one object, which scripts share with what it printed.

    `count` is the number just before it, if its value is a noun that must agree with that. `field` is that
    of its value. It has `prints` for each number of its first words that the value before may have said.
    It `bends` if the word after it may change with the value.
    """

    before: tuple[Piece, ...]
    space: str
    slot: Slot
    after: tuple[Piece, ...]
    capital: bool
    count: Filled | None
    field: str
    bends: bool
    prints: tuple[_Prints, ...]


# A cell, its facts, and the one of them whose value settles what it prints.
_Step = tuple[_Cell, tuple[int, ...], int]


class Surface:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.overlaps = Overlaps(parts.language)
        self.agreement = Agreement(parts.speller, parts.fields)
        self._scripts: dict[Hashable, Script] = {}
        self._cells: dict[tuple[object, ...], _Cell] = {}
        self._steps: dict[_Step, _Step] = {}
        # The table that took each print, so that all can be emptied.
        self._filled: list[_Prints] = []

    def compile(self, sentences: Sequence[Bound], facts: Facts) -> "Script":
        """The script of a plan, good for every row of the same shape as `facts`. Many shapes share one."""
        filling = [facts[fill[0]] for sentence in sentences for fill in sentence.fills if fill]
        key = *sentences, *[(fact.field, group_of(fact)) for fact in filling]
        if (script := self._scripts.get(key)) is None:
            if len(self._scripts) >= _KEPT_SCRIPTS:
                self._scripts = {}
            script = self._scripts[key] = self._compiled(sentences, facts)
        return script

    def _compiled(self, sentences: Sequence[Bound], facts: Facts) -> "Script":
        if len(self._steps) >= _KEPT_CELLS:
            self._cells, self._steps = {}, {}
        runs: list[list[Piece]] = [[]]
        slots: list[tuple[str, Slot, bool, tuple[int, ...]]] = []
        for n, sentence in enumerate(sentences):
            continues = n > 0 and ends_open(sentences[n - 1])
            gap = "" if n == 0 else "\n\n" if sentence.block or sentences[n - 1].block else " "
            capital = self.parts.profile.capitals and not continues
            for place, at in enumerate(_printed(sentence)):
                token = sentence.template.tokens[at]
                space = " " * (not token.glued) if place else gap
                if isinstance(token, Slot):
                    slots.append(
                        (
                            space,
                            in_one_style(sentence.template.tokens, at, token),
                            capital,
                            sentence.fills[at],
                        )
                    )
                    runs.append([])
                    capital = False
                else:
                    runs[-1].append((space, _capitalised(token.text) if capital else token.text))
                    capital = capital and not token.text[0].isalnum()
        if sentences and ends_open(sentences[-1]) and not self._texts_end_open:
            runs[-1][-1] = (runs[-1][-1][0], ".")
        words = [tuple(self.overlaps.agreed(run, at) for at in range(len(run))) for run in runs]
        steps = []
        for n, (space, slot, capital, fill) in enumerate(slots):
            previous, count = slots[n - 1], None
            if n and not words[n] and self.agreement.is_counted(slot, facts[fill[0]], previous[1]):
                count = previous[1], previous[3]
            setting = words[n], space, slot, words[n + 1][:REACH], capital, count, facts[fill[0]].field
            if (cell := self._cells.get(setting)) is None:
                bends = self.agreement.may_bend(words[n + 1], facts[fill[0]].field)
                cell = self._cells[setting] = _Cell(*setting, bends, tuple({} for _ in range(REACH + 1)))
            step = cell, fill, _SEVERAL_VALUES if count else _key(slot, fill)
            # Shared steps stay in the processor's cache, where thousands of scripts would not.
            steps.append(self._steps.setdefault(step, step))
        return Script(self, sentences, tuple(steps), words[-1])

    def pieces(self, cell: _Cell, facts: Facts, fill: tuple[int, ...], skip: int) -> tuple[list[Piece], int]:
        """A cell from its word `skip` on, and how many words after it the value makes needless."""
        speller, agreement, fact = self.parts.speller, self.agreement, facts[fill[0]]
        slot, one = agreement.counted(cell.slot, cell.count, facts) if cell.count else (cell.slot, False)
        value = speller.spell(slot, facts, fill, cell.capital)
        if not value:
            raise InputError(f"the value of '{fact.path}' cannot be printed in the archive's form")
        if one and speller.language.counts(value):
            value = speller.language.singular(value) or value
        if (
            value.lower() in agreement.zeros
            and slot.format != IN_FIGURES
            and agreement.is_none(cell.before, cell.space, cell.after)
        ):
            word = self.parts.language.contact.zero
            value = _capitalised(word) if cell.capital else word
        lead = self._lead(cell, slot, fact, value, skip) if cell.before else [(cell.space, value)]
        if cell.bends and (ending := agreement.ending(value, cell.after, fact)) is not None:
            return [*lead[:-1], (lead[-1][0], lead[-1][1] + ending)], 1
        return lead, self.overlaps.doubled_after(value, cell.after)

    def _lead(self, cell: _Cell, slot: Slot, fact: Fact, value: str, skip: int) -> list[Piece]:
        """The words before a value, fitted to it, and then the value."""
        agreement, (gap, word) = self.agreement, cell.before[-1]
        last = gap, self.parts.speller.introduce(word, slot, fact)
        before, space = agreement.unfused((*cell.before[:-1], last), value), cell.space
        if agreement.needs_no_article(before[skip:], value, cell.after, fact):
            before, space = before[:-1], before[-1][0]
        elif before[skip:]:
            before = agreement.in_its_case(before, slot, value, cell.after)
        return agreement.joined(self.overlaps.lead(before, skip, space, value), fact)

    def print(self, cell: _Cell, facts: Facts, fill: tuple[int, ...], skip: int, key: int) -> tuple[str, int]:
        prints = cell.prints[skip]
        value: Hashable = facts[key].value if key >= 0 else ""
        if key == _A_LIST and (found := prints.get(value := tuple([facts[n].value for n in fill]))):
            return found
        pieces, needless = self.pieces(cell, facts, fill, skip)
        printed = joined(pieces), needless
        if len(prints) < _PRINTS_OF_A_CELL and key != _SEVERAL_VALUES:
            self._keep(prints, value, printed)
        return printed

    def _keep(self, prints: _Prints, value: Hashable, printed: tuple[str, int]) -> None:
        if len(self._filled) >= _KEPT_PRINTS:
            filled, self._filled = self._filled, []
            for table in filled:
                table.clear()
        if len(printed[0]) <= _KEPT_LENGTH:
            prints[value] = printed
            self._filled.append(prints)

    @cached_property
    def _texts_end_open(self) -> bool:
        endings = Counter(text.rstrip().endswith(";") for text in self.parts.sources.values())
        return endings[True] > endings[False]


class Script:
    __slots__ = ("_sentences", "_steps", "_surface", "_tail", "_tails")

    def __init__(
        self,
        surface: Surface,
        sentences: Sequence[Bound],
        steps: Sequence[_Step],
        tail: Sequence[Piece],
    ) -> None:
        self._surface, self._sentences, self._steps, self._tail = surface, sentences, steps, tail
        self._tails = [intern(joined(tail[skip:])) for skip in range(REACH + 1)]

    def text(self, facts: Facts) -> str:
        text, skip = "", 0
        for cell, fill, key in self._steps:
            found = cell.prints[skip].get(facts[key].value if key >= 0 else "")
            printed, skip = found or self._surface.print(cell, facts, fill, skip, key)
            text += printed
        return text + self._tails[skip]

    def explain(self, facts: Facts) -> tuple[str, tuple[Span, ...]]:
        return with_spans(self._traced(facts), facts)

    def _traced(self, facts: Facts) -> Iterator[Traced]:
        origins: list[Origin] = []
        for sentence in self._sentences:
            own = origins_of(sentence, facts, self._surface.parts)
            origins += [own[at] for at in _printed(sentence)]
        at = skip = 0
        for cell, fill, _ in self._steps:
            (*words, value), needless = self._surface.pieces(cell, facts, fill, skip)
            yield from ((word, origins[at + skip + n], True) for n, word in enumerate(words))
            slot = at + len(cell.before)
            # The value now says what the words that gave way to it said.
            covered = [origins[slot], *origins[at + skip + len(words) : slot + 1 + needless]]
            said = tuple(n for origin in covered for n in origin.facts)
            yield value, Origin(said, origins[slot].sources, "value"), False
            at, skip = slot + 1, needless
        yield from ((word, origins[at + n], True) for n, word in enumerate(self._tail) if n >= skip)


def _key(slot: Slot, fill: tuple[int, ...]) -> int:
    """The one fact whose value settles what a slot prints; or else what does."""
    if slot.derive == PRONOUN:
        return _NO_VALUE
    return _SEVERAL_VALUES if slot.derive else _A_LIST if fill[1:] else fill[0]


def _printed(sentence: Bound) -> list[int]:
    """Its tokens, less any comma or semicolon that opens it or runs into another mark."""
    texts = [token.text if isinstance(token, Word) else "" for token in sentence.template.tokens]
    stray = [
        text in (",", ";") and (following in (",", ";", ".") or (at == 0 and len(texts) > 1))
        for at, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True))
    ]
    return [at for at in range(len(texts)) if not stray[at]]


def ends_open(sentence: Bound) -> bool:
    last = sentence.template.tokens[-1]
    return isinstance(last, Word) and last.text == ";"


def _capitalised(word: str) -> str:
    """A word with capitals of its own, such as "eBay", keeps them."""
    return word[0].upper() + word[1:] if word.islower() else word
