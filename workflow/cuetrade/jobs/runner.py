"""What every rule's script shares: its log and plain errors."""

import faulthandler
import gc
import logging
import math
import sys
import time
from collections.abc import Callable
from typing import Any, Protocol

from cuetrade.arithmetic import repeatable_arithmetic
from cuetrade.errors import CuetradeError
from cuetrade.jobs.logs import start_log
from cuetrade.progress import logger


class Job(Protocol):
    """The object that Snakemake hands to a script."""

    rule: str
    input: Any
    output: Any
    params: Any
    wildcards: Any
    log: Any
    threads: int


def script(main: Callable[[Job], None]) -> None:
    """Run `main` as the body of a rule, logging to the rule's file and to the terminal."""
    job: Job = sys.modules["__main__"].snakemake
    faulthandler.enable()
    gc.freeze()  # or each collection, and the exit, walks every imported library
    start_log(job.log.job)
    terminal = logging.StreamHandler()
    terminal.setFormatter(
        logging.Formatter(f"[{' '.join([job.rule, *job.wildcards])}] %(message)s")
    )
    logger.addHandler(terminal)
    try:
        with repeatable_arithmetic():
            main(job)
    except (CuetradeError, OSError) as error:
        logger.error("Error: %s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception:
        logger.critical("Unexpected failure", exc_info=True)
        sys.exit(1)
    logger.removeHandler(terminal)
    logger.info("Used %.1f CPU s and %.0f MB", time.process_time(), _peak_memory_mb())


def _peak_memory_mb() -> float:
    if sys.platform == "win32":
        return math.nan
    import resource

    # macOS counts it in bytes, and Linux in kilobytes.
    units_per_mb = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_mb
