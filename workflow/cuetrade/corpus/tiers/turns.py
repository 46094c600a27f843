"""From a file's tiers to turns, with a warning about every label that is not read."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from cuetrade.corpus.entries import Turn
from cuetrade.corpus.formats.textgrids import Grid, Tier
from cuetrade.corpus.tiers.roles import choose_tiers
from cuetrade.corpus.utterances.timed import listed, without_pauses
from cuetrade.records import Segment
from cuetrade.settings.corpus import CorpusSettings

Warn = Callable[[Path, str], None]
SMALL_OVERLAP_S = 0.1  # a slip of the mouse, which holds no word


def turns_on_tiers(grid: Grid, settings: CorpusSettings, path: Path, warn: Warn) -> list[Turn]:
    turns: list[Turn] = []
    read: list[list[Segment]] = []
    for speaker, roles in choose_tiers(grid.tiers, settings, path).items():
        if "text" in roles and not ("phones" in roles and settings.use_times):
            turns += _utterances(roles["text"], speaker, path, warn)
            skipped_on_request = roles if not settings.use_times else ["text"]
            read += (roles[role].segments for role in skipped_on_request)
        else:
            turns.append(_timed_turn(roles, speaker, path, warn))
            read += (tier.segments for tier in roles.values())
    unread = [tier.name for tier in grid.tiers if tier.segments and tier.segments not in read]
    if names := [*unread, *grid.point_tiers]:
        warn(
            path, f"has labels on tiers that are not read as speech: {', '.join(map(repr, names))}"
        )
    return turns


def _utterances(tier: Tier, speaker: str, path: Path, warn: Warn) -> Iterator[Turn]:
    texts = sorted(without_pauses(tier.segments), key=lambda text: (text.start_s, text.end_s))
    overlapping = []
    for text, following in zip_longest(texts, texts[1:]):
        overlap_s = text.end_s - following.start_s if following else 0.0
        if overlap_s > SMALL_OVERLAP_S:
            overlapping.append(text)
        end_s = following.start_s if 0 < overlap_s <= SMALL_OVERLAP_S else text.end_s
        yield Turn(text.label, speaker, text.start_s, end_s)
    if overlapping:
        cause = "overlap the next, so a word in both may be measured twice"
        warn(path, f"has intervals on the tier {tier.name!r} that {cause}: {listed(overlapping)}")


def _timed_turn(roles: dict[str, Tier], speaker: str, path: Path, warn: Warn) -> Turn:
    words, phones, texts = (
        roles[role].segments if role in roles else [] for role in ("words", "phones", "text")
    )
    texts = without_pauses(texts)
    if unaligned := _holding_none(texts, phones):
        name = roles["text"].name
        warn(path, f"has intervals on the tier {name!r} without phones: {listed(unaligned)}")
    skipped = set(unaligned)
    spoken = " ".join(text.label for text in texts if text not in skipped)
    return Turn(spoken, speaker, words=words, phones=phones)


def _holding_none(texts: Sequence[Segment], phones: Sequence[Segment]) -> list[Segment]:
    middles_s = sorted((phone.start_s + phone.end_s) / 2 for phone in without_pauses(phones))
    return [
        t for t in texts if bisect_left(middles_s, t.start_s) == bisect_left(middles_s, t.end_s)
    ]
