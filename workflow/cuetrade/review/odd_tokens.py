"""The tokens that a reader would check first: extreme, doubtful and excluded ones."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from cuetrade.cues.examples import with_clips
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.registry import default_cues
from cuetrade.cues.status import CORRECTED, USABLE
from cuetrade.cues.token import Token
from cuetrade.review.places import Places

LOWEST, HIGHEST, DOUBTFUL, EXCLUDED = "lowest", "highest", "doubtful", "excluded"
MAX_CUES = 6
MAX_CATEGORIES = 2  # for each end of a cue
MAX_DOUBTFUL = 4
MAX_PER_STATUS = 2
_LONGEST_SHOWN_S = 4


class Oddity(NamedTuple):
    token: str
    reason: str
    cue: str | None = None


def odd_tokens(
    tokens: Sequence[Token], table: pd.DataFrame, measurer: Measurer
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The rows of `odd_tokens.csv` and their clips, from tokens in order and their `table`."""
    spans_s = {place.token.id: place.span_s for place in Places(tokens)}
    brief = [name for name, (start, end) in spans_s.items() if end - start <= _LONGEST_SHOWN_S]
    usable = table["status"].isin(USABLE)
    found = [
        *_extreme(table[usable]),
        *_doubtful(table[usable & (table["status"] != CORRECTED)]),
        *_excluded(table[~usable & table["token"].isin(brief)]),
    ]
    by_id = {token.id: token for token in tokens}
    picked = [by_id[each.token] for each in found]
    covered_s = [[*spans_s[token.id], *token.measurement.landmarks.values()] for token in picked]
    rows, clips = with_clips(picked, covered_s, measurer)
    return rows.assign(reason=[e.reason for e in found], cue=[e.cue for e in found]), clips


def _extreme(usable: pd.DataFrame) -> Iterator[Oddity]:
    """A category's lowest and highest token, in those where it lies farthest from the median."""
    for cue in default_cues(usable)[:MAX_CUES]:
        values = usable[cue].dropna().astype(float)
        categories = usable["category"][values.index]
        above = values - values.groupby(categories).transform("median")
        for reason, distances in ((LOWEST, -above), (HIGHEST, above)):
            ends = distances[distances.groupby(categories).idxmax()]
            for row in ends[ends > 0].nlargest(MAX_CATEGORIES).index:
                yield Oddity(usable["token"][row], reason, cue)


def _doubtful(automatic: pd.DataFrame) -> Iterator[Oddity]:
    least_sure = automatic.sort_values("confidence", kind="stable").head(MAX_DOUBTFUL)
    return (Oddity(name, DOUBTFUL) for name in least_sure["token"])


def _excluded(unusable: pd.DataFrame) -> Iterator[Oddity]:
    """From as many speakers as possible."""
    turns = unusable.assign(turn=unusable.groupby(["status", "speaker"]).cumcount())
    firsts = turns.sort_values(["status", "turn"], kind="stable").groupby("status")
    return (Oddity(name, EXCLUDED) for name in firsts.head(MAX_PER_STATUS)["token"])
