"""Guesses what each part of a study's file names holds."""

import re
import unicodedata
from collections.abc import Sequence

from cuetrade.corpus.guessing.name_parts import STRAY_SHARE, Part, divided
from cuetrade.corpus.lexicon.espeak import voice_for
from cuetrade.corpus.metadata.descriptions import speaker_folders
from cuetrade.corpus.metadata.languages import language_code
from cuetrade.corpus.metadata.split_names import split_named

IGNORED = "*"
_SESSION = re.compile(r"(session|sess?|block|day|visit)[_ -]?\d+", re.IGNORECASE)
_TAKE = re.compile(r"(take|rep|r|t)?\d+|\(\d+\)", re.IGNORECASE)
_NUMBERED_WORD = re.compile(r"(\D{2,})(\d+)")
_STOP_LETTERS = tuple("pbtdkgc")
# Pa, ta, ka and da are also the codes of languages.
_SYLLABLE = re.compile(r"[pbtdkg][aeiou]n?", re.IGNORECASE)


def parts_of(recordings: Sequence[str], *, with_text: bool) -> list[Part]:
    """The parts of the names, with every field but the speaker's."""
    parts = divided(recordings)
    for part in parts:
        if part.is_folder and not (part.is_open and any(map(_may_name_speaker, part.distinct))):
            part.field = IGNORED
        elif part.all_match(_SESSION):
            part.field = "session"
    if language := next(filter(_holds_languages, parts), None):
        language.field = "language"
    if with_text:
        _find_text(parts)
    *others, last = (part for part in parts if not part.is_folder)
    if others and not last.field and last.all_match(_TAKE):
        last.field = "take"
    # In 001_bat, 002_pat and so on, the numbers are no speakers with one word each.
    has_text = any(part.field == "text" for part in parts)
    if has_text and (trial := next(filter(_counts_trials, others), None)):
        trial.field = "trial"
    return parts


def pattern_of(parts: Sequence[Part]) -> str:
    """A `corpus.path_pattern`, in which unexplained parts are `field1`, `field2` and so on."""
    unexplained, pieces = [part for part in parts if part.is_open], []
    for part in parts:
        field = f"field{unexplained.index(part) + 1}" if part.is_open else part.field
        constant = IGNORED if field or re.search("[{}]", part.values[0]) else part.values[0]
        pieces.append((constant if field in ("", IGNORED) else f"{{{field}}}") + part.separator)
    return "".join(pieces).removeprefix(f"{IGNORED}/")


def _may_name_speaker(folder: str) -> bool:
    return bool(speaker_folders(f"{folder}/")) and not split_named(folder)


def _counts_trials(part: Part) -> bool:
    return part.is_open and part.never_repeats and all(map(str.isdigit, part.values))


def _holds_languages(part: Part) -> bool:
    """One value alone may be anything, such as the `id` of id_001."""
    if not part.is_open or part.all_match(_SYLLABLE):
        return False
    return all(voice_for(language_code(value)) for value in part.distinct)


def _find_text(parts: list[Part]) -> None:
    """Words tend to begin with a stop, to follow the speaker, and to vary more than conditions."""
    lettered = [part for part in parts if part.is_open and _holds_words(part)]
    in_name = [part for part in lettered if not part.is_folder]
    for part in [part for part in reversed(parts) if part.is_open and not part.is_folder]:
        split = _without_numbers(part)
        # It may be a speaker's code, as in pat01_bat, so it takes two of the three signs of a word.
        if split and sum([not in_name, part is parts[-1], _begins_with_stops(split[0])]) >= 2:
            parts[parts.index(part) : parts.index(part) + 1] = split
            in_name.append(split[0])
            break
    first = next((part for part in parts if part.is_open), None)

    def likeness(part: Part) -> tuple[bool, bool, int, int]:
        return _begins_with_stops(part), part is not first, len(part.distinct), parts.index(part)

    if text := max(in_name or filter(_begins_with_stops, lettered), key=likeness, default=None):
        text.field = "text"


def _holds_words(part: Part) -> bool:
    return sum(not _is_word(value) for value in part.values) <= STRAY_SHARE * len(part.values)


def _begins_with_stops(part: Part) -> bool:
    return all(value.startswith(_STOP_LETTERS) for value in part.distinct)


def _is_word(value: str) -> bool:
    return bool(value) and all(unicodedata.category(c)[0] in "LM" or c in "'’_ -" for c in value)


def _without_numbers(part: Part) -> list[Part]:
    """Values such as bat1 and pat2 as a word and a number, or nothing."""
    found = [match for value in part.values if (match := _NUMBERED_WORD.fullmatch(value))]
    words = Part([m[1] for m in found], "")
    numbers = Part([m[2] for m in found], part.separator, "take")
    return [words, numbers] if len(found) == len(part.values) and words.is_open else []
