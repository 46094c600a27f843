"""The level in five broad bands, every millisecond."""

import numpy as np

from cuetrade.audio import Samples
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.spectrogram import framed, power_spectra, with_edges
from cuetrade.statistics import Floats

_WINDOW = np.hanning(128).astype(np.float32)
_BIN_HZ = np.fft.rfftfreq(len(_WINDOW), 1 / SAMPLE_RATE)
_BAND_EDGES_HZ = np.array([100, 500, 1500, 3000, 5000, 8000])
_BANDS = ((_BAND_EDGES_HZ[:-1] <= _BIN_HZ[:, None]) & (_BIN_HZ[:, None] < _BAND_EDGES_HZ[1:])) * 1.0
_SMOOTHING_MS = 7
_FLOOR = 1e-6  # of the loudest moment
# How much each band counts in a level.
LOW, MIDDLE, HIGH = np.array([[1, 1, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 1, 1]]) / 2
TILT = LOW - HIGH


def levels_db(samples: Samples, smoothing_ms: int = _SMOOTHING_MS, step_ms: int = 1) -> Floats:
    """The (steps, bands) levels."""
    padded = with_edges(samples, len(_WINDOW) // 2, len(_WINDOW) // 2)
    frames = framed(padded, len(_WINDOW), step_ms * SAMPLE_RATE // 1000)
    spectra = power_spectra(frames - frames.mean(axis=1, keepdims=True), _WINDOW)
    power = running_mean(spectra @ _BANDS, smoothing_ms // step_ms).clip(0)
    return np.asarray(10 * np.log10(power + _FLOOR * power.sum(axis=1).max() + 1e-20))


def running_mean(values: Floats | Samples, count: int) -> Floats:
    """Over an odd number of rows about each."""
    sums = with_edges(values, count // 2 + 1, count // 2).cumsum(0, np.float64)
    return np.asarray((sums[count:] - sums[:-count]) / count)
