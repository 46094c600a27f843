"""Whole commands and calls, start-up included, beside a plain script and beside version 0.1.0.

`python tests/benchmarks/whole_runs.py [an4] [one_word] [from_python] [waits] [cores]`. The last
three give times on the clock, and need an otherwise idle machine.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from an4_study import RESULTS
from large_corpora import DATA, an4_sentences, librispeech_sentences, transcribed, trials
from timed_runs import megabytes_in, released, run, show, timed

AN4_HOURS = 0.8
PLAIN_SCRIPT = Path(__file__).with_name("plain_parselmouth.py").resolve()
# Enough to compile every kernel.
QUICK = {
    "simulations": {"models": 6},
    "classifiers": {"paper_epochs": 1, "refined_epochs": 1},
    "recognition": {"iterations": 1},
}


def study(name, path):
    return {"name": name, "corpus": {"path": str(path)}}


def an4(folder, release):
    """Leaves its results in the current folder, for the recognizer's benchmarks."""
    config = study(RESULTS.name, DATA / "corpora/an4")
    shutil.rmtree(RESULTS, ignore_errors=True)
    rows = []
    for version, place, options in (("This", Path(), {}), ("0.1.0", folder, {"package": release})):
        cost = run(place, config, **options)
        rows.append((version, cost.cpu_s, megabytes_in(place / RESULTS / "work") / AN4_HOURS))
    show(["Version", "`all` on AN4 (CPU s)", "work/ (MB an hour)"], rows, ".0f")


def one_word(folder, release):
    trials(folder / "trials", 3000)
    plain_s = timed([PLAIN_SCRIPT, "trials"], folder).cpu_s
    times_s = {
        "A plain Parselmouth script": plain_s,
        "This version": run(folder, study("new", "trials"), "cues").cpu_s,
        "0.1.0": run(folder, study("old", "trials"), "cues", package=release).cpu_s,
    }
    rows = [(name, cpu_s, plain_s / cpu_s) for name, cpu_s in times_s.items()]
    show(["3,000 one-word recordings", "CPU s", "Times as fast"], rows)


def from_python(folder, release):
    transcribed(folder / "unaligned", librispeech_sentences()[::2] + an4_sentences(), 1 / 6)
    run(folder, study("aligning", "unaligned"), "align")
    aligned = shutil.copytree(folder / "results/aligning/alignments", folder / "aligned")
    shutil.copytree(
        folder / "unaligned", aligned, ignore=shutil.ignore_patterns("*.lab"), dirs_exist_ok=True
    )
    rows = []
    for name in ("aligned", "unaligned"):
        costs = (
            run(folder, study(f"old-{name}", name), "cues", package=release),
            run(folder, study(f"new-{name}", name), "cues"),
            timed(["-c", f"import cuetrade; cuetrade.measure({name!r})"], folder),
        )
        for unit in ("cpu_s", "clock_s"):
            times_s = [getattr(cost, unit) for cost in costs]
            rows.append((name, unit, *times_s, times_s[-1] / times_s[0]))
    headers = ["Ten minutes", "Unit", "0.1.0's `run cues`", "`run cues`", "`measure`"]
    show([*headers, "`measure` over 0.1.0"], rows, ".2f")


def waits(folder, release):
    rows = [(name, run(folder, {"name": "demo"}).clock_s) for name in ("The demo", "Nothing to do")]
    show(["Run, on two cores", "Time (s)"], rows)


def cores(folder, release):
    transcribed(folder / "few", librispeech_sentences(), 3, new_speakers=False)
    transcribed(folder / "many", an4_sentences(), 3)
    rows = []
    for name in ("few", "many"):
        one, two = (run(folder, study(f"{name}{n}", name), "cues", cores=n) for n in (1, 2))
        speakers = len(list((folder / name).iterdir()))
        rows.append((speakers, one.clock_s, two.clock_s, one.clock_s / two.clock_s))
    show(["Speakers in 3 unaligned hours", "One core (s)", "Two (s)", "Speed-up"], rows, ".2f")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (an4, one_word, from_python, waits, cores)}
    with tempfile.TemporaryDirectory() as scratch:
        release = released(Path(scratch, "0.1.0"))
        for number, options in enumerate(({}, {"package": release})):
            run(Path(scratch), {"name": f"compiling{number}", **QUICK}, **options)
        for name in sys.argv[1:] or parts:
            Path(scratch, name).mkdir()
            parts[name](Path(scratch, name), release)
