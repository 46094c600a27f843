"""Phones and words from the labels of HTK and HTS, which also hold contexts, states and scores."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cuetrade.phones.phone_sets import is_pause
from cuetrade.records import Segment

# A phone between its neighbours, a-b+c, or at the edge of a word. TIMIT's ax-h is one phone.
_IN_CONTEXT = re.compile(r"(?!ax-h$)(?:[^-+]+-)?([^-+]+)(?:\+.+)?")
_STATE = re.compile(r"(.+)\[(\d)\]|s(\d)")
_SCORE = re.compile(r"-?\d+\.\d+(e[-+]?\d+)?")


class _Model(NamedTuple):
    phone: Segment
    word: str  # that begins here, if any
    state: int


def label_columns(label: str) -> list[str]:
    return [column for column in label.split() if not _SCORE.fullmatch(column)]


def centre_phones(segments: Sequence[Segment]) -> list[Segment]:
    """One phone for each model, whatever its context and however many states it has."""
    return [model.phone for model in _models(segments)]


def words_begun(segments: Sequence[Segment]) -> list[Segment]:
    """A word is named at its first phone, and lasts until the next word."""
    words: list[Segment] = []
    for phone, word, _ in _models(segments):
        if is_pause(phone.label):
            continue
        if word:
            words.append(phone._replace(label=word))
        elif words:
            words[-1] = words[-1]._replace(end_s=phone.end_s)
    return words


def _models(segments: Sequence[Segment]) -> list[_Model]:
    models: list[_Model] = []
    for line in _lines(segments):
        last = models[-1] if models else None
        if last and 0 < last.state < line.state and line.phone.label in ("", last.phone.label):
            phone = last.phone._replace(end_s=line.phone.end_s)
            models[-1] = _Model(phone, last.word, line.state)
        else:
            models.append(line)
    return models


def _lines(segments: Sequence[Segment]) -> Iterator[_Model]:
    """A state is written `b[2]`, or in a column of its own, `s2`, before its model's name."""
    rows = [label_columns(segment.label) or [""] for segment in segments]
    by_state = all(_STATE.fullmatch(first) for first, *_ in rows)
    for segment, (name, *rest) in zip(segments, rows, strict=True):
        state = _STATE.fullmatch(name) if by_state else None
        model = (state[1] or next(iter(rest), "")) if state else name
        words = rest[1:] if state and rest[:1] == [model] else rest
        centre = _IN_CONTEXT.fullmatch(model)
        phone = segment._replace(label=centre[1] if centre else model)
        yield _Model(phone, " ".join(words), int(state[2] or state[3]) if state else 0)
