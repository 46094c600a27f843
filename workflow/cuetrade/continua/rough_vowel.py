"""Roughly where a word's first vowel is, in a stimulus that comes without times."""

from typing import NamedTuple

import numpy as np
import parselmouth

from cuetrade.audio import Samples
from cuetrade.records import Seconds

_STEP_S = 0.01
_WINDOW_S = 0.02
_LOUD_SHARE = 10 ** (-15 / 10)  # of the highest power
_ONSET_SHARE = 10 ** (-10 / 10)  # of the vowel's, which a voice bar does not reach
_LEAST_STEPS = 4  # more than a burst
_ONSET_STEPS = 3


class RoughVowel(NamedTuple):
    start_s: Seconds
    end_s: Seconds
    f0_onset_hz: float  # NaN without voicing


def rough_vowel(samples: Samples, rate: int) -> RoughVowel:
    """The first stretch that is loud and, unless none is, voiced. Aspiration can be as loud."""
    pitch = parselmouth.Sound(samples.astype(float), rate).to_pitch_ac(_STEP_S)
    times_s, f0_hz = pitch.xs(), pitch.selected_array["frequency"]
    firsts = np.rint((times_s - _WINDOW_S / 2) * rate).astype(int)
    power = np.array([samples[first:][: round(_WINDOW_S * rate)].var() for first in firsts])
    if f0_hz.any():
        power[f0_hz == 0] = 0
    edges = np.diff(power >= _LOUD_SHARE * power.max(), prepend=False, append=False)
    stretches = np.flatnonzero(edges).reshape(-1, 2)
    vowel_like = [
        last - first >= _LEAST_STEPS and power[first:last].max() >= _ONSET_SHARE * power.max()
        for first, last in stretches
    ]
    first, last = stretches[np.argmax(vowel_like)]
    first += np.argmax(power[first:last] >= _ONSET_SHARE * power[first:last].max())
    onset_hz = float(np.median(f0_hz[first:last][:_ONSET_STEPS])) or np.nan
    return RoughVowel(times_s[first] - _STEP_S / 2, times_s[last - 1] + _STEP_S / 2, onset_hz)
