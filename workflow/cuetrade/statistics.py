"""The bootstrap over independent units, such as speakers, and the intervals that it gives."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

# The fewest speakers, words or listeners that each kind of inference can generalise from.
MIN_UNITS = 4  # for Student's t, which is 4.3 with three
MIN_UNITS_TO_TEST = 6  # flipping the signs of fewer cannot reach p < 0.05
MIN_UNITS_FOR_PERCENTILES = 10  # fewer give too rough a distribution


def bootstrap_counts(units: int, resamples: int, rng: np.random.Generator) -> Iterator[Floats]:
    """For each resample, how often each unit comes up when as many are drawn with replacement."""
    for _ in range(resamples):
        yield np.bincount(rng.integers(units, size=units), minlength=units).astype(float)


def percentile_interval(resampled: ArrayLike) -> tuple[float, float]:
    """The middle 95% of a statistic's resampled values."""
    low, high = np.quantile(np.asarray(resampled), [0.025, 0.975])
    return float(low), float(high)


def bootstrap_margin(resampled: Floats, units: int) -> Floats:
    """Half of a 95% interval, from statistics (..., resample), or NaN if most are missing.

    It is Student's t times the bootstrap SE: percentiles are far too narrow with few units.
    """
    from scipy.special import stdtrit  # here, since most jobs need no SciPy

    known = np.ma.masked_invalid(resampled)
    enough = known.count(axis=-1) > max(resampled.shape[-1] / 2, 2)
    error = np.ma.filled(known.std(axis=-1, ddof=1), np.nan) * np.sqrt(units / (units - 1))
    return np.where(enough, stdtrit(units - 1, 0.975) * error, np.nan)
