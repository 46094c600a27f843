"""A frozen speech encoder of the wav2vec2 family, from the optional extra `pretrained`.

PyTorch and transformers take seconds to load, so they are imported only where a model is opened.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np

from cuetrade.articulation.encoder_inputs import FRAMES_PER_STEP
from cuetrade.audio import Samples
from cuetrade.errors import CuetradeError
from cuetrade.frontend import FRAME_S, SAMPLE_RATE, Frames, frame_count, normalise

_STEP = round(FRAMES_PER_STEP * FRAME_S * SAMPLE_RATE)  # samples
_OVERHANG = 40  # samples by which a state's 25 ms window passes its step on either side
# Attention takes time and memory by the square of the length, so long speech goes in pieces.
_PIECE_STEPS, _CONTEXT_STEPS = 800, 100
_EXAMPLE = "facebook/wav2vec2-base-960h"


@dataclass(frozen=True)
class Encoder:
    """The lower layers of a transformers model, on a GPU if there is one."""

    model: Any
    feature_extractor: Any

    @classmethod
    def lower_half_of(cls, source: Path | str) -> Self:
        """From a name on the Hugging Face Hub, or a folder. Phones are clearest halfway up."""
        config = _load("AutoConfig", source)
        if config.is_encoder_decoder or math.prod(getattr(config, "conv_stride", ())) != _STEP:
            raise CuetradeError(
                f"classifiers.encoder: {source} is a `{config.model_type}` model, not one that "
                f"turns a waveform into a state every 20 ms. Use one such as {_EXAMPLE}."
            )
        return cls.open(source, num_hidden_layers=max(config.num_hidden_layers // 2, 1))

    @classmethod
    def open(cls, source: Path | str, **changes: int) -> Self:
        # Without masking, which only training uses, the model has no embedding for masks.
        unmasked = {"mask_time_prob": 0.0, "mask_feature_prob": 0.0}
        model, loading = _load("AutoModel", source, output_loading_info=True, **unmasked, **changes)
        if missing := sorted(loading["missing_keys"]):
            raise CuetradeError(f"classifiers.encoder: {source} has no weights for {missing[0]}")
        import torch

        model.to("cuda" if torch.cuda.is_available() else "cpu", torch.float32).eval()
        return cls(model, _load("AutoFeatureExtractor", source))

    def save(self, folder: Path | str) -> None:
        self.model.save_pretrained(folder)
        self.feature_extractor.save_pretrained(folder)

    def speaker_states(
        self, utterances: Iterable[Samples], like: Iterable[Samples] = ()
    ) -> list[Frames]:
        """The states of one speaker's utterances, centred together or `like` her other speech."""
        basis = list(map(self.states, like))
        centred = normalise(list(map(self.states, utterances)), scale=False, like=basis)
        return [states.astype(np.float16) for states in centred]

    def states(self, samples: Samples) -> Frames:
        """(steps, dimensions) for 16 kHz samples. Step i stands for frames 2i and 2i + 1."""
        steps = math.ceil(frame_count(samples) / FRAMES_PER_STEP)
        states = np.empty((steps, self.model.config.hidden_size), np.float32)
        if not steps:
            return states
        padded = np.pad(np.asarray(samples, np.float32), (_OVERHANG, _STEP + _OVERHANG), "reflect")
        for first in range(0, steps, _PIECE_STEPS):
            last = min(first + _PIECE_STEPS, steps)
            start, end = max(first - _CONTEXT_STEPS, 0), min(last + _CONTEXT_STEPS, steps)
            piece = self._forward(padded[start * _STEP : end * _STEP + 2 * _OVERHANG])
            states[first:last] = piece[first - start : last - start]
        return states

    def _forward(self, samples: Samples) -> Frames:
        import torch

        inputs = self.feature_extractor(samples, sampling_rate=SAMPLE_RATE, return_tensors="pt")
        # Half precision is three times as fast on a CPU that has it, and far slower on the others.
        has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, has_bfloat16):
            states = self.model(inputs.input_values.to(self.model.device)).last_hidden_state
        return np.asarray(states[0].float().cpu().numpy())


def _load(auto_class: str, source: Path | str, **options: Any) -> Any:
    if not (find_spec("torch") and find_spec("transformers")):
        raise CuetradeError(
            "classifiers.encoder needs PyTorch and transformers. In cuetrade's clone, run: "
            'pip install ".[pretrained]"'
        )
    import transformers

    # It would list the weights of the upper layers, which are left out on purpose.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        loader = getattr(transformers, auto_class)
        return loader.from_pretrained(source, trust_remote_code=False, **options)
    except Exception as error:  # the hub, safetensors and transformers share no class of error
        raise CuetradeError(
            f"classifiers.encoder: cannot load {source} ({str(error).splitlines()[0]}). Give the "
            f"name of a model on the Hugging Face Hub, such as {_EXAMPLE}, or the folder that "
            f"`hf download {_EXAMPLE} --local-dir FOLDER` fills on a machine that is online."
        ) from error
