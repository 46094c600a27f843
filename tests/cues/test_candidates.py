from dataclasses import replace

import numpy as np
import pytest
import soundfile

from cuetrade.cues import status
from cuetrade.cues.candidates import Contrast, find_candidates
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.tables import token_table
from cuetrade.cues.token import Token
from cuetrade.cues.voices import Voice
from cuetrade.errors import CuetradeError
from cuetrade.phones.categories import closest_listed
from cuetrade.records import Phone, Segment, Utterance, Verdict
from cuetrade.settings.study import load_study
from cuetrade.storage.records import read_records, write_records
from stop_syllables import BURST_S, RATE, syllable

VOICING = Contrast(dict.fromkeys("bdɡ", "voiced") | dict.fromkeys("ptk", "voiceless"))


def spoken(*words):
    """Words as spaced phones of 0.1 s each. An empty word is a pause of 0.5 s."""
    timed, phones, now_s = [], [], 0.0
    for word in words:
        for symbol in word.split():
            phones.append(
                Segment(symbol, now_s, now_s := now_s + 0.1, 1 if symbol == "i" else None)
            )
        if word:
            timed.append(Segment(word.replace(" ", ""), phones[-len(word.split())].start_s, now_s))
        now_s += 0 if word else 0.5
    return Utterance(
        "u", "r", "", "s", 0, now_s, now_s, RATE, words=tuple(timed), phones=tuple(phones)
    )


def found(utterance, **changes):
    return [c[:3] for c in find_candidates(utterance, VOICING._replace(**changes))]


def test_position_and_vowels_choose_the_stops():
    utterance = spoken("pʰ a d i", "s t a", "b l a", "a k", "a", "ɡ iː")
    assert found(utterance) == [("pʰadi", "pʰ", "voiceless"), ("ɡiː", "ɡ", "voiced")]
    assert [phone for _, phone, _ in found(utterance, position="medial")] == ["d", "t"]
    assert [phone for _, phone, _ in found(utterance, position="any", vowels=["i"])] == ["d", "ɡ"]


@pytest.mark.parametrize(
    ("categories", "position", "phones"),
    [
        (VOICING.categories, "final", "d k"),
        (VOICING.categories, "any", "b d t k"),
        ("vowel", "any", "a˥ iː a a"),
        ("vowel", "final", "iː a"),
        ("vowel", "initial", "a"),
        ("fricative", "initial", "s"),
        ({"l": "l", "ʃ": "ʃ"}, "medial", "l ʃ"),
    ],
)
def test_any_phones_are_found_in_any_position(categories, position, phones):
    utterance = spoken("b l a˥ d", "s t iː", "a", "m a ʃ k")
    tokens = found(utterance, categories=categories, position=position)
    assert [phone for _, phone, _ in tokens] == phones.split()


def test_a_class_makes_a_category_of_each_phone_whatever_its_tone():
    tokens = found(spoken("a˥", "a˩", "aː"), categories="vowel")
    assert [category for *_, category in tokens] == ["a", "a", "aː"]


def test_a_final_stop_goes_by_the_vowel_before_it():
    (stop,) = find_candidates(spoken("i t", "a t", "i"), Contrast({"t": "t"}, "final", ["i"]))
    assert (stop.word, stop.stress, stop.before_vowel) == ("it", 1, False)


@pytest.mark.parametrize(("categories", "position"), [("Stops", "initial"), ("vowel", "any")])
def test_the_default_position_suits_the_kind_of_sound(categories, position):
    assert load_study({"cues": {"categories": categories}}).cues.word_position() == position


def test_a_stop_is_not_initial_where_the_word_before_took_its_first_sound():
    utterance = spoken("ð ɪ s", "k a l p")
    pronounced = [[tuple(map(Phone, word))] for word in ("ðɪs", "skalp")]
    assert found(replace(utterance, pronunciations=pronounced)) == []


@pytest.mark.parametrize(("second", "tokens"), [("tɛn", 1), ("ɛn", 0)])
def test_a_stop_across_a_word_boundary_is_initial_if_both_words_have_it(second, tokens):
    words = Segment("at", 0, 0.18), Segment(second, 0.18, 0.4)
    pronounced = [[tuple(map(Phone, word.label))] for word in words]
    assert (
        len(found(replace(spoken("a t", "ɛ n"), words=words, pronunciations=pronounced))) == tokens
    )


def test_context_stops_at_a_pause():
    first, second = find_candidates(spoken("a n", "b i t", "", "t a"), VOICING)
    assert first[5:9] == ("n", "i", "t", 1)
    assert second[5:9] == (None, "a", None, None)
    assert first.speech_rate_syl_per_s == pytest.approx(3 / 0.7, abs=0.01)


@pytest.mark.parametrize(
    ("symbol", "listed"), [("p", "p"), ("pʰʲ", "pʰ"), ("ph", "pʰ"), ("t̪ʰ", "t"), ("tʃ", None)]
)
def test_the_most_specific_listed_phone_wins(symbol, listed):
    assert closest_listed(symbol, ("p", "pʰ", "t")) == listed


def test_utterances_without_usable_times_still_have_rows():
    pronounced = ((tuple(map(Phone, "pa")),),)
    untimed = Utterance(
        "u", "r", "", "s", 0, 1, 1, RATE, transcript=("pa",), pronunciations=pronounced
    )
    for utterance, reason in [
        (untimed, status.UNALIGNED),
        (replace(spoken("p a"), verdicts=(Verdict(False),)), status.MISMATCHED),
    ]:
        (token,) = Measurer(VOICING).tokens_of(utterance, Voice())
        assert (token.candidate.word, token.measurement.status) == ("pa", reason)


def test_a_closure_labelled_as_a_pause_is_searched_and_a_cut_vowel_is_flagged(tmp_path):
    samples, start_s, end_s = syllable(-120)
    phones = Segment("b", BURST_S, start_s), Segment("a", start_s, end_s)
    tokens = []
    for length_s in (0.9, end_s - 0.02):
        soundfile.write(audio := str(tmp_path / "a.wav"), samples[: round(length_s * RATE)], RATE)
        utterance = Utterance(
            str(length_s), "r", audio, "s", 0, length_s, length_s, RATE, phones=phones
        )
        tokens += Measurer(VOICING).tokens_of(utterance, Voice())
    assert [token.measurement.status for token in tokens] == [status.MEASURED, status.CUT_OFF]
    assert [token.measurement.cues["vot_ms"] for token in tokens] == pytest.approx(
        [-120, -120], abs=6
    )
    write_records(tmp_path / "tokens.gz", tokens)
    np.testing.assert_equal(list(read_records(Token, tmp_path / "tokens.gz")), tokens)


@pytest.mark.parametrize(("language", "stops"), [("en-us", ["cʰ", "ɟ"]), ("cs", ["d̪"])])
def test_an_aligners_allophones_are_read_by_language(language, stops):
    tokens = found(replace(spoken("cʰ i", "ɟ i", "d̪ ə"), language=language))
    assert [phone for _, phone, _ in tokens] == stops


def test_an_utterances_own_columns_reach_the_table_under_free_names():
    columns = (("condition", "fast"), ("position", "left"))
    measurer, utterance = Measurer(VOICING), replace(spoken("p a"), verdicts=(Verdict(False),))
    utterances = replace(utterance, columns=columns), utterance
    tokens = [token for each in utterances for token in measurer.tokens_of(each, Voice())]
    table = token_table(tokens, measurer, {}).filter(regex="condition|position").fillna("")
    assert table.to_dict("list") == {
        "position": ["initial"] * 2,
        "condition": ["fast", ""],
        "recording_position": ["left", ""],
    }


def test_phones_may_be_typed_on_one_line():
    study = load_study({"cues": {"categories": [{"name": "lenis", "phones": "b, d g"}]}})
    assert study.cues.categories[0].phones == ["b", "d", "ɡ"]


@pytest.mark.parametrize(
    ("cues", "message"),
    [
        ({"categories": [{"name": "a", "phones": ["SH"]}]}, "not a phone"),
        ({"categories": [{"name": n, "phones": ["g"]} for n in "ab"]}, "more than one"),
        ({"categories": "sibilants"}, "one of vowels, fricatives, stops"),
        ({"extra": ["tilt"]}, "none of the cues"),
        ({"vowels": ["AA1"]}, "not a vowel"),
        ({"corrections": "results/mine"}, "outside results"),
    ],
)
def test_bad_settings_are_refused(cues, message):
    with pytest.raises(CuetradeError, match=message):
        load_study({"cues": cues})


def test_the_unread_rest_of_a_book_is_counted_word_by_word():
    read, unread = spoken("p a"), 30_000
    utterance = replace(
        read,
        words=(*read.words, *[Segment("ba", 0.2, 0.2)] * unread),
        pronunciations=(((Phone("b"), Phone("a")),),) * (1 + unread),
        verdicts=(Verdict(True), *[Verdict(False)] * unread),
    )
    assert found(utterance) == [("pa", "p", "voiceless"), *[("ba", "b", "voiced")] * unread]
