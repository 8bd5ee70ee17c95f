"""Conceptual units: templates that mean much the same (Kondadadi et al., section 3.2).

k-means over the predicates makes too many clusters on purpose. Where the paper has a person merge
them, we merge those whose centres are close, and the editor's own merges and splits come after.
"""

import math
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from factloom.methods.ranker.tuning import MOST_CLUSTERS, SAME_UNIT, WORD_WEIGHT


def cluster_count(meanings: int) -> int:
    """The paper's 100, or fewer where there are too few distinct meanings to fill them."""
    return min(MOST_CLUSTERS, meanings, math.ceil(3 * math.sqrt(meanings)))


def find_units(predicates: Sequence[tuple[str, ...]], counts: Sequence[int], seed: int) -> list[int]:
    """The unit of each template, given its predicates and its count. Units are numbered by first member."""
    weights: Counter[tuple[str, ...]] = Counter()
    bags = [tuple(sorted(bag)) for bag in predicates]
    for bag, count in zip(bags, counts, strict=True):
        weights[bag] += count
    if len(weights) < 2:
        return [0] * len(bags)
    # An empty bag has no direction, so it gets a predicate of its own.
    rows = [{p: 1.0 if p.startswith("{") else WORD_WEIGHT for p in bag or ("",)} for bag in weights]
    vectors = normalize(DictVectorizer().fit_transform(rows))
    vectors.indices, vectors.indptr = vectors.indices.astype(np.int32), vectors.indptr.astype(np.int32)
    means = KMeans(cluster_count(len(rows)), n_init=1, random_state=seed % 2**32)
    # Sums over several threads differ in their last bits, and so would the units.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        clusters = means.fit_predict(vectors, sample_weight=list(weights.values()))
        merged = fcluster(linkage(means.cluster_centers_, "complete", "cosine"), 1 - SAME_UNIT, "distance")
    unit_of = dict(zip(weights, merged[clusters].tolist(), strict=True))
    numbers: dict[int, int] = {}
    return [numbers.setdefault(unit_of[bag], len(numbers)) for bag in bags]
