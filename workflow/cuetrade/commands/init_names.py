"""The part of `cuetrade init` that shows how file names are read, and asks who speaks."""

import sys
from typing import NamedTuple

from cuetrade.corpus.guessing.name_fields import pattern_of
from cuetrade.corpus.guessing.name_parts import Part
from cuetrade.corpus.guessing.speaker_choices import SpeakerChoice, speaker_choices, sure_speaker
from cuetrade.corpus.metadata.descriptions import shown
from cuetrade.corpus.metadata.path_pattern import PathPattern
from cuetrade.errors import CuetradeError, first_few
from cuetrade.sampling import evenly

_SHOWN_FILES = 3


class Speakers(NamedTuple):
    keys: dict[str, str]  # for the config
    unanswered: list[SpeakerChoice]


def settle_speakers(parts: list[Part], *, same_words: bool) -> Speakers:
    """Take the speakers from the names if that is safe. Otherwise ask, if there is a terminal."""
    if part := sure_speaker(parts, same_words=same_words):
        part.field = "speaker"
        # The nearest folder is the speaker's anyway.
        nearest = part.is_folder and not parts[parts.index(part) + 1].is_folder
        return Speakers({} if nearest and not _adds_fields(parts) else _pattern(parts), [])
    keys, choices = _pattern(parts) if _adds_fields(parts) else {}, speaker_choices(parts)
    if not (choices and sys.stdin and sys.stdin.isatty()):
        return Speakers(keys, choices)
    chosen = _ask(choices)
    return Speakers(keys | {chosen.key: chosen.pattern} if chosen else keys, [])


def _adds_fields(parts: list[Part]) -> bool:
    return any(part.field in ("text", "language") for part in parts)


def examples(pattern: str, recordings: list[str]) -> list[str]:
    """What the pattern makes of a few files, and which do not fit it."""
    matches = PathPattern(pattern).match_all(recordings)
    few = evenly(list(matches), _SHOWN_FILES)
    lines = [f"Names are read as {pattern}:"]
    lines += [f"  {name}: {shown(matches[name].fields)}" for name in few]
    if strays := [name for name in recordings if name not in matches]:
        lines.append(
            f"Names that do not fit, and are left out: {len(strays)} ({first_few(strays)})."
        )
    return lines


def described(choice: SpeakerChoice) -> str:
    return f"{len(choice.speakers)} speakers: {first_few(sorted(choice.speakers))}"


def _pattern(parts: list[Part]) -> dict[str, str]:
    return {"path_pattern": pattern_of(parts)}


def _ask(choices: list[SpeakerChoice]) -> SpeakerChoice | None:
    print("The files' names do not show for sure who speaks. Which are your speakers?")
    answers: dict[str, SpeakerChoice | None] = {"0": None}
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
