import numpy as np
import pytest

from corpus_builders import PHONES, WORDS, build, labels, read
from cuetrade.corpus.check.doubts import doubts
from cuetrade.corpus.check.tables import count_table
from cuetrade.records import Segment


def test_every_fault_is_listed_the_rest_is_read_and_the_counts_add_up(tmp_path):
    good = {"words": WORDS, "phones": PHONES}
    cases = {
        "good": (1, good, None),
        "empty": (b"", good, "empty.wav error is an empty file"),
        "junk": (b"junk" * 99, good, "junk.wav error is corrupt"),
        "silent": (np.zeros(16000), good, "silent.wav error holds only digital silence"),
        "short": (0.5, good, "short.TextGrid error has a label past the end of the audio"),
        "broken": (1, "File type", "broken.TextGrid error is not a valid TextGrid"),
        "blank": (1, b"", "blank.TextGrid error is not a valid TextGrid"),
        "odd": (1, good | {"phones": [Segment("XX", 0.1, 0.2), *PHONES[1:]]}, "arpabet: XX"),
    }
    for name, (audio, grid, _) in cases.items():
        build(tmp_path, {f"{name}.wav": audio, f"{name}.TextGrid": grid})
    build(tmp_path, {"alone.wav": 1, "orphan.TextGrid": good, "good.mp3": 1, "._good.wav": b"x"})
    corpus = read(tmp_path, format="textgrid")
    assert [cause for _, _, cause in cases.values() if cause and cause not in corpus.problems] == []
    for cause in ("alone.wav error has no", "orphan.TextGrid warning", "good.mp3 warning"):
        assert cause in corpus.problems
    assert [labels(u.phones) for u in corpus.utterances] == ["p æ t b i", "spn æ t b i"]
    assert count_table(corpus.findings).iloc[0].tolist() == ["recordings", 10, 2, 7, 1]


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        (" \n", {}, "has no words"),
        ("[beep]", {}, "has no words"),
        ("a " * 60_001, {}, "past the limit"),
        (b"\x01\x00\x02\x00", {}, "is not text"),
        ("hallo", {"language": "dutsh"}, "the language dutsh has no letter-to-sound rules"),
        ("0 100000 a\n100000 200000 b", {"format": "transcripts"}, "holds timed labels"),
        ("0 1600 a\n1600 3200 b", {}, "neither in seconds nor"),
    ],
    ids=range(7),
)
def test_a_bad_transcript(tmp_path, text, keys, cause):
    corpus = read(build(tmp_path, {"a.wav": 1, "a.lab": text}), **keys)
    assert not corpus.utterances
    assert cause in corpus.problems


def test_bad_rows_of_a_table(tmp_path):
    rows = "file,text,start,end\na,one,,\na,one,,\ngone,two,,\nb,two,x,1\n,three,,\n"
    corpus = read(build(tmp_path, {"a.wav": 1, "b.wav": 1, "t.csv": rows}))
    assert len(corpus.utterances) == 1
    for cause in ("more than once", "gone error there is no", "line 5 has 'x'", "line 6 names no"):
        assert cause in corpus.problems


def test_a_column_of_speakers_is_not_taken_for_the_text(tmp_path):
    corpus = read(build(tmp_path, {"a.wav": 1, "t.csv": "file,speaker\na,Ann\n"}))
    assert not corpus.utterances
    assert "needs a header with the columns file and text" in corpus.problems


def test_a_speaker_is_the_same_in_any_case(tmp_path):
    rows = "file,speaker,text\na,Ann,one\nb,ANN,two\n"
    corpus = read(build(tmp_path, {"a.wav": 1, "b.wav": 1, "t.csv": rows}))
    assert [utterance.speaker for utterance in corpus.utterances] == ["Ann", "Ann"]


def test_the_wrong_language_is_suspected(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.lab": "ze zijn gewoon eetbaar"})
    assert "is corpus.language right" in next(doubts(read(tmp_path).findings))
    assert not list(doubts(read(tmp_path, language="nl").findings))
