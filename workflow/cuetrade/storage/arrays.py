"""Frames as `.npy` with an index, and models as `.npz` with a format version."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cuetrade.errors import CuetradeError

MODEL_FORMAT = 1


def write_frames(path: Path | str, frames: Mapping[str, NDArray[Any]]) -> None:
    """Store each utterance's (frames, dimensions) array in `path`, and its rows in `.json`."""
    arrays = list(frames.values())
    lengths = dict(zip(frames, map(len, arrays), strict=True))
    np.save(path, np.concatenate(arrays) if arrays else np.empty((0, 0)))
    Path(path).with_suffix(".json").write_text(json.dumps(lengths), "utf-8")


def read_frames(*paths: Path | str) -> dict[str, NDArray[Any]]:
    """Each utterance's frames by id, as read-only views that are loaded only when used."""
    frames = {}
    for path in paths:
        rows, start = np.asarray(np.load(path, mmap_mode="r")), 0
        for utterance, length in json.loads(Path(path).with_suffix(".json").read_bytes()).items():
            frames[utterance] = rows[start : start + length]
            start += length
    return frames


def write_model(path: Path | str, arrays: Mapping[str, ArrayLike]) -> None:
    contents: dict[str, Any] = {**arrays, "format_version": MODEL_FORMAT}
    np.savez_compressed(path, allow_pickle=False, **contents)


def read_model(path: Path | str) -> dict[str, NDArray[Any]]:
    with np.load(path) as stored:
        arrays = dict(stored)
    version = arrays.pop("format_version", "none")
    if version != MODEL_FORMAT:
        raise CuetradeError(
            f"{path}: the model has format {version}, and this cuetrade reads {MODEL_FORMAT}"
        )
    return arrays
