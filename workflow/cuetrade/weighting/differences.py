"""Differences between two groups' weights, which may rest on the same speakers or words."""

from collections.abc import Iterator

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.estimates import Estimate
from cuetrade.weighting.learners.learning import Row


def difference_rows(first: WeightAnalysis, second: WeightAnalysis) -> Iterator[Row]:
    """The first group's weight less the second's, for each contrast, method and cue of both."""
    shared = [
        factor
        for factor, names in (("speakers", "speaker_names"), ("words", "word_names"))
        if set(getattr(first.tokens, names)) & set(getattr(second.tokens, names))
    ]
    cues = [cue for cue in first.tokens.cues if cue in second.tokens.cues]
    columns = [[group.tokens.cues.index(cue) for cue in cues] for group in (first, second)]
    others = _estimates(second)
    for key, own in _estimates(first).items():
        if other := others.get(key):
            correlation = _correlation(own, other, columns, shared)
            rows = difference(own.weights[:, columns[0]], other.weights[:, columns[1]], correlation)
            yield from ((*key, cue, *row) for cue, row in zip(cues, rows.T, strict=True))


def difference(first: Floats, second: Floats, correlation: Floats) -> Floats:
    """(value, low, high) from two such, by Zou and Donner's recovery of variance from intervals."""

    def reach(a: Floats, b: Floats) -> Floats:
        return np.asarray(np.sqrt(np.maximum(a**2 + b**2 - 2 * correlation * a * b, 0)))

    (a, a_low, a_high), (b, b_low, b_high) = first, second
    return np.array(
        [a - b, a - b - reach(a - a_low, b_high - b), a - b + reach(a_high - a, b - b_low)]
    )


def _estimates(analysis: WeightAnalysis) -> dict[tuple[str, str], Estimate]:
    return {
        (analysis.tokens.contrast(result.pair), result.method): result.estimate
        for result in analysis.results
        if result.estimate and not result.other_contrast
    }


def _correlation(
    first: Estimate, second: Estimate, columns: list[list[int]], shared: list[str]
) -> Floats:
    """Of the two errors, from how both move when the same speaker or word is left out."""
    covariance = np.zeros(len(columns[0]))
    if not (first.spread and second.spread):
        return covariance
    signs = dict.fromkeys(shared, 1)
    if len(shared) == 2 and first.resampled == second.resampled == " and ".join(shared):
        signs["tokens"] = -1
    for key, own in first.spread.deviations.items():
        if (other := second.spread.deviations.get(key)) is not None:
            covariance += signs.get(key[0], 0) * own[columns[0]] * other[columns[1]]
    variances = first.spread.variance[columns[0]] * second.spread.variance[columns[1]]
    return np.asarray((covariance / np.sqrt(variances)).clip(-1, 1))
