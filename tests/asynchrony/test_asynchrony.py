import numpy as np
import pytest
from scipy.stats import ks_2samp

from cuetrade.asynchrony.analysis import analyse
from cuetrade.asynchrony.onsets import TIMES_MS, collect_windows, onset_times_ms
from cuetrade.asynchrony.statistics import choose_clusters, clustered_ks, holm, median_interval
from cuetrade.phones.features import SILENCE
from cuetrade.records import Segment, Utterance

NAMES = [("f", "a"), ("f", "b"), ("g", "c"), ("g", "d"), ("g", "never")]
PHONES = "abcd"


def canonical(label):
    return np.array([label == value for _, value in NAMES], dtype=float)


def speech(rng, speaker, leads_ms):
    """Forty phones whose estimates follow them as noisy sigmoids, each value with its lead."""
    labels = np.cumsum(rng.integers(1, 4, 40)) % 4
    edges = 0.2 + np.cumsum([0, *rng.integers(5, 15, 40)]) / 100
    times = (np.arange(round(edges[-1] * 100) + 20) + 0.5) / 100
    estimates, phones = rng.normal(0, 0.02, (len(times), len(NAMES))), []
    for label, start, end in zip(labels, edges[:-1], edges[1:], strict=True):
        phones.append(Segment(PHONES[label], start, end))
        local = times + (leads_ms[label] + rng.normal(0, 8)) / 1000
        shape = np.tanh((local - start) / 0.015) - np.tanh((local - end) / 0.015)
        estimates[:, label] += (0.2 if label == 3 else 0.45) * shape
    end = len(times) / 100
    return Utterance("", "", "", speaker, 0, end, end, 16000, phones=tuple(phones)), estimates


def test_a_planted_lead_is_recovered_and_undershoot_is_no_lag():
    rng = np.random.default_rng(0)
    corpus = [speech(rng, f"s{n % 12}", [30, 0, 0, 0]) for n in range(48)]
    result = analyse(collect_windows(corpus, canonical), NAMES, seed=1)

    assert result.timing.lag_ms[:4].tolist() == pytest.approx([-30, 0, 0, 0], abs=2)
    assert result.timing.low[0] < result.timing.lag_ms[0] < result.timing.high[0] < -25
    assert result.timing.peak[3] < 0.45
    sound = result.ks_tests.query("test == 'onset_times'").set_index("value")
    assert sound.p_adjusted["a"] < 0.01
    assert sound.unit["a"] == "speakers"
    assert np.isnan(sound.p["never"])
    assert result.timing.tokens[4] == 0


def test_no_tokens_give_empty_rows():
    result = analyse(collect_windows([], canonical), NAMES, seed=1)
    assert result.timing.lag_ms.isna().all()
    assert len(result.ks_tests) == 2 * len(NAMES)


def test_pauses_are_phones_and_a_value_that_is_already_on_has_no_onset():
    phones = (Segment("a", 1.1, 1.2), Segment("a", 1.2, 1.3), Segment("a", 1.4, 1.5))
    utterance = Utterance("", "", "", "s", 1.0, 1.7, 2.0, 16000, phones=phones)
    frame_numbers = np.tile(np.arange(70.0)[:, None], 2)
    tokens = collect_windows(
        [(utterance, frame_numbers)], lambda label: np.array([label == "a", label == SILENCE])
    )
    assert tokens.value.tolist() == [0, 1, 0, 1]
    assert tokens.windows[:, np.argmax(TIMES_MS > 0)].tolist() == [10, 30, 40, 50]


def test_a_step_at_the_boundary_is_on_time_and_a_flat_estimate_has_no_onset():
    windows = np.array([TIMES_MS > 0, TIMES_MS > 20, TIMES_MS < 0, TIMES_MS * 0], dtype=np.float32)
    np.testing.assert_array_equal(onset_times_ms(windows), [0, 20, np.nan, np.nan])


@pytest.mark.parametrize("speakers", [3, 8, 30])
@pytest.mark.slow
def test_the_sound_test_keeps_its_level_where_a_plain_one_does_not(speakers):
    rng = np.random.default_rng(speakers)
    runs, false_alarms, plain_alarms = 200, 0, 0
    for _ in range(runs):
        utterance = rng.integers(0, 60, 1500)
        value = rng.choice(4, 1500, p=[0.05, 0.15, 0.3, 0.5])
        cluster, _ = choose_clusters(utterance % speakers, utterance)
        onsets = rng.normal(0, 8, (60, 4))[cluster, value] + rng.normal(0, 10, 1500)
        result = clustered_ks(onsets, value, cluster, np.arange(4), rng)
        false_alarms += result.p_adjusted.min() <= 0.05
        plain_alarms += ks_2samp(onsets[value == 3], onsets[value != 3]).pvalue <= 0.05
    assert false_alarms <= 15  # the 95th percentile of 200 draws at 5%
    assert plain_alarms > 40


def test_the_statistic_of_one_cluster_is_the_usual_one():
    rng = np.random.default_rng(2)
    value = rng.integers(0, 2, 400)
    onsets = np.round(rng.normal(8 * value, 15) / 2.5) * 2.5
    result = clustered_ks(onsets, value, np.zeros(400, dtype=int), np.arange(2), rng)
    assert result.statistic == pytest.approx(ks_2samp(onsets[value == 0], onsets[value == 1])[0])


@pytest.mark.slow
def test_the_interval_covers_the_true_median_although_speakers_differ():
    rng = np.random.default_rng(3)
    cluster, covered = np.repeat(np.arange(25), 30), 0
    for _ in range(100):
        low, high = median_interval(rng.normal(rng.normal(5, 10, 25)[cluster], 5), cluster, rng)
        covered += low <= 5 <= high
    assert covered >= 88


def test_holm():
    assert holm(np.array([0.01, 0.04, 0.03, 0.5])) == pytest.approx([0.04, 0.09, 0.09, 0.5])
