"""Power spectra of overlapping frames, for every analysis that needs many."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]
Number = TypeVar("Number", bound=np.generic)


def framed(samples: NDArray[Number], length: int, hop: int) -> NDArray[Number]:
    """(frames, length): a view of every whole frame."""
    samples, size = np.ascontiguousarray(samples), samples.itemsize
    shape = max((len(samples) - length) // hop + 1, 0), length
    return np.ndarray(shape, samples.dtype, samples, strides=(hop * size, size))


def power_spectra(frames: Singles, window: Singles, size: int = 0) -> Singles:
    """(frames, bins), from transforms of `size` points or of the window's own length."""
    size = size or len(window)
    tapered = np.zeros((len(frames), size), np.float32)
    np.multiply(frames, size * window, out=tapered[:, : len(window)])
    # NumPy keeps to single precision only in a transform that it scales.
    parts = np.fft.rfft(tapered, norm="forward").view(np.float32)
    parts *= parts
    return parts[:, ::2] + parts[:, 1::2]


def with_edges(rows: NDArray[Number], before: int, after: int) -> NDArray[Number]:
    """With the first and last row repeated. On a short array, `np.pad` takes ten times as long."""
    return np.concatenate([rows[:1].repeat(before, 0), rows, rows[-1:].repeat(after, 0)])
