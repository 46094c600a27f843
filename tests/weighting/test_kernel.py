import copy

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import multivariate_normal

import numpy_learners
from cuetrade.weighting import simulations
from cuetrade.weighting.learners import paper
from cuetrade.weighting.learners.mixtures import Mixtures, Rule
from cuetrade.weighting.models import boundaries, kalman_weights

TINY = 1e-7


def random_mixtures(cues, *, correlated, gaussians=3, models=1, seed=0):
    rng = np.random.default_rng(seed)
    mixtures = Mixtures.at(rng.normal(size=(gaussians, cues, models)), correlated=correlated)
    mixtures.sigma[:] = rng.uniform(0.7, 1.5, mixtures.sigma.shape)
    mixtures.phi[:] = rng.dirichlet([5] * gaussians, models).T
    for row, column in zip(*np.tril_indices(mixtures.rho.shape[1], -1), strict=True):
        mixtures.rho[:, row, column] = rng.uniform(-0.3, 0.3, (gaussians, models))
    return mixtures


def covariance(mixtures, k):
    lower = np.tril(mixtures.rho[k, ..., 0], -1) if mixtures.correlated else np.zeros(1)
    sigma = mixtures.sigma[k, :, 0]
    return (np.eye(len(sigma)) + lower + lower.T) * np.outer(sigma, sigma)


def log_heights(mixtures, x):
    """log G by SciPy."""
    return np.log(mixtures.phi[:, 0]) + [
        multivariate_normal.logpdf(x, mu[:, 0], covariance(mixtures, k))
        for k, mu in enumerate(mixtures.mu)
    ]


def slope(mixtures, name, index, x):
    ends = []
    for change in (-1e-5, 1e-5):
        moved = copy.deepcopy(mixtures)
        getattr(moved, name)[index] += change
        ends.append(logsumexp(log_heights(moved, x)))
    return (ends[1] - ends[0]) / 2e-5


def parameters(mixtures, k):
    cues = mixtures.mu.shape[1]
    pairs = zip(*np.tril_indices(mixtures.rho.shape[1], -1), strict=True)
    return [
        *((name, (k, cue, 0)) for name in ("mu", "sigma") for cue in range(cues)),
        *(("rho", (k, *pair, 0)) for pair in pairs),
    ]


def fisher_information(mixtures, k):
    """Of one Gaussian, from the textbook formula with numerical derivatives of μ and Σ."""
    precision, changes = np.linalg.inv(covariance(mixtures, k)), []
    for name, index in parameters(mixtures, k):
        moved = copy.deepcopy(mixtures)
        getattr(moved, name)[index] += TINY
        of_covariance = precision @ (covariance(moved, k) - covariance(mixtures, k))
        changes.append(((moved.mu - mixtures.mu)[k, :, 0] / TINY, of_covariance / TINY))
    return [[m @ precision @ n + np.trace(a @ b) / 2 for n, b in changes] for m, a in changes]


@pytest.mark.parametrize("natural", [False, True])
@pytest.mark.parametrize(("cues", "correlated"), [(1, False), (3, False), (2, True), (4, True)])
def test_a_step_follows_the_finite_difference_gradient(cues, correlated, natural):
    before = random_mixtures(cues, correlated=correlated)
    x = np.random.default_rng(1).normal(size=cues)
    after = copy.deepcopy(before)
    after.learn(x[None, :, None], Rule(TINY, 0.0, natural))
    for k in range(3):
        names = parameters(before, k)
        expected = [slope(before, name, index, x) for name, index in names]
        if natural:
            expected = np.linalg.solve(fisher_information(before, k), expected)
        steps = [(getattr(after, n)[index] - getattr(before, n)[index]) for n, index in names]
        np.testing.assert_allclose(np.array(steps) / TINY, expected, rtol=1e-4, atol=1e-6)


def test_only_the_winners_phi_follows_its_gradient():
    before, x = random_mixtures(1, correlated=False), np.array([0.3])
    after = copy.deepcopy(before)
    after.learn(x[None, :, None], Rule(0.0, 0.01, natural=False))
    winner = np.argmax(log_heights(before, x))
    expected = before.phi[:, 0].copy()
    expected[winner] += 0.01 * slope(before, "phi", (winner, 0), x)
    np.testing.assert_allclose(after.phi[:, 0], expected / expected.sum())


def test_cue_weighting_matches_plain_numpy():
    exposure = simulations.expose(simulations.THREE_CUES, 1500, 5, np.random.default_rng(0))
    models = paper.untrained(exposure, np.random.default_rng(1))
    own, combined = copy.deepcopy((models.own, models.combined))
    cues = [array.reshape(20, 3, 5) for array in (own.mu, own.sigma, own.phi)]
    for _, trials in exposure.blocks():
        models.learn(trials, paper.RULE, np.full((3, 5), 0.01))
        for x in trials:
            top = combined.mu[:, 0], combined.sigma[:, 0], combined.phi
            numpy_learners.cue_weighting_step(x, exposure.frame.polarity, cues, top)
    for ours, theirs in ((models.own, own), (models.combined, combined)):
        for name in ("mu", "sigma", "phi"):
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-7)


def test_the_two_dimensional_model_matches_plain_numpy():
    rng = np.random.default_rng(0)
    exposure = simulations.expose(simulations.MULTIDIMENSIONAL, 1500, 5, rng)
    ours = Mixtures.at(exposure.random_means(20, rng), correlated=True)
    plain = copy.deepcopy(ours)
    trials = exposure.standardised(0, 1500)
    ours.learn(trials, paper.RULE)
    for x in trials:
        numpy_learners.two_dimensional_step(x, plain.mu, plain.sigma, plain.rho[:, 1, 0], plain.phi)
    for name in ("mu", "sigma", "rho", "phi"):
        np.testing.assert_allclose(getattr(ours, name), getattr(plain, name), atol=1e-7)


def test_a_trial_far_from_every_gaussian_leaves_finite_parameters():
    mixtures = random_mixtures(1, correlated=False)
    mixtures.learn(np.full((1, 1, 1), 1000.0), paper.RULE)
    assert np.isfinite([mixtures.mu[:, 0], mixtures.sigma[:, 0], mixtures.phi]).all()


def test_likelihoods_match_scipy():
    mixtures, x = random_mixtures(3, correlated=True), np.array([0.2, -1, 2])
    np.testing.assert_allclose(
        mixtures.log_likelihoods(x[None, :, None])[0, :, 0], log_heights(mixtures, x)
    )


def test_reliability_is_the_double_sum_of_equation_5():
    mixtures = random_mixtures(1, correlated=False, gaussians=6)
    from_kernel, _ = mixtures.learn(np.zeros((1, 1, 1)), paper.RULE)
    mu, sigma, phi = mixtures.mu.ravel(), mixtures.sigma.ravel(), mixtures.phi.ravel()
    terms = np.outer(phi, phi) * np.subtract.outer(mu, mu) ** 2 / np.outer(sigma, sigma)
    assert mixtures.reliability().item() == pytest.approx(terms.sum() / 2)
    assert from_kernel.item() == pytest.approx(terms.sum() / 2)


def test_kalman_weights_give_the_combination_of_least_variance():
    sd = np.array([1.0, 2.0])
    shares = np.linspace(0, 1, 101)
    best = shares[np.argmin((shares * sd[0]) ** 2 + ((1 - shares) * sd[1]) ** 2)]
    np.testing.assert_allclose(kalman_weights(sd), [best, 1 - best])


def test_a_boundary_is_where_log_odds_rise_through_zero():
    steps = np.arange(10.0)
    odds = np.c_[steps - 3.25, (steps - 2) * (steps - 7), np.ones(10)]
    np.testing.assert_allclose(boundaries(steps, odds), [3.25, 7, np.nan])
