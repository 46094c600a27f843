"""The list of words or sentences that every recording of a study reads."""

import re
from dataclasses import replace
from pathlib import Path

from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.text.words import words_of
from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import CuetradeError
from cuetrade.records import Item, Utterance
from cuetrade.tables.header import find_header, named_columns, rows_below
from cuetrade.tables.rows import SPREADSHEETS, Row, column_name, read_rows

_HEADERS = ("sentence", "text", "word", "words", "word_list", "wordlist", "stimulus", "item")
# In a sentence, a comma or a semicolon has a space after it.
_SEPARATOR = re.compile(r"\t|[,;|]\S|[,;|]$")
_NUMBER = re.compile(r"^\(?\d+[.):]?\s+(?=\S)")
_NOTE = re.compile(r"#.*|.*:|sep=.")
_MOST_COMMAS = 3  # in a list's only line


def read_word_list(path: Path, language: str = "en") -> list[str]:
    """The items in order: a file's lines, or a table's column of words."""
    if _is_table(path, language):
        items = _table_items(path, language)
    else:
        items = _without_header(_lines(path, language))
    if all(map(_NUMBER.match, items)):
        items = [_NUMBER.sub("", item) for item in items]
    items = [item for item in items if any(map(str.isalnum, item))]
    if not items:
        raise CuetradeError(f"{path}: the word list is empty")
    if len(items) == 1 and len(re.findall("[,;]", items[0])) > _MOST_COMMAS:
        raise CuetradeError(f"{path}: the word list is all on one line: put each item on its own")
    return items


def reading_of(utterance: Utterance, texts: list[str], lexicon: Lexicon) -> Utterance:
    """The utterance, as a reading of these items."""
    words = [words_of(text, utterance.language, lexicon) for text in texts]
    transcript = tuple(word for own in words for word in own)
    return replace(
        utterance,
        transcript=transcript,
        pronunciations=tuple(map(lexicon.pronounce, transcript)),
        items=tuple(Item(text, len(own)) for text, own in zip(texts, words, strict=True)),
    )


def _lines(path: Path, language: str) -> list[str]:
    return [line for _, line in read_lines(path, language) if not _NOTE.fullmatch(line)]


def _is_table(path: Path, language: str) -> bool:
    if path.suffix.lower() in SPREADSHEETS:
        return True
    lines = _lines(path, language)
    cells = re.split("[\t,;|]", lines[0]) if lines else []
    if len(cells) > 1 and any(column_name(cell) in _HEADERS for cell in cells):
        return True
    return len(lines) > 1 and 2 * sum(bool(_SEPARATOR.search(line)) for line in lines) > len(lines)


def _table_items(path: Path, language: str) -> list[str]:
    rows = [row for row in read_rows(path, language) if not _NOTE.fullmatch(row.cells[0])]
    header = find_header(rows, {"text": _HEADERS}) if rows else Row(0, [])
    if found := named_columns(header, {"text": _HEADERS}):
        column, body = found["text"], rows_below(header, rows)
        return [row.cells[column] for row in body if len(row.cells) > column]
    worded = [[cell for cell in row.cells if any(map(str.isalpha, cell))] for row in rows]
    if any(len(cells) > 1 for cells in worded):
        raise CuetradeError(
            f"{path}: the word list has several columns: put the header `word` or `text` above "
            "the one that was read"
        )
    return [cells[0] for cells in worded if cells]


def _without_header(lines: list[str]) -> list[str]:
    return lines[1:] if lines and column_name(lines[0]) in _HEADERS else lines
