import numpy as np
import pandas as pd
import pytest

from cuetrade.commands import review
from cuetrade.errors import CuetradeError
from cuetrade.settings.study import load_study
from planted_cues import planted_table
from preloaded_runs import run_preloaded
from stop_syllables import write_recording
from workflow_runs import QUICK


def test_a_users_tables_need_no_corpus_and_no_other_setting(tmp_path):
    table = planted_table((0.7, 0.3), speakers=1).assign(speaker="=1+1")
    table.to_excel(tmp_path / "my cues.xlsx", index=False)
    steps = np.linspace(0, 0.4, 5)
    heard = pd.DataFrame({"cue_a": steps, "response": [0, 0.1, 0.5, 0.9, 1]})
    heard.to_csv(tmp_path / "heard.csv", index=False)
    settings = {"table": "my cues.xlsx", "listeners": "heard.csv", "resamples": 40}
    run_preloaded(tmp_path, {"weighting": settings, "simulations": QUICK["simulations"]})

    results = tmp_path / "results" / "my cues"
    weights = pd.read_csv(results / "weighting/weights.csv").query("cue == 'cue_a'")
    assert len(weights) == 4
    np.testing.assert_allclose(weights["weight"], 0.7, atol=0.07)
    assert ((weights["low"] < weights["weight"]) & (weights["weight"] < weights["high"])).all()
    assert pd.read_csv(results / "weighting/counts.csv")["tokens"].sum() == len(table)
    assert pd.read_csv(results / "weighting/listener_ranking.csv")["rank"].tolist() == [1, 2, 3, 4]
    assert (results / "figures/listener_fit.png").is_file()
    assert "RMS difference" in (results / "report.html").read_text()


def test_a_users_table_with_too_few_tokens_stops_the_run(tmp_path):
    planted_table((0.7, 0.3), tokens=12).to_csv(tmp_path / "few.csv", index=False)
    config = {"weighting": {"table": "few.csv"}}
    printed = run_preloaded(tmp_path, config, "weighting", succeeds=False)
    assert "few.csv: A weight needs at least 10 usable tokens" in printed
    assert "Traceback" not in printed


def test_a_corpus_with_no_stops_fails_and_says_so(tmp_path, monkeypatch):
    write_recording(tmp_path / "corpus/ann/take.wav", [("ma", "m", 5)] * 3)
    config = {"name": "study", "corpus": {"path": "corpus"}}
    printed = run_preloaded(tmp_path, config, "cues", succeeds=False)
    assert "Nothing could be measured: no phone is a token" in printed
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CuetradeError, match=r"no (measured )?token to review"):
        review.run(load_study(config), doubtful=1, random=1)
