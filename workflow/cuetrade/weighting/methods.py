"""The four ways of weighting cues, and the two learners behind one call."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.learners import paper, robust
from cuetrade.weighting.learners.exposure import expose
from cuetrade.weighting.learners.learned import Learners
from cuetrade.weighting.learners.resolution import Resolution
from cuetrade.weighting.learners.training_sets import TrainingSets

LEARNERS = ("online", "multidimensional")
METHODS = (*LEARNERS, "labelled", "logistic")
PRESETS = ("robust", "paper")
# Of each category. Below 10 an SD is a guess, and below 25 chance gaps look like categories.
MIN_TOKENS = {"online": 25, "multidimensional": 25, "labelled": 10, "logistic": 10}


@dataclass(frozen=True)
class Methods:
    preset: str = "robust"
    polarity: Floats | None = None  # for each cue: +1, -1, or 0 to learn it

    def fit(self, method: str, sets: TrainingSets, rng: np.random.Generator) -> Learners:
        return deque(self.learn(method, sets, rng), maxlen=1)[0][1]

    def learn(
        self, method: str, sets: TrainingSets, rng: np.random.Generator
    ) -> Iterator[tuple[int, Learners]]:
        """The same models after every block of trials, with the number of trials so far."""
        exposure = expose(sets, self.trials(method), self.polarity, rng)
        if self.preset == "paper":
            taught = (
                paper.learn_cue_weighting if method == "online" else paper.learn_multidimensional
            )
            return taught(exposure, rng)
        learn = robust.learn_cue_weighting if method == "online" else robust.learn_multidimensional
        return learn(exposure, Resolution.of(sets), rng)

    def trials(self, method: str) -> int:
        if self.preset == "robust":
            return robust.TRIALS
        return paper.CUE_WEIGHTING_TRIALS if method == "online" else paper.MULTIDIMENSIONAL_TRIALS
