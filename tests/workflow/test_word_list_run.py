import shutil

import pandas as pd

from preloaded_runs import run_preloaded
from spoken_lists import read_aloud, text_of


def test_a_word_list_is_measured_and_an_edit_to_its_textgrid_is_kept(tmp_path):
    read_aloud(tmp_path / "corpus/ann/a.wav", [n for n in range(30) if n != 2] + [29])
    (tmp_path / "words.txt").write_text(text_of(range(30), "\n"))
    config = {"name": "s", "corpus": {"path": "corpus", "word_list": "words.txt"}}
    run_preloaded(tmp_path, config, "align", "cues", "results/s/work/spectra/0.npy")
    results = tmp_path / "results/s"
    tokens = pd.read_csv(results / "cues/tokens.csv")
    assert set(tokens.query("item == 3").status) == {"mismatched"}
    assert set(tokens.query("item == 30")["take"]) == {1, 2}
    assert 3 in pd.read_csv(results / "corpus/left_out.csv")["item"].tolist()
    # Over a minute long, so that later stages get it in parts.
    parts = pd.read_csv(results / "corpus/alignment.csv").utterance
    assert list(pd.read_json(results / "work/spectra/0.json", typ="series").index) == list(parts)

    grid = results / "alignments/ann/a.TextGrid"
    grid.write_text(edited := grid.read_text("utf-8").replace('"girl"', '"GIRL"'), "utf-8")
    shutil.copy(tmp_path / "corpus/ann/a.wav", tmp_path / "corpus/ann/b.wav")
    assert "are ignored, and will be overwritten" in run_preloaded(tmp_path, config, "align")
    assert "GIRL" not in grid.read_text("utf-8")
    assert (results / "edited/ann/a.TextGrid").read_text("utf-8") == edited
