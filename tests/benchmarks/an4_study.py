"""The AN4 run that the recognizer's benchmarks start from."""

import argparse
import os
from pathlib import Path

from cuetrade.saved.frames import read_cepstra
from cuetrade.storage.utterances import read_utterances

RESULTS = Path("results/an4-benchmark")  # which whole_runs.py makes anew


def finished_run(description):
    """The results folder named on the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "results",
        type=Path,
        nargs="?",
        default=os.environ.get("CUETRADE_AN4_RESULTS", RESULTS),
        help="of `cuetrade run recognition --configfile config/an4.yaml`",
    )
    results = parser.parse_args().results
    if not (results / "recognition/wer.csv").exists():
        parser.error(f"{results} holds no finished run of the target `recognition`")
    return results


def aligned(results, split):
    utterances = read_utterances(*(results / "work/aligned").glob("*.jsonl.gz"))
    return [utterance for utterance in utterances if utterance.split == split]


def stored_cepstra(results):
    return read_cepstra(*results.glob("work/spectra/*[0-9].npy"))


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in row), "|")
    print(flush=True)
