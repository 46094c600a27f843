"""Label files with one timed label a line."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import UnreadableError
from cuetrade.records import Segment

_TIMED_LINE = re.compile(r"\d+[.,]?\d*\s+(\d+[.,]\d+|\d{3,})(\s|$)")
_CLOCK_PARTS = 3  # a fourth counts video frames


def fields(line: str, count: int) -> list[str]:
    """Exactly `count` fields, of which the last holds the rest of the line."""
    parts = line.split(maxsplit=count - 1)
    return parts + [""] * (count - len(parts))


def is_timed(lines: list[tuple[int, str]]) -> bool:
    """Whether the lines are timed labels. TIMIT's one line with a span in samples is not."""
    timed = [line for _, line in lines if _TIMED_LINE.match(line)]
    lone_span = len(timed) == 1 and not re.match(r"\S+\s+(\d+[.,]|\d{7,})", timed[0])
    return (2 * len(timed) > len(lines) and not lone_span) or any(
        line == "#" for _, line in lines[:-1]
    )


def spans(lines: Iterable[tuple[int, str]], path: Path, ticks_per_s: float) -> list[Segment]:
    """Lines of start, end and label, as TIMIT and HTK write them. A label keeps what follows it."""
    segments = []
    for number, line in lines:
        start, end, label = fields(line, 3)
        start_s, end_s = (time_on(number, text, path) / ticks_per_s for text in (start, end))
        if end_s < start_s:
            raise UnreadableError(path, f"line {number} ends before it starts")
        segments.append(Segment(label, start_s, end_s))
    return segments


def xlabels(path: Path) -> list[Segment]:
    """An ESPS or Festival file: a header, a #, then lines of end time, colour and label."""
    lines = read_lines(path)
    body = next((index + 1 for index, (_, line) in enumerate(lines) if line == "#"), 0)
    segments, start_s = [], 0.0
    for number, line in lines[body:]:
        end, _, label = fields(line, 3)
        end_s = time_on(number, end, path)
        segments.append(Segment(label.partition(";")[0].strip(), start_s, end_s))
        start_s = end_s
    return segments


def time_on(line: int, text: str, path: Path) -> float:
    if (value := time_in(text)) is None:
        raise UnreadableError(path, f"line {line} has '{text[:40]}' where a time belongs")
    return value


def time_in(text: str) -> float | None:
    """A number, or the seconds in a time such as 00:01:02.5. None for anything else."""
    parts = text.replace(",", ".").split(":")
    try:
        value = sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))
    except ValueError:
        return None
    return value if math.isfinite(value) and len(parts) <= _CLOCK_PARTS else None
