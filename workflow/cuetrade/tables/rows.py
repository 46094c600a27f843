"""The rows of a table that someone typed or saved."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.text_files import read_text
from cuetrade.errors import UnreadableError

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = "\t|;,"
_SAMPLE_LINES = 200


class Row(NamedTuple):
    line: int
    cells: list[str]


def column_name(text: str) -> str:
    """A header as it is compared: `VOT (ms)`, and R's `VOT..ms.`, are both `vot_ms`."""
    plain = unicodedata.normalize("NFKC", text).lower()
    return re.sub(r"[\s()\[\]#._]+", "_", plain).strip("_")


def read_rows(path: Path | str, language: str = "en") -> list[Row]:
    """The rows that hold anything, with stripped cells."""
    if Path(path).suffix.lower() in SPREADSHEETS:
        return _filled(_sheet_rows(path))
    lines = read_text(path, language).split("\n")
    return split_rows(lines, separator_of(lines))


def separator_of(lines: list[str]) -> str:
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    return max(_SEPARATORS, key=lambda sign: _regularity(_split_lines(sample, sign)))


def split_rows(lines: list[str], separator: str) -> list[Row]:
    try:
        quoted = _split_quoted(lines, separator)
    except csv.Error:
        return _split_lines(lines, separator)
    if separator in ",;" or not any("\n" in cell for row in quoted for cell in row.cells):
        return quoted
    # Common Voice and LJSpeech do not escape quotes, and a stray one swallows whole rows.
    return max(quoted, _split_lines(lines, separator), key=_regularity)


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def _regularity(rows: list[Row]) -> int:
    """How many rows have the commonest number of cells, of those with several."""
    return max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)


def _split_quoted(lines: list[str], separator: str) -> list[Row]:
    text = io.StringIO("\n".join(line.rstrip(" ") for line in lines))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    return _filled(Row(reader.line_num, cells) for cells in reader)


def _split_lines(lines: list[str], separator: str) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, start=1):
        try:
            rows += [Row(number, row.cells) for row in _split_quoted([line], separator)]
        except csv.Error:
            rows.append(Row(number, line.split(separator)))
    return _filled(rows)


def _sheet_rows(path: Path | str) -> list[Row]:
    """The rows of the fullest sheet, since notes often come first."""
    from python_calamine import CalamineError, CalamineWorkbook

    has_merges = Path(path).suffix.lower() != ".ods"  # which the library cannot tell
    try:
        book = CalamineWorkbook.from_path(path)
        sheets = (book.get_sheet_by_name(n, load_merged_cells=has_merges) for n in book.sheet_names)
        sheet = max(sheets, key=lambda sheet: sheet.height)
        rows = sheet.to_python(skip_empty_area=False)
    except (CalamineError, OSError) as error:
        raise UnreadableError(path, f"cannot be read as a spreadsheet: {error}") from error
    # A speaker or condition that is merged down its column holds for each of those rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if has_merges else ():
        for cells in rows[top + 1 : bottom + 1] if left == right else ():
            if left < len(cells) and any(cell != "" for cell in cells):
                cells[left] = rows[top][left]
    return [
        Row(line, [str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in cells])
        for line, cells in enumerate(rows, start=1)
    ]


def _filled(rows: Iterable[Row]) -> list[Row]:
    stripped = (Row(line, list(map(str.strip, cells))) for line, cells in rows)
    return [row for row in stripped if any(row.cells)]
