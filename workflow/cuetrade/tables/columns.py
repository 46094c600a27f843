"""Finds a table's columns by name, or says which one it lacks."""

from collections.abc import Sequence

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.tables.rows import column_name


def find_column(table: pd.DataFrame, names: Sequence[str]) -> str | None:
    return next((name for name in spellings(names) if name in table), None)


def spellings(names: Sequence[str]) -> list[str]:
    return [f"{name}{suffix}" for name in names for suffix in ("", "_id", "id")]


def required_columns(table: pd.DataFrame, names: Sequence[str], key: str) -> list[str]:
    columns = list(dict.fromkeys(map(column_name, names)))
    if missing := [column for column in columns if column not in table]:
        raise refusal(table, f"no column {', '.join(missing)}, which {key} names")
    return columns


def refusal(table: pd.DataFrame, problem: str) -> CuetradeError:
    return CuetradeError(f"{table.attrs['path']}: {problem}. Its columns: {', '.join(table)}")
