"""Samples from a recording. soundfile seeks in it or, if it is compressed, in its decoded copy."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from cuetrade.errors import CuetradeError
from cuetrade.records import Seconds, Utterance

Samples = NDArray[np.float32]


def read_samples(
    utterance: Utterance, start_s: Seconds, end_s: Seconds, *, rate: int | None = None
) -> Samples:
    """The utterance's channel between two times of its recording, at `rate` or its own.

    Times outside the recording give zeros, so that sample 0 is always at `start_s`.
    """
    first, last = round(start_s * utterance.sample_rate), round(end_s * utterance.sample_rate)
    samples = np.zeros(last - first, np.float32)
    try:
        with soundfile.SoundFile(_seekable(utterance)) as file:
            file.seek(min(max(first, 0), file.frames))
            channels = read_channels(file, max(last - max(first, 0), 0))
    except soundfile.SoundFileError as error:
        raise CuetradeError(f"{utterance.audio}: cannot be decoded: {error}") from error
    mix = utterance.channel is None and channels.shape[1] > 1
    mono = channels.mean(axis=1) if mix else channels[:, utterance.channel or 0]
    samples[max(-first, 0) :][: len(mono)] = mono - np.float32(utterance.dc_offset)
    return resample(samples, utterance.sample_rate, rate or utterance.sample_rate)


def read_channels(file: soundfile.SoundFile, count: int) -> Samples:
    """The next (samples, channels), or as many as there are."""
    if file.subtype == "PCM_16":  # NumPy converts these three times as fast
        return np.asarray(file.read(count, "int16", always_2d=True) * np.float32(2**-15))
    return np.asarray(file.read(count, "float32", always_2d=True))


def resample(samples: Samples, from_rate: float, to_rate: float) -> Samples:
    if from_rate == to_rate:
        return samples
    return np.asarray(soxr.resample(samples, from_rate, to_rate), dtype=np.float32)


def _seekable(utterance: Utterance) -> Path:
    path = Path(utterance.decoded or utterance.audio)
    if path.exists() or not utterance.decoded:
        return path
    from cuetrade.media.copies import restored_copy

    return restored_copy(Path(utterance.audio), path)
