"""The corrections folder: for each token a TextGrid to edit, its clip, and a key that names it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import soundfile

from cuetrade.audio import Samples, resample
from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.errors import CuetradeError
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.hashing import digest
from cuetrade.records import Seconds, Segment
from cuetrade.review.correction import Correction, CorrectionKey, Marks
from cuetrade.review.intervals import CLOSURE_TIER, LANDMARK_TIER, UNMOVED_S, to_intervals, to_marks
from cuetrade.review.keys import read_key, write_key
from cuetrade.storage.textgrids import write_textgrid

_ACCEPTED, _REJECTED = {"ok", "accept", "accepted"}, {"reject", "rejected"}
_NAME_PART = 32  # characters: two parts of three bytes each still fit a file system's 255


def save_correction(
    folder: Path, key: CorrectionKey, clip: Samples, rate: int, remark: str, *, accepted: bool
) -> Path:
    """Write a token's three files under a name that is not taken."""
    name = _name(key)
    while (grid := folder / f"{name}.TextGrid").exists():
        name += "x"
    folder.mkdir(parents=True, exist_ok=True)
    soundfile.write(grid.with_suffix(".wav"), clip / max(abs(clip).max(), 1), rate, "PCM_16")
    write_key(grid, key)
    duration_s = len(clip) / rate
    proposed = _shifted_tiers(to_intervals(key), -key.clip_start_s)
    # The script counts on the order of the first three.
    tiers = {
        LANDMARK_TIER: proposed[LANDMARK_TIER],
        "word": [Segment(f"{key.word} /{key.phone}/ {remark}".strip(), 0, duration_s)],
        "verdict": [Segment("ok", 0, duration_s)] if accepted else [],
    }
    # Last and at once, because the TextGrid is what makes the token count.
    write_textgrid(grid.with_suffix(".partial"), duration_s, tiers | proposed)
    return grid.with_suffix(".partial").rename(grid)


def read_corrections(paths: Iterable[Path]) -> list[Correction]:
    return list(map(read_correction, paths))


def read_correction(grid: Path) -> Correction:
    """A TextGrid counts once it has a verdict or a moved landmark, and is pending until then."""
    key = read_key(grid)
    tiers = _tiers_by_name(grid)
    note = " ".join(segment.label for segment in tiers.get("note", ()))
    verdicts = {segment.label.lower() for segment in tiers.get("verdict", ())}
    if verdicts & _REJECTED:
        return Correction(grid, key, "rejected", key.proposed, note=note)
    if unknown := verdicts - _ACCEPTED:
        raise CuetradeError(f"{grid}: the verdict is '{min(unknown)}'; it must be ok or reject")
    try:
        marks = to_marks(key, _shifted_tiers(tiers, key.clip_start_s))
    except ValueError as error:
        raise CuetradeError(
            f"{grid}: {error}. To leave the token out, write reject in the tier 'verdict'"
        ) from None
    moved = _differ(marks, to_marks(key, to_intervals(key)))
    return Correction(grid, key, "accepted" if verdicts or moved else "pending", marks, moved, note)


def read_clip(correction: Correction) -> Samples | None:
    """The sound beside a TextGrid, at `SAMPLE_RATE`, unless the user has cleared it away."""
    path = correction.path.with_suffix(".wav")
    if not path.is_file():
        return None
    try:
        channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise CuetradeError(f"{path}: cannot be read. Restore it, or move it away") from error
    return resample(channels.mean(axis=1), rate, SAMPLE_RATE)


def _tiers_by_name(grid: Path) -> dict[str, list[Segment]]:
    """Praat gives a duplicated tier its original's name, and either may be the edited one."""
    tiers: dict[str, list[Segment]] = {}
    for tier in read_tiers(grid):
        name = tier.name.lower()
        differs = tiers.setdefault(name, tier.segments) != tier.segments
        if differs and name in (LANDMARK_TIER, CLOSURE_TIER, "verdict"):
            raise CuetradeError(
                f"{grid}: has two tiers '{name}', which differ. Remove or rename one"
            )
    return tiers


def _name(key: CorrectionKey) -> str:
    """A name that sorts by speaker, recording and time."""
    speaker, recording = (
        re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", text)).strip("_-")
        for text in (key.speaker, key.recording.removeprefix(f"{key.speaker}/"))
    )
    start_ms = max(round(1000 * key.span_s[0]), 0) + key.repeat
    parts = speaker[:_NAME_PART] or "speaker", recording[-_NAME_PART:], f"{start_ms:08}"
    return "-".join([*parts, digest(*key)[:6]])


def _shifted_tiers(
    tiers: Mapping[str, Sequence[Segment]], by_s: Seconds
) -> dict[str, list[Segment]]:
    return {
        name: [Segment(s.label, round(s.start_s + by_s, 6), round(s.end_s + by_s, 6)) for s in tier]
        for name, tier in tiers.items()
    }


def _differ(first: Marks, second: Marks) -> bool:
    pairs = ((first.get(name), second.get(name)) for name in {*first, *second})
    return any(a != b if a is None or b is None else abs(a - b) > UNMOVED_S for a, b in pairs)
