"""The note in a results folder that says whose corpus it is for."""

import json
from pathlib import Path
from typing import NamedTuple

from cuetrade.storage.json_files import write_json

DEMO = "the demo"  # in place of its path, which changes when cuetrade is installed again
_NOTE = "corpus.json"


class Owner(NamedTuple):
    path: str
    recordings: dict[str, str]  # the digests of a few, by which it is recognised after a move

    @property
    def exists(self) -> bool:
        return self.path == DEMO or Path(self.path).exists()


def read_owner(results: Path) -> Owner | None:
    note = results / _NOTE
    return Owner(**json.loads(note.read_bytes())) if note.exists() else None


def write_owner(results: Path, owner: Owner) -> None:
    write_json(results / _NOTE, owner._asdict())
