"""Where each token is in its recording, also if the alignment cannot say."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from cuetrade.cues import status
from cuetrade.cues.cue import STOP
from cuetrade.cues.detector.landmarks import Hint
from cuetrade.cues.stops import stop_hint
from cuetrade.cues.token import Token
from cuetrade.phones.ipa import base, to_phone
from cuetrade.review.correction import CorrectionKey, Span

LONGEST_CLIP_S = 30  # a token that could be anywhere in more is not offered for review
_LONGEST_STOP_S = 0.3  # of a longer one, the start is a pause
_MISMATCHED_REACH_S = 1.0  # a word or two either way


class Place(NamedTuple):
    """A `located` token fills its span, a stop together with its vowel. Any other lies within."""

    token: Token
    span_s: Span
    located: bool


class Places:
    """The places of tokens that are in order, by recording."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.by_recording: dict[str, list[Place]] = defaultdict(list)
        for _, spoken in groupby(tokens, key=lambda token: token.utterance.id):
            for place in _places(list(spoken)):
                self.by_recording[place.token.utterance.recording].append(place)
        self.by_recording = dict(self.by_recording)
        self._bounds_s = {
            name: _running_bounds(places) for name, places in self.by_recording.items()
        }

    def __iter__(self) -> Iterator[Place]:
        return (place for places in self.by_recording.values() for place in places)

    def near(self, recording: str, span_s: Span) -> list[Place]:
        start_s, end_s = span_s
        ends_so_far_s, starts_to_come_s = self._bounds_s.get(recording, ([], []))
        first, last = bisect_right(ends_so_far_s, start_s), bisect_left(starts_to_come_s, end_s)
        places = self.by_recording.get(recording, [])[first:last]
        return [place for place in places if start_s < place.span_s[1] and place.span_s[0] < end_s]

    def repeats(self, key: CorrectionKey, recording: str, span_s: Span) -> list[Place]:
        """The tokens in a span that only their order tells from the key's."""
        return [
            place
            for place in self.near(recording, span_s)
            if same_phone(key, place.token)
            and same_word(key, place.token)
            and key.position in (None, place.token.candidate.position)
        ]


def same_phone(key: CorrectionKey, token: Token) -> bool:
    """Whether both have the same landmarks and, give or take a diacritic, the same symbol."""
    candidate = token.candidate
    if _letter(key.phone) != _letter(candidate.phone) or key.kind != candidate.kind:
        return False
    return key.kind != STOP or key.before_vowel == candidate.before_vowel


def same_word(key: CorrectionKey, token: Token) -> bool:
    return key.word.casefold() == token.candidate.word.casefold()


def hint_of(token: Token) -> Hint | None:
    """What the detector is told, if the token is a stop before a vowel and has times."""
    candidate = token.candidate
    is_stop = candidate.kind == STOP and candidate.before_vowel
    return stop_hint(candidate) if is_stop and candidate.aligned else None


def aligned_span(token: Token) -> Span | None:
    if hint := hint_of(token):
        return stop_span(hint)
    aligned = token.candidate.aligned
    return aligned and (aligned.phone.start_s, aligned.phone.end_s)


def stop_span(hint: Hint) -> Span:
    return max(hint.stop_start_s, hint.vowel_start_s - _LONGEST_STOP_S), hint.vowel_end_s


def overlap(first: Span, second: Span) -> float:
    """The share of the shorter span that lies in the other. It is negative if they are apart."""
    starts_s, ends_s = zip(first, second, strict=True)
    shortest_s = min(end_s - start_s for start_s, end_s in (first, second))
    return (min(ends_s) - max(starts_s)) / max(shortest_s, 1e-6)


@cache
def _letter(symbol: str) -> str:
    return base(to_phone(symbol).symbol)[:1]


def _running_bounds(places: Sequence[Place]) -> tuple[list[float], list[float]]:
    """The latest end up to each place, and the earliest start from it on. Both only rise."""
    starts_s, ends_s = zip(*(place.span_s for place in places), strict=True)
    return list(accumulate(ends_s, max)), list(accumulate(reversed(starts_s), min))[::-1]


def _places(tokens: Sequence[Token]) -> Iterator[Place]:
    """Of one utterance. A token without times lies between the located ones around it."""
    utterance = tokens[0].utterance
    spans_s = list(map(aligned_span, tokens))
    trusted_s = [
        None if token.measurement.status == status.MISMATCHED else span_s
        for token, span_s in zip(tokens, spans_s, strict=True)
    ]
    next_starts_s, next_s = [], utterance.end_s
    for span_s in reversed(trusted_s):
        next_starts_s.append(next_s := span_s[0] if span_s else next_s)
    last_s = utterance.start_s
    for token, span_s, trusted, next_s in zip(
        tokens, spans_s, trusted_s, reversed(next_starts_s), strict=True
    ):
        if trusted:
            last_s = trusted[1]
            yield Place(token, trusted, located=True)
        elif span_s:
            start_s = max(span_s[0] - _MISMATCHED_REACH_S, 0)
            end_s = min(span_s[1] + _MISMATCHED_REACH_S, utterance.recording_s)
            yield Place(token, (start_s, end_s), located=False)
        else:
            yield Place(token, (min(last_s, next_s - 0.1), next_s), located=False)
