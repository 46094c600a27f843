"""The last lines of a run: what it found, or why it failed and what to do."""

import errno
import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cuetrade.jobs.logs import messages_in
from cuetrade.progress import NOTICE

INTERRUPTED = "Stopped. Run the same command to go on from here."
_NOTICE_LINES = 12
_ERROR_LINES = 12
_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
_LOCKED = (
    "Error: another run is writing these results, or one was killed. If none is running, "
    "run the same command once with --unlock, and then without."
)


def success(results: Path, outputs: Mapping[Path, str], warnings: Sequence[str]) -> Iterator[str]:
    """The report's own findings on this run's tables, its jobs' notices, and where to look.

    `outputs` has the stage of each file and log.
    """
    logs = [path for path in outputs if path.suffix == ".log"]
    # The check's own summary is for a run that ends there. Other runs have more to say.
    if set(outputs.values()) - {"corpus"}:
        # Imported late: pandas would hold up the start of every run.
        from cuetrade.report.summary import corpus_warnings, summary
        from cuetrade.report.tables import Tables

        yield from summary(tables := Tables(outputs))
        warnings = [*warnings, *corpus_warnings(tables)]
        logs = [log for log in logs if log.stem != "check"]
    yield from _at_most(_NOTICE_LINES, _notices(logs, warnings), results / "logs")
    report = results / "report.html"
    yield f"The results are in {results}" + (f". Open {report}" if report in outputs else "")


def _notices(logs: Iterable[Path], warnings: Iterable[str]) -> Iterator[str]:
    """Each once, and warnings first."""
    yield from (f"Warning: {text}" for text in warnings)
    messages = dict.fromkeys(message for log in logs for message in messages_in(log))
    for level, text in sorted(messages, key=lambda message: -message.level):
        if level >= NOTICE:
            yield f"Warning: {text}" if level >= logging.WARNING else text


def failure(events: Sequence[Mapping[str, Any]], printed: Sequence[str]) -> Iterator[str]:
    """From the workflow's error `events`, and the last lines that it `printed` otherwise."""
    if cause := next((text for text in _NO_ROOM for line in printed if text in line), None):
        yield f"Error: the results could not be written: {cause}."
        yield "Free some space, and run the same command to go on from here."
    elif failed := [event for event in events if event["kind"] == "job_failed"]:
        yield from _failed_job(failed[0]["rule"], Path(failed[0]["logs"][-1]))
    elif any(event["exception"] == "LockException" for event in events):
        yield _LOCKED
    elif any(event["exception"] == "MissingRuleException" for event in events):
        yield "Error: there is no such target. `cuetrade run --help` lists them."
    elif events:
        yield from _at_most(_ERROR_LINES, [events[-1]["message"]], "--verbose")
    else:
        yield from printed[-_ERROR_LINES:]


def _failed_job(rule: str, log: Path) -> Iterator[str]:
    errors = [message for message in messages_in(log) if message.level >= logging.ERROR]
    if not errors:
        yield f"Error: the step {rule} died without a message, as when memory or time runs out."
        yield "Try again with fewer --cores or more `shards`, and with --verbose to see everything."
    elif errors[-1].level == logging.CRITICAL:
        yield f"Error: the step {rule} failed unexpectedly: {errors[-1].text.splitlines()[-1]}"
        yield f"That is a fault in cuetrade. Please report it, with the details in {log}"
    else:
        yield from _at_most(_ERROR_LINES, [errors[-1].text], log)
        yield "Mend that, and run the same command to go on from here."


def _at_most(count: int, texts: Iterable[str], rest: Path | str) -> list[str]:
    lines = [line for text in texts for line in text.splitlines()]
    if len(lines) <= count:
        return lines
    return [*lines[: count - 1], f"For {len(lines) - count + 1} more lines, see {rest}"]
