"""TextGrids in every form, as Praat itself reads them."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cuetrade.corpus.text_files import read_text
from cuetrade.errors import UnreadableError
from cuetrade.records import Segment

MAX_TEXTGRID_MB = 200
_PLAIN_HEADER = re.compile(r'[^\n]*"ooTextFile[^\n]*\s+[^\n]*"TextGrid"')
# Praat reads a text file as free-standing strings and numbers. An exclamation mark opens a comment.
_VALUE = re.compile(r'(?<!\S)(?:!.*|("[^"]*(?:""[^"]*)*"|[-+\d]\S*))')
_NO_LENGTH_S = 1e-6


class Tier(NamedTuple):
    name: str
    segments: list[Segment]
    speaker: str = ""  # where the file states one apart from the name, as ELAN's do
    dependent: bool = False  # it annotates another tier, so it is nobody's speech unless named so


class Grid(NamedTuple):
    tiers: list[Tier]
    point_tiers: list[str]  # the names of those with a label


def read_tiers(path: Path) -> list[Tier]:
    """The interval tiers, each with the intervals that have a label. These may overlap."""
    return read_grid(path).tiers


def read_grid(path: Path) -> Grid:
    from parselmouth import PraatError

    if path.exists() and path.stat().st_size > MAX_TEXTGRID_MB * 2**20:
        raise UnreadableError(path, f"is larger than the limit of {MAX_TEXTGRID_MB} MB")
    try:
        grid = _labels(_checked_text(path))
    except (PraatError, ValueError, StopIteration) as error:
        cause = (str(error) or "it ends early").splitlines()[0].replace(str(path), path.name)
        raise UnreadableError(path, f"is not a valid TextGrid: {cause}") from error
    # Praat's own spelling of IPA, as in \sw. No X-SAMPA label begins with a backslash.
    if any(s.label.startswith("\\") for tier in grid.tiers for s in tier.segments):
        for tier in grid.tiers:
            tier.segments[:] = [s._replace(label=_in_unicode(s.label)) for s in tier.segments]
    return grid


def tidy_label(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).split())


def _checked_text(path: Path) -> str:
    """What follows the header of the long or short form, into which Praat turns any other."""
    import parselmouth

    grid = parselmouth.read(str(path))
    if not isinstance(grid, parselmouth.TextGrid):
        raise ValueError("it holds another kind of Praat object")
    with path.open("rb") as file:
        text = "" if file.read(8) == b"ooBinary" else read_text(path)
    if not _PLAIN_HEADER.match(text):
        with TemporaryDirectory() as folder:
            grid.save_as_short_text_file(copy := str(Path(folder, "copy.TextGrid")))
            text = read_text(copy)
    return _PLAIN_HEADER.sub("", text, count=1)


def _labels(text: str) -> Grid:
    """From the text, since Praat is slow to ask, and keeps one of intervals that start together."""
    values = (match[1] for match in _VALUE.finditer(text) if match[1])

    def number() -> float:
        return float(next(values))

    def label() -> str:
        return tidy_label(next(values)[1:-1].replace('""', '"'))

    found = Grid([], [])
    _start_s, _end_s, tiers = number(), number(), int(number())
    for _ in range(tiers):
        kind, name, _start_s, _end_s, size = label(), label(), number(), number(), int(number())
        if kind == "IntervalTier":
            intervals = [_segment(number(), number(), label()) for _ in range(size)]
            labelled = sorted((s for s in intervals if s.label), key=lambda s: s.start_s)
            found.tiers.append(Tier(name, labelled))
        elif any(mark for _, mark in [(number(), label()) for _ in range(size)]):
            found.point_tiers.append(name)
    return found


def _segment(start_s: float, end_s: float, label: str) -> Segment:
    return Segment(label, start_s if end_s - start_s > _NO_LENGTH_S else end_s, end_s)


@lru_cache(maxsize=1024)
def _in_unicode(label: str) -> str:
    from parselmouth import TextGrid
    from parselmouth.praat import call

    grid = TextGrid(0, 1, ["label"])
    call(grid, "Set interval text", 1, 1, label)
    call(grid, "Convert to Unicode")
    return tidy_label(call(grid, "Get label of interval", 1, 1))
