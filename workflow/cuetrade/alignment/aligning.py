"""Trains the aligner on a corpus's utterances, and gives them word and phone times."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cuetrade.alignment.assembling import assembled
from cuetrade.alignment.evidence import LONG_S, evidence_groups, gather_evidence
from cuetrade.alignment.given import check_given_times
from cuetrade.alignment.graphs import Speller
from cuetrade.alignment.model import AlignerModel
from cuetrade.alignment.outcome import warn_of_problems
from cuetrade.alignment.phrases import acoustics_of
from cuetrade.alignment.readings import Reading, find_reading
from cuetrade.alignment.timing import timed_phrases
from cuetrade.alignment.training import adapt
from cuetrade.locations import resource
from cuetrade.progress import progress
from cuetrade.records import Split, Utterance
from cuetrade.storage.arrays import read_model

TRAINING_S = 420  # a larger sample gains little, since the shipped model is the start
TRAINING_SPLITS: tuple[Split, ...] = ("train", "dev")
_PHRASES_AT_ONCE_S = 1800  # of one speaker: bounds the memory that hours of her would take


def shipped_model() -> AlignerModel:
    return AlignerModel.from_arrays(read_model(resource("models/aligner.npz")))


def train(utterances: Sequence[Utterance]) -> AlignerModel:
    """The shipped model, adapted to those phrases that were spoken as they are transcribed."""
    openings = (replace(u, end_s=min(u.end_s, u.start_s + LONG_S)) for u in utterances)
    phrases, sounds = [], []
    for group in evidence_groups(filter(_needs_aligning, openings)):
        trusted = [p for reading in _readings(group) for p in reading.phrases if p.is_trusted]
        phrases += trusted
        sounds += acoustics_of(trusted)
    return adapt(shipped_model(), [phrase.utterance for phrase in phrases], sounds)


def align(model: AlignerModel, utterances: Sequence[Utterance]) -> list[Utterance]:
    """The utterances with times, and a verdict on each word. Times that they came with are checked.

    One that is longer than a minute comes back as several.
    """
    groups, speller = evidence_groups(filter(_needs_aligning, utterances)), Speller(model)
    aligned = {
        utterance.id: parts
        for group in progress(groups, "speakers")
        for utterance, parts in zip(group, _aligned(model, speller, group), strict=True)
    }
    warn_of_problems(part for parts in aligned.values() for part in parts)
    return [part for u in check_given_times(utterances) for part in aligned.get(u.id, [u])]


def _needs_aligning(utterance: Utterance) -> bool:
    return bool(utterance.pronunciations) and not utterance.phones


def _readings(group: Sequence[Utterance]) -> list[Reading]:
    return list(map(find_reading, group, gather_evidence(group)))


def _aligned(
    model: AlignerModel, speller: Speller, group: Sequence[Utterance]
) -> Iterator[list[Utterance]]:
    readings = _readings(group)
    phrases = [phrase for reading in readings for phrase in reading.phrases]
    batches = 1 + int(sum(phrase.utterance.duration_s for phrase in phrases) / _PHRASES_AT_ONCE_S)
    size = 1 + len(phrases) // batches
    timed = (
        utterance
        for first in range(0, len(phrases), size)
        for utterance in timed_phrases(model, speller, phrases[first : first + size])
    )
    for reading in readings:
        yield assembled(reading, list(islice(timed, len(reading.phrases))))
