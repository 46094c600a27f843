"""The frames and estimates in `work/`, which are most of a study's size on disk."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from cuetrade.experiments.recognizer.frames import SpeechFrames
from cuetrade.experiments.recognizer.lazy import LazyFrames
from cuetrade.frontend import Frames
from cuetrade.storage.arrays import read_frames, write_frames

_MOMENTS = ".moments.npy"  # beside the spectra
_LEVELS = 255  # an estimate takes one byte


def write_speech_frames(spectra: Path | str, frames: SpeechFrames) -> None:
    write_frames(spectra, frames.spectra)
    write_frames(Path(spectra).with_suffix(_MOMENTS), frames.moments)


def read_cepstra(*spectra: Path | str) -> Mapping[str, Frames]:
    moments = (Path(path).with_suffix(_MOMENTS) for path in spectra)
    return SpeechFrames(read_frames(*spectra), read_frames(*moments)).cepstra


def write_estimates(path: Path | str, estimates: Mapping[str, Frames]) -> None:
    levels = LazyFrames(lambda rows: np.rint(_LEVELS * rows).astype(np.uint8), estimates)
    write_frames(path, levels)


def read_estimates(*paths: Path | str) -> Mapping[str, Frames]:
    return LazyFrames(lambda levels: levels / np.float32(_LEVELS), read_frames(*paths))
