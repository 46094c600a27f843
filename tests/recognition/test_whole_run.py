"""The recognizer as the workflow builds it, on a small part of the demo corpus."""

import shutil

import jiwer
import numpy as np
import pandas as pd
import pytest

from cuetrade.frontend import utterance_samples
from cuetrade.hmm.search import viterbi
from cuetrade.locations import resource
from cuetrade.saved.recognizer import load_recognizer
from cuetrade.storage.results import read_table
from cuetrade.storage.utterances import read_utterances
from preloaded_runs import run_preloaded

CONFIG = {
    "name": "small",
    "corpus": {"path": "corpus"},
    "classifiers": {"paper_epochs": 4, "refined_epochs": 10},
    "recognition": {"iterations": 1, "trading_snr_db": [5], "trading_low_pass_hz": []},
}
TARGET = "results/small/recognition/wer.csv"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recognition")
    rows = pd.read_csv(resource("demo") / "metadata.csv", sep=None, engine="python", dtype=str)
    for row in rows.groupby("speaker").head(15).itertuples():
        audio = folder / "corpus" / row.file
        audio.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(resource("demo") / row.file, audio)
        audio.with_suffix(".lab").write_text(row.text, encoding="utf-8")
    run_preloaded(folder, CONFIG, TARGET)
    shutil.copytree(folder / "results/small", folder / "first")
    return folder


def hypotheses(results):
    return read_table(results / "recognition/hypotheses.csv").fillna("")


def test_error_rates_are_jiwers_and_the_selected_row_is_best_on_dev(study):
    wer = read_table(study / "first/recognition/wer.csv").set_index(["system", "iteration"])
    for row, rows in hypotheses(study / "first").groupby(["system", "iteration"]):
        expected = jiwer.wer(list(rows["reference"]), list(rows["hypothesis"]))
        assert wer.loc[row, "wer"] == pytest.approx(100 * expected)
    assert wer.loc[wer["selected"], "dev_wer"].tolist() == [wer["dev_wer"].min()]


@pytest.mark.parametrize("system", ["paper", "paper_shipped", "refined"])
def test_a_loaded_model_and_hmmlearn_repeat_the_pipelines_decoding(study, system, monkeypatch):
    monkeypatch.chdir(study)
    test = [u for u in read_utterances(study / "first/work/shards/0.jsonl.gz") if u.split == "test"]
    speech, trained = list(map(utterance_samples, test)), load_recognizer("first", system, 1)
    rows = hypotheses(study / "first").query("system == @system and iteration == 1")
    assert list(map(" ".join, trained.transcribe(speech))) == list(rows["hypothesis"])

    (estimates, *_), hmm, recognizer = trained.estimate(speech), trained.hmm(), trained.recognizer
    path = viterbi(recognizer.graph, recognizer.model.log_likelihoods(estimates))
    assert np.array_equal(hmm.gaussians_[hmm.predict(estimates)], path.columns)


def test_noise_costs_accuracy_and_moves_the_weights(study):
    run_preloaded(study, CONFIG, "trading")
    wer, weights = (
        read_table(study / "results/small/trading" / name)
        for name in ("wer.csv", "feature_weights.csv")
    )
    unadapted = wer.query("weights == 'clean'").groupby("condition")["wer"].mean()
    assert unadapted["noise_5_db"] > unadapted["clean"]
    moved = np.log(weights["change"]).abs().groupby(weights["condition"]).max()
    assert moved["clean"] == 0 < 0.3 < moved["noise_5_db"]


def test_other_test_transcripts_change_no_hypothesis_and_no_model(study):
    before = hypotheses(study / "first")
    texts = ["zebras juggle azure thimbles", "[cough] goat", "the " * 200, "see the big goat"]
    for number, recording in enumerate(before["recording"].unique()):
        (study / "corpus" / f"{recording}.lab").write_text(texts[number % len(texts)])
    run_preloaded(study, CONFIG, TARGET)

    after = hypotheses(study / "results/small")
    assert (before["reference"] != after["reference"]).all()
    assert before["hypothesis"].nunique() > 20
    assert before["hypothesis"].equals(after["hypothesis"])
    models = list((study / "first").glob("*/models/**/*.npz"))
    assert len(models) > 10
    for path in models:
        with (
            np.load(path) as old,
            np.load(study / "results/small" / path.relative_to(study / "first")) as new,
        ):
            np.testing.assert_equal(dict(new), dict(old))
