"""Residual stacks of dilated convolutions over time, and their gradients.

Arrays are (steps, units), or (stretches, steps, units) for a batch.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cuetrade.frontend import Frames

TAPS = 3


class Layer(NamedTuple):
    """Rectified units that read a step, and the steps `dilation` before and after it."""

    kernel: Frames  # (TAPS * inputs, units), with the earliest tap's rows first
    bias: Frames
    dilation: int


class LayerGradient(NamedTuple):
    kernel: Frames
    bias: Frames


def convolve(frames: Frames, kernel: Frames, bias: Frames, dilation: int) -> Frames:
    """The units' sums at every step. Beyond either end, the input counts as zero."""
    sums = _with_neighbours(frames, dilation) @ kernel
    sums += bias
    return sums.reshape(*frames.shape[:-1], len(bias))


def activations(frames: Frames, layer: Layer) -> Frames:
    sums = convolve(frames, *layer)
    return np.maximum(sums, 0, out=sums)


def residual_stack(
    frames: Frames,
    layers: Iterable[Layer],
    activate: Callable[[Frames, Layer], Frames] = activations,
) -> Frames:
    """Each layer in turn adds its activations to its input."""
    for layer in layers:
        frames = frames + activate(frames, layer)
    return frames


class _Record(NamedTuple):
    layer: Layer
    inputs: Frames  # with their neighbours
    slopes: Frames


class Tape:
    """Records a pass through one layer and a residual stack above it, for back-propagation."""

    def __init__(self, dropout_masks: Sequence[Frames] | None = None) -> None:
        """Each layer's (all steps, units) mask multiplies its activations."""
        self._masks = dropout_masks
        self._records: list[_Record] = []

    def activations(self, frames: Frames, layer: Layer) -> Frames:
        inputs = _with_neighbours(frames, layer.dilation)
        sums = inputs @ layer.kernel + layer.bias
        mask = np.float32(1) if self._masks is None else self._masks[len(self._records)]
        slopes = (sums > 0) * mask
        self._records.append(_Record(layer, inputs, slopes))
        return np.reshape(sums * slopes, (*frames.shape[:-1], -1))

    def gradients(self, top_gradient: Frames) -> list[LayerGradient]:
        """A loss's gradients for each layer, lowest first, from that for the stack's output."""
        gradient, gradients = top_gradient.copy(), []
        for record in reversed(self._records):
            sum_gradient = gradient.reshape(record.slopes.shape) * record.slopes
            gradients.append(LayerGradient(record.inputs.T @ sum_gradient, sum_gradient.sum(0)))
            if record is not self._records[0]:
                tap_gradient = sum_gradient @ record.layer.kernel.T
                taps = tap_gradient.reshape(*gradient.shape[:-1], TAPS, -1)
                gradient += _from_neighbours(taps, record.layer.dilation)
        return gradients[::-1]


def _with_neighbours(frames: Frames, dilation: int) -> Frames:
    """A row for each step: the units `dilation` steps before, its own and those as far after."""
    *steps, units = frames.shape
    taps = np.zeros((*steps, TAPS, units), frames.dtype)
    taps[..., dilation:, 0, :] = frames[..., :-dilation, :]
    taps[..., 1, :] = frames
    taps[..., :-dilation, 2, :] = frames[..., dilation:, :]
    return taps.reshape(-1, TAPS * units)


def _from_neighbours(taps: Frames, dilation: int) -> Frames:
    """The transpose of `_with_neighbours`."""
    frames = taps[..., 1, :].copy()
    frames[..., :-dilation, :] += taps[..., dilation:, 0, :]
    frames[..., dilation:, :] += taps[..., :-dilation, 2, :]
    return frames
