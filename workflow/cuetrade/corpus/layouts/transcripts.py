"""Each recording has a `.lab` or `.txt` that holds what was said, as a text or a timed table."""

import re
from pathlib import Path

from cuetrade.corpus.entries import Layout, Source, Turn
from cuetrade.corpus.formats.label_files import is_timed
from cuetrade.corpus.formats.textgrids import Grid
from cuetrade.corpus.formats.turn_tables import is_turn_table, read_turn_table
from cuetrade.corpus.pairing import paired_entries, partners
from cuetrade.corpus.text_files import read_lines
from cuetrade.corpus.tiers.turns import turns_on_tiers
from cuetrade.errors import UnreadableError

SUFFIXES = (".lab", ".txt")
_TIMIT_SPAN = re.compile(r"^0 \d{4,} ")


def read(source: Source) -> list[Turn]:
    path, settings = source.files[0], source.settings
    lines = read_lines(path, settings.language)
    if not is_turn_table(lines):
        return [Turn(_text(lines, path))]
    files = read_turn_table(path, settings.language, source.warn).values()
    grid = Grid([tier for tiers in files for tier in tiers], [])
    return turns_on_tiers(grid, settings, path, source.warn)


def read_transcript(path: Path, language: str) -> str:
    lines = read_lines(path, language)
    if is_turn_table(lines):  # beside a file with times of its own, only the words count
        files = read_turn_table(path, language, lambda *_: None).values()
        texts = (text for tiers in files for tier in tiers for text in tier.segments)
        return " ".join(text.label for text in sorted(texts, key=lambda text: text.start_s))
    return _text(lines, path)


def _text(lines: list[tuple[int, str]], path: Path) -> str:
    if is_timed(lines):
        raise UnreadableError(
            path, "holds timed labels, not a transcript: use corpus.format labels"
        )
    return _TIMIT_SPAN.sub("", " ".join(line for _, line in lines))


LAYOUT = Layout(
    coverage=lambda listing: len(partners(listing, *SUFFIXES)),
    find=lambda listing, settings: paired_entries(listing, SUFFIXES),
    read=read,
)
