"""A table of files and texts: LJSpeech, Common Voice, or a spreadsheet."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cuetrade.corpus.entries import Entry, Layout
from cuetrade.corpus.formats.file_table import TABLE_SUFFIXES, recordings_table, table_entries
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.split_names import split_named
from cuetrade.corpus.pairing import Finder, audio_finder
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

_MOST_TABLES = 20


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    audio_of, described_in = audio_finder(listing), recordings_table(listing)
    given = [listing.name_of(settings.transcripts)] if settings.transcripts else []
    names = given or list(tables_in(listing, audio_of))
    if not (names or described_in or (names := _candidates(listing)[:1])):
        raise UnreadableError(".", "holds no table of files and texts: set corpus.transcripts")
    for name in names:
        if name != described_in:  # the scan reads that one, whatever the layout
            yield from table_entries(listing, name, audio_of, settings.language)


def tables_in(listing: Listing, audio_of: Finder) -> dict[str, int]:
    """The tables that make up the corpus, with how many recordings each names."""
    counts = {}
    for name in _candidates(listing):
        with suppress(UnreadableError):
            entries = (e for e in table_entries(listing, name, audio_of) if isinstance(e, Entry))
            if named := {entry.audio for entry in entries if listing.stamp(entry.audio)}:
                counts[name] = named
    # A corpus may have lists that overlap, beside those of its training and test sets.
    sets = [name for name in counts if split_named(Path(name).name)]
    validated = [name for name in counts if Path(name).name == "validated.tsv"]
    chosen, taken = {}, set[str]()
    for name in sorted(
        sets if len(sets) > 1 else validated or counts, key=lambda n: -len(counts[n])
    ):
        if 2 * len(counts[name] & taken) < len(counts[name]):
            chosen[name] = len(counts[name])
            taken |= counts[name]
    return chosen


def spreadsheets(listing: Listing) -> list[str]:
    """The tables that may hold the corpus's texts."""
    described_in, names = recordings_table(listing), listing.ending(*TABLE_SUFFIXES)
    rejected = _unvalidated(names)
    return [
        name
        for name in names
        if Path(name).stem.lower() != "speakers" and name != described_in and name not in rejected
    ]


def _unvalidated(names: list[str]) -> set[str]:
    """Common Voice's lists of clips that its listeners rejected, or have not yet judged."""
    folders = [
        name.removesuffix("validated.tsv") for name in names if Path(name).stem == "validated"
    ]
    lists = ("invalidated", "other", "reported", "clip_durations")
    return {f"{folder}{name}.tsv" for folder in folders for name in lists}


def _candidates(listing: Listing) -> list[str]:
    """Text files are tables only where they are too few to be transcripts."""
    texts = listing.ending(".txt")
    return spreadsheets(listing) + (texts if len(texts) <= _MOST_TABLES else [])


LAYOUT = Layout(
    coverage=lambda listing: (
        sum(tables_in(listing, audio_finder(listing)).values()) if _candidates(listing) else 0
    ),
    find=find,
)
