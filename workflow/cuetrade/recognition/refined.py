"""The refined system's lexicon: each phone in three parts, with durations of its own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cuetrade.frontend import FRAME_S, Frames, frame_spans
from cuetrade.hmm.graph import Chain
from cuetrade.phones.features import SILENCE, FeatureTable
from cuetrade.recognition.lexical import SHORT_PAUSE, STAY, LexicalModel, canonical_model
from cuetrade.records import Utterance
from cuetrade.statistics import Floats

PARTS = 3
SHORTEST_QUANTILE = 0.05
MAX_STATES = 9
STARTING_WEIGHT = 0.4  # of the baseline's: about where training leaves the average
_TYPICAL_FRAMES = (3, 8)  # added to every phone's durations, so that a rare one may be short
_RARITY_POWER = 0.4  # 1 would draw every succession of phones equally often
_EVEN_SHARE = 0.1  # of the draws go to any frame alike, so that long pauses are drawn too


def refined_model(
    phones: Iterable[str], table: FeatureTable, aligned: Sequence[Utterance]
) -> LexicalModel:
    """The baseline's Gaussians, one for each part of a phone, and one for all pauses."""
    frames = defaultdict(list)
    for phone in (phone for utterance in aligned for phone in utterance.phones):
        frames[phone.label].append(round((phone.end_s - phone.start_s) / FRAME_S))
    names = [SILENCE]
    chains = dict.fromkeys((SILENCE, SHORT_PAUSE), Chain((0,), (STAY,)))
    for symbol in sorted({*phones, *frames}):
        chains[symbol] = _chain(len(names), [*frames[symbol], *_TYPICAL_FRAMES])
        names += [symbol] * PARTS
    return canonical_model(names, chains, table)


def with_learned_variances(model: LexicalModel, learned: LexicalModel | None) -> LexicalModel:
    """Where training starts or goes on from: `learned`'s variances for the phones that it has."""
    variances = model.baseline_variances / STARTING_WEIGHT
    if learned:
        for phone in {*model.phones} & {*learned.phones}:
            ours, theirs = (np.array(other.phones) == phone for other in (model, learned))
            variances[ours] = learned.variances[theirs]
    return replace(model, variances=variances)


def _chain(first_column: int, frames: Sequence[int]) -> Chain:
    """As many states as the phone's short tokens have frames, looping to give its mean length."""
    states = int(np.clip(np.quantile(frames, SHORTEST_QUANTILE), PARTS, MAX_STATES))
    parts = _parts(states)
    extra = max(float(np.mean(frames)) - states, 1) / PARTS
    stay = np.where(np.diff(parts, append=PARTS), extra / (1 + extra), 0)
    return Chain(tuple((first_column + parts).tolist()), tuple(stay.tolist()))


def joined_frames(
    model: LexicalModel, utterances: Sequence[Utterance], frames: Mapping[str, Frames]
) -> tuple[Frames, NDArray[np.intp]]:
    """The utterances' frames end to end, and the Gaussian of each."""
    arrays = [frames[u.id] for u in utterances]
    labels = [frame_gaussians(model, u, len(a)) for u, a in zip(utterances, arrays, strict=True)]
    return np.concatenate(arrays, dtype=np.float32), np.concatenate(labels)


def frame_gaussians(model: LexicalModel, utterance: Utterance, frames: int) -> NDArray[np.intp]:
    """The Gaussian that the alignment gives each frame."""
    gaussians = np.full(frames, model.chains[SILENCE].columns[0])
    spans = frame_spans(utterance.phones, utterance.start_s, frames)
    for phone, (first, last) in zip(utterance.phones, spans, strict=True):
        gaussians[first:last] = model.chains[phone.label].columns[0] + _parts(last - first)
    return gaussians


def rarity(labels: NDArray[np.intp]) -> Floats:
    """How much practice each frame needs: most where a phone follows one that it seldom does."""
    before = np.roll(labels, 1)
    starts_phone = (labels != before) & ((labels % PARTS == 1) | (labels == 0))
    pairs = (before * (labels.max() + 1) + labels)[starts_phone]
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    weights = np.zeros(len(labels))
    weights[starts_phone] = counts[pair] ** -_RARITY_POWER
    return weights + _EVEN_SHARE * float(weights.mean()) + 1e-12


def _parts(frames: int) -> NDArray[np.intp]:
    return (PARTS * (np.arange(frames) + 0.5) / max(frames, 1)).astype(np.intp)
