"""Speech as another room, microphone and recorder would have caught it, drawn at random."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import signal

from cuetrade.cues.detector.features import HOP
from cuetrade.frontend import SAMPLE_RATE
from detector_training import processing
from detector_training.filters import Array, gain, log_uniform, low_power_by_ms, resonance
from detector_training.noises import passing_noise, steady_noise

_STUDIO_SHARE = 0.2  # of recordings, which get a microphone's colour and faint noise alone


class Recording(NamedTuple):
    samples: np.ndarray
    audible: np.ndarray  # in each millisecond, whether the voice's lowest band tops the noise


def record(samples: Array, rng: Generator) -> Recording:
    """The samples through a random set-up, with no landmark moved."""
    studio = rng.random() < _STUDIO_SHARE
    voice = samples * rng.choice([-1.0, 1.0])
    if not studio and rng.random() < 0.5:
        voice = _reverberate(voice, rng)
    voice = _colour(voice, rng)
    voice /= np.abs(voice).max() + 1e-9
    # Hum that a gate switches on is the nearest thing to a voice bar, so it is met often.
    gated = not studio and rng.random() < 0.28
    noise = steady_noise(len(voice), rng, hum_share=0.6 if gated else 0.27)
    if studio:
        noise *= gain(-78, -52, rng) / noise.std()
    sound = voice + noise + passing_noise(len(voice), rng)
    audible = low_power_by_ms(voice) > low_power_by_ms(noise).mean()
    if studio:
        return Recording(sound.astype(np.float32), audible)
    if gated:
        gains = processing.gate_gains(sound, noise, rng)
        sound, audible = sound * gains, audible & (gains[::HOP] > 0.2)
    elif rng.random() < 0.35:
        sound = processing.suppress_as_browser(sound, noise, rng)
    elif rng.random() < 0.12:
        sound = processing.suppress_as_editor(sound, noise, rng)
    return Recording(_stored(sound, rng), audible)


def _stored(sound: Array, rng: Generator) -> Array:
    if rng.random() < 0.15:
        sound = processing.level_automatically(sound, rng)
    if rng.random() < 0.05:
        limit = rng.uniform(0.4, 0.9) * np.abs(sound).max()
        sound = sound.clip(-limit, limit)
    sound = sound.astype(np.float32)
    if rng.random() < 0.15:
        sound = processing.narrow(sound, rng)
    return processing.encode(sound, rng) if rng.random() < 0.35 else sound


def _reverberate(sound: Array, rng: Generator) -> Array:
    times_s = np.arange(SAMPLE_RATE // 3) / SAMPLE_RATE
    tail = rng.standard_normal(len(times_s)) * 10 ** (-3 * times_s / rng.uniform(0.1, 0.8))
    tail *= (times_s > rng.uniform(0.001, 0.012)) & (rng.random(len(tail)) < 0.02 + 20 * times_s)
    tail = signal.lfilter([1], [1, -rng.uniform(0, 0.75)], tail)
    tail *= gain(-24, -2, rng) / np.linalg.norm(tail)
    tail[0] = 1
    if rng.random() < 0.5:  # the desk or the screen
        tail[rng.integers(HOP // 4, 3 * HOP)] += gain(-16, -4, rng)
    return signal.fftconvolve(sound, tail)[: len(sound)]


def _colour(sound: Array, rng: Generator) -> Array:
    sound = signal.lfilter([1, -rng.uniform(-0.5, 0.7)], [1, -rng.uniform(-0.3, 0.6)], sound)
    for _ in range(2):
        hz = log_uniform(120, 6000, rng)
        zero, pole = (resonance(hz, hz * 2 ** rng.uniform(-1.6, 0)) for _ in range(2))
        sound = signal.lfilter(zero, pole, sound)
    if rng.random() < 0.5:  # a laptop's microphone has little bass
        hz = log_uniform(30, 320, rng)
        sound = signal.lfilter([1, -2, 1], resonance(0.7 * hz, 1.4 * hz), sound)
    return sound
