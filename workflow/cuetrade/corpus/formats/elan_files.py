"""ELAN's `.eaf` files, read by pympi, with times counted from the start of the audio."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cuetrade.corpus.formats.textgrids import Tier, tidy_label
from cuetrade.corpus.listing import fold
from cuetrade.errors import UnreadableError
from cuetrade.records import Segment

MAX_EAF_MB = 200
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
Span = tuple[int, int]  # in milliseconds


def read_eaf(path: Path, audio_name: str) -> list[Tier]:
    """Annotations without times of their own are joined over the span that holds them."""
    document = _opened(path)
    origin_ms = _origin_ms(document, audio_name, path)
    try:
        spans = _Spans(document)
        return [_tier(document, name, spans, origin_ms) for name in document.tiers]
    except (KeyError, RecursionError) as error:
        raise UnreadableError(
            path, f"has an annotation without times or parent: {error}"
        ) from error


def linked_media(path: Path) -> list[str]:
    """The names of the audio and video files that were open in ELAN, the master first."""
    return [_file_name(media) for media in _opened(path).media_descriptors]


def _opened(path: Path) -> Any:
    from pympi.Elan import Eaf, parse_eaf

    if path.exists() and path.stat().st_size > MAX_EAF_MB * 2**20:
        raise UnreadableError(path, f"is larger than the limit of {MAX_EAF_MB} MB")
    document = Eaf()
    document.remove_tier("default")
    document.adocument[_SCHEMA] = ""  # pympi fails without it, though ELAN does not
    try:
        parse_eaf(str(path), document, suppress_version_warning=True)
    except Exception as error:  # pympi raises nothing narrower
        cause = error.__context__ or error
        raise UnreadableError(path, f"cannot be read as an ELAN file: {cause}") from error
    return document


def _origin_ms(document: Any, audio_name: str, path: Path) -> float:
    """Where in the audio ELAN's time starts. Each linked file has an offset of its own."""
    origins = {fold(_file_name(m)): m.get("TIME_ORIGIN") or "0" for m in document.media_descriptors}
    audio = Path(fold(audio_name))
    same_stem = {origin for name, origin in origins.items() if Path(name).stem == audio.stem}
    found = {origins[audio.name]} if audio.name in origins else same_stem or set(origins.values())
    if len(found) > 1:
        cause = f"links media with different offsets, and not {audio_name}: link it in ELAN"
        raise UnreadableError(path, cause)
    try:
        return float(found.pop()) if found else 0.0
    except ValueError as error:
        raise UnreadableError(path, "has a TIME_ORIGIN that is no number") from error


def _file_name(media: dict[str, str]) -> str:
    address = media.get("MEDIA_URL") or media.get("RELATIVE_MEDIA_URL", "")
    return unquote(address).replace("\\", "/").rpartition("/")[2]


def _tier(document: Any, name: str, spans: "_Spans", origin_ms: float) -> Tier:
    attributes, labels = document.get_parameters_for_tier(name), defaultdict(list)
    for key, text in _in_order(document.tiers[name]):
        if label := tidy_label(text):
            labels[spans.of(key)].append(label)
    segments = [
        Segment(" ".join(texts), (start_ms + origin_ms) / 1000, (end_ms + origin_ms) / 1000)
        for (start_ms, end_ms), texts in sorted(labels.items())
    ]
    dependent = bool(attributes.get("PARENT_REF"))
    return Tier(tidy_label(name), segments, _participant(document, name), dependent)


def _participant(document: Any, name: str) -> str:
    attributes = document.get_parameters_for_tier(name)
    parent = attributes.get("PARENT_REF")
    participant = tidy_label(attributes.get("PARTICIPANT", ""))
    if participant.lower() not in ("", "unknown"):
        return participant
    return _participant(document, parent) if parent else ""


def _in_order(tier: Any) -> Iterator[tuple[str, str]]:
    """Each annotation's id and text. ELAN writes them in the order of their times."""
    aligned, references, _, _ = tier
    yield from ((key, text) for key, (_, _, text, _) in aligned.items())
    yield from ((key, text) for key, (_, text, _, _) in references.items())


class _Spans:
    """The times of annotations: their own, or else the nearest that their neighbours have."""

    def __init__(self, document: Any) -> None:
        self.document = document
        slots = [(s, e) for aligned, *_ in document.tiers.values() for s, e, *_ in aligned.values()]
        self.after, self.before = dict(slots), {end: start for start, end in slots}

    def of(self, key: str) -> Span:
        aligned, references, _, _ = self.document.tiers[self.document.annotations[key]]
        if key in references:
            parent, *_ = references[key]
            return self.of(parent)
        start, end, *_ = aligned[key]
        return self._nearest_ms(start, self.before), self._nearest_ms(end, self.after)

    def _nearest_ms(self, slot: str, neighbours: dict[str, str]) -> int:
        time_ms: int | None = self.document.timeslots[slot]
        return self._nearest_ms(neighbours[slot], neighbours) if time_ms is None else time_ms
