"""Intervals and tests on onset times, in which tokens of one speaker count as one piece."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.statistics import MIN_UNITS_TO_TEST, Floats, bootstrap_counts, percentile_interval

Codes = NDArray[np.intp]

MAX_CLUSTERS = 200
RESAMPLES = 1999
_MAX_RANKS = 400
GRID_MS = np.arange(-100, 101, 2.5)


class ClusteredKS(NamedTuple):
    """One entry for each value that was tested."""

    statistic: Floats
    p: Floats
    p_adjusted: Floats


def choose_clusters(speaker: Codes, utterance: Codes) -> tuple[Codes, str]:
    """Each token's independent cluster, and what the clusters are made of."""
    by_speaker = len(np.unique(speaker)) >= MIN_UNITS_TO_TEST
    codes = np.unique(speaker if by_speaker else utterance, return_inverse=True)[1]
    return codes % MAX_CLUSTERS, "speakers" if by_speaker else "utterances"


def median_interval(onsets_ms: Floats, cluster: Codes, rng: np.random.Generator) -> Floats:
    """The 95% interval of the median, from resampling whole clusters."""
    order = np.argsort(onsets_ms)
    names, codes = np.unique(cluster[order], return_inverse=True)
    # Counts below each of a few ranks, so that a resample costs the same for any corpus.
    ranks = np.unique(np.linspace(0, len(order) - 1, _MAX_RANKS).astype(int))
    counts = np.zeros((len(names), len(ranks)))
    np.add.at(counts, (codes, np.searchsorted(ranks, np.arange(len(order)))), 1)
    draws = np.array(list(bootstrap_counts(len(names), RESAMPLES, rng)))
    below = draws @ counts.cumsum(axis=1)
    medians = onsets_ms[order][ranks][(below >= below[:, -1:] / 2).argmax(axis=1)]
    return np.asarray(percentile_interval(medians))


def clustered_ks(
    onsets_ms: Floats, value: Codes, cluster: Codes, tested: Codes, rng: np.random.Generator
) -> ClusteredKS:
    """Test each value's onset times against those of all other values.

    The two distribution functions are compared within each cluster, and the statistic is the
    largest weighted mean of those differences. Flipping the signs of whole clusters gives its
    null distribution, and the largest statistic of each flip controls the family-wise error.
    """
    counts = np.zeros((value.max() + 1, cluster.max() + 1, len(GRID_MS) + 1))
    np.add.at(counts, (value, cluster, np.searchsorted(GRID_MS, onsets_ms)), 1)
    below = counts.cumsum(axis=2)
    everything = below.sum(axis=0)
    signs = rng.choice([-1.0, 1.0], size=(RESAMPLES + 1, below.shape[1]))
    signs[0] = 1  # the data as observed

    statistics, scores = [], []
    for own in below[tested]:
        size, total = own[:, -1:], np.maximum(everything[:, -1:], 1)
        # The difference of the two distribution functions, times its weight nm / (n + m).
        differences = own - everything * size / total
        largest = np.abs(signs @ differences).max(axis=1)
        statistics.append(largest[0] / max((size * (total - size) / total).sum(), 1e-12))
        scores.append(largest / max(np.linalg.norm(differences, axis=0).max(), 1e-12))
    flipped = np.array(scores)
    observed = flipped[:, :1] - 1e-9
    p_adjusted = (flipped.max(axis=0) >= observed).mean(axis=1)
    return ClusteredKS(np.array(statistics), (flipped >= observed).mean(axis=1), p_adjusted)


def holm(p: Floats) -> Floats:
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)
