"""Sets aside the results of earlier runs that the corpus and the config no longer give.

Snakemake redoes what a run asks for, and leaves every other file as it is, looking current.
"""

import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from cuetrade.hashing import digest, file_digest
from cuetrade.storage.json_files import write_json
from cuetrade.storage.paths import CLASSIFIER_MODELS, LOGS, RECOGNITION_MODELS, STALE, WORK

_SPEECH = ("corpus", "alignment")
# The stages that each builds on, by the names of their rule files. Any other builds on all.
_UPSTREAM = {
    "corpus": (),
    "shards": ("corpus",),
    "alignment": ("corpus",),
    "cues": _SPEECH,
    "summary": (*_SPEECH, "cues"),
    "weighting": (*_SPEECH, "cues"),
    "simulations": (),
    "classifiers": _SPEECH,
    "recognition": (*_SPEECH, "classifiers"),
    "asynchrony": (*_SPEECH, "classifiers"),
    "stimuli": (*_SPEECH, "cues"),
    "continua": (*_SPEECH, "cues", "stimuli", "classifiers", "recognition"),
}
# Models stay, since other studies and notebooks load them from there.
_KEPT = (WORK, LOGS, CLASSIFIER_MODELS, RECOGNITION_MODELS)


def set_aside(
    results: Path, current: Mapping[Path, str], settings: Mapping[str, str]
) -> list[Path]:
    """Move the stale results to a new folder under `stale/`, and return where they are now.

    `current` has the stage of each output that this run made or found up to date, and `settings`
    a digest for each stage. Any other output is stale if what its stage rests on has changed.
    """
    # What was read, not the files' dates or how the config spells it.
    read = sorted((results / WORK).glob("read/*.jsonl.gz"))
    settings = {**settings, "corpus": digest(*map(file_digest, read))}

    def basis(stage: str) -> str:
        return digest(*(settings.get(name) for name in (stage, *_UPSTREAM.get(stage, settings))))

    manifest = results / WORK / "results.json"
    known = json.loads(manifest.read_bytes()) if manifest.exists() else {}
    for path, stage in current.items():
        if not any(path.is_relative_to(results / folder) for folder in _KEPT):
            known[path.relative_to(results).as_posix()] = {"stage": stage, "basis": basis(stage)}

    folder, moved = results / STALE / f"{datetime.now():%Y-%m-%d_%H.%M.%S}", []
    for name, made in list(known.items()):
        if made["basis"] != basis(made["stage"]):
            del known[name]
            if (results / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                moved.append((results / name).rename(folder / name))
    write_json(manifest, known)
    return moved
