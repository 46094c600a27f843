"""Tiers that are named for a part in a conversation, which another person plays in each."""

import re

from cuetrade.corpus.entries import Turn

_STUDIED = re.compile(
    r"participant|interviewee|subject|informant|consultant|respondent|patient|speaker|talker"
    r"|(target[-_ ]?)?child|target|(?-i:CHI|PAR)",
    re.IGNORECASE,
)
_COMPANION = re.compile(
    r"mother|father|parent|caregiver|sibling|partner|(?-i:MOT|FAT)", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"[ab]|(speaker|talker|participant)[-_ ]?[ab12]", re.IGNORECASE)


def is_role(speaker: str) -> bool:
    return bool(_STUDIED.fullmatch(speaker) or _COMPANION.fullmatch(speaker))


def is_anonymous(speaker: str) -> bool:
    """Whether the name may well be someone else's in another recording."""
    return is_role(speaker) or _PLACEHOLDER.fullmatch(speaker) is not None


def named_after(owner: str, turns: list[Turn]) -> list[Turn]:
    """In Ann's recording `Participant` is Ann, and `Mother` is `Ann Mother`."""
    speakers = {turn.speaker for turn in turns}
    studied = {name for name in speakers if _STUDIED.fullmatch(name)}
    names = {name: f"{owner} {name}" for name in speakers if is_role(name)}
    if len(studied) == 1 and owner not in speakers:
        names[studied.pop()] = owner
    names.pop(owner, None)
    return [turn._replace(speaker=names.get(turn.speaker, turn.speaker)) for turn in turns]
