"""VOT as a cue: what becomes of prevoiced stops, and of categories that pool two kinds of stop."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

PREVOICED = "prevoiced"
# A lead this many times a short lag is a mode of its own, and not that lag's lower tail.
MIN_LEAD_IN_LAGS = 2.5
MIN_ASPIRATION_D_PRIME = 2.5  # from here on, two kinds of stop are two modes
MIN_ASPIRATION_SHARE = 0.1
MIN_ASPIRATION_TOKENS = 10
_VOT = re.compile(
    r"(.*_)?(vot|voice_?onset_?time)(_?(dur|duration|length|value|raw|manual|auto|mean))?"
    r"(_in)?(_?(m|milli)?(s|secs?|seconds))?"
)


def find_vot(cues: Iterable[str]) -> str | None:
    return next((cue for cue in cues if _VOT.fullmatch(cue)), None)


@dataclass(frozen=True)
class Prevoicing:
    tokens: pd.Series  # whether each is prevoiced
    shares: pd.Series  # by category, of its tokens with a voicing onset
    contrastive: list[str]  # the categories that are prevoiced as a rule

    @classmethod
    def of(cls, vot: pd.Series, rows: pd.DataFrame, pooled: int = 1) -> "Prevoicing":
        """`pooled` is how many true categories each one in `rows` holds: all, without labels."""
        prevoiced = vot < 0
        if "lag_ms" not in rows:
            prevoiced = vot.groupby(rows["category"]).transform(_leads, pooled).astype(bool)
        has_onset = (prevoiced | ~rows["carried_over"]) if "carried_over" in rows else vot.notna()
        shares = prevoiced[has_onset].groupby(rows["category"]).mean()
        return cls(prevoiced, shares, list(shares.index[shares > 0.5 / pooled]))


def _leads(vot: pd.Series, pooled: int) -> pd.Series:
    """The negative VOTs of a category, unless they only continue its short lags."""
    if (vot < 0).mean() > 0.5:
        return vot < 0
    short_lag = vot[vot > 0].quantile(0.5 / pooled) if (vot > 0).any() else 0
    leads = vot < -short_lag
    return leads & bool(leads.any() and -vot[leads].median() > MIN_LEAD_IN_LAGS * short_lag)


def lags(vot: pd.Series, rows: pd.DataFrame, prevoiced: pd.Series) -> pd.Series:
    """From burst to vowel, in VOT's unit. Where the table lacks it, a prevoiced stop has NaN."""
    in_seconds = vot.abs().max() < 1
    return vot.mask(prevoiced, rows.get("lag_ms", np.nan) / (1000 if in_seconds else 1))


def with_borrowed_lags(lag: pd.Series, keys: pd.DataFrame, rng: np.random.Generator) -> pd.Series:
    """Fill each gap from a random token that shares as many of the first `keys` as possible."""
    filled, shuffled = lag, lag.iloc[rng.permutation(len(lag))]
    for count in range(keys.shape[1], 0, -1):
        if not filled.isna().any():
            break
        cell = keys.groupby(list(keys)[:count]).ngroup()
        donors = shuffled.dropna()
        donors = donors.iloc[np.argsort(cell[donors.index].to_numpy(), kind="stable")]
        sizes = np.bincount(cell[donors.index], minlength=cell.max() + 1)
        needy = cell[filled.isna()]
        needy = needy[sizes[needy] > 0]
        turn = needy.groupby(needy).cumcount().to_numpy() % sizes[needy]
        borrowed = donors.to_numpy()[(sizes.cumsum() - sizes)[needy] + turn]
        filled = filled.fillna(pd.Series(borrowed, needy.index))
    return filled


def pooled_aspirates(vot: pd.Series, rows: pd.DataFrame) -> pd.Series:
    """The aspirated stops of each category that also has plain ones with a VOT of their own."""
    aspirated = rows["phone"].str.contains("ʰ")
    pooled = []
    for name, own in vot.groupby(rows["category"]) if aspirated.any() else ():
        kinds = own.groupby(aspirated).agg(["mean", "std", "count"])
        fewest = max(MIN_ASPIRATION_TOKENS, MIN_ASPIRATION_SHARE * len(own))
        if len(kinds) == 2 and kinds["count"].min() >= fewest:
            distance = np.ptp(kinds["mean"].to_numpy())
            if distance > MIN_ASPIRATION_D_PRIME * kinds["std"].prod() ** 0.5:
                pooled.append(name)
    return aspirated & rows["category"].isin(pooled)
