"""Fitted models, many side by side: what weights they give, and how they label a stimulus."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from cuetrade.statistics import Floats
from cuetrade.weighting.learners.mixtures import Mixtures, Rule

Counts = NDArray[np.int64]


class Models(Protocol):
    def weights(self) -> Floats:
        """Eq. 6 (cue, model); NaN for a model that found no categories."""

    def log_odds(self, stimuli: Floats) -> Floats:
        """For the second category (stimulus, model), given `stimuli` (stimulus, cue)."""


@dataclass(frozen=True)
class Frame:
    """What a model takes from its training set before learning; each is (..., cue, model)."""

    mean: Floats
    sd: Floats
    polarity: Floats  # +1 if the cue is higher in the second category, else -1
    exemplars: Floats  # the best example of each category, standardised

    def standardise(self, stimuli: Floats) -> Floats:
        return (stimuli[..., None] - self.mean) / self.sd


@dataclass
class CueWeightingModels:
    """A mixture for each cue, and one for the weighted sum of the cues."""

    frame: Frame
    own: Mixtures  # one-dimensional, with the cues' models in turn on the last axis
    combined: Mixtures
    shared: Mixtures | None = None  # takes over from `own` once the cues share their categories

    @property
    def cues(self) -> Mixtures:
        return self.shared or self.own

    def learn(self, trials: Floats, rule: Rule, min_sigma: Floats) -> None:
        layout = self.cues.mu.shape[1:]
        reliability, score = self.cues.learn(
            trials.reshape(-1, *layout), rule, min_sigma.reshape(layout)
        )
        combined = self._integrate(reliability.reshape(trials.shape), score.reshape(trials.shape))
        self.combined.learn(combined, rule, min_sigma.min(axis=0))

    def own_categories(self) -> Counts:
        return self.own.categories().reshape(self.frame.mean.shape)

    def kept(self) -> NDArray[np.bool_]:
        """The paper's exclusion rule: none of the mixtures in use has a single category."""
        found = self.cues.categories().reshape(-1, self.frame.mean.shape[1]).min(axis=0)
        return np.asarray((found > 1) & (self.combined.categories() > 1))

    def weights(self) -> Floats:
        return np.where(self.kept(), self.current_weights(), np.nan)

    def current_weights(self) -> Floats:
        return normalised(self.cues.reliability().reshape(self.frame.mean.shape))

    def log_odds(self, stimuli: Floats) -> Floats:
        return self.combined.luce_log_odds(
            self.combine(self.frame.standardise(stimuli)), self.combine(self.frame.exemplars)
        )

    def combine(self, standardised: Floats) -> Floats:
        """The combined mixture's input (stimulus, 1, model)."""
        mean, sd = (moment.reshape(self.frame.mean.shape) for moment in self.cues.moments())
        return self._integrate(self.current_weights()[None], (standardised - mean) / sd)

    def _integrate(self, reliability: Floats, score: Floats) -> Floats:
        """Eq. 3."""
        terms = normalised(reliability) * score * self.frame.polarity
        return np.asarray(terms.sum(axis=1, keepdims=True))

    def share(self, categories: Mixtures) -> None:
        """Give all cues these categories, and the combined mixture their image under Eq. 3."""
        self.shared = categories
        slopes = self.current_weights() / categories.moments()[1]
        self.combined = Mixtures.at(self.combine(categories.mu))
        self.combined.sigma[:, 0] = np.linalg.norm(slopes * categories.sigma, axis=1)
        self.combined.phi[:] = categories.phi


@dataclass
class MultidimensionalModels:
    """One mixture over all cues (Eq. 7)."""

    frame: Frame
    mixture: Mixtures

    def kept(self) -> NDArray[np.bool_]:
        return self.mixture.categories() > 1

    def weights(self) -> Floats:
        return np.where(self.kept(), normalised(self.mixture.reliability()), np.nan)

    def log_odds(self, stimuli: Floats) -> Floats:
        return self.mixture.luce_log_odds(self.frame.standardise(stimuli), self.frame.exemplars)


def with_known_categories(frame: Frame, mean: Floats, sd: Floats) -> CueWeightingModels:
    """Models of independent cues with this mean and SD (category, cue, model)."""
    categories = known_categories(frame, mean, sd)
    models = CueWeightingModels(frame, own=categories, combined=categories)
    models.share(categories)
    return models


def known_categories(
    frame: Frame, mean: Floats, sd: Floats, *, correlated: bool = False
) -> Mixtures:
    categories = Mixtures.at((mean - frame.mean) / frame.sd, correlated=correlated)
    categories.sigma[:] = sd / frame.sd
    return categories


def normalised(reliability: Floats) -> Floats:
    """Eq. 6, on (..., cue, model). Cues count equally while none has any reliability."""
    positive = np.maximum(reliability, 1e-12)
    return np.asarray(positive / positive.sum(axis=-2, keepdims=True))


def kalman_weights(sd: Floats) -> Floats:
    """Eq. 4: the weights of cues that are unimodal estimates of one quantity."""
    precision = 1 / np.square(sd)
    return np.asarray(precision / precision.sum(axis=0))


def boundaries(steps: Floats, log_odds: Floats) -> Floats:
    """The step at which each model's log-odds (step, model) first rise through zero, or NaN."""
    rises = (log_odds[:-1] < 0) & (log_odds[1:] >= 0)
    first, models = rises.argmax(axis=0), np.arange(log_odds.shape[1])
    below, above = log_odds[first, models], log_odds[first + 1, models]
    fraction = below / np.where(rises.any(axis=0), below - above, np.nan)
    return np.asarray(steps[first] + fraction * (steps[first + 1] - steps[first]))


def probability(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
