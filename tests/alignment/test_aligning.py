import csv
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile

from cuetrade.alignment.aligning import align, shipped_model, train
from cuetrade.alignment.analysis import analyse, spectrum
from cuetrade.alignment.assembling import TOO_SHORT
from cuetrade.alignment.graphs import Speller
from cuetrade.alignment.model import AlignerModel
from cuetrade.alignment.search import segment_all
from cuetrade.audio import resample
from cuetrade.corpus.lexicon import pronounce
from cuetrade.corpus.text import words_of
from cuetrade.frontend import utterance_samples
from cuetrade.locations import resource
from cuetrade.phones.ipa import UNPRONOUNCED
from cuetrade.records import Phone, Segment, Utterance
from cuetrade.storage.arrays import read_model, write_model

pytestmark = pytest.mark.slow


def utterances_of(spoken):
    """From each audio file's words."""
    vocabulary = {word for words in spoken.values() for word in words}
    lexicon = pronounce(vocabulary, language="en", lexicon=None, phone_set="ipa")
    return [
        Utterance(
            *(str(audio),) * 3,
            speaker=audio.parent.name,
            start_s=0.0,
            end_s=(info := soundfile.info(audio)).duration,
            recording_s=info.duration,
            sample_rate=info.samplerate,
            transcript=tuple(words),
            pronunciations=tuple(lexicon[word] for word in words),
        )
        for audio, words in spoken.items()
    ]


@pytest.fixture(scope="module")
def demo():
    with resource("demo/metadata.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["speaker"] == "john"][:40]
    return utterances_of({resource("demo") / r["file"]: words_of(r["text"], "en") for r in rows})


@pytest.fixture(scope="module")
def model(demo):
    return train(demo)


@pytest.fixture(scope="module")
def aligned(model, demo):
    return align(model, demo)


def times_s(*utterances):
    return np.array([(word.start_s, word.end_s) for u in utterances for word in u.words])


def with_audio(utterance, path, samples, rate=16000):
    soundfile.write(path, resample(samples.astype(np.float32), 16000, rate), rate)
    seconds = len(samples) / 16000
    return replace(utterance, audio=str(path), sample_rate=rate, end_s=seconds, recording_s=seconds)


def test_phones_spell_the_words_in_order(aligned):
    for utterance in aligned:
        assert all(verdict.matched for verdict in utterance.verdicts)
        assert tuple(word.label for word in utterance.words) == utterance.transcript
        edges_s = [time for phone in utterance.phones for time in (phone.start_s, phone.end_s)]
        assert all(a <= b for a, b in pairwise([0, *edges_s, utterance.end_s]))
        for word, pronunciations in zip(utterance.words, utterance.pronunciations, strict=True):
            inside = [p for p in utterance.phones if word.start_s <= p.start_s < word.end_s]
            assert tuple(Phone(p.label, p.stress) for p in inside) in pronunciations
            assert all(phone.end_s > phone.start_s for phone in inside)


@pytest.mark.parametrize("untranscribed", [0, 7])
def test_minutes_with_digital_silence_align_like_their_parts(
    model, aligned, tmp_path, untranscribed
):
    parts = [np.pad(utterance_samples(u), (0, 16000 * (n % 4 == 3))) for n, u in enumerate(aligned)]
    told = [*range(10), *range(10 + untranscribed, len(aligned))]
    # Backwards, since the demo's sentences repeat each other's words.
    parts = [part if n in told else part[::-1] for n, part in enumerate(parts)]
    joined = replace(
        with_audio(aligned[0], tmp_path / "long.wav", np.concatenate(parts)),
        transcript=sum((aligned[n].transcript for n in told), ()),
        pronunciations=sum((aligned[n].pronunciations for n in told), ()),
        words=(),
        phones=(),
    )
    offsets_s = np.cumsum([0, *map(len, parts[:-1])]) / 16000
    expected = np.vstack([times_s(aligned[n]) + offsets_s[n] for n in told])
    errors_s = abs(times_s(*align(model, [joined])) - expected)
    assert (errors_s < 0.02).mean() > 0.85
    assert (errors_s > 0.3).mean() == 0


def test_times_count_from_the_start_of_the_recording(model, demo, tmp_path):
    late = with_audio(demo[0], tmp_path / "a.wav", np.pad(utterance_samples(demo[0]), (48000, 0)))
    shifted = times_s(*align(model, [replace(late, start_s=3.0)])) - 3
    np.testing.assert_allclose(shifted, times_s(*align(model, demo[:1])), atol=0.005)


def test_telephone_speech_gets_nearly_the_same_times(demo, aligned, tmp_path):
    narrow = [
        with_audio(u, tmp_path / f"{n}.wav", utterance_samples(u), 8000) for n, u in enumerate(demo)
    ]
    assert (abs(times_s(*align(train(narrow), narrow)) - times_s(*aligned)) < 0.02).mean() > 0.8


def test_wrong_transcripts_are_flagged_and_teach_nothing(demo):
    def first_four_say(text):
        return utterances_of({Path(u.audio): text.split() for u in demo[:4]}) + demo[4:]

    corpus = first_four_say("she sells fresh fish")
    trained = train(corpus)
    matched = [{verdict.matched for verdict in u.verdicts} for u in align(trained, corpus)]
    assert matched == [{False}] * 4 + [{True}] * 36
    other = train(first_four_say("few shops sell shoes"))
    np.testing.assert_allclose(trained.means, other.means)


def test_unknown_words_and_new_phones_keep_their_places(model, demo, aligned):
    respelt = {"t": "t̪ʰ", "i": "iː", "d": "ɖ", "ɹ": "ɻ", "aɪ": "ɑe", "ə": "☃"}

    def foreign(word):
        return tuple(tuple(Phone(respelt.get(p.symbol, p.symbol)) for p in ps) for ps in word)

    odd = [
        replace(
            u,
            pronunciations=tuple(
                UNPRONOUNCED if place == 2 else foreign(word)
                for place, word in enumerate(u.pronunciations)
            ),
        )
        for u in demo
    ]
    found = align(model, odd)
    assert np.mean([verdict.matched for u in found for verdict in u.verdicts]) > 0.97
    assert (abs(times_s(*found) - times_s(*aligned)) < 0.04).mean() > 0.8
    assert {"spn", "t̪ʰ", "☃"} <= {phone.label for u in found for phone in u.phones}


def test_a_sound_and_its_repeat_share_their_time(model, demo, aligned):
    """The search alone gives one of them its minimum, however long the sound is."""
    index, place, phones = max(
        ((i, n, [p for p in u.phones if w.start_s <= p.start_s < w.end_s])
         for i, u in enumerate(aligned) for n, w in enumerate(u.words)),
        key=lambda found: max((p.end_s - p.start_s for p in found[2] if p.label == "i"), default=0),
    )  # fmt: skip
    doubled = tuple(Phone(p.label, 1) for p in phones for _ in range(1 + (p.label == "i")))
    words = list(demo[index].pronunciations)
    words[place] = (doubled,)
    (found,) = align(model, [replace(demo[index], pronunciations=tuple(words))])
    (pair,) = [pair for pair in pairwise(found.phones) if pair[0].label == pair[1].label == "i"]
    shorter, longer = sorted(phone.end_s - phone.start_s for phone in pair)
    assert longer < 3 * shorter


def test_a_first_voiceless_stop_starts_at_its_burst_and_a_later_one_keeps_its_closure(data):
    spoken, marked = {}, []
    for path in sorted(data.glob("corpora/timit-sample/dr[1357]*/*.phn")):
        words = path.with_suffix(".wrd").read_text().split()[2::3]
        spoken[path.with_suffix(".wav")] = words
        marked.append([line.split() for line in path.read_text().splitlines()])
    corpus, first_s, later_s = utterances_of(spoken), [], []
    for found, labels in zip(align(shipped_model(), corpus), marked, strict=True):
        starts_s = np.array([phone.start_s for phone in found.phones])
        if labels[1][2] in ("p", "t", "k"):
            first_s.append(starts_s[0] - int(labels[1][0]) / 16000)
        closures_s = [int(start) / 16000 for start, _, label in labels if label in ("pcl", "kcl")]
        later_s += [abs(starts_s - closure_s).min() for closure_s in closures_s]
    assert np.median(np.abs(first_s)) < 0.015
    assert np.median(later_s) < 0.01


@pytest.mark.parametrize("samples", [0, 100, 800, 40000])
def test_too_little_audio_or_only_silence_is_flagged(demo, tmp_path, samples):
    empty = [with_audio(demo[0], tmp_path / "empty.wav", np.zeros(samples))]
    (found,) = align(train(empty), empty)
    assert found.mismatched
    assert not found.phones
    assert found.problem
    assert (found.problem == TOO_SHORT) == (samples < 40000)


def test_given_times_are_kept_and_wordless_utterances_pass_through(demo):
    given = replace(demo[0], phones=(Segment("a", 0.1, 0.2),))
    wordless = replace(demo[1], transcript=(), pronunciations=())
    checked, same = align(train([given, wordless]), [given, wordless])
    assert (checked.phones, checked.times_given, same) == (given.phones, True, wordless)


def test_other_speakers_and_test_speech_change_nothing(model, demo):
    strange = (((Phone("ǃ"), Phone("ɯ")),),)
    others = [
        replace(demo[30], split="test", transcript=("x",), pronunciations=strange),
        replace(demo[31], speaker="other"),
    ]
    assert align(model, [*demo[:5], *others])[:5] == align(model, demo[:5])


def test_a_stored_model_aligns_the_same(model, demo, tmp_path):
    write_model(tmp_path / "model.npz", model.to_arrays())
    stored = AlignerModel.from_arrays(read_model(tmp_path / "model.npz"))
    assert align(stored, demo[:3]) == align(model, demo[:3])


def test_training_improves_the_fit(model, demo):
    sounds = analyse([spectrum(utterance_samples(utterance)) for utterance in demo])

    def mean_fit(model):
        spellings = list(map(Speller(model).spell, demo))
        return np.mean([found.fit for found in segment_all(model, spellings, sounds)])

    assert mean_fit(model) > mean_fit(shipped_model()) + 0.02


def timit_errors_s(data, speakers):
    labels = {
        path.with_suffix(".wav"): [line.split() for line in path.read_text().splitlines()]
        for path in sorted(data.glob(f"corpora/timit-sample/{speakers}/*.wrd"))
    }
    corpus = utterances_of({audio: [row[2] for row in rows] for audio, rows in labels.items()})
    manual_s = np.array([row[:2] for rows in labels.values() for row in rows], int) / 16000
    return abs(times_s(*align(train(corpus), corpus)) - manual_s)


def test_word_boundaries_are_nearer_to_timits_than_viters(data):
    errors_s = timit_errors_s(data, "*")
    assert (errors_s <= 0.01).mean() >= 0.6
    assert (errors_s <= 0.02).mean() > 0.76
    assert errors_s.mean() < 0.015


def test_two_speakers_are_corpus_enough(data):
    """Over all eight pairs: one has only about 350 boundaries, and pairs range from 73 to 81%."""
    errors_s = np.vstack([timit_errors_s(data, f"dr{region}-*") for region in range(1, 9)])
    assert (errors_s <= 0.02).mean() >= 0.75
