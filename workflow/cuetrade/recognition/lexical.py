"""Lexical vectors as diagonal Gaussians: the means are canonical, and the variances are weights."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cuetrade.hmm.graph import Chain, Graph, Pauses
from cuetrade.hmm.transcript import transcript_graph
from cuetrade.phones.features import COLUMNS, SILENCE, UNSPECIFIED, FeatureTable
from cuetrade.records import Utterance
from cuetrade.statistics import Floats

Estimates = NDArray[np.floating[Any]]  # (frames, 33), each between 0 and 1

SHORT_PAUSE = "sp"
SPECIFIED_VARIANCE = 0.05
UNSPECIFIED_VARIANCE = 0.4
STAY = 0.8


@dataclass(frozen=True, eq=False)
class LexicalModel:
    """Gaussians over the 33 feature values, and each phone's chain of states through them.

    A value with an infinite variance is ignored.
    """

    phones: Sequence[str]  # by Gaussian; a phone with several has them in order of time
    means: Floats  # (Gaussians, 33)
    variances: Floats
    chains: Mapping[str, Chain]

    @property
    def pauses(self) -> Pauses:
        return Pauses(self.chains[SILENCE], (self.chains[SHORT_PAUSE],))

    @property
    def baseline_variances(self) -> Floats:
        return _baseline_variances(self.means)

    def log_likelihoods(self, estimates: Estimates, dtype: DTypeLike = np.float64) -> NDArray[Any]:
        """Each frame's log density under each Gaussian."""
        values, coefficients, constants = (a.astype(dtype) for a in (estimates, *self._quadratic))
        return np.asarray(np.hstack([values**2, values]) @ coefficients + constants)

    @cached_property
    def _quadratic(self) -> tuple[Floats, Floats]:
        weights = 1 / self.variances
        normalisers = np.where(weights > 0, np.log(2 * np.pi * self.variances), 0)
        constants = -0.5 * (weights * self.means**2 + normalisers).sum(axis=1)
        return np.vstack([-0.5 * weights.T, (weights * self.means).T]), constants

    def graph_of(self, utterance: Utterance) -> Graph:
        """The paths through an utterance's transcript."""
        words = [
            [[self.chains[phone.symbol] for phone in phones] for phones in pronunciations]
            for pronunciations in utterance.pronunciations
        ]
        return transcript_graph(words, self.pauses)

    def without(self, feature: str) -> Self:
        variances = self.variances.copy()
        variances[:, COLUMNS[feature]] = np.inf
        return replace(self, variances=variances)

    def equally_weighted(self) -> Self:
        """Fine-Tracker's goodness of fit: specified values count alike, and others not at all."""
        # At this variance a Gaussian's normaliser is 1, which leaves the squared distance alone.
        return replace(self, variances=np.where(self.means == UNSPECIFIED, np.inf, 0.5 / np.pi))

    def to_arrays(self) -> dict[str, Any]:
        return {
            "phones": self.phones,
            "means": self.means,
            "variances": self.variances,
            "chains": json.dumps(self.chains),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        stored = json.loads(arrays["chains"].item())
        chains = {phone: Chain(*map(tuple, chain)) for phone, chain in stored.items()}
        return cls(arrays["phones"].tolist(), arrays["means"], arrays["variances"], chains)


def baseline_model(
    phones: Iterable[str], table: FeatureTable, *, min_frames: int = 3
) -> LexicalModel:
    """The paper's starting point: one Gaussian a phone, with canonical means and fixed variances.

    Parameters
    ----------
    phones
        IPA symbols. The pauses `sil` and `sp` are added.
    table
        Each phone's features, such as `shipped_feature_table()`.
    min_frames
        The shortest that a phone can be, in frames of 10 ms.

    Returns
    -------
    LexicalModel
        `means` and `variances` have a row for each of its `phones` and a column for each of the
        33 feature values. `chains` holds each phone's states, for `transcript_graph`.

    Examples
    --------
    >>> from cuetrade.phones.features import shipped_feature_table
    >>> model = baseline_model(["b", "i"], shipped_feature_table())
    >>> model.phones, model.means.shape
    (['sil', 'sp', 'b', 'i'], (4, 33))
    """
    names = [SILENCE, SHORT_PAUSE, *sorted(set(phones))]
    frames = {**dict.fromkeys(names, min_frames), SHORT_PAUSE: 1}
    chains = {
        name: Chain((column,) * frames[name], (*[0.0] * (frames[name] - 1), STAY))
        for column, name in enumerate(names)
    }
    return canonical_model(names, chains, table)


def canonical_model(
    phones: Sequence[str], chains: Mapping[str, Chain], table: FeatureTable
) -> LexicalModel:
    """A Gaussian with the baseline's means and variances for each entry of `phones`."""
    means = np.array([table.vector(SILENCE if name == SHORT_PAUSE else name) for name in phones])
    return LexicalModel(phones, means, _baseline_variances(means), chains)


def transcribed_phones(utterances: Iterable[Utterance]) -> set[str]:
    words = {word for utterance in utterances for word in utterance.pronunciations}
    return {phone.symbol for word in words for phones in word for phone in phones}


def _baseline_variances(means: Floats) -> Floats:
    return np.where(means == UNSPECIFIED, UNSPECIFIED_VARIANCE, SPECIFIED_VARIANCE)
