"""Finds the burst and the vowel's onset. Times are frames, which are a millisecond apart."""

from typing import NamedTuple

import numpy as np

from cuetrade.cues.detector.landmarks import TOLERANCE_MS
from cuetrade.cues.detector.network import BURST, RELEASE, VOWEL_ONSET
from cuetrade.cues.detector.posteriors import (
    BOUNDARY_SD_MS,
    TEMPERATURE,
    Places,
    peak,
    places_between,
    softmax,
)
from cuetrade.frontend import Frames
from cuetrade.spectrogram import framed

MAX_LAG_MS = 220

# Where to search: about three SDs of an aligner's errors, and the longest aspiration.
_BURST_BEFORE_STOP_MS = 50
_BURST_BEFORE_VOWEL_MS = 90, 280  # at least, however short the aligner made the stop, and at most
_BURST_AFTER_VOWEL_MS = 60
_ONSET_BEFORE_VOWEL_MS = 80
_ONSET_AFTER_VOWEL_MS = 60, 130  # at least, however short the aligner made the vowel, and at most
_ONSET_AFTER_END_MS = 20
_ROOM_AFTER_BURST_MS, _ROOM_AFTER_ONSET_MS = 14, 12  # for the landmarks that follow

# A burst this far outside the aligner's stop is no surprise, and one further out soon is.
_SLACK_BEFORE_MS, _SLACK_AFTER_MS, _OUTSIDE_SD_MS = 20, 15, 20
# Some aligners count aspiration as vowel, so a late onset is less surprising than an early one.
_LATE_ONSET_SPREAD = 1.5
_RELEASE_WEIGHT = 0.06  # neighbouring frames are far from independent evidence
_BURST_RADIUS_MS, _ONSET_RADIUS_MS = 2, 3  # how wide the network's peaks are
_NEARBY_MS = 30  # a landmark further off is another event, not the same one mistimed
_ONE_BURST_MS = 8  # a mean that reached further back could fall between a click and the burst
_CONFIDENCE_TEMPERATURE = 2.5  # makes confidence match the share of manual labels that agree


class Release(NamedTuple):
    """The frames of the likeliest pair, their exact times, and two probabilities.

    `identified` is that of these being the right events, and `precise` that of their distance
    then being within tolerance.
    """

    burst: int
    onset: int
    exact_burst: float
    exact_onset: float
    identified: float
    precise: float


def find_release(scores: Frames, stop: int, vowel: int, end: int) -> Release:
    """The burst and onset, chosen as a pair near an aligner's stop, vowel and vowel's end."""
    bursts, onsets = _search_places(stop, vowel, end, len(scores))
    released = _RELEASE_WEIGHT * np.cumsum(-np.logaddexp(0, -scores[:, RELEASE]))
    outside = np.maximum(stop - _SLACK_BEFORE_MS - bursts, 0)
    outside += np.maximum(bursts - vowel - _SLACK_AFTER_MS, 0)
    burst_scores = scores[bursts, BURST] - released[bursts] - 0.5 * (outside / _OUTSIDE_SD_MS) ** 2
    surprise = (onsets - vowel) / np.where(onsets > vowel, _LATE_ONSET_SPREAD, 1) / BOUNDARY_SD_MS
    onset_scores = scores[onsets, VOWEL_ONSET] + released[onsets] - 0.5 * surprise**2
    burst_odds, onset_odds = softmax(burst_scores), softmax(onset_scores)
    by_frame = np.zeros(len(scores) + MAX_LAG_MS)
    by_frame[onsets] = onset_odds
    # (bursts, lags): the odds of an onset at each possible lag, from 1 ms up.
    later = framed(by_frame[bursts[0] + 1 :], MAX_LAG_MS, 1)[: len(bursts)]
    by_burst = burst_odds * np.einsum("bl->b", later)
    burst = peak(bursts, by_burst, _BURST_RADIUS_MS)
    near = np.abs(bursts - burst) <= 2 * _BURST_RADIUS_MS
    lags = onsets - bursts[near, None]
    given_burst = burst_odds[near] @ ((lags > 0) & (lags <= MAX_LAG_MS)) * onset_odds
    onset = max(peak(onsets, given_burst, _ONSET_RADIUS_MS), burst + 1)
    similar = later[:, max(onset - burst - 1 - _NEARBY_MS, 0) : onset - burst + _NEARBY_MS]
    identified = float(burst_odds @ np.einsum("bl->b", similar) / by_burst.sum())
    exact_burst, exact_onset, precise = _refined(scores, burst, onset)
    return Release(burst, onset, exact_burst, exact_onset, identified, precise)


def _search_places(stop: int, vowel: int, end: int, count: int) -> tuple[Places, Places]:
    least, most = _BURST_BEFORE_VOWEL_MS
    first = max(min(stop - _BURST_BEFORE_STOP_MS, vowel - least), vowel - most)
    least, most = _ONSET_AFTER_VOWEL_MS
    last = min(max(end + _ONSET_AFTER_END_MS, vowel + least), vowel + most)
    return (
        places_between(first, vowel + _BURST_AFTER_VOWEL_MS, count - _ROOM_AFTER_BURST_MS),
        places_between(vowel - _ONSET_BEFORE_VOWEL_MS, last, count - _ROOM_AFTER_ONSET_MS),
    )


def _refined(scores: Frames, burst: int, onset: int) -> tuple[float, float, float]:
    """The pair's local posterior means, and the probability of a distance within tolerance.

    In doubt, labellers take the first trace of a burst and the first clear period, so a mean
    replaces the peak only where it lengthens the release.
    """
    bursts = places_between(burst - _ONE_BURST_MS, min(burst + _NEARBY_MS, onset), len(scores))
    onsets = places_between(max(onset - _NEARBY_MS, burst + 1), onset + _NEARBY_MS, len(scores))
    burst_scores, onset_scores = scores[bursts, BURST], scores[onsets, VOWEL_ONSET]
    mean_burst = round(float(bursts @ softmax(burst_scores / TEMPERATURE)), 1)
    mean_onset = round(float(onsets @ softmax(onset_scores / TEMPERATURE)), 1)
    mean_burst, mean_onset = min(mean_burst, burst), max(mean_onset, onset)
    pairs = softmax((burst_scores[:, None] + onset_scores) / _CONFIDENCE_TEMPERATURE)
    close = np.abs(onsets - bursts[:, None] - (mean_onset - mean_burst)) <= TOLERANCE_MS
    return mean_burst, mean_onset, float(pairs[close].sum())
