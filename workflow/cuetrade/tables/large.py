"""Tables with so many rows that a string for each cell would fill the memory."""

import io
from collections.abc import Collection
from itertools import islice
from pathlib import Path

import pandas as pd

from cuetrade.corpus.text_files import read_text
from cuetrade.errors import CuetradeError
from cuetrade.tables.numerals import decimal_mark
from cuetrade.tables.reading import header_of
from cuetrade.tables.rows import SPREADSHEETS, separator_of, split_rows

MIN_BYTES = 10 * 2**20
MAX_MB = 2000
_HEAD_LINES = 200


def is_large(path: Path | str) -> bool:
    path = Path(path)
    is_text = path.suffix.lower() not in SPREADSHEETS and path.is_file()
    return is_text and path.stat().st_size >= MIN_BYTES


def read_large_table(
    path: Path | str, *, columns: Collection[str], text: Collection[str]
) -> pd.DataFrame:
    """As `read_user_table`, but with numbers as numbers, other than in the columns in `text`."""
    content = io.BytesIO(read_text(path, limit_mb=MAX_MB).encode())
    lines = [line.decode().removesuffix("\n") for line in islice(content, _HEAD_LINES)]
    separator = separator_of(lines)
    head = split_rows(lines, separator)
    header, names = header_of(head, columns, path)
    content.seek(0)
    try:
        table = pd.read_csv(
            content,
            sep=separator,
            decimal=decimal_mark(cell for row in head for cell in row.cells if separator != ","),
            skiprows=header.line,
            names=range(len(names)),
            dtype={number: "str" for number, name in enumerate(names) if name in text},
            keep_default_na=False,
            na_values=["", "NA"],
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except ValueError as error:
        raise CuetradeError(f"{path}: cannot be read as a table: {error}") from error
    if not isinstance(table.index, pd.RangeIndex):
        raise CuetradeError(f"{path}: its rows have more cells than line {header.line} has headers")
    table = table.set_axis(names, axis=1).set_axis(table.index + header.line + 1)
    table = table.drop(columns="", errors="ignore").dropna(how="all")
    table.attrs["path"] = str(path)
    return table
