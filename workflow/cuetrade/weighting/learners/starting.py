"""The categories that all cues start to share, once each has had its own mixture."""

import numpy as np
from numpy.typing import NDArray

from cuetrade.weighting.gaussians import Gaussians, softmax
from cuetrade.weighting.learners.exposure import Exposure, first_component
from cuetrade.weighting.learners.mixtures import CATEGORY_PHI, Mixtures
from cuetrade.weighting.learners.resolution import Resolution
from cuetrade.weighting.learners.splitting import refine
from cuetrade.weighting.learners.training_sets import EPOCH_TRIALS
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.models import CueWeightingModels

GUESSED_MEAN = 0.7  # of either guessed category, in SDs along the first principal component


def starting_categories(
    models: CueWeightingModels, exposure: Exposure, resolution: Resolution, *, correlated: bool
) -> tuple[Mixtures, NDArray[np.bool_]]:
    """The categories of each model's most reliable cue, and which models had to guess instead.

    Every speaker makes a contrast, so modes that only tell speakers apart, as those of f0 often
    do, are passed over. If no cue has modes, the guess is a split of the first principal component.
    """
    own, (cues, count) = models.own, exposure.low.shape
    found = np.where(resolution.marks_speakers, 1, models.own_categories())
    leader = np.where(found > 1, models.current_weights(), -1).argmax(axis=0)
    guessed = found.max(axis=0) < 2
    sample = np.moveaxis(exposure.standardised(0, EPOCH_TRIALS), 2, 0)
    loadings = first_component(sample.mT @ sample / EPOCH_TRIALS)

    start = Mixtures.at(np.zeros((max(found.max(), 2), cues, count)), correlated=correlated)
    start.sigma[:], start.phi[:] = 1, 0
    for model, cue in enumerate(leader):
        if guessed[model]:
            means = np.outer([-GUESSED_MEAN, GUESSED_MEAN], loadings[:, model].clip(-1, 1))
            start.mu[:2, :, model], start.sigma[:2, :, model] = means, np.sqrt(1 - means**2)
            start.phi[:2, model] = 1
        else:
            source = cue * count + model
            chosen = np.flatnonzero(own.phi[:, source] > CATEGORY_PHI)
            start.mu[: len(chosen), cue, model] = own.mu[chosen, 0, source]
            start.sigma[: len(chosen), cue, model] = own.sigma[chosen, 0, source]
            start.phi[: len(chosen), model] = own.phi[chosen, source]
    start.phi /= start.phi.sum(axis=0)
    return _with_splits(start, guessed, leader, exposure, resolution)


def _with_splits(
    start: Mixtures,
    guessed: NDArray[np.bool_],
    leader: Codes,
    exposure: Exposure,
    resolution: Resolution,
) -> tuple[Mixtures, NDArray[np.bool_]]:
    """Split the categories that have two modes, once for all the models that start alike."""
    trials, counts = exposure.standardised(0, EPOCH_TRIALS), start.categories(0)
    kinds = np.unique(np.c_[np.where(guessed, -1, leader), counts], axis=0, return_inverse=True)[1]
    # Noise of the rounding's size keeps its steps from passing for modes.
    steps = (resolution.rounding / exposure.frame.sd)[:, 0]
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, trials.shape[:2]) * steps
    for kind in range(kinds.max() + 1):
        alike = np.flatnonzero(kinds == kind)
        model, values = alike[0], trials[..., alike[0]] + noise
        posteriors = softmax(start.only(model).log_likelihoods(values[..., None])[..., 0])
        memberships = posteriors[:, : counts[model]]
        if (shared := ~resolution.marks_speakers[:, 0]).any():
            memberships = refine(values[:, shared], memberships, resolution.tokens[model])
        if memberships.shape[1] > counts[model]:
            found = Gaussians.of(values, memberships)
            start = start.with_categories(alike, found.means[0], found.sds[0], found.sizes[0])
            guessed[alike] = False
    return start, guessed


def merge_unsupported(
    mixture: Mixtures, guessed: NDArray[np.bool_], exposure: Exposure, resolution: Resolution
) -> None:
    """Leave one category where a guessed pair fits no better than one Gaussian, by the BIC."""
    if not guessed.any():
        return
    trials = exposure.standardised(0, EPOCH_TRIALS)
    cues = trials.shape[1]
    pair = np.logaddexp.reduce(mixture.log_likelihoods(trials), axis=1).mean(axis=0)
    single = -cues * (1 + np.log(2 * np.pi)) / 2
    parameters = 2 * cues + 1
    covariance = np.einsum("tcm,tdm->mcd", trials, trials) / len(trials)
    if mixture.correlated:
        parameters += cues * (cues - 1) // 2
    else:
        covariance *= np.eye(cues)
    single -= np.linalg.slogdet(covariance)[1] / 2
    supported = 2 * resolution.tokens * (pair - single) > parameters * np.log(resolution.tokens)
    mixture.phi[:, guessed & ~supported] = np.eye(len(mixture.phi), 1)
