"""Which cues the listeners rely on, and which method predicts their responses best."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.findings.weights import MAX_SPELLED_OUT, leaders, task, usual_leader, weight_of
from cuetrade.report.tables import Tables
from cuetrade.report.wording import cue_names, listed


def listener_findings(tables: Tables) -> Iterator[str]:
    rows = tables["weighting/listener_weights"].dropna(subset="weight")
    rows = rows[rows.group == "all"] if (rows.group == "all").any() else rows
    names = cue_names(rows.cue.unique())
    if len(names) == 1:
        (cue,) = names.values()
        yield f"The listeners' stimuli varied only in {cue}, so they cannot show which cue counts."
    elif names:
        yield _reliance(leaders(rows, ("group", "contrast")), names)
    if tables.has("weighting/listener_ranking"):
        best = tables["weighting/listener_ranking"].query("rank == 1").method.value_counts()
        mostly = " in most groups" if len(best) > 1 else ""
        yield f"Of the models, the {best.index[0]} one comes closest to their responses{mostly}."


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
