"""The corpus's word and phone times as one TextGrid for each recording."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.progress import logger, progress
from cuetrade.records import Segment, Utterance
from cuetrade.storage.textgrids import write_textgrid
from cuetrade.storage.trust_tables import (
    AlignmentRow,
    LeftOutRow,
    alignment_row,
    left_out_rows,
    problem_lines,
)
from cuetrade.storage.utterances import each_outline, read_utterances


def write_alignments(shards: Sequence[Path | str], folder: Path) -> dict[str, pd.DataFrame]:
    """Write the TextGrids, and return the tables `alignment` and `left_out`."""
    rows: list[AlignmentRow] = []
    left_out: list[LeftOutRow] = []
    folder.mkdir(parents=True, exist_ok=True)
    for utterances in _by_recording(shards):
        first = utterances[0]
        path = folder / f"{first.recording}.TextGrid"
        if not path.resolve().is_relative_to(folder.resolve()):
            raise CuetradeError(f"{first.audio}: its name {first.recording} leads out of {folder}")
        write_textgrid(path, first.recording_s, _tiers(utterances))
        rows += map(alignment_row, utterances)
        left_out += left_out_rows(utterances)
    rows.sort(key=attrgetter("utterance"))
    left_out.sort(key=lambda row: (row.speaker, row.recording, row.item or 0))
    counts = Counter(row.status for row in rows)
    if counts["unaligned"] + counts["mismatched"] == len(rows):
        raise CuetradeError(f"No utterance could be aligned with its audio.{problem_lines(rows)}")
    logger.info("Utterances: %s", ", ".join(f"{n} {status}" for status, n in counts.items()))
    return {
        "alignment": pd.DataFrame(rows).astype({"fit": float}),
        "left_out": pd.DataFrame(left_out, columns=LeftOutRow._fields).astype({"item": "Int64"}),
    }


def _tiers(utterances: Sequence[Utterance]) -> dict[str, list[Segment]]:
    """Only the words that were spoken as transcribed, and their phones."""
    several = len({utterance.speaker for utterance in utterances}) > 1
    tiers: dict[str, list[Segment]] = defaultdict(list)
    for utterance in sorted(utterances, key=lambda u: (u.speaker, u.id)):
        prefix = f"{utterance.speaker} - " if several else ""
        judged = zip(utterance.words, utterance.verdicts, strict=False)
        # A word that was not found has no length, and a whole book's may follow one phrase.
        doubted = {w for w, verdict in judged if not verdict.matched and w.end_s > w.start_s}
        tiers[f"{prefix}words"] += [word for word in utterance.words if word not in doubted]
        tiers[f"{prefix}phones"] += [
            phone
            for phone in (() if utterance.problem else utterance.phones)
            if not any(w.start_s < (phone.start_s + phone.end_s) / 2 < w.end_s for w in doubted)
        ]
    return tiers


def _by_recording(shards: Sequence[Path | str]) -> Iterator[list[Utterance]]:
    """Each recording's utterances, gathered with the first shard that has any, to spare memory."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, path in enumerate(shards):
        for recording in {outline.recording for outline in each_outline([path])}:
            holders[recording].append(number)
    begun: dict[int, list[str]] = defaultdict(list)
    for recording, numbers in holders.items():
        begun[numbers[0]].append(recording)
    for recordings in progress(begun.values(), "shards"):
        gathered: dict[str, list[Utterance]] = {recording: [] for recording in recordings}
        for number in {number for recording in recordings for number in holders[recording]}:
            for utterance in read_utterances(shards[number]):
                if utterance.recording in gathered:
                    gathered[utterance.recording].append(utterance)
        yield from gathered.values()
