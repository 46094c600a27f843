"""Spectral frames from 16 kHz samples. Frame i stands for the time from i to i + 1 steps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.audio import Samples, read_samples
from cuetrade.records import Seconds, Segment, Utterance
from cuetrade.spectrogram import framed, power_spectra, with_edges

Frames = NDArray[np.float32]

SAMPLE_RATE = 16_000
FRAME_S = 0.01
WINDOW_S = 0.025
BANDS = 40
CEPSTRA = 13
_LOWEST_HZ, _HIGHEST_HZ = 60, 7600
_PRE_EMPHASIS = 0.97
_FLOOR = 1e-6  # of the mean power: keeps digital silence and empty bands finite, at any gain
_BLOCK_FRAMES = 256  # to stay in the processor's cache


def utterance_samples(utterance: Utterance) -> Samples:
    return read_samples(utterance, utterance.start_s, utterance.end_s, rate=SAMPLE_RATE)


def frame_count(samples: Samples) -> int:
    return len(samples) // round(FRAME_S * SAMPLE_RATE)


def log_mel(
    samples: Samples,
    *,
    window_s: Seconds = WINDOW_S,
    step_s: Seconds = FRAME_S,
    filters: Frames | None = None,
) -> Frames:
    """(frames, bands): the natural log of the power in each mel band, for each whole step."""
    filters = mel_filters(window_s, BANDS) if filters is None else filters
    width, step = round(window_s * SAMPLE_RATE), round(step_s * SAMPLE_RATE)
    power = np.empty((len(samples) // step, filters.shape[1]), np.float32)
    if not len(power):
        return power
    # Centres each window on its step, with a sample to spare for the pre-emphasis.
    padded = np.pad(np.asarray(samples, np.float32), ((width - step) // 2 + 1, width), "reflect")
    frames = framed(padded[1:] - _PRE_EMPHASIS * padded[:-1], width, step)[: len(power)]
    for first in range(0, len(power), _BLOCK_FRAMES):
        block = slice(first, first + _BLOCK_FRAMES)
        power[block] = power_spectra(frames[block], _taper(width), _fft_size(width)) @ filters
    return np.asarray(np.log(power + (_FLOOR * power.mean() + 1e-20)), np.float32)


@cache
def mel_filters(window_s: Seconds, bands: int) -> Frames:
    """(bins, bands): triangles on HTK's mel scale, for the spectrum of such a window."""
    import librosa  # here, as it takes a second to load

    return librosa.filters.mel(
        sr=SAMPLE_RATE,
        n_fft=_fft_size(round(window_s * SAMPLE_RATE)),
        n_mels=bands,
        fmin=_LOWEST_HZ,
        fmax=_HIGHEST_HZ,
        htk=True,
        norm=None,
    ).T


def _fft_size(width: int) -> int:
    return 1 << (width - 1).bit_length()


@cache
def _taper(width: int) -> Frames:
    return np.hamming(width).astype(np.float32)


def cepstra(spectra: Frames) -> Frames:
    """(frames, 39) from log-mel frames: the static cepstra, their deltas and double deltas."""
    static = static_cepstra(spectra)
    slopes = deltas(static)
    return np.hstack([static, slopes, deltas(slopes)])


def static_cepstra(spectra: Frames) -> Frames:
    return np.asarray(spectra @ _cosines(spectra.shape[1]), np.float32)


@cache
def _cosines(bands: int) -> Frames:
    """(bands, CEPSTRA): the orthonormal DCT-II."""
    cosines = np.cos(np.pi * np.outer(np.arange(bands) + 0.5, np.arange(CEPSTRA)) / bands)
    return np.asarray(cosines / np.linalg.norm(cosines, axis=0), np.float32)


def deltas(frames: Frames) -> Frames:
    """Each dimension's least-squares slope over five frames, with the first and last repeated."""
    around = with_edges(frames, 2, 2)
    return (2 * (around[4:] - around[:-4]) + around[3:-1] - around[1:-3]) / 10


def speaker_groups(utterances: Iterable[Utterance]) -> list[list[Utterance]]:
    """Utterances that share statistics. Test speech keeps apart, so that it shapes no other."""
    groups: dict[tuple[str, int, bool], list[Utterance]] = defaultdict(list)
    for utterance in sorted(utterances, key=lambda utterance: utterance.id):
        groups[utterance.speaker, utterance.block, utterance.split == "test"].append(utterance)
    return list(groups.values())


def normalise(
    group: Sequence[Frames], *, scale: bool = True, like: Sequence[Frames] = ()
) -> list[Frames]:
    """Give each dimension mean 0 over all the arrays together and, with `scale`, variance 1.

    With `like`, the mean and variance are those of these other arrays.
    """
    basis = like or group
    count = max(sum(map(len, basis)), 1)
    mean = np.float32(sum(frames.sum(axis=0, dtype=np.float64) for frames in basis) / count)
    centred = [frames - mean for frames in group]
    if scale:
        squares = sum(((frames - mean) ** 2).sum(axis=0, dtype=np.float64) for frames in basis)
        for frames in centred:
            frames /= np.float32(np.sqrt(squares / count + 1e-6))
    return centred


class ClassifierInputs(NamedTuple):
    cepstra: Frames  # (frames, 39), for the paper's classifiers
    spectra: Frames  # (frames, BANDS), for the refined one


def classifier_inputs(
    utterances: Iterable[Samples], like: Iterable[Samples] = ()
) -> list[ClassifierInputs]:
    """The frames of one speaker's utterances, normalised together or `like` her other speech."""
    spectra, basis = list(map(log_mel, utterances)), list(map(log_mel, like))
    normalised_cepstra = normalise(list(map(cepstra, spectra)), like=list(map(cepstra, basis)))
    centred_spectra = normalise(spectra, scale=False, like=basis)
    return list(map(ClassifierInputs, normalised_cepstra, centred_spectra))


def frame_spans(
    segments: Sequence[Segment], start_s: Seconds, frames: int, step_s: Seconds = FRAME_S
) -> NDArray[np.intp]:
    """(segments, 2): the first frame centred in each segment, and the one after its last."""
    times_s = np.array([(segment.start_s, segment.end_s) for segment in segments]).reshape(-1, 2)
    centres = np.round((times_s - start_s) / step_s - 0.5, 6)
    return np.asarray(np.ceil(centres).clip(0, frames), np.intp)


def frame_labels(segments: Sequence[Segment], start_s: Seconds, frames: int) -> NDArray[np.intp]:
    """For each frame of an utterance that starts at `start_s`: its segment, or -1 in a pause."""
    labels = np.full(frames, -1, np.intp)
    for index, (first, last) in enumerate(frame_spans(segments, start_s, frames)):
        labels[first:last] = index
    return labels
