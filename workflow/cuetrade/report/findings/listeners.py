"""Which cues the listeners rely on, and which method predicts their responses best."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.findings.weights import MAX_SPELLED_OUT, leaders, task, usual_leader, weight_of
from cuetrade.report.tables import Tables
from cuetrade.report.wording import cue_names, listed

_ABOUT_AS_CLOSE = 1.05  # times the smallest RMS difference


def listener_findings(tables: Tables) -> Iterator[str]:
    rows = tables["weighting/listener_weights"].dropna(subset="weight")
    rows = rows[rows.group == "all"] if (rows.group == "all").any() else rows
    names = cue_names(rows.cue.unique())
    if len(names) == 1:
        (cue,) = names.values()
        yield f"The listeners have a weight only for {cue}, so they cannot show which cue counts."
    elif names:
        first = leaders(rows, ("group", "contrast"))
        yield _reliance(first, names)
        yield from _reversals(first, tables["weighting/weights"], names)
    if tables.has("weighting/listener_ranking"):
        yield _closest(tables["weighting/listener_ranking"])


def _reversals(first: pd.DataFrame, weights: pd.DataFrame, names: dict[str, str]) -> Iterator[str]:
    """A weight has no sign, so it hides that listeners use a cue the other way round."""
    spoken = weights.query("method == 'labelled' and above_useless")
    both = first[["contrast", "cue", "slope"]].merge(spoken[["contrast", "cue", "d_prime"]])
    for cue in both.cue[both.slope * both.d_prime < 0].unique():
        yield f"They hear {names[cue]} in the opposite direction to the speakers' use of it."


def _closest(ranking: pd.DataFrame) -> str:
    best = ranking.query("rank == 1").method.value_counts()
    if len(best) > 1:
        return f"Of the models, the {best.index[0]} one is closest to the responses in most groups."
    overall = ranking[ranking.group == ranking.group.iloc[0]]
    tied = overall.method[overall.rms < _ABOUT_AS_CLOSE * overall.rms.min() + 1e-9]
    if len(tied) > 1:
        return f"Of the models, the {listed(tied)} ones come about equally close to the responses."
    return f"Of the models, the {best.index[0]} one comes closest to the responses."


def _reliance(first: pd.DataFrame, names: dict[str, str]) -> str:
    if len(first) > MAX_SPELLED_OUT:
        return f"The cue that the listeners rely on most is {usual_leader(first.cue, names)}."
    each = listed(
        f"on {names[row.cue]}"
        + f" in {task(row.contrast)}" * (first.contrast.nunique() > 1)
        + f" in the group “{row.group}”" * (row.group != "all")
        + f" ({weight_of(row)})"
        for row in first.itertuples()
    )
    return f"The listeners rely most {each}."
