"""Mixtures of Gaussians, for many models side by side: the last axis is always the model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cuetrade.statistics import Floats
from cuetrade.weighting.learners import kernel

START_SIGMA = 0.2
MIN_SIGMA = 0.01
CATEGORY_PHI = 0.1  # the paper counts a Gaussian above this as a category


@dataclass(frozen=True)
class Rule:
    """The size and kind of a learning step: see `kernel.learn`."""

    rate: float
    phi_rate: float
    natural: bool
    dead_phi: float = 1e-12  # a Gaussian below this is dropped
    winner_only: bool = False


@dataclass
class Mixtures:
    mu: Floats  # (Gaussian, cue, model)
    sigma: Floats  # (Gaussian, cue, model)
    phi: Floats  # (Gaussian, model)
    rho: Floats  # (Gaussian, cue, cue, model) below the diagonal; no cues if independent

    @classmethod
    def at(cls, mu: Floats, *, correlated: bool = False) -> "Mixtures":
        """Equally frequent, narrow Gaussians at the given means."""
        gaussians, cues, models = mu.shape
        identity = np.eye(cues if correlated else 0)[None, :, :, None]
        return cls(
            mu=mu.copy(),
            sigma=np.full(mu.shape, START_SIGMA),
            phi=np.full((gaussians, models), 1 / gaussians),
            rho=np.tile(identity, (gaussians, 1, 1, models)),
        )

    @property
    def correlated(self) -> bool:
        return self.rho.size > 0

    def learn(
        self, trials: Floats, rule: Rule, min_sigma: Floats | float = MIN_SIGMA
    ) -> tuple[Floats, Floats]:
        """Learn from `trials` (trial, cue, model), and then drop the Gaussians that have died.

        Returns each trial's reliabilities (Eq. 5) and z-scores, unless the cues are correlated.
        """
        count, cues, models = trials.shape
        reliability, score = np.empty((2, count, 0 if self.correlated else cues, models))
        kernel.learn(
            np.ascontiguousarray(trials),
            *(self.mu, self.sigma, self.rho, self.phi),
            np.full((cues, models), min_sigma),
            *(rule.rate, rule.phi_rate, rule.natural, rule.winner_only),
            *(reliability, score),
        )
        self._drop(self.phi < rule.dead_phi)
        return reliability, score

    def _drop(self, dead: NDArray[np.bool_]) -> None:
        self.phi[dead] = 0
        self.phi /= sum(self.phi)
        most_alive = (~dead).sum(axis=0).max()
        if most_alive < len(self.phi):
            order = np.argsort(dead, axis=0, kind="stable")[:most_alive]
            self.phi = np.take_along_axis(self.phi, order, 0).copy()
            self.mu = np.take_along_axis(self.mu, order[:, None], 0).copy()
            self.sigma = np.take_along_axis(self.sigma, order[:, None], 0).copy()
            self.rho = np.take_along_axis(self.rho, order[:, None, None], 0).copy()

    def categories(self, min_phi: float = CATEGORY_PHI) -> NDArray[np.int64]:
        return np.asarray((self.phi > min_phi).sum(axis=0))

    def only(self, model: int) -> "Mixtures":
        return Mixtures(*(a[..., [model]] for a in (self.mu, self.sigma, self.phi, self.rho)))

    def with_categories(
        self, models: NDArray[np.int64], means: Floats, sds: Floats, sizes: Floats
    ) -> "Mixtures":
        """Uncorrelated mixtures in which these models have new Gaussians (Gaussian, cue)."""
        old, new = len(self.phi), len(sizes)
        mu = np.zeros((max(old, new), *self.mu.shape[1:]))
        grown = Mixtures.at(mu, correlated=self.correlated)
        grown.phi[:] = 0
        grown.mu[:old], grown.sigma[:old], grown.phi[:old] = self.mu, self.sigma, self.phi
        grown.phi[:, models] = 0
        grown.mu[:new, :, models], grown.sigma[:new, :, models] = means[..., None], sds[..., None]
        grown.phi[:new, models] = (sizes / sizes.sum())[:, None]
        return grown

    def moments(self) -> tuple[Floats, Floats]:
        """The mean and SD of each cue (cue, model) under the whole mixture."""
        phi = self.phi[:, None]
        mean = (phi * self.mu).sum(axis=0)
        return mean, np.sqrt((phi * (self.sigma**2 + (self.mu - mean) ** 2)).sum(axis=0))

    def reliability(self) -> Floats:
        """Eq. 5 for each cue (cue, model).

        With correlated cues, each pair's vector of d′ is first multiplied by the inverse of the
        pair's mean correlation matrix. That gives the slopes of its linear discriminant, in
        within-category SDs, and changes nothing if the correlations are zero.
        """
        reliability = np.zeros(self.mu.shape[1:])
        correlations = self._correlations()
        for m, n in zip(*np.triu_indices(len(self.phi), 1), strict=True):
            d_prime = (self.mu[m] - self.mu[n]) / np.sqrt(self.sigma[m] * self.sigma[n])
            if self.correlated:
                pooled = (correlations[m] + correlations[n]) / 2
                d_prime = np.linalg.solve(pooled, d_prime.T[..., None])[..., 0].T
            reliability += self.phi[m] * self.phi[n] * d_prime**2
        return reliability

    def log_likelihoods(self, stimuli: Floats) -> Floats:
        """log G (stimulus, Gaussian, model) of Eq. 1 or 7, for `stimuli` (stimulus, cue, model)."""
        z = (stimuli[:, None] - self.mu) / self.sigma
        with np.errstate(divide="ignore"):
            height = np.log(self.phi) - np.log(self.sigma * np.sqrt(2 * np.pi)).sum(axis=1)
        if not self.correlated:
            return np.asarray(height - (z**2).sum(axis=2) / 2)
        correlations = self._correlations()
        distance = np.einsum("skcm,kmcd,skdm->skm", z, np.linalg.inv(correlations), z)
        return np.asarray(height - (np.linalg.slogdet(correlations)[1] + distance) / 2)

    def luce_log_odds(self, stimuli: Floats, exemplars: Floats) -> Floats:
        """Log-odds (stimulus, model) between the Gaussians that best fit the two exemplars.

        NaN for a model in which one Gaussian takes both: it has not learned that contrast.
        """
        chosen = self.log_likelihoods(exemplars).argmax(axis=1)
        pair = np.take_along_axis(self.log_likelihoods(stimuli), chosen[None], 1)
        return np.where(chosen[0] == chosen[1], np.nan, pair[:, 1] - pair[:, 0])

    def _correlations(self) -> Floats:
        """Positive definite matrices (Gaussian, model, cue, cue)."""
        values, vectors = np.linalg.eigh(np.moveaxis(self.rho, 3, 1), UPLO="L")
        values = np.maximum(values, kernel.MIN_UNEXPLAINED_VARIANCE)
        return np.asarray((vectors * values[..., None, :]) @ vectors.mT)
