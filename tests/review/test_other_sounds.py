"""Vowels, fricatives, closures and final stops are corrected as stops before a vowel are."""

from pathlib import Path

import pytest

from cuetrade.commands import review
from cuetrade.records import Segment
from cuetrade.review.choosing import Choice
from cuetrade.review.importing import import_tiers
from cuetrade.storage.textgrids import write_textgrid
from review_studies import Take, corrections, drag, edit, judge, run_cues, study_of, tiers_in
from stop_syllables import write_recording

pytestmark = pytest.mark.slow

COAST = Take.stored("john/004")  # time to find the cold coast


@pytest.mark.parametrize(("kind", "cue"), [("vowel", "f2_hz"), ("fricative", "cog_hz")])
def test_new_edges_give_new_cues_and_follow_a_trim(kind, cue):
    COAST.write("john/a")
    run_cues(study := study_of(categories=f"{kind}s", position="any"))
    review.run(study, choice=Choice(word=["coast"]))
    drag(*corrections(), kind, start_ms=40, end_ms=-5)
    COAST.cut(0.25).write("john/a")
    tables = run_cues(study)
    (row,) = tables["tokens"].query("status == 'corrected'").to_dict("records")
    assert row["word"] == "coast"
    assert row["duration_ms"] == pytest.approx(row["auto_duration_ms"] - 45, abs=2)
    assert row[cue] == pytest.approx(row[f"auto_{cue}"], rel=0.3)
    assert row[cue] != row[f"auto_{cue}"]
    assert tables["agreement"]["cue"].tolist() == ["duration_ms"]


@pytest.mark.parametrize("categories", ["stops", "vowels", "fricatives"])
def test_accepting_what_was_found_changes_no_value(categories):
    for recording in ("john/003", "john/004", "ljspeech/002"):
        Take.stored(recording).write(recording)
    before = run_cues(study := study_of(categories=categories, position="any"))["tokens"]
    review.run(study, choice=Choice(status=["measured", "carried_over", "unreleased"]))
    assert {each.verdict for each in corrections()} == {"pending"}
    for each in corrections():
        judge(each, "ok")
    after = run_cues(study)["tokens"].query("status == 'corrected'")
    assert len(after) == len(corrections()) > 3
    times = after.filter(regex=r"^(?!auto).*_m?s$").astype(float)
    expected = before.loc[after.index, times.columns].astype(float)
    assert times.to_numpy() == pytest.approx(expected.to_numpy(), abs=0.02, nan_ok=True)


def test_an_initial_stops_closure_is_moved_and_the_vowel_before_it_follows():
    COAST.write("john/a")
    before = run_cues(study := study_of())["tokens"].set_index("word").loc["cold"]
    review.run(study, choice=Choice(word=["cold"]))
    drag(*corrections(), "closure", start_ms=8)
    after = run_cues(study)["tokens"].set_index("word").loc["cold"]
    cues = ["closure_ms", "preceding_vowel_ms", "vot_ms"]
    assert (after[cues] - before[cues]).tolist() == pytest.approx([-8, 8, 0], abs=0.02)


def test_a_final_stops_closure_is_moved_and_its_release_removed():
    Take.stored("ljspeech/004").write("lj/a")  # show kate the coat
    before = run_cues(study := study_of(categories="stops", position="final"))["tokens"]
    review.run(study, choice=Choice(word=["coat"]))
    (correction,), auto = corrections(), before.set_index("word").loc["coat"]
    drag(correction, "closure", start_ms=10)
    row = run_cues(study)["tokens"].set_index("word").loc["coat"]
    assert row["preceding_vowel_ms"] == pytest.approx(auto["preceding_vowel_ms"] + 10)
    assert row["closure_ms"] == pytest.approx(auto["closure_ms"] - 10)
    assert [each.label for each in tiers_in(correction.path)["landmarks"]] == ["release"]
    edit(correction, ("Set interval text", 1, 2, ""))
    assert run_cues(study)["tokens"].set_index("word")["burst_s"].isna()["coat"]


def test_imported_vowels_teach_their_convention_to_the_others():
    write_recording(Path("corpus/ann/a.wav"), [("pa", "p", 20 + 2 * n) for n in range(26)])
    before = run_cues(study := study_of(categories="vowels", position="any"))["tokens"]
    labels = [Segment("V", row.start_s + 0.004, row.end_s - 0.008) for row in before.itertuples()]
    write_textgrid(Path("manual/a.TextGrid"), 30, {"vowels": labels[:22]})
    assert {each.outcome for each in import_tiers(study, Path("manual"), "vowels")} == {"imported"}
    after = run_cues(study)["tokens"]
    assert after["status"].tolist() == ["corrected"] * 22 + ["measured"] * 4
    assert (after["duration_ms"] - before["duration_ms"]).tolist() == pytest.approx([-12] * 26)
