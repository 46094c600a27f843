"""Which column is which, in a table whose rows name recordings."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.formats.time_columns import Times, named_times
from cuetrade.errors import UnreadableError
from cuetrade.tables.header import TITLE_ROWS, find_header, named_columns
from cuetrade.tables.rows import Row, column_name, usual_width

_NAMES = {
    "file": "file filename file_name path file_path filepath audio audio_file audio_path "
    "audio_filepath wav wav_file wav_filename recording sound soundfile clip id",
    "text": "normalized_text text transcript transcription sentence words word utterance prompt "
    "orthography",
    "speaker": "speaker speaker_id talker client_id participant participant_id subject spk",
    "language": "language lang",
    "split": "split set subset partition",
    "start": "start start_s start_time begin",
    "end": "end end_s end_time",
}
HEADERS = {column: names.split() for column, names in _NAMES.items()}
_NO_HEADER = "needs a header with the columns file and text, and optionally speaker and split"


class Columns(NamedTuple):
    header: Row  # an empty row just above the data, if the table has none
    roles: dict[str, int]  # where those of `HEADERS` are
    further: dict[str, int]  # the study's own, by name
    times: Times | None = None


def find_columns(
    rows: list[Row], is_audio: Callable[[str], bool], path: Path, *, describes: bool
) -> Columns:
    """A table that `describes` recordings needs no texts, and keeps any as a column too."""
    needed = {role: HEADERS[role] for role in (["file"] if describes else ["file", "text"])}
    header = find_header(rows, HEADERS if describes else needed) if rows else None
    for row in rows[:TITLE_ROWS]:
        if row is header and len(named_columns(row, needed)) == len(needed):
            return _named_columns(row, path, describes=describes)
        if len(row.cells) > 1 and is_audio(row.cells[0]) and not (describes and row != rows[0]):
            return _unnamed_columns(rows, row, path)
    raise UnreadableError(path, "needs a header with the column file" if describes else _NO_HEADER)


def _named_columns(header: Row, path: Path, *, describes: bool) -> Columns:
    names, roles = list(map(column_name, header.cells)), named_columns(header, HEADERS)
    if twice := sorted({name for name in names if name and names.count(name) > 1}):
        raise UnreadableError(path, f"has more than one column named {', '.join(twice)}")
    if times := named_times(header) if "text" in roles else None:
        roles |= {"start": times.start.at, "end": times.end.at}
    if "text" not in roles:  # without texts to place, these are not times in the recording
        roles = {role: index for role, index in roles.items() if role not in ("start", "end")}
    # A column such as `set` or `subject` may be a condition as well, so it is kept by its name.
    spent = {
        index
        for role, index in roles.items()
        if role in ("file", "start", "end")
        or (not describes if role == "text" else role == names[index])
    }
    further = {name: index for index, name in enumerate(names) if name and index not in spent}
    return Columns(header, roles, further, times)


def _unnamed_columns(rows: list[Row], first: Row, path: Path) -> Columns:
    """A file and a text, LJSpeech's file, text and normalised text, or a file, speaker and text."""
    width = usual_width(rows)
    full = [row for row in rows if len(row.cells) == width]
    above = [row for row in full if row.line < first.line and all(row.cells)]
    header = named_columns(above[-1], HEADERS) if above else {}
    columns = {"file": 0, "text": width - 1}
    if width not in (2, 3) or not header.items() <= columns.items():
        raise UnreadableError(path, _NO_HEADER)
    if width == 3 and 2 * sum(row.cells[1] == row.cells[2] for row in full) < len(full):
        middle, last = (sum(" " in row.cells[index] for row in full) for index in (1, 2))
        if 2 * middle < last:
            columns["speaker"] = 1
        elif 2 * last <= middle:
            raise UnreadableError(path, _NO_HEADER)
    start = first if header else [*above, first][0]
    return Columns(Row(start.line - 1, [""] * width), columns, {})
