"""What `check` says about pronunciations, and about the contrast."""

import pytest

from corpus_builders import build, read
from cuetrade.corpus.check.doubts import doubts
from cuetrade.settings.study import load_study


def contrast(position="initial", **phones):
    categories = [{"name": name, "phones": listed} for name, listed in phones.items()]
    cues = {"position": position} | ({"categories": categories} if categories else {})
    return load_study({"cues": cues}).cues


def warnings(tmp_path, text, language, cues, lexicon=None):
    build(tmp_path, {"corpus/a.wav": 1, "corpus/a.txt": text, "words": lexicon or ""})
    found = read(tmp_path / "corpus", language=language, lexicon=lexicon and tmp_path / "words")
    return "\n".join(doubts(found.findings, cues))


def test_a_category_that_pools_what_the_language_contrasts(tmp_path):
    text = "पल फल बल भल"
    found = warnings(tmp_path, text, "hi", contrast())
    assert "voiceless pools stops that hi contrasts: p (1), pʰ (1)" in found
    assert "voiced pools stops that hi contrasts: b (1), bʱ (1)" in found
    four = contrast(plain="p", aspirated="pʰ", voiced="b", breathy="b̤")
    assert not warnings(tmp_path, text, "hi", four)
    assert "p (1), pʰ (1), p͈ (1)" in warnings(tmp_path, "발 팔 빨", "ko", contrast())


def test_allophones_are_neither_pooled_nor_missed(tmp_path):
    english = "pin\tpʰ ɪ n\npotato\tp ə t eɪ t oʊ\nten\tʈ ɛ n\nday\tɖ eɪ\nkey\tcʰ iː\n"
    assert not warnings(tmp_path, "pin potato ten day key", "en", contrast(), english)
    assert contrast().category_of("ʈʲ", "en") == "voiceless"
    korean = contrast(lenis="k", aspirated="kʰ", tense="k͈")
    assert [korean.category_of(stop, "ko") for stop in ("c", "cʰ", "c͈")] == [
        *("lenis", "aspirated", "tense")
    ]
    assert contrast().category_of("ʈ", "hi") is None


def test_the_stops_that_no_category_takes_are_counted_where_tokens_are_sought(tmp_path):
    assert "no category takes 3 of the stops: ʈ (2), ɖ (1)" in warnings(
        tmp_path, "पल टल टाल डल", "hi", contrast()
    )
    labials = {"voiced": "b", "voiceless": "p"}
    assert not warnings(tmp_path, "baker", "en", contrast(**labials))
    assert "k (1)" in warnings(tmp_path, "baker", "en", contrast("medial", **labials))
    assert not warnings(tmp_path, "bucks", "en", contrast("final", **labials))
    assert "k (1)" in warnings(tmp_path, "bucks", "en", contrast("any", **labials))
    assert not warnings(tmp_path, "key", "en", load_study({"cues": {"categories": "vowels"}}).cues)


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("電車 ばん", "ja", "電車 (1); is corpus.language really ja?"),
        ("bee привет", "en-gb", "Latin"),
    ],
)
def test_words_without_a_pronunciation_are_named(tmp_path, text, language, cause):
    assert cause in warnings(tmp_path, text, language, contrast())


def test_a_refused_voice_asks_for_a_lexicon(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.txt": "ตา ทา"})
    assert "list the words in corpus.lexicon" in read(tmp_path, language="th").problems


def test_speakers_that_may_be_one_person_are_named(tmp_path):
    names = ("01", "1", "10", "S02", "s2", "s20", "s200")
    files = {f"{n}/a.{end}": text for n in names for end, text in (("wav", 0.2), ("txt", "a"))}
    found = read(build(tmp_path, files), speaker_languages={"01": "nl", "1": "de", "010": "fr"})
    (doubt,) = doubts(found.findings)
    assert "kept apart: 01 and 1; S02 and s2; if" in doubt
    assert [u.language for u in found.utterances[:3]] == ["nl", "de", "fr"]
