"""Which utterances are analysed together, or stand for the rest. Ids alone decide."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

from cuetrade.hashing import stable_hash
from cuetrade.records import Seconds, Split, Utterance
from cuetrade.splits import Member, assign_splits

T = TypeVar("T")

BLOCK_S = 900
VOICE_SAMPLE_UTTERANCES = 24


class Speech(Protocol):
    """An utterance, or its outline."""

    @property
    def id(self) -> str: ...
    @property
    def speaker(self) -> str: ...
    @property
    def split(self) -> Split: ...
    @property
    def duration_s(self) -> Seconds: ...


SomeSpeech = TypeVar("SomeSpeech", bound=Speech)


class Placement(NamedTuple):
    split: Split
    block: int  # a part of its speaker's speech that is never divided

    def given_to(self, utterance: Utterance) -> Utterance:
        return replace(utterance, split=self.split, block=self.block)


def placements(corpus: Sequence[Speech]) -> dict[str, Placement]:
    """By id."""
    splits = assign_splits(Member(u.id, u.speaker, u.split) for u in corpus)
    speech_s: dict[str, Seconds] = defaultdict(float)
    for utterance in corpus:
        speech_s[utterance.speaker] += utterance.duration_s
    blocks = {name: power_of_two(total_s / (2 * BLOCK_S)) for name, total_s in speech_s.items()}
    return {u.id: Placement(splits[u.id], stable_hash(u.id) % blocks[u.speaker]) for u in corpus}


def voice_samples(corpus: Sequence[SomeSpeech]) -> list[SomeSpeech]:
    """The few utterances of each speaker that her analysis settings are chosen from, in order."""
    spoken = defaultdict(list)
    for utterance in sorted(corpus, key=lambda u: stable_hash("voice", u.id)):
        spoken[utterance.speaker].append(utterance.id)
    chosen = {id_ for ids in spoken.values() for id_ in ids[:VOICE_SAMPLE_UTTERANCES]}
    return [utterance for utterance in corpus if utterance.id in chosen]


def capped_sample(
    durations_s: Iterable[tuple[str, Seconds]], limit_s: Seconds, seed: int
) -> set[str]:
    """The ids of a random sample of at most about `limit_s` of speech, in whatever order given."""
    chosen, total_s = set(), 0.0
    for id_, duration_s in sorted(durations_s, key=lambda pair: stable_hash(seed, pair[0])):
        if total_s >= limit_s:
            break
        chosen.add(id_)
        total_s += duration_s
    return chosen


def power_of_two(at_least: float) -> int:
    return 1 << math.ceil(math.log2(max(at_least, 1)))


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many items, from all over the sequence."""
    return list(items[:: len(items) // most + 1])
