"""Count, for the words around each look-alike of a value, how often it is the value of its row."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations

from factloom.core.templates import TOKEN
from factloom.languages.stems import are_twins
from factloom.proof.values.contexts import Sides, Terms, logit, source_of
from factloom.proof.values.finder import FIGURE, Codes, Found
from factloom.proof.values.matches import Kind, longest_first, lowered, overlaps
from factloom.proof.values.wording import is_name
from factloom.spelling.tables import Surroundings

_SMOOTHING = 2.0
# A context is saved only if it moves the odds by this much, as a natural logarithm.
_WORTH_SAVING = 0.4
_LONGEST_VALUE = 6


class _ContextTally:
    def __init__(self) -> None:
        self.seen: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.right: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.written: Counter[str] = Counter()
        self.rivals: Counter[str] = Counter()
        self.texts: set[int] = set()
        self.count = self.strays = 0

    def add(self, sides: Sides, written: str | None, stray: bool) -> None:
        self.count += 1
        self.strays += stray
        for side, contexts in enumerate(sides):
            self.seen[side].update(contexts)
            if written is not None:
                self.right[side].update(contexts)
        if written is not None:
            self.written[written] += 1

    def record(self, source: str, rows: int) -> Surroundings:
        hits = self.written.total()
        share = (hits + 0.5) / (self.count + 1)
        chance = sum(n * (n - 1) for n in self.written.values()) / max(1, hits * (hits - 1))
        before, after = (
            smoothed({c: (self.right[side][c], n) for c, n in self.seen[side].items() if n > 1}, share)
            for side in (0, 1)
        )
        figures = (share, min(chance, 0.5), self.strays / self.count, len(self.texts) / rows)
        share, chance, strays, said = (round(figure, 3) for figure in figures)
        return Surroundings(source, share, chance, strays, said, tuple(sorted(self.rivals)), before, after)


def smoothed(counts: Mapping[str, tuple[float, float]], share: float) -> dict[str, float]:
    """From the matches and the look-alikes of each context, the shares that differ from a shorter one's."""
    estimates, saved, table = {"": share}, {"": share}, {}
    for context, (right, seen) in sorted(counts.items()):
        shorter = context.rpartition(" ")[0]
        estimate = estimates[context] = (right + _SMOOTHING * estimates.get(shorter, share)) / (
            seen + _SMOOTHING
        )
        saved[context] = saved.get(shorter, share)
        if abs(logit(estimate) - logit(saved[context])) > _WORTH_SAVING:
            saved[context], table[context] = estimate, round(estimate, 3)
    return table


def learn_contexts(found: Sequence[Found], codes: Codes) -> list[Surroundings]:
    vocabulary = _vocabulary(found, codes)
    first_words = {phrase[0] for phrase in vocabulary}
    opponents = _opponents(found, {field for fields in vocabulary.values() for field in fields})
    tallies: dict[str, _ContextTally] = {}
    rows: Counter[str] = Counter()
    for number, one in enumerate(found):
        terms, lower = Terms(one), lowered(one.example.text)
        held = {fact.field for fact in one.example.facts}
        rows.update(held)
        for start, end, hits, alike in _look_alikes(one, lower, vocabulary, first_words):
            sides = terms.around(start, end)
            # Either side may stand in one place, so the one's name there is no evidence against the other's.
            missed = (f for f in held.intersection(alike) if not any((f, hit) in opponents for hit in hits))
            sources = dict.fromkeys((*hits, *missed))
            for source in sources:
                tally = tallies.setdefault(source, _ContextTally())
                tally.add(sides, lower[start:end] if source in hits else None, stray=not hits)
                if source in hits:
                    tally.texts.add(number)
                if alike:
                    tally.rivals.update(field for field in alike if field != source)
    written = sorted(source for source, tally in tallies.items() if tally.written)
    return [tallies[source].record(source, rows[source]) for source in written]


def _opponents(found: Sequence[Found], fields: Collection[str]) -> set[tuple[str, str]]:
    """Fields of like names that never hold the same value."""
    pairs = {pair for pair in permutations(fields, 2) if are_twins(*pair)}
    for one in found if pairs else ():
        keys = {fact.field: fact.key for fact in one.example.facts if not fact.entities}
        pairs -= {(a, b) for a, b in pairs if keys.get(a) == keys.get(b) and a in keys}
    flat = (
        {fact.field for one in found for fact in one.example.facts if not fact.entities} if pairs else set()
    )
    return {pair for pair in pairs if flat.issuperset(pair)}


def _vocabulary(found: Sequence[Found], codes: Codes) -> dict[tuple[str, ...], list[str]]:
    """The fields that hold each recurring value, under all its spellings."""
    facts = (fact for one in found for fact in one.example.facts if fact.field not in codes)
    counts = Counter((fact.field, fact.key) for fact in facts if is_name(fact))
    for one in found:
        worded = (
            m for m in one.matches if m.in_words and (m.kind is not Kind.EXACT or m.reading.field in codes)
        )
        counts.update((m.reading.field, lowered(one.example.text[m.start : m.end])) for m in worded)
    values = [pair for pair, count in counts.items() if count > 1]
    values += [(field, phrase.lower()) for field, table in codes.items() for phrase in table.values()]
    vocabulary: dict[tuple[str, ...], list[str]] = {}
    for field, value in values:
        if len(words := tuple(TOKEN.findall(value))) <= _LONGEST_VALUE:
            vocabulary.setdefault(words, []).append(field)
    return vocabulary


def _look_alikes(
    found: Found, lower: str, vocabulary: Mapping[tuple[str, ...], list[str]], first_words: set[str]
) -> Iterator[tuple[int, int, list[str], Sequence[str]]]:
    """Each with the sources that it does match, and the fields that it looks like."""
    groups = longest_first(found.matches)
    for group in groups:
        start, end = group[0].start, group[0].end
        if hits := [source for match in group if (source := source_of(match)) and source[0] != FIGURE]:
            alike = vocabulary.get(tuple(TOKEN.findall(lower, start, end)), ())
            yield start, end, hits, alike
    own = [group[0] for group in groups]
    tokens = list(TOKEN.finditer(lower))
    words = [token[0] for token in tokens]
    taken = 0
    for n, word in enumerate(words):
        if n >= taken and word in first_words:
            for last in range(min(n + _LONGEST_VALUE, len(words)), n, -1):
                if fields := vocabulary.get(tuple(words[n:last])):
                    start, end, taken = tokens[n].start(), tokens[last - 1].end(), last
                    if not overlaps(start, end, own):
                        yield start, end, [], fields
                    break
