"""How the learners got there: their weights, categories and boundary over the trials."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.continuum import Continuum
from cuetrade.weighting.learners.learned import Learners
from cuetrade.weighting.learners.robust import MIN_SHARED_PHI
from cuetrade.weighting.models import Counts, CueWeightingModels

Row = tuple[Any, ...]


@dataclass
class History:
    """Rows of `trajectories.csv` and `categories.csv`."""

    cues: tuple[str, ...]
    seen: np.ndarray  # (cue): those that the learners are given
    continuum: Continuum  # of the first two categories
    follows_trials: bool = False
    trajectories: list[Row] = field(default_factory=list)
    categories: list[Row] = field(default_factory=list)

    def watch(self, method: str, learning: Iterator[tuple[int, Learners]]) -> Learners:
        """Let the runs finish, and return them."""
        for trials, runs in learning:
            if self.follows_trials and isinstance(runs, CueWeightingModels):
                self.trajectories += [(trials, *row) for row in self._state(runs)]
        self.categories += [
            (method, name, np.bincount(counts).argmax(), len(counts), (counts == 2).sum())
            for name, counts in self._categories(runs)
        ]
        return runs

    @property
    def _names(self) -> list[str]:
        return [cue for cue, seen in zip(self.cues, self.seen, strict=True) if seen]

    def _state(self, runs: CueWeightingModels) -> Iterator[Row]:
        for cue, weights in zip(self._names, runs.current_weights(), strict=True):
            yield "weight", cue, *_spread(weights)
        for name, counts in self._categories(runs):
            yield "categories", name, *_spread(counts)
        along = self.cues[self.continuum.along]
        neutral = self.continuum.neutral[self.seen]
        continuum = replace(self.continuum, along=self._names.index(along), neutral=neutral)
        yield "boundary", along, *_spread(continuum.boundary(runs))

    def _categories(self, runs: Learners) -> Iterator[tuple[str, Counts]]:
        if not isinstance(runs, CueWeightingModels):
            yield "shared", runs.mixture.categories(MIN_SHARED_PHI)
            return
        yield from zip(self._names, runs.own_categories(), strict=True)
        if runs.shared:
            yield "shared", runs.shared.categories(MIN_SHARED_PHI)
        yield "combined", runs.combined.categories()


def _spread(values: Floats | Counts) -> tuple[float, ...]:
    """The median over the runs and their 10th and 90th percentiles, if most have a value."""
    known = values[np.isfinite(values)]
    if 2 * len(known) < len(values):
        return (np.nan,) * 3
    return tuple(np.quantile(known, [0.5, 0.1, 0.9]))
