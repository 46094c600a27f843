"""Tables that users typed or saved, such as speakers, cues and listeners' responses."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.tables.header import find_header, is_total, rows_below
from cuetrade.tables.rows import Row, column_name, read_rows

_ESCAPED_FORMULAS = ("'=", "'+", "'-", "'@", "''")


def read_user_table(
    path: Path | str, *, columns: Collection[str] = (), language: str = "en"
) -> pd.DataFrame:
    """A CSV, TSV or Excel table as text, indexed by line, with headers through `column_name`.

    `columns` must all be there. They also tell the header from any title above it. A
    spreadsheet's closing row of totals is left out. `language` chooses the Windows code page.
    """
    rows = read_rows(path, language)
    header, names = header_of(rows, columns, path)
    body = rows_below(header, rows)
    if body and is_total(body[-1]):
        body.pop()
    cells = [_cells(row, len(names), path) for row in body]
    table = pd.DataFrame(cells, columns=names, index=[row.line for row in body], dtype=str)
    table = table.drop(columns="", errors="ignore")
    table.attrs["path"] = str(path)
    return table


def header_of(rows: list[Row], columns: Collection[str], path: Path | str) -> tuple[Row, list[str]]:
    """The header, which must have these `columns`, and its names."""
    if not rows:
        raise CuetradeError(f"{path}: the table is empty")
    wanted = set(map(column_name, columns))
    header = find_header(rows, {name: [name] for name in wanted})
    names = list(map(column_name, header.cells))
    if missing := sorted(wanted - set(names)):
        raise CuetradeError(
            f"{path}: no column {', '.join(missing)}; "
            f"the header on line {header.line} has {', '.join(filter(None, names))}"
        )
    if twice := sorted({name for name in names if name and names.count(name) > 1}):
        raise CuetradeError(f"{path}: more than one column is named {', '.join(twice)}")
    return header, names


def _cells(row: Row, width: int, path: Path | str) -> list[str]:
    if any(row.cells[width:]):
        raise CuetradeError(
            f"{path}, line {row.line}: {len(row.cells)} cells under {width} headers; "
            "a cell that holds the separator needs quotes"
        )
    cells = [c[1:] if c.startswith(_ESCAPED_FORMULAS) else c for c in row.cells[:width]]
    return cells + [""] * (width - len(cells))
