"""Runs a command of this version or of the release 0.1.0, and says what it cost."""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from cuetrade.locations import ROOT

RELEASE = "a05fd39"  # version 0.1.0


class Cost(NamedTuple):
    cpu_s: float
    clock_s: float
    printed: str


def timed(arguments, folder, package=ROOT / "workflow", **environment):
    """Of Python with these arguments, and of all the processes that it starts."""
    before, start = os.times(), time.monotonic()
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(package), **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-5000:]
    after = os.times()
    cpu_s = after.children_user - before.children_user
    cpu_s += after.children_system - before.children_system
    return Cost(cpu_s, time.monotonic() - start, done.stdout)


def run(folder, config, target="all", *, cores=2, **options):
    settings = (f"{key}={json.dumps(value)}" for key, value in config.items())
    arguments = ["run", target, "--cores", cores, "--config", *settings]
    return timed(["-m", "cuetrade", *arguments], folder, **options)


def released(folder):
    """The package of 0.1.0, from the repository's history."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    timed(["-m", "compileall", "-q", "workflow"], folder)
    return Path(folder, "workflow")


def job_usage(log):
    """CPU seconds and peak megabytes."""
    return tuple(map(float, re.search(r"Used (\S+) CPU s and (\S+) MB", log.read_text()).groups()))


def megabytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 2**20


def show(headers, rows, digits=".1f"):
    print(tabulate(rows, headers, tablefmt="github", floatfmt=digits), end="\n\n", flush=True)
