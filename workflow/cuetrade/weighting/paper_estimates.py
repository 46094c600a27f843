"""Estimates under the preset `paper`, whose learners settle nowhere and so must be run again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cuetrade.statistics import Floats, bootstrap_counts, bootstrap_margin
from cuetrade.weighting.continuum import Continuum
from cuetrade.weighting.estimates import Estimate, to_angle, weight_interval, with_margin
from cuetrade.weighting.jackknife import Factor
from cuetrade.weighting.learners.learned import RUNS
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.methods import Methods
from cuetrade.weighting.models import Models

SAME_SOLUTION = 0.15  # the largest difference of a weight between runs that agree
BATCH_MODELS = 52
BATCH_VALUES = 25_000_000


@dataclass(frozen=True)
class TypicalRun:
    """The median of several runs, as one model."""

    runs: Models

    def weights(self) -> Floats:
        weights = _median_of_most(self.runs.weights())
        return np.asarray(weights / weights.sum())[:, None]

    def log_odds(self, stimuli: Floats) -> Floats:
        """By the runs behind the weights: one that found another contrast says nothing of this."""
        distance = np.abs(self.runs.weights() - self.weights()).max(axis=0)
        typical = distance <= max(np.nanmin(distance) * 2, SAME_SOLUTION)
        return _median_of_most(self.runs.log_odds(stimuli)[:, typical])[:, None]


def _median_of_most(values: Floats) -> Floats:
    """The median over models (the last axis), or NaN where fewer than half of them have a value."""
    enough = np.isfinite(values).mean(axis=-1) >= 0.5
    median = np.full(enough.shape, np.nan)
    median[enough] = np.nanmedian(values[enough], axis=-1)
    return median


@dataclass(frozen=True)
class PaperLearner:
    method: str
    methods: Methods
    tokens: TrainingSets  # one set, with the tokens of two categories
    rng: np.random.Generator

    def typical_run(self) -> TypicalRun:
        return TypicalRun(self._fit(np.repeat(self.tokens.counts, RUNS, axis=0)))

    def estimate(
        self, continuum: Continuum, factors: list[Factor], resamples: int, unadjusted: Floats
    ) -> Estimate | None:
        """With intervals from drawing the units of all `factors` with replacement at once."""
        model = self.typical_run()
        weights = model.weights()[:, 0]
        if np.isnan(weights).any():
            return None
        batches = [self._fit(self._draw(factors, count)) for count in self._batches(resamples)]
        units = min((len(factor.keys) for factor in factors), default=len(self.tokens.values))
        margins = bootstrap_margin(np.hstack([_statistics(b, continuum) for b in batches]), units)
        cues = len(weights)
        boundary, *shifts = with_margin(_statistics(model, continuum)[cues:, 0], margins[cues:]).T
        return Estimate(
            model=model,
            resampled=" and ".join(factor.name for factor in factors) or "tokens",
            weights=weight_interval(weights, margins[:cues]),
            d_primes=np.full((3, cues), np.nan),
            unadjusted_weights=replace(self, tokens=replace(self.tokens, values=unadjusted))
            .typical_run()
            .weights()[:, 0],
            useless_levels=np.full(cues, self._useless_level(resamples)),
            boundary=boundary,
            shifts=np.reshape(shifts, (-1, 3)).T,
        )

    def _fit(self, counts: Floats) -> Models:
        return self.methods.fit(self.method, replace(self.tokens, counts=counts), self.rng)

    def _draw(self, factors: list[Factor], models: int) -> Floats:
        counts = np.ones((models, len(self.tokens.values)))
        for sets in [factor.sets for factor in factors] or [np.arange(counts.shape[1])]:
            counts *= np.array(list(bootstrap_counts(sets.max() + 1, models, self.rng)))[:, sets]
        return counts + 1e-9  # a category that was not drawn at all keeps its tokens

    def _useless_level(self, count: int) -> float:
        """The weight that an added cue of pure noise stays below 95% of the time."""
        methods, weights = replace(self.methods, polarity=None), []
        for models in self._batches(count):
            sets = replace(self.tokens, counts=np.repeat(self.tokens.counts, models, axis=0))
            noise = self.rng.standard_normal((*sets.counts.shape, 1))
            sets = replace(sets, values=np.concatenate([sets.by_model, noise], axis=2))
            weights += list(methods.fit(self.method, sets, self.rng).weights()[-1])
        known = [weight for weight in weights if np.isfinite(weight)]
        return float(np.quantile(known, 0.95, method="weibull")) if known else np.nan

    def _batches(self, count: int) -> Iterator[int]:
        tokens, cues = self.tokens.values.shape
        values = (self.methods.trials(self.method) + 5 * tokens) * (cues + 1)
        size = int(np.clip(BATCH_VALUES // values, 1, BATCH_MODELS))
        return (min(size, count - first) for first in range(0, count, size))


def _statistics(models: Models, continuum: Continuum) -> Floats:
    """For each model: its weights as angles, its boundary, and its trading relations."""
    angles = to_angle(models.weights())
    rows = np.vstack([angles, continuum.boundary(models), *continuum.shifts(models)])
    return np.where(np.isnan(angles[0]), np.nan, rows)
