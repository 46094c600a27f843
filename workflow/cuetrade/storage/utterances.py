"""Utterances between jobs: gzipped JSON lines, with each field that differs from its default."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from pydantic import TypeAdapter

from cuetrade.records import Seconds, Split, Utterance
from cuetrade.sampling import capped_sample
from cuetrade.storage.records import read_json_lines, write_json_lines


@dataclass(slots=True)
class Outline:
    """What places a stored utterance. Its labels stay text, which keeps a large corpus small."""

    id: str
    recording: str
    speaker: str
    start_s: Seconds
    end_s: Seconds
    split: Split = ""
    line: bytes = field(default=b"", repr=False)

    @property
    def duration_s(self) -> Seconds:
        return self.end_s - self.start_s

    def whole(self) -> Utterance:
        return _UTTERANCE.validate_json(self.line)


_UTTERANCE, _OUTLINE = TypeAdapter(Utterance), TypeAdapter(Outline)


def as_json(utterance: Utterance) -> bytes:
    return _UTTERANCE.dump_json(utterance, exclude_defaults=True)


def write_utterances(path: Path | str, utterances: Iterable[Utterance]) -> None:
    write_json_lines(path, map(as_json, utterances))


def read_utterances(*paths: Path | str) -> list[Utterance]:
    """The utterances of all the files, in order of id, however they were sharded."""
    return sorted(each_utterance(paths), key=attrgetter("id"))


def each_utterance(paths: Sequence[Path | str]) -> Iterator[Utterance]:
    """In no set order, with one file in memory at a time."""
    return map(_UTTERANCE.validate_json, read_json_lines(paths))


def each_outline(paths: Sequence[Path | str]) -> Iterator[Outline]:
    for line in read_json_lines(paths):
        outline = _OUTLINE.validate_json(line)
        outline.line = line
        yield outline


def sample_utterances(
    paths: Sequence[Path | str], splits: Collection[Split], limit_s: Seconds, seed: int
) -> list[Utterance]:
    """A `capped_sample` of these splits, in order of id. Memory holds only those chosen."""
    durations_s = [(o.id, o.duration_s) for o in each_outline(paths) if o.split in splits]
    chosen = capped_sample(durations_s, limit_s, seed)
    return sorted((o.whole() for o in each_outline(paths) if o.id in chosen), key=attrgetter("id"))
