"""Learn the words that depend on the slot they stand beside: rose and fell, bedroom and bedrooms.

A word is judged apart for each field that anchors it, so "rose" compares sales before a figure for
sales, and profit before one for profit. Its sites are that field's slots, with and without the word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from factloom.archive.conditions.comparisons import learn_absences, learn_comparisons
from factloom.archive.conditions.cycles import PairCounts, has_direction, learn_cycle, seen_pairs
from factloom.archive.conditions.slots import Found, Frame, Placed, Slots, gather
from factloom.archive.conditions.survey import Column
from factloom.archive.conditions.trials import trials
from factloom.core.conditions import Advances, Compare, Condition, Pairs, Term, write_conditions
from factloom.core.facts import Link
from factloom.languages import Grammar, Language
from factloom.model.lexicon import Relation, Side
from factloom.proof.sentences import Sentence

# A word in the place of conditioned ones is neutral if it has this many uses and no rule of its own.
_PROVEN_NEUTRAL = 5
_LEAST_SYNONYM = 3


def anchoring(column: Column) -> bool:
    return column.ordered or column.listed or (column.closed and column.link is Link.SERIES)


def learn_relations(
    sentences: Sequence[Sentence], columns: Mapping[str, Column], language: Language
) -> list[Relation]:
    grammar = language.grammar
    gathered = gather(sentences, {field for field, column in columns.items() if anchoring(column)}, grammar)
    found: dict[str, Found] = {}
    for field, slots in gathered.items():
        column = columns[field]
        tried = trials(column, columns, slots.companions, len(slots.sites))
        outcomes = {trial: [trial.outcome(*site) for site in slots.sites] for trial in tried}
        usual = (other for other, count in slots.companions.items() if count >= 0.4 * len(slots.sites))
        siblings = sorted(other for other in usual if other != field and other in gathered)
        found[field] = learn_absences(slots, siblings) | learn_comparisons(column, slots, outcomes, language)
        if column.link is Link.SERIES and not column.ordered:
            found[field] |= _changes(field, slots, grammar)
    bystanders = _bystanders(found, gathered, sentences)
    known = {word for own in found.values() for word, _ in own}
    relations = []
    for field, slots in sorted(gathered.items()):
        own = {placed: when for placed, when in found[field].items() if (placed[0], when) not in bystanders}
        own |= dict(_synonyms(slots, own, known, grammar))
        for placed in sorted(own):
            when = write_conditions([condition] if (condition := own[placed]) else [])
            relations.append(Relation(*placed, field, when, len(slots.uses[placed])))
    return relations


def _bystanders(
    found: Mapping[str, Found], gathered: Mapping[str, Slots], sentences: Sequence[Sentence]
) -> set[tuple[str, Condition | None]]:
    """Words that only keep company with a slot which is itself printed under the condition.

    "Wind" stands before the lower of two speeds only if they differ, but it is as common with no such
    slot. A word that has an opposite, as "rose" has "fell", is never a bystander.
    """
    between = [
        (placed, field, when)
        for field, own in found.items()
        for placed, when in own.items()
        if isinstance(when, Compare) and isinstance(when.right, Term)
    ]
    signs = {(when.fields, when.sign) for *_, when in between}
    anchored: Counter[str] = Counter()
    for placed, field, _ in between:
        anchored[placed[0]] += len(gathered[field].uses[placed])
    uses = Counter(word for s in (sentences if between else ()) for word in s.template.terms)
    return {
        (word, when)
        for (word, _), _, when in between
        if anchored[word] < 0.7 * uses[word] and not {(when.fields, "<"), (when.fields, ">")} <= signs
    }


def _changes(field: str, slots: Slots, grammar: Grammar) -> Found:
    before = Term(field, "previous")
    pairs = [(keys[0], fact.key) if (keys := before.keys(row, fact)) else None for row, fact in slots.sites]
    everywhere: PairCounts = Counter(filter(None, pairs))
    words: dict[str, PairCounts] = {}
    for (word, side), uses in slots.uses.items():
        own: PairCounts = Counter(filter(None, (pairs[site] for site in sorted({use.site for use in uses}))))
        if side == "before" and own and word not in grammar.function_words and has_direction(own, everywhere):
            words[word] = own
    if cycles := learn_cycle(words):
        return {(word, "before"): Advances(field, cycle) for word, cycle in cycles.items()}
    return {(word, "before"): Pairs(before, Term(field), seen_pairs(own)) for word, own in words.items()}


def _synonyms(
    slots: Slots, found: Found, known: set[str], grammar: Grammar
) -> Iterator[tuple[Placed, Condition | None]]:
    """A rare word in the place of conditioned ones takes the condition that its uses meet, or is unclear."""
    frames: defaultdict[Frame, Counter[Condition | None]] = defaultdict(Counter)
    taken: set[tuple[Side, int]] = set()
    for (word, side), uses in slots.uses.items():
        for use in uses if word not in grammar.function_words or (word, side) in found else ():
            for frame in use.frames(side):
                frames[frame][found.get((word, side))] += 1
            if (word, side) in found:
                taken.add((side, use.site))
    for (word, side), uses in slots.uses.items():
        if (word, side) in found or word in grammar.function_words:
            continue
        rivals: dict[Condition, None] = {}
        framed = 0
        for use in (use for use in uses if (side, use.site) not in taken):
            loaded = [own for frame in use.frames(side) if (own := frames[frame])[None] <= 0.6 * own.total()]
            rivals |= {condition: None for own in loaded for condition in own if condition}
            framed += bool(loaded)
        if framed < 0.7 * len(uses):
            continue
        met = [c for c in rivals if all(c.holds(*slots.sites[use.site]) for use in uses)]
        if met and (len(uses) >= _LEAST_SYNONYM or word in known):
            yield (word, side), met[0]
        elif len(uses) < _PROVEN_NEUTRAL and (met or word not in known):
            yield (word, side), None
