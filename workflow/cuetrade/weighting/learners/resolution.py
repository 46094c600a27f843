"""What a training set can and cannot show about categories."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cuetrade.statistics import Floats
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.mixed_model import Codes


@dataclass(frozen=True)
class Resolution:
    tokens: Floats  # (model): the effective number, smaller if some are presented more often
    rounding: Floats  # (cue, model): the usual gap between distinct values, in the cue's units
    marks_speakers: NDArray[np.bool_]  # (cue, 1): it varies more between speakers than within

    @classmethod
    def of(cls, sets: TrainingSets) -> "Resolution":
        first = sets.by_model[0]
        gaps = np.array([np.median(np.diff(np.unique(cue))) for cue in first.T])
        within = _variance_within(first, sets.speakers)
        tokens = 1 / (sets.shares**2).sum(axis=1)
        return cls(tokens, gaps[:, None], (within < first.var(axis=0) / 2)[:, None])


def _variance_within(values: Floats, speakers: Codes | None) -> Floats:
    if speakers is None or len(np.unique(speakers)) > len(values) / 2:
        return np.asarray(values.var(axis=0))
    sizes = np.bincount(speakers)
    sums = np.array([np.bincount(speakers, cue) for cue in values.T]).T
    residuals = values - sums[speakers] / sizes[speakers, None]
    return np.asarray((residuals**2).sum(axis=0) / (len(values) - np.count_nonzero(sizes)))
