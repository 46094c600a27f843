"""The files of a corpus, and whether they have changed. Every start of the workflow runs this."""

import json
import os
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from cuetrade.corpus.media_files import media_among
from cuetrade.errors import CuetradeError
from cuetrade.hashing import digest
from cuetrade.settings.corpus import CorpusSettings

_OUR_FOLDERS = ("results", "corrections")


class Listing:
    """Every file below a folder, by its path from there, with a stamp of its size and time."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise CuetradeError(f"corpus.path: there is no folder {folder.absolute()}")
        self.folder = Path(os.path.normpath(folder.absolute()))
        self.stamps = dict(sorted(_walk(str(self.folder), "", frozenset())))
        self.outside: dict[str, str] = {}

    @cached_property
    def audio(self) -> list[str]:
        """Every file with sound, videos too."""
        return media_among(self.stamps, self.folder)

    def ending(self, *suffixes: str) -> list[str]:
        return [name for name in self.stamps if name.lower().endswith(suffixes)]

    def name_of(self, path: Path) -> str:
        """A file's name in the listing or, if it lies outside the folder, its absolute path."""
        path = Path(os.path.normpath(path.absolute()))
        inside = path.is_relative_to(self.folder)
        return (path.relative_to(self.folder) if inside else path).as_posix()

    def stamp(self, name: str) -> str:
        """A file's stamp, empty if it is missing. A file outside is watched from then on."""
        return self.stamps.get(name) or self.outside.setdefault(name, _stamp(self.folder / name))

    def path(self, name: str) -> Path:
        self.stamp(name)
        return self.folder / name

    def digest(self) -> str:
        stamps = sorted((self.stamps | self.outside).items())
        return digest(self.folder, *(f"{name} {stamp}" for name, stamp in stamps))

    def save(self, path: Path) -> None:
        path.write_text(
            json.dumps({"digest": self.digest(), "outside": list(self.outside)}), "utf-8"
        )


def corpus_folder(settings: CorpusSettings) -> Path | None:
    if settings.path and settings.download and not settings.path.exists():
        return Path("downloads") / settings.path.name
    return settings.path


def rescan_token(folder: Path | None, seen: Path, *, look: bool) -> str:
    """A value that changes when the corpus differs from what the last scan saved in `seen`.

    A plain digest would not do: only a scan knows which files outside the folder belong to the
    corpus, and a download does not exist before it.
    """
    token = seen.with_suffix(".token")
    if look and folder and seen.exists():
        try:
            last = json.loads(seen.read_bytes())
            listing = Listing(folder)
            for name in last["outside"]:
                listing.stamp(name)
            if listing.digest() != last["digest"]:
                token.write_text(digest(last["digest"], listing.digest()), "utf-8")
        except (ValueError, OSError) as error:  # the scan will meet it too, and report it
            return digest(error)
    return token.read_text("utf-8") if token.exists() else ""


def fold(name: str) -> str:
    """A name as it is compared: macOS decomposes accents, and Windows ignores case."""
    return unicodedata.normalize("NFC", name).lower()


def speaker_key(speaker: str) -> str:
    """A speaker as tables are matched: spreadsheets turn 007 into 7, and people type any case."""
    return fold(speaker).lstrip("0") if speaker.isdigit() else fold(speaker)


def _walk(folder: str, prefix: str, above: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Links are followed, but not in circles. Hidden files and our own results are left out."""
    real = os.path.realpath(folder)
    if real in above:
        return
    with os.scandir(folder) as scanned:
        entries = {entry.name: entry for entry in scanned}
    skipped = ("__MACOSX", "lost+found", *(_OUR_FOLDERS if ".snakemake" in entries else ()))
    for name, entry in entries.items():
        if name.startswith((".", "~$")) or name in skipped:
            continue
        if entry.is_dir() and not os.access(entry, os.R_OK | os.X_OK):
            yield f"{prefix}{name}/", ""
        elif entry.is_dir():
            yield from _walk(entry.path, f"{prefix}{name}/", above | {real})
        else:
            yield prefix + name, _stamp(entry)


def _stamp(file: Path | os.DirEntry[str]) -> str:
    try:
        status = file.stat()
    except OSError:
        return ""
    # Unlike the date, the time of the last change cannot be set back by `cp -a` or unzip.
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
