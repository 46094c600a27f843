"""The ways in which a study's file names might tell its speakers apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cuetrade.corpus.guessing.name_fields import pattern_of
from cuetrade.corpus.guessing.name_parts import Part

_SPEAKER_CODE = re.compile(
    r"(s|sp|spk|speaker|sub|subj|subject|p|pp|participant|talker|f|m)[_ -]?\d+", re.IGNORECASE
)


class SpeakerChoice(NamedTuple):
    key: str  # of the config's section `corpus`
    pattern: str
    speakers: set[str]


def sure_speaker(parts: Sequence[Part], *, same_words: bool) -> Part | None:
    """The part that names the speakers, if taking it could not well merge two of them.

    With `same_words`, the names have no need to tell one item from another.
    """
    unexplained = [part for part in parts if part.is_open]
    folders = [part for part in unexplained if part.is_folder]
    codes = [part for part in unexplained if part.all_match(_SPEAKER_CODE)]
    if same_words and len(unexplained) == 1:
        before = parts[: parts.index(unexplained[0])]
        if all(part.field != "text" for part in before):  # after the word comes its condition
            return unexplained[0]
    likely = next(iter([part for part in codes if part in folders] or folders[-1:] or codes), None)
    if not likely:
        return None
    # s01 of the controls may not be s01 of the patients, and fast/ may hold s01 and s02.
    rivals = unexplained[: unexplained.index(likely)] + ([] if likely in codes else codes)
    if same_words and likely not in codes:
        rivals += [part for part in unexplained if not part.is_folder][:1]
    return likely if all(map(likely.determines, rivals)) else None


def speaker_choices(parts: Sequence[Part]) -> list[SpeakerChoice]:
    """Each unexplained part alone, and then each beginning of the name that ends in one."""
    unexplained, choices = [part for part in parts if part.is_open], []
    for part in unexplained:
        part.field = "speaker"
        choices.append(SpeakerChoice("path_pattern", pattern_of(parts), set(part.values)))
        part.field = ""
    for part in unexplained[1:]:
        choices.append(_beginning(parts[parts.index(unexplained[0]) :], part))
    return choices


def _beginning(parts: Sequence[Part], last: Part) -> SpeakerChoice:
    taken, rest = parts[: parts.index(last)], parts[parts.index(last) :]
    group = "".join(_any_value(part) + re.escape(part.separator) for part in taken)
    below = "[^/]*/" * sum(part.is_folder for part in rest)
    speakers = {
        "".join(part.values[row] + part.separator for part in taken) + value
        for row, value in enumerate(last.values)
    }
    return SpeakerChoice(
        "speaker_pattern", f"(?:^|/)({group}{_any_value(last)}){below}[^/]*$", speakers
    )


def _any_value(part: Part) -> str:
    return "[^/]+" if part.is_folder else "[^/_. -]+"
