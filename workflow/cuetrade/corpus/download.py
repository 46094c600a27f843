"""Fetches a public corpus and verifies it."""

import hashlib
import shutil
import tarfile
import tempfile
import urllib.request
import zlib
from http.client import HTTPException
from pathlib import Path

from cuetrade.errors import CuetradeError
from cuetrade.progress import logger

TIMEOUT_S = 60


def download(url: str, sha256: str, folder: Path) -> None:
    """Unpack a tar archive as `folder`, which appears only when it is whole and verified."""
    logger.info("Downloading %s", url)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial") as partial:
        try:
            unpacked = _fetch(url, Path(partial))
            if (found := audio_digest(unpacked)) != sha256:
                raise CuetradeError(f"its WAV files have SHA-256 {found}, not {sha256}")
        except (
            OSError,
            EOFError,
            HTTPException,
            tarfile.TarError,
            zlib.error,
            ValueError,
        ) as error:
            raise CuetradeError(
                f"The download failed: {error}\nFetch {url} yourself, unpack it, and move "
                f"its folder to {folder.absolute()}, or set corpus.path to where it is."
            ) from error
        if not folder.exists():  # another study may have been quicker
            unpacked.rename(folder)


def audio_digest(folder: Path) -> str:
    """SHA-256 of the WAV files in byte order of their paths. GitHub repacks its archives."""
    total = hashlib.sha256()
    for path in sorted(folder.rglob("*.wav"), key=lambda path: path.as_posix().encode()):
        total.update(path.read_bytes())
    return total.hexdigest()


def _fetch(url: str, scratch: Path) -> Path:
    archive, unpacked = scratch / "archive", scratch / "unpacked"
    unpacked.mkdir()
    with urllib.request.urlopen(url, timeout=TIMEOUT_S) as reply, archive.open("wb") as file:
        shutil.copyfileobj(reply, file)
    with tarfile.open(archive) as tar:
        _unpack_files(tar, unpacked)
    tops = list(unpacked.iterdir())
    return tops[0] if len(tops) == 1 and tops[0].is_dir() else unpacked


def _unpack_files(tar: tarfile.TarFile, folder: Path) -> None:
    """Makes no link and sets no permission. `extractall` is safe only from Python 3.11.4 on."""
    for member in tar:
        if member.isdir():
            continue
        target = (folder / member.name).resolve()
        if not target.is_relative_to(folder.resolve()):
            raise CuetradeError(f"it holds {member.name}, which lies outside its folder")
        try:
            contents = tar.extractfile(member)  # for a link, those of the member that it names
        except KeyError:
            contents = None
        if contents is None:
            raise CuetradeError(f"it holds {member.name}, which is not one of its own files")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            shutil.copyfileobj(contents, file)
