"""Small operations on samples, for splicing without clicks."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cuetrade.records import Seconds
from cuetrade.statistics import Floats

_QUIET_S = 0.06
_SMOOTHING_HZ = 200
_POWER_S = 0.02


def rms(samples: Floats) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


def faded(samples: Floats, rate: int, in_s: Seconds, out_s: Seconds) -> Floats:
    """With a raised cosine at each end."""
    times_s = (np.arange(len(samples)) + 0.5) / rate
    rise, fall = np.minimum(times_s / in_s, 1), np.minimum(times_s[::-1] / out_s, 1)
    return np.asarray(samples * (np.sin(np.pi / 2 * rise) * np.sin(np.pi / 2 * fall)) ** 2)


def quietest(samples: Floats, rate: int) -> Floats:
    width = min(round(_QUIET_S * rate), len(samples))
    pieces = sliding_window_view(samples, width)[:: max(width // 4, 1)]
    return np.asarray(pieces[pieces.var(axis=1).argmin()])


def short_term_power(samples: Floats, rate: int) -> Floats:
    """Of every 20 ms."""
    width = round(_POWER_S * rate)
    return np.asarray(samples[: len(samples) // width * width].reshape(-1, width).var(axis=1))


def noise_like(model: Floats, rate: int, length: int) -> Floats:
    """Steady noise with the level and the smoothed spectrum of `model`. It is always the same."""
    model = model - model.mean()
    power = np.abs(np.fft.rfft(model * np.hanning(len(model)))) ** 2
    window = np.hanning(3 + 2 * round(_SMOOTHING_HZ * len(model) / rate / 2))
    smooth = np.convolve(power, window, "same")
    gains = np.interp(np.fft.rfftfreq(length), np.fft.rfftfreq(len(model)), np.sqrt(smooth))
    white = np.random.default_rng(0).standard_normal(length)
    noise = np.fft.irfft(np.fft.rfft(white) * gains, length)
    return np.asarray(noise * rms(model) / (rms(noise) or 1))
