"""Cuts a long run of timed words into short utterances."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cuetrade.corpus.utterances.timed import Word
from cuetrade.records import Seconds

LONGEST_S = 30.0
LONG_PAUSE_S = 1.0
MARGIN_S = 0.3


class Piece(NamedTuple):
    start_s: Seconds
    end_s: Seconds
    words: Sequence[Word]


def cut(words: Sequence[Word], start_s: Seconds, end_s: Seconds, *, alone: bool) -> list[Piece]:
    """Pieces of at most about `LONGEST_S`, which hold no long turn of another speaker."""
    if alone and end_s - start_s <= LONGEST_S:
        return [Piece(start_s, end_s, words)]
    gaps_s = [b.segment.start_s - a.segment.end_s for a, b in pairwise(words)]
    edges = [0, *(i + 1 for i, gap_s in enumerate(gaps_s) if gap_s >= LONG_PAUSE_S), len(words)]
    margins_s = [MARGIN_S, *(min(MARGIN_S, gap_s / 2) for gap_s in gaps_s), MARGIN_S]
    return [
        Piece(
            max(words[first].segment.start_s - margins_s[first], start_s),
            min(words[last - 1].segment.end_s + margins_s[last], end_s),
            words[first:last],
        )
        for run in pairwise(edges)
        for first, last in _halved(words, gaps_s, *run)
    ]


def _halved(
    words: Sequence[Word], gaps_s: list[Seconds], first: int, last: int
) -> list[tuple[int, int]]:
    """Cut at the longest pause that is not near an end, until every part is short enough."""
    if (
        last - first < 2
        or words[last - 1].segment.end_s - words[first].segment.start_s <= LONGEST_S
    ):
        return [(first, last)]
    edge = (last - first) // 8
    places = range(first + 1 + edge, last - edge)
    at = max(places, key=lambda i: (round(gaps_s[i - 1], 3), -abs(2 * i - first - last)))
    return _halved(words, gaps_s, first, at) + _halved(words, gaps_s, at, last)
