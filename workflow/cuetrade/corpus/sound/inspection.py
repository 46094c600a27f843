"""Decodes a recording once: to check it, to compare its channels, and to keep a copy if need be."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from cuetrade.audio import read_channels
from cuetrade.corpus.sound.completeness import missing_parts
from cuetrade.errors import UnreadableError
from cuetrade.hashing import file_digest
from cuetrade.media.copies import copied_blocks, seekable_frames, temporary_folder
from cuetrade.media.decoder import BLOCK_SAMPLES, Block, Decoder
from cuetrade.media.opening import open_decoder
from cuetrade.media.wave_header import is_finished_wave
from cuetrade.records import Seconds

MAX_RECORDING_H = 24
MIN_SAMPLE_RATE = 6000
_TOO_LONG = f"is longer than the limit of {MAX_RECORDING_H} hours"
_DIGEST_LETTERS = 16
_STEP_S = 0.1
# Far below the last bit of 24, and far above the rounding of a constant's variance.
_SILENT_POWER = 1e-16


class Sound(NamedTuple):
    sample_rate: int
    duration_s: Seconds
    step_starts_s: NDArray[np.float64]
    energy: NDArray[np.float64]  # (steps, channels), around each step's own mean
    offsets: NDArray[np.float64]  # each channel's mean
    warnings: list[str]
    digest: str = ""  # of the file's bytes, so that touching or copying it redoes nothing
    decoded: Path | None = None  # the copy that later stages read, if they cannot read the file

    @property
    def channels(self) -> int:
        return int(self.energy.shape[1])

    def loudest_channel(self, spans: Iterable[tuple[Seconds, Seconds]]) -> int:
        bounds = np.searchsorted(self.step_starts_s, [(a - _STEP_S, b) for a, b in spans])
        return int(np.argmax(sum(self.energy[first:last].sum(axis=0) for first, last in bounds)))


def inspect_sound(path: Path, copies: Path | None = None) -> Sound:
    """What the recording holds, or an error that says what is wrong with it.

    `copies` is the folder for a decoded copy, by default a temporary one.
    """
    if is_finished_wave(path) and (frames := seekable_frames(path)):
        # It has nothing to mend, and FFmpeg takes longer to open a short one than this to read it.
        with soundfile.SoundFile(path) as file:
            _check_limits(file.samplerate, frames, path)
            blocks = (read_channels(file, BLOCK_SAMPLES) for _ in range(0, frames, BLOCK_SAMPLES))
            sound = _levels(blocks, file.samplerate, path)._replace(digest=_digest(path))
    else:
        sound = _decoded(path, copies)
    if not np.isfinite(sound.energy).all():
        raise UnreadableError(path, "is corrupt: some samples are not numbers")
    if sound.energy.sum() < _SILENT_POWER * sound.duration_s * sound.sample_rate:
        raise UnreadableError(path, "holds only digital silence")
    return sound


def _decoded(path: Path, copies: Path | None) -> Sound:
    with open_decoder(path) as decoder:
        _check_limits(decoder.sample_rate, frames := seekable_frames(path), path)
        digest = _digest(path)
        copy = (copies or temporary_folder()).absolute() / f"{digest}.wav"
        sound = _inspect(decoder, path, copy if frames is None else None)
    if frames not in (None, round(sound.duration_s * sound.sample_rate)):
        with open_decoder(path) as decoder:  # soundfile trusts a wrong header
            sound = _inspect(decoder, path, copy)
    return sound._replace(digest=digest)


def _digest(path: Path) -> str:
    return file_digest(path)[:_DIGEST_LETTERS]


def _check_limits(rate: int, frames: int | None, path: Path) -> None:
    if rate < MIN_SAMPLE_RATE:
        cause = f"is sampled at {rate} Hz, below the limit of {MIN_SAMPLE_RATE} Hz"
        raise UnreadableError(path, cause)
    if (frames or 0) > MAX_RECORDING_H * 3600 * rate:
        raise UnreadableError(path, _TOO_LONG)


def _inspect(decoder: Decoder, path: Path, copy: Path | None) -> Sound:
    def blocks() -> Iterator[Block]:
        for block in copied_blocks(decoder, copy) if copy else decoder.blocks():
            if decoder.gaps and decoder.gaps[-1].duration_s > MAX_RECORDING_H * 3600:
                raise UnreadableError(path, _TOO_LONG)
            yield block

    sound = _levels(blocks(), decoder.sample_rate, path)
    warnings = list(missing_parts(decoder, path, sound.duration_s))
    return sound._replace(warnings=warnings, decoded=copy)


def _levels(blocks: Iterable[Block], rate: int, path: Path) -> Sound:
    frames, starts, energies, totals = 0, [], [], []
    for block in blocks:
        steps = np.arange(0, len(block), round(_STEP_S * rate))
        channels = np.ascontiguousarray(block.T, dtype=np.float64)
        sums = np.add.reduceat(channels, steps, axis=1)
        squares = np.add.reduceat(np.square(channels, out=channels), steps, axis=1)
        energies.append((squares - sums**2 / np.diff(steps, append=len(block))).T)
        starts.append((frames + steps) / rate)
        totals.append(sums.sum(axis=1))
        _check_limits(rate, frames := frames + len(block), path)
    if not frames:
        raise UnreadableError(path, "has no samples that can be decoded")
    offsets = np.sum(totals, axis=0) / frames
    return Sound(rate, frames / rate, np.concatenate(starts), np.concatenate(energies), offsets, [])
