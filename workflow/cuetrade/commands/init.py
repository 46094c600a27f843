"""`cuetrade init`: inspects a corpus and writes a short config for it."""

import shlex
from pathlib import Path
from typing import Any, NamedTuple

from cuetrade.commands import init_names as names
from cuetrade.commands.init_config import config_text
from cuetrade.corpus.check.doubts import doubts
from cuetrade.corpus.detection import sample_of
from cuetrade.corpus.guessing import name_evidence as evidence
from cuetrade.corpus.guessing.name_fields import parts_of, pattern_of
from cuetrade.corpus.guessing.name_parts import Part
from cuetrade.corpus.guessing.survey import find_lexicon, find_tiers, tiers_used
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.reading import Reader
from cuetrade.corpus.scanning import NO_TEXT, Scan, scan
from cuetrade.errors import CuetradeError, first_few
from cuetrade.records import Utterance
from cuetrade.settings.study import load_study

SAMPLE_S = 600
_SHOWN_PROBLEMS = 5


class Attempt(NamedTuple):
    """The corpus under some keys of the config's section `corpus`, with a sample of it read."""

    keys: dict[str, Any]
    found: Scan
    reader: Reader
    utterances: list[Utterance]


def run(corpus: Path, output: Path, language: str | None) -> None:
    if output.exists():
        raise CuetradeError(f"{output} exists: delete it, or name another file with --output")
    listing = Listing(corpus)
    keys: dict[str, Any] = {"path": str(corpus), "format": "auto", "language": language or "en"}
    if lexicon := find_lexicon(listing, keys["language"]):
        keys["lexicon"] = str(corpus / listing.name_of(lexicon))
    attempt = _attempt(listing, keys)
    aligned = any(utterance.words and utterance.phones for utterance in attempt.utterances)
    if attempt.found.settings.format == "textgrid" and not aligned:
        attempt = _attempt(listing, keys | find_tiers(listing))
    attempt, parts = _with_texts(listing, attempt)
    _require_speech(attempt, corpus)

    speakers = names.Speakers({}, [])
    same_words = "path_pattern" in attempt.keys or "word_list" in attempt.keys
    only_items = not same_words and evidence.name_only_items(parts, attempt.utterances)
    if not (only_items or evidence.have_named_speakers(attempt.utterances, listing)):
        speakers = names.settle_speakers(parts, same_words=same_words)
    if speakers.keys:
        attempt = _attempt(listing, attempt.keys | speakers.keys)
    notes = _notes(listing, attempt)
    if "lexicon" in attempt.keys and len(_languages(attempt)) > 1:
        unused = attempt.keys.pop("lexicon")
        notes.append(f"To use {unused}, give its language in corpus.lexicons.")
    if speakers.unanswered:
        attempt.keys["speakers_by_folder"] = False
        notes.append(
            "The names do not show for sure who speaks, so a run will stop until you say: "
            f"{output.name} ends in lines to choose from."
        )
    text = config_text(listing.folder.name, _settled(attempt), notes, speakers.unanswered)
    output.write_text(text, encoding="utf-8")
    print(*notes, f"Wrote {output}. Next:", sep="\n")
    print(f"  cuetrade run check --cores 2 --configfile {shlex.quote(output.as_posix())}")


def _attempt(listing: Listing, keys: dict[str, Any]) -> Attempt:
    study = load_study({"name": "init", "corpus": keys})
    found = scan(listing, study.corpus, study.cues.speakers_table(listing.folder))
    reader, utterances = Reader(found.settings), list[Utterance]()
    for entry in sample_of(found.entries):
        if sum(utterance.duration_s for utterance in utterances) < SAMPLE_S:
            utterances += reader.read(entry)
    return Attempt(keys, found, reader, utterances)


def _with_texts(listing: Listing, attempt: Attempt) -> tuple[Attempt, list[Part]]:
    """Where most recordings lack a transcript, take their words from a list or their names."""
    keys, entries = attempt.keys, attempt.found.entries
    lacking = sum(problem.problem == NO_TEXT for problem in attempt.found.findings.problems)
    if entries and len(entries) >= lacking:
        return attempt, parts_of([entry.recording for entry in entries], with_text=False)
    if not (recordings := evidence.recordings_in(listing)):
        return attempt, []
    parts = parts_of(recordings, with_text=True)
    if word_list := evidence.word_list_for(listing, parts, keys["language"]):
        attempt = _attempt(listing, keys | {"word_list": str(Path(keys["path"], word_list))})
    elif any(part.field == "text" for part in parts):
        named = _attempt(listing, keys | {"path_pattern": pattern_of(parts)})
        if evidence.are_trials(named.utterances):
            return named, parts
    return attempt, parts_of(recordings, with_text=False)


def _require_speech(attempt: Attempt, corpus: Path) -> None:
    if not attempt.utterances:
        problems = attempt.found.findings.problems + attempt.reader.findings.problems
        problems = sorted(problems, key=lambda problem: problem.severity)[:_SHOWN_PROBLEMS]
        causes = (f"  {problem.file}: {problem.problem}" for problem in problems)
        raise CuetradeError("\n".join([f"Nothing in {corpus} could be read:", *causes]))


def _settled(attempt: Attempt) -> dict[str, Any]:
    """The keys, with what the scan detected."""
    settings = attempt.found.settings
    keys = attempt.keys | {"format": settings.format}
    if settings.phone_set != "auto":
        keys["phone_set"] = settings.phone_set
    if any(utterance.channel is not None for utterance in attempt.utterances):
        keys["channel"] = "auto"
    return keys


def _languages(attempt: Attempt) -> set[str]:
    stated = {entry.language for entry in attempt.found.entries if entry.language}
    return stated | {utterance.language for utterance in attempt.utterances}


def _notes(listing: Listing, attempt: Attempt) -> list[str]:
    keys, found, reader, utterances = attempt
    speakers = {utterance.speaker for utterance in utterances}
    listed = {turn.speaker or entry.speaker for entry in found.entries for turn in entry.turns}
    folders = {entry.speaker for entry in found.entries}
    speakers |= listed or (folders if speakers <= folders else set())
    aligned = all(utterance.phones for utterance in utterances)
    notes = [
        f"Recordings: {len(found.entries)}, in the layout {found.settings.format}.",
        f"Speakers: {len(speakers)} ({first_few(sorted(speakers))}).",
        "Phone times are the corpus's own." if aligned else "Transcripts will be aligned.",
    ]
    if (languages := _languages(attempt)) != {keys["language"]}:
        notes.append(f"Languages: {first_few(sorted(languages))}.")
    if tiers := tiers_used(found):
        notes.append(f"Tiers: {first_few(sorted(tiers))}.")
    if channels := {f"{u.speaker} {u.channel + 1}" for u in utterances if u.channel is not None}:
        notes.append(f"Channels: {first_few(sorted(channels))}.")
    if "path_pattern" in keys:
        notes += names.examples(keys["path_pattern"], evidence.recordings_in(listing))
    return notes + list(doubts(reader.findings))
