"""A stop's closure and the vowel before it, and the release of a stop that no vowel follows."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cuetrade.cues import status
from cuetrade.cues.candidates import Aligned, Candidate
from cuetrade.cues.detector.network import BURST, Weights
from cuetrade.cues.edges import REACH_S, Stretch, find_edge, network_scores
from cuetrade.cues.levels import HIGH, levels_db, running_mean
from cuetrade.cues.segments import SHORTEST_S, find_start, is_clipped, is_cut_off
from cuetrade.cues.token import Measurement
from cuetrade.phones.ipa import is_vowel, manner
from cuetrade.records import Seconds

_SHORTEST_CLOSURE_S = 0.008
# Without a burst, most stops that are briefer than this were elided or flapped.
_SHORTEST_UNRELEASED_S = 0.03
_SILENT_CLOSURE_S = 0.05
_LONGEST_CLOSURE_S = 0.4  # a longer silence holds a pause
_LONGEST_RELEASE_S = 0.25
_BURST_LOG_ODDS = 7.5
_LOG_ODDS_PER_DB = 0.3
_SHARPEST_RISE_DB = 25
_RISE_MS = 7
_LATENESS_SD_MS = 15
_PAUSE_GRACE_MS = 100  # an aligner often gives a last release to the pause
_PAUSE_LOG_ODDS = 3.0  # where no other sound can be taken for the burst
_OBSTRUENTS = ("stop", "affricate", "fricative")
_DIP_DB, _DIP_MS = 8, 50  # how nearly, and how soon, a release falls silent again
_FADED_DB = 20


def closure_start(
    audio: Stretch, candidate: Candidate, closed_until_s: Seconds, weights: Weights
) -> dict[str, Seconds]:
    """The starts of the closure and of a vowel before it, as far as there is a sound to end."""
    assert candidate.aligned
    previous = candidate.aligned.previous
    if not (previous and candidate.preceding_phone) or manner(previous.label) in ("stop", None):
        return {}
    latest_s = closed_until_s - _SHORTEST_CLOSURE_S
    if latest_s <= previous.start_s or latest_s - previous.end_s > _LONGEST_CLOSURE_S:
        return {}
    limits_s = previous.start_s, latest_s
    start_s = find_edge(audio, (previous.label, None), previous.end_s, limits_s, weights).time_s
    if not is_vowel(previous.label) or start_s < SHORTEST_S:
        return {"closure_start_s": start_s}
    latest_s = min(start_s, previous.end_s) - SHORTEST_S / 2
    vowel = find_start(audio, candidate.aligned.earlier, previous, latest_s, weights)
    return {"preceding_vowel_start_s": vowel.time_s, "closure_start_s": start_s}


def locate_final_stop(
    audio: Stretch, candidate: Candidate, weights: Weights, last_s: Seconds
) -> Measurement:
    """The landmarks of a stop at the end of its word or before a consonant."""
    assert candidate.aligned
    stop, following = candidate.aligned.phone, candidate.following_phone
    landmarks = closure_start(audio, candidate, stop.end_s + SHORTEST_S, weights)
    start_s = landmarks.get("closure_start_s", stop.start_s)
    before_s = landmarks.get("preceding_vowel_start_s", start_s - REACH_S), start_s
    if not np.diff(audio.between(min(before_s), stop.end_s)).any():
        return Measurement(status.NO_SOUND, 0.0)
    # A closure cannot be heard after a pause, so there the aligned stop starts near its burst.
    closed_s = start_s if candidate.preceding_phone else max(start_s - _SILENT_CLOSURE_S, 0)
    burst_s, log_odds = _burst(audio, closed_s, stop.end_s, following, weights)
    if released := log_odds > 0 and burst_s < last_s:
        end_s = _release_end(audio, burst_s, candidate.aligned, following, weights)
        landmarks |= {"burst_s": burst_s, "release_end_s": min(end_s, last_s)}
    elif following and manner(following) not in ("stop", "affricate", None):
        limits_s = start_s + _SHORTEST_CLOSURE_S, math.inf
        end = find_edge(audio, (None, following), stop.end_s, limits_s, weights)
        landmarks["closure_end_s"] = end.time_s
    end_s = landmarks.get("closure_end_s", max(stop.end_s, start_s + _SHORTEST_CLOSURE_S))
    outcome = status.MEASURED if released else status.UNRELEASED
    if is_clipped(audio.between(*before_s)):
        outcome = status.CLIPPED
    elif is_cut_off(audio, start_s, before_s, start_s, last_s):
        outcome = status.CUT_OFF
    elif not released and round(end_s - start_s, 4) < _SHORTEST_UNRELEASED_S:
        outcome = status.TOO_SHORT
    landmarks |= {"start_s": start_s, "end_s": end_s}
    return Measurement(outcome, round(1 / (1 + math.exp(-abs(log_odds) / 2)), 3), landmarks)


def _burst(
    audio: Stretch, start_s: Seconds, end_s: Seconds, following: str | None, weights: Weights
) -> tuple[Seconds, float]:
    """The likeliest time of a burst after the closure's start, and the log-odds that it is one."""
    grace_ms = 0 if following else _PAUSE_GRACE_MS
    first_s = round(start_s - REACH_S, 3)
    samples = audio.between(first_s, max(start_s, end_s) + grace_ms / 1000 + REACH_S)
    level_db = running_mean(levels_db(samples, 3)[:, 2:].mean(axis=1), _RISE_MS)
    rise_db = np.roll(level_db, -_RISE_MS // 2) - np.roll(level_db, _RISE_MS)
    frames = np.arange(
        round(1000 * (REACH_S + 2 * _SHORTEST_CLOSURE_S)), len(level_db) - _DIP_MS - _RISE_MS
    )
    late_ms = np.maximum(frames - 1000 * (end_s - first_s) - grace_ms, 0)
    scores = network_scores(samples, weights)[frames, BURST] - (late_ms / _LATENESS_SD_MS) ** 2 / 2
    scores += _LOG_ODDS_PER_DB * np.minimum(rise_db[frames], _SHARPEST_RISE_DB)
    if following is None:
        scores += _PAUSE_LOG_ODDS
    elif manner(following) in _OBSTRUENTS:  # whose own start is like a burst, but lasts
        quietest_db = sliding_window_view(level_db, _DIP_MS).min(axis=1)
        above_closure_db = quietest_db[frames + _RISE_MS] - quietest_db[frames - _DIP_MS]
        scores -= 2 * np.maximum(above_closure_db - _DIP_DB, 0)
    return first_s + int(frames[scores.argmax()]) / 1000, float(scores.max()) - _BURST_LOG_ODDS


def _release_end(
    audio: Stretch, burst_s: Seconds, aligned: Aligned, following: str | None, weights: Weights
) -> Seconds:
    """Where the next phone starts or, before silence, where the release's noise has faded."""
    earliest_s = burst_s + _SHORTEST_CLOSURE_S / 2
    if following and manner(following) not in ("stop", "affricate"):
        phones, limits_s = (aligned.phone.label, following), (earliest_s, math.inf)
        if manner(following) == "fricative":  # one noise runs into the other
            return max(aligned.phone.end_s, earliest_s)
        return find_edge(audio, phones, aligned.phone.end_s, limits_s, weights).time_s
    last_s = aligned.phone.end_s + SHORTEST_S if following else burst_s + _LONGEST_RELEASE_S
    level_db = levels_db(audio.between(burst_s, max(last_s, burst_s + SHORTEST_S))) @ HIGH
    loudest_db = np.maximum.accumulate(level_db)
    faded = level_db < np.maximum(loudest_db - _FADED_DB, (loudest_db + level_db.min()) / 2)
    return max(burst_s + int(faded.argmax() if faded.any() else len(faded)) / 1000, earliest_s)
