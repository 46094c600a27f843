"""Finds the audio that an annotation, or a line in a list, belongs to."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from cuetrade.corpus.entries import Entry
from cuetrade.corpus.listing import Listing, fold
from cuetrade.corpus.media_files import AUDIO_SUFFIXES, suffix_of
from cuetrade.records import Problem

Finder = Callable[[str, str], str]
Likeness = Callable[[list[str]], list[list[str]]]  # what a path has in common with its twin
_NOT_ANNOTATIONS = re.compile(r"readme|licen[cs]e|copying|notes|info|dict|lexicon", re.IGNORECASE)


def without_suffix(name: str) -> str:
    return name.rpartition(".")[0] if suffix_of(name) else name


def recording_name(audio: str, listing: Listing) -> str:
    """The path without its suffix. It never climbs, so no output can leave `results/`."""
    if audio not in listing.stamps:
        audio = Path(os.path.relpath(listing.folder / audio, listing.folder)).as_posix()
    parts = without_suffix(audio).split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def best_audio(names: Iterable[str]) -> dict[str, str]:
    """One file for each recording, by its folded name, preferring lossless forms."""
    rank = {suffix: place for place, suffix in enumerate(AUDIO_SUFFIXES)}
    ranked = sorted(names, key=lambda name: -rank.get(suffix_of(name), len(rank)))
    return {_key(name): name for name in ranked}


def partners(listing: Listing, *suffixes: str) -> dict[str, str]:
    """Each recording's file of the same name: beside it or, if that is clear, in a twin folder."""
    return {audio: names[0] for audio, names in _nearest(listing, suffixes).items()}


def paired_entries(listing: Listing, *kinds: Sequence[str]) -> Iterator[Entry | Problem]:
    """Every recording with its annotations, at most one of each kind, and those left over."""
    found = [_nearest(listing, suffixes) for suffixes in kinds]
    for audio in best_audio(listing.audio).values():
        yield Entry(audio, annotations=[files[audio][0] for files in found if audio in files])
    paired = {_key(name) for names in found[0].values() for name in names}
    for name in listing.ending(*kinds[0]):
        if _key(name) not in paired and not _NOT_ANNOTATIONS.search(Path(name).name):
            yield Problem(name, "warning", "has no recording of the same name")


def _nearest(listing: Listing, suffixes: Sequence[str]) -> dict[str, list[str]]:
    """For each recording, the files whose paths are most like its own, in order of suffix."""
    by_suffix = [{_key(name): name for name in listing.ending(suffix)} for suffix in suffixes]
    audio = best_audio(listing.audio) if any(by_suffix) else {}
    found: dict[str, list[str]] = {}
    for likeness in _LIKENESSES:
        recordings = _grouped(audio, likeness) if any(by_suffix) else {}
        new = defaultdict(list)
        for files in by_suffix:
            for common, (key, *rivals) in _grouped(files, likeness).items():
                matches = [audio[match] for match in recordings.get(common, [])]
                if len(matches) == 1 and not rivals and matches[0] not in found and key in files:
                    new[matches[0]].append(files.pop(key))
        found |= new
    return found


def _key(name: str) -> str:
    return fold(without_suffix(name))


def audio_finder(listing: Listing) -> Finder:
    """A function from a name in a list, and that list's own name, to the audio file.

    The name may lack its suffix or its folders. One that matches no file comes back as it is.
    """
    audio = best_audio(listing.audio)
    by_tail = _grouped(audio, _tails(*range(1, 6)))
    suffixes = {*AUDIO_SUFFIXES, *map(suffix_of, listing.audio)} - {""}

    def find(written: str, list_name: str) -> str:
        name = written.replace("\\", "/")
        beside = list_name[: list_name.rfind("/") + 1]
        has_suffix = suffix_of(name) in suffixes
        for exact in (beside + name, name):
            if has_suffix and exact in listing.stamps:
                return exact
        key = fold(without_suffix(name) if has_suffix else name)
        for exact in (fold(beside) + key, key):
            if exact in audio:
                return audio[exact]
        if len(by_tail.get(key, [])) == 1:
            return audio[by_tail[key][0]]
        # Kaldi's paths count from the recipe's folder, which is above the list's.
        for folder in (listing.folder / list_name).parents[:3] if has_suffix else ():
            if listing.stamp(elsewhere := listing.name_of(folder / name)):
                return elsewhere
        # A path from another machine still ends in the right folders.
        parts = key.split("/")
        moved = (audio.get("/".join(parts[start:])) for start in range(len(parts)))
        return next(filter(None, moved), name)

    return find


def _grouped(keys: Iterable[str], likeness: Likeness) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key in keys:
        for common in {"/".join(parts) for parts in likeness(key.split("/"))}:
            groups[common].append(key)
    return groups


def _tails(*depths: int) -> Likeness:
    """Paths that end alike, such as wav/ann/1 and txt/ann/1."""
    return lambda parts: [parts[-depth:] for depth in depths]


def _but_for_own_folder(parts: list[str]) -> list[list[str]]:
    """Paths such as ann/wav/1, ann/txt/1 and ann/1."""
    return [parts, parts[:-2] + parts[-1:]]


_LIKENESSES: tuple[Likeness, ...] = (
    lambda parts: [parts],
    _tails(3),
    _tails(2),
    _but_for_own_folder,
    _tails(1),
)
