"""The Python that runs the jobs."""

import os
import sys
from pathlib import Path


def hide_spaces_in_pythons_path() -> None:
    """Snakemake gives the shell `sys.executable` without quotes, so have it found by PATH."""
    if " " in sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name
