"""Result tables: CSV that R and spreadsheets open as it is."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd
from pyarrow import csv

# A text cell that starts with an apostrophe gets another, so that reading can undo exactly one.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_TEXT_COLUMNS = (
    *("recording", "speaker", "word", "phone", "file", "utterance", "token"),
    *("reference", "hypothesis"),
)


def write_table(path: Path | str, table: pd.DataFrame) -> None:
    """Write UTF-8 CSV with empty missing values, `true`/`false`, and no cell that is a formula."""
    safe = table.rename(columns=_cell)
    for name in safe.select_dtypes(exclude="number"):
        safe[name] = safe[name].astype(object).map(_cell)
    safe.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


def write_tables(paths: Mapping[str, Path | str], tables: Mapping[str, pd.DataFrame]) -> None:
    """Write to each path the table that has its name."""
    for name, path in paths.items():
        write_table(path, tables[name])


def read_table(path: Path | str, *, text: Collection[str] = ()) -> pd.DataFrame:
    """Read what `write_table` wrote. Names and words, and the columns in `text`, stay text."""
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys((*_TEXT_COLUMNS, *text), "str"),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    ).rename(columns=_unescaped)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(_unescaped)
    return table


def read_header(path: Path | str) -> list[str]:
    return [str(_unescaped(name)) for name in pd.read_csv(path, nrows=0)]


def read_columns(
    path: Path | str, *, text: Collection[str], numbers: Collection[str]
) -> pd.DataFrame:
    """Some columns of a long table, in a tenth of the time that `read_table` takes for all."""
    types = {_cell(name): "string" if name in text else "double" for name in (*text, *numbers)}
    wanted = csv.ConvertOptions(
        column_types=types, include_columns=list(types), null_values=[""], strings_can_be_null=True
    )
    reading, parsing = csv.ReadOptions(use_threads=False), csv.ParseOptions(newlines_in_values=True)
    table = csv.open_csv(path, reading, parsing, wanted).read_pandas().rename(columns=_unescaped)
    return table.assign(**{name: table[name].str.removeprefix("'") for name in text})


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _unescaped(value: object) -> object:
    return value.removeprefix("'") if isinstance(value, str) else value
