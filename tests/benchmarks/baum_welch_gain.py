"""When does the paper's gain from Baum-Welch appear? Test WER on AN4 before and after.

Every other finished study beside AN4's results folder lends its classifiers for one more row.
"""

from an4_study import aligned, finished_run, print_table, stored_cepstra

from cuetrade.articulation.cross_fitting import CrossFitted
from cuetrade.articulation.labels import frame_targets
from cuetrade.articulation.perceptrons import train_perceptron
from cuetrade.phones.features import shipped_feature_table
from cuetrade.recognition.paper import BaumWelch, baum_welch_models
from cuetrade.recognition.trading import compare_weights
from cuetrade.recognition.tuning import Tuner
from cuetrade.saved.frames import read_estimates
from cuetrade.saved.recognizer import load_recognizer
from cuetrade.saved.systems import read_language
from cuetrade.storage.arrays import read_model

FLOORS = (1e-4, 0.03)
FEW_SPEAKERS = 6


def conditions(results, training):
    """A name, the utterances for Baum-Welch, everyone's estimates and the variance floor."""
    frames = dict(stored_cepstra(results))
    estimates = dict(read_estimates(*results.glob("work/estimates/*.npy")))
    for floor in FLOORS:
        yield f"Variance floor {floor:g}", training, estimates, floor

    speakers, table = sorted({u.speaker for u in training}), shipped_feature_table()
    chosen = speakers[:: len(speakers) // FEW_SPEAKERS][:FEW_SPEAKERS]
    few = [u for u in training if u.speaker in chosen]
    targets = [frame_targets(u, len(frames[u.id]), table) for u in few]
    weak = train_perceptron([frames[u.id] for u in few], targets, separate=False, epochs=6, seed=1)
    networks = {f"Classifiers from {FEW_SPEAKERS} speakers": weak}
    for path in sorted(results.parent.glob("*/classifiers/models/paper.npz")):
        if not path.parents[2].name.startswith(results.name):
            name = f"Classifiers from {path.parents[2].name}"
            networks[name] = CrossFitted.from_arrays(read_model(path)).whole
    for name, network in networks.items():
        unseen = [u for u in training if network is not weak or u.speaker not in chosen]
        yield name, unseen, {id_: network.estimate(rows) for id_, rows in frames.items()}, 0.01


def main():
    results, rows = finished_run(__doc__), []
    training, dev, test = (aligned(results, split) for split in ("train", "dev", "test"))
    paper = load_recognizer(results, "paper", 0).recognizer
    tuning_language = read_language(results / "work/tuning_language.npz")
    for name, utterances, estimates, floor in conditions(results, training):
        trained = baum_welch_models(
            "paper", paper.model, utterances, estimates, BaumWelch(5, floor)
        )
        models = {key.label: model for key, model in trained if key.iteration in (0, 1, 5)}
        tuner = Tuner.on(dev, estimates, tuning_language)
        scores = compare_weights(models, tuner, paper.language, test, estimates, seed=1)
        rows.append([name, *scores["wer"], scores["p"].iloc[-1]])
    print_table(["Condition", "Baseline", "Iteration 1", "Iteration 5", "p"], rows)


if __name__ == "__main__":
    main()
