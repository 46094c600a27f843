"""Recordings that depart from their transcripts, from the corpus folder to the token table."""

import numpy as np
import pytest

import cuetrade
from cuetrade.alignment import matching
from cuetrade.errors import CuetradeError
from cuetrade.experiments.speech import aligned, read_corpus
from cuetrade.settings.study import load_study
from cuetrade.storage.textgrids import write_textgrid
from cuetrade.storage.trust_tables import left_out_rows
from spoken_lists import RATE, read_aloud, record, sentences, text_of

pytestmark = pytest.mark.slow


def align_folder(folder, **keys):
    study = load_study({"name": "s", "corpus": {"path": folder, **keys}})
    return aligned(read_corpus(study.corpus, study.cues, None, folder), seed=1)


def trusted(utterances, recording=None):
    return [
        (word, verdict)
        for u in utterances
        for word, verdict in zip(u.words, u.verdicts, strict=False)
        if verdict.matched and recording in (None, u.recording)
    ]


def assert_said(words, starts_s, numbers):
    """Nearly every word of these sentences is trusted, and no word anywhere else. None is other."""
    found = np.searchsorted(starts_s, [(w.start_s + w.end_s) / 2 for w, _ in words]) - 1
    said = ["" if n is None else sentences()[n][0].lower() for n in numbers]
    assert all(word.label in said[place] for (word, _), place in zip(words, found, strict=True))
    assert len(words) >= 0.95 * sum(len(text.split()) for text in said)


@pytest.mark.parametrize("seed", range(3))
def test_a_transcript_survives_unread_and_unwritten_sentences(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(matching, "_WINDOW_ROWS", 500)
    monkeypatch.setattr(matching, "_LOOK_AHEAD_ROWS", 250)
    order = np.random.default_rng(seed).permutation(len(sentences()))[:16].tolist()
    unread, unwritten = order[3 + seed], order[10 + seed]
    read = [n for n in order if n != unread]
    starts_s = read_aloud(tmp_path / "ann/a.wav", read)
    (tmp_path / "ann/a.txt").write_text(text_of(n for n in order if n != unwritten))
    (utterance,) = align_folder(tmp_path)
    assert_said(trusted([utterance]), starts_s, [None if n == unwritten else n for n in read])
    assert utterance.mismatched  # so that nothing trains on it
    assert sentences()[unread][0].split()[1].lower() in " ".join(
        row.words for row in left_out_rows([utterance])
    )


def test_a_skipped_sentence_has_rows_without_values_and_its_neighbours_keep_theirs(tmp_path):
    for name, written in {"right": [0, 2], "extra": [0, 3, 2]}.items():
        read_aloud(tmp_path / f"ann/{name}.wav", [0, 2])
        (tmp_path / f"ann/{name}.txt").write_text(text_of(written))
    tokens = cuetrade.measure(tmp_path).set_index(["recording", "word"])
    skipped = tokens.loc["ann/extra"].loc[["kate", "coat"]]
    assert set(skipped.status) == {"mismatched"}
    assert skipped[["vot_ms", "burst_s", "word_fit"]].isna().all(axis=None)
    kept, right = tokens.loc["ann/extra"].drop(skipped.index), tokens.loc["ann/right"]
    np.testing.assert_allclose(kept.burst_s, right.burst_s, atol=0.002)
    assert (kept.word_fit > 0.7).all()


def test_a_list_gives_items_and_takes_and_another_order_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text(text_of(range(10), "\n"))
    read = [None, 0, 1, 1, 2, 3, 5, 6, 7, 8, 9, 0, 1]
    introduction = sentences()[20][1][::-1]  # backwards, since the demo's sentences are all alike
    sounds = [introduction, *(sentences()[number][1] for number in read[1:])]
    starts_s = record(tmp_path / "corpus/ann/a.wav", sounds)
    read_aloud(tmp_path / "corpus/ann/shuffled.wav", [7, 2, 9, 0, 5, 3, 8, 1, 6, 4])
    utterances = align_folder(tmp_path / "corpus", word_list=tmp_path / "words.txt")
    words = trusted(utterances, "ann/a")
    assert_said(words, starts_s, read)
    takes = [(n + 1, read[: place + 1].count(n)) for place, n in enumerate(read) if place]
    assert list(dict.fromkeys((verdict.item, verdict.take) for _, verdict in words)) == takes
    assert [(row.item, row.reason) for row in left_out_rows(utterances[:1])] == [(5, "not found")]
    assert not trusted(utterances, "ann/shuffled")
    assert "another order" in utterances[1].problem


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    """The demo's first sentences, aligned: each as its samples and its utterance."""
    folder = tmp_path_factory.mktemp("timed")
    for number in range(8):
        record(folder / f"ann/{number}.wav", [sentences()[number][1]], pause_s=0)
        (folder / f"ann/{number}.txt").write_text(text_of([number]))
    return [(sentences()[n][1], utterance) for n, utterance in enumerate(align_folder(folder))]


def test_a_beep_costs_a_trial_nothing_and_other_speech_or_none_is_not_measured(tmp_path, timed):
    samples, utterance = timed[1]
    town = samples[round(utterance.words[-1].start_s * RATE) :]
    beep = 0.2 * np.sin(2 * np.pi * 1000 * np.arange(3200) / RATE)
    trials = {"plain": [0 * beep, town], "beep": [beep, town], "none": [beep]}
    for name, sounds in (trials | {"other": [timed[7][0]]}).items():
        record(tmp_path / f"ann/{name}.wav", sounds, pause_s=0.2)
        (tmp_path / f"ann/{name}.txt").write_text("town")
    tokens = cuetrade.measure(tmp_path).set_index("recording")
    assert tokens.status.tolist() == ["measured", "mismatched", "mismatched", "measured"]
    assert tokens.burst_s["ann/beep"] == pytest.approx(tokens.burst_s["ann/plain"], abs=0.002)


def test_a_run_that_can_measure_nothing_fails_and_says_why(tmp_path):
    record(tmp_path / "ann/a.wav", [sentences()[7][1][8000:16000]], pause_s=0)
    (tmp_path / "ann/a.txt").write_text(text_of(range(6)))
    with pytest.raises(CuetradeError, match=r"\d+ unaligned.\n  ann/a: is too short for its"):
        cuetrade.measure(tmp_path)


def with_textgrid(path, samples, **tiers):
    record(path.with_suffix(".wav"), [np.pad(samples, (0, RATE))], pause_s=0)
    write_textgrid(path.with_suffix(".TextGrid"), len(samples) / RATE + 1, tiers)


def test_a_shifted_or_foreign_textgrid_is_named_unless_the_check_is_off(tmp_path, timed):
    samples, utterance = timed[3]
    tiers = {"words": utterance.words, "phones": utterance.phones}
    late = {
        name: [s._replace(start_s=s.start_s + 0.25, end_s=s.end_s + 0.25) for s in segments]
        for name, segments in tiers.items()
    }
    with_textgrid(tmp_path / "ann/control", samples, **tiers)
    with_textgrid(tmp_path / "ann/foreign", timed[4][0], **tiers)
    with_textgrid(tmp_path / "ann/late", samples, **late)
    control, foreign, shifted = align_folder(tmp_path)
    assert (control.problem, control.mismatched) == ("", False)
    assert "another recording" in foreign.problem
    assert shifted.problem[:-12] == "its labels are about 0.2"
    assert shifted.problem.endswith("too late")
    assert not trusted([foreign, shifted])
    assert len(trusted(align_folder(tmp_path, check_times=False))) == 3 * len(utterance.words)


@pytest.mark.parametrize("tier", ["word", "item"])
def test_marked_words_stay_in_their_marks_and_speech_before_is_no_pause(tmp_path, timed, tier):
    marks = {}
    for number, (samples, utterance) in enumerate(timed):
        marks[f"ann/{number}"] = utterance.words[-1]
        with_textgrid(tmp_path / f"ann/{number}", samples, **{tier: [utterance.words[-1]]})
    tokens = cuetrade.measure(tmp_path)
    assert len(tokens) == len(timed)
    assert (tokens.status != "mismatched").sum() >= len(timed) - 1
    assert (tokens.preceding_phone == "spn").sum() >= len(timed) - 1
    for token in tokens.query("status != 'mismatched'").itertuples():
        mark = marks[token.recording]
        assert mark.start_s <= token.aligned_start_s < token.aligned_end_s <= mark.end_s
        assert not token.voicing_onset_s < mark.start_s


def test_words_of_unknown_sound_do_not_vouch_for_a_wrong_transcript(tmp_path):
    read_aloud(tmp_path / "ann/a.wav", [0])
    (tmp_path / "ann/a.txt").write_text("[noise] [noise] fish")
    (utterance,) = align_folder(tmp_path)
    assert utterance.problem == "does not say what its transcript does"
