"""The shipped classifiers, and how they tell the speech that they learned from."""

import io

import numpy as np
import pytest
import soundfile

from cuetrade.articulation.shipped import ShippedClassifiers, fingerprint, shipped_classifiers
from cuetrade.audio import resample
from cuetrade.frontend import SAMPLE_RATE, classifier_inputs
from cuetrade.locations import resource
from cuetrade.phones.features import VALUES

SHIPPED = shipped_classifiers()


def recordings(folder, pattern, count=20):
    paths = sorted(folder.glob(pattern))[:count]
    return [resample(*soundfile.read(path, dtype="float32"), SAMPLE_RATE) for path in paths]


def cepstra_of(speech):
    return [inputs.cepstra for inputs in classifier_inputs(speech)]


def quiet_mp3(samples):
    file = io.BytesIO()
    soundfile.write(file, resample(samples / 4, SAMPLE_RATE, 44_100), 44_100, format="MP3")
    file.seek(0)
    return resample(*soundfile.read(file, dtype="float32"), SAMPLE_RATE)


def test_they_tell_silence_a_vowel_and_a_fricative_apart():
    speech = recordings(resource("demo"), "john/*.opus")
    estimates = np.concatenate(list(map(SHIPPED.network.estimate, cepstra_of(speech))))
    frames = np.concatenate([samples[: len(samples) // 160 * 160] for samples in speech])
    frames = frames.reshape(-1, 160)
    power = (frames**2).mean(axis=1)
    crossings = np.diff(np.signbit(frames), axis=1).mean(axis=1)
    for value, shown in {
        "silence": power < np.quantile(power, 0.05),
        "vowel": power > np.quantile(power, 0.9),
        "fricative": (crossings > 0.5) & (power > np.quantile(power, 0.3)),
    }.items():
        assert VALUES[estimates[shown, :8].mean(axis=0).argmax()] == ("manner", value)


@pytest.mark.slow
def test_a_recording_is_known_as_a_quiet_mp3_and_others_are_not():
    speech = recordings(resource("demo"), "john/*.opus", 40)
    first = cepstra_of(speech[:10])
    known = ShippedClassifiers(
        SHIPPED.network, np.array(list(map(len, first))), np.array(list(map(fingerprint, first)))
    )
    found = list(map(known.knows, cepstra_of(map(quiet_mp3, speech))))
    assert found == [True] * 10 + [False] * 30
    assert not known.knows(first[0][:0])


@pytest.mark.parametrize(
    ("pattern", "known"),
    [("librispeech/26/*.flac", True), ("nathalie-nl/wavs/*", True), ("an4/wav/*/*/*.wav", False)],
)
def test_they_know_their_own_corpora_and_not_an4(data, pattern, known):
    assert set(map(SHIPPED.knows, cepstra_of(recordings(data / "corpora", pattern)))) == {known}
