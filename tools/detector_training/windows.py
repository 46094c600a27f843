"""The arrays that the network is trained on."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from cuetrade.audio import resample
from cuetrade.cues.detector.closure import MAX_LEAD_MS
from cuetrade.cues.detector.features import HOP, extract_features
from cuetrade.cues.detector.network import (
    BURST,
    PREVOICING,
    RELEASE,
    VOICED,
    VOWEL_END,
    VOWEL_ONSET,
)
from cuetrade.frontend import SAMPLE_RATE
from detector_training.channels import record
from detector_training.example import ABSENT, Example
from detector_training.filters import Array, log_uniform

Windows = list[Array]  # fine frames, coarse frames, targets and where these are known; a row each

WINDOW_MS = 384
_RUN_IN_MS = 192  # lets earlier sound reverberate into the window, and a gate settle
_STRETCHES = (0.8, 0.85, 0.9, 0.95, 1, 1, 1, 1.05, 1.1, 1.15, 1.2)
# How far before and after a landmark no other of its kind is expected.
_REACH_MS = {BURST: (70, 90), VOWEL_ONSET: (80, 70), VOWEL_END: (70, 70)}


def windows(examples: Iterable[Example], rng: Generator, copies: int = 1) -> Windows:
    """The training arrays of all the examples, each through several channels."""
    rows = [training_arrays(example, rng) for example in examples for _ in range(copies)]
    return [np.stack(column) for column in zip(*rows, strict=True)]


def joined(sets: Iterable[Windows]) -> Windows:
    return [np.concatenate(column) for column in zip(*sets, strict=True)]


def training_arrays(example: Example, rng: Generator) -> list[Array]:
    """One window of the example at a random speed and place, through a random channel."""
    stretch = rng.choice(_STRETCHES)
    samples = resample(example.samples, SAMPLE_RATE, SAMPLE_RATE * stretch)
    known = [ms for ms in example.marks.values() if ms is not ABSENT]
    spare_ms = WINDOW_MS - stretch * (max(known) - min(known))
    if len(known) == 1 and VOWEL_END in example.marks:
        start_ms = stretch * known[0] - rng.uniform(150, 310)
    elif spare_ms > 90:
        start_ms = stretch * min(known) - rng.uniform(min(90, spare_ms / 2), spare_ms - 40)
    elif VOWEL_END in example.marks and rng.random() < (0.25 if BURST in example.marks else 0.5):
        start_ms = stretch * example.marks[VOWEL_END] - rng.uniform(220, 330)
    else:
        anchor_ms = example.marks.get(BURST) or example.marks[VOWEL_ONSET]
        start_ms = stretch * anchor_ms - rng.uniform(110, 240)
    margin = 2 * WINDOW_MS * HOP
    first = round(start_ms * HOP) + margin
    window = np.pad(samples, margin)[first - _RUN_IN_MS * HOP : first + WINDOW_MS * HOP]
    recording = record(window, rng)
    window, audible = recording.samples[_RUN_IN_MS * HOP :], recording.audible[_RUN_IN_MS:]
    if rng.random() < 0.12 and VOWEL_ONSET in example.marks:  # the recording starts just before
        silent_ms = max(stretch * min(known) - start_ms - log_uniform(4, 200, rng), 0)
        window[: round(silent_ms * HOP)], audible[: round(silent_ms)] = 0, False
    if rng.random() < 0.08:
        window[round((stretch * max(known) - start_ms + rng.uniform(30, 90)) * HOP) :] = 0
    fine, coarse = extract_features(window)
    targets = _targets(example, (np.arange(WINDOW_MS) + start_ms) / stretch, audible)
    return [array.astype(np.float16) for array in (fine, coarse, *targets)]


def _targets(example: Example, times_ms: Array, audible: Array) -> tuple[Array, Array]:
    """Each output's target in each frame, and the frames in which that target is known."""
    target, known = np.zeros((2, WINDOW_MS, RELEASE + 1))
    known_ms = {mark: ms for mark, ms in example.marks.items() if ms is not ABSENT}
    burst_ms, onset_ms = known_ms.get(BURST), known_ms.get(VOWEL_ONSET)

    def between(start_ms: float, end_ms: float) -> Array:
        return (start_ms <= times_ms) & (times_ms < end_ms)

    for mark, ms in example.marks.items():
        centre_ms = known_ms[VOWEL_ONSET] if ms is ABSENT else ms
        if mark == PREVOICING:
            opening_ms = burst_ms or known_ms[VOWEL_ONSET]
            span = min(opening_ms - MAX_LEAD_MS, centre_ms - 30), opening_ms
        else:
            span = centre_ms - _REACH_MS[mark][0], centre_ms + _REACH_MS[mark][1]
        if times_ms[8] < centre_ms < times_ms[-8]:
            known[:, mark] = between(*span)
            if ms is not ABSENT:
                blur_ms = example.blur_ms.get(mark, 0.7 if mark == BURST else 1.0)
                bump = np.exp(-0.5 * ((times_ms - ms) / blur_ms) ** 2) * known[:, mark]
                target[:, mark] = bump / bump.sum()
    if burst_ms is not None and onset_ms is not None:
        known[:, RELEASE] = between(burst_ms - 50, onset_ms + 50)
        target[:, RELEASE] = between(burst_ms, onset_ms)
    for start_ms, end_ms, voiced in example.voicing:
        known[between(start_ms, end_ms), VOICED] = 1
        target[between(start_ms, end_ms), VOICED] = voiced
    # To ask for voicing that the noise hides would teach the network to find it in noise.
    known[(target[:, VOICED] == 1) & ~audible, VOICED] = 0
    lead_ms = example.marks.get(PREVOICING)
    if lead_ms is not None:
        lead = audible[between(lead_ms, burst_ms or known_ms[VOWEL_ONSET])]
        if lead.sum() < 0.4 * len(lead):
            target[:, PREVOICING] = known[:, PREVOICING] = 0
    return target, known
