"""Builds resources/models/detector.npz, and the benchmark's detectors that each lack one fold.

DATA holds the labelled sets in measurements/, and each RUN is a results/<name> folder of the
target `align`. resources/models/detector.md names them all.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from detector_training import labelled, unlabelled
from detector_training.stages import Training
from detector_training.windows import joined

from cuetrade.locations import ROOT, resource
from cuetrade.storage.arrays import write_model


def main(data: Path, runs: list[Path], out: Path, held_out: Path, scale: float) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    corpora = list(map(unlabelled.aligned_utterances, runs))
    training = Training(data, corpora, np.random.default_rng(1), scale)
    base = training.pretrain()
    manual = {fold: training.manual_windows(fold) for fold in labelled.FOLDS}
    all_taught = []
    for fold in manual:
        seen = [windows for other, windows in manual.items() if other != fold]
        teacher = training.learn_conventions(base, seen)
        all_taught.append(taught := training.taught_windows(teacher))
        write_model(held_out / f"fold{fold}.npz", training.generalise(teacher, seen, taught))
    teacher = training.learn_conventions(base, manual.values())
    write_model(out, training.generalise(teacher, manual.values(), joined(all_taught)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN")
    parser.add_argument("--out", type=Path, default=resource("models/detector.npz"))
    parser.add_argument("--held-out", type=Path, default=ROOT / "tests/benchmarks/held_out")
    parser.add_argument("--scale", type=float, default=1, help="the share of steps and examples")
    main(**vars(parser.parse_args()))
