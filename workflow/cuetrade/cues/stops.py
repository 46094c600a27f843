"""The landmarks of a stop before a vowel, from the detector."""

import numpy as np

from cuetrade.cues import status
from cuetrade.cues.candidates import Candidate
from cuetrade.cues.detector.detection import analyse, detect
from cuetrade.cues.detector.landmarks import Hint, Landmarks, search_span
from cuetrade.cues.detector.network import Weights
from cuetrade.cues.edges import Stretch
from cuetrade.cues.levels import levels_db
from cuetrade.cues.segments import is_clipped, is_cut_off
from cuetrade.cues.token import Measurement
from cuetrade.phones.ipa import is_voiced, manner
from cuetrade.records import Seconds

LANDMARKS = ("burst_s", "voicing_onset_s", "vowel_onset_s", "vowel_end_s")
_STEP_MS, _SMOOTHING_STEPS = 4, 9
_STEADY_DB = 11  # noise ranges over up to 8 dB in a band, and a syllable over 20 or more


def stop_hint(candidate: Candidate) -> Hint:
    """What the detector is told of an aligned stop and the vowel after it."""
    assert candidate.aligned and candidate.aligned.following
    stop, vowel = candidate.aligned.phone, candidate.aligned.following
    previous, after = candidate.aligned.previous, candidate.phone_after_vowel
    glides = after is not None and manner(after) in ("vowel", "glide", "liquid")
    hint = Hint(stop.start_s, vowel.start_s, vowel.end_s, glides_on=glides)
    if previous is None:
        return hint
    # Speech of unknown sound may be voiced, and its voicing must not be taken for the stop's.
    voiced = is_voiced(previous.label) or manner(previous.label) is None
    return hint._replace(previous_end_s=previous.end_s, previous_voiced=voiced)


def locate_stop(
    audio: Stretch, hint: Hint, weights: Weights, last_s: Seconds | None = None
) -> Measurement:
    """The landmarks in a recording that ends at `last_s`, if that is known."""
    if _is_steady(audio, hint, last_s):  # the network's input is scaled, so noise seems loud
        return Measurement(status.NO_SOUND, 0.0)
    found = detect(analyse(audio.samples, audio.start_s, hint, weights), weights)
    marks, outcome, confidence = found.landmarks, found.status, round(float(found.confidence), 3)
    if outcome not in status.TIMED:
        return Measurement(outcome, confidence)
    vowel_s = marks.vowel_onset_s, marks.vowel_end_s
    vowel = audio.between(*vowel_s)
    if not np.diff(vowel).any():  # muted, as for anonymity
        return Measurement(status.NO_VOICING, 0.0)
    first_s = min(marks.burst_s, marks.voicing_onset_s)
    end_s = max(hint.vowel_end_s, marks.vowel_end_s)
    if is_clipped(vowel):
        outcome = status.CLIPPED
    elif last_s is not None and is_cut_off(audio, first_s, vowel_s, end_s, last_s):
        outcome = status.CUT_OFF
    return Measurement(outcome, confidence, named_landmarks(marks))


def _is_steady(audio: Stretch, hint: Hint, last_s: Seconds | None) -> bool:
    start_s, end_s = search_span(hint)
    samples = audio.between(max(start_s, 0), min(end_s, last_s or end_s))
    level_db = levels_db(samples, _STEP_MS * _SMOOTHING_STEPS, _STEP_MS)
    inner_db = level_db[_SMOOTHING_STEPS:-_SMOOTHING_STEPS]
    return len(inner_db) > 0 and bool(np.ptp(inner_db, axis=0).max() < _STEADY_DB)


def named_landmarks(marks: Landmarks) -> dict[str, Seconds]:
    return {name: float(getattr(marks, name)) for name in LANDMARKS}
