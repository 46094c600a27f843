"""A correction follows its sound through edits to the corpus, and reaches no other token."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import cuetrade
from cuetrade.commands import review
from cuetrade.records import Segment
from cuetrade.review import locating, matching
from cuetrade.review.choosing import Choice
from cuetrade.storage.results import read_table
from review_studies import STORED, Take, corrections, drag, judge, run_cues, study_of
from stop_syllables import write_recording

pytestmark = pytest.mark.slow

COAST = Take.stored("john/004")  # time to find the cold coast
VALUES = ["status", "vot_ms", "vowel_ms"]


def correct(word, study=None):
    """Lengthen the VOT of the word's first token, and return its row."""
    study = study or study_of()
    token = run_cues(study)["tokens"].set_index("word").loc[[word], "token"].iloc[0]
    review.run(study, choice=Choice(token=[token]))
    drag(*corrections(), "release", end_ms=9)
    row = run_cues(study)["tokens"].set_index("token").loc[token]
    assert row["vot_ms"] == pytest.approx(row["auto_vot_ms"] + 9)
    return row


def reviewed(**cues):
    tables = run_cues(study_of(**cues))
    return tables["tokens"].dropna(subset="review"), tables["corrections"]["unused"].tolist()


@pytest.mark.parametrize(
    ("recording", "suffix", "rate", "trimmed_s"),
    [
        ("john/a", ".wav", 16_000, 0.25),
        ("john/a", ".mp3", 44_100, 0),
        ("john/a", ".ogg", 22_050, 1.2345),
        ("ann/b", ".wav", 16_000, 0),
        ("ann/b", ".flac", 8_000, 0.5),
    ],
)
def test_it_follows_audio_that_is_trimmed_encoded_or_renamed(recording, suffix, rate, trimmed_s):
    COAST.write("john/a")
    before = correct("coast")
    shutil.rmtree("corpus")
    COAST.cut(trimmed_s).write(recording, suffix, rate)
    (after,) = reviewed()[0].to_dict("records")
    assert [after[name] for name in VALUES] == pytest.approx(before[VALUES].tolist(), abs=0.02)
    assert after["burst_s"] == pytest.approx(before["burst_s"] - trimmed_s, abs=2e-4)
    assert after["f1_onset_hz"] == pytest.approx(before["f1_onset_hz"], rel=0.1)


def test_it_follows_a_realigned_and_respelt_word():
    COAST.write("john/a")
    before = correct("coast")
    words = [w._replace(label=w.label.replace("coast", "coasts")) for w in COAST.tiers["words"]]
    COAST._replace(tiers=COAST.tiers | {"words": words}).moved(0.03).write("john/a")
    assert reviewed()[0][["word", "vot_ms"]].values.tolist() == [["coasts", before["vot_ms"]]]


def test_another_speakers_recording_under_the_same_name_gets_none():
    COAST.write("john/a")
    correct("time")
    other = Take.stored("cori/003")  # time to see the red pear
    later_s = COAST.tiers["words"][0].start_s - other.tiers["words"][0].start_s
    Take(np.zeros(round(16_000 * max(later_s, 0))), {tier: [] for tier in other.tiers}).then(
        other.cut(max(-later_s, 0))
    ).write("john/a")
    tokens, unused = reviewed()
    assert (len(tokens), unused) == (0, [locating.NOT_FOUND])


def test_the_same_vowel_after_another_release_gets_none():
    write_recording(Path("corpus/ann/a.wav"), [("pa", "p", 60)])
    correct("pa")
    write_recording(Path("corpus/ann/a.wav"), [("pa", "p", 40)])
    assert reviewed()[1] == [locating.NOT_FOUND]


def test_the_second_stop_of_a_word_does_not_get_the_firsts():
    *others, cold, coast = COAST.tiers["words"]
    words = [*others, Segment("coldcoast", cold.start_s, coast.end_s)]
    COAST._replace(tiers=COAST.tiers | {"words": words}).write("john/a")
    correct("coldcoast")
    tables = run_cues(study_of(position="medial"))
    assert tables["tokens"][["word", "status"]].values.tolist() == [["coldcoast", "measured"]]
    assert tables["corrections"]["unused"].tolist() == [matching.NO_TOKEN]


@pytest.mark.parametrize("trimmed_s", [0, 0.05])
def test_a_rejected_word_that_becomes_a_false_start_rejects_no_repeat(trimmed_s):
    """The repeats are the very same samples, which is the hardest case."""
    word = COAST.tiers["words"][0]
    once = COAST.cut(word.start_s - 0.06, word.end_s)
    thrice = once.then(once).then(once).write("john/a")
    review.run(
        study_of(), choice=Choice(token=run_cues(study_of())["tokens"]["token"][:1].tolist())
    )
    judge(*corrections(), "reject")
    assert run_cues(study_of())["tokens"]["status"].tolist()[0] == "rejected"
    thrice.without(thrice.tiers["words"][0]).cut(trimmed_s).write("john/a")
    tokens, unused = reviewed()
    assert (len(tokens), unused) == (
        0,
        [matching.NO_TOKEN if not trimmed_s else locating.AMBIGUOUS],
    )


def test_without_its_clip_it_follows_only_an_unchanged_file():
    COAST.write("john/a")
    correct("coast")
    corrections()[0].path.with_suffix(".wav").unlink()
    Path("corpus/john").rename("corpus/ann")
    assert reviewed()[0]["recording"].tolist() == ["ann/a"]
    COAST.cut(0.004).write("ann/a")
    assert reviewed()[1] == [locating.NO_CLIP]


@pytest.mark.parametrize("with_clips", [True, False])
def test_those_of_format_1_keep_their_tokens_and_reach_no_others(with_clips):
    ignored = None if with_clips else shutil.ignore_patterns("*.wav")
    shutil.copytree(STORED / "corrections", "corrections/study", ignore=ignored)
    shutil.copytree(STORED / "corpus", "corpus")
    columns = ["recording", "word", "status", "burst_s", "vot_ms"]
    then = read_table(STORED / "expected/tokens.csv").dropna(subset="review")[columns]
    for use_times in (True, False):
        now = cuetrade.measure("corpus", name="study", use_times=use_times).dropna(subset="review")
        assert now[columns].to_csv(index=False) == then.to_csv(index=False)

    COAST.cut(0.25).write("john/004")
    john = reviewed()[0].query("speaker == 'john'")
    assert john["word"].tolist() == (["to", "coast"] if with_clips else [])


def edited(takes, rng):
    """The corpus after one random edit."""
    takes = dict(takes)
    name, other = map(str, rng.choice(sorted(takes), 2, replace=False))
    take = takes[name]
    word = take.tiers["words"][rng.integers(len(take.tiers["words"]))]
    match rng.choice(["trim", "join", "rename", "swap", "replace", "repeat", "unlabel", "realign"]):
        case "trim":
            takes[name] = take.cut(rng.uniform(0, word.start_s))
        case "join":
            takes[name] = takes.pop(other).then(take)
        case "rename":
            takes[f"new{rng.integers(2)}/{rng.integers(10**6)}"] = takes.pop(name)
        case "swap":
            takes[name], takes[other] = takes[other], take
        case "replace":
            takes[name] = takes.pop(other)
        case "repeat":  # said again, a little faster
            again = take.cut(word.start_s, word.end_s).as_copy()
            places = np.linspace(0, 1.04, len(again.samples)) * len(again.samples)
            again = again._replace(samples=np.interp(places, np.arange(len(places)), again.samples))
            takes[name] = take.cut(0, word.start_s).then(again).then(take.cut(word.start_s))
        case "unlabel" if len(take.tiers["words"]) > 1:
            takes[name] = take.without(word)
        case "realign":
            takes[name] = take.moved(rng.uniform(-0.02, 0.02))
    return takes


def test_random_edits_never_bring_a_correction_to_another_token():
    names = [path.with_suffix("") for path in sorted(STORED.glob("corpus/*/00[34].opus"))]
    names = [f"{name.parent.name}/{name.name}" for name in names]
    original = {name: Take.stored(name).write(name) for name in names}

    def phones(tables, takes):
        """The phone that each corrections file is applied to, and all phones that are tokens."""
        rows = tables["tokens"].itertuples()
        ids = {row.token: takes[row.recording].id_at(row.aligned_stop_s + 0.002) for row in rows}
        used = tables["corrections"].dropna(subset="token")
        return dict(zip(used["file"], used["token"].map(ids), strict=True)), set(ids.values())

    run_cues(study := study_of(position="any"))
    review.run(study, choice=Choice(where=["confidence >= 0"]))
    for number, correction in enumerate(corrections()):
        judge(correction, "ok" if number % 3 else "reject")
    truth, _ = phones(run_cues(study), original)
    assert len(truth) == len(corrections()) > 12

    followed = could_follow = 0
    for seed in range(12):
        rng, takes = np.random.default_rng(seed), original
        for _ in range(5):
            takes = edited(takes, rng) if len(takes) > 1 else takes
        shutil.rmtree("corpus")
        for name, take in takes.items():
            take.write(name, rng.choice([".wav", ".flac", ".ogg"]))
        vowels = [[], [], ["aɪ", "oʊ", "ɛ"]][rng.integers(3)]
        tables = run_cues(study_of(position=rng.choice(["any", "initial"]), vowels=vowels))
        applied, tokens = phones(tables, takes)
        assert applied.items() <= truth.items(), seed
        assert tables["corrections"]["unused"].count() == len(truth) - len(applied)
        followed += len(applied)
        could_follow += len(tokens & set(truth.values()))
    assert followed > 0.9 * could_follow > 80
