"""The models as listeners, the user's own stimuli, and people's results from Praat."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import parselmouth
import pytest
import soundfile
from parselmouth.praat import call

from cuetrade.articulation.shipped import shipped_classifiers
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.errors import CuetradeError
from cuetrade.experiments.continua.own_stimuli import adopt_stimuli
from cuetrade.experiments.continua.playing import Listeners, play_continua
from cuetrade.experiments.continua.stimulus_set import StimulusSet
from cuetrade.experiments.weighting import models_of_measured, weigh_measured
from cuetrade.phones.features import COLUMNS, shipped_feature_table
from cuetrade.recognition.choice import PARTS, ForcedChoice
from cuetrade.recognition.decoding import Balance
from cuetrade.recognition.lexical import baseline_model
from cuetrade.report.drawing import draw_from_tables
from cuetrade.report.figures.continua import drawings
from cuetrade.saved.recognizer import TrainedRecognizer
from cuetrade.settings.study import load_study
from cuetrade.storage.results import write_table

pytestmark = pytest.mark.slow

MODEL = baseline_model(["b", "p", "ɑ"], shipped_feature_table())
ORDER = ["voiced", "voiceless"]


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    """Equal spreads, so that an ideal observer's boundary moves 100 * (30/40²) / (50/10²) ms."""
    rng, voiceless = np.random.default_rng(1), np.arange(4000) % 2
    table = {"category": np.take(ORDER, voiceless), "status": "measured"}
    table["vot_ms"] = rng.normal(15 + 50 * voiceless, 10).clip(0)
    table["vowel_ms"] = rng.normal(190 - 30 * voiceless, 40)
    write_table(path := tmp_path_factory.mktemp("cues") / "tokens.csv", pd.DataFrame(table))
    return path


@pytest.fixture(scope="module")
def listeners(corpus, tokens):
    recognizer = SimpleNamespace(model=MODEL, balance=Balance(10, 0))
    recognizers = {"paper": TrainedRecognizer(shipped_classifiers().network, recognizer)}
    weights = models_of_measured(tokens, {"resamples": 40}, ORDER, 1)
    return Listeners(corpus.measurer, corpus.voices, weights, recognizers, corpus.utterances)


@pytest.fixture(scope="module")
def tables(made, folder, listeners):
    return play_continua(made, folder, listeners)[0]


def by_file(responses):
    return responses.set_index(["listener", "file"]).log_odds


def test_the_ideal_observer_trades_as_its_categories_say(tables):
    shifts = tables["shifts"].set_index(["listener", "cue"]).shift_ms
    assert shifts["logistic", "vowel_ms"] == pytest.approx(3.75, abs=1.5)
    assert shifts["logistic", "f0_shift_st"] == pytest.approx(0, abs=1)
    assert tables["controls"].set_index("listener").shift_ms["logistic"] == pytest.approx(0, abs=1)
    assert set(tables["responses"].category) == {"voiceless"}


def test_a_response_does_not_depend_on_the_other_stimuli(made, folder, listeners, tables):
    few = StimulusSet(made.pairs, made.stimuli.iloc[[70, 3]])
    alone = by_file(play_continua(few, folder, listeners)[0]["responses"])
    assert {"paper", "online"} <= set(alone.index.unique("listener"))
    assert list(alone) == pytest.approx(list(by_file(tables["responses"])[alone.index]))


def test_the_feature_that_differs_carries_the_choice():
    vectors = [MODEL.means[MODEL.phones.index(phone)] for phone in ("sil", "p", "ɑ", "sil")]
    estimates, words = np.repeat(vectors, 6, axis=0), (["b", "ɑ"], ["p", "ɑ"])
    evidence = pd.Series(ForcedChoice(MODEL, words, 2).evidence(estimates), PARTS)
    # Six frames, in each of which two values are a whole unit out at a variance of 0.05.
    assert evidence["voice"] == pytest.approx(6 * 2 / (2 * 0.05) / 2)
    assert evidence[["manner", "place", "transitions"]].abs().max() < 1e-9
    deaf = ForcedChoice(MODEL.without("voice"), words, 2).evidence(estimates)
    assert deaf[list(COLUMNS).index("voice")] == 0


def test_every_figure_is_drawn_with_stimuli_and_without(made, folder, tables, tmp_path):
    tables, figures = tables | {"stimuli": made.stimuli}, drawings(folder)
    for rows in (None, 0):
        for name, table in tables.items():
            write_table(tmp_path / name, table.iloc[:rows])
        pictures = {name: [tmp_path / f"{name}{rows}.png"] for name in figures}
        draw_from_tables(figures, {name: tmp_path / name for name in tables}, pictures)
    assert len(list(tmp_path.glob("*.png"))) == 6


def adopted(corpus, folder, text):
    (folder / "own/sounds").mkdir(parents=True, exist_ok=True)
    (folder / "list.csv").write_text(text)
    study = Lexicon("en"), load_study({}).cues, folder / "own"
    return adopt_stimuli(folder / "list.csv", corpus.tokens, corpus.utterances, *study)


def test_own_stimuli_need_no_times_and_may_be_of_any_level(
    corpus, made, folder, listeners, tables, tmp_path
):
    rows = made.stimuli.query("speaker == 's130' and f0_shift_st == 2")
    lines = ["File;Pair;VOT (ms);Vowel (ms)"]
    for number, row in enumerate(rows.itertuples()):
        samples, rate = soundfile.read(folder / row.file)
        soundfile.write(tmp_path / f"{number}.flac", np.c_[samples, samples] * 3, rate)
        lines.append(f"{number}.flac;PAH/bah;{row.vot_ms};{row.vowel_ms}")
    own = adopted(corpus, tmp_path, "\n".join(lines))
    assert own.pairs.loc[0, ["first_phones", "second_phones"]].tolist() == ["b ɑ", "p ɑ"]
    found = play_continua(own, tmp_path / "own", listeners)[0]
    assert list(found["measurements"].vot_ms) == pytest.approx(list(rows.vot_ms), abs=5)
    shifts = found["shifts"].set_index("listener")
    assert set(shifts.cue) == {"vowel_ms"} and "paper" in shifts.index
    assert shifts.shift_ms["logistic"] == pytest.approx(3.75, abs=2)


def test_own_stimuli_with_loud_aspiration_keep_their_vowels_and_their_steps_of_f0(
    corpus, made, folder, listeners, tmp_path, caplog
):
    rows = made.stimuli.query("speaker == 's130' and vowel_ms == 225 and vot_ms > 45")
    lines = ["file,pair,vot_ms,f0_shift_st"]
    for number, row in enumerate(rows.itertuples()):
        samples, rate = soundfile.read(folder / row.file)
        release = samples[round(row.burst_s * rate) :][: round(row.vot_ms * rate / 1000) - 80]
        release[:] = np.random.default_rng(0).normal(0, 0.03, len(release))
        soundfile.write(tmp_path / f"{number}.wav", samples, rate)
        lines.append(f"{number}.wav,bah-pah,{row.vot_ms - 20},{row.f0_shift_st}")
    own = adopted(corpus, tmp_path, "\n".join(lines))
    assert list(own.stimuli.f0_onset_hz) == pytest.approx(list(rows.f0_onset_hz), rel=0.05)
    assert own.stimuli.f0_onset_hz.nunique() == 2 and "f0_onset_hz=" in own.experiment()
    found = play_continua(own, tmp_path / "own", listeners)[0]
    assert list(found["measurements"].vowel_ms) == pytest.approx([225] * len(rows), abs=20)
    assert "0.0% measure within 5 ms of their VOT" in caplog.text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b.wav,bah-pah,10", "line 2, 'b.wav': there is no such file"),
        ("a.wav,bah,10", "two words"),
        ("a.wav,bah-pah,", "vot_ms is empty"),
        ("a.wav,bah-pah,10\na.wav,bah-pah,20", "line 3.*same name"),
        ("a.wav,mah-pah,10", "'mah' starts with /m/"),
        ("a.wav,bah-dah,10", "voiced and voiced"),
        ("a.wav,bah-pah,10", "a.wav: the stimulus is silent"),
    ],
)
def test_a_bad_table_of_stimuli_is_refused(corpus, tmp_path, row, message):
    soundfile.write(tmp_path / "a.wav", np.zeros(8000), 16_000)
    with pytest.raises(CuetradeError, match=message):
        adopted(corpus, tmp_path, f"file,pair,vot_ms\n{row}\n")


def test_praat_reads_the_experiment_whatever_the_words(made, tmp_path):
    odd = StimulusSet(made.pairs.assign(first_word='b"a|%h', second_word="пá"), made.stimuli)
    (tmp_path / "experiment.MFC").write_text(odd.experiment(), encoding="utf-8")
    experiment = parselmouth.read(str(tmp_path / "experiment.MFC"))
    assert experiment.class_name == "ExperimentMFC"


def test_praats_results_go_straight_into_the_weighting(made, tokens, tmp_path):
    lines = [line.split('"') for line in made.experiment().splitlines() if "|" in line]
    trials = [name + text for _, name, _, text, _ in lines]
    rows = made.stimuli.query("condition == 'manipulated'")
    assert len(trials) == len(rows)
    answers = np.take(ORDER, (rows.vot_ms > 15 + rows.vowel_ms / 15).astype(int))
    body = "".join(f'"{t}" "{answer}" 0 0.5\n' for t, answer in zip(trials, answers, strict=True))
    (tmp_path / "ann.ResultsMFC").write_text(f'"ooTextFile"\n"ResultsMFC 2"\n{len(rows)}\n{body}')
    table = call(parselmouth.read(str(tmp_path / "ann.ResultsMFC")), "Collect to Table")
    call(table, "Save as comma-separated file", str(tmp_path / "people.csv"))
    keys = {"listeners": tmp_path / "people.csv", "resamples": 40}
    found = weigh_measured(tokens, load_study({"weighting": keys}).weighting, ORDER, 1)
    assert found["listener_curves"].responses.sum() == len(rows)
    slopes = found["listener_weights"].set_index("cue").slope
    assert slopes["vot_ms"] > 0 > slopes["vowel_ms"]
