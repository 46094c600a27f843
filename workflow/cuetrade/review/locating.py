"""Finds where a corrected sound is in the corpus now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nsmallest
from typing import NamedTuple

from cuetrade.records import Seconds, Utterance
from cuetrade.review.correction import Correction, CorrectionKey, Span
from cuetrade.review.folder import read_clip
from cuetrade.review.places import LONGEST_CLIP_S, Place, Places, same_phone, same_word
from cuetrade.review.sound_search import MAX_MISMATCH, Excerpt, search_window

# Why a sound has no location: values of `unused` in `corrections.csv`.
NOT_FOUND = "the sound is not in the corpus"
AMBIGUOUS = "the sound is in the corpus more than once"
NO_CLIP = "the recording has changed, and the clip is gone"

_OLD_PLACE_REACH_S = 3.0
_TOKEN_REACH_S = 0.5
_BATCH, _MOST_SEARCHED = 50, 500  # tokens, which bounds the time that a lost sound costs
_UNTOUCHED_MISMATCH = 0.01
_CLEARLY_WORSE = 2  # times the best mismatch
_SAME_TIME_S, _SAME_PLACE_S = 0.0005, 0.06
_SAME_LENGTH_S = 0.1  # an encoder pads a recording by a frame or two


class Location(NamedTuple):
    """A sound's recording, and how much later in it the sound is than it was."""

    recording: str
    shift_s: Seconds = 0.0


class _Hit(NamedTuple):
    mismatch: float
    utterance: Utterance
    shift_s: Seconds


class Locator:
    def __init__(self, places: Places) -> None:
        self.places = places
        self._window = lru_cache(_MOST_SEARCHED)(search_window)

    def locate(self, correction: Correction) -> Location | str:
        """Where the sound is, or why that is not known. Its own recording is searched first."""
        key = correction.key
        channels = self._channels.get(key.recording, {}).values()
        if any(channel.audio_stamp == key.audio_stamp for channel in channels):
            return Location(key.recording)
        copies = self._by_stamp.get(key.audio_stamp or "", set())
        renamed = Location(min(copies)) if len(copies) == 1 else None
        clip = read_clip(correction)
        if clip is None or not (excerpt := Excerpt.of(clip, key.clip_start_s, *correction.sound_s)):
            return renamed or NO_CLIP
        start_s = excerpt.start_s
        for channel in channels:
            if _as_long(key, channel) and excerpt.mismatch(channel, start_s) < _UNTOUCHED_MISMATCH:
                return Location(key.recording)

        around_s = start_s - _OLD_PLACE_REACH_S, start_s + _OLD_PLACE_REACH_S
        own = _nearest(key, self.places.by_recording.get(key.recording, ()))
        windows = [*((channel, around_s) for channel in channels), *map(_around, own)]
        if hits := self._first_hits(excerpt, windows):
            return _best(key, hits)
        if renamed:
            return renamed
        others = _nearest(key, self._by_word.get(key.word.casefold(), ()))
        hits = self._first_hits(excerpt, list(map(_around, others)))
        return _best(key, hits) if hits else NOT_FOUND

    def _first_hits(
        self, excerpt: Excerpt, windows: Sequence[tuple[Utterance, Span]]
    ) -> list[_Hit]:
        """Those of the first batch of windows that has any."""
        for first in range(0, len(windows), _BATCH):
            hits = [
                _Hit(mismatch, utterance, from_s + at_s - excerpt.start_s)
                for utterance, (from_s, to_s) in windows[first : first + _BATCH]
                for at_s in excerpt.likely_starts_s(self._window(utterance, from_s, to_s))
                if (mismatch := excerpt.mismatch(utterance, from_s + at_s)) < MAX_MISMATCH
            ]
            if hits:
                return hits
        return []

    @cached_property
    def _channels(self) -> dict[str, dict[int | None, Utterance]]:
        """For each recording, an utterance on each channel that is used."""
        return {
            recording: {place.token.utterance.channel: place.token.utterance for place in places}
            for recording, places in self.places.by_recording.items()
        }

    @cached_property
    def _by_stamp(self) -> dict[str, set[str]]:
        recordings = defaultdict(set)
        for place in self.places:
            if stamp := place.token.utterance.audio_stamp:
                recordings[stamp].add(place.token.utterance.recording)
        return recordings

    @cached_property
    def _by_word(self) -> dict[str, list[Place]]:
        places = defaultdict(list)
        for place in self.places:
            places[place.token.candidate.word.casefold()].append(place)
        return places


def _nearest(key: CorrectionKey, places: Iterable[Place]) -> list[Place]:
    """The tokens of the key's phone, the likeliest first."""
    return nsmallest(
        _MOST_SEARCHED,
        (place for place in places if same_phone(key, place.token)),
        key=lambda place: (
            not same_word(key, place.token),
            place.token.utterance.speaker != key.speaker,
            abs(place.span_s[0] - key.span_s[0]),
        ),
    )


def _around(place: Place) -> tuple[Utterance, Span]:
    start_s, end_s = place.span_s
    end_s = min(end_s, start_s + LONGEST_CLIP_S)
    return place.token.utterance, (start_s - _TOKEN_REACH_S, end_s + _TOKEN_REACH_S)


def _best(key: CorrectionKey, hits: Sequence[_Hit]) -> Location | str:
    """Among copies of one sound, only one that can be seen not to have moved is trusted."""
    least = min(hit.mismatch for hit in hits)
    close = [hit for hit in hits if hit.mismatch < _CLEARLY_WORSE * least + _UNTOUCHED_MISMATCH]
    unmoved = [h for h in close if abs(h.shift_s) < _SAME_TIME_S and _as_long(key, h.utterance)]
    first, *others = sorted(unmoved or close, key=lambda hit: hit.mismatch)
    recording = first.utterance.recording
    for other in others:  # windows overlap, so most are the same place again
        if (
            other.utterance.recording != recording
            or abs(other.shift_s - first.shift_s) > _SAME_PLACE_S
        ):
            return AMBIGUOUS
    return Location(recording, 0 if abs(first.shift_s) < _SAME_TIME_S else first.shift_s)


def _as_long(key: CorrectionKey, utterance: Utterance) -> bool:
    return key.recording_s is None or abs(key.recording_s - utterance.recording_s) < _SAME_LENGTH_S
