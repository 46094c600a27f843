"""Further categories, which no single cue shows but which are modes of the cues together."""

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.gaussians import Gaussians, products

MIN_SHARE = 0.04  # of the tokens, in a category that is split off
MIN_TOKENS = 25
MAX_DIP = 0.9  # the density between two modes, as a share of the lower one
MAX_DIRECTIONS = 6
EM_STEPS = 12
SAMPLE = 2000


def refine(values: Floats, memberships: Floats, tokens: float) -> Floats:
    """Memberships (token, category) after splitting every category that has two modes.

    `values` are standardised and in random order. They stand for this many distinct `tokens`.
    """
    pending, settled = list(memberships.T), []
    while pending:
        category = pending.pop(0)
        if (halves := two_modes(values, category, tokens)) is None:
            settled.append(category)
        else:
            pending += list(halves.T)
    return np.column_stack(settled)


def two_modes(values: Floats, membership: Floats, tokens: float) -> Floats | None:
    """The memberships (token, 2) of a category's two modes, if it has them.

    Two Gaussians must beat one by the BIC, and have a dip between them: skew is no second mode.
    """
    smallest = max(MIN_SHARE, MIN_TOKENS / tokens) / max(membership.mean(), 1e-12)
    if smallest > 0.5:
        return None
    rows = np.flatnonzero(membership > 0.5)[:SAMPLE]
    if len(rows) < 2 * MIN_TOKENS:
        return None
    own, shares = values[rows], np.full(len(rows), 1 / len(rows))
    pairs = _fit_pairs(own)
    single = Gaussians.of(own, shares[:, None]).mean_log_likelihood(own, shares)
    gains = pairs.mean_log_likelihood(own, shares) - single
    size, cues = min(tokens * membership.mean(), len(rows)), values.shape[1]
    supported = 2 * size * gains > (cues + 1) * (cues + 2) / 2 * np.log(size)
    large = pairs.sizes.min(axis=1) >= smallest * len(rows)
    gains[~(supported & large & _dips(pairs))] = -np.inf
    if np.isinf(gains).all():
        return None
    return np.asarray(pairs.posteriors(values)[:, gains.argmax()] * membership[:, None])


def clumpiest(values: Floats) -> np.ndarray:
    """The cues in order of kurtosis less squared skewness, which is 1 for two points."""
    scores = (values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-9)
    squares = scores * scores
    return np.argsort((squares * squares).mean(axis=0) - (squares * scores).mean(axis=0) ** 2)


def _fit_pairs(values: Floats) -> Gaussians:
    """Two Gaussians by EM, from a cut of each of the cues that look most like two clumps."""
    above = (values > values.mean(axis=0))[:, clumpiest(values)[:MAX_DIRECTIONS]]
    memberships = np.stack([~above, above], axis=-1).astype(float)
    features, width = products(values), values.shape[1] + 1
    for _ in range(EM_STEPS):
        sums = memberships.reshape(len(values), -1).T @ features
        pairs = Gaussians.from_sums(sums.reshape(-1, 2, width, width))
        memberships = pairs.posteriors(values)
    return pairs


def _dips(pairs: Gaussians) -> np.ndarray:
    """Whether each pair has two modes along its linear discriminant."""
    distance = pairs.means[:, 1] - pairs.means[:, 0]
    axis = np.linalg.solve(pairs.covariances.mean(axis=1), distance[..., None])[:, None]
    means = (pairs.means[:, :, None] @ axis)[..., 0]
    sds = np.sqrt(axis.mT @ pairs.covariances @ axis)[..., 0] + 1e-12
    steps = means[:, :1] + (means[:, 1:] - means[:, :1]) * np.linspace(0, 1, 21)
    density = (pairs.sizes[..., None] / sds * np.exp(-(((steps - means) / sds) ** 2) / 2)).sum(1)
    return np.asarray(density.min(axis=1) < MAX_DIP * density[:, [0, -1]].min(axis=1))
