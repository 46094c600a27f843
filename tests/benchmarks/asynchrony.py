"""Leads planted in AN4's estimates, with a fixed alignment, and the permutation test's level.

Needs the target `asynchrony` to have run as well.
"""

import numpy as np
from an4_study import finished_run, print_table

from cuetrade.asynchrony.onsets import collect_windows, onset_times_ms
from cuetrade.asynchrony.statistics import choose_clusters, clustered_ks
from cuetrade.phones.features import VALUES, shipped_feature_table
from cuetrade.saved.frames import read_estimates
from cuetrade.storage.utterances import read_utterances

LEAD_FRAMES = 3
NULL_RUNS = 400


def main():
    work = finished_run(__doc__) / "work"
    utterances = [u for u in read_utterances(*work.glob("baseline_aligned/*.jsonl.gz")) if u.phones]
    estimates = read_estimates(*work.glob("estimates/*.npy"))

    def tokens(lead):
        """A value's onsets depend on its own estimate alone, so all can be moved at once."""
        early = (np.pad(estimates[u.id][lead:], ((0, lead), (0, 0)), "edge") for u in utterances)
        return collect_windows(zip(utterances, early, strict=True), shipped_feature_table().vector)

    plain = tokens(0)
    onsets, moved = onset_times_ms(plain.windows), onset_times_ms(tokens(LEAD_FRAMES).windows)
    tested = np.flatnonzero(np.bincount(plain.value) >= 10)
    leads = [
        np.nanmedian(onsets[own := plain.value == v]) - np.nanmedian(moved[own]) for v in tested
    ]
    worst = VALUES[tested[np.argmax(np.abs(np.array(leads) - 30))]]
    print_table(
        ["Values", "Least (ms)", "Most (ms)", "Worst"],
        [(len(leads), min(leads), max(leads), worst)],
    )

    # Real onset times shuffled, plus an offset for each speaker and value that has mean 0.
    rng, timed = np.random.default_rng(1), np.isfinite(onsets)
    value = plain.value[timed]
    cluster, _ = choose_clusters(plain.speaker[timed], plain.utterance[timed])
    rejected = []
    for _ in range(NULL_RUNS):
        offsets = rng.normal(0, 5, (cluster.max() + 1, len(VALUES)))[cluster, value]
        result = clustered_ks(rng.permutation(onsets[timed]) + offsets, value, cluster, tested, rng)
        rejected.append((np.mean(result.p <= 0.05), result.p_adjusted.min() <= 0.05))
    print_table(
        ["Tests at p ≤ 0.05 (%)", "Runs with any, adjusted (%)"], [100 * np.mean(rejected, axis=0)]
    )


if __name__ == "__main__":
    main()
