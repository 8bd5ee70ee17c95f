"""Find the phrases of several words that mean more than their parts, such as "low price" and "¬ allowed"."""

from msgspec import Struct

from factloom.core.conditions import Has, OneOf
from factloom.learning.claims.concordance import Concordance, Words
from factloom.learning.claims.evidence import departure
from factloom.learning.claims.judge import CERTAIN, CONTRAST, Judge
from factloom.learning.claims.units import NEGATION, segments, worth

_LONGEST = 3
_LEAST_USES = 3


class Phrases(Struct, frozen=True):
    """`long` has the worth of each phrase of several words; `cues` are the words that only signal a field."""

    long: dict[str, float]
    cues: frozenset[str]

    def cut(self, words: Words) -> list[tuple[int, int]]:
        return segments(words, self.long, _LONGEST)


def find_phrases(concordance: Concordance, judge: Judge) -> Phrases:
    """A phrase is kept if its first and its last word each change what it predicts."""
    phrases, uses = concordance.uses(_all_cuts, _LEAST_USES)
    rows = {phrase: row for row, phrase in enumerate(phrases)}
    fits = {phrases[row]: fit.condition for row, fit in judge.best_fits(phrases, uses).items()}
    valued = {phrase: fit for phrase, fit in fits.items() if isinstance(fit, OneOf) and phrase != NEGATION}
    tables = judge.value_counts(uses)

    def denies(phrase: str) -> bool:
        words, fit = phrase.split(), fits.get(phrase)
        shorter = (" ".join(words[1:]), " ".join(words[:-1]))
        if words[-1] == NEGATION or any(NEGATION in part and part in valued for part in shorter):
            return False
        if isinstance(fit, Has):
            # "not far" only leads up to a slot.
            return len(words) == 2 and judge.columns[fit.fields[0]].spelled >= 0.9
        plain = [valued[word] for word in words if word in valued]
        return isinstance(fit, OneOf) and not any({*fit.values} <= {*other.values} for other in plain)

    def adds(phrase: str) -> bool:
        parts = [part for part in (phrase.split(" ", 1)[1], phrase.rsplit(" ", 1)[0]) if part in rows]
        # A phrase is also kept, as unclear, where it undoes the meaning of a part.
        meaning = next((valued[known] for known in (phrase, *parts) if known in valued), None)
        if meaning is None:
            return False
        table = tables[meaning.field]
        counts = table[rows[phrase]]
        least = CONTRAST + 0.15 * counts.sum() if phrase in valued else CERTAIN + 0.5 * counts.sum()
        return all(departure(counts, table[rows[part]]) >= least for part in parts)

    long = {
        phrase: worth(phrase, int(uses.indptr[row + 1] - uses.indptr[row]))
        for phrase, row in rows.items()
        if " " in phrase and (denies(phrase) if NEGATION in phrase else adds(phrase))
    }
    return Phrases(long, frozenset(phrase for phrase, fit in fits.items() if isinstance(fit, Has)))


def _all_cuts(words: Words) -> list[tuple[int, int]]:
    return [(a, b) for a in range(len(words)) for b in range(a + 1, min(a + _LONGEST, len(words)) + 1)]
