"""Sounds that are not the speaker's voice, drawn at random. Levels are relative to her peak."""

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from cuetrade.frontend import SAMPLE_RATE
from detector_training.filters import Array, gain, log_uniform, resonance


def steady_noise(length: int, rng: Generator, hum_share: float) -> Array:
    """A room's noise, and sometimes the hum of the mains or of a fan."""
    level = gain(-48, -26, rng) if rng.random() < 0.35 else gain(-78, -45, rng)
    noise = level * _coloured(length, rng)
    return noise + gain(-56, -25, rng) * _hum(length, rng) if rng.random() < hum_share else noise


def passing_noise(length: int, rng: Generator) -> Array:
    """Clicks, breaths and thumps, or more often nothing."""
    noise = np.zeros(length)
    for _ in range(rng.poisson(0.3)):
        noise += _click(length, rng)
    if rng.random() < 0.12:
        noise += _swell(length, rng) * _breath(length, rng) * gain(-52, -30, rng)
    if rng.random() < 0.12:
        noise += _swell(length, rng) * _rumble(length, rng) * gain(-48, -22, rng)
    return noise


def _coloured(length: int, rng: Generator) -> Array:
    hz = np.maximum(fft.rfftfreq(length, 1 / SAMPLE_RATE), rng.uniform(20, 200))
    bumps = np.interp(np.log(hz), np.linspace(3, 9, 12), rng.normal(0, 0.55, 12))
    shape = hz ** -rng.uniform(0, 1.3) * np.exp(bumps)
    noise = fft.irfft(fft.rfft(rng.standard_normal(length)) * shape, length)
    return noise / noise.std()


def _hum(length: int, rng: Generator) -> Array:
    """From one pure tone to the buzz of a ground loop, whose harmonics are in phase."""
    hz = rng.choice([50, 50, 50, 60, 60, 60, 100, 100, 120, 120]) * rng.normal(1, 0.002)
    if rng.random() < 0.05:
        hz = rng.uniform(70, 260)
    harmonics = np.arange(1, 1 + round(log_uniform(2, min(40, 7000 / hz), rng)))
    heights = harmonics ** -rng.uniform(0, 1.6) * rng.lognormal(0, rng.random(), len(harmonics))
    if rng.random() < 0.3:  # a transformer gives the even harmonics, and a dimmer the odd ones
        heights[rng.integers(2) :: 2] *= gain(-40, -6, rng)
    phases = rng.uniform(0, 2 * np.pi, len(harmonics) if rng.random() < 0.6 else 1)
    cycle = fft.irfft(np.append(0, heights * np.exp(1j * phases)), 1024)
    places = (np.arange(length) * hz / SAMPLE_RATE + rng.random()) % 1 * len(cycle)
    return np.interp(places, np.arange(len(cycle) + 1), np.append(cycle, cycle[0])) / cycle.std()


def _click(length: int, rng: Generator) -> Array:
    click = np.zeros(length)
    click[rng.integers(length)] = gain(-54, -28, rng)
    return signal.lfilter([1, -1], resonance(rng.uniform(800, 6000), rng.uniform(300, 2000)), click)


def _breath(length: int, rng: Generator) -> Array:
    breath = rng.standard_normal(length)
    for low_hz, high_hz in ((300, 900), (1200, 2800)):
        pole = resonance(rng.uniform(low_hz, high_hz), rng.uniform(200, 900))
        breath = signal.lfilter([1, -rng.uniform(0, 0.9)], pole, breath)
    return breath / breath.std()


def _rumble(length: int, rng: Generator) -> Array:
    """Breath on the microphone, a knock on the desk or traffic: as low as a voice bar."""
    pole = resonance(log_uniform(30, 220, rng), log_uniform(30, 200, rng))
    rumble = signal.lfilter([1], pole, rng.standard_normal(length))
    return rumble / rumble.std()


def _swell(length: int, rng: Generator) -> Array:
    rise_s, fall_s = log_uniform(0.015, 0.15, rng), log_uniform(0.02, 0.2, rng)
    times_s = (np.arange(length) - rng.integers(length)) / SAMPLE_RATE
    return np.interp(times_s, [-rise_s, 0, fall_s], [0, 1, 0])
