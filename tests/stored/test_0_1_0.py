"""What 0.1.0 stored still gives what it gave then. 0.1.0/README.md describes the files."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
import yaml
from pandas.testing import assert_frame_equal

import cuetrade
from cuetrade.saved.recognizer import load_recognizer
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded

STORED = Path(__file__).parent / "0.1.0"
EXPECTED = STORED / "expected"
TOKEN = ["recording", "word"]


def config(name):
    return yaml.safe_load((STORED / name).read_bytes())


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = shutil.copytree(STORED, tmp_path_factory.mktemp("stored"), dirs_exist_ok=True)
    # Opus decoders differ slightly, and the models should get the samples that 0.1.0 gave them.
    for path in list(folder.glob("corpus/*/*.opus")):
        soundfile.write(path.with_suffix(".wav"), *soundfile.read(path, dtype="float32"), "FLOAT")
        path.unlink()
    tables = ("cues/tokens.csv", "classifiers/accuracy.csv", "recognition/wer.csv")
    run_preloaded(folder, config("study.yaml"), *(f"results/stored/{t}" for t in tables))
    return folder / "results/stored"


def tokens(path):
    """Those before a vowel, which were all that `position: any` took in 0.1.0."""
    return read_table(path).dropna(subset="aligned_vowel_s").set_index(TOKEN).sort_index()


def assert_same(now, then, columns, *, within=0.0):
    assert_frame_equal(
        now.loc[then.index, columns], then[columns], check_dtype=False, rtol=0, atol=within + 1e-9
    )


def test_every_correction_keeps_its_token_its_verdict_and_its_values(results):
    now, then = (
        read_table(folder / "corrections.csv").set_index("file")
        for folder in (results / "cues", EXPECTED)
    )
    assert sorted(then["verdict"]) == ["accepted", "accepted", "accepted", "pending", "rejected"]
    assert_same(now, then, [*TOKEN, "speaker", "phone", "sample", "burst_s", "verdict"])

    now, then = tokens(results / "cues/tokens.csv"), tokens(EXPECTED / "tokens.csv")
    assert now.index[now["review"].notna()].equals(then.index[then["review"].notna()])
    reviewed = then[then["review"].notna()]
    assert_same(now, reviewed, ["status", "review", "burst_s", "vowel_onset_s", "vot_ms"])
    assert_same(now, reviewed[reviewed["review"] != "imported"], ["vowel_ms"])


def test_a_run_changes_no_stored_file(results):
    for path in (*STORED.glob("corrections/*"), *STORED.glob("lender/**/*.npz")):
        assert (results.parents[1] / path.relative_to(STORED)).read_bytes() == path.read_bytes()


def test_corrections_find_their_tokens_after_a_new_alignment(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path, dirs_exist_ok=True))
    table = cuetrade.measure("corpus", use_times=False, corrections="corrections")
    then = tokens(EXPECTED / "tokens.csv").dropna(subset="review")
    assert_same(table.set_index(TOKEN), then, ["status", "burst_s", "vot_ms"])


def test_the_adapted_detector_measures_as_it_did(results):
    """Its landmarks lie 7 and 20 ms from those of the detector that 0.1.0 shipped."""
    now, then = tokens(results / "cues/tokens.csv"), tokens(EXPECTED / "tokens.csv")
    assert now.index.equals(then.index)
    assert_same(now, then, ["category", "accent"])
    automatic = then[then["review"].isna()]
    assert_same(now, automatic, ["vot_ms", "vowel_ms"], within=1)


def test_the_classifiers_serve_a_study_that_names_them_in_trained_in(results):
    now, then = (read_table(f / "accuracy.csv") for f in (results / "classifiers", EXPECTED))
    assert_same(now, then, ["accuracy", "paper_accuracy"], within=0.3)

    now, then = (read_table(f / "wer.csv") for f in (results / "recognition", EXPECTED))
    now = now[now["system"].isin(then["system"])].reset_index()
    assert_same(now, then, ["system", "iteration", "dev_wer", "wer"])
    assert_same(now, then, ["lm_scale"], within=0.2)  # of about 90: work/ rounds the estimates

    now = read_table(results / "recognition/feature_weights.csv")
    refined = now.query("system == 'refined' and iteration == 1")["weight_typical"]
    then = read_table(EXPECTED / "feature_weights.csv")
    np.testing.assert_allclose(refined, then["weight_typical"], rtol=0.01)


@pytest.mark.parametrize(
    "then",
    json.loads((EXPECTED / "recognizer.json").read_bytes()),
    ids=lambda then: str(then["row"]),
)
def test_a_recognizer_estimates_and_transcribes_as_it_did(then):
    recordings = sorted(STORED.glob("corpus/ljspeech/*.opus"))
    speech = [soundfile.read(path, dtype="float32")[0] for path in recordings]
    trained = load_recognizer(STORED / "lender", *then["row"])
    assert list(map(" ".join, trained.transcribe(speech))) == then["words"]
    estimates = trained.estimate(speech)[0]
    np.testing.assert_allclose(estimates.mean(axis=0), then["mean_estimates"], atol=1e-3)
    assert trained.hmm().decode(estimates)[0] == pytest.approx(then["hmm_score"], abs=0.1)


@pytest.mark.parametrize("name", ["study.yaml", "other_values.yaml"])
def test_every_key_of_a_config_keeps_its_value(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path, dirs_exist_ok=True))
    for file in ("words.dict", "metadata.csv", "cues.csv", "listeners.csv", "features.csv"):
        Path(file).touch()
    Path("sentences.txt").touch()
    written = config(name)
    assert known_in(written, load_study(written).model_dump(mode="json")) == written


def known_in(written, loaded):
    """What was loaded, without the keys that later versions added."""
    if isinstance(written, dict):
        return {key: known_in(value, loaded[key]) for key, value in written.items()}
    if isinstance(written, list):
        return [known_in(*pair) for pair in zip(written, loaded, strict=True)]
    return loaded
