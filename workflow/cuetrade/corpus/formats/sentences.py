"""Separate text for the recognizer's bigram: one sentence a line."""

from pathlib import Path

from cuetrade.corpus.text.words import words_of
from cuetrade.corpus.text_files import read_text
from cuetrade.errors import CuetradeError

MAX_TEXT_MB = 20


def read_sentences(path: Path, language: str) -> list[list[str]]:
    if path.stat().st_size > MAX_TEXT_MB * 1e6:
        raise CuetradeError(f"{path}: the bigram's text is over the limit of {MAX_TEXT_MB} MB")
    lines = (words_of(line, language) for line in read_text(path).splitlines())
    sentences = [words for words in lines if words]
    if not sentences:
        raise CuetradeError(f"{path}: the bigram's text has no words")
    return sentences
