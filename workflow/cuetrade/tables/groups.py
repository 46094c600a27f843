"""The columns of a table of cues whose levels are each weighed apart."""

from collections.abc import Iterator, Sequence

import pandas as pd

from cuetrade.tables.cells import labels
from cuetrade.tables.columns import refusal, required_columns
from cuetrade.weighting.notes import Note

MAX_GROUPS = 100


def read_groups(table: pd.DataFrame, named: Sequence[str]) -> pd.DataFrame:
    """The `named` columns, and `language` if there is one."""
    names = [*named, "language"] if "language" in table else named
    columns = required_columns(table, names, "weighting.groups")
    groups = pd.DataFrame({name: labels(table, name) for name in columns}, index=table.index)
    for name, levels in groups.nunique().items():
        if levels > MAX_GROUPS:
            raise refusal(table, f"{name} has {levels} levels, and groups can have {MAX_GROUPS}")
    return groups


def notes_on_groups(groups: pd.DataFrame) -> Iterator[Note]:
    if "language" in groups and groups["language"].nunique() > 1:
        note = "The overall weights pool several languages, and may describe none of them"
        where = "weighting/subset_weights.csv, or from `weigh` with groups='language'"
        yield Note("warning", f"{note}: each has its own in {where}.")
    for name, count in (groups == "").sum().items():
        if 0 < count < len(groups):
            yield Note("info", f"{count:,} rows have no {name}, and are in no such group.")
