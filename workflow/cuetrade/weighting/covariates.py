"""Covariates as columns of numbers, without those that cannot be told from the category."""

import numpy as np
import pandas as pd

from cuetrade.statistics import Floats

MIN_LEVEL_TOKENS = 3  # rarer levels are pooled, or each would only explain its own tokens
MAX_LEVELS = 60
# Of a contrast's variance. Below this, a few stray tokens would decide the adjustment.
MIN_UNEXPLAINED = 0.02


def design_matrix(covariates: pd.DataFrame) -> Floats:
    """Centred columns (token, column): a slope for numbers, and an effect for each level."""
    blocks = [_columns(covariates[name]) for name in covariates]
    columns = np.hstack([np.empty((len(covariates), 0)), *blocks])
    return np.asarray(columns - columns.mean(axis=0))


def confounded(covariates: pd.DataFrame, memberships: Floats) -> list[str]:
    """The covariates that, with those kept before them, all but give away some category."""
    kept: list[str] = []
    for name in covariates:
        if _unexplained(design_matrix(covariates[[*kept, name]]), memberships) > MIN_UNEXPLAINED:
            kept.append(name)
    return [name for name in covariates if name not in kept]


def informative(covariates: pd.DataFrame) -> pd.DataFrame:
    return covariates[[name for name in covariates if _columns(covariates[name]).size]]


def _columns(covariate: pd.Series) -> Floats:
    if pd.api.types.is_float_dtype(covariate):
        if covariate.nunique() < 2:
            return np.empty((len(covariate), 0))
        scores = ((covariate - covariate.mean()) / covariate.std()).fillna(0)
        return np.asarray(scores.to_numpy()[:, None])
    codes = pd.factorize(covariate, sort=True)[0]
    sizes = np.bincount(codes)
    common = np.argsort(-sizes, kind="stable")[:MAX_LEVELS]
    common = common[sizes[common] >= MIN_LEVEL_TOKENS]
    has_rest = len(codes) - sizes[common].sum() >= MIN_LEVEL_TOKENS
    return np.asarray(codes[:, None] == (common if has_rest else common[1:]), dtype=float)


def _unexplained(design: Floats, memberships: Floats) -> float:
    """The smallest share of any contrast between the categories that the design leaves over."""
    contrasts = np.linalg.qr(memberships[:, 1:] - memberships[:, 1:].mean(axis=0))[0]
    overlap = design.T @ contrasts
    explained = overlap.T @ np.linalg.pinv(design.T @ design, hermitian=True) @ overlap
    return float(1 - np.linalg.eigvalsh(explained).max())
