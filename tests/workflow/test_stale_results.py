"""No result outlives the files, the libraries or the config that it came from."""

import os
import shutil
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest

from cuetrade.commands import review
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded
from stop_syllables import write_recording
from workflow_runs import QUICK, jobs_in

CORPUS = "rec {old}"  # braces, which Snakemake would take for a wildcard
STUDY = {"name": "study", "corpus": {"path": CORPUS, "phone_set": "ipa"}}
TOKENS = "results/study/cues/tokens.csv"


def replace_text(path, old, new):
    """An edit that leaves the date as it was, as `cp -a` or unzip may."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A measured study of two speakers. Every test leaves its tokens up to date."""
    folder = tmp_path_factory.mktemp("stale")
    for speaker in ("ann", "bob"):
        write_recording(folder / CORPUS / speaker / "take.wav", [("pa", "p", 70), ("ba", "b", 12)])
    (folder / CORPUS / "speakers.csv").write_text("speaker,age\nann,31\nbob,32\n")
    run_preloaded(folder, STUDY, TOKENS, "align")
    return folder


def test_files_replaced_under_their_old_dates_are_read_again(folder, monkeypatch):
    monkeypatch.chdir(folder)
    review.run(load_study(STUDY), doubtful=0, random=1)
    (correction,) = folder.glob("corrections/study/*.TextGrid")
    pending = correction.read_text()
    correction.write_text('"reject"'.join(pending.rsplit('""', 1)))
    run_preloaded(folder, STUDY, TOKENS)
    assert "rejected" in set(read_table(TOKENS).status)

    replace_text(correction, '"reject"', '"accept"')
    run_preloaded(folder, STUDY, TOKENS)
    assert "corrected" in set(read_table(TOKENS).status)

    # This one also has the corpus scanned again, to no effect.
    replace_text(folder / CORPUS / "speakers.csv", "31", "41")
    run_preloaded(folder, STUDY, TOKENS)
    assert set(read_table(TOKENS).age) == {41, 32}

    replace_text(folder / CORPUS / "bob/take.TextGrid", '"pa"', '"po"')
    run_preloaded(folder, STUDY, TOKENS)
    assert "po" in set(read_table(TOKENS).word)


def test_another_version_of_a_library_redoes_only_what_uses_it(folder, tmp_path, monkeypatch):
    def redone_with_a_new(library):
        metadata = tmp_path / library / f"{library}-99.dist-info/METADATA"
        metadata.parent.mkdir(parents=True)
        metadata.write_text(f"Name: {library}\nVersion: {version(library)}.post1\n")
        monkeypatch.syspath_prepend(tmp_path / library)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / library), prepend=os.pathsep)
        return jobs_in(run_preloaded(folder, STUDY, TOKENS))

    assert not redone_with_a_new("hmmlearn")
    assert redone_with_a_new("praat_parselmouth")["measure"] == 1


def test_a_removed_speakers_textgrid_does_not_stay(folder):
    results = folder / "results/study"
    run_preloaded(folder, STUDY, "align")
    shutil.rmtree(folder / CORPUS / "bob")
    run_preloaded(folder, STUDY, TOKENS)
    assert set(read_table(folder / TOKENS).speaker) == {"ann"}
    assert not (results / "alignments/bob/take.TextGrid").exists()
    assert any(results.glob("stale/*/alignments/bob/take.TextGrid"))
    assert (results / "corpus/counts.csv").exists()


def test_a_replaced_table_is_weighed_again_and_dropped_listeners_leave(tmp_path):
    rng, voiceless = np.random.default_rng(0), np.arange(40) % 2
    cues = {"vot_ms": rng.normal(50 * voiceless, 10), "f1_hz": rng.normal(500, 50, 40)}
    table = pd.DataFrame(cues).round(1).assign(category=np.array(["b", "p"])[voiceless])
    table.to_csv(tmp_path / "cues {1}.csv", index=False)
    (tmp_path / "listeners.csv").write_text("vot_ms,response\n0,0\n20,0.4\n30,0.7\n50,1\n")
    weighting = {**QUICK["weighting"], "table": "cues {1}.csv"}
    results = tmp_path / "results/table"

    def weigh(*targets, **keys):
        run_preloaded(tmp_path, {"name": "table", "weighting": weighting | keys}, *targets)

    weigh("weighting", listeners="listeners.csv")
    (results / "figures/mine.png").touch()
    assert len(list(results.glob("*/listener_*"))) > 3
    weigh("results/table/weighting/weights.csv")
    assert list(results.glob("*/listener_*")) == []
    assert (results / "figures/mine.png").exists()

    replace_text(tmp_path / "cues {1}.csv", "f1_hz", "f2_hz")
    weigh("results/table/weighting/weights.csv")
    assert set(read_table(results / "weighting/weights.csv").cue) == {"vot_ms", "f2_hz"}
