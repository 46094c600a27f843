"""Each recipe's own configs and commands, on a small study cut from the demo."""

import io
import re
import shlex
import shutil

import numpy as np
import pandas as pd
import parselmouth
import pytest
import soundfile
import yaml
from parselmouth.praat import call
from pympi.Elan import Eaf
from pympi.Praat import TextGrid

import cuetrade
from corpus_samples import write_transcribed_corpus
from cuetrade.locations import ROOT, resource
from manual_pages import as_typed, blocks, follow, preloaded, text_of
from media_builders import encode
from spoken_lists import RATE, read_aloud, record, sentences
from spoken_lists import text_of as list_of
from workflow_runs import run_command

DEMO = pd.read_csv(resource("demo/metadata.csv"))


def samples_of(file):
    return soundfile.read(resource("demo") / file)[0]


def files_named(text):
    """The results that a recipe's tables tell the reader to open."""
    return re.findall(r"^\| `([\w/]+(?:\.\w+|/))` \|", text, re.MULTILINE)


def assert_all_there(text, results):
    assert files_named(text)
    assert [name for name in files_named(text) if not (results / name).exists()] == []


def labelled(weights):
    return weights.query("method == 'labelled'").set_index("cue").weight


def run_r(text, folder):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed, so the recipe was followed only up to its R code")
    (folder / "recipe.R").write_text("".join(blocks("r", text)), encoding="utf-8")
    return run_command(["Rscript", "recipe.R"], folder)


def test_a_first_study(tmp_path):
    write_transcribed_corpus(tmp_path / "recordings", 12)
    page = text_of("first-study.md")
    follow(page, tmp_path, as_typed)
    results = tmp_path / "results/recordings"
    assert labelled(pd.read_csv(results / "weighting/weights.csv")).idxmax() == "vot_ms"
    assert_all_there(page, results / "weighting")
    report = (results / "report.html").read_text(encoding="utf-8")
    assert ('id="weights"' in report, 'id="recognition"' in report) == (True, False)
    assert len(list(tmp_path.glob("corrections/recordings/*.TextGrid"))) == 50
    assert re.search(r"categoryvoiceless +\d\d\.", run_r(page, tmp_path))


def test_the_readme_only_shortens_the_first_study():
    def words(text):
        return set(shlex.split("".join(blocks("sh", text)), comments=True))

    assert words(text_of(ROOT / "README.md", "Your own corpus")) <= words(text_of("first-study.md"))


def test_an_online_experiment(tmp_path):
    for speaker, suffix in (("john", "webm"), ("cori", "m4a")):
        trials = DEMO.query("speaker == @speaker").drop_duplicates("text").head(20)
        for number, trial in enumerate(trials.itertuples()):
            words = "_".join(re.findall(r"\w+", trial.text.lower()))
            name = f"{speaker}/{words}_{('fast', 'slow')[number % 2]}_1.{suffix}"
            encode(tmp_path / "recordings" / name, samples_of(trial.file))
    hiss = np.random.default_rng(0).normal(0, 1e-3, RATE)
    encode(tmp_path / "recordings/john/peach_fast_2.webm", hiss)
    page = text_of("recipes/online-experiment.md")
    follow(page, tmp_path)

    results = tmp_path / "results/recordings"
    assert_all_there(page, results)
    tokens = pd.read_csv(results / "cues/tokens.csv")
    assert tokens.query("take == 2").status.tolist() == ["mismatched"]
    assert "john/peach_fast_2" in set(pd.read_csv(results / "corpus/left_out.csv").recording)
    vot_ms = tokens.groupby(["rate", "category"]).vot_ms.median().unstack()
    assert (vot_ms.voiceless - vot_ms.voiced > 25).to_dict() == {"fast": True, "slow": True}
    differences = pd.read_csv(results / "weighting/differences.csv")
    assert {*differences["first"], *differences["second"]} == {"fast", "slow"}


def test_a_word_list(tmp_path):
    read_aloud(tmp_path / "recordings/ann/session.wav", [0, 1, 3, 4, 5, 6, 6, 7, 8, 9])
    (tmp_path / "words.txt").write_text(list_of(range(10), "\n"), encoding="utf-8")
    page = text_of("recipes/word-list.md")
    follow(page, tmp_path)

    results = tmp_path / "results/recordings"
    assert pd.read_csv(results / "corpus/left_out.csv")["item"].tolist() == [3]
    assert set(pd.read_csv(results / "cues/tokens.csv").query("item == 7")["take"]) == {1, 2}
    run_r(page, tmp_path)
    takes = pd.read_csv(tmp_path / "last_takes.csv").groupby("item")["take"].agg(set)
    assert takes.to_dict() == {item: {2 if item == 7 else 1} for item in range(1, 11) if item != 3}


def write_interview(path, speaker):
    """Six questions and answers. Returns each tier's turns, as start, end and text."""
    answers = DEMO.query("speaker == @speaker").head(6)
    answers = zip(answers.text + " [laughs]", map(samples_of, answers.file), strict=True)
    spoken = [turn for pair in zip(sentences()[:6], answers, strict=True) for turn in pair]
    starts_s = record(path, [samples for _, samples in spoken]).tolist()
    turns = [(starts_s[n] - 0.1, starts_s[n + 1] - 0.2, text) for n, (text, _) in enumerate(spoken)]
    return {"Interviewer": turns[::2], "Participant": turns[1::2]}


def test_interviews(tmp_path):
    corpus = tmp_path / "recordings"
    turns = {
        "ann": write_interview(corpus / "ann/interview.wav", "cori"),
        "bob": write_interview(corpus / "bob/interview.wav", "john"),
    }
    grid, elan = TextGrid(xmax=soundfile.info(corpus / "ann/interview.wav").duration), Eaf()
    for name in ("Interviewer", "Participant"):
        tier = grid.add_tier(name)
        for turn in turns["ann"][name]:
            tier.add_interval(*turn)
        elan.add_tier(name)
        for start_s, end_s, text in turns["bob"][name]:
            elan.add_annotation(name, round(1000 * start_s), round(1000 * end_s), text)
    grid.to_file(str(corpus / "ann/interview.TextGrid"))
    elan.to_file(str(corpus / "bob/interview.eaf"))
    (corpus / "speakers.csv").write_text("speaker,age\nann,31\nbob,64\n", encoding="utf-8")
    page = text_of("recipes/interviews.md")
    follow(page, tmp_path)

    results = tmp_path / "results/recordings"
    assert_all_there(page, results)
    tokens = pd.read_csv(results / "cues/tokens.csv").dropna(subset="burst_s")
    assert tokens.groupby("speaker").age.agg(set).to_dict() == {"ann": {31}, "bob": {64}}
    assert len(tokens) > 15
    for token in tokens.itertuples():
        answers = turns[token.speaker]["Participant"]
        (said,) = [text for start_s, end_s, text in answers if start_s < token.burst_s < end_s]
        assert token.word in said.lower()


def test_a_vowel_contrast_and_the_others_on_its_page(tmp_path):
    corpus = write_transcribed_corpus(tmp_path / "recordings", 14)
    page = text_of("recipes/vowels-and-fricatives.md")
    follow(page, tmp_path)

    results = tmp_path / "results/recordings"
    assert_all_there(page, results)
    weights = pd.read_csv(results / "weighting/weights.csv").query("method == 'labelled'")
    d_prime = weights.set_index("cue").d_prime
    assert set(d_prime.index) == {"f1_hz", "f2_hz", "f3_hz", "duration_ms"}
    assert d_prime["f2_hz"] < -1  # the lax vowel is less front, and lower
    f1_hz = pd.read_csv(results / "cues/tokens.csv").groupby("category").f1_hz.median()
    assert f1_hz["lax"] > f1_hz["tense"]

    sibilants, final_stops = (
        cuetrade.measure(corpus, **yaml.safe_load(config)["cues"]).groupby("category")
        for config in blocks("yaml", page)[1:]
    )
    assert sibilants.cog_hz.median()["s"] > sibilants.cog_hz.median()["ʃ"] + 500
    assert final_stops.closure_voicing.mean()["d"] > final_stops.closure_voicing.mean()["t"]


def test_a_table_of_ones_own(tmp_path):
    page = text_of("recipes/own-table.md")
    columns = pd.read_csv(io.StringIO(blocks("text", page)[0])).columns
    rng, rows = np.random.default_rng(0), []
    for speaker, word, _ in np.ndindex(8, 12, 3):
        south, voiceless = speaker % 2, word % 2
        # A d′ of 4 for VOT. That of f0 is 0 in the north and 4 in the south.
        cues = rng.normal([20 + 32 * voiceless, 200 + 40 * voiceless * south, 150], [8, 10, 20])
        names = ("north", "south")[south], f"w{word}", "ia"[word // 6]
        rows.append([f"s{speaker}", *names, ("voiced", "voiceless")[voiceless], *cues])
    pd.DataFrame(rows, columns=columns).to_csv(tmp_path / "cues.csv", index=False)
    follow(page, tmp_path)

    assert_all_there(page, tmp_path / "results/cues")
    weights = pd.read_csv(tmp_path / "results/cues/weighting/subset_weights.csv")
    assert labelled(weights.query("name == 'north'"))["vot_ms"] > 0.95
    assert labelled(weights.query("name == 'south'"))["vot_ms"] == pytest.approx(0.5, abs=0.12)


def listen(experiment, folder, boundary_ms):
    """What Praat saves of four listeners who go by VOT alone."""
    trials = re.findall(r'^ +"(.+)" "(\|.*vot_ms=([-\d.]+).*)"$', experiment, re.MULTILINE)
    rng, results = np.random.default_rng(0), []
    for listener in "abcd":
        lines = ['"ooTextFile"', '"ResultsMFC 2"', str(len(trials))]
        for name, shown, vot_ms in trials:
            answer = "voiceless" if rng.logistic(float(vot_ms), 5) > boundary_ms else "voiced"
            lines.append(f'"{name}{shown}" "{answer}" 0 0.5')
        (folder / f"{listener}.ResultsMFC").write_text("\n".join([*lines, ""]), encoding="utf-8")
        results.append(parselmouth.read(str(folder / f"{listener}.ResultsMFC")))
        results[-1].name = listener
    call(call(results, "Collect to Table"), "Save as comma-separated file", f"{folder}/people.csv")
    return len(trials)


def test_a_listening_experiment(tmp_path):
    with_pairs = DEMO.query("speaker == 'john'").text.str.contains(r"\b(?:[bp]e|[dt]oe|[dt]art)")
    for row in DEMO.loc[with_pairs[with_pairs].index].itertuples():
        path = (tmp_path / "recordings" / row.file).with_suffix(".wav")
        record(path, [samples_of(row.file)], pause_s=0.2)
        path.with_suffix(".txt").write_text(row.text, encoding="utf-8")
    page, results = "recipes/listening-experiment.md", tmp_path / "results/recordings"
    follow(text_of(page, "Make the stimuli"), tmp_path)
    experiment = (results / "continua/experiment.MFC").read_text(encoding="utf-8")
    assert listen(experiment, tmp_path, boundary_ms=35) == 2 * 32

    follow(text_of(page, "Weigh the responses"), tmp_path)
    assert_all_there(text_of(page), results / "weighting")
    weights = pd.read_csv(results / "weighting/listener_weights.csv").set_index("cue")
    assert weights.weight.idxmax() == "vot_ms"
    assert weights.boundary["vot_ms"] == pytest.approx(35, abs=5)


def test_reproducing_the_papers(tmp_path):
    simulations = text_of("recipes/papers.md", "Toscano and McMurray (2008)")
    follow(simulations, tmp_path)
    assert_all_there(simulations, tmp_path / "results/demo")
    shifts = pd.read_csv(tmp_path / "results/demo/simulations/boundary_shifts.csv")
    shift_ms = shifts.query("simulation == 1").set_index("model").shift_ms
    assert shift_ms["cue_weighting"] == pytest.approx(5, abs=2)
    assert shift_ms["multidimensional"] == pytest.approx(0, abs=1)

    # Training on AN4 takes many minutes, so this part is only planned. Other tests train.
    recognizer = text_of("recipes/papers.md", "Ten Bosch and Scharenborg (2012)")
    shutil.copytree(ROOT / "config", tmp_path / "config")
    planned = follow(recognizer, tmp_path, lambda folder, run: preloaded(folder, [*run, "-n"]))
    assert [name for name in files_named(recognizer) if f"an4/{name}" not in planned] == []
