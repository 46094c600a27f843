"""The part of `cuetrade init` that reads file names, and asks if they leave the speakers open."""

import re
import sys
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from cuetrade.corpus.guessing.name_fields import pattern_of
from cuetrade.corpus.guessing.name_parts import Part
from cuetrade.corpus.guessing.speaker_choices import Choice, speaker_choices, sure_speaker
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.descriptions import shown, speaker_folders
from cuetrade.corpus.metadata.path_pattern import PathPattern
from cuetrade.corpus.pairing import best_audio, recording_name
from cuetrade.corpus.text_files import read_text
from cuetrade.errors import CuetradeError
from cuetrade.records import Utterance

SHOWN_NAMES = 5
_SHOWN_FILES = 3
_WORD_LIST = re.compile(r"(words?|word[_ -]?list|items|stimuli|list)\.txt", re.IGNORECASE)
_RUNNING_NUMBER = re.compile(r"(utt|utterance|sent|sentence|item|trial|rec|clip)?\d+")
# A recording that is longer than this for each word of its name holds more than those words.
_LONGEST_TRIAL_S = 15


class Speakers(NamedTuple):
    keys: dict[str, str]  # for the config
    unanswered: list[Choice]


def recordings_in(listing: Listing) -> list[str]:
    return sorted(recording_name(audio, listing) for audio in best_audio(listing.audio).values())


def word_list_for(listing: Listing, parts: list[Part], language: str) -> str | None:
    """A file that is named like a word list, unless its words are in the recordings' names."""
    name = next(filter(_WORD_LIST.fullmatch, listing.stamps), None)
    listed = set(read_text(listing.path(name), language).lower().split()) if name else set()
    in_names = {value for part in parts if part.field == "text" for value in part.distinct}
    return None if 2 * len(in_names & listed) > len(in_names) else name


def are_trials(utterances: list[Utterance]) -> bool:
    per_word_s = [u.duration_s / len(u.transcript) for u in utterances if u.transcript]
    return bool(per_word_s) and median(per_word_s) < _LONGEST_TRIAL_S


def name_only_items(parts: list[Part], utterances: list[Utterance]) -> bool:
    """Whether short recordings are only numbered, or named after a word that they hold."""
    if any(utterance.recording_s > _LONGEST_TRIAL_S for utterance in utterances):
        return False
    unexplained = [part for part in parts if part.is_open]
    if len(unexplained) != 1 or unexplained[0].is_folder:
        return False
    spoken = {word.lower() for utterance in utterances for word in utterance.transcript}
    sampled = {u.recording.rpartition("/")[2].lower() for u in utterances}
    numbered = unexplained[0].all_match(_RUNNING_NUMBER) and unexplained[0].never_repeats
    return numbered or sampled <= spoken


def have_named_speakers(utterances: list[Utterance], listing: Listing) -> bool:
    """Whether tiers, lists or a table name the speakers, and not just their folders."""
    return any(
        u.speaker.lower()
        not in map(str.lower, [listing.folder.name, *speaker_folders(u.recording)])
        for u in utterances
    )


def settle_speakers(parts: list[Part], *, same_words: bool) -> Speakers:
    """Take the speakers from the names if that is safe. Otherwise ask, if there is a terminal."""
    if part := sure_speaker(parts, same_words=same_words):
        part.field = "speaker"
        # The nearest folder is the speaker's anyway.
        nearest = part.is_folder and not parts[parts.index(part) + 1].is_folder
        return Speakers({} if nearest and not adds_fields(parts) else _pattern(parts), [])
    keys, choices = _pattern(parts) if adds_fields(parts) else {}, speaker_choices(parts)
    if not (choices and sys.stdin and sys.stdin.isatty()):
        return Speakers(keys, choices)
    chosen = _ask(choices)
    return Speakers(keys | {chosen.key: chosen.pattern} if chosen else keys, [])


def adds_fields(parts: list[Part]) -> bool:
    return any(part.field in ("text", "language") for part in parts)


def examples(pattern: str, recordings: list[str]) -> list[str]:
    """What the pattern makes of a few files, and which do not fit it."""
    matches = PathPattern(pattern).match_all(recordings)
    few = list(matches)[:: len(matches) // _SHOWN_FILES + 1]
    lines = [f"Names are read as {pattern}:"]
    lines += [f"  {name}: {shown(matches[name].fields)}" for name in few]
    if strays := [name for name in recordings if name not in matches]:
        lines.append(f"Names that do not fit, and are left out: {len(strays)} ({some(strays)}).")
    return lines


def some(names: Iterable[str]) -> str:
    names = sorted(names)
    return ", ".join(names[:SHOWN_NAMES] + ["..."] * (len(names) > SHOWN_NAMES))


def described(choice: Choice) -> str:
    return f"{len(choice.speakers)} speakers: {some(choice.speakers)}"


def _pattern(parts: list[Part]) -> dict[str, str]:
    return {"path_pattern": pattern_of(parts)}


def _ask(choices: list[Choice]) -> Choice | None:
    print("The files' names do not show for sure who speaks. Which are your speakers?")
    answers: dict[str, Choice | None] = {"0": None}
    for number, choice in enumerate(choices, start=1):
        print(f"  {number}. {described(choice)}")
        answers[str(number)] = choice
    print("  0. None of these: each folder is one speaker")
    try:
        while (answer := input(f"Type a number from 0 to {len(choices)}: ").strip()) not in answers:
            pass
    except (EOFError, KeyboardInterrupt):
        raise CuetradeError("no answer was given, so no config was written") from None
    return answers[answer]
