"""How well the ideal observer classifies speakers that it was not fitted to, cue by cue."""

from collections.abc import Iterator

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.estimates import with_margin
from cuetrade.weighting.gaussians import with_ones
from cuetrade.weighting.learners.learning import Row


def accuracy_rows(analysis: WeightAnalysis) -> Iterator[Row]:
    """Percentages, averaged over two categories: with all cues, without one, and with it alone."""
    tokens, jackknife = analysis.tokens, analysis.jackknife
    likelihoods, cues = _held_out_log_likelihoods(analysis), len(tokens.cues)
    for pair in tokens.pairs:
        rows = analysis.rows(pair)
        log_odds = likelihoods[rows, pair[1]] - likelihoods[rows, pair[0]]
        second = tokens.labels[rows, None] == pair[1]
        right = np.where(log_odds == 0, 0.5, (log_odds > 0) == second)
        sums = jackknife.only(rows).sums(np.hstack([~second, second]) * 1.0, with_ones(right))
        rates = 100 * (sums[..., 1:] / sums[..., :1]).mean(axis=1).T
        together, without, alone = rates[0], rates[1 : 1 + cues], rates[1 + cues :]
        gains = together - without
        intervals = with_margin(gains[:, 0], jackknife.spread(gains, pair).margin)
        for c, cue in enumerate(tokens.cues):
            scores = together[0], without[c, 0], alone[c, 0], *intervals[:, c]
            yield tokens.contrast(pair), cue, *scores, jackknife.factors[0].name


def _held_out_log_likelihoods(analysis: WeightAnalysis) -> Floats:
    """(token, category, cues used), each under the replicate that lacks the token's speaker.

    The cues used are all, then all but each one, and then each alone.
    """
    categories = analysis.labelled.pooled_in(analysis.tokens.binary)
    scores = analysis.scale.scores(analysis.adjusted.held_out)
    count, cues = categories.means.shape[1:]
    likelihoods = np.empty((len(scores), count, 1 + 2 * cues), np.float32)
    for replicate, rows in enumerate(analysis.jackknife.factors[0].rows, start=1):
        covariances, sds = categories.covariances[replicate], categories.sds[replicate, :, None]
        precisions = np.linalg.inv(covariances)
        distances = scores[rows] - categories.means[replicate, :, None]
        whitened = distances @ precisions
        volume = np.linalg.slogdet(covariances)[1][:, None, None]
        joint = -((distances * whitened).sum(axis=2, keepdims=True) + volume) / 2
        # Dividing by a cue's density given the others leaves the density of the others.
        own = np.diagonal(precisions, axis1=1, axis2=2)[:, None]
        without = (joint + (whitened**2 / own - np.log(own)) / 2) * (cues > 1)
        alone = -((distances / sds) ** 2) / 2 - np.log(sds)
        likelihoods[rows] = np.concatenate([joint, without, alone], axis=2).swapaxes(0, 1)
    return likelihoods
