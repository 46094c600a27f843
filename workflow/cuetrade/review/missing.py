"""Stops a run that would drop all corrections in silence."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cuetrade.corpus.listing import Listing, corpus_folder
from cuetrade.errors import CuetradeError
from cuetrade.review.files import CORRECTIONS, corrections_folder, textgrids_in
from cuetrade.settings.study import Study, default_name
from cuetrade.storage.json_files import write_json
from cuetrade.storage.owner import read_owner
from cuetrade.storage.paths import TOKENS, results_folder

# No rule's output, since Snakemake deletes those when a job fails.
_NOTE = "corrections.json"
_WITNESSES = 5
_SIMILAR_NAME = 0.8


def note_used(results: Path, grids: Sequence[Path], rows: Iterable[Mapping[Any, Any]]) -> None:
    """Remember which of the TextGrids the results hold, by the rows of `corrections.csv`."""
    if used := _used(rows):
        write_json(results / _NOTE, used | {"folder": str(grids[0].parent)})
    elif not grids:  # which a run gets this far with only on purpose
        (results / _NOTE).unlink(missing_ok=True)


def require_corrections(study: Study) -> None:
    """Raise if the study's folder of corrections is empty, and they seem to be elsewhere."""
    folder = corrections_folder(study)
    if folder is None or not study.corpus.path or textgrids_in(folder):
        return
    if last := _last_used(results_folder(study.name)):
        cause = f"The last run used {last['used']} of them"
        was = Path(last.get("folder", CORRECTIONS / study.name))
        around = [was, *_folders_in(was.parent, folder.parent, CORRECTIONS, Path())]
        found = next(
            (f for f in around if any((f / name).exists() for name in last["files"])), None
        )
        cause += f", which are in {found}" if found else f", from {was}, where they no longer are"
    elif found := next(_mistaken_for(study, folder), None):
        cause = f"Those in {found} seem to be this corpus's"
    else:
        return
    remedy = f"To use them, set `cues.corrections: {found}`" if found else "Put them back"
    raise CuetradeError(
        f"There are no corrections in {folder}. {cause}. {remedy}. To go on without them on "
        "purpose, set `cues.corrections: false`"
    )


def _last_used(results: Path) -> dict[str, Any] | None:
    if (results / _NOTE).exists():
        return dict(json.loads((results / _NOTE).read_bytes()))
    table = results / "cues/corrections.csv"  # all that 0.1.0 left
    if not table.exists():
        return None
    with table.open(encoding="utf-8", newline="") as lines:
        return _used(csv.DictReader(lines))


def _used(rows: Iterable[Mapping[Any, Any]]) -> dict[str, Any] | None:
    settled = (row for row in rows if row["verdict"] != "pending")
    files = [row["file"] for row in settled if isinstance(row["token"], str) and row["token"]]
    return {"used": len(files), "files": files[:_WITNESSES]} if files else None


def _mistaken_for(study: Study, folder: Path) -> Iterator[Path]:
    """The folders that a study without results may have meant, and that name its recordings."""
    corpus = corpus_folder(study.corpus)
    if (results_folder(study.name) / TOKENS).exists() or not corpus or not corpus.is_dir():
        return
    suspects = []
    if study.cues.corrections and not folder.exists():
        around = {str(f): f for f in _folders_in(folder.parent, CORRECTIONS, Path())}
        similar = get_close_matches(str(folder), around, cutoff=_SIMILAR_NAME)
        unclaimed = (around[name] for name in similar if not _in_use(around[name].name, corpus))
        suspects = [CORRECTIONS / study.name, *unclaimed]
    elif study.name == default_name(corpus.resolve()):
        # Renaming the corpus folder renames the study, and so both of its folders.
        suspects = [f for f in _folders_in(CORRECTIONS) if not _in_use(f.name, corpus)]
    if suspects := list(filter(textgrids_in, suspects)):
        recordings = {name.rpartition(".")[0] for name in Listing(corpus).audio}
        yield from (suspect for suspect in suspects if recordings & _recordings_of(suspect))


def _in_use(name: str, corpus: Path) -> bool:
    """Whether the study of this name still has its corpus."""
    if owner := read_owner(results_folder(name)):
        return owner.exists
    return (corpus.parent / name).is_dir() and corpus.name != name


def _recordings_of(folder: Path) -> set[str]:
    recordings = set()
    for grid in textgrids_in(folder):
        try:
            recordings.add(json.loads(grid.with_suffix(".json").read_bytes())["recording"])
        except (OSError, ValueError, KeyError):
            continue  # not a correction, or one whose damage is no concern of this study
    return recordings


def _folders_in(*parents: Path) -> list[Path]:
    return [folder for parent in parents for folder in sorted(parent.glob("*/"))]
