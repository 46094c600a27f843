from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from cuetrade.weighting import simulation_tables as tables
from cuetrade.weighting import simulations as sim
from cuetrade.weighting.learners import paper
from cuetrade.weighting.learners.mixtures import Mixtures

pytestmark = pytest.mark.slow


def mean_shifts(design, seed):
    return [outcome.shift_ms[outcome.kept].mean() for outcome in sim.simulate(design, 50, seed)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_calibrated_preset_gives_the_papers_shifts(seed):
    assert 4 <= mean_shifts(sim.CUE_WEIGHTING, seed)[0] <= 7
    assert abs(mean_shifts(sim.MULTIDIMENSIONAL, seed)[0]) < 1
    constant, covaried = mean_shifts(sim.THREE_CUES, seed)
    assert 0 < covaried < constant


def test_training_data_has_the_statistics_of_table_1():
    values = sim.expose(sim.THREE_CUES, 20_000, 10, np.random.default_rng(0)).trials
    tokens = np.moveaxis(values, 1, 2).reshape(-1, 3)
    voiceless = tokens[:, 0] > 18
    for members, mean, sd in zip((~voiceless, voiceless), sim.MEANS, sim.SDS, strict=True):
        np.testing.assert_allclose(tokens[members].mean(axis=0), mean, atol=0.5)
        np.testing.assert_allclose(tokens[members].std(axis=0), sd, rtol=0.02)
        assert np.corrcoef(tokens[members].T)[0, 1] == pytest.approx(-0.045, abs=0.015)


def test_training_on_changes_nothing_before():
    design = replace(sim.CUE_WEIGHTING, trials=3000)
    alone = sim.simulate(design, 4, 1)
    continued = sim.simulate(replace(design, also_tested_at=(6000,)), 4, 1)
    np.testing.assert_array_equal(alone[0].log_odds, continued[0].log_odds)


def test_tables_are_the_same_on_any_number_of_cores_and_show_the_controls():
    one, several = (tables.simulation_tables(8, seed=1, threads=n) for n in (1, 3))
    for name in one:
        pd.testing.assert_frame_equal(one[name], several[name], check_exact=True)
    controls = one["controls"]
    assert controls["shift_ms"].isna().equals(controls["models_kept"] == 0)
    shifts = controls.dropna(subset="shift_ms").groupby(["model", "control"])["shift_ms"].agg(list)
    falling = shifts["cue_weighting", "training_length"]
    assert falling == sorted(falling, reverse=True)
    assert min(shifts["cue_weighting_winner", "training_length"]) > 5
    assert shifts["cue_weighting_winner", "uninformative_vowel"][0] > 5
    assert shifts["cue_weighting", "true_parameters"] == pytest.approx([0.2], abs=0.05)


@pytest.mark.parametrize("rate", [0.0005, 0.002])
def test_two_gaussians_of_which_the_winner_learns_halve_a_normal_at_any_rate(rate):
    """Each half has mean ±√(2/π) and variance 1 − 2/π."""
    trials = np.random.default_rng(0).normal(size=(40_000, 1, 32))
    mixtures = Mixtures.at(np.broadcast_to([[[-0.3]], [[0.3]]], (2, 1, 32)))
    mixtures.learn(trials, replace(paper.WINNER_ONLY.rule, rate=rate))
    mean, sd = np.sqrt(2 / np.pi), np.sqrt(1 - 2 / np.pi)
    assert np.median(mixtures.mu, axis=-1).ravel() == pytest.approx([-mean, mean], abs=0.06)
    assert np.median(mixtures.sigma) == pytest.approx(sd, abs=0.03)
