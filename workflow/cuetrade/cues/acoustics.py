"""F1, f0, voicing and voice quality, mostly with Praat's analyses."""

import math
from typing import TYPE_CHECKING

import numpy as np

from cuetrade.audio import Samples
from cuetrade.cues.voices import FORMANT_WINDOW_S, Voice, find_formants, for_pitch
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.records import Seconds
from cuetrade.statistics import Floats

if TYPE_CHECKING:
    import parselmouth

_STEP_S = 0.005
_VOWEL_VOICING = 0.35  # under Praat's 0.45, since a vowel is known to be there
_CONTEXT_S = 0.05
_F0_DRIFT = 0.1
_CEILING_SCALES = (0.8, 0.92, 1.08)
_F1_STEP_S = 0.01
_F1_HZ = np.arange(150, 1400, 3, dtype=np.float32)


def f1_hz(samples: Samples, start_s: Seconds, end_s: Seconds, voice: Voice) -> float:
    """The lowest peak of Burg's LPC envelope between two times of samples at `SAMPLE_RATE`, or NaN.

    A peak, unlike a pole, passes over the broad resonances of breathy or nasal onsets, and the
    median over frames and three ceilings outvotes a ceiling that splits or merges a formant.
    """
    margin_s = FORMANT_WINDOW_S + _STEP_S / 5
    sound = excerpt(samples, start_s - margin_s, end_s + margin_s)
    peaks_hz = []
    for scale in _CEILING_SCALES:
        ceiling_hz = scale * voice.formant_ceiling_hz
        formants = find_formants(sound, ceiling_hz, voice.bandwidth_hz, _F1_STEP_S)
        peaks_hz += _lowest_peaks_hz(formants, min(ceiling_hz, voice.bandwidth_hz))
    return float(np.median(peaks_hz)) if peaks_hz else math.nan


def f0_hz(samples: Samples, start_s: Seconds, end_s: Seconds, voice: Voice) -> float:
    """The median f0 of the first 20 ms that Praat finds voiced between two times, or NaN."""
    margin_s = 1 / voice.pitch_floor_hz + _STEP_S
    sound = for_pitch(excerpt(samples, start_s - margin_s, end_s + margin_s))
    pitch = sound.to_pitch_cc(_STEP_S, voice.pitch_floor_hz, pitch_ceiling=voice.pitch_ceiling_hz)
    track_hz = pitch.selected_array["frequency"]
    return float(np.median(track_hz[track_hz > 0][:5])) if track_hz.any() else math.nan


def pitch_track(samples: Samples, times_s: Floats, voice: Voice) -> Floats:
    """Praat's f0 at each of some times that are 10 ms apart, or NaN where it finds no voicing."""
    # With this margin, Praat's frames fall on the times, and there is one more at each end.
    margin_s = 1.5 / voice.pitch_floor_hz + 0.012
    first_s = times_s[0] - margin_s
    sound = for_pitch(excerpt(samples, first_s, times_s[-1] + margin_s))
    pitch = sound.to_pitch_ac(
        0.01,
        voice.pitch_floor_hz,
        voicing_threshold=_VOWEL_VOICING,
        pitch_ceiling=voice.pitch_ceiling_hz,
    )
    track_hz = pitch.selected_array["frequency"][1:-1]
    return np.where(track_hz > 0, track_hz, np.nan)


def voiced_share(samples: Samples, start_s: Seconds, end_s: Seconds, voice: Voice) -> float:
    """The share of the time that Praat finds voiced, and not silent beside the sound around."""
    sound = for_pitch(excerpt(samples, start_s - _CONTEXT_S, end_s + _CONTEXT_S))
    pitch = sound.to_pitch_cc(_STEP_S, voice.pitch_floor_hz, pitch_ceiling=voice.pitch_ceiling_hz)
    times_s = _CONTEXT_S + np.linspace(0, end_s - start_s, 50)
    return float(np.interp(times_s, pitch.xs(), pitch.selected_array["frequency"] > 0).mean())


def h1_h2_db(samples: Samples, start_s: Seconds, f0_hz: float) -> float:
    """The first harmonic's level over the second's in four periods, with no regard to formants."""
    if math.isnan(f0_hz):
        return math.nan
    periods = excerpt(samples, start_s, start_s + 4 / f0_hz)
    levels = np.abs(np.fft.rfft((periods - periods.mean()) * np.hanning(len(periods)), 4096))
    harmonics = np.fft.rfftfreq(4096, 1 / SAMPLE_RATE) / f0_hz
    first, second = (levels[np.abs(harmonics / n - 1) < _F0_DRIFT].max() for n in (1, 2))
    return float(20 * np.log10(first / second))


def _lowest_peaks_hz(formants: "parselmouth.Formant", top_hz: float) -> list[float]:
    """The first peak in each frame of the spectrum that the frame's poles make together."""
    poles = [(number, time_s) for time_s in formants.xs() for number in range(1, 6)]
    centres, widths = (
        np.array([read(*pole) for pole in poles], np.float32).reshape(-1, 5, 1) * np.pi / top_hz
        for read in (formants.get_value_at_time, formants.get_bandwidth_at_time)
    )
    radii, angles = np.fmax(np.exp(-widths / 2), 0), _F1_HZ * np.pi / top_hz  # NaN: no such pole
    real = (1 + radii**2) * np.cos(angles) - 2 * radii * np.cos(np.fmax(centres, 0))
    inverse = (real**2 + ((1 - radii**2) * np.sin(angles)) ** 2).prod(axis=1)
    is_peak = (inverse[:, 1:-1] < inverse[:, :-2]) & (inverse[:, 1:-1] <= inverse[:, 2:])
    found = is_peak.any(axis=1) & radii.any(axis=(1, 2))
    return list(_F1_HZ[1 + is_peak.argmax(axis=1)][found])


def excerpt(samples: Samples, start_s: Seconds, end_s: Seconds, rate: int = SAMPLE_RATE) -> Samples:
    """The samples between two times, with zeros for any that lie outside."""
    first, last = round(start_s * rate), round(end_s * rate)
    inside, padded = samples[max(first, 0) : max(last, 0)], np.zeros(last - first, samples.dtype)
    padded[max(-first, 0) :][: len(inside)] = inside
    return padded
