"""Reads a table whose rows name recordings: the layout `table`, and a study's `recordings.csv`."""

import re
from collections.abc import Iterator
from pathlib import Path

from cuetrade.corpus.entries import Entry, Turn
from cuetrade.corpus.formats.file_columns import Columns, find_columns
from cuetrade.corpus.formats.label_files import time_on
from cuetrade.corpus.formats.time_columns import Times
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.languages import language_code
from cuetrade.corpus.metadata.split_names import split_named
from cuetrade.corpus.pairing import Finder
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.tables.header import is_total, rows_below
from cuetrade.tables.rows import SPREADSHEETS, Row, read_rows, usual_width

TABLE_SUFFIXES = (".csv", ".tsv", ".psv", *SPREADSHEETS)
_DECIMAL_COMMA = re.compile(r"[+-]?(\d+,(\d{1,2}|\d{4,})|0,\d+)")


def recordings_table(listing: Listing) -> str | None:
    """The name of the study's `recordings.csv`, which may be any kind of table."""
    wanted = [f"recordings{suffix}" for suffix in TABLE_SUFFIXES]
    names = [name for name in listing.ending(*wanted) if name.lower() in wanted]
    return min(names, key=lambda name: wanted.index(name.lower()), default=None)


def table_entries(
    listing: Listing, name: str, audio_of: Finder, language: str = "en"
) -> Iterator[Entry | Problem]:
    """An entry with one turn for each row. Only `recordings.csv` may lack a column of texts."""
    path = listing.path(name)
    rows = read_rows(path, language)

    def is_audio(cell: str) -> bool:
        return bool(cell and listing.stamp(audio_of(cell, name)))

    columns = find_columns(rows, is_audio, path, describes=name == recordings_table(listing))
    body = rows_below(columns.header, rows)
    if body and is_total(body[-1]) and not any(map(is_audio, body[-1].cells)):
        body.pop()
    mostly_full = usual_width(rows) == len(columns.header.cells)
    spellings: dict[str, str] = {}
    untimed: set[str] = set()
    decimal = _decimal_comma_columns(body, columns)
    for line, written in body:
        try:
            cells = _cells(Row(line, written), columns, path, mostly_full=mostly_full)
            cells = [c.replace(",", ".") if i in decimal else c for i, c in enumerate(cells)]
            row = {role: cells[index] for role, index in columns.roles.items()}
            if not row["file"]:
                raise UnreadableError(path, f"line {line} names no file")
            if speaker := row.get("speaker"):
                row["speaker"] = spellings.setdefault(speaker.lower(), speaker)
            elif "speaker" in row:
                yield Problem(name, "warning", f"line {line} has no speaker")
            further = [(column, cells[index]) for column, index in columns.further.items()]
            audio = audio_of(row["file"], name)
            if row.get("speaker") and not listing.stamp(audio):  # ann/bat.wav, listed as bat
                in_folder = audio_of(f"{row['speaker']}/{row['file']}", name)
                audio = in_folder if listing.stamp(in_folder) else audio
            if row.get("text") and not (row.get("start") or row.get("end")):
                if audio in untimed:
                    cause = "again, and no columns start and end say which part of it is meant"
                    yield Problem(name, "warning", f"line {line} names {row['file']} {cause}")
                untimed.add(audio)
            yield Entry(audio, [_turn(row, line, path, columns.times)._replace(columns=further)])
        except UnreadableError as error:
            yield Problem(name, "error", error.cause)


def _cells(row: Row, columns: Columns, path: Path, *, mostly_full: bool) -> list[str]:
    """One cell for each header."""
    cells, width, text = row.cells, len(columns.header.cells), columns.roles.get("text")
    if any(cells[width:]) and text == width - 1:  # a comma in an unquoted text
        cells = [*cells[: width - 1], ", ".join(cells[width - 1 :])]
    # Some editors drop empty cells at the end of a row, but a lost separator shifts the rest.
    shifted = len(cells) < width and mostly_full and (text is None or text < len(cells) - 1)
    if any(cells[width:]) or shifted:
        raise UnreadableError(path, f"line {row.line} has {len(cells)} cells, not {width}")
    return cells + [""] * (width - len(cells))


def _turn(row: dict[str, str], line: int, path: Path, times: Times | None) -> Turn:
    start_ticks, end_ticks = (column.ticks_per_s for column in times) if times else (1, 1)
    return Turn(
        text=row.get("text", ""),
        speaker=row.get("speaker", ""),
        split=split_named(row.get("split", path.name)),
        start_s=time_on(line, row["start"], path) / start_ticks if row.get("start") else 0.0,
        end_s=time_on(line, row["end"], path) / end_ticks if row.get("end") else None,
        language=language_code(row.get("language", "")),
    )


def _decimal_comma_columns(body: list[Row], columns: Columns) -> set[int]:
    """The further columns that hold numbers with decimal commas, which R would take for text."""
    found = set()
    for index in set(columns.further.values()) - set(columns.roles.values()):
        cells = {cell for row in body for cell in row.cells[index : index + 1] if "," in cell}
        numeric = all(re.fullmatch(r"[+-]?\d+,\d+", cell) for cell in cells)
        if numeric and any(map(_DECIMAL_COMMA.fullmatch, cells)):
            found.add(index)
    return found
