"""Corrections never all drop out in silence."""

import shutil
from pathlib import Path

import pytest

import cuetrade
from cuetrade.commands import review
from cuetrade.errors import CuetradeError
from cuetrade.review.missing import require_corrections
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded
from review_studies import STORED, corrections, judge
from stop_syllables import write_recording

TOKENS = "results/rec/cues/tokens.csv"


def config(path="rec", **cues):
    return {"corpus": {"path": path, "phone_set": "ipa"}, "cues": cues}


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    """A study whose run used a correction, and whose next run then failed."""
    folder = tmp_path_factory.mktemp("corrected")
    write_recording(folder / "rec/ann/take.wav", [("pa", "p", 70), ("ba", "b", 12)])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        run_preloaded(folder, config(), TOKENS)
        review.run(load_study(config()), doubtful=0, random=1)
        judge(*corrections(Path("corrections/rec")), "reject")
        run_preloaded(folder, config(), TOKENS)
        assert "rejected" in set(read_table(TOKENS)["status"])
        Path("bad.csv").write_text("no,speakers\n")
        run_preloaded(folder, config(speakers="bad.csv"), TOKENS, succeeds=False)
    return folder


@pytest.fixture
def folder(corrected, tmp_path):
    return shutil.copytree(corrected, tmp_path, dirs_exist_ok=True)


def complaint(config):
    with pytest.raises(CuetradeError, match=r"on purpose, set `cues\.corrections: false`") as error:
        require_corrections(load_study(config))
    return str(error.value).replace("\\", "/")


def test_a_mistyped_folder_stops_the_run_until_the_user_decides(folder):
    printed = run_preloaded(folder, config(corrections="corections/rec"), TOKENS, succeeds=False)
    assert f"used 1 of them, which are in {Path('corrections/rec')}" in printed
    run_preloaded(folder, config(corrections=False), TOKENS)
    assert "rejected" not in set(read_table(TOKENS)["status"])
    shutil.rmtree("corrections")
    require_corrections(load_study(config()))


def test_moved_corrections_are_found_and_deleted_ones_missed(folder):
    Path("corrections/rec").rename("corrections/old")
    assert "set `cues.corrections: corrections/old`" in complaint(config())
    shutil.rmtree("corrections/old")
    assert "from corrections/rec, where they no longer are" in complaint(config())


@pytest.mark.parametrize("results_kept", [True, False])
def test_a_renamed_corpus_folder_is_noticed(folder, results_kept):
    if not results_kept:
        shutil.rmtree("results")
    Path("rec").rename("final")
    assert "set `cues.corrections: corrections/rec`" in complaint(config("final"))
    with pytest.raises(CuetradeError, match="seem to be this corpus's"):
        cuetrade.measure("final", phone_set="ipa")
    table = cuetrade.measure("final", phone_set="ipa", corrections="corrections/rec")
    assert "rejected" in set(table["status"])


def test_a_mistyped_folder_is_noticed_without_results(folder):
    shutil.rmtree("results")
    assert "Those in corrections/rec" in complaint(config(corrections="corections"))


def test_a_new_study_beside_a_corrected_one_is_let_through(folder):
    shutil.copytree("rec", "rec2")
    for other in (config("rec2"), config("rec2", corrections="corrections/rec2")):
        require_corrections(load_study(other))
    require_corrections(load_study(config() | {"name": "medial"}))


def test_results_of_0_1_0_remember_their_corrections():
    Path("rec").mkdir()
    shutil.copytree(STORED / "expected", "results/rec/cues")
    shutil.copytree(STORED / "corrections", "corrections/moved")
    assert "used 4 of them, which are in corrections/moved" in complaint(config())
