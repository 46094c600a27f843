"""Variances that tell the Gaussians apart, learned by gradient descent. The means stay fixed."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cuetrade.frontend import Frames
from cuetrade.networks.optimisers import Adam, rate_share
from cuetrade.recognition.lexical import LexicalModel
from cuetrade.recognition.sequence_posteriors import sequence_posteriors
from cuetrade.statistics import Floats

FrameLabels = NDArray[np.intp]  # each frame's Gaussian

# Values are far from independent, and frames too, so each criterion tempers the densities.
FRAME_SCALE, SEQUENCE_SCALE = 0.25, 0.08
SEQUENCE_WEIGHT = 27.0
TOLERANCE = 4  # frames by which the alignment's boundaries may be out
MARGIN = 0.25  # in each frame, the right paths compete with this share of their density taken off
LEARNING_RATE = 0.02
VARIANCE_FLOOR = 1e-5  # where an estimate is always exact, its weight would grow without end
_BATCH_STRETCHES, _PASSES = 16, 4  # when the variances learn alone
_LEAST_STEPS, _MOST_STEPS = 60, 400
_LEAST_LOG_DENSITY = -15  # below a frame's best, so that no path is ruled out


class VarianceLearner:
    """Lowers the cross-entropy of each frame's Gaussian, and of each stretch's sequence of them.

    The sequence's rivals are all paths through a bigram of Gaussians, as in boosted lattice-free
    maximum mutual information.
    """

    def __init__(
        self, model: LexicalModel, labels: FrameLabels, rate: float = LEARNING_RATE
    ) -> None:
        self._start, self._labels = model, labels
        self._adam = Adam(np.zeros(model.means.shape), rate)
        self._ceiling = np.log(model.variances / VARIANCE_FLOOR)
        size = len(model.means)
        pairs = np.bincount(labels[:-1] * size + labels[1:], minlength=size**2).reshape(size, -1)
        self._log_prior = np.log(pairs.sum(axis=1) + 1.0, dtype=np.float32)
        self._follows = _normalised(pairs + 1e-3).astype(np.float32)

    @property
    def model(self) -> LexicalModel:
        return replace(self._start, variances=self._start.variances / np.exp(self._adam.values))

    def learn(self, estimates: Frames, rows: FrameLabels, share: float) -> Frames:
        """One step on (stretches, frames, 33) estimates of these rows of the labels.

        Returns the loss's gradient for each estimate, from which a classifier can learn too.
        """
        model, values = self.model, estimates.reshape(rows.size, -1)
        scores = model.log_likelihoods(values, np.float32).reshape(*rows.shape, -1)
        score_gradient = self.score_gradient(scores, self._labels[rows]).reshape(rows.size, -1)
        log_weight_gradient, value_gradient = gaussian_gradients(model, values, score_gradient)
        self._adam.step(log_weight_gradient / rows.size, share)
        np.minimum(self._adam.values, self._ceiling, out=self._adam.values)
        return value_gradient.reshape(estimates.shape)

    def score_gradient(self, scores: Frames, labels: FrameLabels) -> Frames:
        frame_gradient = _normalised(_relative_densities(FRAME_SCALE * scores + self._log_prior))
        frame_gradient -= labels[..., None] == np.arange(scores.shape[2])
        densities = _relative_densities(SEQUENCE_SCALE * scores)
        allowed = _near(labels, scores.shape[2])
        sequence_gradient = sequence_posteriors(densities * (1 - MARGIN * allowed), self._follows)
        sequence_gradient -= sequence_posteriors(densities * allowed, self._follows)
        return np.asarray(
            FRAME_SCALE * frame_gradient + SEQUENCE_WEIGHT * SEQUENCE_SCALE * sequence_gradient
        )


def gaussian_gradients(
    model: LexicalModel, values: Frames, score_gradient: Frames
) -> tuple[Floats, Frames]:
    """From a loss's gradient for the log densities, those for the log weights and the values."""
    weights, means = (1 / model.variances).astype(np.float32), model.means.astype(np.float32)
    total = score_gradient.sum(axis=0)[:, None]
    distances = (
        score_gradient.T @ values**2 - 2 * means * (score_gradient.T @ values) + means**2 * total
    )
    log_weight_gradient = 0.5 * (total - weights * distances) * (weights > 0)
    return log_weight_gradient, score_gradient @ (weights * means) - values * (
        score_gradient @ weights
    )


def learn_variances(
    model: LexicalModel, labels: FrameLabels, estimates: Frames, rows: FrameLabels
) -> LexicalModel:
    """Train on fixed (stretches, frames, 33) estimates. An ignored value stays ignored."""
    learner = VarianceLearner(model, labels, 2 * LEARNING_RATE)
    steps = min(max(_PASSES * len(rows) // _BATCH_STRETCHES, _LEAST_STEPS), _MOST_STEPS)
    for step in range(steps):
        batch = (_BATCH_STRETCHES * step + np.arange(_BATCH_STRETCHES)) % len(rows)
        learner.learn(estimates[batch], rows[batch], rate_share(step, steps))
    return learner.model


def _near(labels: FrameLabels, size: int) -> Frames:
    """1 for the Gaussians aligned within the tolerance of each frame, and almost 0 elsewhere."""
    count, frames = labels.shape
    window = np.clip(np.arange(frames)[:, None] + range(-TOLERANCE, TOLERANCE + 1), 0, frames - 1)
    near = np.full((count, frames, size), 1e-9, np.float32)
    np.put_along_axis(near, labels[:, window], 1, axis=2)
    return near


def _relative_densities(scores: Frames) -> Frames:
    below_best = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(np.exp(np.maximum(below_best, _LEAST_LOG_DENSITY)))


def _normalised(rows: Frames) -> Frames:
    return np.asarray(rows / rows.sum(axis=-1, keepdims=True))
