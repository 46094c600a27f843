import numpy as np
import pandas as pd
import pytest

from cuetrade.cues.examples import examples_of
from cuetrade.report.figures.cue_distributions import distributions
from cuetrade.report.figures.cue_space import on_common_scale, space
from cuetrade.report.figures.drawn_tokens import read_drawn_tokens
from cuetrade.report.figures.landmarks import landmarks
from cuetrade.report.measurements import Measurements
from cuetrade.report.summary import summary
from cuetrade.report.tables import Tables
from cuetrade.report.token_view import SPECTROGRAM_HEIGHT, token_view
from cuetrade.report.wording import cue_label, cue_names
from cuetrade.storage.results import write_table
from figure_checks import figure_faults
from planted_phones import Speech, measure
from stop_syllables import BURST_S, RATE, syllable


def test_a_tokens_picture_has_its_sound_where_its_landmarks_and_ticks_say():
    samples, onset_s, end_s = syllable(80, vowel_ms=200)
    token = {"word": "pa", "phone": "p", "position": "initial", "status": "measured"}
    token |= {"burst_s": BURST_S, "voicing_onset_s": onset_s, "vowel_end_s": end_s, "vot_ms": 80}
    token |= {"end_s": onset_s, "clip": "clip1", "clip_start_s": 0}
    view = token_view(token, {"clip1": samples, "rate": RATE})
    burst, onset, end = (across for across, _ in view.landmarks)
    ticks = {label: across for across, label in view.ticks_ms.items()}
    assert ticks["0"] == pytest.approx(burst)
    assert onset - burst == pytest.approx(0.4 * (ticks["200"] - burst), abs=0.01)
    across, swing = view.wave[:, 0], abs(view.wave[:, 1] - (1 + SPECTROGRAM_HEIGHT) / 2)
    assert swing[across < burst - 0.01].max() < 0.1 * swing[across > onset].max()
    is_dark_below = view.greys[-12:].mean(axis=0) < 128  # the lowest 750 Hz
    voiced = np.flatnonzero(is_dark_below) / len(is_dark_below)
    assert np.median(voiced) == pytest.approx((onset + end) / 2, abs=0.05)


def test_one_category_is_drawn_by_language(tmp_path):
    tokens = pd.DataFrame({"language": ["en", "es"] * 5, "vot_ms": [70, 15] * 5})
    tokens = tokens.assign(speaker="ann", category="voiceless", phone="p", position="initial")
    tokens = tokens.assign(status="measured", auto_status="measured", auto_vot_ms=0)
    write_table(tmp_path / "tokens.csv", tokens)
    (legend,) = distributions(read_drawn_tokens(tmp_path / "tokens.csv")).legends
    assert [text.get_text() for text in legend.texts] == ["English (5)", "Spanish (5)"]


def test_thousands_of_speakers_take_no_more_drawing_than_a_hundred(tmp_path):
    rng, size = np.random.default_rng(0), 8000
    voiceless = np.arange(size) % 2
    tokens = pd.DataFrame({"speaker": [f"={n // 4:05}" for n in range(size)], "word": "two\nlines"})
    tokens = tokens.assign(category=np.array(["-v", "01"])[voiceless], position="initial")
    tokens = tokens.assign(phone=np.array(["b", "p"])[voiceless], status="measured")
    tokens = tokens.assign(language="en")
    tokens = tokens.assign(vot_ms=rng.normal(15 + 50 * voiceless, 4), my_cue=rng.random(size))
    automatic = tokens[["vot_ms", "my_cue", "status"]].add_prefix("auto_")
    write_table(tmp_path / "tokens.csv", tokens.join(automatic))
    drawn = read_drawn_tokens(tmp_path / "tokens.csv")
    assert (drawn.cues, list(drawn.colours)) == (["vot_ms", "my_cue"], ["-v", "01"])
    figure = distributions(drawn)
    assert figure.axes[0].get_ylabel().startswith("100 of 2,000 speakers")
    assert [len(line.get_xdata()) for line in figure.axes[0].lines] == [300, 100] * 2
    assert sum(step.get_data().values.sum() for step in figure.axes[1].patches) > 0.99 * size
    dots = [line for line in space(drawn).axes[0].lines if line.get_marker() == "o"]
    assert sum(len(line.get_xdata()) for line in dots) == 3000


@pytest.mark.parametrize(
    ("cue", "label"),
    [("vot", "VOT"), ("f0_hz", "f0 (Hz)"), ("closure_duration_ms", "Closure duration (ms)")],
)
def test_a_users_columns_read_as_words(cue, label):
    assert cue_label(cue) == label


def test_two_cues_that_differ_only_in_unit_keep_it():
    names = cue_names(["vot_ms", "f0_hz", "f0_semitones"])
    assert list(names.values()) == ["VOT", "f0 (Hz)", "f0 (semitones)"]


def test_the_median_vot_of_a_prevoiced_category_leaves_out_carried_over_voicing(tmp_path):
    tokens = {"status": ["measured"] * 3 + ["carried_over"] * 4, "vot_ms": [-60] * 3 + [9] * 4}
    (path := tmp_path / "cues/tokens.csv").parent.mkdir()
    write_table(path, pd.DataFrame(tokens).assign(category="voiced", speaker="ann", phone="b"))
    assert "−60 ms. That leaves out 4 stops" in summary(Tables([path]))[0]


@pytest.mark.parametrize(
    ("cues", "first_cue", "found"),
    [
        ({"categories": "vowels"}, "F1 (Hz)", "all 5 vowels. They fall into 5 categories"),
        ({"categories": "fricatives"}, "Centre of gravity (Hz)", "Median centre of gravity"),
        ({"position": "final"}, "Vowel before (ms)", "Median vowel before"),
    ],
)
def test_each_kind_of_contrast_is_drawn_and_described(tmp_path, cues, first_cue, found):
    words = [Speech().fricative("s", 0.1, np.sqrt).vowel(v, 0.2).stop("t", 0.1) for v in "aeiou"]
    utterances = [word.utterance(tmp_path / f"{n}.wav") for n, word in enumerate(words)]
    measurer, tokens, tables = measure(utterances, **cues)
    (path := tmp_path / "cues/tokens.csv").parent.mkdir()
    write_table(path, tables["tokens"])
    figures = [draw(read_drawn_tokens(path)) for draw in (distributions, space)]
    figures.append(landmarks(*examples_of(tokens[:2], measurer, seed=1)))
    assert first_cue in [axes.get_xlabel().replace("\n", " ") for axes in figures[0].axes]
    (plane,) = figures[1].axes
    assert plane.xaxis_inverted() == plane.yaxis_inverted() == (first_cue == "F1 (Hz)")
    assert len(figures[2].axes[0].images) == 2
    assert [fault for figure in figures for fault in figure_faults(figure)] == []
    assert found in summary(Tables([path]))[0]


def test_the_vowel_space_removes_a_speakers_size_whichever_vowels_she_said():
    said = {"speaker": list("aaabbb"), "category": list("iiaiaa")}
    tokens = pd.DataFrame(said | {"f1_hz": [300, 300, 700, 360, 840, 840]})
    expected_hz = np.array([300, 300, 700, 300, 700, 700]) * 1.2**0.5
    assert on_common_scale(tokens, "f1_hz").tolist() == pytest.approx(expected_hz)


def test_empty_cells_are_counted_by_reason():
    missing = ["f0_hz: not periodic", "f0_hz: not periodic; f2_hz, f3_hz: too high", None]
    tokens = pd.DataFrame({"missing": missing}).assign(status="measured", f2_hz=1.0)
    tokens = tokens.assign(category="i", phone="i")
    assert Measurements(tokens).empty_cells.to_numpy().tolist() == [["F2 (Hz)", "too high", 1]]
