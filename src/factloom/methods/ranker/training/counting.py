"""The twelve corpus statistics of Kondadadi, Howald and Schilder (2013), section 3.3.

templates, overall and by position            RankedTemplate.counts
units, overall and by position                unit-sequences of one unit
facts and fields by unit                      ConceptualUnit.facts, ConceptualUnit.fields
facts and fields by position                  Position.facts, Position.fields
words by unit                                 ConceptualUnit.overall.words
words by unit and position                    ConceptualUnit.by_position
words by position                             Position.words
main verbs by position                        Position.verbs
unit bigrams and trigrams                     unit-sequences
template bigrams and trigrams                 template-sequences
sequences of fields                           field-sequences
mean, least and most units in a text          Ranking.sentences, least_sentences, most_sentences
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from factloom.methods.ranker import records as ranking
from factloom.methods.ranker.records import (
    ConceptualUnit,
    CountedSequence,
    Counts,
    Position,
    RankedTemplate,
    Ranking,
    UnitUsage,
)
from factloom.methods.ranker.training.predicates import Meaning
from factloom.model.store import Store

# Sentences from this position on are counted together.
LAST_POSITION = 11

_NAMING_PREDICATES = 8

Items = tuple[int | str, ...]


class Text(Struct, frozen=True):
    """The templates of the sentences that vetting kept. `start` is 1 if it took the opening one, else 0."""

    numbers: tuple[int, ...]
    start: int = 0


def write_statistics(
    store: Store,
    texts: Sequence[Text],
    entries: Sequence[RankedTemplate],
    meanings: Sequence[Meaning],
    names: Mapping[int, str],
) -> None:
    """`names` are the editor's, by unit."""
    uses = [(n, min(at, LAST_POSITION)) for text in texts for at, n in enumerate(text.numbers, text.start)]
    counts = _counts(((number,), at) for number, at in uses)
    store.write(ranking.ENTRIES, (replace(e, counts=counts.get((n,), ())) for n, e in enumerate(entries)))
    units = [Text(tuple(entries[number].unit for number in text.numbers), text.start) for text in texts]
    store.write(ranking.TEMPLATE_RUNS, _runs(_ngrams(texts, (2, 3))))
    store.write(ranking.UNIT_RUNS, _runs(_ngrams(units, (1, 2, 3))))
    store.write(ranking.FIELD_RUNS, _runs((entries[number].says, at) for number, at in uses))

    by_position: dict[int, list[RankedTemplate]] = {}
    by_unit: dict[int, list[tuple[int, int]]] = {}
    for number, at in uses:
        by_position.setdefault(at, []).append(entries[number])
        by_unit.setdefault(entries[number].unit, []).append((number, at))
    store.write(ranking.POSITIONS, (_position(by_position[at]) for at in sorted(by_position)))
    store.write(ranking.UNITS, (_unit(by_unit[u], entries, meanings, names.get(u)) for u in sorted(by_unit)))


def text_figures(
    texts: Sequence[Text], entries: Sequence[RankedTemplate], meanings: Sequence[Meaning]
) -> Ranking:
    """The figures of a whole text, as a Ranking that has no weights yet."""
    lengths = [text.start + len(text.numbers) for text in texts]
    whole = [text.numbers for text in texts if not text.start]
    verbs = Counter(meanings[number] for text in texts for number in text.numbers)
    forms: Counter[tuple[str, str]] = Counter()
    for meaning, count in verbs.items():
        forms[meaning.verb_form, meaning.verb] += count
    return Ranking(
        least_sentences=min(lengths, default=1),
        most_sentences=max(lengths, default=1),
        sentences=_mean(lengths),
        words=_mean([sum(entries[number].words for number in text) for text in whole]),
        facts=_mean([sum(len(entries[number].says) for number in text) for text in whole]),
        reused={},
        alike={},
        # A word that was parsed as the main verb only by chance would hide the true one.
        verb_forms={form: verb for (form, verb), n in forms.items() if form and n * 200 >= sum(lengths)},
    )


def _ngrams(texts: Iterable[Text], sizes: Sequence[int]) -> Iterator[tuple[Items, int]]:
    for text in texts:
        for size in sizes:
            for end in range(size, len(text.numbers) + 1):
                yield text.numbers[end - size : end], min(text.start + end - 1, LAST_POSITION)


def _counts(seen: Iterable[tuple[Items, int]]) -> dict[Items, Counts]:
    found: dict[Items, list[int]] = {}
    for items, at in seen:
        counts = found.setdefault(items, [])
        counts += [0] * (at + 1 - len(counts))
        counts[at] += 1
    return {items: tuple(counts) for items, counts in found.items()}


def _runs(seen: Iterable[tuple[Items, int]]) -> list[CountedSequence]:
    runs = [CountedSequence(items, counts) for items, counts in _counts(seen).items()]
    return sorted(runs, key=lambda run: (-sum(run.counts), len(run.items), run.items))


def _position(sentences: Sequence[RankedTemplate]) -> Position:
    verbs = Counter(entry.verb for entry in sentences if entry.verb)
    words = _mean([entry.words for entry in sentences])
    return Position(len(sentences), words, _facts(sentences), _fields(sentences), dict(verbs))


def _unit(
    uses: Sequence[tuple[int, int]],
    entries: Sequence[RankedTemplate],
    meanings: Sequence[Meaning],
    name: str | None,
) -> ConceptualUnit:
    numbers = [number for number, _ in uses]
    sentences = [entries[number] for number in numbers]
    predicates = Counter(p for number in numbers for p in meanings[number].predicates)
    usual = tuple(p for p, n in predicates.most_common(_NAMING_PREDICATES) if 2 * n >= len(uses))
    overall = _usage(numbers, entries)
    placed = [[n for n, at in uses if at == position] for position in range(max(at for _, at in uses) + 1)]
    by_position = tuple(_usage(found, entries) if found else None for found in placed)
    name = name or " ".join(p for p in usual if not p.endswith(")")) or overall.leader
    members = tuple(sorted(set(numbers)))
    return ConceptualUnit(
        name, len(uses), members, usual, _facts(sentences), _fields(sentences), overall, by_position
    )


def _usage(numbers: Sequence[int], entries: Sequence[RankedTemplate]) -> UnitUsage:
    counts = Counter(numbers)
    leader = min(counts, key=lambda number: (-counts[number], number))
    return UnitUsage(_mean([entries[number].words for number in numbers]), entries[leader].terms)


def _facts(sentences: Sequence[RankedTemplate]) -> float:
    return _mean([len(entry.says) for entry in sentences])


def _fields(sentences: Sequence[RankedTemplate]) -> dict[str, float]:
    counts = Counter(field for entry in sentences for field in dict.fromkeys(entry.says))
    return {field: round(count / len(sentences), 3) for field, count in counts.items()}


def _mean(values: Sequence[int]) -> float:
    return round(fmean(values), 3) if values else 0.0
