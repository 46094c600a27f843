"""Trains the paper's classifiers, and estimates features with those that a speaker is new to."""

from collections.abc import Collection, Mapping, Sequence

from cuetrade.articulation.cross_fitting import CrossFitted, cross_fit
from cuetrade.articulation.labels import frame_targets
from cuetrade.articulation.perceptrons import Perceptron, train_perceptron
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.frontend import Frames
from cuetrade.phones.features import FeatureTable
from cuetrade.progress import progress
from cuetrade.records import Seconds, Utterance


def train_paper_classifiers(
    speech: AlignedSpeech,
    cepstra: Mapping[str, Frames],
    table: FeatureTable,
    *,
    separate: bool,
    epochs: int,
    limit_s: Seconds,
    seed: int,
) -> CrossFitted:
    """On at most `limit_s` of the training set, and again without each half of its speakers."""
    training = speech.usable_sample(["train"], limit_s)
    frames = {u.id: cepstra[u.id] for u in training}
    targets = {u.id: frame_targets(u, len(frames[u.id]), table) for u in training}

    def train(utterances: Sequence[Utterance]) -> Perceptron:
        return train_perceptron(
            [frames[u.id] for u in utterances],
            [targets[u.id] for u in utterances],
            separate=separate,
            epochs=epochs,
            seed=seed,
        )

    return cross_fit(training, train, seed)


def held_out_estimates(
    networks: CrossFitted,
    utterances: Collection[Utterance],
    cepstra: Mapping[str, Frames],
) -> dict[str, Frames]:
    """Each utterance's (frames, 33) estimates, by a network that did not train on it."""
    return {
        u.id: networks.unexposed_to(u).estimate(cepstra[u.id])
        for u in progress(utterances, "Estimating features")
    }
