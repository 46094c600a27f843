"""What a token's picture shows, for the sheet of examples and for the page alike.

Places run from 0 to 1, rightwards and upwards. The spectrogram lies below the waveform.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cuetrade.cues.cue import FRICATIVE, STOP, kind_of
from cuetrade.cues.registry import CUES
from cuetrade.cues.status import CARRIED_OVER, UNRELEASED
from cuetrade.report.colours import BLUE, GREEN, ORANGE, PINK, RED
from cuetrade.report.spectrogram import COLUMNS, wideband_db
from cuetrade.report.wording import number, shortened

SPECTROGRAM_HEIGHT = 0.58
_RANGE_DB = 55
_MARGIN_MS = 60
_TICK_STEPS_MS, _MOST_TICKS = (20, 50, 100, 200, 500, 1000, 2000), 4


class Landmark(NamedTuple):
    name: str
    colour: str
    dashes: tuple[float, ...] = ()


_CLOSURE = Landmark("Closure", PINK, (1, 1.5))
_OF_STOPS = {
    "preceding_vowel_start_s": Landmark("Start of the vowel before", ORANGE, (6, 1.5, 1, 1.5)),
    "closure_start_s": _CLOSURE,
    "closure_end_s": _CLOSURE,
    "burst_s": Landmark("Burst", RED),
    "voicing_onset_s": Landmark("Voicing onset", BLUE, (4, 1.5)),
    "vowel_end_s": Landmark("Vowel end", GREEN, (6, 1.5, 1, 1.5)),
}
_OF_OTHERS = {"start_s": Landmark("Start", RED), "end_s": Landmark("End", BLUE, (4, 1.5))}
_REMARKS = {CARRIED_OVER: "voicing carried over", UNRELEASED: "unreleased"}
_IN_TITLE = ("vot_ms", "closure_ms", "duration_ms")  # the first that a token has


class TokenView(NamedTuple):
    title: str
    remark: str
    greys: NDArray[np.uint8]  # the spectrogram, top row first
    wave: NDArray[Any]  # (points, 2)
    formants: NDArray[Any]  # (points, 2)
    landmarks: list[tuple[float, Landmark]]
    ticks_ms: dict[float, str]
    ticks_khz: dict[float, str]


def token_view(token: Mapping[str, Any], clips: Mapping[str, Any]) -> TokenView:
    """For a row of `examples.csv` or `odd_tokens.csv`, and the clips that go with it."""
    given = {name: value for name, value in token.items() if pd.notna(value)}
    samples, rate = clips[given["clip"]], int(clips["rate"])
    top_khz = 8 if kind_of(given["phone"]) == FRICATIVE else 5
    landmarks, clip_s = _landmarks(given), given["clip_start_s"]
    zero_s = given["burst_s"] if "vot_ms" in given else given.get("start_s", clip_s)
    span_s = clip_s, clip_s + len(samples) / rate  # all of a token that could not be measured
    if "end_s" in given:
        times_s = [given[name] for name in landmarks] or [zero_s]
        span_s = min(times_s) - _MARGIN_MS / 1000, max(*times_s, given["end_s"]) + _MARGIN_MS / 1000

    def across(time_s: Any) -> Any:
        return (time_s - span_s[0]) / (span_s[1] - span_s[0])

    edges = ((np.linspace(*span_s, COLUMNS + 1) - clip_s) * rate).astype(int)
    edges = edges.clip(0, len(samples) - 1)
    times_s, *formants_hz = clips.get(f"{given['clip']}_formants", np.empty((4, 0)))
    heights = SPECTROGRAM_HEIGHT * np.ravel(formants_hz) / 1000 / top_khz
    formants = np.c_[np.tile(across(times_s), len(formants_hz)), heights]
    ticks_khz = range(0, top_khz + 1, top_khz // 2)
    ticks_ms = _round_times_ms(*(1000 * (np.array(span_s) - zero_s)))
    return TokenView(
        _title(given),
        _REMARKS.get(given["status"], ""),
        _greys(wideband_db(samples, rate, edges[:-1], 1000 * top_khz)[::-1]),
        _waveform(samples, edges),
        formants[heights < SPECTROGRAM_HEIGHT],
        [(across(given[name]), landmark) for name, landmark in landmarks.items()],
        {across(zero_s + ms / 1000): number(ms, 0) for ms in ticks_ms},
        {SPECTROGRAM_HEIGHT * khz / top_khz: str(khz) for khz in ticks_khz},
    )


def _landmarks(token: Mapping[str, Any]) -> dict[str, Landmark]:
    """A word's first stop is shown without the word before."""
    known = _OF_STOPS if kind_of(token["phone"]) == STOP else _OF_OTHERS
    hidden = ["preceding_vowel_start_s", "closure_start_s"] * (token.get("position") == "initial")
    return {name: known[name] for name in known if name in token and name not in hidden}


def _title(token: Mapping[str, Any]) -> str:
    name = f"{shortened(token.get('word', ''), 12)} /{token['phone']}/"
    cues = ["closure_ms"] * (token.get("position") == "medial") + list(_IN_TITLE)
    cue = next((cue for cue in cues if cue in token), None)
    if cue is None or (token["status"] == UNRELEASED and cue == "duration_ms"):
        return name
    return f"{name}, {CUES[cue].label.split()[0]} {number(token[cue], 0)} ms"


def _round_times_ms(first_ms: float, last_ms: float) -> NDArray[Any]:
    fitting = (step for step in _TICK_STEPS_MS if (last_ms - first_ms) / step < _MOST_TICKS)
    step = next(fitting, _TICK_STEPS_MS[-1])
    return np.arange(step * np.ceil(first_ms / step), last_ms, step)


def _greys(level_db: NDArray[Any]) -> NDArray[np.uint8]:
    """Black at the peak, and lighter than in proportion below it, which keeps noise pale."""
    below_peak = ((level_db.max() - level_db) / _RANGE_DB).clip(0, 1)
    return np.asarray(255 * np.sin(below_peak * np.pi / 2), np.uint8)


def _waveform(samples: Any, edges: NDArray[Any]) -> NDArray[Any]:
    """Each column's lowest and highest sample in turn, which draws as the whole line would."""
    extremes = [find.reduceat(samples, edges)[:-1] for find in (np.minimum, np.maximum)]
    wave = np.transpose(extremes).ravel()
    wave = 0.5 + 0.47 * wave / (np.abs(wave).max() + 1e-9)
    return np.asarray(
        np.c_[np.linspace(0, 1, len(wave)), SPECTROGRAM_HEIGHT + (1 - SPECTROGRAM_HEIGHT) * wave]
    )
