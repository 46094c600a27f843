"""Trains the time-delay network, as a scikit-learn estimator."""

import math
from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from cuetrade.articulation.labels import Targets
from cuetrade.articulation.perceptrons import logistic
from cuetrade.articulation.perturbation import (
    STRETCH_FRAMES,
    STRETCHES,
    Inputs,
    perturbed_stretches,
)
from cuetrade.articulation.projection import principal_axes
from cuetrade.articulation.time_delay import DILATIONS, STRIDE, TimeDelayNetwork
from cuetrade.frontend import Frames
from cuetrade.networks.dilated import TAPS
from cuetrade.networks.optimisers import Adam, Muon, rate_share
from cuetrade.phones.features import VALUES
from cuetrade.progress import progress

# From (stretches, frames, 33) estimates, the rows of X that they are for and the share of the
# learning rate, to the loss's gradient for each estimate.
AuxiliaryLoss = Callable[[Frames, NDArray[np.intp], float], Frames]

SPECTRAL_COMPONENTS = 24
DROPOUT = 0.1
MUON_RATE, DECAY, ADAM_RATE = 0.014, 0.05, 0.005


class TimeDelayClassifier(BaseEstimator):  # type: ignore[misc]
    """Finds the 33 feature values in successive frames of `inputs`, by cross-entropy on each.

    `rate` scales the learning rates. With `warm_start`, fitting again goes on from its weights.
    """

    def __init__(
        self,
        *,
        inputs: Inputs = "spectra",
        units: int = 144,
        epochs: float = 50,
        rate: float = 1.0,
        warm_start: bool = False,
        seed: int = 0,
    ) -> None:
        self.inputs = inputs
        self.units = units
        self.epochs = epochs
        self.rate = rate
        self.warm_start = warm_start
        self.seed = seed

    def fit(
        self,
        X: Frames,
        y: Targets,
        sample_weight: NDArray[np.float64] | None = None,
        auxiliary_loss: AuxiliaryLoss | None = None,
    ) -> Self:
        """Stretches are drawn around each frame in proportion to its `sample_weight`."""
        rng = np.random.default_rng([self.seed, len(X)])
        if not (self.warm_start and hasattr(self, "network_")):
            self.network_ = _untrained(_projection(X, self.inputs), self.units, rng)
        *hidden, output = self.network_.weights
        optimisers: list[Adam | Muon] = [Muon(weights, MUON_RATE, DECAY) for weights in hidden]
        optimisers += [Adam(values, ADAM_RATE) for values in (output, *self.network_.biases)]
        steps = int(np.ceil(self.epochs * len(X) / (STRETCHES * STRETCH_FRAMES)))
        probabilities = None if sample_weight is None else sample_weight / sample_weight.sum()
        centres = rng.choice(len(X), (steps, STRETCHES), p=probabilities)
        dropout = _Dropout(self.units, rng)
        for step in progress(range(steps), "Training the refined classifier"):
            share = self.rate * rate_share(step, steps)
            stretches, rows = perturbed_stretches(X, self.inputs, centres[step], rng)
            trace = self.network_.forward(stretches, dropout.masks())
            estimates, targets = logistic(trace.logits), y[rows]
            gradient = (estimates - targets) * targets.any(axis=2, keepdims=True)
            if auxiliary_loss:
                gradient += auxiliary_loss(estimates, rows, share) * estimates * (1 - estimates)
            gradients = self.network_.gradients(trace, gradient / np.float32(rows.size))
            for optimiser, own_gradient in zip(optimisers, gradients, strict=True):
                optimiser.step(own_gradient, share)
        return self

    def predict_proba(self, X: Frames) -> Frames:
        return self.network_.estimate(X)


class _Dropout:
    """Masks cut at random from one long one, which is far quicker than drawing each afresh."""

    def __init__(self, units: int, rng: np.random.Generator) -> None:
        self._shape, self._rng = (STRETCHES * STRETCH_FRAMES // STRIDE, units), rng
        self._size = math.prod(self._shape)
        kept = rng.random(2 * self._size) > DROPOUT
        self._long = (kept / (1 - DROPOUT)).astype(np.float32)

    def masks(self) -> list[Frames]:
        starts = self._rng.integers(self._size, size=len(DILATIONS))
        return [self._long[start : start + self._size].reshape(self._shape) for start in starts]


def _projection(frames: Frames, inputs: Inputs) -> Frames:
    if inputs == "components":
        return np.eye(frames.shape[1], dtype=np.float32)
    return principal_axes(np.cov(frames.T), SPECTRAL_COMPONENTS)


def _untrained(projection: Frames, units: int, rng: np.random.Generator) -> TimeDelayNetwork:
    def random(inputs: int, outputs: int, gain: float) -> Frames:
        return rng.normal(0, gain / np.sqrt(inputs), (inputs, outputs)).astype(np.float32)

    weights = [
        random(TAPS * STRIDE * projection.shape[1], units, 1.4),
        *(random(TAPS * units, units, 0.5) for _ in DILATIONS[1:]),
        random(units, STRIDE * len(VALUES), 0.1),
    ]
    biases = [np.zeros(layer.shape[1], np.float32) for layer in weights]
    biases[-1] -= 1.5  # most values are absent from most frames
    return TimeDelayNetwork(projection, weights, biases)
