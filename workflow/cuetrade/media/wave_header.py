"""Compares a WAV's header with its content. A recorder that is cut off never updates the sizes."""

import struct
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_FORMS = b"RIFF", b"RF64", b"BW64"
_CHUNK_HEADER = struct.Struct("<4sI")
_FIRST_CHUNK_AT = 12
_RF64_SIZE_AT = 28
# A program that writes to a pipe declares about this many bytes, or more.
_UNKNOWN_SIZE = 0x7FFF0000
# Tags, padding and stray bytes after the samples are shorter than this.
_SLACK_BYTES = 256


def is_finished_wave(path: Path) -> bool:
    """Whether it is a WAV that can be read, with as many samples as its header declares."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(4) in _FORMS and declared_share(path) == 1
    return False


def declared_share(path: Path) -> float:
    """The bytes of samples that the header declares, over those that the file holds.

    It is 1 for a finished WAV, for one that declares no length, and for any other format.
    """
    file_bytes = path.stat().st_size
    with path.open("rb") as file:
        form = file.read(4)
        if form not in _FORMS or (declared := _seek_samples(file)) is None:
            return 1.0
        start = file.tell()
        if declared >= _UNKNOWN_SIZE and form != b"RIFF":
            file.seek(_RF64_SIZE_AT)
            declared = int.from_bytes(file.read(8), "little")
        elif declared >= _UNKNOWN_SIZE and start + declared > file_bytes:
            return 1.0
        surplus = file_bytes - start - declared
        if 0 <= surplus < _SLACK_BYTES or (surplus > 0 and _is_metadata(file, surplus)):
            return 1.0
        return declared / max(file_bytes - start, 1)


def _seek_samples(file: BinaryIO) -> int | None:
    """Move to the first sample, and return the declared size of its chunk."""
    file.seek(_FIRST_CHUNK_AT)
    while len(header := file.read(_CHUNK_HEADER.size)) == _CHUNK_HEADER.size:
        name, size = _CHUNK_HEADER.unpack(header)
        if name == b"data":
            return int(size)
        if not any(name):
            break
        file.seek(size + size % 2, 1)
    return None


def _is_metadata(file: BinaryIO, last_bytes: int) -> bool:
    """Whether the file's last bytes begin with an ID3 tag or a chunk, perhaps after a pad byte."""
    file.seek(-last_bytes, 2)
    tail = file.read(_CHUNK_HEADER.size + 1).removeprefix(b"\0")
    name, size = _CHUNK_HEADER.unpack_from(tail)
    return tail.startswith(b"ID3") or (name.strip(b" _-").isalnum() and size <= last_bytes)
