"""The page as a co-author reads it, with nothing but that one file."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cuetrade.cli import main
from cuetrade.cues.detector.network import shipped_weights
from cuetrade.cues.token import Measurement, Token, in_order
from cuetrade.experiments.contrast import measurer_for
from cuetrade.experiments.weighting import weigh_measured
from cuetrade.report import downloads
from cuetrade.report.cells import has_long_word
from cuetrade.report.page import render_report
from cuetrade.review.adaptation import Trial
from cuetrade.review.odd_tokens import odd_tokens
from cuetrade.settings.study import load_study
from cuetrade.storage.arrays import write_model
from cuetrade.storage.records import read_records
from cuetrade.storage.results import write_table
from planted_designs import tables_of, two_languages
from report_pages import in_chromium, page_faults, parsed, text_of, unfounded_numbers
from review_studies import corrections, run_cues, study_of
from stop_syllables import write_recording

VERSIONS = dict.fromkeys(("cuetrade", "snakemake", "praat-parselmouth"), "1")
SPEAKER = "-<b>o'neil $x"


def save(results, stage, tables):
    (results / stage).mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write_table(results / stage / f"{name}.csv", table)


def save_cues(results, study, tables):
    tokens = in_order(read_records(Token, results / "work/cues/0.jsonl.gz"))
    odd, clips = odd_tokens(tokens, tables["tokens"], measurer_for(study.cues, shipped_weights()))
    adaptation = pd.DataFrame([], columns=Trial._fields)
    save(results, "cues", tables | {"odd_tokens": odd, "adaptation": adaptation})
    write_model(results / "cues/odd_tokens.npz", clips)
    return results


def report_on(results, study):
    files = [path for path in sorted(results.glob("*/*")) if path.parent.name != "work"]
    return render_report(files, study.model_dump(mode="json"), VERSIONS, Path("my study.json"))


@pytest.fixture(scope="module")
def weighed(tmp_path_factory):
    results, table = tmp_path_factory.mktemp("weighed"), two_languages(0, 4, 4)[0]
    write_table(results / "mine.csv", table)
    save(results, "weighting", tables_of(table))
    study = load_study({"weighting": {"table": results / "mine.csv"}})
    return results, report_on(results, study)


def test_the_opening_answers_first_and_its_numbers_are_its_tables(weighed):
    results, page = weighed[0], parsed(weighed[1])
    weights = pd.read_csv(results / "weighting/weights.csv").query("method == 'labelled'")
    answer = text_of(page.select_one(".answer"))
    assert "counts most in telling voiced from voiceless" in answer
    assert f"weight of {weights.weight.max():.2f}" in answer
    assert "By language, VOT counts most in " in text_of(page.select_one("#findings"))
    assert [part["id"] for part in page.select("h2[id]")][:2] == ["weights", "claims"]
    assert page_faults(page, results) == []


def test_a_number_that_is_not_in_its_table_would_be_noticed(weighed):
    page = parsed(weighed[1].replace("with a weight of ", "with a weight of 7"))
    assert len(list(unfounded_numbers(page))) == 1


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_table_that_is_cut_off_would_be_noticed(weighed, tmp_path):
    page = weighed[1].replace("</style>", "#table-1 { min-width: 500px }</style>")
    faults = in_chromium(page, tmp_path)["faults"]
    assert faults
    assert all(int(fault.partition(":")[0]) <= 390 for fault in faults)


def test_a_study_of_voiceless_stops_leads_from_an_odd_token_to_its_review(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vots_ms = [50, 55, 130, 60, 20, 58]
    write_recording(Path("corpus", SPEAKER, "a.wav"), [("pa", "p", vot) for vot in vots_ms])

    def first_is_lost(token):
        lost = Measurement("no_burst")
        return token._replace(measurement=lost) if token.id.endswith("#1") else token

    study, results = study_of(), Path("results/study")
    tables = run_cues(study, first_is_lost)
    save_cues(results, study, tables)
    odd = pd.read_csv(results / "cues/odd_tokens.csv")
    assert list(odd.query("cue == 'vot_ms'").vot_ms) == pytest.approx([20, 130], abs=5)
    weights = weigh_measured(
        results / "cues/tokens.csv", study.weighting, ["voiced", "voiceless"], 1
    )
    save(results, "weighting", weights)

    page = parsed(report_on(results, study))
    assert page_faults(page, results) == []
    page.pre.decompose()
    assert not any(words in text_of(page.body) for words in ("voiced", "test set", "Toscano"))
    assert not any(
        words in text_of(page.body) for words in ("for voiceless", "1 category", "closure's")
    )
    methods = text_of(page.select_one("#methods-text"))
    assert all(words in methods for words in ("VOT ran from", "F1 and f0 came from", "Of 6 tokens"))
    assert "no release found (1 token)" in text_of(page.select_one("#findings"))
    assert page.find(id="excluded-tokens").find_next("figure").audio
    highest = next(card for card in page.select("figure") if "highest VOT" in card.text)
    assert SPEAKER in highest.figcaption.text
    Path("my study.json").write_text(study.model_dump_json())
    monkeypatch.setattr("sys.argv", shlex.split(highest.select_one(".command").text))
    main()
    assert len(corrections()) == 1


def test_only_a_long_word_may_be_broken_and_an_interval_never(weighed):
    page = parsed(weighed[1])
    assert {cell.text for cell in page.select("td.long")} & {"multidimensional", "Warning"} == set()
    assert has_long_word("ann/a_long_name_of_a_recording")
    assert re.search(r"\[[\d.]+,\xa0[\d.]+\]", page.select_one(".answer").text)


def test_downloads_are_held_once_and_within_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_TOTAL_MB", 1)
    noise = np.random.default_rng(0).bytes(600_000)
    files = {"a.csv": b"x\n" * 10**6, "b.pdf": noise, "c.pdf": noise}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    saved = downloads.Downloads(tmp_path.iterdir())
    zipped, held, again, refused = (
        saved.offer(f"{tmp_path.name}/{name}") for name in ("a.csv", "b.pdf", "b.pdf", "c.pdf")
    )
    assert zipped.href.startswith("data:application/zip")
    assert again.href == f"#{held.anchor}"
    assert (refused.href, refused.size) == ("", "600 kB")


def test_a_study_whose_tokens_were_all_rejected_still_has_its_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_recording(Path("corpus/ann/a.wav"), [("pa", "p", 50), ("ba", "b", 10)])
    study, results = study_of(), Path("results/study")
    tables = run_cues(study, lambda token: token._replace(measurement=Measurement("rejected")))
    page = parsed(report_on(save_cues(results, study, tables), study))
    assert len(page.select("audio")) == 2
    assert page_faults(page, results) == []
