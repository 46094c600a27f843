"""Trial-by-trial learning in many independent mixtures at once.

A trial depends on the one before, so the only parallel work is across models. Models are
therefore the last axis of every array and the innermost loop, which the compiler turns into SIMD.
No model reads another's numbers, so its result does not depend on its company.
"""

import numpy as np
from numba import njit

from cuetrade.statistics import Floats

MAX_CORRELATION = 0.99
# Below what one pair of cues can reach, so it only acts on three or more that are near collinear.
MIN_UNEXPLAINED_VARIANCE = 0.01


@njit(inline="always")
def _exp(x: float) -> float:
    """exp(x) for x <= 0, within 1e-13. A call to the C library would keep the loop scalar."""
    t = min(max(x, -64.0), 0.0) / 256
    y = 1 / 24 + t * (1 / 120 + t * (1 / 720 + t * (1 / 5040)))
    y = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * y)))
    for _ in range(8):
        y *= y
    return y


@njit(cache=True, nogil=True, error_model="numpy")
def learn(
    trials: Floats,
    mu: Floats,
    sigma: Floats,
    rho: Floats,
    phi: Floats,
    min_sigma: Floats,
    rate: float,
    phi_rate: float,
    natural: bool,
    winner_only: bool,
    reliability: Floats,
    score: Floats,
) -> None:
    """Update the mixtures in place on each of `trials` (trial, cue, model).

    `mu` and `sigma` are (Gaussian, cue, model) and `phi` is (Gaussian, model). `rho` is (Gaussian,
    cue, cue, model), or has no cues if they are taken as independent. Steps follow the gradient of
    log M(x) (Eqs. 1, 2 and 7) or, if `natural`, the natural gradient; only the winner's φ grows.
    With `winner_only`, the winner takes a whole step on its own density and the others none.
    After each trial, `reliability` gets Eq. 5 and `score` the trial's z-score in the mixture.
    """
    gaussians, cues, models = mu.shape
    linked = rho.shape[1]
    z, u = np.empty(mu.shape), np.empty(mu.shape)  # u = R⁻¹z
    inverse = np.empty(rho.shape)
    height, exponent = np.empty(phi.shape), np.empty(phi.shape)
    peak, best, total = np.empty(models), np.empty(models), np.empty(models)
    best_phi, gain, shrink = np.empty(models), np.empty(models), np.empty(models)
    pace, step = np.empty(models), np.empty(models)
    sums = np.empty((5, models))

    for t in range(len(trials)):
        for m in range(models):
            peak[m], best[m], total[m], best_phi[m] = -np.inf, 0.0, 0.0, 1.0

        for k in range(gaussians):
            for m in range(models):
                height[k, m], exponent[k, m] = phi[k, m], 0.0
            for c in range(cues):
                for m in range(models):
                    sharpness = 1 / sigma[k, c, m]
                    z[k, c, m] = u[k, c, m] = (trials[t, c, m] - mu[k, c, m]) * sharpness
                    height[k, m] *= sharpness
            if linked:
                _decorrelate(k, rho, z, inverse, u, height, step)
            for c in range(cues):
                for m in range(models):
                    exponent[k, m] -= 0.5 * z[k, c, m] * u[k, c, m]
            for m in range(models):
                peak[m] = max(peak[m], exponent[k, m] if phi[k, m] > 0 else -np.inf)

        for k in range(gaussians):
            for m in range(models):
                likelihood = height[k, m] * _exp(exponent[k, m] - peak[m])
                height[k, m] = likelihood
                total[m] += likelihood
                own, held = phi[k, m], best_phi[m]  # both loaded, so that there is no branch
                best_phi[m] = own if likelihood > best[m] else held
                best[m] = max(best[m], likelihood)

        for m in range(models):
            gain[m] = phi_rate * best[m] / (total[m] * (1.0 if natural else best_phi[m]))
            shrink[m], pace[m] = 1 / (1 + gain[m]), rate / total[m]

        for k in range(gaussians):
            for m in range(models):
                growth, won = gain[m], height[k, m] == best[m]
                step[m] = rate * won if winner_only else height[k, m] * pace[m]
                phi[k, m] = (phi[k, m] + (growth if won else 0.0)) * shrink[m]
            for c in range(cues):
                for m in range(models):
                    s, a, b = sigma[k, c, m], z[k, c, m], u[k, c, m]
                    if natural:
                        mu[k, c, m] += step[m] * s * a
                        s += step[m] * s * (a * a - 1) / 2
                    else:
                        slope = step[m] / s
                        mu[k, c, m] += slope * b
                        s += slope * (a * b - 1)
                    sigma[k, c, m] = max(s, min_sigma[c, m])
            for c in range(linked):
                for d in range(c):
                    for m in range(models):
                        r, a, b = rho[k, c, d, m], z[k, c, m], z[k, d, m]
                        if natural:
                            r += step[m] * (a * b - r * (a * a + b * b) / 2)
                        else:
                            r += step[m] * (u[k, c, m] * u[k, d, m] - inverse[k, c, d, m])
                        rho[k, c, d, m] = min(max(r, -MAX_CORRELATION), MAX_CORRELATION)

        for c in range(score.shape[1]):
            for i in range(5):
                for m in range(models):
                    sums[i, m] = 0.0
            for k in range(gaussians):
                for m in range(models):
                    p, mean, s = phi[k, m], mu[k, c, m], sigma[k, c, m]
                    a = p / s
                    sums[0, m] += a
                    sums[1, m] += a * mean
                    sums[2, m] += a * mean * mean
                    sums[3, m] += p * mean
                    sums[4, m] += p * (mean * mean + s * s)
            for m in range(models):
                reliability[t, c, m] = sums[0, m] * sums[2, m] - sums[1, m] * sums[1, m]
                spread = np.sqrt(sums[4, m] - sums[3, m] * sums[3, m])
                score[t, c, m] = (trials[t, c, m] - sums[3, m]) / spread


@njit(inline="always")
def _decorrelate(
    k: int, rho: Floats, z: Floats, inverse: Floats, u: Floats, height: Floats, pivot: Floats
) -> None:
    """For Gaussian k, fill in R⁻¹ and u, and divide `height` by √|R|. R is read below its diagonal.

    Inversion is by Goodnight's sweep, which needs no row exchange on a correlation matrix.
    """
    _, cues, models = z.shape
    for c in range(cues):
        for d in range(cues):
            row, column = max(c, d), min(c, d)
            for m in range(models):
                inverse[k, c, d, m] = rho[k, row, column, m]
    for p in range(cues):
        for m in range(models):
            pivot[m] = 1 / max(inverse[k, p, p, m], MIN_UNEXPLAINED_VARIANCE)
            height[k, m] *= np.sqrt(pivot[m])
            inverse[k, p, p, m] = 1.0
        for d in range(cues):
            for m in range(models):
                inverse[k, p, d, m] *= pivot[m]
        for c in range(cues):
            if c == p:
                continue
            for m in range(models):
                pivot[m], inverse[k, c, p, m] = inverse[k, c, p, m], 0.0
            for d in range(cues):
                for m in range(models):
                    inverse[k, c, d, m] -= pivot[m] * inverse[k, p, d, m]
    for c in range(cues):
        for m in range(models):
            u[k, c, m] = 0.0
        for d in range(cues):
            for m in range(models):
                u[k, c, m] += inverse[k, c, d, m] * z[k, d, m]
