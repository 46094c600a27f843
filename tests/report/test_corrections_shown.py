from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from cuetrade.commands import review
from cuetrade.report.page import render_report
from cuetrade.review.adaptation import Trial
from cuetrade.storage.results import write_table
from review_studies import FOLDER, corrections, drag, run_cues, study_of
from stop_syllables import write_recording

pytestmark = pytest.mark.slow


def test_the_report_gives_the_bias_the_raters_and_what_is_unused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_recording(Path("corpus/ann/a.wav"), [("pa", "p", 30 + 8 * n) for n in range(6)])
    write_recording(Path("corpus/ann/b.wav"), [("ba", "b", -80)])
    run_cues(study := study_of())
    for rater, folder, later_ms in ((None, FOLDER, 6), ("bo", FOLDER / "rater-bo", 2)):
        review.run(study, rater=rater)
        for each in corrections(folder):
            drag(each, "release", end_ms=later_ms)
    for path in Path("corpus/ann").glob("b.*"):
        path.unlink()
    tables = run_cues(study)
    tables["adaptation"] = pd.DataFrame(tables["adaptation"], columns=Trial._fields)
    for name, table in tables.items():
        write_table(f"results/study/cues/{name}.csv", table)
    files = sorted(Path("results/study/cues").glob("*.csv"))
    versions = dict.fromkeys(("cuetrade", "snakemake", "praat-parselmouth"), "1")
    page = render_report(files, study.model_dump(mode="json"), versions)
    text = " ".join(BeautifulSoup(page, "html.parser").get_text(" ").split())
    assert "Not used: 1 correction. For 1, the sound is not in the corpus." in text
    assert "random VOT 6 6 −6.0 −6.0 6.0 0 0 100" in text
    assert "it takes 20 corrections to learn a rater's convention, and there are 7" in text
    # The planted VOTs have a variance of 224, and the raters are 4 ms apart.
    icc = float(text.split("bo voiceless VOT 6 −4.0 4.0 100 ")[1].split()[0])
    assert icc == pytest.approx(224 / (224 + 4**2 / 2), abs=0.01)
