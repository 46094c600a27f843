"""The README's figures for the cues, by the benchmarks' own scoring against manual labels.

Each limit is about five points, or a tenth of the error, beyond the figure in docs/results.md.
"""

import cue_accuracy
import numpy as np
import pytest

from cuetrade.locations import resource


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize("detector", ["held out", "shipped"])
def test_vot_of_autovots_speakers(data, tmp_path, rng, detector, monkeypatch):
    if detector == "shipped":  # which has met these labels, but is the one that users get
        monkeypatch.setattr(cue_accuracy, "HELD_OUT", [resource("models/detector.npz")] * 2)
    errors_ms = cue_accuracy.autovot(data, tmp_path, rng).error
    assert len(errors_ms) == 148
    assert cue_accuracy.percent_within(errors_ms, 2) > 67
    assert cue_accuracy.percent_within(errors_ms, 5) > 85


def test_vot_of_the_shipped_detector_in_timit(data, tmp_path, rng):
    errors_ms = cue_accuracy.timit(data, tmp_path, rng).error
    assert len(errors_ms) == 256
    assert cue_accuracy.percent_within(errors_ms, 5) > 57
    assert cue_accuracy.percent_within(errors_ms, 10) > 81


def test_prevoicing_is_told_from_a_lag(data, rng):
    right = cue_accuracy.deepvot(data, rng).groupby("voicing").sign_right.mean()
    assert right["prevoiced"] > 0.9
    assert right["lag"] > 0.9


def test_length_and_f1_of_hillenbrands_vowels(data, rng):
    vowels = cue_accuracy.hillenbrand(data, rng)
    assert vowels[["error", "f1_ours"]].notna().mean().min() > 0.97
    assert vowels.error.abs().mean() < 5.3
    assert vowels.f1_ours.mean() < 19


def test_formants_in_the_vtr_database(data):
    import contrast_accuracy  # which needs the data folder to load

    _, vowels = contrast_accuracy.measured(contrast_accuracy.vtr_utterances(), "vowel")
    errors_hz = contrast_accuracy.formant_errors_hz(vowels, vowels)
    assert len(errors_hz) > 780
    assert (errors_hz.mean() < [63, 80, 98]).all()
    assert contrast_accuracy.percent_gross(errors_hz[["f1_hz", "f2_hz"]]) < 3
