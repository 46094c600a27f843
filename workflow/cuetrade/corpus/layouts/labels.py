"""Timed labels of HTK, Festival or Audacity: a file for each recording, or a master label file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from statistics import median

from cuetrade.corpus.entries import Entry, Layout, Source, Turn
from cuetrade.corpus.formats.htk_labels import centre_phones, label_columns, words_begun
from cuetrade.corpus.formats.label_files import is_timed, spans, xlabels
from cuetrade.corpus.formats.phone_map import notation_of
from cuetrade.corpus.layouts.transcripts import read_transcript
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.pairing import audio_finder, paired_entries, partners, without_suffix
from cuetrade.corpus.text_files import read_lines
from cuetrade.corpus.utterances.timed import without_pauses
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem, Segment
from cuetrade.sampling import evenly
from cuetrade.settings.corpus import CorpusSettings

SUFFIXES = (".lab", ".rec", ".esps", ".segs", ".txt")
HTK_TICKS_PER_S = 1e7
_SAMPLE_FILES = 9
_SHORTEST_USUAL_LABEL_S = 0.002
Lines = list[tuple[int, str]]


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    given = [listing.name_of(settings.transcripts)] if settings.transcripts else []
    if masters := given or listing.ending(".mlf"):
        yield from _master_entries(listing, masters, settings)
    else:
        yield from paired_entries(listing, SUFFIXES, [".txt"])


def read(source: Source) -> list[Turn]:
    path, settings = source.files[0], source.settings
    lines = read_lines(path, settings.language)
    segments = _segments(lines, path)
    turns = _turns(lines, segments, _are_phones(segments, settings))
    if source.files[-1] != path and len(turns) == 1:
        return [turns[0]._replace(text=read_transcript(source.files[-1], settings.language))]
    return turns


def detect(
    sample: Sequence[Entry], listing: Listing, settings: CorpusSettings
) -> dict[str, object]:
    """One reading for the whole corpus: a short file's phones might pass for words."""
    segments = []
    for path in (listing.path(name) for entry in sample for name in entry.annotations[:1]):
        with suppress(UnreadableError):  # reading the batch reports it
            segments += _segments(read_lines(path, settings.language), path)
    return (
        {"label_kind": "phones" if _are_phones(segments, settings) else "words"} if segments else {}
    )


def _segments(lines: Lines, path: Path) -> list[Segment]:
    """The timed labels, if the lines are such."""
    if any(line == "#" for _, line in lines):
        return xlabels(path)
    if not is_timed(lines):
        return []
    in_seconds = any(re.match(r"\S+\s+\d+[.,]", line) for _, line in lines)
    segments = spans(lines, path, 1 if in_seconds else HTK_TICKS_PER_S)
    if median(segment.end_s - segment.start_s for segment in segments) < _SHORTEST_USUAL_LABEL_S:
        raise UnreadableError(path, "has times neither in seconds nor in HTK's units of 100 ns")
    return segments


def _are_phones(segments: list[Segment], settings: CorpusSettings) -> bool:
    if settings.label_kind != "auto":
        return settings.label_kind == "phones"
    return notation_of(settings).are_phones(centre_phones(segments))


def _turns(lines: Lines, segments: list[Segment], are_phones: bool) -> list[Turn]:
    """The labels are phones, each perhaps with the word that it begins, or words, or utterances."""
    if not segments:
        return [Turn(" ".join(line for _, line in lines if line != "#"))]
    if are_phones:
        return [Turn(words=words_begun(segments), phones=centre_phones(segments))]
    texts = [s._replace(label=" ".join(label_columns(s.label))) for s in segments]
    if any(" " in text.label for text in texts):
        return [Turn(s.label, "", s.start_s, s.end_s) for s in without_pauses(texts)]
    return [Turn(words=texts)]


def _master_entries(
    listing: Listing, names: list[str], settings: CorpusSettings
) -> Iterator[Entry | Problem]:
    """One file may give a recording's words and another its phones."""
    audio_of, found = audio_finder(listing), dict[str, list[Turn]]()
    for name in names:
        labelled = []
        for pattern, body in _master_parts(listing.path(name)):
            try:
                labelled.append(
                    (audio_of(pattern, name), body, _segments(body, listing.path(name)))
                )
            except UnreadableError as error:
                yield Problem(name, "error", error.cause)
        are_phones = _are_phones([s for _, _, every in labelled for s in every], settings)
        for audio, body, segments in labelled:
            earlier = found.get(audio, [])
            found[audio] = _merged(earlier, _turns(body, segments, are_phones))
            if found[audio] == earlier:
                cause = f"its labels of {audio} are not read: it has such labels already"
                yield Problem(name, "warning", cause)
    yield from (Entry(audio, turns) for audio, turns in found.items())


def _merged(earlier: list[Turn], later: list[Turn]) -> list[Turn]:
    if len(earlier) == len(later) == 1:
        return [Turn._make(old or new for old, new in zip(*earlier, *later, strict=True))]
    return earlier or later


def _master_parts(path: Path) -> Iterator[tuple[str, Lines]]:
    lines = [(number, line) for number, line in read_lines(path) if line != "#!MLF!#"]
    for ends, group in groupby(lines, key=lambda line: line[1] == "."):
        (_, pattern), *body = group
        if not ends:
            yield without_suffix(pattern.strip('"')).removeprefix("*/"), body


def _coverage(listing: Listing) -> int:
    if listing.ending(".mlf"):
        return len(listing.audio)
    names, timed = list(partners(listing, *SUFFIXES).values()), []
    for name in evenly(names, _SAMPLE_FILES):
        with suppress(UnreadableError):
            timed.append(is_timed(read_lines(listing.path(name))))
    return len(names) if 2 * sum(timed) > len(timed) else 0


LAYOUT = Layout(_coverage, find, read, detect=detect)
