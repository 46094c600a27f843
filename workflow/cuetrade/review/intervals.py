"""Landmarks as the labelled intervals that people drag in Praat, and back."""

from collections.abc import Mapping, Sequence

from cuetrade.cues.cue import STOP
from cuetrade.records import Seconds, Segment
from cuetrade.review.correction import CLOSURE_LANDMARKS, CorrectionKey, Marks

LANDMARK_TIER, CLOSURE_TIER = "landmarks", "closure"
UNMOVED_S = 2e-5
_ROUGH = {"closure_start_s": "start_s", "closure_end_s": "end_s"}


def to_intervals(key: CorrectionKey) -> dict[str, list[Segment]]:
    """The tiers that show the proposed landmarks, timed from the start of the recording."""
    marks = {name: time_s for name, time_s in key.proposed.items() if time_s is not None}

    def intervals(*parts: tuple[str, str, str]) -> list[Segment]:
        return [
            Segment(label, marks[first], marks[last])
            for label, first, last in parts
            if first in marks and last in marks and marks[first] < marks[last]
        ]

    if key.kind != STOP:
        return {LANDMARK_TIER: intervals((key.kind, "start_s", "end_s"))}
    tiers = {
        LANDMARK_TIER: intervals(
            ("prevoicing", "voicing_onset_s", "burst_s"),
            ("release", "burst_s", "vowel_onset_s" if key.before_vowel else "release_end_s"),
            ("vowel", "vowel_onset_s", "vowel_end_s"),
        )
    }
    if "closure_start_s" in marks or not key.before_vowel:
        # An edge that cannot be heard is shown where the alignment has it.
        marks = {edge: marks[rough] for edge, rough in _ROUGH.items() if rough in marks} | marks
        tiers[CLOSURE_TIER] = intervals(
            ("preceding vowel", "preceding_vowel_start_s", "closure_start_s"),
            ("closure", "closure_start_s", "burst_s" if "burst_s" in marks else "closure_end_s"),
        )
    return tiers


def to_marks(key: CorrectionKey, tiers: Mapping[str, Sequence[Segment]]) -> Marks:
    """The landmarks that the tiers show. A ValueError says what is wrong with their labels."""
    if key.kind != STOP:
        (interval,) = _labelled(tiers, LANDMARK_TIER, key.kind)
        if not interval:
            raise ValueError(f"the tier '{LANDMARK_TIER}' needs an interval '{key.kind}'")
        return {"start_s": interval.start_s, "end_s": interval.end_s}
    marks = _before_vowel(tiers) if key.before_vowel else _release(tiers)
    if CLOSURE_TIER in tiers:
        marks |= _closure(key, tiers, marks["burst_s"])
    for edge, rough in _ROUGH.items():
        shown_s, time_s = key.proposed.get(rough), marks.get(edge)
        if edge not in key.proposed and shown_s and time_s and abs(time_s - shown_s) < UNMOVED_S:
            marks |= {edge: None, rough: time_s}
    if all(time_s is None for time_s in marks.values()):
        raise ValueError("it needs an interval 'release' or, if there is none, 'closure'")
    return marks


def _before_vowel(tiers: Mapping[str, Sequence[Segment]]) -> dict[str, Seconds | None]:
    lead, release, vowel = _labelled(tiers, LANDMARK_TIER, "prevoicing", "release", "vowel")
    marks: dict[str, Seconds | None] = {}
    if vowel:
        marks |= {"vowel_onset_s": vowel.start_s, "vowel_end_s": vowel.end_s}
    if lead:
        marks |= {"voicing_onset_s": lead.start_s, "burst_s": lead.end_s}
    if release:
        marks |= {"burst_s": release.start_s, "vowel_onset_s": release.end_s}
        marks.setdefault("voicing_onset_s", release.end_s)
    elif not lead:
        raise ValueError(f"the tier '{LANDMARK_TIER}' needs an interval 'prevoicing' or 'release'")
    return marks


def _release(tiers: Mapping[str, Sequence[Segment]]) -> dict[str, Seconds | None]:
    (release,) = _labelled(tiers, LANDMARK_TIER, "release")
    return {"burst_s": release and release.start_s, "release_end_s": release and release.end_s}


def _closure(
    key: CorrectionKey, tiers: Mapping[str, Sequence[Segment]], burst_s: Seconds | None
) -> Marks:
    """A released stop's closure ends at its burst, wherever the interval ends."""
    vowel, closure = _labelled(tiers, CLOSURE_TIER, "preceding vowel", "closure")
    marks: dict[str, Seconds | None] = {n: None for n in CLOSURE_LANDMARKS if n in key.proposed}
    if vowel:
        marks |= {"preceding_vowel_start_s": vowel.start_s, "closure_start_s": vowel.end_s}
    if closure:
        marks["closure_start_s"] = closure.start_s
        marks["closure_end_s"] = closure.end_s if burst_s is None else None
    if burst_s is not None and (marks.get("closure_start_s") or 0) >= burst_s:
        # The burst was dragged past a proposal that is thereby wrong.
        return dict.fromkeys(CLOSURE_LANDMARKS)
    return marks


def _labelled(
    tiers: Mapping[str, Sequence[Segment]], tier: str, *allowed: str
) -> list[Segment | None]:
    """The interval of each allowed label, or None."""
    intervals = tiers.get(tier, ())
    labels = [interval.label.lower() for interval in intervals]
    if labels != [label for label in allowed if label in labels]:
        raise ValueError(
            f"the tier '{tier}' has {', '.join(labels)}. It takes {', '.join(allowed)}, "
            "each at most once and in that order"
        )
    return list(map(dict(zip(labels, intervals, strict=True)).get, allowed))
