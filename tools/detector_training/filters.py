"""Small pieces of signal processing that the synthesiser and the channels share."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage, signal

from cuetrade.cues.detector.features import HOP
from cuetrade.frontend import SAMPLE_RATE

Array = NDArray[Any]

_VOICE_BAR_BAND = signal.butter(2, (90, 400), "bandpass", fs=SAMPLE_RATE)


def resonance(hz: float, bandwidth_hz: float) -> Array:
    """The denominator of a two-pole filter."""
    radius = np.exp(-np.pi * bandwidth_hz / SAMPLE_RATE)
    return np.array([1, -2 * radius * np.cos(2 * np.pi * hz / SAMPLE_RATE), radius**2])


def log_uniform(low: float, high: float, rng: Generator) -> float:
    return np.exp(rng.uniform(np.log(low), np.log(high)))


def gain(low_db: float, high_db: float, rng: Generator) -> float:
    return 10 ** (rng.uniform(low_db, high_db) / 20)


def power_by_ms(sound: Array) -> Array:
    return (sound[: len(sound) // HOP * HOP].reshape(-1, HOP) ** 2).mean(axis=1)


def low_power_by_ms(sound: Array) -> Array:
    """In the band of a voice bar, over a period or two."""
    return ndimage.uniform_filter1d(power_by_ms(signal.lfilter(*_VOICE_BAR_BAND, sound)), 15)


def by_sample(values_by_ms: Array) -> Array:
    times_ms = np.arange(len(values_by_ms) * HOP) / HOP
    return np.interp(times_ms, np.arange(len(values_by_ms)) + 0.5, values_by_ms)
