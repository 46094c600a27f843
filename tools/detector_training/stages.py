"""The three stages of training, and the windows that each learns from."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from cuetrade.cues.detector.network import Weights
from cuetrade.records import Utterance
from detector_training import labelled, unlabelled
from detector_training.example import Example, with_double_burst
from detector_training.fitting import Sources, fit, initial_weights
from detector_training.syllables import synthesise
from detector_training.windows import Windows, joined, windows

SYLLABLES = 16_000
VOWEL_ENDS_PER_RUN = 2000
DOUBLED_SHARE = 0.1  # of the real stops' windows, which get a second burst


class ManualWindows(NamedTuple):
    autovot: Windows
    deepvot: Windows


class Training:
    """`scale` multiplies every count of steps, examples and copies: a trial takes a small one."""

    def __init__(
        self, data: Path, corpora: Sequence[Sequence[Utterance]], rng: Generator, scale: float
    ) -> None:
        self.data, self.rng, self.scale = data, rng, scale
        self.stops = [stop for corpus in corpora for stop in unlabelled.read_stops(corpus)]
        self.syllables = windows((synthesise(rng) for _ in range(self._scaled(SYLLABLES))), rng)
        words = labelled.hillenbrand(data)
        examples = map(labelled.hillenbrand_example, words[~words.held_out].itertuples())
        self.vowels = windows(examples, rng, copies=self._scaled(4))
        count = self._scaled(VOWEL_ENDS_PER_RUN)
        self.ends = joined(windows(unlabelled.vowel_ends(c, count, rng), rng) for c in corpora)

    def pretrain(self) -> Weights:
        """A network that has met no manual VOT label, so that every fold can start from it."""
        sources = [(self.syllables, 18), (self.vowels, 2), (self.ends, 4)]
        base = self._fit(initial_weights(self.rng), sources, steps=4000, rate=0.012)
        taught = self.taught_windows(base)
        sources = [(self.syllables, 11), (self.vowels, 2), (self.ends, 3), (taught, 8)]
        return self._fit(base, sources, steps=6000, rate=0.008)

    def learn_conventions(self, base: Weights, manual: Iterable[ManualWindows]) -> Weights:
        """A teacher, who marks stops as the labellers of these folds do."""
        autovot, deepvot = map(joined, zip(*manual, strict=True))
        sources = [(self.syllables, 11), (self.vowels, 1), (self.ends, 2)]
        return self._fit(base, [*sources, (autovot, 6), (deepvot, 4)], steps=300, rate=0.004)

    def generalise(
        self, teacher: Weights, manual: Iterable[ManualWindows], taught: Windows
    ) -> Weights:
        """A detector that has met the conventions in many more voices, labelled by teachers."""
        autovot, deepvot = map(joined, zip(*manual, strict=True))
        sources = [(self.syllables, 7), (self.vowels, 2), (self.ends, 3)]
        sources += [(autovot, 2), (deepvot, 2), (taught, 8)]
        return self._fit(teacher, sources, steps=3000, rate=0.005)

    def manual_windows(self, fold: int) -> ManualWindows:
        lags, stops = labelled.autovot(self.data), labelled.deepvot(self.data)
        stops = stops[(stops.fold == fold) & ~stops.id.isin(labelled.VISIBLY_PREVOICED)]
        repeated = [*stops.itertuples()] * self._scaled(24)
        padded = (labelled.deepvot_example(stop, self.rng) for stop in repeated)
        examples = map(labelled.autovot_example, lags[lags.fold == fold].itertuples())
        return ManualWindows(self._stop_windows(examples, 32), self._stop_windows(padded, 1))

    def taught_windows(self, teacher: Weights) -> Windows:
        examples = list(unlabelled.model_labelled(self.stops, teacher))
        print(f"The model labelled {len(examples)} of {len(self.stops)} stops", flush=True)
        if not examples:
            raise SystemExit("That leaves nothing to learn from: give more speech, or more steps.")
        return self._stop_windows(examples, copies=3)

    def _stop_windows(self, examples: Iterable[Example], copies: int) -> Windows:
        varied = (
            with_double_burst(example, self.rng) if self.rng.random() < DOUBLED_SHARE else example
            for example in examples
            for _ in range(self._scaled(copies))
        )
        return windows(varied, self.rng)

    def _fit(self, weights: Weights, sources: Sources, *, steps: int, rate: float) -> Weights:
        return fit(weights, sources, steps=self._scaled(steps), rate=rate, rng=self.rng)

    def _scaled(self, count: int) -> int:
        return math.ceil(count * self.scale)
