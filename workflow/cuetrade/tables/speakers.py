"""Adds the columns of a user's table of speakers to a table of tokens."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from cuetrade.corpus.listing import speaker_key
from cuetrade.corpus.metadata.languages import language_code
from cuetrade.errors import CuetradeError
from cuetrade.tables.numerals import numbers
from cuetrade.tables.reading import read_user_table


def join_speakers(
    tokens: pd.DataFrame, path: Path | str, language: str = "en"
) -> tuple[pd.DataFrame, list[str]]:
    """The tokens with their speakers' columns, and the speakers whom the table lacks.

    A bilingual may have a row for each of her languages.
    """
    table = _read_speakers(path, language)
    keys = list(zip(tokens["speaker"], tokens.get("language", [""] * len(tokens)), strict=True))
    alike = defaultdict(list)
    for line, speaker in table["speaker"].items():
        alike[speaker_key(speaker)].append(line)
    lines = {
        (speaker, code): _line_of(speaker, code, table.loc[alike[speaker_key(speaker)]], path)
        for speaker, code in set(keys)
    }
    columns = {
        f"speaker_{name}" if name in tokens else name: _typed(table, name)
        for name in table.columns.drop("speaker")
    }
    joined = pd.DataFrame(columns, index=table.index).reindex([lines[key] for key in keys])
    missing = sorted({speaker for (speaker, _), line in lines.items() if line < 0})
    return pd.concat([tokens, joined.set_axis(tokens.index)], axis=1), missing


def speaker_languages(path: Path | str, language: str = "en") -> dict[str, str]:
    """The table's column `language`, for the speakers who have just one."""
    table = _read_speakers(path, language)
    if "language" not in table:
        return {}
    codes = table["language"].map(language_code).groupby(table["speaker"]).unique()
    return {str(name): found[0] for name, found in codes.items() if len(found) == 1 and found[0]}


def _read_speakers(path: Path | str, language: str) -> pd.DataFrame:
    table = read_user_table(path, columns=["speaker"], language=language)
    return table[table["speaker"] != ""].drop_duplicates()


def _line_of(speaker: str, language: str, alike: pd.DataFrame, path: Path | str) -> int:
    """The line that is about the speaker, among those that have her name in any form, or -1."""
    exact = alike[alike["speaker"] == speaker]
    rows = alike if exact.empty else exact
    if len(rows) > 1 and language and "language" in rows:
        rows = rows[rows["language"].map(language_code) == language]
    if len(rows) > 1:
        listed = " and ".join(map(str, rows.index))
        raise CuetradeError(f"{path}: lines {listed} are all about the speaker {speaker}")
    return int(rows.index[0]) if len(rows) else -1


def _typed(table: pd.DataFrame, name: str) -> pd.Series:
    """Numbers if the whole column is, so that decimal commas reach R as numbers."""
    if table[name].str.match(r"0\d").any():
        return table[name]
    try:
        return numbers(table, name)
    except CuetradeError:
        return table[name]
