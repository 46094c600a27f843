"""The lists that pass from the scan to the jobs that read. An unchanged list is not read again."""

import json
from pathlib import Path
from typing import Any

from cuetrade.corpus.entries import Entry, Turn
from cuetrade.corpus.scanning import Scan
from cuetrade.hashing import file_digest, stable_hash
from cuetrade.records import Segment

# Less audio than this is read in about the time that a second job takes to start.
SMALL_CORPUS_BYTES = 10**8
BATCH_FILES = 2000
BATCH_AUDIO_BYTES = 2 * 10**9
# Snakemake compares the contents only of inputs under 1 MB.
BATCH_LIST_BYTES = 700_000
_DETECTED = {"path", "format", "phone_set", "language", "speaker_languages", "lexicon"}
_DETECTED |= {"label_kind", "speaker_tiers"}


def write_batches(scan: Scan, folder: Path, index: Path) -> None:
    lines = [json.dumps(entry, separators=(",", ":")) for entry in scan.entries]
    audio_bytes = sum(int(entry.stamps[0].partition(":")[0]) for entry in scan.entries)
    needed = max(
        len(lines) // BATCH_FILES,
        sum(map(len, lines)) // BATCH_LIST_BYTES,
        audio_bytes // BATCH_AUDIO_BYTES,
        audio_bytes > SMALL_CORPUS_BYTES,
    )
    batches: list[list[str]] = [[] for _ in range(1 << needed.bit_length())]
    for entry, line in zip(scan.entries, lines, strict=True):
        batches[stable_hash(entry.recording) % len(batches)].append(line)

    settings = scan.settings
    detected = settings.model_dump(mode="json", include=_DETECTED)
    # The corpus's own lexicon is no input of a rule, so the lists have to change with it.
    lexicon_digest = settings.lexicon and file_digest(settings.lexicon)
    folder.mkdir(exist_ok=True)
    for number, batch in enumerate(batches):
        head = json.dumps([detected, lexicon_digest])
        (folder / f"{number}.json").write_text("\n".join([head, *batch]), "utf-8")
    scan.findings.save(index, batches=len(batches))


def read_batch(path: Path) -> tuple[list[Entry], dict[str, Any]]:
    """A batch's entries, and the settings that the scan worked out."""
    (detected, _), *rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [Entry(audio, list(map(_turn, turns)), *rest) for audio, turns, *rest in rows], detected


def _turn(fields: list[Any]) -> Turn:
    turn = Turn(*fields)
    words, phones = (list(map(Segment._make, tier)) for tier in (turn.words, turn.phones))
    return turn._replace(words=words, phones=phones)
