"""Phone labels as aligners, synthesisers and speech databases write them."""

import pytest

from corpus_builders import PHONES, WORDS, build, labels, noise, read, spelt
from cuetrade.corpus.formats.phone_map import read_phone_map
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.errors import CuetradeError
from cuetrade.records import Phone, Segment


def htk(lines, step_s=0.1):
    ticks = round(step_s * 1e7)
    return "".join(f"{n * ticks} {(n + 1) * ticks} {line}\n" for n, line in enumerate(lines))


def festival(text, step_s=0.1):
    return "#\n" + "".join(f"{n * step_s:.2f} 1 {p}\n" for n, p in enumerate(text.split(), 1))


def ctm(tier, channel="1", written=None):
    rows = zip(tier, written.split() if written else [s.label for s in tier], strict=True)
    return "".join(
        f"a {channel} {s.start_s} {s.end_s - s.start_s:.1f} {text}\n" for s, text in rows
    )


def one_word(tmp_path, text, **keys):
    phones = [Segment(p, n / 10, (n + 1) / 10) for n, p in enumerate(text.split())]
    tiers = {"words": [Segment("word", 0, phones[-1].end_s)], "phones": phones}
    return read(build(tmp_path, {"a.wav": 1, "a.TextGrid": tiers}), **keys)


@pytest.mark.parametrize(
    "state",
    [
        lambda phone, n: f"x^x-{phone}+x=x@1_2/A:0-1[{n}]",
        lambda phone, n: f"{phone}[{n}] -70.5" + (f" {phone} -350.0" if n == 2 else ""),
        lambda phone, n: f"s{n} -70.5" + (f" x-{phone}+x -350.0" if n == 2 else ""),
    ],
)
def test_the_states_of_a_model_are_one_phone(tmp_path, state):
    lines = [state(phone, n) for phone in ("sil", "b", "iy", "iy", "sil") for n in range(2, 7)]
    corpus = read(build(tmp_path, {"a.wav": 1, "a.lab": htk(lines, 0.02), "a.txt": "bee e"}))
    expected = (Segment("b", 0.1, 0.2), Segment("i", 0.2, 0.3), Segment("i", 0.3, 0.4))
    assert (corpus.utterances[0].phones, corpus.problems) == (expected, "")


@pytest.mark.parametrize("name", ["a.lab", "all.mlf"])
def test_triphones_within_words(tmp_path, name):
    text = htk(["sil !ENTER", "b+iy BE", "b-iy", "sp", "p+ae PAT", "p-ae+t", "ae-t", "sil !EXIT"])
    text = f'#!MLF!#\n"*/a.rec"\n{text}.\n' if name == "all.mlf" else text
    corpus = read(build(tmp_path, {"a.wav": 1, name: text}))
    (utterance,) = corpus.utterances
    assert utterance.words == (Segment("BE", 0.1, 0.3), Segment("PAT", 0.4, 0.7))
    assert (labels(utterance.phones), corpus.problems) == ("b i p æ t", "")


def test_a_private_phone_set_is_phones_in_every_file_and_can_be_mapped(tmp_path):
    files = {"a.lab": festival("pau k a tt ii m a pau"), "b.lab": festival("pp ii", 0.3)}
    corpus_folder = build(tmp_path / "corpus", files | {"a.wav": 1, "b.wav": 1})
    corpus = read(corpus_folder)
    assert [labels(u.phones) for u in corpus.utterances] == ["k a tː iː m a", "pː iː"]
    assert "the label tt is read as the IPA tː" in corpus.problems
    build(tmp_path, {"map.csv": "symbol,ipa\ntt,ʈ\npp,pʰ\nii,iː\nm,sil\n"})
    corpus = read(corpus_folder, phone_map=tmp_path / "map.csv")
    assert [labels(u.phones) for u in corpus.utterances] == ["k a ʈ iː a", "pʰ iː"]
    assert "phone_map" not in corpus.problems
    assert not any(u.phones for u in read(corpus_folder, label_kind="words").utterances)


def test_symbols_of_no_known_set_ask_for_a_map(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.lab": festival("k$1 a$2 t$1 i$4")})
    assert "give their IPA in corpus.phone_map" in read(tmp_path).problems


def test_the_map_holds_for_the_lexicon_too(tmp_path):
    build(tmp_path, {"map.txt": "TT ʈ\nA1 aː\n", "words": "tata TT A1 t a\nta t A1\n"})
    lexicon = Lexicon("xx", tmp_path / "words", phone_map=tmp_path / "map.txt")
    assert (spelt(lexicon.pronounce("tata")), lexicon.faults()) == (["ʈ aː t a"], [])


@pytest.mark.parametrize(
    "content",
    [
        "symbol,ipa\ntt,ʈ\nNA,ŋ\n#,sil\n",
        "Our phones\n\nIPA;Symbol;Example\r\n/ʈ/;tt;x\r\nŋ;NA;\r\npause;#;\r\n",
        "tt\tʈ\nNA\tŋ\n#\tsil\ntt\tʈ\n",
    ],
)
def test_phone_maps_as_people_save_them(tmp_path, content):
    (tmp_path / "map").write_text(content, encoding="utf-8-sig")
    assert read_phone_map(tmp_path / "map") == {"tt": Phone("ʈ"), "NA": Phone("ŋ"), "#": None}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("symbol,ipa\ntt,?\n", "line 2 has '\\?', which is not one phone"),
        ("symbol,ipa\nks,k s\n", "line 2 has 'k s'"),
        ("symbol,ipa\ntt,\n", "line 2 needs a symbol and its IPA"),
        ("tt,ʈ\ntt,tː\n", "line 2 gives 'tt' a second meaning"),
        ("ours,theirs,ipa\ntt,t`,ʈ\n", "needs a header"),
        ("", "has no rows"),
    ],
)
def test_a_bad_phone_map_is_refused(tmp_path, content, cause):
    (tmp_path / "map").write_text(content, encoding="utf-8")
    with pytest.raises(CuetradeError, match=cause):
        read_phone_map(tmp_path / "map")


@pytest.mark.parametrize("phones", ["p_B {_I t_E b_B i:_E", "p_B æ_I t_E b_B iː_E"])
def test_kaldis_positions_are_no_part_of_a_phone(tmp_path, phones):
    files = {"a.wav": 1, "words.ctm": ctm(WORDS), "phones.ctm": ctm(PHONES, "A", phones)}
    corpus = read(build(tmp_path, files))
    (utterance,) = corpus.utterances
    assert (labels(utterance.words), labels(utterance.phones)) == ("pat bee", "p æ t b iː")
    assert not corpus.problems


@pytest.mark.parametrize(("written", "channel"), [("A", 0), ("B", 1), ("1", 0), ("2", 1), ("0", 0)])
def test_a_ctms_channel_is_used_though_the_other_is_louder(tmp_path, written, channel):
    samples = noise(channels=2)
    samples[:, channel] /= 10
    build(tmp_path, {"a.wav": samples, "a.ctm": ctm(WORDS, written)})
    assert read(tmp_path).utterances[0].channel == channel
    assert read(tmp_path, channel=2 - channel).utterances[0].channel == 1 - channel


def test_a_second_master_label_file_of_the_same_speech_is_named(tmp_path):
    files = {
        f"{n}.mlf": f'#!MLF!#\n"*/a.lab"\n{word}\n.\n' for n, word in enumerate(["pat", "bee"])
    }
    corpus = read(build(tmp_path, files | {"a.wav": 1}))
    assert corpus.said == {"a": "pat"}
    assert corpus.problems.startswith("1.mlf warning its labels of a.wav are not read")


def test_a_word_that_maus_skipped_is_named(tmp_path):
    par = "SAM: 16000\nORT: 0 Pa\nORT: 1 Bau\nMAU: 0 1599 0 p\nMAU: 1600 1599 0 a:\n"
    assert read(build(tmp_path, {"a.wav": 1, "a.par": par})).problems.endswith("no tokens: Bau")


def test_a_second_ctm_of_the_same_speech_is_named(tmp_path):
    corpus = read(build(tmp_path, {"a.wav": 1, "x.ctm": ctm(WORDS), "y.ctm": ctm(WORDS[:1] * 2)}))
    assert corpus.said == {"a": "pat bee"}
    assert corpus.problems.startswith("y.ctm warning its labels of a are not read")


@pytest.mark.parametrize(
    ("text", "language", "phones"),
    [
        ("Q a p @ 6", "de", "ʔ a p ə ɐ"),
        ("k Q t @ n", "en-gb", "k ɒ t ə n"),
        ("t H O: k H @", "en", "t ɔː k ə"),
        ("p H i Z", "fr", "p ɥ i ʒ"),
        ("f a tt O ttS a", "it", "f a tː ɔ tʃː a"),
        ("p_h a3 N", "yue", "pʰ a³ ŋ"),
        ("b̤ a bʰ a bh a d̪̤", "hi", "bʱ a bʱ a bʱ a d̪ʱ"),
    ],
)
def test_the_habits_of_a_languages_databases(tmp_path, text, language, phones):
    corpus = one_word(tmp_path, text, language=language)
    assert labels(corpus.utterances[0].phones) == phones
    assert "unknown" not in corpus.problems


def test_aspiration_is_part_of_its_stop(tmp_path):
    assert one_word(tmp_path, "t H O:").utterances[0].phones[0] == Segment("t", 0, 0.2)


@pytest.mark.parametrize(
    "entries",
    [
        "ตา\tt aː 0\nทาน\ttʰ aː n 3\n",
        "ตา\tt aː0\nทาน\ttʰ aː3 n\n",
        "ตา\tt a: 0\nทาน\tt_h a: n 3\n",
        "ตา\ttaː0\nทาน\ttʰaːn3\n",
    ],
)
def test_a_lexicons_tone_digits_are_tones(tmp_path, entries):
    lexicon = Lexicon("th", build(tmp_path, {"words": entries}) / "words")
    assert [spelt(lexicon.pronounce(w)) for w in ("ตา", "ทาน")] == [["t aː⁰"], ["tʰ aː³ n"]]


def test_the_spoken_dutch_corpus_has_marks_and_noises(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.ort": {"N01001": [Segment("ben*d ggg xxx.", 0.1, 0.9)]}})
    (utterance,) = read(tmp_path, language="nl").utterances
    assert [spelt(word) for word in utterance.pronunciations] == [["b ɛ n"], ["spn"], ["spn"]]
