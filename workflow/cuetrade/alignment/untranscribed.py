"""Speech that is none of an utterance's words, and so must not be taken for a pause."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cuetrade.alignment.evidence import Evidence
from cuetrade.alignment.sound_classes import ANY_SPEECH, SILENCE, STOPS, VOWELS
from cuetrade.records import UNKNOWN_PHONE, Segment

_MIN_VOWEL_ROWS = 2  # a breath, a click or prevoicing has no vowel
_CLOSURE_ROWS = 6  # a silence no longer than this does not end a stretch of speech
_MIN_ROWS = 4  # less is a word's own edge
_IS_CLOSED, _IS_VOWEL = (np.isin(range(ANY_SPEECH), own) for own in ([SILENCE, *STOPS], VOWELS))


def untranscribed_speech(evidence: Evidence, words: Iterable[slice]) -> tuple[Segment, ...]:
    """Outside the words' rows. It ends where a stop's closure begins, which may be a word's."""
    best = evidence.scores[:, :ANY_SPEECH].argmax(axis=1)
    speech = best != SILENCE
    for start, end in _spans(~speech):
        speech[start:end] = start > 0 and end < len(speech) and end - start <= _CLOSURE_ROWS
    for rows in words:
        speech[rows] = False
    is_open, is_vowel = ~_IS_CLOSED[best], _IS_VOWEL[best] & evidence.audible
    spans = []
    for start, end in _spans(speech):
        sounding, vowels = (best[start:end] != SILENCE).sum(), is_vowel[start:end].sum()
        if sounding >= _MIN_ROWS and vowels >= _MIN_VOWEL_ROWS:
            last = start + np.flatnonzero(is_open[start:end])[-1]
            spans.append(Segment(UNKNOWN_PHONE, evidence.time_s(start), evidence.time_s(last + 1)))
    return tuple(spans)


def _spans(rows: NDArray[np.bool_]) -> NDArray[np.intp]:
    """(spans, 2): where each run of true rows starts and ends."""
    return np.flatnonzero(np.diff(rows, prepend=False, append=False)).reshape(-1, 2)
