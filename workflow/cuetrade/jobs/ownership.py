"""Keeps two corpora from sharing one results folder, and with it one set of corrections."""

import os
from itertools import islice
from pathlib import Path

from cuetrade.corpus.listing import Listing, corpus_folder
from cuetrade.errors import CuetradeError
from cuetrade.hashing import file_digest
from cuetrade.locations import resource
from cuetrade.settings.study import Study
from cuetrade.storage.owner import DEMO, Owner, read_owner, write_owner
from cuetrade.storage.paths import results_folder

_WITNESSES = 3


def claim_results(study: Study, *, record: bool = True) -> None:
    """Note the study's corpus in its results folder, or refuse if another's results are there."""
    corpus, results = corpus_folder(study.corpus), results_folder(study.name)
    if corpus is None or not corpus.is_dir():
        return
    place = _place(corpus)
    if owner := read_owner(results):
        if owner.path == place:
            return
        if (results / "corpus/counts.csv").exists() and not _has_moved(owner, corpus):
            raise CuetradeError(
                f"{results} holds the results of another corpus, {owner.path}. Give {place} "
                f"its own `name` in the config or, to replace those results, delete {results}"
            )
    if record:
        write_owner(results, Owner(place, _witnesses(corpus)))


def _place(corpus: Path) -> str:
    """The corpus's path, in a form that survives moving the study and reinstalling cuetrade."""
    folder = corpus.resolve()
    if folder == resource("demo").resolve():
        return DEMO
    return (
        folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
    ).as_posix()


def _witnesses(corpus: Path) -> dict[str, str]:
    readable = (name for name in Listing(corpus).audio if os.access(corpus / name, os.R_OK))
    return {name: file_digest(corpus / name) for name in islice(readable, _WITNESSES)}


def _has_moved(owner: Owner, corpus: Path) -> bool:
    """Whether the old folder is gone, and the new one has its recordings."""
    return not Path(owner.path).exists() and all(
        (corpus / name).is_file() and file_digest(corpus / name) == content
        for name, content in owner.recordings.items()
    )
