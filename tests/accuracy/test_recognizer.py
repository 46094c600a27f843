"""Word errors on AN4's test set, after a short training on a few of its training speakers."""

import shutil

from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded

TRAINING_SPEAKERS = 15
CONFIG = {
    "corpus": {"path": "an4", "format": "sphinx"},
    "classifiers": {"paper_epochs": 6, "refined_epochs": 20},
    "recognition": {"iterations": 1},
}
# By system and iteration: a little above the 95% interval of each, to allow for another processor.
WORST_WER = {
    ("refined", 1): 18,
    ("paper", 0): 33,
    ("paper_shipped", 0): 50,
    ("paper_shipped", 1): 44,
}
TABLE = "results/an4/recognition/wer.csv"


def copy_smaller(an4, folder):
    speakers = sorted(path.name for path in (an4 / "wav/an4_clstk").iterdir())
    kept = speakers[:: len(speakers) // TRAINING_SPEAKERS][:TRAINING_SPEAKERS]
    for part in ("an4test_clstk", *(f"an4_clstk/{speaker}" for speaker in kept)):
        for audio in (an4 / "wav" / part).rglob("*.wav"):
            copy = folder / audio.relative_to(an4)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(audio, copy)
    (folder / "etc").mkdir()
    for path in (an4 / "etc").iterdir():
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        if path.stem == "an4_train":
            lines = [line for line in lines if any(f"-{name}-" in line for name in kept)]
        (folder / "etc" / path.name).write_text("".join(lines), encoding="utf-8")


def test_each_system_recognises_most_of_an4s_test_words(data, tmp_path):
    copy_smaller(data / "corpora/an4", tmp_path / "an4")
    run_preloaded(tmp_path, CONFIG, TABLE)
    table = read_table(tmp_path / TABLE).set_index(["system", "iteration"])
    assert set(table.words) == {773}
    assert {row: table.wer[row] for row, limit in WORST_WER.items() if table.wer[row] > limit} == {}
