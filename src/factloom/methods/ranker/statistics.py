"""The corpus statistics in memory, and the questions that the features ask of them."""

from collections.abc import Iterable, Sequence

from factloom.core.conditions import write_conditions
from factloom.core.errors import ModelError
from factloom.core.templates import Slot, Template
from factloom.methods.ranker import records as ranking
from factloom.methods.ranker.records import CountedSequence, Counts, Position, RankedTemplate
from factloom.model.store import RELEARN, Store

Items = tuple[int | str, ...]

_KEPT_UNITS = 10_000


class Runs:
    """How often sequences occur, overall and at each position."""

    def __init__(self, runs: Iterable[CountedSequence], sentences: Counts) -> None:
        self.counts: dict[Items, Counts] = {run.items: run.counts for run in runs}
        self.sentences = sentences

    def count(self, items: Items, position: int) -> int:
        return self._at(self.counts.get(items, ()), position)

    def probability(self, history: Items, items: Items, position: int, own: int = 0) -> float:
        """Of `items` after `history`: the mean of the estimates overall and at this position.

        `own` is the part of its count that comes from the very sentence being judged.
        """
        counts = self.counts.get(history + items)
        base = self.counts.get(history) if history else self.sentences
        if not (counts and base):
            return 0.0
        here = (self._at(counts, position) - own) / (self._at(base, position - bool(history)) + 1)
        return (here + (sum(counts) - own) / (sum(base) + 1)) / 2

    def _at(self, counts: Counts, position: int) -> int:
        position = min(position, len(self.sentences) - 1)
        return counts[position] if position < len(counts) else 0


class Statistics:
    """With `lines`, only that many of the most frequent templates and sequences are read."""

    def __init__(self, store: Store, lines: int | None = None) -> None:
        self.ranking = ranking.read_ranking(store)
        self.units = ranking.read_units(store)
        self.positions = store.read(ranking.POSITIONS, Position)
        self.entries = store.read(ranking.ENTRIES, RankedTemplate, lines)
        if not all(0 <= entry.unit < len(self.units) and self.positions for entry in self.entries):
            raise ModelError("the model is damaged (its templates and units disagree)", store.place, RELEARN)
        sentences = tuple(position.sentences for position in self.positions)
        self.sentences = sum(sentences)
        self.template_runs, self.unit_runs, self.field_runs = (
            Runs(store.read(part, CountedSequence, lines and lines * share), sentences)
            for part, share in ((ranking.TEMPLATE_RUNS, 1), (ranking.UNIT_RUNS, 2), (ranking.FIELD_RUNS, 1))
        )
        self.template_runs.counts.update(((n,), entry.counts) for n, entry in enumerate(self.entries))
        self.verbs = [max(p.verbs, key=p.verbs.__getitem__, default=None) for p in self.positions]
        self.usual_fields = [{f for f, share in unit.fields.items() if share >= 0.5} for unit in self.units]
        self._spreads = [sum(share**2 for share in unit.fields.values()) for unit in self.units]
        self._likeliest: dict[tuple[Items, int], int] = {}
        self._nearest: dict[tuple[str, ...], int] = {}

    def place(self, position: int) -> int:
        """Late sentences share the figures of the last position."""
        return min(position, len(self.positions) - 1)

    def likeliest_unit(self, position: int, previous: Items = ()) -> int:
        """The most frequent unit at a position, after the `previous` one if given; -1 if there is none."""
        key = previous, self.place(position)
        if key not in self._likeliest:
            counts = [self.unit_runs.count((*previous, unit), position) for unit in range(len(self.units))]
            self._likeliest[key] = counts.index(max(counts)) if any(counts) else -1
        return self._likeliest[key]

    def entry_for(self, template: Template, terms: str) -> RankedTemplate:
        """A sentence that is not in the bank: it joins the unit whose fields are nearest to its own."""
        says, words = template.says, terms.split()
        forms = self.ranking.verb_forms
        verb = next((forms[word] for word in words if word in forms), "")
        return RankedTemplate(terms, self._nearest_unit(says), count_words(words), says, verb)

    def _nearest_unit(self, says: tuple[str, ...]) -> int:
        key = tuple(sorted(set(says)))
        if key not in self._nearest:
            if len(self._nearest) >= _KEPT_UNITS:
                self._nearest.clear()
            # Squared Euclidean distance, less the part that is equal for all units.
            distances = [
                spread - 2 * sum([unit.fields.get(field, 0.0) for field in key])
                for unit, spread in zip(self.units, self._spreads, strict=True)
            ]
            self._nearest[key] = distances.index(min(distances))
        return self._nearest[key]


def terms_of(template: Template) -> str:
    """Its terms with a space between each two, and none inside one."""
    return " ".join([term.replace(" ", "_") for term in template.terms])


def count_words(terms: Sequence[str]) -> int:
    """Words and slots, without punctuation."""
    return len([term for term in terms if len(term) > 1 or term.isalnum()])


def lists_of(template: Template) -> tuple[str, ...]:
    return tuple(slot.field for _, slot in template.slots() if slot.many and not slot.derive)


def needs_of(template: Template) -> tuple[tuple[str, str], ...]:
    derived = (token for token in template.tokens if isinstance(token, Slot) and token.derive)
    needs = [(field, "") for slot in derived for field in (slot.field, *slot.others)]
    needs += [(claim.field, write_conditions(claim.conditions)) for claim in template.claims]
    return tuple(dict.fromkeys(needs))
