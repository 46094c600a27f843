"""Verdicts follow the tables, whichever way those fall."""

import numpy as np
import pandas as pd
import pytest

from cuetrade.report.claims import claims
from cuetrade.report.claims.verdicts import FAILED, HELD, NOT_TESTABLE, NOT_TESTED, UNCLEAR
from cuetrade.report.findings.corpus import held_out
from cuetrade.report.summary import summary
from saved_tables import saved

MANNERS = {"feature": "manner", "value": ["plosive", "nasal", "fricative"]}


def verdicts(tables):
    return [claim.verdict for paper in claims(tables).values() for claim in paper]


def error_rates(wer, p, oov_rate=0, overlap_percent=0):
    """The shipped classifiers have these rates, and the study's own the opposite change."""
    wer = np.array([*wer[::-1], *wer], dtype=float)
    return {
        **{"system": np.repeat(["paper", "paper_shipped"], 2), "iteration": [0, 5] * 2},
        **{"selected": [True, False, False, False], "words": 700, "oov_rate": oov_rate},
        **{"wer": wer, "wer_low": wer - 2, "wer_high": wer + 2, "p": [1, p] * 2},
        "difference": wer - wer[[0, 0, 2, 2]],
        "overlap_percent": [np.nan, np.nan, overlap_percent, overlap_percent],
    }


@pytest.mark.parametrize(
    ("wer", "p", "overlap_percent", "verdict"),
    [
        ((21, 12), 0.001, 0, HELD),
        ((21, 12), 0.001, 0.4, HELD),
        ((21, 12), 0.001, 100, NOT_TESTED),
        ((41, 40), 0.9, 0, UNCLEAR),
        ((12, 16), 0.01, 0, FAILED),
    ],
)
def test_the_gain_from_training(tmp_path, wer, p, overlap_percent, verdict):
    tables = saved(tmp_path, recognition_wer=error_rates(wer, p, overlap_percent=overlap_percent))
    assert verdicts(tables) == [verdict]


def timed(folder, lags_ms, p=0.001):
    values = {"feature": "manner", "value": [*MANNERS["value"], "glide", "liquid", "vowel"]}
    lags = np.array([*lags_ms, 0, 0, 0])
    return saved(
        folder,
        asynchrony_timing={**values, "lag_ms": lags, "low": lags - 0.2, "high": lags + 0.2},
        asynchrony_ks_tests={**values, "test": "onset_times", "p_adjusted": p},
    )


@pytest.mark.parametrize(
    ("lags_ms", "p", "expected"),
    [
        ((12, -20, 15), 0.001, [HELD, HELD]),
        ((12, -20, 15), 0.2, [NOT_TESTABLE, HELD]),
        ((0, 20, 3), 0.001, [NOT_TESTABLE, FAILED]),
        ((2, -2, 3), 0.001, [NOT_TESTABLE, NOT_TESTABLE]),
        ((-2, 2, -3), 0.001, [NOT_TESTABLE, NOT_TESTABLE]),
        ((0, np.nan, 3), np.nan, [NOT_TESTED, NOT_TESTED]),
    ],
)
def test_asynchrony(tmp_path, lags_ms, p, expected):
    assert verdicts(timed(tmp_path, lags_ms, p)) == expected


def test_a_lag_within_one_frame_is_no_finding_however_small_its_p(tmp_path):
    assert summary(timed(tmp_path, (2, -9, 3)))[0].startswith("None of 6")
    (paragraph,) = summary(timed(tmp_path, (2, -20, 3)))
    assert ("nasal at −20.0 ms" in paragraph, "plosive" in paragraph) == (True, False)


@pytest.mark.parametrize(
    ("weight", "categories", "outcome", "verdict"),
    [
        (0.9, 2, "found", HELD),
        (0.6, 2, "found", UNCLEAR),
        (0.9, 4, "found", UNCLEAR),
        (0.9, 2, "another contrast", FAILED),
        (None, None, "not tested", NOT_TESTED),
    ],
)
def test_weights_without_labels(tmp_path, weight, categories, outcome, verdict):
    row = {"contrast": ["b vs p"], "cue": "vot_ms"}
    weights = {**row, "method": "labelled", "weight": 0.92, "low": 0.85, "high": 0.97}
    run = {**row, "by": "all", "weight": weight, "categories": categories, "outcome": outcome}
    tables = saved(tmp_path, weighting_weights=weights, weighting_unlabelled=run)
    assert verdicts(tables) == [verdict]


@pytest.mark.parametrize(
    ("nil", "floored", "verdict"),
    [
        (1.2, 1, HELD),
        (3.49, 1, UNCLEAR),
        (3.51, 1, UNCLEAR),
        (5, 1, FAILED),
        (1.2, 5, NOT_TESTABLE),
    ],
)
def test_gains_decide_nothing_if_all_but_equal_or_set_by_the_floor(tmp_path, nil, floored, verdict):
    row = {"system": "paper_shipped", "iteration": 1}
    weights = {
        **{**row, "feature": ["manner", "manner", "place", "round", "round"]},
        "value": ["nasal", "silence", "velar", "rounded", "nil"],
        "weight": [3.5, 1.6, 3.5, 3.5, nil],
    }
    tables = saved(
        tmp_path,
        recognition_wer=error_rates((21, 12), 0.001),
        recognition_feature_weights=weights,
        recognition_phone_weights={**row, "variance": np.arange(1, 11).clip(min=floored) / 100},
    )
    assert verdicts(tables)[-2:] == [verdict, NOT_TESTABLE]


def test_unseen_words_are_mentioned_beside_the_error_rate(tmp_path):
    (paragraph,) = summary(saved(tmp_path, recognition_wer=error_rates((60, 62), 0.3, 33.3)))
    assert "60.0% [58.0, 62.0]" in paragraph
    assert "33.3% of the test words" in paragraph


def test_the_report_says_what_was_held_out():
    text = held_out(
        pd.DataFrame({"speaker": [*"aabc"], "split": ["train", "dev", "train", "test"]})
    )
    assert "test set has 1 utterance of 1 held-out speaker" in text
    assert "development set has 1 held-out utterance of 1 speaker" in text
