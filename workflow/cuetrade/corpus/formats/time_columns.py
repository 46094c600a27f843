"""The columns of a table that say when each row starts and ends, and their unit."""

import math
import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cuetrade.corpus.formats.label_files import time_in, time_on
from cuetrade.records import Seconds
from cuetrade.tables.rows import Row, column_name

_UNITS = r"(?P<unit>s|secs?|seconds|ss_msec|hh:mm:ss_ms|ms|msec|milliseconds)"
_START = re.compile(rf"(?:begin|start|[tx]min)(?:_?time)?(?:_-)?(?:_{_UNITS})?")
_END = re.compile(rf"(?:end|[tx]max)(?:_?time)?(?:_-)?(?:_{_UNITS})?")
_MILLISECONDS = ("ms", "msec", "milliseconds")
_VIDEO_TIME = re.compile(r"\d+(:\d\d){3}")
_LONGEST_USUAL_TURN_S = 60  # a longer one, in whole numbers, is in milliseconds
_ROUNDING = 0.011


class TimeColumn(NamedTuple):
    at: int
    ticks_per_s: int = 1

    def seconds(self, row: Row, path: Path) -> Seconds:
        cell = row.cells[self.at] if self.at < len(row.cells) else ""
        return time_on(row.line, cell, path) / self.ticks_per_s


class Times(NamedTuple):
    start: TimeColumn
    end: TimeColumn


def named_times(header: Row) -> Times | None:
    """By headers such as `start_ms`, or ELAN's `Begin Time - hh:mm:ss.ms`."""
    start, end = (_named(header, pattern) for pattern in (_START, _END))
    return Times(start, end) if start and end else None


def is_time(cell: str) -> bool:
    return time_in(cell) is not None or _VIDEO_TIME.fullmatch(cell) is not None


def unnamed_times(rows: list[Row], places: range) -> Times | None:
    """ELAN repeats the start, end and duration in each unit asked for. A name may be a number."""
    columns: dict[int, list[float]] = {}
    for at in places:
        times = [time for row in rows if (time := time_in(row.cells[at])) is not None]
        repeat = columns and _same_time(columns[max(columns)], times)
        if len(times) == len(rows) and not repeat:
            columns[at] = times
    if len(columns) > len(Times._fields) and _end_in_duration(list(columns.values())):
        columns.popitem()
    if len(columns) < len(Times._fields):
        return None
    *_, start, end = columns
    whole = all(row.cells[at].isdigit() for row in rows for at in (start, end))
    usual = median(b - a for a, b in zip(columns[start], columns[end], strict=True))
    ticks_per_s = 1000 if whole and usual > _LONGEST_USUAL_TURN_S else 1
    return Times(TimeColumn(start, ticks_per_s), TimeColumn(end, ticks_per_s))


def _named(header: Row, pattern: re.Pattern[str]) -> TimeColumn | None:
    for at, name in enumerate(header.cells):
        if match := pattern.fullmatch(column_name(name)):
            return TimeColumn(at, 1000 if match["unit"] in _MILLISECONDS else 1)
    return None


def _same_time(first: list[float], second: list[float]) -> bool:
    pairs = list(zip(first, second, strict=False))
    return any(all(math.isclose(a * scale, b) for a, b in pairs) for scale in (1, 1000))


def _end_in_duration(columns: list[list[float]]) -> bool:
    *_, starts, ends, lengths = columns
    rows = zip(starts, ends, lengths, strict=True)
    return all(abs(end - start - length) < _ROUNDING for start, end, length in rows)
