"""Training sets for many models, as counts of how often each token is in each set."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.mixed_model import Codes

EPOCH_TRIALS = 4000


@dataclass(frozen=True)
class TrainingSets:
    values: Floats  # (token, cue), or (model, token, cue) if they differ between models
    labels: Codes | None  # only to present the categories equally often, and to name them
    counts: Floats  # (model, token)
    speakers: Codes | None = None  # numbered from 0

    @classmethod
    def repeated(
        cls, values: Floats, labels: Codes | None, models: int, speakers: Codes | None = None
    ) -> "TrainingSets":
        return cls(values, labels, np.ones((models, len(values))), speakers)

    @cached_property
    def by_model(self) -> Floats:
        return np.broadcast_to(self.values, (*self.counts.shape, self.values.shape[-1]))

    @cached_property
    def distinct(self) -> "TrainingSets":
        """One set for all models, if they have the same."""
        alike = self.values.ndim == 2 and (self.counts == self.counts[0]).all()
        return replace(self, counts=self.counts[:1]) if alike else self

    @cached_property
    def shares(self) -> Floats:
        """Each token's share (model, token) of a set in which the categories are equally common."""
        if self.labels is None:
            return np.asarray(self.counts / self.counts.sum(axis=1, keepdims=True))
        sizes = self.counts @ np.eye(self.labels.max() + 1)[self.labels]
        return np.asarray(self.counts / sizes[:, self.labels] / sizes.shape[1])

    def exemplars(self) -> Floats:
        """The means (2, cue, model) of the first two categories."""
        counts = np.array([self.counts * (self.labels == label) for label in (0, 1)])[:, :, None]
        return np.asarray(((counts @ self.values)[:, :, 0] / counts.sum(axis=3)).mT)

    def draw_trials(self, count: int, rng: np.random.Generator) -> Floats:
        """Values (trial, cue, model) in shuffled epochs, each of which has every token's share."""
        models, _, cues = self.by_model.shape
        trials = np.empty((models, count, cues))
        points = np.arange(EPOCH_TRIALS) / EPOCH_TRIALS
        for model, ends in enumerate(self.shares.cumsum(axis=1)):
            offsets = rng.random((-(-count // EPOCH_TRIALS), 1)) / EPOCH_TRIALS
            epochs = np.searchsorted(ends, points + offsets)
            order = rng.permuted(epochs, axis=1).ravel()[:count]
            self.by_model[model].take(order, axis=0, out=trials[model], mode="clip")
        return trials.transpose(1, 2, 0)
