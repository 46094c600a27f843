"""Voices, rooms, microphones and noises, imitated in the power of each band and 10 ms frame."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.signal import lfilter

from cuetrade.alignment.analysis import frame_power, spectrum
from cuetrade.frontend import SAMPLE_RATE

TELEPHONE_BANDS = (17, 22)  # the first band that a narrow channel lacks: from 3.4 to 6 kHz


@cache
def white_noise() -> NDArray[Any]:
    samples = np.random.default_rng(0).normal(size=60 * SAMPLE_RATE)
    power = frame_power(spectrum(samples.astype(np.float32)))
    return power / power.mean(axis=0)


@cache
def tones() -> list[NDArray[Any]]:
    """Beeps and chords from 200 Hz to 4 kHz, some with overtones, each with a peak power of 1."""
    rng, times_s, found = np.random.default_rng(0), np.arange(SAMPLE_RATE) / SAMPLE_RATE, []
    for _ in range(300):
        hz = np.exp(rng.uniform(np.log(200), np.log(4000), rng.choice([1, 1, 1, 2])))
        wave = np.sin(2 * np.pi * hz[:, None] * times_s).sum(axis=0)
        power = frame_power(spectrum(np.tanh(wave * rng.choice([0.01, 0.01, 0.01, 1, 5]))))[2:-2]
        found.append(power / power.max())
    return found


@cache
def ripples(bands: int) -> NDArray[Any]:
    orders = np.arange(1, 6)[:, None]
    return np.cos(orders * np.linspace(0, np.pi, bands)) / orders


def colour(bands: int, spread: float, rng: Generator) -> NDArray[Any]:
    """A smooth random gain for each band."""
    return np.exp(spread * rng.standard_normal(5) @ ripples(bands)).astype(np.float32)


def noise(frames: int, rng: Generator) -> NDArray[Any]:
    first = rng.integers(len(white_noise()) - frames)
    return white_noise()[first : first + frames]


def with_interruption(
    power: NDArray[Any], silent: NDArray[Any], usual: NDArray[Any], rng: Generator
) -> None:
    """A beep, a click or a rustle, somewhere in a pause."""
    start = rng.choice(np.flatnonzero(silent))
    room = np.argmin(np.append(silent[start:], False))
    frames = int(min(room, rng.integers(3, 60)))
    if rng.random() < 0.6:
        sound = tones()[rng.integers(len(tones()))][:frames] * usual.max() * 10 ** rng.uniform(0, 3)
    else:
        decay = np.exp(-np.arange(frames) / rng.choice([0.5, 1, 3, 30]))[:, None]
        sound = noise(frames, rng) * decay * usual * colour(len(usual), 1.5, rng)
        sound = sound * 10 ** rng.uniform(-2.5, 0.5 if decay[-1] < 0.1 else -1.3)
    power[start : start + frames] += sound


def recorded(
    power: NDArray[Any], silent: NDArray[Any], speech: NDArray[Any], rng: Generator
) -> NDArray[Any]:
    """A stretch under random conditions, relative to `speech`: loud frames of the same voice."""
    bands, usual = power.shape[1], np.exp(np.log(speech).mean(axis=0))
    if rng.random() < 0.3:
        decay = np.exp(-0.138 / rng.uniform(0.15, 0.8))  # for reverberation times in seconds
        tail = lfilter([0, 1 - decay], [1, -decay], power, axis=0) * noise(len(power), rng)
        power = power + tail * 10 ** rng.uniform(-1.5, 0)
    if silent.sum() > 10 and rng.random() < 0.4:
        with_interruption(power, silent, usual, rng)
    background = usual ** rng.uniform(0, 1) * colour(bands, 1, rng)
    background *= 10 ** rng.uniform(-4.5, -0.5) / np.exp(np.log(background / usual).mean())
    both = np.vstack([power, speech])
    both += background * noise(len(both), rng)
    if rng.random() < 0.2:  # a browser's noise suppression
        both *= np.clip(1 - rng.uniform(1, 3) * background / both, 0.01, 1)
    if rng.random() < 0.2:
        cut = rng.integers(*TELEPHONE_BANDS)
        leak = both[:, cut - 1 : cut] * 1e-4 * rng.integers(2) + 1e-6 * usual.mean()
        both[:, cut:] = leak * noise(len(both), rng)[:, cut:]
    # A longer or shorter vocal tract.
    places = np.arange(bands) + rng.uniform(-1.4, 1.4) * np.minimum(np.arange(bands) / 8 + 0.2, 1)
    warp = np.maximum(1 - abs(np.arange(bands)[:, None] - places.clip(0, bands - 1)), 0)
    levels = np.log(both) @ warp
    relative = np.exp(levels[: len(power)] - levels[len(power) :].mean(axis=0))
    return relative * colour(bands, 0.4, rng) * np.exp(rng.normal(0, 0.9))
