"""`cuetrade.measure` and `cuetrade.weigh` give what the pipeline writes."""

import shutil
import sys

import pandas as pd
import pytest

import cuetrade
from corpus_samples import write_transcribed_corpus
from cuetrade.errors import CuetradeError
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded
from workflow_runs import run_command

KEYS = {"cues": {"position": "any"}, "weighting": {"resamples": 40}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two finished studies of the same speech: from transcripts, and from TextGrids."""
    folder = tmp_path_factory.mktemp("calls")
    write_transcribed_corpus(folder / "unaligned", 12)
    (folder / "unaligned/speakers.csv").write_text("speaker,age\ncori,30\njohn,40\nljspeech,50\n")
    config = {**KEYS, "shards": 2, "corpus": {"path": "unaligned"}}
    run_preloaded(folder, config, "align", "results/unaligned/weighting/weights.csv")
    shutil.copytree(
        folder / "unaligned", folder / "aligned", ignore=shutil.ignore_patterns("*.lab")
    )
    shutil.copytree(folder / "results/unaligned/alignments", folder / "aligned", dirs_exist_ok=True)
    run_preloaded(
        folder, config | {"corpus": {"path": "aligned"}}, "results/aligned/cues/tokens.csv"
    )
    return folder


def assert_same(table, path):
    saved = read_table(path)
    assert len(saved) > 5
    pd.testing.assert_frame_equal(table, saved, check_dtype=False, rtol=1e-9)


@pytest.mark.parametrize("name", ["unaligned", "aligned"])
def test_measure_equals_the_table_of_tokens(folder, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tokens = cuetrade.measure(folder / name, position="any")
    assert_same(tokens, folder / "results" / name / "cues/tokens.csv")
    assert list(tmp_path.iterdir()) == []


def test_weigh_equals_the_table_of_weights(folder):
    weights = cuetrade.weigh(cuetrade.measure(folder / "unaligned", position="any"), resamples=40)
    assert_same(weights, folder / "results/unaligned/weighting/weights.csv")


def test_a_wrong_key_or_folder_is_named(tmp_path):
    with pytest.raises(CuetradeError, match="langauge: there is no such setting"):
        cuetrade.measure(tmp_path, langauge="nl")
    with pytest.raises(CuetradeError, match=r"no folder .*absent"):
        cuetrade.measure(tmp_path / "absent")
    with pytest.raises(CuetradeError, match="holds no audio"):
        cuetrade.measure(tmp_path)


def test_importing_the_package_loads_no_library(tmp_path):
    code = "import cuetrade, sys; print({'numpy', 'pydantic', 'snakemake'} & set(sys.modules))"
    assert run_command([sys.executable, "-c", code], tmp_path).strip() == "set()"
