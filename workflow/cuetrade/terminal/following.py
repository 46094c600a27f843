"""Follows a running workflow by its events, in place of all that Snakemake prints."""

import os
import queue
import subprocess
import textwrap
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from cuetrade.jobs.events import LISTENING, event_in
from cuetrade.terminal import endings
from cuetrade.terminal.process import Child
from cuetrade.terminal.stages import StageDisplay

_REFRESH_S = 1.0
_KEPT_LINES = 300


def follow(command: Sequence[str]) -> int:
    """Run Snakemake's command, show its stages and its ending, and return its exit status."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    options = {"stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
    environment = {**os.environ, LISTENING: "1", "PYTHONIOENCODING": "utf-8"}
    with Child(command, env=environment, **options) as child, StageDisplay(console) as display:
        run = Run(display)
        for line in _with_pauses(child.process.stderr or ()):
            if line is None:
                display.refresh()
            else:
                run.take(line)
    for line in [endings.INTERRUPTED] if child.interrupted else run.ending(child.status):
        console.print(_wrapped(line, console.width) if console.is_interactive else line)
    return child.status


class Run:
    """What the workflow has said so far."""

    def __init__(self, display: StageDisplay) -> None:
        self._display = display
        self._printed: deque[str] = deque(maxlen=_KEPT_LINES)
        self._errors: list[dict[str, Any]] = []
        self._warnings: list[str] = []
        self._success: dict[str, Any] | None = None

    def take(self, line: str) -> None:
        if event := event_in(line):
            self._handle(event)
        elif line.strip():
            self._printed.append(line.rstrip())

    def _handle(self, event: dict[str, Any]) -> None:
        match event:
            case {"kind": "parsing"}:
                self._printed.clear()  # of Snakemake's greeting
            case {"kind": "job_started", "job": job, "stage": stage, "logs": [*_, log]}:
                self._display.job_started(job, stage, log)
            case {"kind": "job_finished", "job": job}:
                self._display.job_finished(job)
            case {"kind": "stages", "stages": counts}:
                self._display.count_jobs(counts)
                self._display.refresh()
            case {"kind": "warning", "message": message}:
                self._warnings.append(message)
            case {"kind": "job_failed" | "error"}:
                self._errors.append(event)
            case {"kind": "success"}:
                self._success = event

    def ending(self, status: int) -> Iterable[str]:
        if status:
            return endings.failure(self._errors, list(self._printed))
        if self._success is None:  # an option such as --unlock, which runs no job
            return self._printed
        outputs = {Path(file): stage for file, stage in self._success["outputs"].items()}
        return endings.success(Path(self._success["results"]), outputs, self._warnings)


def _wrapped(line: str, width: int) -> str:
    """At spaces alone, so that a path stays whole for copying."""
    return textwrap.fill(
        line, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )


def _with_pauses(lines: Iterable[str]) -> Iterator[str | None]:
    """The lines as they come, and None for each second without one."""
    waiting: queue.Queue[str] = queue.Queue()

    def read() -> None:
        for line in lines:
            waiting.put(line)
        waiting.put("")

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            line = waiting.get(timeout=_REFRESH_S)
        except queue.Empty:
            yield None
            continue
        if not line:
            return
        yield line
