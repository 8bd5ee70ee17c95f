"""Find the conditions that explain where phrases occur.

A phrase belongs to the one variable that explains it best, so a correlated field cannot steal it.
A further condition is added only if it is still a strict rule once the first is given.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from factloom.archive.conditions.evidence import PURE, Numbers
from factloom.archive.conditions.survey import Column
from factloom.archive.conditions.variables import ConditionFit, Site, ValueVariable, variables
from factloom.core.conditions import Has, OneOf
from factloom.languages.stems import akin
from factloom.proof.claims.units import NEGATION

# Evidence in nats: what makes a tie to a field certain, what is enough where the wording resembles the
# field or its value, and what then tells the field's values apart.
CERTAIN, _LIKELY, CONTRAST = 10.0, 4.0, 2.0
# A word that states no fact depends on a condition only if it is this common under that condition.
USUAL = 0.25
# A field with this share of the best evidence explains a phrase about as well.
_AS_WELL = 0.6


class Judge:
    def __init__(self, columns: Sequence[Column], sites: Sequence[Site]) -> None:
        self.columns = {column.field: column for column in columns}
        self._variables = variables(columns, sites)
        self._everywhere = np.ones(len(sites), bool)

    def best_fits(
        self, phrases: list[str], uses: csr_matrix, cues: frozenset[str] = frozenset()
    ) -> dict[int, ConditionFit]:
        """By row of `uses`. The phrases in `cues` are known to tell no value from another."""
        best: dict[int, ConditionFit] = {}
        for variable in self._variables:
            for row, fit in variable.fits(uses, self._everywhere, _LIKELY):
                allowed = phrases[row] not in cues or isinstance(fit.condition, Has)
                better = row not in best or self._merit(phrases[row], fit) > self._merit(
                    phrases[row], best[row]
                )
                if allowed and better and self._is_sound(phrases[row], fit):
                    best[row] = fit
        return best

    def further(self, phrase: str, first: ConditionFit, uses: csr_matrix) -> list[ConditionFit]:
        """The first fit of one phrase, and those that it needs besides."""
        fits, among = [first], first.where
        # No further condition can make a very rare phrase usual, but by singling out a few rows.
        while len(fits) < 3 and uses.nnz >= 10 and first.recall >= USUAL / 10:
            taken = {field for fit in fits for field in fit.condition.fields}
            # A further condition must hold at nearly all of the phrase's sites, and so must be there.
            there = (v for v in self._variables if v.present[uses.indices].mean() >= 0.9)
            rest = (variable for variable in there if variable.field not in taken)
            found = (fit for variable in rest for _, fit in variable.fits(uses, among, 2 * CERTAIN))
            strict = [fit for fit in found if fit.recall >= USUAL and self._is_needed(phrase, fit)]
            if not strict:
                break
            fits.append(max(strict, key=partial(self._merit, phrase)))
            among = among & fits[-1].where
        return [*fits, *self._confounds(phrase, fits, uses)]

    def _confounds(self, phrase: str, fits: Sequence[ConditionFit], uses: csr_matrix) -> list[ConditionFit]:
        """Where another field explains the same uses, the phrase may mean either. So both are kept."""
        first, taken = fits[0], {field for fit in fits for field in fit.condition.fields}
        if not isinstance(first.condition, OneOf) or self._resembles(phrase, first.condition):
            return []
        others = (v for v in self._variables if isinstance(v, ValueVariable) and v.field not in taken)
        least = max(_LIKELY, _AS_WELL * first.evidence)
        return [fit for v in others for _, fit in v.fits(uses, self._everywhere, least) if fit.purity == 1]

    def _resembles(self, phrase: str, condition: OneOf) -> bool:
        return any(akin(phrase, name) for name in (condition.field, *condition.values))

    def _merit(self, phrase: str, fit: ConditionFit) -> float:
        """Of two fits alike in evidence, the stricter is the safer. Any word may go with some zero."""
        column = self.columns[fit.condition.fields[0]]
        doubtful = column.unprinted and not akin(phrase, column.field)
        return fit.evidence * (0.9 if isinstance(fit.condition, Has) else _AS_WELL if doubtful else 1)

    def value_counts(self, uses: csr_matrix) -> dict[str, tuple[list[str], Numbers]]:
        """For each closed field, its keys and a table of phrases by keys."""
        closed = (variable for variable in self._variables if isinstance(variable, ValueVariable))
        return {v.field: (v.keys, v.counts(uses, self._everywhere)[0]) for v in closed}

    def _is_needed(self, phrase: str, fit: ConditionFit) -> bool:
        """Wording for a value that no slot prints may be as loose as it would be with no other condition."""
        column = self.columns[fit.condition.fields[0]]
        worded = isinstance(fit.condition, OneOf) and column.spelled < 0.1 and self._is_sound(phrase, fit)
        return worded or (fit.purity >= 0.95 and fit.leak <= 0.05)

    def _is_sound(self, phrase: str, fit: ConditionFit) -> bool:
        condition = fit.condition
        column = self.columns[condition.fields[0]]
        names_field = akin(phrase, column.field)
        if isinstance(condition, Has):
            return (fit.evidence >= CERTAIN or names_field) and fit.purity >= 0.9 and fit.leak <= 0.1
        assert isinstance(condition, OneOf)
        if (
            column.mostly_nil
            and "0" in column.unprinted
            and "0" in condition.values
            and NEGATION not in phrase
        ):
            return False  # Any word of those many rows would pass for a way to say it.
        names_value = any(akin(phrase, key) for key in condition.values)
        strict = fit.purity >= 0.75 and fit.leak <= 0.12
        # Words for the bands of a scale spill over into the next band, and may be all that says the field.
        banded = (
            column.spelled < 0.1
            and len(column.values) > 2
            and fit.evidence >= 3 * CERTAIN
            and fit.recall >= 0.15
        )
        # Texts that print every other number must have some word for this one.
        due = bool(column.unprinted) and fit.purity == fit.recall == 1
        if not (strict or banded) or not (fit.evidence >= CERTAIN or names_field or names_value or due):
            return False
        # A word that goes with most of a field's values only keeps it company, and says none of them.
        covered = sum(column.values[key] for key in condition.values) / column.values.total()
        if len(condition.values) > 1 and covered > (0.55 if column.spelled >= 0.1 else PURE):
            return False
        lenient = names_value or (names_field and column.spelled < 0.1)
        return len(column.values) == 1 or fit.contrast >= (0 if lenient else CONTRAST)
