"""CMU Sphinx: `etc/` holds a `.fileids` and a `.transcription` for each set, and a `.dic`."""

import re
from collections.abc import Iterator
from pathlib import Path

from cuetrade.corpus.entries import Entry, Layout, Turn
from cuetrade.corpus.listing import Listing, fold
from cuetrade.corpus.metadata.split_names import split_named
from cuetrade.corpus.pairing import audio_finder, without_suffix
from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

_LINE = re.compile(r"(.*)\(([^()]+)\)")
_VARIANT = re.compile(r"(?<=\S)\(\d+\)")


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    audio_of, names = audio_finder(listing), listing.ending(".transcription")
    if not names:
        raise UnreadableError(".", "holds no .transcription file, which a Sphinx corpus needs")
    for name in names:
        paths, split = _file_ids(listing, name), split_named(Path(name).name)
        for number, line in read_lines(listing.path(name)):
            if not (match := _LINE.fullmatch(line)):
                yield Problem(name, "error", f"line {number} does not end in an id in brackets")
                continue
            text, utterance = _VARIANT.sub("", match[1]), match[2].strip()
            # Ids need not be unique across speakers, and then count in order.
            listed = paths.get(fold(utterance))
            audio = audio_of(listed.pop(0) if listed else utterance, name)
            yield Entry(audio, [Turn(text, split=split)])
        yield from (Entry(audio_of(path, name)) for left in paths.values() for path in left)


def _file_ids(listing: Listing, transcription: str) -> dict[str, list[str]]:
    name, paths = f"{without_suffix(transcription)}.fileids", dict[str, list[str]]()
    for _, path in read_lines(listing.path(name)) if name in listing.stamps else ():
        paths.setdefault(fold(Path(path).name), []).append(path)
    return paths


LAYOUT = Layout(
    coverage=lambda listing: len(listing.audio) if listing.ending(".transcription") else 0,
    find=find,
    lexicon=lambda listing: next(iter(listing.ending(".dic")), None),
)
