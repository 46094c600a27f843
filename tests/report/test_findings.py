"""Sentences follow the tables: what is unsure is said to be, and nothing is said twice."""

import numpy as np
import pandas as pd
import pytest

from cuetrade.report.findings import weighed
from cuetrade.report.findings.cues import sounds
from cuetrade.report.findings.doubts import doubts
from cuetrade.report.findings.groups import group_findings, group_leaders
from cuetrade.report.measurements import Measurements
from cuetrade.report.summary import corpus_warnings, summary
from saved_tables import saved

WEIGHTS = {"method": "labelled", "contrast": "tense vs lax", "cue": ["f1_hz", "f2_hz"]}
WEIGHTS |= {"weight": [0.6, 0.4], "above_useless": True, "d_prime": [2, 1]}


@pytest.mark.parametrize(("margin", "uncertain"), [(0.05, False), (0.3, True)])
def test_the_terminal_says_when_a_lead_is_uncertain(tmp_path, margin, uncertain):
    ends = {"low": [0.6 - margin, 0.4 - margin], "high": [0.6 + margin, 0.4 + margin]}
    (paragraph,) = summary(saved(tmp_path, weighting_weights=WEIGHTS | ends))
    assert paragraph.startswith("F1 counts most in telling tense from lax")
    assert ("uncertain: the interval of F1 overlaps that of F2" in paragraph) == uncertain


def test_the_terminal_gives_the_groups_and_the_listeners(tmp_path):
    rows = pd.DataFrame(WEIGHTS | {"low": 0.1, "high": 0.9})
    groups = [rows.assign(name="fast"), rows.assign(name="slow", weight=[0.2, 0.8])]
    tables = saved(
        tmp_path,
        weighting_weights=rows,
        weighting_subset_weights=pd.concat(groups).assign(by="speech_rate"),
        weighting_listener_weights=rows.assign(group="all", weight=[0.3, 0.7], slope=1),
    )
    speakers, listeners = summary(tables)
    assert "By speech rate, F1 counts most for fast (0.60 [0.10, 0.90]); F2 counts" in speakers
    assert listeners == "The listeners rely most on F2 (0.70 [0.10, 0.90])."


@pytest.mark.parametrize(("slope", "second_rms"), [(1, 0.2), (-1, 0.101)])
def test_a_reversed_cue_and_a_tie_between_the_models_are_said(tmp_path, slope, second_rms):
    rows = pd.DataFrame(WEIGHTS | {"low": 0.1, "high": 0.9})
    ranking = {"method": ["online", "labelled"], "rms": [0.1, second_rms], "rank": [1, 2]}
    tables = saved(
        tmp_path,
        weighting_weights=rows,
        weighting_listener_weights=rows.assign(group="all", slope=slope),
        weighting_listener_ranking=ranking | {"group": "all"},
    )
    _, listeners = summary(tables)
    assert ("hear F1 in the opposite direction" in listeners) == (slope < 0)
    assert ("online and labelled ones come about equally" in listeners) == (slope < 0)


def test_many_groups_are_summed_up_and_the_few_that_are_named_come_first(tmp_path):
    rows = pd.DataFrame(WEIGHTS | {"low": 0.1, "high": 0.9})
    sites = [rows.assign(by="site", name=f"s{n}") for n in range(70)]
    sites[3]["weight"] = [0.2, 0.8]
    sexes = [rows.assign(by="sex", name=name) for name in ("women", "men")]
    tables = saved(tmp_path, weighting_subset_weights=pd.concat([*sites, *sexes]))
    assert list(group_leaders(tables).name[:2]) == ["women", "men"]
    _, by_site = (finding.text for finding in group_findings(tables))
    assert by_site == "By site, the cue that counts most is most often F1, and otherwise F2."


def test_a_shift_is_a_finding_only_if_its_interval_excludes_zero(tmp_path):
    shifts = {"listener": ["online", "paper", "refined"], "cue": "vowel_ms", "shift_ms": [2, 7, 9]}
    shifts |= {"low": [1, -1, np.nan], "high": [3, 15, np.nan]}
    made = {"continua_stimuli": {"file": ["a", "b"]}, "continua_pairs": {"trained_on": [False]}}
    (paragraph,) = summary(saved(tmp_path, **made))
    assert "2 stimuli, from 1 pair" in paragraph
    assert "experiment.MFC" in paragraph
    (paragraph,) = summary(
        saved(tmp_path, **made, continua_shifts=shifts, continua_notes={"note": []})
    )
    assert "online learner by 2.0 ms [1.0, 3.0]. It does not clearly move" in paragraph
    assert paragraph.endswith("to say whether it moves that of the refined recognizer.")
    assert not any(size in paragraph for size in ("7.0", "9.0"))


def test_trading_is_reported_in_the_hardest_condition_and_not_the_luckiest(tmp_path):
    rates = {"condition": np.repeat(["noise_10_db", "low_pass_1000_hz"], 2), "system": "refined"}
    rates |= {"weights": ["clean", "adapted"] * 2, "wer": [40, 10, 70, 65]}
    (paragraph,) = summary(saved(tmp_path, trading_wer=rates | {"wer_low": 1, "wer_high": 99}))
    assert all(words in paragraph for words in ("“low-pass 1000 Hz”", "of 70.0%", "of 65.0%"))


def test_each_doubt_stands_once_and_without_advice_on_the_config(tmp_path):
    notes = {
        "Gross errors are left out: 9 tokens. To keep them, set weighting.keep.": "warning",
        "Where age_group is old: The online method gives no weights: too few.": "warning",
        "Where age_group is old: The cue f0_hz is odd: see weighting/weights.csv.": "warning",
        "Of the listeners' 1,200 rows, 40 are left out for lack of a cue. More.": "info",
    }
    outcomes = ["used: lax", "f1_hz far outside every category", "no f2_hz"]
    tables = saved(
        tmp_path,
        weighting_weights=WEIGHTS,
        weighting_notes={"note": list(notes), "severity": list(notes.values())},
        weighting_counts={"outcome": outcomes, "tokens": [50, 9, 2]},
    )
    assert [doubt.text for doubt in doubts(tables)] == [
        "Gross errors are left out: 9 tokens.",
        "Where age group is old: The cue f0 is odd.",
        "Left out of the weights: no F2 (2 tokens).",
        "Of the listeners' 1,200 rows, 40 are left out for lack of a cue.",
    ]


def test_the_tokens_behind_the_weights_are_in_words_and_in_the_configs_order(tmp_path):
    counts = {"outcome": ["status no_burst", "used: lax", "used: tense"], "tokens": [1, 5, 6]}
    tables = saved(tmp_path, weighting_counts=counts)
    tables.categories = ["tense", "lax"]
    assert list(weighed.outcomes(tables).outcome) == [
        "Used: tense",
        "Used: lax",
        "No release found",
    ]


def test_phones_are_in_the_configs_order_and_a_median_is_given_for_each_language():
    tokens = pd.DataFrame({"phone": list("kpkp"), "language": ["en", "en", "es", "es"]})
    tokens = tokens.assign(category="plain", position="initial", status="measured", speaker="ann")
    measured = Measurements(tokens.assign(vot_ms=[80, 60, 25, 10]))
    settings = {"categories": [{"name": "plain", "phones": list("ptk")}], "vowels": []}
    assert sounds(measured, settings) == "plain /p k/, at the start of a word"
    by_phone = measured.phone_medians.set_index(["name", "phone"]).vot_ms
    assert (by_phone["English", "k"], by_phone["Spanish", "k"]) == (80, 25)


def test_the_terminal_names_an_error_of_the_corpus_before_its_many_warnings(tmp_path):
    problems = {"file": [".", "a", "b", "c"], "severity": ["warning"] * 3 + ["error"]}
    problems["problem"] = ["odd", "2 clips", "3 clips", "no sound"]
    (warning,) = corpus_warnings(saved(tmp_path, corpus_problems=problems))
    assert warning.splitlines()[1:] == ["  c: no sound", "  a: 2 clips"]
