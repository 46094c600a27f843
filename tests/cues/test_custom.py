"""The user's own cues, with the manual's two examples as they stand."""

import re

import numpy as np
import pytest

from cuetrade.cues.registry import default_cues
from cuetrade.errors import CuetradeError
from cuetrade.locations import ROOT
from cuetrade.settings.study import load_study
from planted_phones import Speech, measure


@pytest.fixture
def vowels(tmp_path):
    """A vowel whose second half is 6 dB louder, and a short one."""
    swelling = Speech(22_050).vowel("a", 0.4)
    swelling.samples[: -round(0.2 * 22_050)] /= 2
    words = swelling, Speech(22_050).vowel("a", 0.1)
    return [word.utterance(tmp_path / f"{n}.wav") for n, word in enumerate(words)]


def run(vowels, path, text, names, encoding="utf-8"):
    path.write_text(text, encoding)
    return measure(vowels, categories="vowels", custom={"script": path, "cues": names})


def example(language):
    page = (ROOT / "docs/own-cues.md").read_text("utf-8")
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.mark.slow
def test_the_manuals_function_is_measured_weighed_and_follows_a_correction(vowels, tmp_path):
    measurer, tokens, tables = run(vowels, tmp_path / "mine.py", example("py"), "rise_db")
    assert tables["tokens"].rise_db[0] == pytest.approx(6, abs=0.5)
    assert default_cues(tables["tokens"])[-1] == "rise_db"
    steady = measurer.at(tokens[0], {"start_s": 0.55, "end_s": 0.65})
    assert steady.cues["rise_db"] == pytest.approx(0, abs=0.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_praat_script_can_give_several_cues(vowels, tmp_path, encoding):
    text = example("praat") + "# é\nlength = end_s - start_s\nwriteInfoLine: length\n"
    *_, tables = run(vowels, tmp_path / "mine.praat", text, "hnr_db, length", encoding)
    assert tables["tokens"].hnr_db[0] > 20
    assert (1000 * tables["tokens"].length).tolist() == pytest.approx(tables["tokens"].duration_ms)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.py", "def x(s, at): return 1e-9 if s.duration > 0.5 else at['burst_s']", "KeyError"),
        ("a.py", "def x(s, at): return 1e-9 if s.duration > 0.5 else None", "gave no number"),
        ("a.praat", 'x = 1e-9\nif end_s < 0.5\nexitScript: "too brief"\nendif', "too brief"),
        ("a.praat", "x = if end_s > 0.5 then 1e-9 else burst_s fi", "gave no number"),
    ],
)
def test_a_failure_empties_one_cell_and_says_why(vowels, tmp_path, name, text, reason):
    *_, tables = run(vowels, tmp_path / name, text, "x")
    tokens = tables["tokens"]
    np.testing.assert_equal(tokens.x.tolist(), [1e-9, np.nan])
    assert re.match(f"x: {name} .*{reason}", tokens.missing[1])
    assert tokens.f1_hz.notna().all()


@pytest.mark.parametrize(
    ("name", "text", "cue", "message"),
    [
        ("a.py", "def x(:", "x", "a.py: cannot be loaded: SyntaxError"),
        ("a.py", "def y(): ...", "x", "a.py: has no function x"),
        ("a.praat", "y = 1", "x", "a.praat: sets no variable x"),
        ("a.praat", "word = 1", "word", "the name word is taken"),
        ("a.praat", "vot_ms = 1", "vot_ms", "the name vot_ms is taken"),
        ("a.praat", "form A\n  real a 1\nendform\nx = a", "x", "a.praat: has a form"),
        ("a.txt", "x = 1", "x", "must end in .py or .praat"),
    ],
)
def test_a_script_that_cannot_work_is_refused(vowels, tmp_path, name, text, cue, message):
    with pytest.raises(CuetradeError, match=message):
        run(vowels, tmp_path / name, text, cue)


@pytest.mark.parametrize(
    ("name", "text", "other", "other_text"),
    [
        ("a.py", "from lab_a import k\ndef x(s, at): return k", "lab_a.py", "k = 2"),
        ("a.py", "def x(s, at):\n import lab_b\n return lab_b.k", "lab_b.py", "k = 2"),
        ("a.praat", "include lab.praat\nx = k", "lab.praat", "k = 2\n"),
    ],
)
def test_a_script_finds_the_files_beside_it(vowels, tmp_path, name, text, other, other_text):
    (folder := tmp_path / "scripts").mkdir()
    (folder / other).write_text(other_text)
    *_, tables = run(vowels, folder / name, text, "x")
    assert tables["tokens"].x.tolist() == [2, 2]


def test_the_rules_get_the_script_as_a_path_which_they_watch_by_content(tmp_path):
    (path := tmp_path / "a.py").touch()
    study = load_study({"cues": {"custom": [{"script": str(path), "cues": ["x"]}]}})
    assert study.cues.contrast()["custom"][0]["script"] == path
