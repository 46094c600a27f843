"""Vowels, fricatives and closures, against planted values."""

from dataclasses import replace

import numpy as np
import pandas as pd
import parselmouth
import pytest
import soundfile
from scipy import stats

from cuetrade.audio import resample
from cuetrade.cues import status
from cuetrade.cues.cue import kind_of
from cuetrade.cues.poles import prediction_poles
from cuetrade.errors import CuetradeError
from cuetrade.records import Segment
from planted_phones import PAUSE_S, Speech, measure, rows

EVERY_KIND = [{"name": p, "phones": [p]} for p in ("t", "d", "tʃ", "s", "z", "a", "n", "l")]


def hiss(hz):
    return stats.norm.pdf(hz, 5500, 900)


def at_rate(utterance, *rates):
    samples, rate = soundfile.read(utterance.audio, dtype="float32")
    for new_rate in rates:
        samples, rate = resample(samples, rate, new_rate), new_rate
    soundfile.write(utterance.audio, samples, rate)
    return replace(utterance, sample_rate=rate)


@pytest.mark.parametrize(("f0_hz", "scale"), [(105, 1), (200, 1.17), (250, 1.3)])
@pytest.mark.parametrize("lowest_hz", [(320, 2200, 2900), (700, 1150, 2500), (450, 1300, 1700)])
def test_a_vowel_is_measured_without_knowing_the_voice(tmp_path, f0_hz, scale, lowest_hz):
    formants_hz = scale * np.array([*lowest_hz, 3500, 4500])
    speech = Speech(f0_hz=f0_hz).fricative("s", 0.1, hiss).vowel("a", 0.16, formants_hz)
    others = [Speech(f0_hz=f0_hz).vowel("ə", 0.5, scale * np.arange(500, 5000, 1000))] * 2
    utterances = [
        each.utterance(tmp_path / f"{n}.wav", 0.03)
        for n, each in enumerate([speech.stop("t", 0.1), *others])
    ]
    vowel, *_ = rows(utterances, categories="vowels")
    assert (vowel.category, vowel.status) == ("a", status.MEASURED)
    assert vowel.duration_ms == pytest.approx(160, abs=10)
    assert vowel.f0_hz == pytest.approx(f0_hz, rel=0.02)
    # A high voice samples the spectrum sparsely, so no method does better than a part of f0.
    found_hz = vowel.f1_hz, vowel.f2_hz, vowel.f3_hz
    assert found_hz == pytest.approx(formants_hz[:3], abs=f0_hz / 3, rel=0.025)


def test_tracks_follow_a_diphthong_and_agree_with_praat_on_intensity(tmp_path):
    speech = Speech().vowel("aɪ", 0.15, (700, 1200, 2500, 3500, 4500))
    speech.vowel("", 0.15, (350, 2100, 2700, 3500, 4500))
    speech.phones = [Segment("aɪ", PAUSE_S, PAUSE_S + 0.3)]
    *_, tables = measure([speech.utterance(path := tmp_path / "a.wav")], categories="vowels")
    vowel, tracks = tables["tokens"].iloc[0], tables["tracks"]
    ends = vowel[["f1_20pct_hz", "f2_20pct_hz", "f1_80pct_hz", "f2_80pct_hz"]]
    assert ends.tolist() == pytest.approx([700, 1200, 350, 2100], abs=30)
    assert set(tracks.token) == {vowel.token}
    assert np.diff(tracks.time_s) == pytest.approx(0.01, abs=2e-4)
    assert tracks.time_s.iloc[[0, -1]].tolist() == pytest.approx([0.3, 0.6], abs=0.015)
    frame, intensity = tracks.iloc[7], parselmouth.Sound(str(path)).to_intensity()
    assert frame.intensity_db == pytest.approx(intensity.get_value(frame.time_s), abs=1)


def test_the_compiled_poles_are_numpys_roots():
    signals = np.random.default_rng(0).standard_normal((40, 60)).cumsum(axis=1)
    lags = np.array([np.correlate(each, each, "full")[59:72] for each in signals])
    for own, poles in zip(lags, prediction_poles(lags), strict=True):
        matrix = own[np.abs(np.subtract.outer(range(12), range(12)))]
        roots = np.roots([1, *-np.linalg.solve(matrix, own[1:])])
        assert np.abs(roots[:, None] - poles).min(axis=1).max() < 1e-4


@pytest.mark.parametrize("rate", [32_000, 44_100, 48_000])
@pytest.mark.parametrize("planted", [stats.norm(9000, 1500), stats.gamma(8, 1500, 400)])
def test_a_fricatives_moments_are_those_planted(tmp_path, rate, planted):
    words = [
        Speech(rate, seed=n).fricative("s", 0.2, planted.pdf).vowel("a", 0.2) for n in range(6)
    ]
    utterances = [word.utterance(tmp_path / f"{n}.wav", 0.03) for n, word in enumerate(words)]
    found = pd.DataFrame(rows(utterances, categories="fricatives")).mean(numeric_only=True)
    mean, variance, skewness, kurtosis = planted.stats("mvsk")
    assert (found.cog_hz, found.spread_hz) == pytest.approx((mean, variance**0.5), abs=50)
    assert (found.skewness, found["kurtosis"]) == pytest.approx((skewness, kurtosis), abs=0.2)
    assert found.peak_hz == pytest.approx(planted.pdf(np.arange(16_000)).argmax(), abs=500)
    assert found.duration_ms == pytest.approx(200, abs=10)
    assert found.frication_voicing < 0.1
    vowel = words[0].samples[-round(0.2 * rate) :]
    assert found.relative_intensity_db == pytest.approx(20 * np.log10(0.03 / vowel.std()), abs=1.5)


@pytest.mark.parametrize("rates", [[8000], [8000, 44_100]])
def test_telephone_speech_has_a_reason_in_place_of_moments(tmp_path, rates):
    speech = Speech().fricative("ʃ", 0.15, np.ones_like).vowel("a", 0.3)
    utterance = at_rate(speech.utterance(tmp_path / "a.wav"), *rates)
    (token,) = rows([utterance], categories="fricatives")
    assert np.isnan([token.cog_hz, token.peak_hz]).all()
    assert "band ends at 4 kHz" in token.missing
    assert token.duration_ms == pytest.approx(150, abs=10)


@pytest.mark.parametrize("share", [0, 0.5, 1])
@pytest.mark.parametrize("position", ["medial", "final"])
def test_a_closure_its_voicing_and_the_vowel_before(tmp_path, position, share):
    speech = Speech().fricative("s", 0.1, hiss).vowel("a", 0.15).stop("d", 0.1, share, 0.025)
    speech = speech.vowel("a", 0.15) if position == "medial" else speech
    (stop,) = rows([speech.utterance(tmp_path / "a.wav", 0.025)], position=position)
    assert stop.status in (status.MEASURED, status.CARRIED_OVER)
    assert (stop.closure_ms, stop.preceding_vowel_ms) == pytest.approx((100, 150), abs=8)
    assert stop.closure_voicing == pytest.approx(share, abs=0.15)
    assert stop.duration_ms == pytest.approx(125, abs=20)


def test_an_unreleased_stop_has_what_can_be_measured_and_a_reason_for_the_rest(tmp_path):
    speech = Speech().vowel("a", 0.2).stop("t", 0.08)
    (stop,) = rows([speech.utterance(tmp_path / "a.wav")], position="final")
    assert stop.status == status.UNRELEASED
    assert (stop.preceding_vowel_ms, stop.f1_offset_hz) == pytest.approx((200, 500), rel=0.05)
    assert "closure_ms: no sound marks the closure's end" in stop.missing


def test_an_elided_stop_is_not_an_unreleased_one(tmp_path):
    speech = Speech().vowel("a", 0.2).stop("d", 0.008).fricative("s", 0.1, hiss)
    speech.vowel("a", 0.2).stop("t", 0.08).fricative("s", 0.1, hiss)
    elided, unreleased = rows([speech.utterance(tmp_path / "a.wav")], position="any")
    assert (elided.status, unreleased.status) == (status.TOO_SHORT, status.UNRELEASED)


@pytest.mark.parametrize("rate", [8000, 16_000])
@pytest.mark.parametrize("aligned_s", [0.005, 0.08, 0.25])
def test_a_last_fricative_has_its_whole_length_or_none(tmp_path, rate, aligned_s):
    speech = Speech().vowel("a", 0.2).fricative("s", 0.25, np.ones_like)
    utterance = at_rate(speech.utterance(tmp_path / "a.wav"), rate)
    vowel, last = utterance.phones
    cut = replace(utterance, phones=(vowel, last._replace(end_s=last.start_s + aligned_s)))
    whole, found = rows([utterance, replace(cut, id="cut")], categories="fricatives")
    assert whole.duration_ms == pytest.approx(250, abs=10)
    assert found.status == (status.MEASURED if aligned_s == 0.25 else status.UNCLEAR_EDGE)
    assert np.isnan(found.duration_ms) == (aligned_s < 0.25)


def test_a_faint_last_fricative_keeps_the_end_that_a_person_marked(tmp_path):
    speech = Speech().vowel("a", 0.2).fricative("f", 0.15, np.ones_like)
    speech.samples[-2400:] /= 150  # twice the amplitude of the room's noise
    utterance = replace(speech.utterance(tmp_path / "a.wav"), times_given=True)
    (token,) = rows([utterance], categories="fricatives")
    assert token.duration_ms == pytest.approx(150, abs=15)


def test_burst_and_voice_quality_are_measured_only_where_they_are_needed(tmp_path):
    speech = Speech(44_100).stop("t", 0.08, release_s=0.05).vowel("a", 0.2)
    utterances = [speech.utterance(tmp_path / "a.wav")]
    assert not {"h1_h2_db", "burst_cog_hz"} & set(rows(utterances)[0]._fields)
    (stop,) = rows(utterances, extra="h1_h2_db")
    (of_place,) = rows(utterances, categories=[{"name": p, "phones": p} for p in "tk"])
    assert of_place.burst_cog_hz == pytest.approx((500 + 22_050) / 2, rel=0.1)  # white noise
    period = round(44_100 / 120)
    harmonics = np.abs(np.fft.rfft(speech.samples[-period:]))
    assert stop.h1_h2_db == pytest.approx(20 * np.log10(harmonics[1] / harmonics[2]), abs=1.5)


@pytest.mark.parametrize("level", [0, 0.003])
def test_labels_on_silence_give_no_values(tmp_path, level):
    utterance = Speech().vowel("s", 0.1).vowel("a", 0.2).utterance(path := tmp_path / "a.wav")
    soundfile.write(path, np.random.default_rng(0).normal(0, level, 16_000), 16_000)
    with pytest.raises(CuetradeError, match="the tokens are 2 no_sound"):
        rows([utterance], categories=EVERY_KIND)


def test_any_labels_on_any_sound_give_ordered_landmarks_and_a_value_or_a_reason(tmp_path):
    rng, utterances = np.random.default_rng(0), []
    speech = Speech().vowel("a", 0.3).fricative("s", 0.2, hiss).stop("t", 0.1, 0.5, 0.03)
    spoken = speech.vowel("a", 0.4).utterance(tmp_path / "a.wav")
    for number in range(48):
        times_s = np.cumsum([rng.choice([0, 0.3, 1.2]), *10 ** rng.uniform(-3, -0.5, 8)])
        labels = rng.choice([*"tdszaaanlʔ", "tʃ", "spn", ""], 8).tolist()
        phones = map(Segment, labels, times_s.tolist(), times_s[1:].tolist())
        phones = [phone for phone in phones if phone.label and phone.end_s < spoken.end_s]
        utterances.append(replace(spoken, id=str(number), words=(), phones=tuple(phones)))
    measurer, tokens, _ = measure(utterances, categories=EVERY_KIND)
    assert len(tokens) == sum(p.label not in ("spn", "ʔ") for u in utterances for p in u.phones)
    usable = [token for token in tokens if token.measurement.status in status.USABLE]
    assert len(usable) > 100
    for token in usable:
        found = token.measurement
        needed = {cue.name for cue in measurer.cues if kind_of(token.candidate.phone) in cue.kinds}
        assert needed == found.cues.keys() ^ found.missing.keys()
        assert all(
            value > 0
            for name, value in found.cues.items()
            if name.endswith("_ms") and name != "vot_ms"
        ), token
        assert 0 <= found.confidence <= 1


@pytest.mark.parametrize("late_s", [0.08, 0.17])
@pytest.mark.parametrize("consonant", ["t", "s"])
def test_a_vowel_keeps_the_part_that_was_aligned_with_a_voiceless_sound(
    tmp_path, consonant, late_s
):
    speech = (
        Speech().stop("t", 0.02, 0, 0.08)
        if consonant == "t"
        else Speech().fricative("s", 0.1, hiss)
    )
    utterance = speech.vowel("u", 0.35).stop("t", 0.1).utterance(tmp_path / "a.wav")
    first, vowel, last = utterance.phones
    late_s += vowel.start_s
    phones = first._replace(end_s=late_s), vowel._replace(start_s=late_s), last
    [row] = rows([replace(utterance, phones=phones)], categories="vowels")
    assert row.duration_ms == pytest.approx(350, abs=10)


def test_a_category_without_tokens_and_a_cue_of_other_sounds_are_named(tmp_path, caplog):
    utterance = Speech().fricative("s", 0.1, hiss).vowel("a", 0.2).utterance(tmp_path / "a.wav")
    categories = [{"name": "alveolar", "phones": "s"}, {"name": "postalveolar", "phones": "sh"}]
    rows([utterance], categories=categories, extra=["cog_hz", "h1_h2_db"])
    category, cue = (each.message for each in caplog.records if each.levelname == "WARNING")
    assert category.startswith("The category postalveolar has no token")
    assert cue.startswith("cues.extra names h1_h2_db")


def test_a_phone_in_two_categories_is_refused_without_quoting_the_section():
    with pytest.raises(CuetradeError, match=r"more than one of the categories has i$"):
        rows([], categories=[{"name": name, "phones": "i"} for name in ("tense", "lax")])


def test_a_stop_between_a_pause_and_a_consonant_has_its_burst(tmp_path):
    speech = Speech().stop("t", 0.005, release_s=0.07).vowel("w", 0.06).vowel("a", 0.2)
    [stop] = rows([speech.utterance(tmp_path / "a.wav")], categories="stops", position="any")
    assert stop.status == status.MEASURED
    assert stop.burst_s == pytest.approx(PAUSE_S + 0.005, abs=0.003)
