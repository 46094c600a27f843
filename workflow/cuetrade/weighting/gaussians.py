"""Categories as Gaussians over all cues, for many models side by side: here the first axis."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.learners.kernel import MAX_CORRELATION

# Added to each variance, in units of the cue's overall variance, so that every matrix inverts.
MIN_VARIANCE = 1e-6


def with_ones(values: Floats) -> Floats:
    """(token, 1 + cue), whose products hold the counts, sums and squares of the cues."""
    return np.column_stack([np.ones(len(values)), values])


def products(values: Floats) -> Floats:
    """(token, (1 + cue)²): what a quadratic function of the cues is linear in."""
    extended = with_ones(values)
    return (extended[:, :, None] * extended[:, None]).reshape(len(values), -1)


def quadratic(forms: Floats, values: Floats) -> Floats:
    """[1 x] F [1 x]ᵀ (token, ...) for each of the `forms` (..., 1 + cue, 1 + cue)."""
    flat = forms.reshape(-1, *forms.shape[-2:])
    if len(flat) > values.shape[1]:
        results = products(values) @ flat.reshape(len(flat), -1).T
    else:
        extended = with_ones(values)
        results = np.einsum("ftc,tc->tf", extended @ flat, extended)
    return np.asarray(results.reshape(len(values), *forms.shape[:-2]))


def softmax(log_likelihoods: Floats) -> Floats:
    """Over the last axis, which is short: NumPy reduces such an axis slowly, so it is moved."""
    moved = np.moveaxis(log_likelihoods, -1, 0).copy()
    likelihoods = np.exp(moved - moved.max(axis=0))
    return np.asarray(np.moveaxis(likelihoods / likelihoods.sum(axis=0), 0, -1))


@dataclass(frozen=True)
class Gaussians:
    sizes: Floats  # (model, category)
    means: Floats  # (model, category, cue)
    covariances: Floats  # (model, category, cue, cue)

    @classmethod
    def from_sums(cls, sums: Floats) -> "Gaussians":
        """From each category's sum of [1 x]ᵀ[1 x], for cues with an overall SD near 1."""
        sizes = np.maximum(sums[..., 0, 0], 1e-12)
        means = sums[..., 0, 1:] / sizes[..., None]
        squares = sums[..., 1:, 1:] / sizes[..., None, None]
        covariances = squares - means[..., None] * means[..., None, :]
        return cls(sizes, means, covariances + MIN_VARIANCE * np.eye(means.shape[-1]))

    @classmethod
    def of(cls, values: Floats, memberships: Floats) -> "Gaussians":
        """One model, from each token's weight in each category (token, category)."""
        extended = with_ones(values)
        return cls.from_sums(np.array([[(extended.T * own) @ extended for own in memberships.T]]))

    @cached_property
    def sds(self) -> Floats:
        return np.sqrt(np.diagonal(self.covariances, axis1=-2, axis2=-1))

    def only(self, categories: list[int]) -> "Gaussians":
        return Gaussians(*(a[:, categories] for a in (self.sizes, self.means, self.covariances)))

    def shifted(self, shifts: Floats) -> "Gaussians":
        return replace(self, means=self.means + shifts)

    def regularised(self) -> "Gaussians":
        """With a limit on correlations, or EM would chase the gap between two near-equal cues."""
        shrunk = np.where(np.eye(self.means.shape[-1]), 1, MAX_CORRELATION)
        return replace(self, covariances=self.covariances * shrunk)

    def pooled_in(self, cues: np.ndarray) -> "Gaussians":
        """With one variance for all categories in these cues, and no correlation.

        That suits a yes-or-no cue, which often has no variance in one category.
        """
        if not cues.any():
            return self
        variances = np.where(cues, (self.sds**2).mean(axis=1, keepdims=True), 0)
        others = self.covariances * np.outer(~cues, ~cues)
        return replace(self, covariances=others + variances[..., None] * np.eye(len(cues)))

    def log_density_forms(self) -> Floats:
        """Each log density, up to a constant, as a form for `quadratic`."""
        identity = np.broadcast_to(np.eye(self.means.shape[-1]), self.covariances.shape)
        centring = np.concatenate([-self.means[..., None], identity], axis=-1)
        forms = -centring.mT @ np.linalg.solve(self.covariances, centring) / 2
        forms[..., 0, 0] -= np.linalg.slogdet(self.covariances)[1] / 2
        return np.asarray(forms)

    def log_likelihoods(self, values: Floats) -> Floats:
        """(token, model, category), with each category as frequent as its size."""
        shares = self.sizes / self.sizes.sum(axis=1, keepdims=True)
        return np.asarray(quadratic(self.log_density_forms(), values) + np.log(shares))

    def posteriors(self, values: Floats) -> Floats:
        return softmax(self.log_likelihoods(values))

    def mean_log_likelihood(self, values: Floats, shares: Floats) -> Floats:
        """Of each model as a mixture, where the tokens' `shares` add up to 1."""
        return np.asarray(shares @ np.logaddexp.reduce(self.log_likelihoods(values), axis=-1))
