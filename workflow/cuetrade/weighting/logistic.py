"""Logistic regression of the category on the cues."""

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.gaussians import Gaussians, with_ones
from cuetrade.weighting.jackknife import Jackknife
from cuetrade.weighting.models import probability
from cuetrade.weighting.observers import Observers, Scale, partial_d_primes, units

# The SD of a normal prior on each slope, in log-odds per within-category SD. It is centred on the
# linear discriminant, which therefore decides where the categories do not overlap. A prior centred
# on zero would flatten the strongest cue.
SLOPE_PRIOR_SD = 0.3
_INTERCEPT_PRECISION = 1e-3
_MAX_STEPS = 100


def logistic(
    scores: Floats,
    memberships: Floats,
    pair: Gaussians,
    shifted: Gaussians,
    scale: Scale,
    jackknife: Jackknife | None = None,
) -> Observers:
    """Fit `scores` (token, cue) of two equally weighted categories, `memberships` (token, 2).

    `pair` has the categories in each replicate, and `shifted` has them once the context's effects
    are estimated again. A replicate takes one step of Newton's method from the whole fit.
    """
    own = memberships.sum(axis=1) > 0
    design, outcome = with_ones(scores[own]), memberships[own, 1]
    counts = memberships[own] @ (memberships.sum() / memberships.sum(axis=0) / 2)
    centres = _discriminants(pair)
    precision = np.diag([_INTERCEPT_PRECISION, *(units(pair)[0] / SLOPE_PRIOR_SD) ** 2])
    fitted = logistic_regression(design, outcome, counts[None], centres[:1], precision)
    coefficients = fitted
    if jackknife:
        p = probability(design @ fitted[0])
        columns = np.column_stack([design * (p * (1 - p))[:, None], outcome - p])
        sums = jackknife.only(own).sums(design * counts[:, None], columns)
        gradients = sums[..., -1] - (fitted - centres) @ precision
        steps = np.linalg.solve(sums[..., :-1] + precision, gradients[..., None])[..., 0]
        coefficients = fitted + steps + _discriminants(shifted) - centres
    forms = np.zeros((len(coefficients), design.shape[1], design.shape[1]))
    forms[:, 0] = coefficients
    return Observers((coefficients[:, 1:] * units(pair)).T, forms, scale)


def _discriminants(pair: Gaussians) -> Floats:
    """(model, 1 + cue), with the boundary as many SDs from one category as from the other."""
    slopes = partial_d_primes(pair) / units(pair)
    row = slopes[:, None, None]
    means = (row @ pair.means[..., None])[..., 0, 0]
    sds = np.sqrt(row @ pair.covariances @ row.mT)[..., 0, 0] + 1e-30
    return np.column_stack([-(means * sds[:, ::-1]).sum(axis=1) / sds.sum(axis=1), slopes])


def logistic_regression(
    design: Floats, outcome: Floats, counts: Floats, centre: Floats, precision: Floats
) -> Floats:
    """Coefficients (model, column) under a normal prior, for `counts` (model, row) of each row.

    scikit-learn has no prior's centre, and hundreds of resamples would be hundreds of calls.
    """
    coefficients = np.broadcast_to(centre, (len(counts), design.shape[1])).copy()
    for _ in range(_MAX_STEPS):
        p = probability(coefficients @ design.T)
        gradient = (counts * (outcome - p)) @ design - (coefficients - centre) @ precision
        curvature = information(design, counts, p) + precision
        step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
        coefficients += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / 2)
        if np.abs(step).max() < 1e-6:
            break
    return coefficients


def information(design: Floats, counts: Floats, p: Floats) -> Floats:
    """Fisher's (model, column, column), where the rows have the probabilities `p` (model, row)."""
    return np.asarray((design.T * (counts * p * (1 - p))[:, None]) @ design)
