import logging
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from cuetrade import weigh
from cuetrade.errors import CuetradeError
from cuetrade.experiments.weighting import weigh_own_table
from cuetrade.jobs.logs import share_done
from cuetrade.weighting import observers, simulations
from cuetrade.weighting.gaussians import Gaussians
from cuetrade.weighting.learners import paper
from cuetrade.weighting.paper_estimates import TypicalRun
from planted_cues import planted_table
from planted_designs import labelled, notes_of, settings, study, tables_of

pytestmark = pytest.mark.slow


def test_every_row_is_counted_with_its_reason():
    table = planted_table((0.7, 0.3, 0, 0), tokens=300).assign(cue_c=1.0)
    table.loc[:2, "cue_a"] = np.nan
    table.loc[3, "cue_b"] = 1e4
    table.loc[4:5, "category"] = "", "ejective"
    table.loc[6, "speaker"] = ""
    table.loc[100:, "cue_d"] = np.nan
    tables = tables_of(table)
    counts = tables["counts"].set_index("outcome")["tokens"]
    assert counts.drop(["used: voiced", "used: voiceless"]).to_dict() == {
        **{"no cue_a": 3, "cue_b far outside every category": 1},
        **{"no category": 1, "a category with under 10 tokens": 1, "no speaker": 1},
    }
    assert (counts.sum(), set(tables["weights"]["cue"])) == (300, {"cue_a", "cue_b"})
    assert "cue_c has no weight because it is constant" in notes_of(tables)
    assert "cue_d has no weight because it is missing" in notes_of(tables)
    assert "To keep them, set weighting.keep_outliers" in notes_of(tables)


def test_the_log_counts_the_steps_for_the_terminals_bar(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "cuetrade"):
        tables_of(planted_table((0.7, 0.3), tokens=40))
    shares, log = [], tmp_path / "weigh.log"
    for count in range(1, len(caplog.messages)):
        log.write_text("".join(f"20:cuetrade: {text}\n" for text in caplog.messages[:count]))
        shares.append(share_done(log))
    assert shares == sorted(shares) and len(set(shares)) == 6 and shares[-1] < 1


def test_too_few_tokens_give_no_weights():
    with pytest.raises(CuetradeError, match="at least 10 usable tokens"):
        weigh(planted_table((0.7, 0.3)).head(15))


def test_gross_errors_of_measurement_leave_the_weights_alone():
    table = planted_table((0.7, 0.3), d_prime=6)
    table.loc[:39, "cue_a"] = np.linspace(1.5, 4, 40) * np.tile([-1, 1], 20)
    weights = weigh(table).query("cue == 'cue_a'").set_index("method")["weight"]
    np.testing.assert_allclose(weights[["online", "labelled"]], 0.7, atol=0.05)


def test_speakers_offsets_are_removed_unless_asked_not_to():
    table = planted_table((0.5, 0.5))
    table["cue_b"] += 3 * table["speaker"].str[1].astype(int)
    freed, raw = (labelled(weigh(table, **keys)).loc["cue_b"] for keys in ({}, {"normalise": "f0"}))
    assert freed["weight"] == pytest.approx(0.5, abs=0.05)
    assert raw["weight"] == pytest.approx(freed["unadjusted_weight"]) and raw["weight"] < 0.1


@pytest.mark.parametrize("speakers", [200, 700])
def test_speakers_with_few_tokens_neither_make_nor_spoil_a_cue(speakers):
    table = planted_table((0.5, 0.5), speakers=speakers, tokens=2100)
    offsets = np.random.default_rng(1).normal(0, 5, speakers)
    table["cue_b"] += offsets[table["speaker"].str[1:].astype(int)]
    assert labelled(weigh(table)).loc["cue_b", "weight"] == pytest.approx(0.5, abs=0.04)


def test_f0_is_scaled_where_voices_multiply_it():
    table = study(0, speakers=16).table
    rng, voiceless = np.random.default_rng(0), table["category"] == "voiceless"
    voices = np.where(table["speaker"].str[1:].astype(int) % 2, 100, 240)
    table["onset_pitch"] = voices * np.exp(rng.normal(0.1 * voiceless, 0.05))
    assert labelled(weigh(table)).loc["onset_pitch", "d_prime"] == pytest.approx(2, abs=0.15)


def test_intervals_widen_when_speakers_differ():
    alike, unlike = (labelled(weigh(study(0, slope_sd=sd).table)) for sd in (0, 1))
    narrow, wide = ((t["high"] - t["low"])["vowel_ms"] for t in (alike, unlike))
    assert wide > 2 * narrow


def test_trading_comes_with_the_ideal_observers():
    rng = np.random.default_rng(0)
    table = planted_table((0, 0), tokens=20_000)
    second = (table["category"] == "voiceless").to_numpy()
    table["cue_a"], table["cue_b"] = rng.normal(30 * second, 10), rng.normal(-20 * second, 20)
    tables = tables_of(table)
    trading = tables["trading"].set_index("method")
    truth = (trading["cue_high"] - trading["cue_low"]).iloc[0] * (20 / 400) / (30 / 100)
    np.testing.assert_allclose(trading["ideal_shift"], truth, rtol=0.1)
    assert trading.loc["logistic", "shift"] == pytest.approx(truth, rel=0.1)
    assert trading.loc["labelled", "shift"] < 0.7 * truth
    np.testing.assert_allclose(tables["boundaries"].query("by == 'all'")["boundary"], 15, atol=1)


def test_eq_3_in_closed_form_is_the_simulations_model():
    means, sds = simulations.MEANS[:, :2], simulations.SDS[:, :2]
    pair = Gaussians(np.ones((1, 2)), means[None], (sds[..., None] ** 2 * np.eye(2))[None])
    ours = observers.cue_weighting(pair, observers.Scale(np.zeros(2), np.ones(2)), np.zeros(2))
    theirs = simulations.true_model(simulations.CUE_WEIGHTING)
    stimuli = simulations.stimuli("two_cues", np.linspace(0, 40, 9), 125)
    np.testing.assert_allclose(ours.log_odds(stimuli), theirs.log_odds(stimuli), atol=1e-6)


def test_results_are_the_same_on_any_number_of_cores_and_gaps_are_explained():
    table = planted_table((0.7, 0.3), d_prime=6, tokens=80, speakers=2)
    one, several = (weigh_own_table(table, settings(groups=["speaker"]), 1, n) for n in (1, 3))
    for name, other in several.items():
        pd.testing.assert_frame_equal(one[name], other, check_exact=True)
    assert one["weights"].notna().all(axis=None)
    assert "Where speaker is s0 or s1: The online method gives no weights" in notes_of(one)
    assert set(one["unlabelled"].query("by == 'speaker'")["outcome"]) == {"not tested"}


def test_a_learner_that_finds_another_contrast_is_flagged():
    table = planted_table((1, 0), d_prime=2, tokens=400, speakers=1)
    table["cue_b"] += 12 * (table.index % 2)
    tables = tables_of(table)
    flagged = tables["weights"].query("other_contrast")["method"]
    assert set(flagged) == {"online", "multidimensional"}
    assert set(tables["unlabelled"]["outcome"]) == {"another contrast"}
    assert "online learner found are not the labelled ones" in notes_of(tables)


def test_a_category_that_two_speakers_say_is_not_resampled_by_speaker():
    table = planted_table((0.7, 0.3)).query("category == 'voiceless' or speaker < 's2'")
    assert set(weigh(table)["resampled"]) == {"tokens"}


def test_weights_of_useless_cues_come_with_warnings():
    table = planted_table((0, 0), tokens=200, speakers=1)
    notes = notes_of(tables_of(table.assign(cue_c=2 * table["cue_a"])))
    assert "even when every cue is weak" in notes
    assert notes.count("say nearly the same") == 1
    assert "cue_a and cue_c say nearly the same (r = 1.00" in notes


def test_held_out_accuracy_is_that_of_scikit_learns_cross_validation():
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
    from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

    table = planted_table((0.6, 0.3, 0.1), d_prime=2.5)
    ours = tables_of(table, normalise=False)["accuracy"].set_index("cue")

    def accuracy(*cues):
        model, y = QuadraticDiscriminantAnalysis(priors=[0.5, 0.5], tol=0), table["category"]
        folds = {"groups": table["speaker"], "cv": LeaveOneGroupOut()}
        right = y == cross_val_predict(model, table[list(cues)], y, **folds)
        return pytest.approx(100 * right.groupby(y).mean().mean(), abs=0.2)

    assert ours.loc["cue_a", "accuracy"] == accuracy("cue_a", "cue_b", "cue_c")
    assert ours.loc["cue_a", "without"] == accuracy("cue_b", "cue_c")
    assert ours.loc["cue_b", "alone"] == accuracy("cue_b")


def test_the_papers_preset_has_intervals_too(monkeypatch):
    monkeypatch.setattr(paper, "CUE_WEIGHTING_TRIALS", 20_000)
    monkeypatch.setattr(paper, "MULTIDIMENSIONAL_TRIALS", 500)
    weights = weigh(planted_table((1, 0), d_prime=6, tokens=400), preset="paper", resamples=40)
    online = weights.query("method == 'online'").set_index("cue").loc["cue_b"]
    assert 0.03 < online["weight"] < online["high"] and online["useless_level"] > 0.03


def test_responses_come_from_the_runs_that_gave_the_weights():
    runs = SimpleNamespace(
        weights=lambda: np.array([[0.9] * 2 + [0.1] * 3, [0.1] * 2 + [0.9] * 3]),
        log_odds=lambda _: np.array([[5.0, 5, np.nan, np.nan, 5]]),
    )
    np.testing.assert_allclose(TypicalRun(runs).weights()[:, 0], [0.1, 0.9])
    assert np.isnan(TypicalRun(runs).log_odds(np.zeros((1, 2)))).all()
