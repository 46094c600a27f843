"""The `continua` section of the config."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from cuetrade.settings.section import ONE_OR_MORE, Section, UserFile


def two_words(value: object) -> object:
    """A pair may also be typed on one line, as in `bee-pea`, `bee/pea` or `bee pea`."""
    return re.split(r"\s*[-–/,\s]\s*", value.strip()) if isinstance(value, str) else value


def _in_order(values: list[float]) -> list[float]:
    return sorted(set(values))


def _audible(vot_ms: float) -> float:
    if -10 < vot_ms < 5:
        raise ValueError("a burst takes 5 ms, and a period of prevoicing 10, so none lies between")
    return vot_ms


def _continuum(vots_ms: list[float]) -> list[float]:
    if len(vots_ms) == 1:
        raise ValueError("a continuum needs two steps or more")
    return vots_ms


_Steps = ONE_OR_MORE, AfterValidator(_in_order)


class ContinuaSettings(Section):
    pairs: Annotated[
        list[Annotated[list[str], Field(min_length=2, max_length=2), BeforeValidator(two_words)]],
        ONE_OR_MORE,
    ]
    max_pairs: Annotated[int, Field(ge=1, le=200)]
    vot_ms: Annotated[
        list[Annotated[float, Field(ge=-200, le=200), AfterValidator(_audible)]],
        Field(max_length=30),
        *_Steps,
        AfterValidator(_continuum),
    ]
    vowel_ms: Annotated[
        list[Annotated[float, Field(ge=70, le=600)]], Field(min_length=1, max_length=7), *_Steps
    ]
    f0_shift_st: Annotated[
        list[Annotated[float, Field(ge=-6, le=6)]], Field(min_length=1, max_length=7), *_Steps
    ]
    stimuli: UserFile | None
