"""Which utterances are analysed together, or stand for the rest. Ids alone decide."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from cuetrade.hashing import stable_hash
from cuetrade.records import Seconds

Item = TypeVar("Item")

BLOCK_S = 900
VOICE_SAMPLE_UTTERANCES = 24


def assign_blocks(
    ids: Sequence[str], speakers: Sequence[str], durations_s: Sequence[Seconds]
) -> list[int]:
    """Each utterance's block: a part of its speaker's speech that is never divided."""
    speech_s: dict[str, Seconds] = defaultdict(float)
    for speaker, duration_s in zip(speakers, durations_s, strict=True):
        speech_s[speaker] += duration_s
    blocks = {name: power_of_two(total_s / (2 * BLOCK_S)) for name, total_s in speech_s.items()}
    return [stable_hash(id_) % blocks[name] for id_, name in zip(ids, speakers, strict=True)]


def voice_sample(ids: Sequence[str]) -> list[str]:
    """The few utterances of a speaker that her analysis settings are chosen from."""
    return sorted(ids, key=lambda id_: stable_hash("voice", id_))[:VOICE_SAMPLE_UTTERANCES]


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


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many items, from all over the sequence."""
    return list(items[:: len(items) // most + 1])
