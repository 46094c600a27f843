"""A small network that says how much each 20 ms sounds like each class of sounds.

It is never adapted, so what it says of a word does not depend on the corpus's other transcripts.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cuetrade.alignment.sound_classes import ACCEPTS, SILENCE
from cuetrade.frontend import Frames
from cuetrade.locations import resource
from cuetrade.networks.dilated import Layer, activations, residual_stack
from cuetrade.spectrogram import with_edges
from cuetrade.storage.arrays import read_model

ROW_S = 0.02
DILATIONS = (1, 1, 2, 1, 2)
_REACH_ROWS = sum(DILATIONS)
_BATCH_ROWS = 2000  # to stay in the processor's cache
_ABOVE_BACKGROUND = 0.23  # in the network's input: 3 dB, on average over the bands
_POWER_FLOOR = 1e-3  # of a band's usual power in speech, so that all silences are alike
_RATIO_FLOOR = 0.01  # so that no single row can condemn a word
# Untranscribed speech scores this share of the best class. A word has to beat that to be found.
_ANY_SPEECH_SHARE = 0.44


class Verifier(NamedTuple):
    layers: Sequence[Layer]
    output: Frames  # (units, classes)
    output_bias: Frames
    priors: Frames  # each class's share of the rows in training

    def scores(self, power: Frames) -> Frames:
        """(rows, classes and ANY_SPEECH): log-likelihood ratios against sound in general.

        `power` is (10 ms frames, bands), relative to the speaker's usual power in each band.
        Deep in the steady background, a row gets the scores of the last one near a sound.
        """
        rows = network_input(power)
        scored = _near_sound(rows)
        rows = with_edges(rows[scored], _REACH_ROWS, _REACH_ROWS)
        batches = range(0, scored.sum(), _BATCH_ROWS)
        scores = [self._scores(rows[n : n + _BATCH_ROWS + 2 * _REACH_ROWS]) for n in batches]
        return np.asarray(np.vstack(scores)[np.maximum(scored.cumsum() - 1, 0)])

    def _scores(self, rows: Frames) -> Frames:
        first, *stacked = self.layers
        hidden = residual_stack(activations(rows, first), stacked)[_REACH_ROWS:-_REACH_ROWS]
        logits = hidden @ self.output + self.output_bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        ratios = odds / odds.sum(axis=1, keepdims=True) / self.priors + _RATIO_FLOOR
        scores = np.log(ratios @ ACCEPTS.T.astype(np.float32))
        best_speech = np.log(ratios[:, SILENCE + 1 :].max(axis=1))
        return np.column_stack(
            [scores, np.maximum(_ANY_SPEECH_SHARE * best_speech, scores[:, SILENCE])]
        )

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {name: getattr(self, name) for name in self._fields[1:]}
        for number, layer in enumerate(self.layers):
            arrays |= {f"kernel{number}": layer.kernel, f"bias{number}": layer.bias}
        return {name: array.astype(np.float16) for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, NDArray[Any]]) -> Self:
        arrays = {name: array.astype(np.float32) for name, array in stored.items()}
        layers = [
            Layer(arrays[f"kernel{n}"], arrays[f"bias{n}"], d) for n, d in enumerate(DILATIONS)
        ]
        return cls(layers, *(arrays[name] for name in cls._fields[1:]))


@cache
def shipped_verifier() -> Verifier:
    return Verifier.from_arrays(read_model(resource("models/verifier.npz")))


def _near_sound(rows: Frames) -> NDArray[np.bool_]:
    """The rows from which the network can see one that stands out, or all if none does."""
    level = rows.mean(axis=1)
    stands_out = level > np.sort(level)[len(level) // 20] + _ABOVE_BACKGROUND
    reach = _REACH_ROWS + 1
    near = np.convolve(stands_out, np.ones(2 * reach + 1, np.bool_))[reach:-reach]
    return near if near.any() else ~near


def network_input(power: Frames) -> Frames:
    """From (..., 10 ms frames, bands) of relative power, a row of values near 1 for each 20 ms."""
    *stretches, frames, bands = power.shape
    levels = np.log(power + np.float32(_POWER_FLOOR)) / 3 + np.float32(0.7)
    return np.reshape(levels, (*stretches, frames // 2, 2 * bands))
