"""Weights on the designs that real studies have. The benchmark repeats each a hundred times."""

import numpy as np
import pandas as pd
import pytest

from cuetrade import weigh
from cuetrade.tables.cues import read_cue_table
from cuetrade.weighting.estimators import MultidimensionalMixture
from cuetrade.weighting.options import Options
from cuetrade.weighting.unlabelled import learn_unlabelled
from planted_designs import (
    CUES,
    OVERLAPPING,
    SPANISH,
    analysis_of,
    in_context,
    labelled,
    notes_of,
    settings,
    study,
    tables_of,
    thai,
    three_way,
    two_languages,
)

pytestmark = pytest.mark.slow


def assert_recovered(weights, truth, atol=0.04):
    for method in ("labelled", "online"):
        own = weights[weights["method"] == method].set_index("cue").loc[CUES, "weight"]
        np.testing.assert_allclose(own / own.sum(), truth, atol=atol)


def test_each_group_is_weighed_as_if_it_were_alone():
    table, studies = two_languages(0, 20, 4)
    tables = tables_of(table)
    for language, planted in studies.items():
        among = tables["subset_weights"].query("by == 'language' and name == @language")
        alone = weigh(planted.table)
        pd.testing.assert_frame_equal(among[alone.columns].reset_index(drop=True), alone)
        assert_recovered(alone, planted.weights())
        assert set(alone["tokens"]) == {len(planted.table)}
        assert ("prevoiced" in set(alone["cue"])) == (language == "english")
    speakers = tables["subset_weights"].query("by == 'speaker'")
    assert speakers.groupby("group")["name"].nunique().to_dict() == {"english": 20, "spanish": 4}


def test_weigh_returns_the_groups_that_it_is_asked_for():
    table, studies = two_languages(0, 4, 4)
    weights = weigh(table, groups="language")
    assert set(weights["name"]) == {"all", *studies}
    alone = weigh(studies["spanish"].table)
    among = weights.query("name == 'spanish'")[alone.columns].reset_index(drop=True)
    pd.testing.assert_frame_equal(among, alone)


@pytest.mark.parametrize("digits", [2, -1])
def test_the_lower_tail_of_short_lags_is_no_prevoicing(digits):
    table = study(0).table
    table["vot_ms"] = (table["vot_ms"] - 13).round(digits)
    assert set(weigh(table)["cue"]) == set(CUES)


@pytest.mark.parametrize("unit_ms", [1, 1000])
def test_a_known_lag_replaces_a_minoritys_prevoicing(unit_ms):
    table = study(0).table
    table["lag_ms"] = table["vot_ms"] = table["vot_ms"].abs()
    without = labelled(weigh(table))
    table.loc[table.query("category == 'voiced'").index[::5], "vot_ms"] = -80
    found = labelled(weigh(table.assign(vot=table.pop("vot_ms") / unit_ms)))
    assert found.loc["vot", "d_prime"] == pytest.approx(without.loc["vot_ms", "d_prime"])
    assert found.loc["prevoiced", "d_prime"] == pytest.approx(-0.2 / np.sqrt(0.16 / 2), rel=0.02)


@pytest.mark.parametrize(
    ("column", "effects", "lean"),
    [("vowel", [6, 30, -250], 0.75), ("place", [-15, 0, 0], 0.75), ("vowel", [0, 30, 400], 0.5)],
)
def test_context_is_controlled_with_and_without_labels(column, effects, lean):
    planted = in_context(study(0), column, effects, lean)
    tables = tables_of(planted.table)
    assert_recovered(tables["weights"], planted.weights())
    np.testing.assert_allclose(tables["unlabelled"]["weight"], planted.weights(), atol=0.04)
    raw = planted.table.groupby("category")[CUES]
    d = raw.mean().diff().iloc[1] / np.sqrt(raw.std(ddof=0).prod())
    unadjusted = labelled(tables["weights"])["unadjusted_weight"]
    np.testing.assert_allclose(unadjusted, d**2 / (d**2).sum(), atol=1e-4)


def test_a_named_covariate_is_adjusted_for():
    planted = study(0)
    loudness = np.random.default_rng(0).normal((planted.table["category"] == "voiced") * 1.0)
    table = planted.table.assign(
        Loudness=loudness, f1_onset_hz=lambda t: t[CUES[2]] + 90 * loudness
    )
    assert_recovered(weigh(table, covariates=["Loudness"]), planted.weights())


def test_a_vowel_that_gives_the_category_away_leaves_no_weight():
    tables = tables_of(in_context(study(0), "vowel", [0, 0, 300], 1).table)
    weights = tables["weights"]
    assert weights["weight"].isna().all() and not weights["above_useless"].any()
    assert weights["unadjusted_weight"].notna().all()
    assert "vowel cannot be told from the category" in notes_of(tables)


def test_intervals_cover_other_words_and_a_useless_cue_stays_below_its_level():
    covered, passed = [], []
    for seed in range(40):
        planted = study(seed, word_sd=0.5, repeats=1)
        analysis = analysis_of(planted.table)
        found = next(analysis.results_of("labelled")).estimate
        weight, low, high = found.weights
        covered += list((low <= planted.weights()) & (planted.weights() <= high))
        passed.append(weight[2] > found.useless_levels[2])
    assert found.resampled == "speakers and words"
    assert 0.88 <= np.mean(covered) < 1 and np.mean(passed) <= 0.125


def test_a_learners_interval_stays_narrow_when_a_category_has_four_words():
    for seed in (50005, 50009, 50022, 50076):  # whose replicates are close to running off
        planted = study(seed, OVERLAPPING, voiced_share=0.17, repeats=6)
        value, _, high = next(
            analysis_of(planted.table).results_of("multidimensional")
        ).estimate.d_primes
        assert 0.3 < (high - value).max() < 2


@pytest.mark.parametrize("seed", [0, 3, 4])
def test_leaving_out_one_of_few_words_moves_a_learner_about_as_far_as_the_labels(seed):
    analysis = analysis_of(study(seed, OVERLAPPING, words=8, word_sd=0.5, repeats=6).table)
    learned, told = (
        np.ptp(next(analysis.results_of(method)).estimate.d_primes, axis=0).max()
        for method in ("multidimensional", "labelled")
    )
    assert 0.5 < learned / told < 2


def test_the_multidimensional_learner_finds_the_categories_among_many_cues():
    rng, label = np.random.default_rng(0), np.arange(2000) % 2
    values = rng.normal(size=(2000, 24)) + np.outer(label, [4, 1.5, *[0] * 22])
    model = MultidimensionalMixture(n_runs=2).fit(values, label)
    assert model.weights_.iloc[0] == pytest.approx(16 / 18.25, abs=0.06)


def test_too_few_speakers_and_words_are_said_so():
    tables = tables_of(study(0, speakers=3, words=4, repeats=20).table)
    assert set(tables["weights"]["resampled"]) == {"tokens"}
    assert (tables["weights"].eval("high - low") < 0.3).all()
    assert "these 3 speakers only" in notes_of(tables) and "these 4 words only" in notes_of(tables)


def test_three_categories_are_found_and_weighed_in_pairs():
    tables = tables_of(three_way(0))
    vot = tables["weights"].query("cue == 'vot_ms'").pivot(index="contrast", columns="method")
    truth = {"aspirated vs lenis": 0.013, "aspirated vs tense": 0.944, "lenis vs tense": 0.764}
    for method in ("labelled", "online", "multidimensional"):
        np.testing.assert_allclose(vot["weight"][method], pd.Series(truth), atol=0.05)
    assert tables["unlabelled"][
        ["categories", "outcome"]
    ].drop_duplicates().to_numpy().tolist() == [[3, "found"]]


def test_plain_and_aspirated_stops_are_not_pooled_quietly():
    table = thai(0).table
    assert "voiceless vs voiceless aspirated" in set(weigh(table)["contrast"])
    assert "two modes within 'voiceless'" in notes_of(tables_of(table.drop(columns="phone")))
    assert "two modes" not in notes_of(tables_of(study(0, SPANISH).table))


def test_the_unlabelled_run_does_not_depend_on_the_labels():
    table = in_context(study(0, prevoiced=0.1), "vowel", [6, 30, -250], 0.75).table
    shuffled = table.assign(category=np.random.default_rng(0).permutation(table["category"]))
    true, other = (
        learn_unlabelled(read_cue_table(t, settings()), Options(), 2) for t in (table, shuffled)
    )
    np.testing.assert_array_equal(true[2].posteriors, other[2].posteriors)


def test_a_difference_within_speakers_is_paired():
    """The same speakers differ widely from each other, and all lose a little of one cue."""
    slow, fast = study(0, slope_sd=1).table, study(0, slope_sd=1).table
    fast["vowel_ms"] += np.random.default_rng(1).normal(10 * (fast["category"] == "voiceless"), 5)
    strangers = fast.assign(speaker=fast["speaker"] + "x", word=fast["word"] + "x")
    paired, unpaired = (
        labelled(
            tables_of(pd.concat([slow.assign(style="a"), t.assign(style="b")]), groups=["style"])[
                "differences"
            ]
        ).loc["vowel_ms"]
        for t in (fast, strangers)
    )
    assert paired["difference"] == pytest.approx(unpaired["difference"], abs=1e-3)
    assert paired["high"] - paired["low"] < 0.8 * (unpaired["high"] - unpaired["low"])


def test_a_dozen_tokens_give_a_speaker_weights_nearer_the_truth_than_her_own():
    rng = np.random.default_rng(0)
    speaker, label, _ = np.indices((60, 2, 6)).reshape(3, -1)
    d = np.c_[rng.normal(3, 0.5, 60), rng.normal(1.5, 0.5, 60)]
    table = pd.DataFrame(rng.normal(d[speaker] * (label[:, None] - 0.5)), columns=["a", "b"])
    table = table.assign(
        speaker=[f"s{n:02}" for n in speaker], category=np.array(["x", "y"])[label]
    )
    found = tables_of(table)["subset_weights"].query("cue == 'a'")
    truth = d[:, 0] ** 2 / (d**2).sum(axis=1)
    cells = table.groupby(["category", "speaker"])
    own = (cells.mean().loc["y"] - cells.mean().loc["x"]) ** 2 / cells.std().groupby(
        "speaker"
    ).prod()
    assert (
        abs(found["weight"] - truth).mean() < 0.8 * abs(own["a"] / own.sum(axis=1) - truth).mean()
    )
    assert ((found["low"] < truth) & (truth < found["high"])).mean() > 0.85
