"""The aligner's spectra, from short windows, since long ones smear the edges of phones."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.audio import Samples
from cuetrade.frontend import FRAME_S, Frames, cepstra, log_mel, static_cepstra
from cuetrade.locations import resource
from cuetrade.storage.arrays import read_model

STEPS_PER_FRAME = 2
STEP_S = FRAME_S / STEPS_PER_FRAME
WINDOW_S = 0.01
BANDS = 24
_SPEECH_RANGE = 5  # in log power: 22 dB
_VISIBLE = 1e-2  # of a band's mean power: fainter changes would not show in a spectrogram


class Acoustics(NamedTuple):
    frames: Frames  # every 10 ms: cepstra, deltas and double deltas, for the search
    steps: Frames  # every 5 ms: cepstra alone, for the edges
    spectra: Frames  # every 5 ms: log power in each band, for sudden changes
    wordless: NDArray[np.bool_] | None = None  # the frames that are known to lie outside all words


@cache
def shipped_filters() -> Frames:
    """The mel filters that the shipped models learned through. Having them spares a job librosa."""
    return read_model(resource("models/aligner_filters.npz"))["filters"]


def spectrum(samples: Samples) -> Frames:
    """Log-mel steps, for a whole number of frames."""
    steps = log_mel(samples, window_s=WINDOW_S, step_s=STEP_S, filters=shipped_filters())
    return steps[: len(steps) - len(steps) % STEPS_PER_FRAME]


def analyse(spectra: Sequence[Frames]) -> list[Acoustics]:
    """One speaker's utterances, less the level and colour of her speech. Pauses do not count."""
    speech = np.concatenate([steps[is_loud(steps)] for steps in spectra])
    if not len(speech):
        speech = np.zeros((1, BANDS), np.float32)
    mean = speech.mean(axis=0, dtype=np.float64).astype(np.float32)
    visible = _VISIBLE * np.exp(speech - mean).mean(axis=0)
    return [_acoustics(steps - mean, visible) for steps in spectra]


def _acoustics(steps: Frames, visible: Frames) -> Acoustics:
    return Acoustics(
        frames=cepstra(np.log(frame_power(steps))),
        steps=static_cepstra(steps),
        spectra=np.log(np.exp(steps) + visible),
    )


def frame_power(steps: Frames) -> Frames:
    """The power in each band, every 10 ms."""
    return np.asarray((np.exp(steps[::2]) + np.exp(steps[1::2])) / 2)


def is_loud(steps: Frames) -> NDArray[np.bool_]:
    """Which steps are nearer to the utterance's loudest than to its quietest, and not far below."""
    level = steps.mean(axis=1)
    if not len(level):
        return np.zeros(0, np.bool_)
    quiet, loud = np.sort(level)[[len(level) // 20, len(level) * 49 // 50]]
    return np.asarray(level >= max((quiet + loud) / 2, loud - _SPEECH_RANGE))
