import librosa
import numpy as np
import pytest
from scipy import fft, signal

from cuetrade import frontend
from cuetrade.alignment import analysis
from cuetrade.audio import resample
from cuetrade.experiments.recognizer.frames import speech_frames
from cuetrade.records import Segment, Utterance
from cuetrade.spectrogram import framed, power_spectra


def noise(seconds, seed=0):
    return np.random.default_rng(seed).normal(0, 0.1, int(16000 * seconds)).astype(np.float32)


def mfcc(samples):
    return frontend.cepstra(frontend.log_mel(samples))


def test_mfccs_and_deltas_agree_with_scipy_across_blocks():
    samples = noise(22)
    emphasised = np.pad(signal.lfilter([1, -0.97], 1, samples), 120)
    window = np.hamming(400)
    stft = signal.ShortTimeFFT(window, hop=160, fs=16000, mfft=512)
    edges_hz = np.geomspace(700 + 60, 700 + 7600, 42) - 700  # equal steps on HTK's mel scale
    bank = np.array([np.interp(stft.f, edges_hz[i : i + 3], (0, 1, 0)) for i in range(40)])
    power = (bank @ stft.spectrogram(emphasised, p0=0, p1=2200, k_offset=200)).T
    static = fft.dct(np.log(power + 1e-6 * power.mean()), norm="ortho")[:, :13]
    expected = np.hstack([static, signal.savgol_filter(static, 5, 1, deriv=1, axis=0)])
    np.testing.assert_allclose(mfcc(samples)[5:-5, :26], expected[5:-5], atol=0.01)


@pytest.mark.parametrize(("window_s", "step_s"), [(0.025, 0.01), (0.015, 0.005)])
def test_a_click_is_loudest_in_the_frame_that_holds_it(window_s, step_s):
    samples = np.zeros(16000, np.float32)
    samples[round(30.5 * step_s * 16000)] = 1
    loudness = frontend.log_mel(samples, window_s=window_s, step_s=step_s).mean(axis=1)
    assert loudness.argmax() == 30
    assert loudness[29] == pytest.approx(loudness[31], abs=0.3)


@pytest.mark.parametrize(
    "samples",
    [np.zeros(8000), noise(0.011), noise(0.001), noise(0), resample(noise(1), 8000, 16000)],
)
def test_silent_short_and_narrow_audio_gives_finite_frames(samples):
    (frames,) = frontend.normalise([mfcc(samples)])
    assert (frames.shape, frames.dtype) == ((len(samples) // 160, 39), np.float32)
    assert np.isfinite(frames).all()


def test_gain_changes_nothing_even_beside_digital_silence():
    samples = np.pad(noise(1), 4000)
    loud, quiet = (frontend.normalise([mfcc(samples * gain)])[0] for gain in (1, 0.001))
    np.testing.assert_allclose(loud, quiet, atol=0.01)


def test_test_speech_does_not_reach_training_frames():
    splits = {"a": "train", "b": "dev", "c": "test"}
    utterances = [Utterance(i, i, i, "ann", 0, 1, 1, 16000, split=s) for i, s in splits.items()]
    samples = {id_: noise(1, seed) * 3**seed for seed, id_ in enumerate(splits)}
    normalised = speech_frames(utterances, lambda utterance: samples[utterance.id]).cepstra
    together = np.vstack([normalised["a"], normalised["b"]])
    np.testing.assert_allclose(together.mean(axis=0), 0, atol=1e-4)
    np.testing.assert_allclose(together.std(axis=0), 1, atol=1e-3)
    assert normalised["a"][:, 0].mean() < -0.9


def test_a_frame_takes_the_segment_at_its_centre():
    segments = [Segment("a", 2.014, 2.036), Segment("b", 2.036, 2.05), Segment("c", 2.06, 9)]
    assert frontend.frame_labels(segments, 2.0, 8).tolist() == [-1, 0, 0, 0, 1, -1, 2, 2]
    assert frontend.frame_labels([], 0, 2).tolist() == [-1, -1]


def test_the_frames_agree_with_librosas():
    samples = noise(3)
    spectra = frontend.log_mel(samples)
    static = librosa.feature.mfcc(S=spectra.T, n_mfcc=13)
    slopes = librosa.feature.delta(static, width=5, mode="nearest")
    expected = np.vstack([static, slopes, librosa.feature.delta(slopes, width=5, mode="nearest")])
    np.testing.assert_allclose(frontend.cepstra(spectra), expected.T, atol=1e-4)


def test_the_aligners_shipped_filters_are_librosas():
    built = frontend.mel_filters(analysis.WINDOW_S, analysis.BANDS)
    np.testing.assert_allclose(analysis.shipped_filters(), built, atol=1e-6)


@pytest.mark.parametrize(("length", "hop", "size"), [(128, 16, 0), (400, 160, 512), (9000, 1, 0)])
def test_power_spectra_agree_with_double_precision(length, hop, size):
    samples, window = noise(0.5), np.hanning(length).astype(np.float32)
    frames = [samples[n : n + length] for n in range(0, len(samples) - length + 1, hop)]
    tapered = np.reshape(frames, (-1, length)) * window.astype(float)
    expected = np.abs(fft.rfft(tapered, size or length)) ** 2
    found = power_spectra(framed(samples, length, hop), window, size)
    np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-5)
