"""The pretrained encoder. `make test-pretrained` runs the tests of the real model."""

import json
import sys

import numpy as np
import pytest
from scipy.interpolate import interp1d
from sklearn.decomposition import PCA

from cuetrade.articulation import encoder as encoder_module
from cuetrade.articulation.encoder import Encoder
from cuetrade.articulation.encoder_inputs import COMPONENTS, StateProjection
from cuetrade.audio import resample
from cuetrade.errors import CuetradeError
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.locations import resource

MODEL = "facebook/wav2vec2-base-960h"


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(CuetradeError, match=r'pip install ".\[pretrained\]"'):
        Encoder.lower_half_of(MODEL)


def test_the_projection_has_scikit_learns_components_and_interpolates_to_the_frames():
    states = np.random.default_rng(0).normal(size=(900, 160)) * np.geomspace(5, 0.2, 160)
    states = (states - states.mean(axis=0)).astype(np.float32)
    projection = StateProjection.fit(np.split(states, 3))
    directions = (projection.axes / np.linalg.norm(projection.axes, axis=0)).T[::-1]
    agreement = (directions * PCA(COMPONENTS).fit(states).components_).sum(axis=1)
    assert np.abs(agreement).min() > 0.99
    at_ms = interp1d(10 + 20 * np.arange(900), states @ projection.axes, axis=0)
    expected = at_ms(np.clip(5 + 10 * np.arange(1800), 10, 17_990))
    np.testing.assert_allclose(projection.frames(states), expected, atol=1e-4)
    assert projection.frames(states[:0]).shape == (0, COMPONENTS)


@pytest.fixture(scope="module")
def transformers():
    import transformers

    return transformers


@pytest.fixture(scope="module")
def encoder(transformers):
    return Encoder.lower_half_of(MODEL)


@pytest.fixture(scope="module")
def speech():
    import soundfile

    return resample(*soundfile.read(resource("demo/john/001.opus"), dtype="float32"), SAMPLE_RATE)


@pytest.mark.pretrained
def test_states_are_the_whole_models_sixth_layer_and_a_saved_copy_gives_the_same(
    transformers, encoder, speech, tmp_path, monkeypatch
):
    import torch

    speech = speech[: len(speech) // 320 * 320]
    padded = np.pad(speech, 40, "reflect")
    whole = transformers.Wav2Vec2Model.from_pretrained(MODEL).eval()
    with torch.no_grad():
        inputs = torch.tensor((padded - padded.mean()) / np.sqrt(padded.var() + 1e-7))[None]
        expected = whole(inputs, output_hidden_states=True).hidden_states[6][0]
    perhaps_halved = encoder.states(speech)
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    states = encoder.states(speech)
    np.testing.assert_allclose(states, expected, atol=0.02)
    assert np.std(perhaps_halved - states) < 0.05 * np.std(states - states.mean(axis=0))
    encoder.save(tmp_path)
    assert np.array_equal(Encoder.open(tmp_path).states(speech), states)


@pytest.mark.pretrained
@pytest.mark.parametrize(("samples", "steps"), [(0, 0), (159, 0), (160, 1), (479, 1), (480, 2)])
def test_even_the_shortest_sound_has_a_finite_step_for_each_two_frames(encoder, samples, steps):
    states = encoder.states(np.zeros(samples, np.float32))
    assert states.shape == (steps, 768)
    assert np.isfinite(states).all()


@pytest.mark.pretrained
def test_speech_that_is_encoded_in_pieces_keeps_its_timing(encoder, speech, monkeypatch):
    (whole,) = encoder.speaker_states([speech])
    monkeypatch.setattr(encoder_module, "_PIECE_STEPS", 40)
    monkeypatch.setattr(encoder_module, "_CONTEXT_STEPS", 30)
    (pieces,) = encoder.speaker_states([speech])
    errors = [np.abs(np.roll(pieces, lag, 0) - whole).mean(dtype=float) for lag in (-1, 0, 1)]
    assert 0 < errors[1] < 0.7 * min(errors[0], errors[2])


@pytest.mark.pretrained
def test_a_folder_that_holds_no_such_model_is_refused(transformers, encoder, tmp_path):
    with pytest.raises(CuetradeError, match=f"cannot load .*{tmp_path.name}.*hf download"):
        Encoder.lower_half_of(tmp_path)
    transformers.WhisperConfig().save_pretrained(tmp_path)
    with pytest.raises(CuetradeError, match="is a `whisper` model"):
        Encoder.lower_half_of(tmp_path)
    encoder.save(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text()) | {"num_hidden_layers": 14}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(CuetradeError, match=r"has no weights for encoder\.layers\.6"):
        Encoder.lower_half_of(tmp_path)
