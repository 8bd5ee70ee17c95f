"""Learn the words that depend on the slot they stand beside: rose and fell, bedroom and bedrooms.

A word is judged apart for each field that anchors it, so "rose" compares sales before a figure for
sales, and profit before one for profit. Its sites are that field's slots, with and without the word.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from factloom.core.conditions import Advances, Condition, Pairs, Term, write_conditions
from factloom.core.facts import Fact, Facts, Link
from factloom.core.templates import term
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.learning.claims.anchors import anchors
from factloom.learning.claims.cycles import PairCounts, has_direction, learn_cycle, seen_pairs
from factloom.learning.claims.evidence import evidence, leak
from factloom.learning.claims.kinship import akin
from factloom.learning.claims.survey import Column
from factloom.learning.claims.trials import ONE, Trial, meets, trials
from factloom.learning.sentences import Sentence
from factloom.model.lexicon import Relation, Side

_CERTAIN = 8.0
# A word seen this often in the place of conditioned ones, and with no rule of its own, is neutral.
_PROVEN_NEUTRAL = 5


class Use(NamedTuple):
    """A word beside the slot `site`, with the terms to its left and right."""

    site: int
    distance: int
    left: str
    right: str


class Slots:
    """The slots of one field, and the words beside them."""

    def __init__(self) -> None:
        self.sites: list[tuple[Facts, Fact]] = []
        self.companions: Counter[str] = Counter()
        self.uses: defaultdict[tuple[str, Side], list[Use]] = defaultdict(list)


Found = dict[tuple[str, Side], Condition | None]


def anchoring(column: Column) -> bool:
    return column.ordered or column.listed or (column.closed and column.link is Link.SERIES)


def learn_relations(
    sentences: Sequence[Sentence], columns: Mapping[str, Column], grammar: Grammar
) -> list[Relation]:
    gathered = _gather(sentences, {field for field, column in columns.items() if anchoring(column)}, grammar)
    found: dict[str, Found] = {}
    for field, slots in gathered.items():
        tried = list(trials(columns[field], columns, slots.companions, len(slots.sites)))
        outcomes = {trial: [trial.outcome(*site) for site in slots.sites] for trial in tried}
        found[field] = dict(_comparisons(slots, outcomes, grammar))
        if columns[field].link is Link.SERIES and not columns[field].ordered:
            found[field] |= _changes(field, slots, grammar)
        found[field] = dict(_uncontested(columns[field], slots, outcomes, grammar)) | found[field]
    known = {word for own in found.values() for word, _ in own}
    for field, slots in gathered.items():
        found[field] |= dict(_synonyms(slots, found[field], known, grammar))
    return [
        Relation(
            word, side, field, write_conditions([when] if when else []), len(gathered[field].uses[word, side])
        )
        for field in sorted(found)
        for (word, side), when in sorted(found[field].items(), key=lambda item: item[0])
    ]


def _gather(sentences: Sequence[Sentence], fields: set[str], grammar: Grammar) -> dict[str, Slots]:
    gathered: defaultdict[str, Slots] = defaultdict(Slots)
    ignored = grammar.articles | grammar.gendered | grammar.conjunctions
    for sentence in sentences if fields else ():
        facts, tokens = sentence.example.facts, sentence.template.tokens
        sites: dict[int, int] = {}
        printed = {f for _, slot in sentence.template.slots() for f in (slot.field, *slot.others)}
        for at, slot in sentence.template.slots():
            if slot.field in fields and sentence.fills[at]:
                own = gathered[slot.field]
                sites[at] = len(own.sites)
                own.sites.append((facts, facts[sentence.fills[at][0]]))
                own.companions.update(printed)
        terms = ("", *sentence.template.terms, "") if sites else ()
        for at, side, slot_at, fact in anchors(sentence, fields):
            word = term(tokens[at])
            # A name is for vetting to judge, and a claim would shield it.
            is_name = at and not grammar.capitalises_nouns and sentence.written(at, at + 1)[:1].isupper()
            if word not in ignored and not is_name and facts[fact].field in gathered:
                use = Use(sites[slot_at], abs(slot_at - at), terms[at], terms[at + 2])
                gathered[facts[fact].field].uses[word, side].append(use)
    return gathered


def _comparisons(
    slots: Slots, outcomes: Mapping[Trial, list[str]], grammar: Grammar
) -> Iterator[tuple[tuple[str, Side], Condition]]:
    totals = {trial: Counter(own) for trial, own in outcomes.items()}
    for (word, side), uses in slots.uses.items():
        best: tuple[float, Condition] | None = None
        for trial, own in outcomes.items() if len(uses) > 1 else ():
            seen = Counter(own[site] for site in {use.site for use in uses if use.distance <= trial.reach})
            n, total = seen.total() - seen[""], totals[trial].total() - totals[trial][""]
            between_fields = isinstance(trial.right, Term)
            if n < 0.7 * len({use.site for use in uses}):
                continue
            for sign in trial.signs:
                inside = sum(count for outcome, count in seen.items() if meets(outcome, sign))
                size = sum(count for outcome, count in totals[trial].items() if meets(outcome, sign))
                if inside < 0.88 * n or (sign == "!=" and between_fields and word in grammar.function_words):
                    continue
                found = float(evidence(inside, n, size, total))
                certain = found >= _CERTAIN + math.log(len(outcomes)) and leak(inside, n, size, total) <= 0.1
                if certain and (best is None or found > best[0]):
                    best = found, trial.condition(sign)
        if best:
            yield (word, side), best[1]


def _changes(field: str, slots: Slots, grammar: Grammar) -> Found:
    before = Term(field, "previous")
    pairs = [
        (keys[0], fact.key) if (keys := before.keys(facts, fact)) else None for facts, fact in slots.sites
    ]
    everywhere: PairCounts = Counter(pair for pair in pairs if pair)
    words: dict[str, PairCounts] = {}
    for (word, side), uses in slots.uses.items():
        own: PairCounts = Counter(
            pair for site in sorted({use.site for use in uses}) if (pair := pairs[site])
        )
        if side == "before" and own and word not in grammar.function_words and has_direction(own, everywhere):
            words[word] = own
    cycles = learn_cycle(words) if words else {}
    return {
        (word, "before"): Advances(field, cycles[word])
        if cycles
        else Pairs(before, Term(field), seen_pairs(own))
        for word, own in words.items()
    }


def _uncontested(
    column: Column, slots: Slots, outcomes: Mapping[Trial, list[str]], grammar: Grammar
) -> Iterator[tuple[tuple[str, Side], Condition]]:
    """Conditions that no contrast can show, since the archive has but one case: every count is plural, or
    sales rose every time. The word next to the slot is then trusted for that case alone."""
    numbers = [as_number(key) for key in column.values]
    is_count = all(n is not None and n == n.to_integral_value() for n in numbers) and {"2", "3"} & {
        *column.values
    }
    for trial, own in outcomes.items():
        if trial.right == ONE and not trial.left.function and is_count:
            cases, place, reach = ("=", "!="), "after", 1
        elif isinstance(trial.right, Term) and _is_lopsided(trial, own, slots):
            cases, place, reach = ("<", ">"), "before", 3
        else:
            continue
        for (word, side), uses in slots.uses.items():
            near = [use for use in uses if use.distance <= reach]
            if side == place and len(near) >= max(2, 0.9 * len(uses)) and word not in grammar.function_words:
                for sign in cases:
                    if all(meets(own[use.site], sign) for use in near):
                        yield (word, side), trial.condition(sign)


def _is_lopsided(trial: Trial, outcomes: list[str], slots: Slots) -> bool:
    other = trial.right.field if isinstance(trial.right, Term) and not trial.right.function else ""
    together = akin(trial.left.field, other) and slots.companions[other] >= 0.5 * len(slots.sites)
    return together and not slots.sites[0][1].entities and len(set(outcomes) - {""}) == 1


def _synonyms(
    slots: Slots, found: Found, known: set[str], grammar: Grammar
) -> Iterator[tuple[tuple[str, Side], Condition | None]]:
    """A rare word in the place of conditioned ones takes the condition that its uses meet, or is unclear."""
    frames: defaultdict[tuple[Side, bool, str], Counter[Condition | None]] = defaultdict(Counter)
    taken: set[tuple[Side, int]] = set()
    for (word, side), uses in slots.uses.items():
        for use in uses if word not in grammar.function_words or (word, side) in found else ():
            frames[side, False, use.left][found.get((word, side))] += 1
            frames[side, True, use.right][found.get((word, side))] += 1
            if (word, side) in found:
                taken.add((side, use.site))
    for (word, side), uses in slots.uses.items():
        if (word, side) in found or word in grammar.function_words:
            continue
        rivals: dict[Condition, None] = {}
        framed = 0
        for use in (use for use in uses if (side, use.site) not in taken):
            own = [frames[side, False, use.left], frames[side, True, use.right]]
            loaded = [frame for frame in own if frame[None] <= 0.6 * frame.total()]
            rivals |= {condition: None for frame in loaded for condition in frame if condition}
            framed += bool(loaded)
        if framed < 0.7 * len(uses):
            continue
        met = [c for c in rivals if all(c.holds(*slots.sites[use.site]) for use in uses)]
        if met:
            yield (word, side), met[0]
        elif len(uses) < _PROVEN_NEUTRAL and word not in known:
            yield (word, side), None
