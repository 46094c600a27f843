"""How well further raters agree with the first, whose corrections are the ones in the table."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cuetrade.cues.measurer import Measurer
from cuetrade.review.applying import manual_measurement
from cuetrade.review.correction import IMPORTED
from cuetrade.review.matching import Match, by_token
from cuetrade.review.tables import (
    DIFFERENCE_COLUMNS,
    difference_cells,
    marked_cues,
    studied_durations,
)

ALL = "all"
_FEWEST_FOR_ICC = 5
_RATING_COLUMNS = (
    *("rater", "token", "category", "first_verdict", "second_verdict", "unmoved"),
    *("cue", "first_ms", "second_ms", "note"),
)


def rating_table(
    first: Sequence[Match], others: Mapping[str, Sequence[Match]], measurer: Measurer
) -> pd.DataFrame:
    """Both raters' values, for each token that both judged. A rejected one has a row of no cue."""
    settled = by_token(match for match in first if match.correction.verdict != "pending")
    rows = [
        {"rater": rater, **row}
        for rater, matches in others.items()
        for token, second in sorted(by_token(matches).items())
        if token in settled and second.correction.verdict != "pending"
        for row in _ratings(settled[token], second, measurer)
    ]
    return pd.DataFrame(rows, columns=_RATING_COLUMNS)


def rater_table(ratings: pd.DataFrame) -> pd.DataFrame:
    """The agreement of each rater with the first, for each cue, overall and by category."""
    rows = []
    if ratings["category"].nunique() > 1:
        ratings = pd.concat([ratings.assign(category=ALL), ratings])
    for (rater, category), rated in ratings.groupby(["rater", "category"], sort=False):
        tokens = rated.drop_duplicates("token")
        same_verdict = 100 * (tokens["first_verdict"] == tokens["second_verdict"]).mean()
        for cue in rated["cue"].dropna().unique().tolist() or [None]:
            both = rated[rated["cue"] == cue]
            values_ms = both[["first_ms", "second_ms"]].to_numpy(float)
            cells = difference_cells(both["second_ms"] - both["first_ms"])
            counts = len(tokens), same_verdict, both["unmoved"].sum()
            rows.append((rater, cue, category, *counts, *cells, *intraclass_correlation(values_ms)))
    columns = ["rater", "cue", "category", "tokens", "same_verdict", "unmoved", *DIFFERENCE_COLUMNS]
    table = pd.DataFrame(rows, columns=[*columns, "icc", "icc_low", "icc_high"])
    return table.round({name: 3 if name.startswith("icc") else 2 for name in table})


def intraclass_correlation(values: NDArray[np.float64]) -> tuple[float, float, float]:
    """ICC(2,1) of a (tokens, raters) array, and its 95% interval (Shrout and Fleiss 1979).

    It asks for absolute agreement, so a steady difference between raters lowers it.
    """
    n, k = values.shape
    if n < _FEWEST_FOR_ICC or not np.ptp(values, axis=0).any():
        return math.nan, math.nan, math.nan
    tokens, raters = k * values.mean(axis=1).var(ddof=1), n * values.mean(axis=0).var(ddof=1)
    residuals = values - values.mean(axis=1, keepdims=True) - values.mean(axis=0) + values.mean()
    error = (residuals**2).sum() / ((n - 1) * (k - 1))
    icc = (tokens - error) / (tokens + (k - 1) * error + k * (raters - error) / n)
    if not np.ptp(values, axis=1).any():
        return icc, math.nan, math.nan
    # Satterthwaite's degrees of freedom for the mixture of the two mean squares.
    parts = k * icc * raters, (n * (1 + (k - 1) * icc) - k * icc) * error
    freedom = sum(parts) ** 2 / (parts[0] ** 2 / (k - 1) + parts[1] ** 2 / ((n - 1) * (k - 1)))
    from scipy.special import fdtri  # here, since few studies have a second rater

    f_low, f_high = fdtri(n - 1, freedom, 0.975), fdtri(freedom, n - 1, 0.975)
    noise = k * raters + (k * n - k - n) * error
    low = n * (tokens - f_low * error) / (f_low * noise + n * tokens)
    return icc, low, n * (f_high * tokens - error) / (noise + n * f_high * tokens)


def _ratings(first: Match, second: Match, measurer: Measurer) -> Iterator[dict[str, Any]]:
    assert first.token
    pair = first.correction, second.correction
    row = {
        "token": first.token.id,
        "category": first.token.candidate.category,
        "first_verdict": first.correction.verdict,
        "second_verdict": second.correction.verdict,
        "unmoved": first.correction.key.sample != IMPORTED and not any(c.moved for c in pair),
        "note": second.correction.note or None,
    }
    cues = studied_durations(measurer)
    marked = [marked_cues(c, cues) if c.verdict == "accepted" else [] for c in pair]
    if not (names := [name for name in marked[0] if name in marked[1]]):
        yield row
        return
    own, theirs = (manual_measurement(match, measurer) for match in (first, second))
    for name in names:
        yield row | {"cue": name, "first_ms": own.value(name), "second_ms": theirs.value(name)}
