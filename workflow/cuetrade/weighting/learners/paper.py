"""The preset `paper`: Toscano and McMurray's learners, at rates calibrated to their 5 ms shift.

Each function yields the same models after every block of trials, with the number of trials so far.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cuetrade.weighting.learners.exposure import Exposure
from cuetrade.weighting.learners.mixtures import MIN_SIGMA, Mixtures, Rule
from cuetrade.weighting.models import CueWeightingModels, MultidimensionalModels

GAUSSIANS = 20
RULE = Rule(rate=0.0005, phi_rate=0.002, natural=False)
CUE_WEIGHTING_TRIALS = 70_000
MULTIDIMENSIONAL_TRIALS = 200_000


class Reading(NamedTuple):
    """One way to fill in what the paper leaves open about learning."""

    gaussians: int
    rule: Rule


CALIBRATED = Reading(GAUSSIANS, RULE)
# Footnote 1 says that the Gaussians avoided overlap, which they do if only the winner learns.
# Where they settle then hardly depends on the rate.
WINNER_ONLY = Reading(2, Rule(RULE.rate, phi_rate=0.0, natural=False, winner_only=True))


def untrained(
    exposure: Exposure, rng: np.random.Generator, gaussians: int = GAUSSIANS
) -> CueWeightingModels:
    means = exposure.random_means(gaussians, rng)
    return CueWeightingModels(
        exposure.frame,
        own=Mixtures.at(means.reshape(gaussians, 1, -1)),
        combined=Mixtures.at(rng.uniform(-2, 2, (gaussians, 1, means.shape[2]))),
    )


def learn_cue_weighting(
    exposure: Exposure, rng: np.random.Generator, reading: Reading = CALIBRATED
) -> Iterator[tuple[int, CueWeightingModels]]:
    models = untrained(exposure, rng, reading.gaussians)
    min_sigma = np.full(exposure.low.shape, MIN_SIGMA)
    for elapsed, trials in exposure.blocks():
        models.learn(trials, reading.rule, min_sigma)
        yield elapsed, models


def learn_multidimensional(
    exposure: Exposure, rng: np.random.Generator, reading: Reading = CALIBRATED
) -> Iterator[tuple[int, MultidimensionalModels]]:
    mixture = Mixtures.at(exposure.random_means(reading.gaussians, rng), correlated=True)
    models = MultidimensionalModels(exposure.frame, mixture)
    for elapsed, trials in exposure.blocks():
        mixture.learn(trials, reading.rule)
        yield elapsed, models
