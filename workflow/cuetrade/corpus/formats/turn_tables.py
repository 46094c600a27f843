"""Transcripts that are tables of timed annotations, as FAVE takes and ELAN exports them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.formats.textgrids import Tier, tidy_label
from cuetrade.corpus.formats.time_columns import Times, is_time, named_times, unnamed_times
from cuetrade.corpus.tiers.turns import Warn
from cuetrade.errors import UnreadableError, first_few
from cuetrade.records import Segment
from cuetrade.tables.header import TITLE_ROWS, named_columns, rows_below
from cuetrade.tables.rows import Row, column_name, read_rows

_TIME = r'"?\d[\d:.,]*(?:[eE][-+]?\d+)?"?'
_DECIMAL = r'"?\d[\d:]*[.,]\d+"?'
# Two times after a name: any between tabs, but only fractions where prose might list numbers.
_TIMED_ROW = re.compile(
    rf"\t *{_TIME} *\t *{_TIME} *\t|^[^,;|\s]*([,;| ])(?:[^,;|]{{0,30}}\1)?{_DECIMAL}\1{_DECIMAL}\1"
)
_HEADERS = {
    "file": ("file", "file_name", "filename"),
    "tier": ("tier", "tier_name"),
    "speaker": ("participant", "speaker", "speaker_name", "name", "speaker_id"),
    "text": ("annotation", "text", "transcription", "transcript", "utterance"),
}
_NO_TIER = re.compile(r"(begin|start|end|duration|file)(_.*)?|")
_OFFSET = re.compile(r"#file:.*offset: *-?[1-9]")


class Annotation(NamedTuple):
    file: str  # empty unless several files were exported together
    tier: str
    speaker: str
    segment: Segment


def is_turn_table(lines: list[tuple[int, str]]) -> bool:
    timed = sum(bool(_TIMED_ROW.search(f"{line}\t")) for _, line in lines)
    cells = (re.split("[\t,;|]", line.replace('"', "")) for _, line in lines[:-1][:TITLE_ROWS])
    headed = any(named_times(Row(0, names)) for names in cells if len(names) > len(Times._fields))
    return headed or 2 * timed >= max(len(lines), 1)


def is_elans_table(lines: list[tuple[int, str]]) -> bool:
    """It has ELAN's own header or else none, and a text at the end of its first row."""
    top = [line for _, line in lines[:TITLE_ROWS] if "#file:" not in line]
    if any("Begin Time - " in line for line in top):
        return True
    return bool(top and _TIMED_ROW.search(top[0]) and not re.search(r'\d"?$', top[0]))


def read_turn_table(path: Path, language: str, warn: Warn) -> dict[str, list[Tier]]:
    """The tiers of each file that the table names, or under "" if it names none."""
    rows = read_rows(path, language)
    if any(_OFFSET.match(",".join(row.cells)) for row in rows[:TITLE_ROWS]):
        warn(path, "has media with an offset: its times are right only if ELAN added it on export")
    rows = [row for row in rows if not row.cells[0].startswith("#file:")]
    header = next(filter(named_times, rows[:TITLE_ROWS]), None)
    tiers: dict[str, dict[tuple[str, str], list[Segment]]] = defaultdict(lambda: defaultdict(list))
    for file, tier, speaker, segment in (
        _below(header, rows, path) if header else _unheaded(rows, path, warn)
    ):
        if segment.end_s < segment.start_s:
            raise UnreadableError(path, f"has '{segment.label[:40]}' ending before it starts")
        if segment.label:
            tiers[file][tier, speaker].append(segment)
    return {
        file: [Tier(name, segments, speaker) for (name, speaker), segments in found.items()]
        for file, found in tiers.items()
    }


def _below(header: Row, rows: list[Row], path: Path) -> Iterator[Annotation]:
    """The text is in one column or, with ELAN's "separate column for each tier", in several."""
    columns, times = named_columns(header, _HEADERS), named_times(header)
    assert times is not None
    by_row = {"tier", "speaker"} & columns.keys() and "text" in columns
    texts = [columns["text"]] if by_row else _tier_columns(header, columns)
    for row in rows_below(header, rows):
        cells = row.cells + [""] * len(header.cells)
        file, tier, speaker = (
            cells[columns[c]] if c in columns else "" for c in ("file", "tier", "speaker")
        )
        if any(cells[len(header.cells) :]):
            raise UnreadableError(path, f"line {row.line} has more cells than the header")
        for at in texts:
            name = (tier or speaker) if by_row else header.cells[at]
            yield Annotation(file, name, speaker, _segment(cells[at], row, times, path))


def _tier_columns(header: Row, columns: dict[str, int]) -> list[int]:
    taken = [columns.get("tier"), columns.get("speaker")]
    names = enumerate(map(column_name, header.cells))
    return [at for at, name in names if at not in taken and not _NO_TIER.fullmatch(name)]


def _unheaded(rows: list[Row], path: Path, warn: Warn) -> Iterator[Annotation]:
    """Each row has a tier or code, perhaps a name, times, a text, and perhaps a file."""
    shapes = Counter(filter(None, map(_time_places, rows)))
    places = min(shapes, key=lambda places: (-shapes[places], len(places)), default=range(0))
    timed = [row for row in rows if places and _has_times_at(row, places)]
    if not timed or not (times := unnamed_times(timed, places)):
        cause = "is a table of times, but not of a code, a name, a start, an end and a text"
        raise UnreadableError(path, f"{cause} between tabs")
    kept = {row.line for row in timed}
    if others := [str(row.line) for row in rows if row.line not in kept]:
        warn(path, f"has lines without a start and an end, which are not read: {first_few(others)}")
    for row in timed:
        tier, speaker, *_ = [*row.cells[: times.start.at], "", ""]
        after = row.cells[places.stop :]
        files = [cell for cell in after[1:] if cell.lower().endswith(".eaf")]
        text = " ".join(cell for cell in after if cell not in files)
        yield Annotation(next(iter(files), ""), tier, speaker, _segment(text, row, times, path))


def _time_places(row: Row) -> range:
    """The run of times before the text, which may itself be a number."""
    times = [at for at, cell in enumerate(row.cells[:-1]) if is_time(cell)]
    first = last = times[-1] if times else 0
    while first - 1 in times:
        first -= 1
    return range(first, last + 1) if first < last else range(0)


def _has_times_at(row: Row, places: range) -> bool:
    return len(row.cells) >= places.stop and all(is_time(row.cells[at]) for at in places)


def _segment(text: str, row: Row, times: Times, path: Path) -> Segment:
    return Segment(tidy_label(text), times.start.seconds(row, path), times.end.seconds(row, path))
