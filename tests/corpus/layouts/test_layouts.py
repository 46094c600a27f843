import gzip
from typing import get_args

import numpy as np
import pytest

from corpus_builders import PHONES, WORDS, build, labels, noise, read
from cuetrade.corpus.layouts import LAYOUTS
from cuetrade.records import Segment
from cuetrade.settings.corpus import Format

HTK = "".join(f"{s.start_s * 1e7:.0f} {s.end_s * 1e7:.0f} {s.label}\n" for s in PHONES)
XLABEL = "#\n0.1 1 sil\n0.2 1 p\n0.3 1 ae\n0.4 1 t\n0.6 1 sil\n0.7 1 b\n0.8 1 iy\n"
TIMED = {
    "textgrid": {"a.TextGrid": {"Phones": PHONES, "Words": WORDS}},
    "textgrid, phones only": {"a.TextGrid": {"phones": PHONES}, "a.lab": "Pat bee"},
    "timit": {
        "A.PHN": "0 1600 h#\n1600 2400 pcl\n2400 3200 p\n3200 4800 ae\n4800 6400 tcl\n"
        "6400 9600 pau\n9600 10000 bcl\n10000 11200 b\n11200 12800 iy\n",
        "A.WRD": "1600 6400 pat\n9600 12800 bee\n",
    },
    "buckeye": {
        "a.phones": XLABEL,
        "a.words": "#\n0.1 1 {B_TRANS}\n0.4 1 pat; p ae t; p ae t; NN\n0.6 1 <SIL>\n0.8 1 bee; b",
    },
    "labels, HTK": {"a.lab": HTK, "a.txt": "pat bee"},
    "labels, HTK with words": {"a.lab": HTK.replace("P", "P -9.5 pat").replace("B", "B bee")},
    "labels, Festival": {"a.lab": XLABEL, "a.txt": "pat bee"},
    "labels, MLF": {
        "phones.mlf": f'#!MLF!#\n"*/a.lab"\n{HTK}.\n',
        "words.mlf": '#!MLF!#\n"*/a.lab"\npat\nbee\n.\n',
    },
    "ctm": {
        f"{name}.ctm": "".join(f"a 1 {s.start_s} {s.end_s - s.start_s} {s.label}\n" for s in tier)
        for name, tier in (("words", WORDS), ("phones", PHONES))
    },
}
LISTED = {
    "transcripts": {"ann/a.lab": "Pat, bee.", "bo/b.TXT": "two\r\n"},
    "transcripts, twin folders": {"txt/ann/a.txt": "pat bee", "txt/bo/b.txt": "2"},
    "table": {"list.csv": "Stimuli\n\nText;File\nPat, bee.;ann\\a.wav\nTwo;b\n"},
    "table, LJSpeech": {"metadata.csv": 'a|"Pat, bee|"Pat, bee\nb|2|two"\n'},
    "table, no header": {"list.txt": "a.wav\tpat bee\nb.wav\ttwo\n"},
    "table, unquoted commas": {"list.csv": "file,text\na,Pat, bee\nb,two\n"},
    "sphinx": {
        "etc/x.fileids": "ann/a\nbo/b\n",
        "etc/x.transcription": "<s> PAT(2) BEE </s> (a)\nTWO (b)\n",
    },
    "kaldi": {
        "data/wav.scp": "r1 ann/a.wav\nr2 flac -c -d -s /gone/bo/b.wav |\n",
        "data/text": "r1 pat bee\nr2 two\n",
    },
}


@pytest.mark.parametrize("name", TIMED)
def test_timed_layouts_agree(tmp_path, name):
    corpus = read(build(tmp_path, {"a.wav": 1} | TIMED[name]))
    (utterance,) = corpus.utterances
    assert (corpus.settings.format, corpus.problems) == (name.partition(",")[0], "")
    assert (labels(utterance.words), labels(utterance.phones)) == ("pat bee", "p æ t b i")
    for found, planted in ((utterance.words, WORDS), (utterance.phones, PHONES)):
        np.testing.assert_allclose([s[1:3] for s in found], [s[1:3] for s in planted])


@pytest.mark.parametrize("name", LISTED)
def test_layouts_with_texts_agree(tmp_path, name):
    corpus = read(build(tmp_path, {"ann/a.wav": 1, "bo/b.wav": 1} | LISTED[name]))
    assert (corpus.settings.format, corpus.problems) == (name.partition(",")[0], "")
    assert corpus.said == {"ann/a": "pat bee", "bo/b": "two"}
    assert [utterance.speaker for utterance in corpus.utterances] == ["ann", "bo"]


def test_librispeech_has_its_speakers_and_sets(tmp_path):
    files = {}
    for folder, name in (("train-clean-100/19/7", "19-7"), ("test-clean/8/3", "8-3")):
        files |= {f"{folder}/{name}-0.flac": 1, f"{folder}/{name}.trans.txt": f"{name}-0 HI"}
    found = [(u.speaker, u.split) for u in read(build(tmp_path, files)).utterances]
    assert found == [("8", "test"), ("19", "train")]


def test_common_voice_keeps_its_sets_and_ignores_the_lists_that_repeat_them(tmp_path):
    head, a, b = "client_id\tpath\tsentence\n", "x\ta.wav\tone\n", "y\tb.wav\ttwo\n"
    files = {"train.tsv": head + a, "test.tsv": head + b, "validated.tsv": head + a + b}
    corpus = read(build(tmp_path, files | {"clips/a.wav": 1, "clips/b.wav": 1}))
    assert [(u.speaker, u.split) for u in corpus.utterances] == [("x", "train"), ("y", "test")]
    assert not corpus.problems


def test_a_corpus_that_is_all_test_speech_has_no_split_of_its_own(tmp_path):
    corpus = read(build(tmp_path, {"test/a.wav": 1, "test/a.lab": "one"}))
    assert corpus.utterances[0].split == ""


def test_debians_prompts_have_their_list_among_the_documents(tmp_path):
    sounds = "share/asterisk/sounds/en_US_f_Ann"
    listed = gzip.compress(b"; Sounds\n\nadded: Added.\ndigits/1: one\n")
    files = {f"{sounds}/added.wav": 1, f"{sounds}/digits/1.wav": 1}
    build(tmp_path, files | {"share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz": listed})
    corpus = read(tmp_path / sounds)
    assert corpus.said == {"added": "added", "digits/1": "one"}
    assert {utterance.speaker for utterance in corpus.utterances} == {"en_US_f_Ann"}


def test_kaldi_commands_never_run_and_names_never_climb(tmp_path):
    scp = f"a touch {tmp_path}/ran |\nb sox ../../b.wav -t wav - speed 0.9 |\nc ../../b.wav\n"
    files = {"x/data/wav.scp": scp, "x/data/text": "a one\nb two\nc three\n", "b.wav": 1}
    corpus = read(build(tmp_path, files) / "x/data")
    assert not (tmp_path / "ran").exists()
    assert corpus.problems.count("is a command") == 2
    assert [(u.recording, u.audio) for u in corpus.utterances] == [("b", str(tmp_path / "b.wav"))]


def test_each_speaker_gets_her_own_channel_and_turns(tmp_path):
    samples = noise(6, channels=2) / 20
    samples[: 3 * 16000, 1] *= 20
    samples[3 * 16000 :, 0] *= 20
    tiers = {"Ann": [Segment("hello", 0.5, 2.5)], "Bo": [Segment("bye", 3.5, 5.5)]}
    build(tmp_path, {"a.wav": samples, "a.TextGrid": tiers})
    found = [(u.speaker, u.channel, u.start_s, u.end_s) for u in read(tmp_path).utterances]
    assert found == [("Ann", 1, 0.5, 2.5), ("Bo", 0, 3.5, 5.5)]
    assert [u.channel for u in read(tmp_path, channel=2).utterances] == [1, 1]
    assert "has 2 channels, and no 3" in read(tmp_path, channel=3).problems


@pytest.mark.parametrize("with_phones", [True, False])
def test_a_long_recording_is_cut_at_pauses_and_loses_no_word(tmp_path, with_phones):
    words = [Segment("a", at + at // 10 / 5, at + at // 10 / 5 + 1) for at in range(100)]
    tiers = {"words": words, "phones": words} if with_phones else {"words": words}
    utterances = read(build(tmp_path, {"a.wav": 103, "a.TextGrid": tiers})).utterances
    assert sum(len(u.transcript) for u in utterances) == 100
    assert all(u.duration_s < 31 and len(u.transcript) % 10 == 0 for u in utterances)
    assert all(bool(u.phones) == with_phones for u in utterances)
    assert [u.id for u in utterances] == sorted({u.id for u in utterances})


def test_praats_trigraphs_are_ipa(tmp_path):
    phones = [Segment(r"t\^h", 0.1, 0.2), Segment(r"\ef\:f", 0.2, 0.4)]
    build(tmp_path, {"a.wav": 1, "a.TextGrid": {"words": WORDS[:1], "phones": phones}})
    assert labels(read(tmp_path).utterances[0].phones) == "tʰ ɛː"


def test_the_config_can_name_every_layout():
    assert set(get_args(Format)) == {"auto", *LAYOUTS}


def test_times_can_be_ignored(tmp_path):
    (utterance,) = read(build(tmp_path, {"a.wav": 1} | TIMED["timit"]), use_times=False).utterances
    assert (utterance.transcript, utterance.words, utterance.phones) == (("pat", "bee"), (), ())
    assert (utterance.start_s, utterance.end_s) == (0, 1)


def test_a_closure_is_not_merged_into_the_next_word(tmp_path):
    phn = "0 1600 ae\n1600 3200 tcl\n3200 4800 t\n4800 6400 uw\n"
    corpus = read(build(tmp_path, {"a.wav": 1, "a.phn": phn, "a.wrd": "0 3200 at\n3200 6400 two"}))
    assert labels(corpus.utterances[0].phones) == "æ t t u"


def test_a_word_that_is_spelt_like_a_pause_stays_if_it_has_phones(tmp_path):
    words = [Segment("pau", 0.1, 0.4), Segment("sp", 0.4, 0.6), WORDS[1]]
    corpus = read(build(tmp_path, {"a.wav": 1, "a.TextGrid": {"words": words, "phones": PHONES}}))
    assert corpus.said == {"a": "pau bee"}


def test_tiers_of_unusual_names_are_not_taken_for_speakers(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.TextGrid": {"Lexeme": WORDS, "Laute": PHONES}})
    assert "has the tiers 'Lexeme', 'Laute'; expected tiers named words" in read(tmp_path).problems
    assert read(tmp_path, word_tier="lexeme", phone_tier="Laute").said == {"a": "pat bee"}


def test_a_tier_of_target_words_is_no_speaker(tmp_path):
    tiers = {"word": WORDS, "phone": PHONES, "key word": WORDS[:1]}
    assert read(build(tmp_path, {"a.wav": 1, "a.TextGrid": tiers})).said == {"a": "pat bee"}


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [("fr", "cp1252", "l’été"), ("pl", "cp1250", "był żółw"), ("ru", "cp1251", "да")],
)
def test_a_transcript_in_the_languages_code_page(tmp_path, language, encoding, text):
    build(tmp_path, {"a.wav": 1, "a.txt": text.encode(encoding)})
    assert read(tmp_path, language=language).said == {"a": text.replace("’", "'")}


def test_speakers_from_file_names(tmp_path):
    build(tmp_path, {"s1_a.wav": 1, "s1_a.lab": "one", "b.wav": 1, "b.lab": "two"})
    corpus = read(tmp_path, speaker_pattern=r"(s\d+)_")
    assert [utterance.speaker for utterance in corpus.utterances] == ["s1"]
    assert "b.wav error corpus.speaker_pattern finds no speaker" in corpus.problems
