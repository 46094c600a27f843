"""The whole pipeline on a small corpus: its files and its report."""

import re
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from cuetrade.locations import ROOT, SNAKEFILE
from cuetrade.settings.files import read_configs
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded
from report_pages import in_chromium, page_faults, parsed
from workflow_runs import SNAKEMAKE, jobs_in, run_command, tables_in

COLUMNS = {
    "corpus/problems": "file severity problem",
    "cues/tokens": "recording speaker word phone category burst_s voicing_onset_s vowel_end_s "
    "vot_ms vowel_ms f1_onset_hz f0_onset_hz confidence status",
    "weighting/weights": "method cue weight low high",
    "simulations/boundary_shifts": "simulation model condition shift_ms low high models_kept",
    "classifiers/accuracy": "feature accuracy majority_class",
    "recognition/wer": "system iteration selected words acc subs del ins wer wer_low wer_high",
    "recognition/hypotheses": "system iteration recording reference hypothesis",
    "recognition/feature_weights": "system iteration feature value weight",
    "asynchrony/ks_tests": "feature value test statistic p p_adjusted",
}


@pytest.mark.parametrize("name", COLUMNS)
def test_a_table_has_its_columns_and_some_rows(results, name):
    table = read_table(results / f"{name}.csv")
    assert set(COLUMNS[name].split()) <= set(table)
    assert len(table)


def test_every_recording_has_a_textgrid_and_every_figure_a_pdf(results):
    assert len(list((results / "alignments").rglob("*.TextGrid"))) == 72
    figures = results / "figures"
    assert {p.stem for p in figures.glob("*.png")} == {p.stem for p in figures.glob("*.pdf")}


def test_the_manual_names_every_table_and_column(results):
    pages = ("outputs.md", "contrasts.md")
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    wide = {"tracks", "spectrogram"}  # one column for each feature value or frequency
    missing = [
        f"{path.parent.name}/{path.name}: {name}"
        for path in results.glob("*/*.csv")
        for name in [path.name, *([] if path.stem in wide else read_table(path))]
        if not re.search(rf"[`/]{name.removeprefix('auto_')}`", manual)
    ]
    assert missing == []


def test_a_second_run_has_nothing_to_do(results, study):
    assert "Nothing to be done" in run_preloaded(results.parents[1], study)


def test_a_speaker_named_like_a_formula_stays_text(results):
    for name, table in tables_in(results).items():
        assert not re.search(rb'(^|,)"?=1\+1', table, re.MULTILINE), name
    assert "=1+1" in set(read_table(results / "cues/tokens.csv").speaker)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_report_works_offline_in_a_browser(results, tmp_path):
    page = (results / "report.html").read_text(encoding="utf-8")
    seen = in_chromium(page, tmp_path)
    assert seen["title"] == "whole: cuetrade report"
    assert "<script>document" in seen["text"]
    assert seen["faults"] == []


def test_the_reports_links_downloads_and_numbers_hold(results):
    page = parsed((results / "report.html").read_text(encoding="utf-8"))
    assert len(page.select("figure[id]")) > 15
    assert page_faults(page, results) == []


def test_the_reports_commands_name_the_same_study(results, study, monkeypatch):
    monkeypatch.chdir(results.parents[1])
    page = parsed((results / "report.html").read_text(encoding="utf-8"))
    _, _, _, configfile, *_ = shlex.split(page.select_one(".command").text)
    assert load_study(read_configs([Path(configfile)])) == load_study(study)


def test_snakemakes_own_report_has_the_figures(results, study, tmp_path):
    run_preloaded(results.parents[1], study, "--report", tmp_path / "report.zip")
    with ZipFile(tmp_path / "report.zip") as archive:
        assert any(name.endswith("cue_weights.png") for name in archive.namelist())
        assert b"How much each cue counts in telling" in archive.read("report/report.html")


def test_another_workflow_imports_this_one_and_reports_cues_alone(results, study, tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"module cuetrade:\n    snakefile: {str(SNAKEFILE)!r}\n    config: {study!r}\n\n"
        "use rule * from cuetrade as cuetrade_*\n"
    )
    printed = run_command([*SNAKEMAKE, "cuetrade_cues", "cuetrade_report", "--cores=2"], tmp_path)
    assert not any("train_perceptrons" in rule for rule in jobs_in(printed))
    tokens = "cues/tokens.csv"
    assert tables_in(tmp_path / "results/whole")[tokens] == tables_in(results)[tokens]
    page = (tmp_path / "results/whole/report.html").read_text()
    assert 'id="cues"' in page
    assert 'id="recognition"' not in page
