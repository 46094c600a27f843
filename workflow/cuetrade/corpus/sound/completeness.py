"""Whether what was decoded is the whole recording."""

from collections.abc import Iterator
from pathlib import Path

from cuetrade.errors import UnreadableError
from cuetrade.media.decoder import Decoder
from cuetrade.media.wave_header import declared_share
from cuetrade.records import Seconds

# Encoders round a length up to whole packets.
_ROUNDING_S = 0.1
# A file with less than this share of its declared length was cut off in copying.
_LEAST_SHARE = 0.8
# For other formats, FFmpeg guesses the length from the bit rate.
_DECLARING_FORMATS = {"aiff", "au", "caf", "flac", "matroska", "mov", "nistsphere", "w64"}
# More than the tags and markers that stand beside the samples.
_METADATA_BYTES = 2**14


def missing_parts(decoder: Decoder, path: Path, duration_s: Seconds) -> Iterator[str]:
    """Warnings about what a finished decoder did not give. It is an error if much is missing."""
    form = decoder.container.format.name.partition(",")[0]
    declared_s = (
        duration_s * declared_share(path) if form == "wav" else _declared_s(decoder, form) or 0.0
    )
    if duration_s < declared_s - _ROUNDING_S:
        cause = f"it ends at {duration_s:.2f} s, and its header says {declared_s:.2f} s"
        if duration_s < _LEAST_SHARE * declared_s:
            raise UnreadableError(path, f"is truncated: {cause}")
        yield f"may be truncated: {cause}"
    elif form in ("caf", "w64") and decoder.ends_in_mid_packet:
        yield f"was never closed, or is truncated: it is read to its end at {duration_s:.2f} s"
    elif form in ("aiff", "au", "caf", "w64") and (
        decoder.packet_bytes < _LEAST_SHARE * (path.stat().st_size - _METADATA_BYTES)
    ):
        yield f"seems to hold more than the {duration_s:.2f} s that its header says: save it anew"
    if gaps := [gap for gap in decoder.gaps if gap.start_s > 0]:
        if form == "flac":
            raise UnreadableError(path, f"is corrupt: a part is missing at {gaps[0].start_s:.2f} s")
        yield (
            f"lacks {sum(gap.duration_s for gap in gaps):.2f} s of sound, first at "
            f"{gaps[0].start_s:.2f} s, where it is corrupt or dropped out: silence stands in"
        )
    if (tracks := len(decoder.container.streams.audio)) > 1:
        yield f"has {tracks} sound tracks, and only the first is read"


def _declared_s(decoder: Decoder, form: str) -> Seconds | None:
    track, container = decoder.track, decoder.container
    # An MP3 has a start time only if it has the header that also counts its frames.
    if form not in _DECLARING_FORMATS and not (form == "mp3" and track.start_time):
        return None
    if track.duration:
        return float(track.duration * track.time_base)
    return container.duration / 1e6 if container.duration and len(container.streams) == 1 else None
