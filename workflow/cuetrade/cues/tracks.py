"""F1 to F3, f0 and intensity through a vowel, every 10 ms."""

import math
from typing import NamedTuple

import numpy as np

from cuetrade.audio import Samples
from cuetrade.cues.acoustics import excerpt, pitch_track
from cuetrade.cues.voices import Voice
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.records import Seconds
from cuetrade.spectrogram import framed

_STEP_S = 0.01
_HALF_WINDOW_S = 0.025
# A Gaussian that spans several periods of even a low voice.
_WINDOW = np.exp(-32 * np.linspace(-0.5, 0.5, round(2 * _HALF_WINDOW_S * SAMPLE_RATE)) ** 2)
_REFERENCE_POWER = 4e-10  # Praat's, which takes full scale for 1 Pa


class Tracks(NamedTuple):
    """The columns of `tracks.csv` for one token. A frame lies on its very middle."""

    time_s: list[float]
    f1_hz: list[float]
    f2_hz: list[float]
    f3_hz: list[float]
    f0_hz: list[float]
    intensity_db: list[float]

    def at(self, name: str, time_s: Seconds) -> float:
        """A track's value at a time, from the frames that have one within a step and a half."""
        times_s, values = np.array(self.time_s), np.array(getattr(self, name))
        near = (np.abs(times_s - time_s) <= 1.5 * _STEP_S) & np.isfinite(values)
        return float(np.interp(time_s, times_s[near], values[near])) if near.any() else math.nan


def track(samples: Samples, start_s: Seconds, end_s: Seconds, voice: Voice) -> Tracks:
    """The tracks between two times of samples at `SAMPLE_RATE`."""
    # Here, so that only a contrast that has vowels pays for loading the compiler.
    from cuetrade.cues.formants import SPECTRUM_SIZE, formant_tracks

    reach = int((end_s - start_s) / 2 / _STEP_S)
    times_s = (start_s + end_s) / 2 + _STEP_S * np.arange(-reach, reach + 1)
    sound = excerpt(samples, times_s[0] - _HALF_WINDOW_S, times_s[-1] + _HALF_WINDOW_S + 0.001)
    frames = framed(sound, len(_WINDOW), round(_STEP_S * SAMPLE_RATE))
    frames = (frames - frames.mean(axis=1, keepdims=True)) * _WINDOW
    spectra = np.fft.rfft(frames, SPECTRUM_SIZE)
    formants_hz = formant_tracks(spectra.real**2 + spectra.imag**2, voice)
    power = (frames**2).sum(axis=1) / (_WINDOW @ _WINDOW)
    return Tracks._make(
        column.tolist()
        for column in (
            times_s,
            *formants_hz.T.round(),
            pitch_track(samples, times_s, voice).round(1),
            (10 * np.log10(np.where(power > 0, power, np.nan) / _REFERENCE_POWER)).round(1),
        )
    )
