"""A linear ranking SVM (Joachims 2002): a classifier of the differences between two candidates' features."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from factloom.methods.ranker.features import NAMES
from factloom.methods.ranker.filtering import Floats
from factloom.methods.ranker.training.queries import Query
from factloom.methods.ranker.tuning import COST

# An archive with one way to say each thing gives no pair. Then: say much, in the usual words.
_WITHOUT_PAIRS = {"unused data": -1.0, "prior template, 1": 1.0}
# Where every pair is ranked rightly, the best scale would be infinite.
_GREATEST_SCALE = 4.0


def fit_weights(queries: Sequence[Query]) -> dict[str, float]:
    """The weights, scaled so that a difference of scores is the log odds that one candidate is the nearer."""
    pairs = _pairs(queries)
    if not pairs.any():
        return {name: _WITHOUT_PAIRS.get(name, 0.0) for name in NAMES}
    spread = np.sqrt((pairs**2).mean(axis=0))
    spread[spread == 0] = 1
    # The classifier needs two classes, and a pair turned round is the same constraint.
    signs = np.resize([1.0, -1.0], len(pairs))
    # In place, since they are the largest thing that learning holds.
    pairs /= spread
    pairs *= signs[:, None]
    with threadpool_limits(1):
        svm = LinearSVC(C=COST, fit_intercept=False, dual=False).fit(pairs, signs)
        weights = svm.coef_[0] / spread
        weights *= _scale(_pairs(queries) @ weights)
    return {name: round(float(weight), 4) for name, weight in zip(NAMES, weights, strict=True)}


def _pairs(queries: Sequence[Query]) -> Floats:
    pairs = np.concatenate([np.empty((0, len(NAMES))), *map(_differences, queries)])
    return np.tile(pairs, (2, 1)) if len(pairs) == 1 else pairs


def _differences(query: Query) -> Floats:
    """Nearer minus farther, for each two candidates at different distances."""
    nearer, farther = np.nonzero(query.distances[:, None] < query.distances)
    return (query.features[nearer] - query.features[farther]).reshape(-1, len(NAMES))


def _scale(margins: Floats) -> float:
    """Platt's scaling, with no offset."""

    def loss(scale: float) -> float:
        return float(np.logaddexp(0, -scale * margins).mean())

    return float(minimize_scalar(loss, bounds=(1 / _GREATEST_SCALE, _GREATEST_SCALE), method="bounded").x)
