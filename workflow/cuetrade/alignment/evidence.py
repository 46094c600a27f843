"""Reads a speaker's utterances once, for both the verifier and the aligner."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.alignment.analysis import frame_power, is_loud, spectrum
from cuetrade.alignment.verifier import ROW_S, shipped_verifier
from cuetrade.audio import read_samples
from cuetrade.frontend import SAMPLE_RATE, Frames, speaker_groups
from cuetrade.records import Seconds, Utterance

LONG_S = 600
_CONTEXT_ROWS = 20  # either side, to tell whether speech runs on past the utterance
_READ_ROWS = 3000  # at a time, so that hours of samples are never held
_SPEAKER_STEPS = 600  # what her other utterances count for, beside an utterance's own loud steps
_SPEECH_CONTRAST = 1.5  # in log power: below this, an utterance's loudest steps are just noise
_AUDIBLE = 0.02  # of the usual power of speech


class Evidence(NamedTuple):
    """What an utterance's audio holds, from a little before it to a little after."""

    start_s: Seconds
    inside: slice  # the utterance's own rows
    steps: Frames  # its `spectrum`
    scores: Frames  # the verifier's, by row
    audible: NDArray[np.bool_]  # by row

    def row_at(self, time_s: Seconds) -> int:
        return min(max(round((time_s - self.start_s) / ROW_S), 0), len(self.scores))

    def time_s(self, row: int) -> Seconds:
        return round(self.start_s + ROW_S * int(row), 4)


def evidence_groups(utterances: Iterable[Utterance]) -> list[list[Utterance]]:
    """Utterances to read together. A long one stands alone, to bound the memory."""
    groups = []
    for group in speaker_groups(utterances):
        groups += [[u] for u in group if u.duration_s > LONG_S]
        groups.append([u for u in group if u.duration_s <= LONG_S])
    return list(filter(None, groups))


def gather_evidence(group: Sequence[Utterance]) -> Iterator[Evidence]:
    """For one speaker's utterances, each relative to her voice as it sounds there and elsewhere."""
    spans = list(map(_rows_around, group))
    spectra = [_spectrum(u, rows) for u, rows in zip(group, spans, strict=True)]
    speech = [steps[_is_speech(steps)] for steps in spectra]
    pooled = np.vstack(speech if any(map(len, speech)) else spectra)
    usual = _SPEAKER_STEPS * pooled.mean(axis=0, dtype=np.float64)
    for utterance, rows, steps, own in zip(group, spans, spectra, speech, strict=True):
        mean = (usual + own.sum(axis=0, dtype=np.float64)) / (_SPEAKER_STEPS + len(own))
        power = frame_power(steps - mean.astype(np.float32))
        yield Evidence(
            start_s=utterance.start_s + ROW_S * rows.start,
            inside=slice(-rows.start, _rows_in(utterance.duration_s) - rows.start),
            steps=steps,
            scores=shipped_verifier().scores(power),
            audible=power.reshape(len(rows), -1).mean(axis=1) > _AUDIBLE,
        )


def _rows_in(duration_s: Seconds) -> int:
    return max(math.ceil(round(duration_s / ROW_S, 6)), 1)


def _rows_around(utterance: Utterance) -> range:
    """Counted from the utterance's start."""
    before, after = (
        min(_CONTEXT_ROWS, max(int(room_s / ROW_S), 0))
        for room_s in (utterance.start_s, utterance.recording_s - utterance.end_s)
    )
    return range(-before, _rows_in(utterance.duration_s) + after)


def _spectrum(utterance: Utterance, rows: range) -> Frames:
    parts, row_samples = [], round(ROW_S * SAMPLE_RATE)
    for first in range(0, len(rows), _READ_ROWS):
        part = rows[first : first + _READ_ROWS]
        start_s, end_s = (utterance.start_s + ROW_S * row for row in (part.start, part.stop))
        samples = read_samples(utterance, start_s, end_s, rate=SAMPLE_RATE)
        # Resampling may give a sample more or less.
        parts.append(spectrum(np.resize(samples, len(part) * row_samples)))
    return np.vstack(parts)


def _is_speech(steps: Frames) -> NDArray[np.bool_]:
    loud, level = is_loud(steps), steps.mean(axis=1)
    return np.asarray(loud & (level[loud].mean() - level.min() > _SPEECH_CONTRAST))
