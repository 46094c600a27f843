"""Regroups the corpus, as it was read, into the shards that every later stage works on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import pandas as pd

from cuetrade.hashing import stable_hash
from cuetrade.records import LONGEST_UTTERANCE_S, Seconds, Utterance
from cuetrade.sampling import Placement, power_of_two, voice_samples
from cuetrade.storage.results import write_table
from cuetrade.storage.utterances import Outline, as_json, each_outline, write_utterances

SHARD_S = 3600
MAX_SHARDS = 512
_ONE_SHARD_S = 720  # with less speech, a second job would not repay its start-up


def shard_count(total_s: Seconds) -> int:
    """A power of two, so that it rarely changes as a corpus grows."""
    if total_s < _ONE_SHARD_S:
        return 1
    return min(max(2, power_of_two(total_s / SHARD_S)), MAX_SHARDS)


def shard_of(speaker: str, block: int, shards: int) -> int:
    return (stable_hash(speaker) + block) % shards


def read_outlines(paths: Sequence[Path | str]) -> list[Outline]:
    return sorted(each_outline(paths), key=attrgetter("id"))


def write_shards(
    corpus: Sequence[Outline], places: Mapping[str, Placement], folder: Path, shards: int | None
) -> dict[int, dict[str, bool]]:
    """Write each shard that holds speech, whole, as audio only, and its speakers' voice samples."""

    def placed(outlines: Iterable[Outline]) -> list[Utterance]:
        return [places[outline.id].given_to(outline.whole()) for outline in outlines]

    shards = shards or shard_count(sum(outline.duration_s for outline in corpus))
    members: dict[int, list[Outline]] = defaultdict(list)
    for outline in corpus:
        members[shard_of(outline.speaker, places[outline.id].block, shards)].append(outline)
    samples = voice_samples(corpus)

    folder.mkdir(exist_ok=True)
    index = {}
    for shard, outlines in sorted(members.items()):
        utterances, speakers = placed(outlines), {outline.speaker for outline in outlines}
        voices = placed(sample for sample in samples if sample.speaker in speakers)
        write_utterances(folder / f"{shard}.jsonl.gz", utterances)
        write_utterances(folder / f"{shard}.audio.jsonl.gz", map(_audio_only, utterances))
        write_utterances(folder / f"{shard}.voices.jsonl.gz", map(_audio_only, voices))
        index[shard] = {
            "aligned": all(utterance.phones for utterance in utterances),
            "cut": any(utterance.duration_s > LONGEST_UTTERANCE_S for utterance in utterances),
        }
    return index


def write_split(
    path: Path | str, corpus: Iterable[Outline], places: Mapping[str, Placement]
) -> None:
    rows = [(o.id, o.recording, o.speaker, o.start_s, o.end_s, places[o.id].split) for o in corpus]
    columns = ["utterance", "recording", "speaker", "start_s", "end_s", "split"]
    write_table(path, pd.DataFrame(rows, columns=columns))


def corpus_digest(corpus: Iterable[Outline]) -> str:
    """SHA-256 of the audio and annotations in use, wherever the corpus is kept."""
    checksum = hashlib.sha256()
    for outline in corpus:
        checksum.update(as_json(replace(outline.whole(), audio="", decoded="")))
    return checksum.hexdigest()


def _audio_only(utterance: Utterance) -> Utterance:
    """For jobs that need no more, so that editing a label or a column does not redo them."""
    return replace(utterance.unlabelled(), columns=())
