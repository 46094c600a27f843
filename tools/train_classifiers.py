"""Builds resources/models/classifiers.npz, the classifiers of the system `paper_shipped`.

Each RUN is the results folder of the target `align`, on a corpus that
resources/models/classifiers.md names.
"""

import argparse
from pathlib import Path

import numpy as np

from cuetrade.articulation.labels import frame_targets
from cuetrade.articulation.perceptrons import train_perceptron
from cuetrade.articulation.shipped import ShippedClassifiers, fingerprint
from cuetrade.experiments.recognizer.frames import speech_frames
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.frontend import Frames
from cuetrade.locations import resource
from cuetrade.phones.features import shipped_feature_table
from cuetrade.storage.arrays import write_model
from cuetrade.storage.utterances import read_utterances

CORPUS_S = 1500  # so that one speaker's long corpus does not outweigh the others
EPOCHS = 3  # more would fit these few voices at the cost of others


def main(runs: list[Path], out: Path) -> None:
    table, inputs, targets = shipped_feature_table(), [], []
    every_utterance: list[Frames] = []
    for run in runs:
        utterances = read_utterances(*sorted(Path(run, "work/aligned").glob("*.jsonl.gz")))
        cepstra = speech_frames(utterances).cepstra
        every_utterance += cepstra.values()
        speech = AlignedSpeech.in_memory(utterances, seed=0)
        for utterance in speech.usable_sample(["train", "dev", "test"], CORPUS_S):
            inputs.append(cepstra[utterance.id])
            targets.append(frame_targets(utterance, len(inputs[-1]), table))
    shipped = ShippedClassifiers(
        train_perceptron(inputs, targets, separate=False, epochs=EPOCHS, seed=0),
        np.array(list(map(len, every_utterance))),
        np.array(list(map(fingerprint, every_utterance))),
    )
    write_model(out, shipped.to_arrays())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN")
    parser.add_argument("--out", type=Path, default=resource("models/classifiers.npz"))
    main(**vars(parser.parse_args()))
