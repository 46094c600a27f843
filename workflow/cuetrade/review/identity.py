"""Which token, if any, lies where a corrected sound was found."""

from collections.abc import Iterable

from cuetrade.cues.cue import STOP
from cuetrade.records import Seconds
from cuetrade.review.correction import Correction, Span
from cuetrade.review.locating import Location
from cuetrade.review.places import Place, Places, aligned_span, overlap, same_phone, same_word

_MIN_OVERLAP = 0.5
_BOUNDARY_ERROR_S = 0.02  # an aligner's, which is much of a short vowel
_NEIGHBOURHOOD_S = 1.0
_UNMOVED_S = 0.002
_SAME_LANDMARK_S = 0.01


def place_of(correction: Correction, found: Location, places: Places) -> Place | None:
    """The token that the corrected sound now is, if it is one."""
    key, accepted = correction.key, correction.verdict == "accepted"
    was_s, sound_s = (_later(span_s, found.shift_s) for span_s in (key.span_s, correction.sound_s))
    reach_s = _widened((min(was_s + sound_s), max(was_s + sound_s)), _NEIGHBOURHOOD_S)
    near = [p for p in places.near(found.recording, reach_s) if same_phone(key, p.token)]
    # Another word or speaker may be this one respelt or renamed, but not while this one is there.
    near = [p for p in near if p.token.utterance.speaker == key.speaker] or near
    near = [p for p in near if same_word(key, p.token)] or [p for p in near if p.located]

    if key.located or accepted:
        if key.located and (unmoved := [p for p in near if _unmoved(p, was_s, key.word)]):
            return unmoved[0]
        # Marks far from the old alignment show that it was wrong.
        spans_s = [sound_s, was_s] if key.located and overlap(sound_s, was_s) > 0 else [sound_s]
        trusted = [p for p in near if key.located or (p.located and same_word(key, p.token))]
        best = max(trusted, key=lambda place: _overlap(place, spans_s), default=None)
        if best and _overlap(best, spans_s) > _MIN_OVERLAP:
            return best

    # One side lacks trustworthy times, so the word and the count have to tell.
    repeats = places.repeats(key, found.recording, was_s)
    if len(repeats) != key.repeats:
        return None
    place = repeats[key.repeat]
    if key.located:
        return place if accepted and not place.token.candidate.aligned else None
    return None if accepted and place.located else place


def _unmoved(place: Place, span_s: Span, word: str) -> bool:
    now_s = aligned_span(place.token)
    return (
        now_s is not None
        and place.token.candidate.word == word
        and all(abs(a - b) < _UNMOVED_S for a, b in zip(now_s, span_s, strict=True))
    )


def _overlap(place: Place, spans_s: Iterable[Span]) -> float:
    if not (own_s := aligned_span(place.token)):
        return 0
    # A stop's span holds its vowel, and so may touch the next stop's.
    margin_s = 0 if place.token.candidate.kind == STOP else _BOUNDARY_ERROR_S
    return max(overlap(_widened(own_s, margin_s), span_s) for span_s in spans_s)


def looks_unchanged(correction: Correction, place: Place) -> bool:
    """For format 1 without a clip: the alignment and the landmarks are much as they were."""
    key, found = correction.key, place.token.measurement
    if not (place.located and same_word(key, place.token)):
        return False
    confirmed = {
        name
        for marks in (key.proposed, correction.marks)
        for name in ("burst_s", "vowel_onset_s", "vowel_end_s")
        if (time_s := marks.get(name)) and abs(found.value(name) - time_s) < _SAME_LANDMARK_S
    }
    apart_s = max(abs(a - b) for a, b in zip(place.span_s, key.span_s, strict=True))
    aligned_alike = apart_s < 2 * _BOUNDARY_ERROR_S
    if not found.landmarks:
        return aligned_alike
    return apart_s < _UNMOVED_S or len(confirmed) + aligned_alike > 1


def _later(span_s: Span, by_s: Seconds) -> Span:
    return span_s[0] + by_s, span_s[1] + by_s


def _widened(span_s: Span, by_s: Seconds) -> Span:
    return span_s[0] - by_s, span_s[1] + by_s
