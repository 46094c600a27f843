"""AN4 on three seeds: every recognizer's word errors, its frame accuracy and the continua's shifts.

python tests/benchmarks/an4_seeds.py FOLDER [--no-encoder]

The seeds run in turn in one study, so the speech is encoded once. Each one's tables and stimuli are
kept in FOLDER/seed1 and so on, and a seed that is there is not run again.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml
from an4_study import print_table

import continua
from cuetrade.report.wording import estimate
from cuetrade.storage.results import read_table

SEEDS = (1, 2, 3)
ENCODER = "facebook/wav2vec2-base-960h"
KEPT = ("classifiers", "recognition", "continua")


def run(folder, seed, encoder):
    corpus = {"path": str(Path(os.environ["CUETRADE_DATA"], "corpora/an4")), "format": "sphinx"}
    config = {"name": "an4", "seed": seed, "corpus": corpus, "classifiers": {"encoder": encoder}}
    (folder / "study.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    arguments = ["run", *KEPT, "--cores", "1", "--configfile", "study.yaml"]
    subprocess.run([sys.executable, "-m", "cuetrade", *arguments], cwd=folder, check=True)
    for name in KEPT:
        source, copy = folder / "results/an4" / name, folder / f"seed{seed}" / name
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns("encoder"))


def of_every_seed(studies, name):
    return pd.concat([read_table(study / name) for study in studies])


def print_word_errors(studies):
    wer, rows = of_every_seed(studies, "recognition/wer.csv"), []
    for key, own in wer.groupby(["system", "iteration"], sort=False):
        cells = map(estimate, own.wer, own.wer_low, own.wer_high)
        changes = ", ".join(map("{:+.1f} (p = {:.3f})".format, own.difference, own.p))
        rows.append([*key, *cells, own.wer.mean(), own.dev_wer.mean(), changes])
    seeds = [study.name for study in studies]
    print_table(["System", "Iteration", *seeds, "Mean", "Development", "From its baseline"], rows)


def print_means(table, key, columns):
    means = table.groupby(key, sort=False)[columns].mean().reset_index()
    print_table(list(means), means.to_numpy().tolist())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-encoder", action="store_true")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    studies = [arguments.folder / f"seed{seed}" for seed in SEEDS]
    for seed, study in zip(SEEDS, studies, strict=True):
        if not study.exists():
            run(arguments.folder, seed, None if arguments.no_encoder else ENCODER)
    print_word_errors(studies)
    print_means(of_every_seed(studies, "recognition/ablation.csv"), "feature", ["wer"])
    accuracy = of_every_seed(studies, "classifiers/accuracy.csv")
    print_means(accuracy, "feature", list(accuracy.filter(regex="accuracy|majority")))
    continua.main(studies)


if __name__ == "__main__":
    main()
