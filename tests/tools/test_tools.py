"""Each script in tools/, from its command line to what it builds, on very little input."""

import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.ft2font import FT2Font

import cuetrade
from corpus_samples import write_transcribed_corpus
from cuetrade.locations import ROOT, resource
from cuetrade.report.style import FONT_FILE
from cuetrade.storage.arrays import read_model
from preloaded_runs import run_preloaded
from verifier_sources import CLIPS, NAMES, write_sources
from workflow_runs import run_command


def run_tool(name, folder, *arguments):
    return run_command([sys.executable, ROOT / f"tools/{name}.py", *map(str, arguments)], folder)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The results of `align` on a minute of speech."""
    folder = tmp_path_factory.mktemp("aligned")
    write_transcribed_corpus(folder / "corpus", 10)
    (folder / "words.dict").write_text("your Y AO1 ER0\n")  # vowels that the aligner's tool needs
    run_preloaded(folder, {"corpus": {"path": "corpus", "lexicon": "words.dict"}}, "align")
    return folder / "results/corpus"


def assert_like_the_shipped(path, name, *, same_shapes=True):
    built, shipped = read_model(path), read_model(resource(f"models/{name}.npz"))
    assert built.keys() == shipped.keys()
    for key, array in built.items():
        assert array.shape == shipped[key].shape if same_shapes else array.ndim == shipped[key].ndim
        assert array.dtype.kind != "f" or np.isfinite(array).all(), key


def test_every_tool_has_a_test():
    tools = {path.stem for path in ROOT.glob("tools/*.py")}
    assert [tool for tool in tools if f"test_{tool}" not in globals()] == []


def test_make_aligner_filters(tmp_path):
    run_tool("make_aligner_filters", tmp_path, "--out", "filters.npz")
    built, shipped = tmp_path / "filters.npz", resource("models/aligner_filters.npz")
    np.testing.assert_allclose(read_model(built)["filters"], read_model(shipped)["filters"], 1e-5)


def test_subset_font(tmp_path):
    run_tool("subset_font", tmp_path, "--out", "font.ttf")
    built, shipped = FT2Font(str(tmp_path / "font.ttf")), FT2Font(str(FONT_FILE))
    assert built.family_name == shipped.family_name
    assert built.get_charmap().keys() == shipped.get_charmap().keys()


def test_train_aligner(run, tmp_path):
    run_tool("train_aligner", tmp_path, run, "--out", "aligner.npz")
    assert_like_the_shipped(tmp_path / "aligner.npz", "aligner", same_shapes=False)


def test_train_classifiers(run, tmp_path):
    run_tool("train_classifiers", tmp_path, run, "--out", "classifiers.npz")
    assert_like_the_shipped(tmp_path / "classifiers.npz", "classifiers", same_shapes=False)


def test_train_verifier(tmp_path):
    write_sources(tmp_path / "data", tmp_path / "share")
    options = ("--out", "verifier.npz", "--steps", 5, "--only", *NAMES)
    printed = run_tool("train_verifier", tmp_path, "data", "share", *options)
    assert printed.count(f" of {CLIPS} used") == len(NAMES)
    assert_like_the_shipped(tmp_path / "verifier.npz", "verifier")


@pytest.mark.pretrained
def test_train_detector(data, run, tmp_path):
    for name in ("autovot-tutorial", "deepvot-prevoicing", "hillenbrand-vowels"):
        source, folder = data / "measurements" / name, tmp_path / "measurements" / name
        tokens = pd.read_table(source / "tokens.tsv", dtype=str)
        tokens = tokens.assign(audio=f"{source}/" + tokens.audio).iloc[:: len(tokens) // 40]
        folder.mkdir(parents=True)
        tokens.to_csv(folder / "tokens.tsv", sep="\t", index=False)
    options = ("--out", "detector.npz", "--held-out", ".", "--scale", 0.015)
    run_tool("train_detector", tmp_path, ".", run, *options)
    for name in ("detector", "fold0", "fold1"):
        assert_like_the_shipped(tmp_path / f"{name}.npz", "detector")
    tokens = cuetrade.measure(run.parents[1] / "corpus", detector=tmp_path / "detector.npz")
    vot_ms = tokens.groupby("category").vot_ms.median()
    assert vot_ms["voiceless"] > vot_ms["voiced"] + 15


@pytest.mark.pretrained
def test_make_demo_corpus(tmp_path):
    run_tool("make_demo_corpus", tmp_path, "--out", "demo", "--seconds", 3)
    made, shipped = (pd.read_csv(f / "metadata.csv") for f in (tmp_path / "demo", resource("demo")))
    assert set(made.speaker) == set(shipped.speaker)
    assert made.iloc[0].equals(shipped.iloc[0])
    assert (cuetrade.measure(tmp_path / "demo").status == "measured").any()
