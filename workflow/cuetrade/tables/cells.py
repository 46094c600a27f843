"""A column as text, labels or names, whether it comes from a file or from a data frame."""

import unicodedata

import numpy as np
import pandas as pd


def text(table: pd.DataFrame, column: str | None) -> pd.Series:
    """A column as text, with "" for an empty cell, and for every row without a column."""
    if column is None:
        return pd.Series("", index=table.index)
    codes, levels = pd.factorize(table[column])
    if pd.api.types.is_float_dtype(levels):
        levels = levels.map("{:.15g}".format)
    # As when a file is read, since a data frame's cells come as they were typed.
    cells = np.array([unicodedata.normalize("NFC", str(cell)).strip() for cell in (*levels, "")])
    return pd.Series(cells.astype(object)[codes], table.index, name=column)


def labels(table: pd.DataFrame, column: str | None) -> pd.Series:
    """Labels whose letter case does not matter, with "" for R's NA as for an empty cell."""
    cells = text(table, column)
    folded = {cell: cell.casefold() for cell in cells.unique()}
    return cells.map({k: "" if v in ("na", "nan", "#n/a") else v for k, v in folded.items()})


def person_names(table: pd.DataFrame, column: str | None) -> pd.Series:
    """Each name as it was first typed, whatever its letter case later."""
    cells, first = text(table, column), dict[str, str]()
    return cells.map({name: first.setdefault(name.casefold(), name) for name in cells.unique()})
