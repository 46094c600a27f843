"""Snakemake as a child process, which stops when this command is told to."""

import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Child:
    """Use it in a `with` statement, whose end waits for the process."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self.process = subprocess.Popen(command, **options)
        self.interrupted = False
        self._handlers = [signal.signal(number, self._stop) for number in _STOP_SIGNALS]

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.wait()
        for number, handler in zip(_STOP_SIGNALS, self._handlers, strict=True):
            signal.signal(number, handler)

    @property
    def status(self) -> int:
        return 128 + signal.SIGINT if self.interrupted else self.process.returncode

    def _stop(self, number: int, frame: object) -> None:
        self.interrupted = True
        # Ctrl-C reaches Snakemake and its jobs by itself, and a second one would cut short their
        # cleaning up. SIGTERM has Snakemake start no further job, but on Windows would kill it.
        if sys.platform != "win32":
            with suppress(OSError):
                self.process.terminate()
