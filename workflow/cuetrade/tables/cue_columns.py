"""Recognising the columns of a table of cues by their names and contents."""

import re
from typing import NamedTuple

import pandas as pd

from cuetrade.settings.weighting import WeightingSettings
from cuetrade.tables.cells import labels
from cuetrade.tables.columns import find_column, refusal, required_columns
from cuetrade.tables.numerals import numbers, share_of_numbers
from cuetrade.weighting.notes import Note

CATEGORY_NAMES = ("category", "voicing", "label", "class", "voice", "voiced")
SPEAKER_NAMES = ("speaker", "talker", "subject", "participant", "subj", "spk")
WORD_NAMES = ("word", "item")
ROLE_NAMES = (*CATEGORY_NAMES, *SPEAKER_NAMES, *WORD_NAMES)
_NOT_A_CUE = re.compile(
    r"(.*_)?(id|no|nr|num|number|index|row|token|trial|item|rep|repetition|block|session|age|year"
    r"|confidence)|((.*_)?(start|begin|end)(_?time)?|time|[tx]_?(min|max))(_s|_ms)?|x|unnamed.*"
)
_MAX_CODES, _LARGEST_CODE = 10, 20
_MIN_SHARE_OF_NUMBERS = 0.5
_MIN_SHARE_COUNTED = 0.9  # of the rows, in which a counter goes up by one


class Roles(NamedTuple):
    """The columns that say what a token is."""

    category: str
    speaker: str | None
    word: str | None


def roles_of(table: pd.DataFrame, settings: WeightingSettings) -> Roles:
    """As the config names them, or else by their usual names."""

    def named(key: str) -> str | None:
        name = getattr(settings, key)
        return required_columns(table, [name], f"weighting.{key}")[0] if name else None

    return Roles(
        named("category") or _category_column(table),
        named("speaker") or find_column(table, SPEAKER_NAMES),
        named("word") or find_column(table, WORD_NAMES),
    )


def levels(table: pd.DataFrame, column: str) -> list[str]:
    return sorted(set(labels(table, column).unique()) - {""})


def _category_column(table: pd.DataFrame) -> str:
    if column := find_column(table, CATEGORY_NAMES):
        return column
    others = {"sex", "gender", find_column(table, SPEAKER_NAMES)}
    pairs = [name for name in table if name not in others and len(levels(table, name)) == 2]
    if len(pairs) != 1:
        raise refusal(table, "set weighting.category to the column that holds the categories")
    return str(pairs[0])


def measurements(
    table: pd.DataFrame, taken: set[str | None], speaker: str | None
) -> tuple[list[str], list[Note]]:
    """The columns of numbers, but for those that count or code something."""
    cues, passed_over = [], []
    speakers = pd.Series(pd.factorize(table[speaker])[0], table.index) if speaker else None
    for name in table:
        if name in taken or not (share := share_of_numbers(table, name)):
            continue
        measures = share >= _MIN_SHARE_OF_NUMBERS and not _NOT_A_CUE.fullmatch(name)
        if not measures or _is_code(numbers(table, name), speakers):
            passed_over.append(name)
        else:
            cues.append(name)
    if not cues:
        raise refusal(table, "no column looks like a measurement: name the cues in weighting.cues")
    note = f"Not taken as cues unless weighting.cues names them: {', '.join(passed_over)}."
    return cues, [Note("info", note)] if passed_over else []


def _is_code(values: pd.Series, speakers: pd.Series | None) -> bool:
    """A few small whole numbers, a row count, or a property of the speaker."""
    known = values.dropna()
    if known.min() == known.max():
        return False  # kept, so that the user is told that it is constant
    small = known.abs().max() <= _LARGEST_CODE
    if small and (known % 1 == 0).all() and known.nunique() <= _MAX_CODES:
        return True
    if (known.diff().dropna() == 1).mean() > _MIN_SHARE_COUNTED:
        return True
    if speakers is None or speakers.max() + 1 >= len(known) / 2:
        return False
    by_speaker = known.groupby(speakers)
    return bool((by_speaker.max() == by_speaker.min()).all())
