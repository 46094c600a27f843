"""What a manual correction is."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from cuetrade.cues.cue import STOP
from cuetrade.cues.detector.landmarks import Hint
from cuetrade.records import Seconds

Span = tuple[Seconds, Seconds]
# Landmarks by name. One that is None was found absent, and one that is missing was not marked.
Marks = Mapping[str, Seconds | None]
RaterVerdict = Literal["pending", "accepted", "rejected"]

# Why a token was picked.
RANDOM, DOUBTFUL, CHOSEN, IMPORTED = "random", "doubtful", "chosen", "imported"
CLOSURE_LANDMARKS = ("preceding_vowel_start_s", "closure_start_s", "closure_end_s")


class CorrectionKey(NamedTuple):
    """What a correction was made for. Times count from the start of the recording as it was.

    The fields with a default are those that format 1 lacks.
    """

    recording: str
    speaker: str
    word: str
    phone: str
    sample: str
    clip_start_s: Seconds
    span_s: Span  # the token's, as in `places.Place`
    hint: Hint | None  # of a stop before a vowel, if its alignment can be trusted
    proposed: Marks
    kind: str = STOP
    before_vowel: bool = True
    position: str | None = None
    located: bool = True
    repeat: int = 0  # which of the `repeats` like tokens in its span it is, if it is not located
    repeats: int = 1
    automatic: Mapping[str, Seconds] = {}  # the unadapted landmarks of a sound that is no stop
    audio_stamp: str | None = None
    recording_s: Seconds | None = None


class Correction(NamedTuple):
    path: Path  # of its TextGrid
    key: CorrectionKey
    verdict: RaterVerdict
    marks: Marks
    moved: bool = False  # whether any mark differs from the proposed one
    note: str = ""

    @property
    def sound_s(self) -> Span:
        """The stretch that the verdict is about."""
        return span_of_marks(self.marks) if self.verdict == "accepted" else self.key.span_s


def span_of_marks(marks: Marks) -> Span:
    """From a token's first landmark to its last. A closure counts only if it is all there is."""
    times_s = {name: time_s for name, time_s in marks.items() if time_s is not None}
    own_s = [time_s for name, time_s in times_s.items() if name not in CLOSURE_LANDMARKS]
    own_s = own_s if len(own_s) > 1 else list(times_s.values())
    return min(own_s), max(own_s)


def shifted(marks: Marks, by_s: Seconds) -> dict[str, Seconds | None]:
    return {name: None if s is None else round(s + by_s, 6) for name, s in marks.items()}
