"""The landmarks of a vowel, a fricative or a sonorant: its start and its end."""

import math

import numpy as np

from cuetrade.audio import Samples
from cuetrade.cues import status
from cuetrade.cues.acoustics import voiced_share
from cuetrade.cues.candidates import Candidate
from cuetrade.cues.cue import FRICATIVE
from cuetrade.cues.detector.network import Weights
from cuetrade.cues.edges import REACH_S, Edge, Stretch, find_edge
from cuetrade.cues.levels import HIGH, LOW, levels_db
from cuetrade.cues.token import Measurement
from cuetrade.cues.voices import Voice
from cuetrade.phones.ipa import base, is_voiced, manner
from cuetrade.records import Seconds, Segment

SHORTEST_S = 0.02
LOOK_BACK_S = 0.25  # for the start of a vowel that was aligned late
_PAUSE_S = 0.02  # a gap in the labels that silence can be heard in
_EDGE_S = 0.003
_TAIL_S = 0.015
_LOUD_TAIL = 0.3  # of the token's amplitude
_CLIPPED_SHARE = 0.05
_STEADY_DB = 6  # a room's noise varies by less, and speech by more
_STEADY_MS = 31
_MOSTLY = 0.5
_QUIET = 0.02  # of full scale
_VOICE_DB = 12  # below a vowel's peak: the voicing of a closure is fainter
_FAR_S = 0.05  # from where `find_edge` hardly gets back
_THROUGHOUT = 0.8
_NOT_FOUND_S = 0.01  # an aligner has to give every phone some time, even one that it cannot find
_CLEAR_CHANGE_DB, _CHANGE_S = 10, 0.04
_NARROW_BAND = np.array([0, 0, 1, 1, 0]) / 2  # the bands in which a telephone keeps some frication


def locate_segment(
    audio: Stretch, candidate: Candidate, weights: Weights, last_s: Seconds
) -> Measurement:
    """The landmarks in a recording that ends at `last_s`."""
    assert candidate.aligned
    previous, phone, following = (
        candidate.aligned.previous,
        candidate.aligned.phone,
        candidate.aligned.following,
    )
    # Each end stays clear of the other, which keeps a short phone from taking a neighbour's edges.
    start = find_start(audio, previous, phone, phone.end_s - SHORTEST_S / 2, weights)
    after = following.label if following and following.start_s - phone.end_s < _PAUSE_S else None
    earliest_s = max(start.time_s + min(SHORTEST_S, phone.end_s - phone.start_s), phone.start_s)
    end = find_edge(audio, (phone.label, after), phone.end_s, (earliest_s, math.inf), weights)
    start_by_s, end_by_s = np.divide(weights.get(f"{candidate.kind}_offsets_ms", (0, 0)), 1000)
    start_s = max(start.time_s + start_by_s, 0)
    end_s = max(min(end.time_s + end_by_s, last_s), start_s + _EDGE_S)
    if _is_empty(audio, start_s, end_s, candidate.kind):
        return Measurement(status.NO_SOUND, 0.0)
    # An aligner easily loses faint frication in a pause, as it does /s/ on the telephone.
    fades = candidate.kind == FRICATIVE and after is None
    if not candidate.times_given and (
        phone.end_s - phone.start_s < _NOT_FOUND_S or (fades and _runs_on(audio, start_s, end_s))
    ):
        return Measurement(status.UNCLEAR_EDGE, 0.0)
    if is_clipped(audio.between(start_s, end_s)):
        outcome = status.CLIPPED
    elif is_cut_off(audio, start_s, (start_s, end_s), max(end_s, phone.end_s), last_s):
        outcome = status.CUT_OFF
    else:
        outcome = status.TOO_SHORT if round(end_s - start_s, 4) < SHORTEST_S else status.MEASURED
    landmarks = {"start_s": float(start_s), "end_s": float(end_s)}
    return Measurement(outcome, round(start.confidence * end.confidence, 3), landmarks)


def find_start(
    audio: Stretch, previous: Segment | None, phone: Segment, latest_s: Seconds, weights: Weights
) -> Edge:
    joined = previous if previous and phone.start_s - previous.end_s < _PAUSE_S else None
    limits_s = min(joined.start_s if joined else 0, latest_s), latest_s
    phones = joined.label if joined else None, phone.label
    expected_s = _voice_start_s(audio, joined, phone) if joined else phone.start_s
    return find_edge(audio, phones, expected_s, limits_s, weights)


def _voice_start_s(audio: Stretch, previous: Segment, phone: Segment) -> Seconds:
    """A phone's aligned start, unless a voiceless sound was aligned far into this vowel."""
    voiceless = not is_voiced(previous.label) and base(previous.label) not in ("h", "ʔ")
    if manner(phone.label) != "vowel" or manner(previous.label) is None or not voiceless:
        return phone.start_s
    first_s = max(previous.start_s, phone.start_s - LOOK_BACK_S)
    level_db = levels_db(audio.between(first_s, phone.end_s)) @ LOW
    before_db, own_db = np.split(level_db, [round(1000 * (phone.start_s - first_s))])
    faint_ms = np.flatnonzero(before_db < own_db.max(initial=-np.inf) - _VOICE_DB)
    if not len(faint_ms) or phone.start_s - (loud_s := first_s + faint_ms[-1] / 1000) < _FAR_S:
        return phone.start_s
    span_s = loud_s - audio.start_s, phone.start_s - audio.start_s
    voiced = voiced_share(audio.samples, *span_s, Voice()) > _THROUGHOUT
    return float(loud_s) if voiced else phone.start_s


def is_clipped(samples: Samples) -> bool:
    at_full_scale = np.abs(np.abs(samples) - 1.04) < 0.07  # resampling overshoots a flat top
    return bool(at_full_scale.sum() > _CLIPPED_SHARE * len(samples))


def is_cut_off(
    audio: Stretch,
    first_s: Seconds,
    loud_s: tuple[Seconds, Seconds],
    end_s: Seconds,
    last_s: Seconds,
) -> bool:
    """Whether a token starts with its recording, or its loud part is still loud when that ends."""
    if first_s < _EDGE_S or end_s < last_s - _TAIL_S:
        return first_s < _EDGE_S
    tail = audio.between(last_s - _TAIL_S, last_s)
    return bool(tail.std() > _LOUD_TAIL * audio.between(*loud_s).std())


def _is_empty(audio: Stretch, start_s: Seconds, end_s: Seconds, kind: str) -> bool:
    """Whether the audio is muted there, or holds only a steady noise."""
    if not np.diff(audio.between(start_s, end_s)).any():
        return True
    around = audio.between(max(start_s - REACH_S, 0), end_s + REACH_S)
    if np.ptp(levels_db(around, _STEADY_MS).mean(axis=1)) > _STEADY_DB:
        return False
    if kind == FRICATIVE:
        return bool(around.std() < _QUIET)
    span_s = start_s - audio.start_s, end_s - audio.start_s
    return voiced_share(audio.samples, *span_s, Voice()) < _MOSTLY


def _runs_on(audio: Stretch, start_s: Seconds, end_s: Seconds) -> bool:
    """Whether frication neither falls at its supposed end, nor gives way to a voice."""
    level_db = levels_db(audio.between(start_s, end_s + _CHANGE_S))
    own_db, after_db = np.split(level_db, [round(1000 * (end_s - start_s))])
    fall_db = np.median(own_db, axis=0) - np.median(after_db, axis=0)
    return bool(max(fall_db @ HIGH, fall_db @ _NARROW_BAND, -fall_db @ LOW) < _CLEAR_CHANGE_DB)
