"""Each recording has a TextGrid or an ELAN file of the same name or, failing that, a transcript."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cuetrade.corpus.entries import Entry, Layout, Source, Turn
from cuetrade.corpus.formats.elan_files import read_eaf
from cuetrade.corpus.formats.textgrids import Grid, read_grid
from cuetrade.corpus.layouts import transcripts
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.pairing import paired_entries, partners
from cuetrade.corpus.tiers.names import could_be_a_person
from cuetrade.corpus.tiers.turns import turns_on_tiers
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

# The Spoken Dutch Corpus calls its TextGrids .awd and .ort.
SUFFIXES = (".textgrid", ".awd", ".ort")
WITH_TIERS = (*SUFFIXES, ".eaf")
_PRAATS_DEFAULT_TIERS = {"Mary", "John"}


def find(listing: Listing, suffixes: Sequence[str] = WITH_TIERS) -> Iterator[Entry | Problem]:
    """Of a recording's files with tiers, the one whose suffix comes first is read."""
    yield from paired_entries(listing, suffixes, transcripts.SUFFIXES)
    chosen = partners(listing, *suffixes)
    for suffix in suffixes[1:]:
        for audio, name in partners(listing, suffix).items():
            if chosen.get(audio, name) != name:
                yield Problem(name, "warning", f"is passed over for {chosen[audio]}")


def read(source: Source) -> list[Turn]:
    path, settings = source.files[0], source.settings
    if path.suffix.lower() not in WITH_TIERS:
        return transcripts.read(source)
    turns = turns_on_tiers(grid_in(path, source.audio), settings, path, source.warn)
    wordless = len(turns) == 1 and not (turns[0].words or turns[0].text)
    if wordless and source.files[-1].suffix.lower() in transcripts.SUFFIXES:
        text = transcripts.read_transcript(source.files[-1], settings.language)
        return [turns[0]._replace(text=text)]
    return turns


def grid_in(path: Path, audio: str) -> Grid:
    is_eaf = path.suffix.lower() == ".eaf"
    return Grid(read_eaf(path, Path(audio).name), []) if is_eaf else read_grid(path)


def detect(
    sample: Sequence[Entry], listing: Listing, settings: CorpusSettings
) -> dict[str, object]:
    """A lone tier names its speaker if the names vary, and none recurs in speakers' folders."""
    in_paths = settings.speaker_pattern or "{speaker" in (settings.path_pattern or "").lower()
    if settings.speaker_tiers is not None or in_paths:
        return {}
    names, folders = set(), defaultdict(set)
    for entry in sample:
        if (name := next(iter(entry.annotations), "")).lower().endswith(WITH_TIERS):
            with suppress(UnreadableError):  # reading the batch reports it
                tiers = grid_in(listing.path(name), entry.audio).tiers
                people = [tier for tier in tiers if could_be_a_person(tier.name)]
                names |= {tier.name for tier in people} - {Path(name).stem}
                if len(filled := [tier.name for tier in people if tier.segments]) == 1:
                    folders[filled[0]].add(entry.speaker)
    shared = any(len(speakers) > 1 for speakers in folders.values())
    return {"speaker_tiers": len(names) > 1 and names != _PRAATS_DEFAULT_TIERS and not shared}


def coverage(listing: Listing, suffixes: Sequence[str] = SUFFIXES) -> int:
    """Transcripts count too if some recordings have nothing but tiers."""
    if not partners(listing, *suffixes):
        return 0
    tiered = partners(listing, *WITH_TIERS).keys()
    transcribed = partners(listing, *transcripts.SUFFIXES).keys()
    return len(tiered | transcribed if tiered - transcribed else tiered)


LAYOUT = Layout(
    coverage=coverage,
    find=lambda listing, settings: find(listing),
    read=read,
    detect=detect,
)
