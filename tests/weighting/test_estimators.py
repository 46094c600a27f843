import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator

from cuetrade.errors import CuetradeError
from cuetrade.weighting.estimators import (
    CueWeightingMixture,
    LabelledReliability,
    LogisticWeights,
    MultidimensionalMixture,
)
from planted_cues import cues_of, planted_table
from planted_designs import three_way

pytestmark = pytest.mark.slow

ESTIMATORS = [CueWeightingMixture, MultidimensionalMixture, LabelledReliability, LogisticWeights]


@pytest.mark.parametrize("weights", [(0.7, 0.3), (0.5, 0.3, 0.2, 0)])
@pytest.mark.parametrize(
    ("d_prime", "tokens", "second"), [(2.5, 10_000, 0.5), (4, 5000, 0.15), (12, 1500, 0.5)]
)
def test_defaults_recover_planted_weights(weights, d_prime, tokens, second):
    table = planted_table(weights, d_prime=d_prime, tokens=tokens, second=second)
    for estimator in (CueWeightingMixture(), LabelledReliability()):
        found = estimator.fit(cues_of(table), table["category"]).weights_
        np.testing.assert_allclose(found, weights, atol=0.05)
        assert (found[np.equal(weights, 0)] < 0.02).all()


@pytest.mark.parametrize("estimator", [MultidimensionalMixture, LogisticWeights])
def test_the_other_methods_are_on_the_same_scale(estimator):
    table = planted_table((0.5, 0.3, 0.2, 0), tokens=10_000)
    found = estimator().fit(cues_of(table), table["category"]).weights_
    np.testing.assert_allclose(found, (0.5, 0.3, 0.2, 0), atol=0.05)


@pytest.mark.parametrize("estimator", [CueWeightingMixture, MultidimensionalMixture])
def test_learners_do_not_see_the_labels(estimator):
    table = planted_table((0.7, 0.3)).groupby("category").head(512)
    shuffled = np.random.default_rng(0).permutation(table["category"])
    true, *others = (
        estimator(n_runs=4).fit(cues_of(table), y).weights_
        for y in (table["category"], shuffled, None)
    )
    for weights in others:
        np.testing.assert_allclose(weights, true, atol=1e-9)


@pytest.mark.parametrize("estimator", [CueWeightingMixture, MultidimensionalMixture])
def test_learners_make_up_no_weights_from_noise(estimator):
    with pytest.raises(CuetradeError, match="only one category"):
        estimator().fit(cues_of(planted_table((0, 0, 0))))


def test_modes_that_separate_speakers_are_not_taken_for_the_contrast():
    table = planted_table((0.7, 0.3, 0))
    table["cue_c"] += 80 * (table["speaker"] < "s5")
    model = CueWeightingMixture().fit(cues_of(table), speakers=table["speaker"])
    np.testing.assert_allclose(model.weights_, (0.7, 0.3, 0), atol=0.05)


def test_coarse_rounding_makes_no_extra_categories():
    cue = cues_of(planted_table((1,), d_prime=5)).round(1)  # steps of one SD
    assert CueWeightingMixture().fit(cue).n_categories_.tolist() == [2]


@pytest.mark.parametrize("name", ["allen-miller", "chodroff-wilson"])
def test_real_skewed_vot_has_two_categories(data, name):
    table = pd.read_csv(data / "tables" / name / "production.csv")
    model = CueWeightingMixture(n_runs=50).fit(table[["vot_ms", "vowel_ms"]], table["voicing"])
    assert (model.models_.own_categories()[0] == 2).mean() >= 0.9


def test_logistic_regression_matches_scikit_learn_where_its_prior_is_outweighed():
    table = planted_table((0.6, 0.4), d_prime=1.5, second=0.3, tokens=20_000)
    ours = LogisticWeights().fit(cues_of(table), table["category"])
    sds = table.groupby("category")[["cue_a", "cue_b"]].std()
    scores = (cues_of(table) - cues_of(table).mean()) / np.sqrt(sds.prod())
    theirs = LogisticRegression(C=1e9, class_weight="balanced", tol=1e-10).fit(
        scores, table["category"]
    )
    np.testing.assert_allclose(
        ours.predict_proba(cues_of(table)), theirs.predict_proba(scores), atol=1e-3
    )


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_estimators_work_in_scikit_learn(estimator):
    table = planted_table((0.7, 0.3), tokens=600)
    assert cross_val_score(clone(estimator()), cues_of(table), table["category"], cv=2).min() > 0.9


def test_polarity_is_learned_unless_given():
    table = planted_table((0.5, 0.5))
    learned, wrong = (
        CueWeightingMixture(polarity=signs, n_runs=4).fit(cues_of(table), table["category"])
        for signs in (None, [0, 1])
    )
    assert learned.models_.frame.polarity[:, 0].tolist() == [1, -1]
    assert wrong.models_.frame.polarity[:, 0].tolist() == [1, 1]


def test_the_papers_preset_overrates_a_useless_cue():
    table = planted_table((1, 0), d_prime=6)
    robust, paper = (
        CueWeightingMixture(preset).fit(cues_of(table)).weights_["cue_b"]
        for preset in ("robust", "paper")
    )
    assert robust < 0.005 < 0.05 < paper


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.assign(cue_b=t["cue_b"].mask(t.index < 3)), "cue_b is missing for 3"),
        (lambda t: t.head(12), "Too few tokens"),
        (lambda t: t.assign(cue_b=1.0), "cue_b is constant"),
        (lambda t: t.assign(category="voiced"), "two categories"),
    ],
)
def test_bad_input_is_named(estimator, spoil, message):
    table = spoil(planted_table((0.7, 0.3), tokens=200))
    with pytest.raises(CuetradeError, match=message):
        estimator().fit(cues_of(table), table["category"])


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_estimators_take_three_categories(estimator):
    table = three_way(0)
    model = estimator().fit(table[["vot_ms", "f0_hz"]], table["category"])
    assert model.contrast_weights_.loc["aspirated vs lenis", "f0_hz"] > 0.9
    assert model.score(table[["vot_ms", "f0_hz"]], table["category"]) > 0.95


def test_a_learner_without_labels_finds_how_many_categories_there_are():
    assert len(CueWeightingMixture().fit(three_way(0)[["vot_ms", "f0_hz"]]).classes_) == 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_estimators_pass_scikit_learns_checks(estimator):
    """The checks fit a few random points, which give no weights, so that is made a warning."""
    runs = {"n_runs": 2} if "n_runs" in estimator().get_params() else {}
    check_estimator(estimator(strict=False, **runs))
