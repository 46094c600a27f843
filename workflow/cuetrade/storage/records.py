"""Records between jobs, such as measured tokens: gzipped JSON lines, with every field by name."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

Record = TypeVar("Record")


def write_json_lines(path: Path | str, lines: Iterable[bytes]) -> None:
    """The same lines always give the same bytes."""
    text = b"".join(line + b"\n" for line in lines)
    Path(path).write_bytes(gzip.compress(text, compresslevel=4, mtime=0))


def read_json_lines(paths: Iterable[Path | str]) -> Iterator[bytes]:
    for path in paths:
        yield from gzip.decompress(Path(path).read_bytes()).splitlines()


def write_records(path: Path | str, records: Iterable[object]) -> None:
    """Write named tuples or data classes."""
    write_json_lines(path, (json.dumps(_by_name(record)).encode() for record in records))


def read_records(kind: type[Record], *paths: Path | str) -> Iterator[Record]:
    return map(TypeAdapter(kind).validate_python, map(json.loads, read_json_lines(paths)))


def _by_name(value: Any) -> Any:
    """Pydantic and json would both write a named tuple as a list, without its names."""
    if is_dataclass(value):
        parts = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _by_name(part) for field, part in parts if part != field.default}
    if hasattr(value, "_asdict"):
        return {name: _by_name(part) for name, part in value._asdict().items()}
    return value
