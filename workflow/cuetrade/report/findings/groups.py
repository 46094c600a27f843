"""Which cue counts most in each group, and which weights differ between groups."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.exhibits import Finding
from cuetrade.report.findings.weights import (
    MAX_SPELLED_OUT,
    labelled,
    leaders,
    task,
    usual_leader,
    weight_of,
)
from cuetrade.report.tables import Tables
from cuetrade.report.wording import cue_names, estimate, group_name, listed, spaced


def group_leaders(tables: Tables) -> pd.DataFrame:
    """The cue that counts most in each group, for each contrast."""
    rows = labelled(tables["weighting/subset_weights"])
    return _fewest_first(leaders(rows[rows.by != "speaker"], ("by", "name", "contrast")))


def group_differences(tables: Tables) -> pd.DataFrame:
    """The labelled weights' differences, with those first whose interval excludes zero."""
    rows = tables["weighting/differences"].query("method == 'labelled'")
    rows = rows.assign(clear=(rows.low > 0) | (rows.high < 0))
    return pd.concat([_fewest_first(rows[rows.clear]), rows[~rows.clear]])


def _fewest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows that the opening spells out must be among those that a long table shows."""
    return rows.sort_values("by", key=lambda by: by.map(by.value_counts()), kind="stable")


def named(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """With the levels in these columns as they read in a sentence."""
    return rows.assign(**{name: list(map(group_name, rows.by, rows[name])) for name in columns})


def group_findings(tables: Tables) -> Iterator[Finding]:
    if not tables.has("weighting/subset_weights"):
        return
    names = cue_names(tables["weighting/subset_weights"].cue.unique())
    for by, rows in group_leaders(tables).groupby("by", sort=False):
        text = f"By {spaced(by)}, {_led(named(rows, 'name'), names)}."
        if tables.has("weighting/differences"):
            differences = group_differences(tables)
            text += _differing(differences[differences.by == by], names)
        yield Finding(text, ("group_leaders", "weighting/differences", "subset_weights"))


def _led(first: pd.DataFrame, names: dict[str, str]) -> str:
    if len(first) > MAX_SPELLED_OUT:
        return f"the cue that counts most is {usual_leader(first.cue, names)}"
    several = first.contrast.nunique() > 1
    preposition = "in" if first.by.iloc[0] == "language" else "for"
    clauses = (
        f"{names[cue]} counts most{f' in {task(contrast)}' * several} {preposition} "
        + listed(f"{row.name} ({weight_of(row)})" for row in own.itertuples())
        for (contrast, cue), own in first.groupby(["contrast", "cue"], sort=False)
    )
    return "; ".join(clauses)


def _differing(rows: pd.DataFrame, names: dict[str, str]) -> str:
    if rows.low.isna().all():
        return ""
    clear = rows[rows.clear]
    if clear.empty:
        return " No weight clearly differs between these groups."
    caveat = "with no correction for the number of comparisons"
    if len(clear) > MAX_SPELLED_OUT:
        return f" Several weights clearly differ between these groups, {caveat}."
    several = rows.contrast.nunique() > 1
    each = (
        f"{names[row.cue]}{f' in {row.contrast}' * several} ({row.first} minus {row.second}: "
        f"{estimate(row.difference, row.low, row.high, digits=2)})"
        for row in named(clear, "first", "second").itertuples()
    )
    return f" The groups clearly differ, {caveat}, in the weight of {listed(each)}."
