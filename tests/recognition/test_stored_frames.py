"""What `work/` keeps of the frames gives back what a recognizer computes from the audio."""

import numpy as np

from cuetrade.experiments.recognizer.frames import speech_frames
from cuetrade.frontend import classifier_inputs
from cuetrade.records import Utterance
from cuetrade.saved.frames import (
    read_cepstra,
    read_estimates,
    write_estimates,
    write_speech_frames,
)

RNG = np.random.default_rng(0)


def test_cepstra_follow_from_the_stored_spectra(tmp_path):
    lengths = {"a": 8000, "b": 100, "c": 16000}  # b is shorter than a frame
    samples = {i: RNG.normal(0, np.linspace(0.01, 0.1, n)).astype("f") for i, n in lengths.items()}
    utterances = [Utterance(i, i, i, "ann", 0, 1, 1, 16000) for i in lengths]
    write_speech_frames(tmp_path / "0.npy", speech_frames(utterances, lambda u: samples[u.id]))
    stored = read_cepstra(tmp_path / "0.npy")
    for id_, inputs in zip(lengths, classifier_inputs(samples.values()), strict=True):
        np.testing.assert_allclose(stored[id_], inputs.cepstra, atol=0.01)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 100 * 150  # bytes a frame


def test_an_estimate_takes_a_byte_and_keeps_both_ends_of_its_range(tmp_path):
    estimates = np.r_[0, RNG.random(328), 1].reshape(10, 33).astype(np.float32)
    write_estimates(tmp_path / "0.npy", {"a": estimates})
    stored = read_estimates(tmp_path / "0.npy")["a"]
    np.testing.assert_allclose(stored, estimates, atol=0.002)
    assert (stored.min(), stored.max()) == (0, 1)
    assert np.load(tmp_path / "0.npy").itemsize == 1
