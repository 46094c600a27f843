"""ELAN's `.eaf` files, or the tables that it exports: one for each recording, or one for all."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cuetrade.corpus.entries import Entry, Layout
from cuetrade.corpus.formats.elan_files import linked_media
from cuetrade.corpus.formats.textgrids import Grid
from cuetrade.corpus.formats.turn_tables import is_elans_table, is_turn_table, read_turn_table
from cuetrade.corpus.layouts import textgrid, transcripts
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.pairing import audio_finder, paired_entries, partners, without_suffix
from cuetrade.corpus.text_files import read_lines
from cuetrade.corpus.tiers.turns import turns_on_tiers
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

_MOST_TABLES = 20
_TABLES = (".csv", ".tsv")


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    given = [listing.name_of(settings.transcripts)] if settings.transcripts else []
    if exports := given or ([] if listing.ending(".eaf") else _exports(listing)):
        for name in exports:
            yield from _exported_entries(listing, name, settings)
        return
    if _has_a_table_for_each(listing):
        yield from paired_entries(listing, _TABLES)
        return
    linked = _linked_under_another_name(listing)
    for found in textgrid.find(listing, (".eaf", *textgrid.SUFFIXES)):
        if isinstance(found, Entry) and found.audio in linked:
            yield found._replace(annotations=[linked[found.audio]])
        elif isinstance(found, Entry) or found.file not in linked.values():
            yield found


def is_export(path: Path) -> bool:
    """Whether the file is a table of annotations, each with the `.eaf` that it came from."""
    with suppress(UnreadableError):
        lines = read_lines(path)
        return 2 * sum(".eaf" in line for _, line in lines) >= len(lines) and is_turn_table(lines)
    return False


def _linked_under_another_name(listing: Listing) -> dict[str, str]:
    """For recordings without an `.eaf` of their own name, the one that links them."""
    paired, audio_of, linked = partners(listing, ".eaf"), audio_finder(listing), dict[str, str]()
    for name in sorted(set(listing.ending(".eaf")) - set(paired.values())):
        with suppress(UnreadableError):
            media = (
                audio_of(without_suffix(file), name) for file in linked_media(listing.path(name))
            )
            audio = next((audio for audio in media if audio in listing.stamps), None)
            if audio and audio not in paired:
                linked.setdefault(audio, name)
    return linked


def _has_a_table_for_each(listing: Listing) -> bool:
    """Other tables beside recordings, such as an experiment's logs, have times too."""
    names = partners(listing, *_TABLES).values()
    if not names or partners(listing, ".eaf", *transcripts.SUFFIXES):
        return False
    with suppress(UnreadableError):
        return is_elans_table(read_lines(listing.path(min(names))))
    return False


def _exports(listing: Listing) -> list[str]:
    names = listing.ending(".txt", ".tsv", ".csv")
    return (
        [name for name in names if is_export(listing.path(name))]
        if len(names) <= _MOST_TABLES
        else []
    )


def _exported_entries(
    listing: Listing, name: str, settings: CorpusSettings
) -> Iterator[Entry | Problem]:
    warnings: list[Problem] = []

    def warn(file: Path, cause: str) -> None:
        warnings.append(Problem(name, "warning", f"{file.name} {cause}" if file != path else cause))

    path, audio_of = listing.path(name), audio_finder(listing)
    for file, tiers in read_turn_table(path, settings.language, warn).items():
        try:
            turns = turns_on_tiers(Grid(tiers, []), settings, Path(file), warn)
            yield Entry(audio_of(without_suffix(file), name), turns)
        except UnreadableError as error:
            yield Problem(name, "error", f"{file} {error.cause}")
    yield from warnings


def _coverage(listing: Listing) -> int:
    if _has_a_table_for_each(listing):
        return len(partners(listing, *_TABLES))
    if not listing.ending(".eaf"):
        return len(listing.audio) if _exports(listing) else 0
    return textgrid.coverage(listing, [".eaf"]) + len(_linked_under_another_name(listing))


LAYOUT = Layout(_coverage, find, textgrid.read, detect=textgrid.detect)
