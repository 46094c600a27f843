"""The wideband spectrogram of every picture of a sound."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

COLUMNS = 450  # however long the sound is
_WINDOW_S, _BIN_HZ = 0.005, 62.5


def wideband_db(samples: Any, rate: int, centres: Any, top_hz: float) -> NDArray[Any]:
    """Levels by frequency, from 0 to `top_hz`, in windows around the samples at `centres`."""
    length = round(_WINDOW_S * rate)
    emphasised = np.pad(np.diff(samples, prepend=0), length // 2)
    frames = sliding_window_view(emphasised, length)[centres] * np.hanning(length)
    levels = np.abs(np.fft.rfft(frames, round(rate / _BIN_HZ)))[:, : round(top_hz / _BIN_HZ)]
    return np.asarray(20 * np.log10(levels.T + 1e-9))
