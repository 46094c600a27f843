"""Choosing tokens, and the files that are laid out for them."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from cuetrade.cli import main
from cuetrade.commands import review
from cuetrade.cues.candidates import Aligned
from cuetrade.cues.token import Measurement
from cuetrade.errors import CuetradeError
from cuetrade.records import Segment
from cuetrade.review.choosing import Choice
from cuetrade.review.folder import read_correction
from cuetrade.review.last_run import LastRun
from cuetrade.review.places import Places
from cuetrade.storage.results import read_table
from review_studies import FOLDER, corrections, drag, edit, judge, run_cues, study_of
from stop_syllables import BURST_S, LENGTH_S, write_recording

pytestmark = pytest.mark.slow

WORDS = [("=1+1", "p", 70), ("<script>", "b", -90), ("\"a\" 'b$'", "p", 50), ("ba", "b", 12)]
SPEAKERS = ["Åsa", 'O\'Hara "=1"']


@pytest.fixture
def study():
    for number, speaker in enumerate(SPEAKERS):
        words = [(word, phone, vot_ms + 20 * number) for word, phone, vot_ms in WORDS]
        write_recording(Path("corpus", speaker, "take.wav"), words)
    run_cues(study_of())
    return study_of()


def laid_out():
    return [(each.key.speaker, each.key.word) for each in corrections()]


def test_names_start_with_the_speaker_and_sort_by_time(study):
    review.run(study)
    assert laid_out() == [(speaker, word) for speaker in sorted(SPEAKERS) for word, *_ in WORDS]
    assert corrections()[-1].path.name.startswith("Åsa-take-")
    assert {each.verdict for each in corrections()} == {"pending"}


def test_the_least_confident_are_picked_and_only_topped_up(study):
    for _ in range(2):
        review.run(study, doubtful=1, random=0)
    table = read_table("results/study/cues/tokens.csv").set_index(["speaker", "word"])
    (picked,) = laid_out()
    assert table.at[picked, "confidence"] == table["confidence"].min()


def test_verdicts_and_notes_reach_the_tables_and_no_file_changes(study):
    before = run_cues(study)["tokens"]
    review.run(study, doubtful=0, random=8)
    first, second, third, *_ = corrections()
    drag(first, "release", end_ms=9)
    judge(second, "Reject")
    edit(third, ("Insert interval tier", 4, "note"), ("Set interval text", 4, 1, "creaky"))
    saved = {each.path: each.path.read_bytes() for each in corrections()}
    tables = run_cues(study)
    review.run(study)
    assert tables["tokens"]["status"].tolist()[:3] == ["corrected", "rejected", "measured"]
    assert tables["tokens"].at[0, "vot_ms"] == pytest.approx(before.at[0, "vot_ms"] + 9)
    assert tables["corrections"]["note"].dropna().tolist() == ["creaky"]
    agreement = tables["agreement"].set_index("cue")
    assert agreement.loc["vot_ms", ["sample", "median_difference_ms"]].tolist() == ["random", -9]
    assert saved == {each.path: each.path.read_bytes() for each in corrections()}


@pytest.mark.parametrize(
    ("choice", "count"),
    [
        (Choice(speaker=["åsa"]), 4),
        (Choice(speaker=["Åsa"], word=["BA", "=1+1"]), 2),
        (Choice(where=["vot_ms < -40"]), 2),
        (Choice(where=["vot_ms>0", "category != voiceless"], status=["measured", "clipped"]), 2),
    ],
)
def test_tokens_are_chosen_by_speaker_word_status_or_value(study, choice, count):
    review.run(study, choice=choice)
    assert [each.key.sample for each in corrections()] == ["chosen"] * count


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (Choice(speaker=["Asa"]), "no token has the speaker 'asa'. Some have"),
        (Choice(where=["vot > 1"]), "no column 'vot'"),
        (Choice(where=["vot_ms > 1,5"]), "not a number"),
        (Choice(where=["word > 1"]), "is text"),
        (Choice(where=["long"]), "is no condition"),
        (Choice(where=["vot_ms > 999"]), "no row"),
    ],
)
def test_a_choice_that_cannot_be_met_says_why(study, choice, cause):
    with pytest.raises(CuetradeError, match=cause):
        review.run(study, choice=choice)


@pytest.mark.parametrize("has_times", [True, False])
def test_a_mismatched_repeat_can_be_measured_by_hand(has_times):
    def mismatched(token):
        if token.candidate.word != "pa":
            return token
        aligned = token.candidate.aligned if has_times else None
        candidate = token.candidate._replace(aligned=aligned)
        return token._replace(candidate=candidate, measurement=Measurement("mismatched"))

    write_recording(Path("corpus/ann/take.wav"), [("pa", "p", vot_ms) for vot_ms in (30, 70, 50)])
    write_recording(Path("corpus/ann/well_said.wav"), [("ba", "b", 10)])
    run_cues(study := study_of(), mismatched)
    review.run(study, choice=Choice(status=["excluded"]))
    second = corrections()[1]
    burst_s, guess = LENGTH_S + BURST_S, second.marks
    true_ms = [
        1000 * (burst_s + s - guess[n]) for n, s in (("burst_s", 0), ("vowel_onset_s", 0.07))
    ]
    drag(second, "vowel", end_ms=1000 * (burst_s + 0.25 - guess["vowel_end_s"]) + 300)
    drag(second, "release", start_ms=true_ms[0], end_ms=true_ms[1])
    drag(second, "vowel", end_ms=-300)
    for table in (run_cues(study, mismatched)["tokens"], run_cues(study)["tokens"]):
        assert table["review"].notna().tolist() == [False, True, False, False]
        assert table.loc[1, ["vot_ms", "vowel_ms"]].tolist() == pytest.approx([70, 180])
        assert table.at[1, "f0_onset_hz"] == pytest.approx(120, abs=3)


def test_the_command_passes_its_options_on(study, monkeypatch):
    def command(*options):
        monkeypatch.setattr("sys.argv", ["cuetrade", "review", "--configfile", "s.yaml", *options])
        main()

    Path("s.yaml").write_text("{name: study, corpus: {path: corpus}}")
    command("--speaker", "Åsa", "--where", "vot_ms>0", "--where", "phone=p")
    command("--rater", "bo", "--random", "1")
    assert (len(corrections()), len(corrections(FOLDER / "rater-bo"))) == (2, 1)
    with pytest.raises(SystemExit, match="--import takes only"):
        command("--import", "manual", "--word", "ba")
    with pytest.raises(SystemExit, match="names a folder"):
        command("--rater", "a/b")


def test_rejecting_every_token_is_no_failure(study):
    review.run(study)
    for each in corrections():
        judge(each, "reject")
    assert set(run_cues(study)["tokens"]["status"]) == {"rejected"}


def test_a_copied_study_uses_its_own_audio(study, tmp_path, tmp_path_factory):
    os.chdir(shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True))
    shutil.rmtree(tmp_path / "corpus")
    review.run(study)
    assert len(corrections()) == 8


def test_audio_that_changed_since_the_run_is_not_laid_out(study):
    write_recording(Path("corpus/Åsa/take.wav"), WORDS[::-1])
    with pytest.raises(CuetradeError, match=r"take\.wav: has changed"):
        review.run(study)


def test_damaged_corrections_are_named(study):
    review.run(study)
    mistyped, keyless, newer, *_ = corrections()
    edit(mistyped, ("Set interval text", 1, 2, "relase"))
    keyless.path.with_suffix(".json").unlink()
    key = newer.path.with_suffix(".json")
    key.write_bytes(key.read_bytes().replace(b'"format_version": 2', b'"format_version": 9'))
    for each, cause in [(mistyped, "relase"), (keyless, "missing or damaged"), (newer, "format 9")]:
        with pytest.raises(CuetradeError, match=f"{each.path.stem}.*{cause}"):
            read_correction(each.path)


def test_a_duplicated_tier_that_differs_is_refused(study):
    review.run(study, doubtful=0, random=1)
    (correction,) = corrections()
    edit(correction, ("Duplicate tier", 1, 4, "landmarks"))
    assert read_correction(correction.path) == correction
    edit(correction, ("Insert boundary", 4, 0.001), ("Set interval text", 4, 1, "prevoicing"))
    with pytest.raises(CuetradeError, match="has two tiers 'landmarks', which differ"):
        read_correction(correction.path)


def test_the_places_near_a_span_are_all_that_it_touches(study):
    token = LastRun(study).tokens[0]
    rng, phone = np.random.default_rng(0), token.candidate.aligned.phone
    spans_s = np.cumsum([rng.uniform(0, 50, 60), rng.exponential(2, 60)], axis=0).T.tolist()
    timed = (Aligned(None, None, Segment(phone.label, *span_s), None) for span_s in spans_s)
    lone = token.candidate._replace(before_vowel=False)
    places = Places([token._replace(candidate=lone._replace(aligned=each)) for each in timed])
    for start_s in range(-2, 60):
        near = places.near(token.utterance.recording, (start_s, start_s + 1))
        expected = [span_s for span_s in spans_s if span_s[0] < start_s + 1 and start_s < span_s[1]]
        assert [list(place.span_s) for place in near] == expected
