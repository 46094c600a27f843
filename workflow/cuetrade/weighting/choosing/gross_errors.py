"""Values that no speaker, context or category explains, such as an octave error in f0."""

import numpy as np
import pandas as pd

FENCE_IQRS = 4  # beyond a quartile: 6 SDs from the mean of a Gaussian
SURE_TOKENS = 30  # with fewer of every kind, quartiles can lie close together by chance
MIN_LEVEL_TOKENS = 5  # in a speaker or context whose median is trusted


def far_out(values: pd.Series, kinds: pd.Series, contexts: list[pd.Series]) -> pd.Series:
    """Beyond the fences of every kind of token, once speaker and context are allowed for.

    So a token that looks like another category stays, and so does a rare vowel's F1.
    """
    centres = values.groupby(kinds).transform("median")
    residuals = values - centres
    for context in contexts:
        levels = residuals.groupby(context)
        trusted = levels.transform("size") >= MIN_LEVEL_TOKENS
        residuals = residuals - levels.transform("median").where(trusted, 0)
    polished = centres + residuals
    quartiles = polished.groupby(kinds).quantile(np.array([0.25, 0.75])).unstack()
    lower, upper = quartiles[0.25], quartiles[0.75]
    widening = max(SURE_TOKENS / kinds.value_counts().max(), 1)
    reach = widening * FENCE_IQRS * (upper - lower).replace(0, np.inf)
    return ~polished.between((lower - reach).min(), (upper + reach).max())


def is_proportional(values: pd.Series, speakers: pd.Series) -> bool:
    """Whether speakers with higher values also vary more, as they do in f0 and formants."""
    if values.min() <= 0:
        return False
    quartiles = values.groupby(speakers).quantile(np.array([0.25, 0.5, 0.75])).unstack()
    spread = quartiles[0.75] - quartiles[0.25]
    spread, level = np.log(spread[spread > 0]), np.log(quartiles[0.5][spread > 0])
    return bool(len(spread) > 1 and (spread - level).var() < spread.var())
