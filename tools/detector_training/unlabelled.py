"""Examples from speech that nobody labelled: the aligner's vowel ends, and a model's VOT."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from cuetrade.audio import Samples
from cuetrade.cues import status
from cuetrade.cues.candidates import Contrast, find_candidates
from cuetrade.cues.detector.detection import analyse, detect
from cuetrade.cues.detector.landmarks import Detection, Hint, search_span
from cuetrade.cues.detector.network import BURST, PREVOICING, VOWEL_END, VOWEL_ONSET, Weights
from cuetrade.cues.measurer import read_around
from cuetrade.cues.stops import stop_hint
from cuetrade.phones.ipa import is_vowel, manner
from cuetrade.records import Utterance
from cuetrade.storage.utterances import read_utterances
from detector_training.example import ABSENT, Example, Marks
from detector_training.filters import Array, low_power_by_ms

_STOPS = Contrast(dict.fromkeys("bdɡ", "voiced") | dict.fromkeys("ptk", "voiceless"), "any")
_AGREEMENT_S = 0.004
_BURST_SMEAR_MS = 10  # a window this close to the burst holds some of it


class Stop(NamedTuple):
    samples: Samples
    start_s: float
    hint: Hint
    voiceless: bool
    after_pause: bool


def aligned_utterances(run: Path) -> list[Utterance]:
    """The training speech of a `results/<name>` folder in which `align` has run."""
    utterances = read_utterances(*(run / "work/aligned").glob("*.jsonl.gz"))
    return [u for u in utterances if u.phones and not u.mismatched and u.split != "test"]


def vowel_ends(utterances: Sequence[Utterance], count: int, rng: Generator) -> Iterator[Example]:
    """Ends as the aligner put them: rough, but in every context, and without a common bias."""
    ends = [
        (utterance, vowel.end_s, manner(after.label) if after.start_s <= vowel.end_s else None)
        for utterance in utterances
        for vowel, after in pairwise(utterance.phones)
        if is_vowel(vowel.label) and vowel.end_s - vowel.start_s > 0.05
    ]
    for place in rng.choice(len(ends), count, replace=count > len(ends)):
        utterance, end_s, following = ends[place]
        samples, start_s = read_around(utterance, end_s - 0.5, end_s + 0.3)
        blur_ms = 8 if following in ("liquid", "glide", "vowel", None) else 4
        yield Example(samples, {VOWEL_END: 1000 * (end_s - start_s)}, blur_ms={VOWEL_END: blur_ms})


def read_stops(utterances: Sequence[Utterance]) -> Iterator[Stop]:
    """Every stop before a vowel, with enough sound around it for a training window."""
    for utterance in utterances:
        for candidate in find_candidates(utterance, _STOPS):
            if not candidate.before_vowel:
                continue
            first_s, last_s = search_span(hint := stop_hint(candidate))
            samples, start_s = read_around(utterance, first_s - 0.35, last_s + 0.1)
            voiceless = candidate.category == "voiceless"
            yield Stop(samples, start_s, hint, voiceless, candidate.preceding_phone is None)


def model_labelled(stops: Iterable[Stop], weights: Weights) -> Iterator[Example]:
    """Stops whose landmarks the model finds a second time with the polarity inverted."""
    for stop in stops:
        found, again = (
            detect(analyse(samples, stop.start_s, stop.hint, weights), weights)
            for samples in (stop.samples, -stop.samples)
        )
        apart_s = max(
            abs(found.landmarks.burst_s - again.landmarks.burst_s),
            abs(found.landmarks.vowel_onset_s - again.landmarks.vowel_onset_s),
        )
        if found.status in (*status.USABLE, status.UNCLEAR_VOICING) and apart_s < _AGREEMENT_S:
            yield _example(stop, found, again)


def _example(stop: Stop, found: Detection, again: Detection) -> Example:
    lead_ms, burst_ms, onset_ms, end_ms = (
        None if a is None or b is None else 1000 * ((a + b) / 2 - stop.start_s)
        for a, b in zip(found.landmarks, again.landmarks, strict=True)
    )
    assert burst_ms is not None and onset_ms is not None and end_ms is not None  # as it is usable
    previous_end_ms = 1000 * ((stop.hint.previous_end_s or 0) - stop.start_s)
    closure_ms = min(max(previous_end_ms, burst_ms - 230), burst_ms - 20)
    voice_bar_ms = _voice_bar_ms(stop.samples, round(burst_ms), round(onset_ms))
    marks: Marks = {BURST: burst_ms, VOWEL_ONSET: onset_ms}
    voicing = [(onset_ms, min(onset_ms + 50, end_ms), True)]
    if onset_ms - burst_ms > 25:
        voicing.append((burst_ms, onset_ms, False))
    # What is known of the language corrects the model: /p t k/ are not prevoiced.
    if stop.voiceless:
        marks[PREVOICING] = ABSENT
        if stop.after_pause:
            voicing.append((max(previous_end_ms + 80, burst_ms - 200), burst_ms, False))
        elif voice_bar_ms == 0:
            voicing.append((burst_ms - 15, burst_ms, False))
    elif found.status == again.status == status.CARRIED_OVER:
        marks[PREVOICING] = ABSENT
        voicing.append((closure_ms, burst_ms - 5, True))
    elif lead_ms is not None:
        marks[PREVOICING] = lead_ms
        voicing.append((lead_ms, (lead_ms + 3 * burst_ms) / 4, True))
    elif voice_bar_ms > 0:  # in /b d ɡ/ it is voicing, though the model took it for an echo
        voicing.append((max(burst_ms - voice_bar_ms, closure_ms - 30), burst_ms - 5, True))
    elif found.landmarks.vot_ms > 0 and min(found.confidence, again.confidence) > 0.7:
        marks[PREVOICING] = ABSENT
    return Example(stop.samples, marks, {PREVOICING: 2.5, VOWEL_ONSET: 1.2}, voicing)


def _voice_bar_ms(samples: Array, burst_ms: int, onset_ms: int) -> int:
    """For how long before the burst the lowest band is near the vowel's level, and above noise."""
    power = low_power_by_ms(samples)
    floor = max(power[onset_ms : onset_ms + 50].max() / 300, 4 * np.quantile(power, 0.02))
    before = power[: burst_ms - _BURST_SMEAR_MS][::-1]
    length_ms = int(np.argmin(before > floor))
    return length_ms + _BURST_SMEAR_MS if length_ms > _BURST_SMEAR_MS else 0
