"""Toscano and McMurray's two simulations, and the controls that show where their effect is from."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from cuetrade.hashing import stable_hash
from cuetrade.statistics import Floats
from cuetrade.weighting.learners import paper
from cuetrade.weighting.learners.exposure import BLOCK_TRIALS, Exposure
from cuetrade.weighting.models import (
    Frame,
    Models,
    MultidimensionalModels,
    boundaries,
    known_categories,
    with_known_categories,
)

# Table 1. Rows are voiced and voiceless; columns are VOT (ms), vowel length (ms) and F1 (Hz).
MEANS = np.array([[0.0, 188, 260], [50, 170, 300]])
SDS = np.array([[5.0, 45, 10], [10, 44, 10]])
CORRELATION = -0.045  # of VOT and vowel length within a category, in Allen and Miller (1999)
POLARITY = np.array([1.0, -1, 1])
EXEMPLARS = np.array([[0.0, 225, 240], [40, 125, 320]])

VOT_STEPS_MS = np.linspace(0, 40, 9)
VOWELS_MS = (125.0, 225.0)
SEARCHED_VOTS_MS = np.linspace(-40, 80, 241)
BATCH_MODELS = 50


@dataclass(frozen=True)
class Design:
    simulation: int
    model: str
    trials: int
    conditions: tuple[str, ...] = ("two_cues",)
    means: Floats = field(default_factory=MEANS[:, :2].copy)
    sds: Floats = field(default_factory=SDS[:, :2].copy)
    reading: paper.Reading = paper.CALIBRATED
    also_tested_at: tuple[int, ...] = ()  # numbers of trials

    @property
    def name(self) -> str:
        """The column `model` of the tables."""
        return f"{self.model}_winner" if self.reading.rule.winner_only else self.model


CUE_WEIGHTING = Design(1, "cue_weighting", paper.CUE_WEIGHTING_TRIALS)
MULTIDIMENSIONAL = Design(1, "multidimensional", paper.MULTIDIMENSIONAL_TRIALS)
THREE_CUES = Design(2, "cue_weighting", 90_000, ("f1_constant", "f1_covaried"), MEANS, SDS)
UNINFORMATIVE_VOWEL = replace(
    CUE_WEIGHTING,
    means=np.c_[MEANS[:, 0], [MEANS[:, 1].mean()] * 2],
    sds=np.c_[SDS[:, 0], [SDS[:, 1].mean()] * 2],
)


@dataclass(frozen=True)
class Outcome:
    """How a batch of models did in one condition."""

    condition: str
    trials: int
    shift_ms: Floats  # (model): NaN without a boundary
    log_odds: Floats  # (vowel length, VOT step, model), for /p/
    weights: Floats  # (cue, model): NaN if a mixture has a single category

    @property
    def kept(self) -> NDArray[np.bool_]:
        return np.asarray(np.isfinite(self.weights[0] + self.shift_ms))


def simulate(design: Design, models: int, seed: int) -> list[Outcome]:
    """Train the models and test them after `design.trials`, and after each of the others."""
    return simulate_readings(design, [design.reading], models, seed)[0]


def simulate_readings(
    design: Design, readings: Sequence[paper.Reading], models: int, seed: int
) -> list[list[Outcome]]:
    """`simulate` under each reading. They share their trials, which take long to draw."""
    tested_at = {design.trials, *design.also_tested_at}
    batches: list[list[list[Outcome]]] = [[] for _ in readings]
    for first in range(0, models, BATCH_MODELS):
        rng = np.random.default_rng(stable_hash(seed, design.simulation, design.model, first))
        exposure = expose(design, max(tested_at), min(BATCH_MODELS, models - first), rng)
        for reading, own in zip(readings, batches, strict=True):
            learning = _learning(replace(design, reading=reading), exposure, deepcopy(rng))
            own.append(
                [
                    identify(learners, condition, elapsed)
                    for elapsed, learners in learning
                    if elapsed in tested_at
                    for condition in design.conditions
                ]
            )
    return [[_joined(parts) for parts in zip(*own, strict=True)] for own in batches]


def _joined(parts: Sequence[Outcome]) -> Outcome:
    return replace(
        parts[0],
        shift_ms=np.concatenate([part.shift_ms for part in parts]),
        log_odds=np.concatenate([part.log_odds for part in parts], axis=-1),
        weights=np.concatenate([part.weights for part in parts], axis=-1),
    )


def _learning(
    design: Design, exposure: Exposure, rng: np.random.Generator
) -> Iterator[tuple[int, Models]]:
    if design.model == "multidimensional":
        return paper.learn_multidimensional(exposure, rng, design.reading)
    return paper.learn_cue_weighting(exposure, rng, design.reading)


def expose(design: Design, trials: int, models: int, rng: np.random.Generator) -> Exposure:
    """Training data. Running on past `design.trials` changes nothing up to that point."""
    values = np.empty((trials, design.means.shape[1], models))
    source = rng.spawn(1)[0]
    for first in range(0, trials, BLOCK_TRIALS):
        _draw(design, values[first : first + BLOCK_TRIALS], source)
    own = values[: design.trials]
    mean = own.mean(axis=0)
    sd = np.sqrt(np.einsum("tcm,tcm->cm", own, own) / len(own) - mean**2)
    return Exposure(values, _frame(mean, sd), own.min(axis=0), own.max(axis=0))


def _draw(design: Design, values: Floats, rng: np.random.Generator) -> None:
    rng.standard_normal(out=values)
    values[:, 1] = CORRELATION * values[:, 0] + np.sqrt(1 - CORRELATION**2) * values[:, 1]
    category = rng.integers(2, size=values[:, 0].shape)
    for cue, (means, sds) in enumerate(zip(design.means.T, design.sds.T, strict=True)):
        values[:, cue] = means.take(category) + sds.take(category) * values[:, cue]


def _frame(mean: Floats, sd: Floats) -> Frame:
    cues = len(mean)
    return Frame(mean, sd, POLARITY[:cues, None], (EXEMPLARS[:, :cues, None] - mean) / sd)


def true_model(design: Design) -> Models:
    """The model that has learned the training distributions exactly."""
    means, sds = design.means[..., None], design.sds[..., None]
    frame = _frame(means.mean(axis=0), np.sqrt(means.var(axis=0) + (sds**2).mean(axis=0)))
    if design.model == "cue_weighting":
        return with_known_categories(frame, means, sds)
    mixture = known_categories(frame, means, sds, correlated=True)
    mixture.rho[:, 1, 0] = CORRELATION
    return MultidimensionalModels(frame, mixture)


def identify(models: Models, condition: str, trials: int) -> Outcome:
    short, long = (
        boundaries(SEARCHED_VOTS_MS, models.log_odds(stimuli(condition, SEARCHED_VOTS_MS, vowel)))
        for vowel in VOWELS_MS
    )
    log_odds = np.array([models.log_odds(stimuli(condition, VOT_STEPS_MS, v)) for v in VOWELS_MS])
    return Outcome(condition, trials, long - short, log_odds, models.weights())


def stimuli(condition: str, vots_ms: Floats, vowel_ms: float) -> Floats:
    f1_hz = 240 + 2 * vots_ms if condition == "f1_covaried" else 280.0
    cues = np.column_stack(np.broadcast_arrays(vots_ms, vowel_ms, f1_hz))
    return cues[:, :2] if condition == "two_cues" else cues
