"""What a batch of learners is trained on: standardised trials, with no labels."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.models import Frame

BLOCK_TRIALS = 500


@dataclass(frozen=True)
class Exposure:
    trials: Floats  # (trial, cue, model), in the cues' own units
    frame: Frame
    low: Floats  # (cue, model): the range of the data, in the same units
    high: Floats

    def blocks(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, Floats]]:
        """Standardised trials, a block at a time, each with the number of trials by its end."""
        stop = stop or len(self.trials)
        for first in range(start, stop, BLOCK_TRIALS):
            end = min(first + BLOCK_TRIALS, stop)
            yield end, self.standardised(first, end)

    def standardised(self, start: int, stop: int) -> Floats:
        trials = np.subtract(self.trials[start:stop], self.frame.mean, order="C")
        trials *= 1 / self.frame.sd
        return trials

    def random_means(self, gaussians: int, rng: np.random.Generator) -> Floats:
        """Standardised (Gaussian, cue, model), uniform within the range of the data."""
        means = rng.uniform(self.low, self.high, (gaussians, *self.low.shape))
        return (means - self.frame.mean) / self.frame.sd


def expose(
    sets: TrainingSets, trials: int, polarity: Floats | None, rng: np.random.Generator
) -> Exposure:
    distinct, models = sets.distinct, len(sets.counts)

    def for_each_model(values: Floats) -> Floats:
        return np.broadcast_to(values, (*values.shape[:-1], models))

    frame = Frame(*map(for_each_model, astuple(frame_of(distinct, polarity))))
    low, high = distinct.by_model.min(axis=1).T, distinct.by_model.max(axis=1).T
    return Exposure(sets.draw_trials(trials, rng), frame, *map(for_each_model, (low, high)))


def frame_of(sets: TrainingSets, polarity: Floats | None) -> Frame:
    """The scale, and which way each cue points: `polarity` (cue) holds ±1, or 0 to learn it.

    Polarity and exemplars say which category is which. No weight depends on them.
    """
    shares = sets.shares[:, None]
    mean = shares @ sets.values
    centred = sets.values - mean
    covariance = (centred.mT * shares) @ centred
    sd = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2))
    if sets.labels is None:
        axis = first_component(covariance / sd[:, None] / sd[..., None])
        exemplars = np.array([-axis, axis])
    else:
        exemplars = (sets.exemplars() - mean[:, 0].T) / sd.T
    signs = np.where(exemplars[1] >= exemplars[0], 1.0, -1.0)
    if polarity is not None:
        signs = np.where(polarity[:, None] == 0, signs, polarity[:, None])
    return Frame(mean[:, 0].T, sd.T, signs, exemplars)


def first_component(correlations: Floats) -> Floats:
    """Each cue's correlation (cue, model) with the first principal component, the first's >= 0."""
    variances, axes = np.linalg.eigh(correlations)
    loadings = (axes[..., -1] * np.sqrt(variances[:, -1:])).T
    return np.asarray(loadings * np.where(loadings[0] < 0, -1, 1))
