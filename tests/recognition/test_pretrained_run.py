"""The system `pretrained` as the workflow builds it, with the real model on a little speech."""

import shutil

import pandas as pd
import pytest

from cuetrade.errors import CuetradeError
from cuetrade.frontend import utterance_samples
from cuetrade.locations import resource
from cuetrade.saved.recognizer import load_recognizer
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table
from cuetrade.storage.utterances import read_utterances
from workflow_runs import QUICK, jobs_in, run_workflow

ENCODER = {"encoder": "facebook/wav2vec2-base-960h", "pretrained_epochs": 60}
CONFIG = QUICK | {
    "name": "small",
    "corpus": {"path": "corpus"},
    "classifiers": QUICK["classifiers"] | ENCODER,
}
TABLES = ["results/small/recognition/wer.csv", "results/small/classifiers/accuracy.csv"]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pretrained")
    rows = pd.read_csv(resource("demo") / "metadata.csv")
    for row in rows.groupby("speaker").head(6).itertuples():
        audio = folder / "corpus" / row.file
        audio.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(resource("demo") / row.file, audio)
        audio.with_suffix(".lab").write_text(row.text, encoding="utf-8")
    assert jobs_in(run_workflow(folder, CONFIG, *TABLES))["encode"] == 1
    return folder


@pytest.mark.pretrained
def test_the_encoder_classifies_a_new_voice_better_than_the_other_classifiers(study):
    accuracy = read_table(study / TABLES[1]).mean(numeric_only=True)
    assert accuracy["pretrained_accuracy"] > max(70, *accuracy[["accuracy", "paper_accuracy"]])


@pytest.mark.pretrained
def test_the_loaded_system_repeats_the_pipelines_decoding(study, monkeypatch):
    monkeypatch.chdir(study)
    test = [u for u in read_utterances("results/small/work/shards/0.jsonl.gz") if u.split == "test"]
    speech = list(map(utterance_samples, test))
    trained = load_recognizer("results/small", "pretrained", 1)
    rows = read_table(study / "results/small/recognition/hypotheses.csv").fillna("")
    expected = rows.query("system == 'pretrained' and iteration == 1")["hypothesis"]
    assert expected.nunique() > 1
    assert list(map(" ".join, trained.transcribe(speech))) == list(expected)
    assert [len(frames) for frames in trained.estimate([speech[0][:1500]])] == [9]


@pytest.mark.pretrained
def test_another_study_borrows_the_encoder_and_its_classifier(study):
    borrowing = CONFIG["classifiers"] | {"trained_in": "results/small"}
    config = CONFIG | {"name": "other", "classifiers": borrowing}
    jobs = jobs_in(run_workflow(study, config, "results/other/recognition/wer.csv"))
    assert not jobs.keys() & {"fetch_encoder", "train_pretrained"}
    assert "pretrained" in set(read_table(study / "results/other/recognition/wer.csv")["system"])


def test_a_study_without_an_encoder_has_none_to_lend(tmp_path):
    (tmp_path / "classifiers/models").mkdir(parents=True)
    (tmp_path / "classifiers/models/refined.npz").touch()
    with pytest.raises(CuetradeError, match="was run without an encoder"):
        load_study({"classifiers": ENCODER | {"trained_in": str(tmp_path)}})
