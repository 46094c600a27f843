"""The exceptions that users are meant to read."""

from collections.abc import Iterable
from pathlib import Path


class CuetradeError(ValueError):
    """Bad input. The message names the file or setting, the cause and, if known, the fix."""


class UnreadableError(CuetradeError):
    """A file that cannot be used, with its name and the cause apart for `problems.csv`."""

    def __init__(self, file: Path | str, cause: str) -> None:
        super().__init__(f"{file}: {cause}")
        self.file, self.cause = str(file), cause


def first_few(items: Iterable[str], most: int = 5, between: str = ", ") -> str:
    """A list for a message, which counts what it leaves out."""
    items = list(items)
    shown = between.join(items[:most])
    return f"{shown} and {len(items) - most} more" if len(items) > most else shown
