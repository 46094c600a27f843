"""Training the paper's classifiers, against seven default scikit-learn MLPs on the same frames.

The peers are spared their default 200 epochs: they are timed only up to their best epoch on the
development speakers. Ours is timed for the fewest epochs that reach that accuracy.
"""

import time

import numpy as np
from an4_study import aligned, finished_run, print_table, stored_cepstra
from sklearn.neural_network import MLPClassifier

from cuetrade.arithmetic import repeatable_arithmetic
from cuetrade.articulation.accuracy import accuracy_table
from cuetrade.articulation.labels import frame_targets
from cuetrade.articulation.perceptrons import CONTEXT, train_perceptron
from cuetrade.phones.features import COLUMNS, shipped_feature_table

PATIENCE = 3
MAX_EPOCHS = 12


def peer_data(frames, targets):
    windows = [
        rows.take(np.arange(len(rows))[:, None] + CONTEXT, 0, mode="clip") for rows in frames
    ]
    X, y = np.concatenate(windows, dtype=np.float32), np.concatenate(targets)
    return X.reshape(len(X), -1), [y[:, columns].argmax(axis=1) for columns in COLUMNS.values()]


def peers(training, dev):
    """Their best mean accuracy, and the CPU time that it took."""
    (X, labels), (dev_X, dev_labels) = peer_data(*training), peer_data(*dev)
    networks, spent_s, history = [MLPClassifier(random_state=1) for _ in labels], 0.0, []
    while not history or len(history) - history.index(max(history)) <= PATIENCE:
        start = time.process_time()
        for network, y in zip(networks, labels, strict=True):
            network.partial_fit(X, y, classes=np.unique(y))
        spent_s += time.process_time() - start
        scores = [network.score(dev_X, y) for network, y in zip(networks, dev_labels, strict=True)]
        history.append((100 * float(np.mean(scores)), spent_s))
    return max(history)


def ours(training, dev, goal):
    for epochs in range(1, MAX_EPOCHS + 1):
        start = time.process_time()
        network = train_perceptron(*training, separate=False, epochs=epochs, seed=1)
        spent_s = time.process_time() - start
        estimates = np.concatenate(list(map(network.estimate, dev[0])))
        accuracy = float(accuracy_table(estimates, np.concatenate(dev[1]))["accuracy"].mean())
        if accuracy >= goal:
            break
    return accuracy, spent_s


def main():
    results, table, rows = finished_run(__doc__), shipped_feature_table(), []
    stored = stored_cepstra(results)

    def labelled(utterances):
        frames = [stored[u.id] for u in utterances]
        return frames, [frame_targets(u, len(stored[u.id]), table) for u in utterances]

    dev, training = labelled(aligned(results, "dev")), aligned(results, "train")
    for utterances in (training[::5], training):
        goal, peer_s = peers(labelled(utterances), dev)
        accuracy, our_s = ours(labelled(utterances), dev, goal)
        minutes = sum(u.duration_s for u in utterances) / 60
        rows.append([minutes, our_s, peer_s, peer_s / our_s, f"{accuracy:.2f}", f"{goal:.2f}"])
    print_table(["Minutes", "CPU s", "Peers' CPU s", "Ratio", "Accuracy (%)", "Peers' (%)"], rows)


if __name__ == "__main__":
    with repeatable_arithmetic():
        main()
