"""No labelled tier, interval or word vanishes."""

import numpy as np
import pytest

from corpus_builders import PHONES, WORDS, build, labels, read
from cuetrade.commands import init
from cuetrade.corpus.check.doubts import doubts
from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.corpus.utterances.timed import divide_among_words
from cuetrade.records import Phone, Segment
from cuetrade.storage.textgrids import write_textgrid

SENTENCE = [Segment("pat bee", 0.1, 0.8)]
FIRST, SECOND = [Segment("pat it", 0.1, 0.9)], [Segment("a bee", 1.1, 1.9)]


def textgrid(tiers, long=False):
    """Intervals exactly as given, which a careless script may write."""
    form = 'intervals [1]:\nxmin = {1}\nxmax = {2}\ntext = "{0}"\n' if long else '{1}\n{2}\n"{0}"\n'
    text = f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n2\n<exists>\n{len(tiers)}\n'
    for name, intervals in tiers.items():
        text += f'"IntervalTier"\n"{name}"\n0\n2\n{len(intervals)}\n'
        text += "".join(form.format(*interval) for interval in intervals)
    return text


def one_file(tmp_path, grid, **keys):
    return read(build(tmp_path, {"bo/a.wav": 2, "bo/a.TextGrid": grid}), **keys)


@pytest.mark.parametrize(
    "names",
    [
        ("Sam", "transcript - Sam", "segments - Sam"),
        ("utterance - Sam", "transcript - Sam", "segment - Sam"),
        ("Sam", "word - Sam", "segment - Sam"),
    ],
)
def test_labbcats_utterances_words_and_phones(tmp_path, names):
    corpus = one_file(tmp_path, dict(zip(names, (SENTENCE, WORDS, PHONES), strict=True)))
    (utterance,) = corpus.utterances
    assert (utterance.speaker, labels(utterance.phones), corpus.problems) == (
        "Sam",
        "p æ t b i",
        "",
    )
    assert utterance.words == tuple(WORDS)


def test_labbcats_disc_symbols_and_its_tier_of_whole_pronunciations(tmp_path):
    phones = [p._replace(label=label) for p, label in zip(PHONES, "p#_b1", strict=True)]
    whole = [w._replace(label=label) for w, label in zip(WORDS, ("p#_", "b1"), strict=True)]
    tiers = {"word - Sam": WORDS, "phonemes - Sam": whole, "segment - Sam": phones}
    corpus = one_file(tmp_path, tiers)
    assert labels(corpus.utterances[0].phones) == "p ɑː dʒ b eɪ"
    assert "not read as speech: 'phonemes - Sam'" in corpus.problems


@pytest.mark.parametrize(
    ("first", "second", "speakers"),
    [
        ("Child", "Mother speech", {"Child", "Mother"}),
        ("Target", "Mother", {"Target", "Mother"}),
        ("tx@Ann", "Interviewer", {"Ann", "Interviewer"}),
    ],
)
def test_every_speaker_who_takes_turns_is_read(tmp_path, first, second, speakers):
    corpus = one_file(tmp_path, {first: FIRST, second: SECOND})
    assert ({u.speaker for u in corpus.utterances}, corpus.problems) == (speakers, "")


@pytest.mark.parametrize(
    ("tiers", "unread"),
    [
        ({"utterances": FIRST, "Child": SECOND}, "Child"),
        ({"Mother": FIRST, "target": [Segment("pat", 0.2, 0.5)]}, "target"),
        ({"Mother": FIRST, "notes": SECOND}, "notes"),
        ({"words": WORDS, "phones": PHONES, "Interviewer": SECOND}, "Interviewer"),
        ({"sentence": SENTENCE, "words": WORDS}, "words"),
    ],
)
def test_a_tier_that_is_not_read_is_named(tmp_path, tiers, unread):
    corpus = one_file(tmp_path, tiers)
    assert len(corpus.utterances) == 1
    assert corpus.problems.endswith(
        f"warning has labels on tiers that are not read as speech: '{unread}'"
    )


def test_a_point_tier_is_named_if_it_has_a_label(tmp_path):
    build(tmp_path, {"a.wav": 1})
    write_textgrid(tmp_path / "a.TextGrid", 1, {"words": WORDS}, {"tones": [(0.2, "H*")], "x": []})
    assert read(tmp_path).problems.endswith("not read as speech: 'tones'")


@pytest.mark.parametrize(
    ("files", "speakers"),
    [
        (
            {"x/a": {"Mother": FIRST, "Child": SECOND}, "x/b": {"Mother": FIRST}},
            "Mother Child Mother",
        ),
        ({"x/a": {"Mother": FIRST, "Child": []}}, "Mother"),
        ({"x/a": {"Ann": FIRST}, "x/b": {"Bo": FIRST}}, "Ann Bo"),
        ({"ann/a": {"Zin": FIRST, "Opmerking": []}, "bo/b": {"Zin": FIRST}}, "ann bo"),
        ({"ann/a": {"item": FIRST}, "ann/b": {"stimulus": FIRST}}, "ann ann"),
        ({"ann/a": {"a": FIRST}, "ann/b": {"b": FIRST}}, "ann ann"),
        ({"ann/a": {"Mary": FIRST, "John": []}}, "ann"),
    ],
)
def test_a_lone_tier_keeps_a_speakers_name_but_never_merges_folders(tmp_path, files, speakers):
    for name, tiers in files.items():
        build(tmp_path, {f"{name}.wav": 2, f"{name}.TextGrid": tiers})
    assert [utterance.speaker for utterance in read(tmp_path).utterances] == speakers.split()


def test_a_small_overlap_is_trimmed_and_a_large_one_is_named(tmp_path):
    small = one_file(tmp_path, textgrid({"text": [("pat", 0.1, 1.01), ("bee", 1, 1.9)]}))
    assert ([u.end_s for u in small.utterances], small.problems) == ([1, 1.9], "")
    large = one_file(tmp_path, textgrid({"text": [("pat", 0.1, 1.5), ("bee", 1, 1.9)]}))
    assert [u.end_s for u in large.utterances] == [1.5, 1.9]
    assert "on the tier 'text' that overlap the next" in large.problems


@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_interval_without_duration_does_not_hide_the_next(tmp_path, long, encoding):
    words = [("", 0.1, 0.1), WORDS[0], ("", 0.6, 0.6), ("één", 0.6, 0.6), WORDS[1]]
    phones = [*PHONES[:3], ("", 0.6, 0.6), *PHONES[3:]]
    corpus = one_file(tmp_path, textgrid({"words": words, "phones": phones}, long).encode(encoding))
    (utterance,) = corpus.utterances
    assert (utterance.words, labels(utterance.phones)) == (tuple(WORDS), "p æ t b i")
    assert corpus.problems.endswith("of their own, which are not read: 'één' at 0.60 s")


def test_any_intervals_come_back_as_they_were_written(tmp_path):
    rng = np.random.default_rng(0)
    for _ in range(20):
        starts = np.sort(rng.choice(rng.random(8), 12)).tolist()
        ends = (starts + rng.choice([0, 0.01, 0.3], 12)).tolist()
        written = [(f"w{n}", *span) for n, span in enumerate(zip(starts, ends, strict=True))]
        (tmp_path / "a").write_text(textgrid({"a": written, "b": written}))
        for tier in read_tiers(tmp_path / "a"):
            assert [s.label for s in tier.segments] == [label for label, _, _ in written]
            times = [(s.start_s, s.end_s) for s in tier.segments]
            np.testing.assert_allclose(times, np.c_[starts, ends], atol=1e-7)


def test_labels_and_comments_that_look_like_values_are_told_from_them(tmp_path):
    labels = ['say ""3"" !', "a\n2", "!", "-1", "\\sw"]
    text = textgrid({"a": [(label, n, n + 1) for n, label in enumerate(labels)]})
    (tmp_path / "a").write_text(text.replace('"IntervalTier"', '! 7 "x"\n"IntervalTier"'))
    (tier,) = read_tiers(tmp_path / "a")
    assert [s.label for s in tier.segments] == ['say "3" !', "a 2", "!", "-1", "ə"]
    assert [s.start_s for s in tier.segments] == [0, 1, 2, 3, 4]


def test_speech_that_an_aligner_skipped_is_named(tmp_path):
    tiers = {"utterances": SENTENCE + SECOND, "words": [*WORDS, Segment("to", 0.85, 0.95)]}
    problems = one_file(tmp_path, tiers | {"phones": PHONES}).problems
    assert "on the tier 'utterances' without phones: 'a bee' at 1.10 s" in problems
    assert "words without phones, which give no tokens: 'to' at 0.85 s" in problems


@pytest.mark.parametrize("tier", ["words", "item"])
def test_the_word_pause_is_told_from_a_label_for_a_pause(tmp_path, tier):
    alone = [Segment("pat", 0.1, 0.4), Segment("pause", 0.6, 0.9)]
    assert " ".join(one_file(tmp_path, {tier: alone}).said.values()) == "pat pause"
    filling = [WORDS[0], Segment("pause", 0.4, 0.6), WORDS[1]]
    assert " ".join(one_file(tmp_path, {tier: filling}).said.values()) == "pat bee"


def test_a_transcribed_word_that_the_phones_lack_is_named(tmp_path):
    tiers = {"phones": PHONES, "utterances": [Segment("pat shows bee", 0.1, 0.8)]}
    corpus = one_file(tmp_path, tiers)
    assert list(corpus.utterances[0].words) == WORDS
    assert "words without phones, which give no tokens: 'shows' at 0.40 s" in corpus.problems


def test_an_hour_of_phones_is_divided_among_its_words():
    rng = np.random.default_rng(0)
    spoken = [rng.choice([*"ptkbdaeiou"], rng.integers(2, 6)).tolist() for _ in range(10_000)]
    symbols = ["ʔ" if rng.random() < 0.05 else symbol for word in spoken for symbol in word]
    phones = [Segment(symbol, at / 10, (at + 1) / 10) for at, symbol in enumerate(symbols)]
    words = divide_among_words(
        phones, ["w"] * len(spoken), [tuple(map(Phone, word)) for word in spoken]
    )
    assert np.mean([len(a.phones) == len(b) for a, b in zip(words, spoken, strict=True)]) > 0.99


def test_a_word_that_is_spelt_like_a_pause_is_kept_where_it_stands_alone(tmp_path):
    words = [Segment("pau", 0.1, 0.5), Segment("mau", 0.8, 1.2), Segment("pau", 1.2, 1.5)]
    assert one_file(tmp_path, {"words": words}, language="pt").said == {"bo/a": "pau mau"}


def interviews(folder, names, *tiers):
    grid = dict(zip(tiers, (FIRST, SECOND), strict=True))
    files = {f"{n}.{end}": each for n in names for end, each in (("wav", 2), ("TextGrid", grid))}
    return build(folder, files)


@pytest.mark.parametrize(
    ("tiers", "speakers"),
    [
        (("Interviewer", "Participant"), {"Interviewer", "ann", "bo"}),
        (("CHI", "Mother"), {"ann", "ann Mother", "bo", "bo Mother"}),
        (("Child", "ann"), {"ann", "ann Child", "bo"}),
        (("Chi", "Lee"), {"Chi", "Lee"}),
    ],
)
def test_the_participant_of_each_interview_is_her_own_speaker(tmp_path, tiers, speakers):
    corpus = read(interviews(tmp_path, ["ann/a", "bo/a"], *tiers))
    assert {utterance.speaker for utterance in corpus.utterances} == speakers
    assert not list(doubts(corpus.findings))


def test_participants_whom_no_path_tells_apart_are_asked_about(tmp_path):
    folder = interviews(tmp_path / "corpus", ["ann", "bo"], "Interviewer", "Participant")
    (doubt,) = doubts(read(folder).findings)
    assert "one speaker in all their recordings: Participant (2)" in doubt
    init.run(folder, config := tmp_path / "study.yaml", None)
    assert '# path_pattern: "{speaker}"' in config.read_text("utf-8")
    named = read(folder, path_pattern="{speaker}").utterances
    assert {utterance.speaker for utterance in named} == {"Interviewer", "ann", "bo"}
