"""What a tier's labels and times say about it, whatever its name."""

from bisect import bisect_right

from cuetrade.corpus.formats.textgrids import Tier
from cuetrade.phones.notation import Notation

_SINGLE_WORDS = 0.8  # the share of a word tier's labels that have no space


def holds_phones(tier: Tier) -> bool:
    return Notation().are_phones(tier.segments)


def holds_words(tier: Tier) -> bool:
    single = sum(" " not in segment.label for segment in tier.segments)
    return single >= _SINGLE_WORDS * len(tier.segments)


def coincide(first: Tier, second: Tier) -> bool:
    """Whether most labels of the sparser tier start where one of the other does."""
    starts = [{round(s.start_s, 3) for s in tier.segments} for tier in (first, second)]
    return 2 * len(starts[0] & starts[1]) > min(map(len, starts))


def apart(tier: Tier, others: list[Tier]) -> bool:
    """Whether the middles of most of its labels lie outside the labels of the others."""
    spans = sorted((s.start_s, s.end_s) for other in others for s in other.segments)
    inside = 0
    for segment in tier.segments:
        middle_s = (segment.start_s + segment.end_s) / 2
        at = bisect_right(spans, (middle_s, middle_s))
        inside += any(middle_s < end_s for _, end_s in spans[max(at - len(others), 0) : at])
    return 2 * inside < len(tier.segments)
