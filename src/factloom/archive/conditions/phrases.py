"""Find the phrases of several words that mean more than their parts, such as "low price" and "¬ allowed".

In a large archive nearly any two words go with some value a little, since fields are correlated and
writers have habits. So a phrase must be built of words about one field, and each end must change
much of what it predicts.
"""

import math
from collections import Counter

from msgspec import Struct

from factloom.archive.conditions.concordance import Concordance, Words
from factloom.archive.conditions.evidence import Numbers, departure, share
from factloom.archive.conditions.judge import CERTAIN, CONTRAST, Judge
from factloom.core.conditions import Has, OneOf
from factloom.proof.claims.units import NEGATION, segments, worth

_LONGEST = 3


class Phrases(Struct, frozen=True):
    """`long` has the worth of each phrase of several words; `cues` are the words that only signal a field."""

    long: dict[str, float]
    cues: frozenset[str]

    def cut(self, words: Words) -> list[tuple[int, int]]:
        return segments(words, self.long, _LONGEST)


def find_phrases(concordance: Concordance, judge: Judge) -> Phrases:
    size = len(concordance.sites)
    phrases, uses = concordance.uses(_all_cuts, max(3, size // 2000))
    rows = {phrase: row for row, phrase in enumerate(phrases)}
    fits = {phrases[row]: fit.condition for row, fit in judge.best_fits(phrases, uses).items()}
    fits.pop(NEGATION, None)
    valued = {phrase: fit for phrase, fit in fits.items() if isinstance(fit, OneOf)}
    tables = judge.value_counts(uses)
    # The more phrases are tried, the more evidence chance gives to one of them.
    least = CONTRAST + max(0.0, math.log(max(size, 1) / 300))

    def purity(phrase: str, meaning: OneOf) -> float:
        keys, table = tables[meaning.field]
        counts = table[rows[phrase]]
        return float(counts[[keys.index(key) for key in meaning.values]].sum() / counts.sum())

    def fits_together(words: list[str], field: str) -> bool:
        """A word known of another field may only stand before a cue that undoes it: "average price"."""
        for word, following in zip(words, [*words[1:], ""], strict=True):
            if word in fits and field not in fits[word].fields:
                undone = word in valued and purity(" ".join(words), valued[word]) < 0.5
                if not undone or fits.get(following) != Has((field,)) or len(words) > 2:
                    return False
        return True

    def denies(phrase: str) -> bool:
        words, fit = phrase.split(), fits.get(phrase)
        shorter = (" ".join(words[1:]), " ".join(words[:-1]))
        if words[-1] == NEGATION or any(NEGATION in part and part in valued for part in shorter):
            return False
        if isinstance(fit, Has):
            # "not far" only leads up to a slot.
            return len(words) == 2 and judge.columns[fit.fields[0]].spelled >= 0.9
        if not isinstance(fit, OneOf) or not fits_together(words, fit.field):
            return False
        return not any({*fit.values} <= {*valued[word].values} for word in words if word in valued)

    def adds(phrase: str) -> bool:
        parts = [part for part in (phrase.split(" ", 1)[1], phrase.rsplit(" ", 1)[0]) if part in rows]
        meaning = next((valued[known] for known in (phrase, *parts) if known in valued), None)
        if meaning is None or not fits_together(phrase.split(), meaning.field):
            return False
        column = judge.columns[meaning.field]
        if column.spelled >= (0.3 if column.coded else 0.95):
            return False
        table = tables[meaning.field][1]
        counts = table[rows[phrase]]
        if phrase in valued:
            changed = all(purity(part, meaning) <= 0.8 * purity(phrase, meaning) for part in parts)
        else:
            # It is kept, as unclear, where a word undoes the meaning of the rest: "below average".
            changed = phrase.split()[0] not in fits and purity(phrase, meaning) < 0.4
        needed = least if phrase in valued else CERTAIN
        return changed and all(departure(counts, table[rows[part]]) >= needed for part in parts)

    unspelled = [
        table
        for field, (_, table) in tables.items()
        if judge.columns[field].spelled < 0.1 and judge.columns[field].values.total() >= size / 2
    ]

    def shades(phrase: str) -> bool:
        """Whether both of its two words go with other values elsewhere: "mostly cloudy", "partly sunny"."""
        words = phrase.split()
        if len(words) != 2 or NEGATION in words or not all(word in rows for word in words):
            return False
        if any(judge.columns[fits[word].fields[0]].spelled >= 0.1 for word in words if word in fits):
            return False
        return any(all(_differs(t[rows[phrase]], t[rows[word]]) for word in words) for t in unspelled)

    owners: dict[str, set[str]] = {}
    printed: Counter[str] = Counter()
    for column in judge.columns.values():
        for (text, _), count in column.literals.items():
            owners.setdefault(text, set()).add(column.field)
            printed[text] += count
    # A value that texts mostly write where their row lacks it must not be hidden inside a phrase.
    careless = {text for text, count in printed.items() if count < 0.5 * concordance.free[text]}

    def settles(phrase: str) -> bool:
        """Whether a cue tells which field's value the word before it is: "high rating", "high price"."""
        word, _, cue = phrase.partition(" ")
        ambiguous = len(owners.get(word, ())) > 1 and " " not in cue
        return ambiguous and phrase in valued and fits.get(cue) == Has(valued[phrase].fields)

    shaded = {phrase for phrase in rows if phrase in valued and shades(phrase)}

    long = {
        phrase: worth(phrase, int(uses.indptr[row + 1] - uses.indptr[row]))
        for phrase, row in rows.items()
        if " " in phrase
        and careless.isdisjoint(phrase.split())
        and (denies(phrase) if NEGATION in phrase else phrase in shaded or settles(phrase) or adds(phrase))
    }
    cues = {phrase for phrase, fit in fits.items() if isinstance(fit, Has)}
    return Phrases(long, frozenset(cues - {phrase.split()[1] for phrase in shaded}))


def _differs(counts: Numbers, base: Numbers) -> bool:
    own, rest = counts[:-1], (base - counts)[:-1]
    distance = abs(share(own, own.sum()) - share(rest, rest.sum())).sum() / 2
    return bool(distance >= 0.3 and departure(own, base[:-1]) >= CERTAIN)


def _all_cuts(words: Words) -> list[tuple[int, int]]:
    return [(a, b) for a in range(len(words)) for b in range(a + 1, min(a + _LONGEST, len(words)) + 1)]
