"""Tells recordings from a corpus's other files."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from cuetrade.errors import UnreadableError
from cuetrade.sampling import evenly

# Where one recording comes in several forms, the first of these is used.
AUDIO_SUFFIXES = (
    *(".wav", ".flac", ".sph", ".nist", ".aiff", ".aif", ".aifc", ".w64", ".rf64", ".caf", ".au"),
    *(".wave", ".bwf", ".wv", ".ape", ".shn", ".wv1", ".wv2", ".nsp"),
    *(".ogg", ".oga", ".opus", ".mp3", ".m4a", ".m4b", ".aac", ".weba", ".mka", ".wma", ".mp2"),
    *(".ac3", ".spx", ".amr", ".awb", ".3ga", ".gsm", ".dss"),
    *(".webm", ".mp4", ".mov", ".mkv", ".m4v", ".avi", ".wmv", ".mpg", ".mpeg", ".mts", ".m2ts"),
    *(".ogv", ".flv", ".3gp", ".3gpp", ".3g2"),
)
# FFmpeg need not be asked about these. It would follow a playlist to other files.
_NEVER_AUDIO = (
    *(".txt", ".lab", ".textgrid", ".eaf", ".phn", ".wrd", ".csv", ".tsv", ".xlsx", ".json"),
    *(".xml", ".yaml", ".md", ".pdf", ".py", ".png", ".jpg", ".zip", ".gz", ".tar"),
    *(".m3u", ".m3u8", ".mpd", ".ffconcat"),
)
_PROBED_FILES = 3


def suffix_of(name: str) -> str:
    """The last dot and what follows, in lower case. `splitext` would slow the scan by a third."""
    stem, dot, suffix = name.rpartition(".")
    return dot + suffix.lower() if stem and "/" not in suffix else ""


def media_among(names: Iterable[str], folder: Path) -> list[str]:
    """The files with a usual suffix, and those of any other in which FFmpeg finds sound."""
    by_suffix = defaultdict(list)
    for name in names:
        by_suffix[suffix_of(name)].append(name)
    found = []
    for suffix, files in by_suffix.items():
        if suffix in AUDIO_SUFFIXES:
            found += files
        elif suffix not in _NEVER_AUDIO:
            sample = evenly(files, _PROBED_FILES) if suffix else files
            if any(_has_sound(folder / name) for name in sample):
                found += [name for name in files if suffix or _has_sound(folder / name)]
    return sorted(found)


def _has_sound(path: Path) -> bool:
    from cuetrade.media.opening import open_decoder

    try:
        with open_decoder(path) as decoder:
            # Bytes that only resemble audio fail packet after packet.
            return next(decoder.blocks(), None) is not None and not decoder.junk_packets
    except UnreadableError:
        return False
