"""Lists a corpus's recordings and works out what the config leaves open."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.detection import with_label_settings, with_lexicon, with_speaker_languages
from cuetrade.corpus.download import download
from cuetrade.corpus.entries import Entry, Turn
from cuetrade.corpus.layouts import LAYOUTS, detect_layout
from cuetrade.corpus.listing import Listing, corpus_folder, fold
from cuetrade.corpus.metadata.descriptions import Descriptions
from cuetrade.corpus.metadata.split_names import split_named
from cuetrade.corpus.pairing import best_audio, recording_name, without_suffix
from cuetrade.errors import CuetradeError, UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

NO_TEXT = (
    "has no transcript or annotation of the same name, "
    "and no text from corpus.path_pattern or recordings.csv"
)


class Scan(NamedTuple):
    """`settings` has the folder, format, phone set, languages and lexicon that were found."""

    settings: CorpusSettings
    entries: list[Entry]
    findings: Findings


def scan_corpus(settings: CorpusSettings, speakers: Path | None = None) -> tuple[Listing, Scan]:
    """List and scan the corpus's folder, after downloading it if need be."""
    folder = corpus_folder(settings)
    if folder is None:
        raise CuetradeError("This target needs a corpus, and the config has no corpus.path")
    if settings.download and not folder.exists():
        download(settings.download.url, settings.download.sha256, folder)
    listing = Listing(folder)
    return listing, scan(listing, settings, speakers)


def scan(listing: Listing, settings: CorpusSettings, speakers: Path | None = None) -> Scan:
    """`speakers` is the table of speakers, which may give their languages."""
    name = detect_layout(listing, settings) if settings.format == "auto" else settings.format
    settings = settings.model_copy(update={"path": listing.folder, "format": name})
    findings = Findings()
    found = list(_found(listing, settings, findings))
    listed = {entry.audio for entry in found}
    descriptions = Descriptions(listed.union(listing.audio), listing, settings, findings)
    taken = best_audio(listed)
    unlisted = (audio for key, audio in best_audio(listing.audio).items() if key not in taken)
    found += [Entry(audio) for audio in unlisted if descriptions.has_text(audio)]
    entries = _usable_splits(list(_completed(_merged(found), descriptions)))
    if len({entry.speaker for entry in entries}) > 1:
        entries = [entry._replace(one_of_several=True) for entry in entries]
    _note_unlisted(listing, found, findings)

    settings = with_speaker_languages(with_label_settings(settings, entries, listing), speakers)
    return Scan(with_lexicon(settings, entries, listing, findings), entries, findings)


def _found(listing: Listing, settings: CorpusSettings, findings: Findings) -> Iterator[Entry]:
    files = (settings.word_list, settings.lexicon, settings.phone_map, *settings.lexicons.values())
    configured = {listing.name_of(path) for path in files if path}  # these are no stray transcripts
    try:
        for item in LAYOUTS[settings.format].find(listing, settings):
            if isinstance(item, Entry):
                yield item
            elif item.file not in configured:
                findings.add(item)
                findings.counts["recordings", "left_out"] += item.severity == "error"
    except UnreadableError as error:
        findings.add(Problem(listing.name_of(listing.folder / error.file), "error", error.cause))


def _merged(entries: list[Entry]) -> list[Entry]:
    """One entry for each audio file, though a list may give it many lines."""
    turns: dict[str, list[Turn]] = {}
    for entry in entries:
        turns.setdefault(entry.audio, []).extend(entry.turns)
    latest = {entry.audio: entry for entry in entries}
    return [latest[audio]._replace(turns=turns[audio]) for audio in sorted(latest)]


def _completed(entries: list[Entry], descriptions: Descriptions) -> Iterator[Entry]:
    taken: dict[str, str] = {}
    for entry in entries:
        try:
            entry = _complete(entry, descriptions)
            if taken.setdefault(entry.recording, entry.audio) != entry.audio:
                raise UnreadableError(entry.audio, f"has the same name as {taken[entry.recording]}")
            yield entry
        except UnreadableError as error:
            descriptions.findings.add(Problem(error.file, "error", error.cause))
            descriptions.findings.counts["recordings", "left_out"] += 1


def _complete(entry: Entry, descriptions: Descriptions) -> Entry:
    listing = descriptions.listing
    stamps = [listing.stamp(name) for name in (entry.audio, *entry.annotations)]
    if not stamps[0]:
        raise UnreadableError(entry.audio, "there is no such audio file, or several have this name")
    if re.search("[\ud800-\udfff]", entry.audio):
        raise UnreadableError(entry.audio, "its name is not valid Unicode: rename it")
    recording = recording_name(entry.audio, listing)
    split = split_named(" ".join(recording.split("/")[:-1]))
    entry = descriptions.describe(entry._replace(recording=recording, split=split, stamps=stamps))
    if not (entry.turns or entry.annotations or descriptions.settings.word_list):
        raise UnreadableError(entry.audio, NO_TEXT)
    return entry


def _usable_splits(entries: list[Entry]) -> list[Entry]:
    """A corpus that is all test or development speech has to be split afresh."""
    given = {turn.split or entry.split for entry in entries for turn in entry.turns or [Turn()]}
    if given & {"", "train"}:
        return entries
    return [e._replace(split="", turns=[t._replace(split="") for t in e.turns]) for e in entries]


def _note_unlisted(listing: Listing, entries: list[Entry], findings: Findings) -> None:
    if not listing.audio and not entries and not findings.problems:
        findings.add(Problem(".", "error", "holds no audio or video files"))
    for folder in listing.ending("/"):
        findings.add(Problem(folder, "error", "is a folder that cannot be opened"))
    listed = {entry.audio for entry in entries}
    twins = {fold(without_suffix(audio)): audio for audio in sorted(listed)}
    for audio in listing.audio:
        if audio not in listed:
            twin = twins.get(fold(without_suffix(audio)))
            cause = f"is passed over for {twin}" if twin else "is in none of the corpus's lists"
            findings.add(Problem(audio, "warning", cause))
            findings.counts["recordings", "not_listed"] += 1
