"""The figures and findings of the cue weights, from the tables as they are saved."""

import numpy as np
import pandas as pd
import pytest

from cuetrade.report.figures.weighting import FIGURES, TEXT
from cuetrade.report.page import render_report
from cuetrade.report.summary import summary
from cuetrade.report.tables import Tables
from cuetrade.settings.study import load_study
from cuetrade.storage.results import read_table, write_table
from figure_checks import figure_faults
from planted_designs import in_context, study, tables_of, three_way, two_languages
from report_pages import page_faults, parsed, text_of

pytestmark = pytest.mark.slow


def five_vowels():
    rng, vowel = np.random.default_rng(0), np.arange(400) % 5
    means = np.array([[300, 2300], [450, 1900], [750, 1300], [450, 900], [300, 800]])
    table = pd.DataFrame(rng.normal(means[vowel], [30, 90]), columns=["f1_hz", "f2_hz"])
    return table.assign(category=np.array(list("ieaou"))[vowel], speaker=np.arange(400) // 50)


def test_thirty_cues_with_long_names_leave_the_figures_readable():
    cues = pd.DataFrame({"cue": [f"a_long_name_for_cue_{n}" for n in range(30)]})
    cues = cues.assign(weight=cues.index / 435, low=0.0, high=0.1, useless_level=0.01)
    rows = cues.assign(
        contrast="a vs b", method="labelled", resampled="words", other_contrast=False
    )
    steps = pd.DataFrame({"quantity": ["weight", "categories", "boundary"]})
    runs = steps.merge(cues.assign(dimension=cues.cue, median=cues.weight, trials=1), how="cross")
    weights, learning = FIGURES["cue_weights"].draw(rows), FIGURES["cue_learning"].draw(runs)
    assert weights.get_supylabel() == "The 18 heaviest of 30 cues"
    assert figure_faults(weights) + figure_faults(learning) == []


@pytest.mark.parametrize(
    ("table", "finding", "panels"),
    [
        (lambda: two_languages(0, 4, 4)[0], "telling voiced from voiceless", 1),
        (lambda: three_way(0), "telling lenis from tense", 3),
        (five_vowels, "Of the 10 pairs of categories", 3),
        (lambda: in_context(study(0), "vowel", [0, 0, 99], 1).table, "cannot be told from", 0),
    ],
)
def test_every_kind_of_study_is_drawn_and_described(tmp_path, table, finding, panels):
    folder = tmp_path / "weighting"
    folder.mkdir()
    for name, rows in tables_of(table()).items():
        write_table(folder / f"{name}.csv", rows)
    figures = {
        name: drawing.draw(read_table(path, text=TEXT))
        for name, drawing in FIGURES.items()
        if (path := folder / f"{drawing.tables[0]}.csv").exists()
    }
    assert len(figures["cue_weights"].axes) == panels
    assert bool(figures["subset_weights"].axes) == bool(panels)
    assert figure_faults(figures["cue_weights"]) + figure_faults(figures["subset_weights"]) == []
    assert (finding in " ".join(summary(Tables(folder.iterdir())))) == bool(panels)
    write_table(tmp_path / "mine.csv", table())
    own = load_study({"weighting": {"table": tmp_path / "mine.csv"}}).model_dump(mode="json")
    page = parsed(render_report(list(folder.iterdir()), own, {"cuetrade": "1", "snakemake": "1"}))
    assert finding in text_of(page.select_one("#findings"))
    assert page_faults(page, tmp_path) == []
