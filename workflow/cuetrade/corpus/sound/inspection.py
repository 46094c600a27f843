"""Decodes a recording once: to check it, to compare its channels, and to keep a copy if need be."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.corpus.sound.completeness import missing_parts
from cuetrade.errors import UnreadableError
from cuetrade.hashing import file_digest
from cuetrade.media.copies import copied_blocks, seekable_frames, temporary_folder
from cuetrade.media.decoder import Block, Decoder
from cuetrade.media.opening import open_decoder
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
    with open_decoder(path) as decoder:
        _check_limits(decoder, frames := seekable_frames(path), path)
        digest = file_digest(path)[:_DIGEST_LETTERS]
        copy = (copies or temporary_folder()).absolute() / f"{digest}.wav"
        if frames is None:
            return _inspect_and_copy(decoder, path, copy)._replace(digest=digest)
        sound = _inspect(decoder, decoder.blocks(), path)
    if frames != round(sound.duration_s * sound.sample_rate):  # soundfile trusts a wrong header
        with open_decoder(path) as decoder:
            sound = _inspect_and_copy(decoder, path, copy)
    return sound._replace(digest=digest)


def _check_limits(decoder: Decoder, frames: int | None, path: Path) -> None:
    if (rate := decoder.sample_rate) < MIN_SAMPLE_RATE:
        cause = f"is sampled at {rate} Hz, below the limit of {MIN_SAMPLE_RATE} Hz"
        raise UnreadableError(path, cause)
    if (frames or 0) > MAX_RECORDING_H * 3600 * rate:
        raise UnreadableError(path, _TOO_LONG)


def _inspect_and_copy(decoder: Decoder, path: Path, copy: Path) -> Sound:
    return _inspect(decoder, copied_blocks(decoder, copy), path)._replace(decoded=copy)


def _inspect(decoder: Decoder, blocks: Iterable[Block], path: Path) -> Sound:
    rate, frames, totals = decoder.sample_rate, 0, np.zeros(decoder.channels)
    starts, energies = [], []
    for block in blocks:
        steps = np.arange(0, len(block), round(_STEP_S * rate))
        channels = np.ascontiguousarray(block.T, dtype=np.float64)
        sums, squares = (np.add.reduceat(x, steps, axis=1) for x in (channels, channels**2))
        energies.append((squares - sums**2 / np.diff(steps, append=len(block))).T)
        starts.append((frames + steps) / rate)
        frames, totals = frames + len(block), totals + sums.sum(axis=1)
        gap_s = decoder.gaps[-1].duration_s if decoder.gaps else 0.0
        if max(frames / rate, gap_s) > MAX_RECORDING_H * 3600:
            raise UnreadableError(path, _TOO_LONG)
    if not frames:
        raise UnreadableError(path, "has no samples that can be decoded")
    energy = np.concatenate(energies)
    warnings = list(missing_parts(decoder, path, frames / rate))
    if not np.isfinite(energy).all():
        raise UnreadableError(path, "is corrupt: some samples are not numbers")
    if energy.sum() < _SILENT_POWER * frames:
        raise UnreadableError(path, "holds only digital silence")
    return Sound(rate, frames / rate, np.concatenate(starts), energy, totals / frames, warnings)
