"""The preset `robust`: the same mixtures, taught so that they settle on the true categories.

A cue whose categories overlap has one mode, so its own mixture cannot tell it from a useless cue.
Learning therefore has two phases, neither of which sees a label:

1. Discovery. Each cue's own mixture competes down to as many categories as the cue has modes.
2. Sharing. All cues adopt the categories of the most reliable one, split any that has two modes,
   and go on learning with one posterior for each trial, so that strong cues teach weak ones.

Each function yields the same models after every block of trials, with the number of trials so far.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.learners.exposure import BLOCK_TRIALS, Exposure
from cuetrade.weighting.learners.mixtures import MIN_SIGMA, Rule
from cuetrade.weighting.learners.paper import untrained
from cuetrade.weighting.learners.resolution import Resolution
from cuetrade.weighting.learners.starting import merge_unsupported, starting_categories
from cuetrade.weighting.learners.training_sets import EPOCH_TRIALS
from cuetrade.weighting.models import CueWeightingModels, MultidimensionalModels

DISCOVERY_TRIALS = 8000
TRIALS = 20_000
DISCOVERY = Rule(rate=0.025, phi_rate=0.0075, natural=True, dead_phi=0.002)
# Above this rate times the number of cues, noise makes a learned correlation matrix singular.
MAX_RATE_BY_CUES = 0.16
MIN_SHARED_PHI = 0.02  # the paper's 0.1 would not let a learner have ten categories


def learn_cue_weighting(
    exposure: Exposure, resolution: Resolution, rng: np.random.Generator
) -> Iterator[tuple[int, CueWeightingModels]]:
    models = untrained(exposure, rng)
    for elapsed, trials, min_sigma in _blurred(exposure, resolution, rng):
        models.learn(trials, DISCOVERY, min_sigma)
        yield elapsed, models
    categories, guessed = starting_categories(models, exposure, resolution, correlated=False)
    models.share(categories)
    min_sigma = np.full(exposure.low.shape, MIN_SIGMA)
    for elapsed, trials in exposure.blocks(DISCOVERY_TRIALS):
        models.learn(trials, _settling(elapsed), min_sigma)
        if elapsed == len(exposure.trials):
            merge_unsupported(categories, guessed, exposure, resolution)
        yield elapsed, models


def learn_multidimensional(
    exposure: Exposure, resolution: Resolution, rng: np.random.Generator
) -> Iterator[tuple[int, MultidimensionalModels]]:
    discovery = untrained(exposure, rng)
    for _, trials, min_sigma in _blurred(exposure, resolution, rng):
        discovery.own.learn(trials.reshape(len(trials), 1, -1), DISCOVERY, min_sigma.ravel())
    categories, guessed = starting_categories(discovery, exposure, resolution, correlated=True)
    models = MultidimensionalModels(exposure.frame, categories)
    for elapsed, trials in exposure.blocks(DISCOVERY_TRIALS):
        rule = _settling(elapsed)
        fastest = MAX_RATE_BY_CUES / trials.shape[1]
        categories.learn(trials, replace(rule, rate=min(rule.rate, fastest)))
        if elapsed == len(exposure.trials):
            merge_unsupported(categories, guessed, exposure, resolution)
        yield elapsed, models


def _blurred(
    exposure: Exposure, resolution: Resolution, rng: np.random.Generator
) -> Iterator[tuple[int, Floats, Floats]]:
    """The discovery trials with a little noise, and the narrowest σ that the data can support.

    Both follow the bandwidth of a density estimate, so that neither the clumps of a small sample
    nor the steps of rounded values pass for categories. The last block is sharper, so that the
    survivors take their true widths before the cues are compared.
    """
    step = 0.8 * resolution.rounding / exposure.frame.sd
    for elapsed, trials in exposure.blocks(0, DISCOVERY_TRIALS):
        bandwidth = np.maximum(resolution.tokens**-0.2 if elapsed < DISCOVERY_TRIALS else 0.1, step)
        noise = rng.standard_normal((len(trials), 1, 1)) * bandwidth / 2
        yield elapsed, trials + noise, bandwidth


def _settling(elapsed: int) -> Rule:
    """An epoch at full speed, and then rates that fall as 1/t, which average over the trials.

    Competition is gentle now, or it would merge categories that overlap.
    """
    shared = elapsed - DISCOVERY_TRIALS
    rate = 4 / max(shared - EPOCH_TRIALS, BLOCK_TRIALS / 2)
    return Rule(rate=rate, phi_rate=1 / shared, natural=True)
