"""A column as numbers, however they were typed."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_string_dtype

from cuetrade.errors import CuetradeError
from cuetrade.tables.cells import labels, text

_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "--undefined--", "?", "-", "–", ".")
_PLAIN = r"-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?"
_WITH_POINT = re.compile(r"[+-]?(\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d*)?)(e[+-]?\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
# A cell with a unit counts, so that its column is refused by name instead of being overlooked.
_MEASUREMENT = r"[-+−–]?[\d.,\s']*\d(e[-+]?\d+)?(\s[a-z%]{1,9}|ms|s|hz|db|%)?"


def numbers(table: pd.DataFrame, column: str) -> pd.Series:
    """A column as floats, with decimal points or commas. Missing is NaN."""
    if is_numeric_dtype(table[column]):
        return table[column].astype(float)
    if (plain := _plain_numbers(table[column])) is not None:
        return plain
    cells = text(table, column)
    readings = {cell: _readings(cell) for cell in cells.unique()}
    marks = _sure_marks(readings.values())
    values = {}
    for cell, found in readings.items():
        if len(set(found.values())) > 1 and len(marks) == 1:
            found = {mark: found[mark] for mark in marks}
        elif len(set(found.values())) > 1 and "." in cell and not marks:
            found = {".": found["."]}
        if cell.lower() not in _MISSING and len(set(found.values())) != 1:
            cause = "may have decimals or thousands: write it plainly" if found else "is no number"
            line = table.index[cells == cell][0]
            where = f"{table.attrs.get('path', 'the table')}, line {line}"
            raise CuetradeError(f"{where}: {column} '{cell}' {cause}")
        values[cell] = next(iter(found.values()), float("nan"))
    return cells.map(values).astype(float)


def share_of_numbers(table: pd.DataFrame, column: str) -> float:
    """Of the column's filled cells."""
    if is_numeric_dtype(table[column]):
        return float(table[column].notna().any() and table[column].dtype != bool)
    if (plain := _plain_numbers(table[column])) is not None:
        return float(plain.notna().any())
    counts = labels(table, column).value_counts().drop("", errors="ignore")
    numeric = counts[counts.index.astype(str).str.fullmatch(_MEASUREMENT)]
    return float(numeric.sum() / max(counts.sum(), 1))


def decimal_mark(cells: Iterable[str]) -> str:
    """A comma if some of these cells need one, and none needs a point."""
    return "," if _sure_marks(map(_readings, cells)) == {","} else "."


def _plain_numbers(column: pd.Series) -> pd.Series | None:
    """Those that a program wrote, all at once. None if any cell needs a closer look."""
    filled = column.notna() & ~column.isin(["", "NA"])
    if not (is_string_dtype(column[filled]) and column[filled].str.fullmatch(_PLAIN).all()):
        return None
    return column.where(filled, np.nan).astype(float)


def _sure_marks(readings: Iterable[dict[str, float]]) -> set[str]:
    return {mark for found in readings if len(found) == 1 for mark in found}


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that can explain it."""
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", cell.lower()).replace("−", "-").replace("–", "-")
    spellings = {".": text, ",": text.translate(_SWAP_MARKS)}
    return {
        mark: float(spelt.replace(",", ""))
        for mark, spelt in spellings.items()
        if _WITH_POINT.fullmatch(spelt)
    }
