"""A labelled stretch of audio."""

from dataclasses import dataclass, field, replace
from typing import Final

import numpy as np
from numpy.random import Generator

from cuetrade.cues.detector.features import HOP
from cuetrade.cues.detector.network import (
    BURST,
    VOWEL_ONSET,
)
from detector_training.filters import gain, log_uniform

_SHORTEST_DOUBLED_LAG_MS = 18  # a copy of a shorter release would hold voicing
Marks = dict[int, float | None]
ABSENT: Final = None  # the label of a landmark that the token is known to lack


@dataclass
class Example:
    """Times are in ms from the first sample. A landmark missing from `marks` is unknown."""

    samples: np.ndarray
    marks: Marks
    blur_ms: dict[int, float] = field(default_factory=dict)  # for labels known only roughly
    voicing: list[tuple[float, float, bool]] = field(default_factory=list)


def with_double_burst(example: Example, rng: Generator) -> Example:
    """A real stop whose burst is also heard a little earlier, where it is then labelled."""
    burst_ms, onset_ms = example.marks.get(BURST), example.marks.get(VOWEL_ONSET)
    if burst_ms is None or onset_ms is None or onset_ms - burst_ms < _SHORTEST_DOUBLED_LAG_MS:
        return example
    first, gap_ms = round((burst_ms - 0.5) * HOP), rng.integers(4, 30)
    burst = example.samples[first : first + 10 * HOP]
    fading = np.exp(-np.arange(len(burst)) / HOP / log_uniform(1.5, 8, rng))
    samples = example.samples.copy()
    samples[first - gap_ms * HOP :][: len(burst)] += (burst - burst[0]) * fading * gain(-10, 4, rng)
    return replace(example, samples=samples, marks=example.marks | {BURST: burst_ms - gap_ms})
