"""The lines of a lexicon in the style of CMUdict, the Montreal Forced Aligner or WikiPron."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from cuetrade.corpus.formats.label_files import fields
from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import UnreadableError
from cuetrade.tables.rows import SPREADSHEETS, Row, read_rows, usual_width

T = TypeVar("T")
MAX_ENTRIES = 2_000_000
_SAMPLE_ENTRIES = 2000
_COMMENT = re.compile(r"^(;;;|#(\s|#|$)|//).*|\s#\s.*")
_VARIANT = re.compile(r"(?<=.)\(\d+\)$")
# Montreal's probabilities and HTK's output symbol. A bare digit other than 1 is X-SAMPA.
_BEFORE_PHONES = re.compile(r"^(?:(?:\d*[.,]\d+(?:e-?\d+)?|1|\[\S*\](?=\s+\S))\s+)+")
_QUOTED = re.compile(r'^"(.*)"$')
_NUMBER = re.compile(r"[\d.,e-]*\d|\[.*\]")
_SEPARATED = re.compile(r"[^\t,;]+[,;](?!\d)|[^\t ,;]+[,;]\d")
_HEADERS = ("pronunciation", "phones", "phonemes", "transcription", "ipa", "pron")


def lexicon_entries(path: Path, language: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line number, word and phone labels of each entry."""
    for number, word, rest in _words_and_rests(path, language):
        phones = _BEFORE_PHONES.sub("", _QUOTED.sub(r"\1", rest.strip()))
        if phones[:1] + phones[-1:] in ("//", "[]"):
            phones = phones[1:-1]
        if phones.lower() not in _HEADERS:
            yield number, _VARIANT.sub("", _QUOTED.sub(r"\1", word)), phones.split()


def _words_and_rests(path: Path, language: str) -> Iterator[tuple[int, str, str]]:
    lines = [] if path.suffix.lower() in SPREADSHEETS else read_lines(path, language)
    if len(lines) > MAX_ENTRIES:
        raise UnreadableError(path, f"has more than the limit of {MAX_ENTRIES:,} entries")
    sample = [line for _, line in even_sample(lines)]
    if 2 * sum(bool(_SEPARATED.match(line)) for line in sample) >= len(sample):
        return _from_columns(read_rows(path, language))
    uncommented = ((number, _COMMENT.sub("", line)) for number, line in lines)
    return _from_columns([Row(number, line.split("\t")) for number, line in uncommented if line])


def _from_columns(rows: list[Row]) -> Iterator[tuple[int, str, str]]:
    """The phones are in the column that mostly has spaces or, without one, follow the word."""
    sample, width = even_sample(rows), usual_width(rows)
    full = [row.cells for row in sample if len(row.cells) == width]
    spaced = [sum(" " in cells[index] for cells in full) for index in range(width)]
    column = spaced.index(max(spaced)) if 2 * max(spaced, default=0) > len(full) else None
    for number, cells in rows:
        if column is not None and len(cells) >= width > 1:
            at = -1 if column == width - 1 else column
            head = " ".join(cells[:at] or cells[1:2]).split()
            word = head[:1] + [part for part in head[1:] if not _NUMBER.fullmatch(part)]
            yield number, " ".join(word), cells[at]
        else:
            word_alone, rest = fields(" ".join(cells), 2)
            yield number, word_alone, rest


def even_sample(items: list[T]) -> list[T]:
    return items[:: len(items) // _SAMPLE_ENTRIES + 1]
