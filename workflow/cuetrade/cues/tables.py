"""Tokens as the tables that users open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cuetrade.cues import status, stops
from cuetrade.cues.cue import STOP
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.registry import CUES, LANDMARKS
from cuetrade.cues.token import Measurement, Token
from cuetrade.cues.tracks import Tracks
from cuetrade.cues.voices import Voice
from cuetrade.errors import CuetradeError
from cuetrade.records import Verdict

_NAMES = ("recording", "speaker", "word", "phone", "category")
_CONTEXT = (
    *("position", "preceding_phone", "following_phone", "phone_after_vowel"),
    *("stress", "speech_rate_syl_per_s"),
)
_LISTED = ("item", "take")
# Scripts count on a table of stops starting with these, so its other values come last.
_FIRST_FOR_STOPS = (*stops.LANDMARKS, "vot_ms", "vowel_ms", "f1_onset_hz", "f0_onset_hz")


class Review(NamedTuple):
    """Why a corrected token was picked, and what had been measured automatically."""

    sample: str | None
    automatic: Measurement


def value_columns(measurer: Measurer) -> list[str]:
    """The landmarks and cues that a contrast's tokens can have."""
    has_stops = STOP in measurer.contrast.design().kinds
    return [*(LANDMARKS if has_stops else ("start_s", "end_s")), *(c.name for c in measurer.cues)]


def token_table(
    tokens: Sequence[Token], measurer: Measurer, reviews: Mapping[str, Review]
) -> pd.DataFrame:
    """A row for each token, with the study's own columns last. `reviews` goes by token id."""
    values = value_columns(measurer)
    has_stops = "burst_s" in values
    first = [*(_FIRST_FOR_STOPS if has_stops else values), "confidence", "status"]
    later = [name for name in values if name not in first]
    columns = [
        *(*_NAMES, *first, *_CONTEXT),
        *(("aligned_stop_s", "aligned_vowel_s") if has_stops else ()),
        *("utterance", "token", "review", *(f"auto_{name}" for name in first)),
        *(*later, *(f"auto_{name}" for name in later)),
        *("missing", "aligned_start_s", "aligned_end_s", "language", "word_fit"),
        *(_LISTED if any(t.candidate.verdict and t.candidate.verdict.item for t in tokens) else ()),
    ]
    for cue in measurer.custom:
        if columns.count(cue.name) > 1 or cue.name in (*CUES, *LANDMARKS):
            raise CuetradeError(f"cues.custom: the name {cue.name} is taken; choose another")

    def cells(measurement: Measurement, prefix: str = "") -> dict[str, Any]:
        found = {name: measurement.value(name) for name in values}
        verdict = {"confidence": measurement.confidence, "status": measurement.status}
        return {prefix + name: cell for name, cell in (found | verdict).items()}

    def row(token: Token) -> dict[str, Any]:
        review = reviews.get(token.id, Review(None, token.measurement))
        return {
            **token.candidate._asdict(),
            **_source(token),
            **cells(token.measurement),
            **cells(review.automatic, "auto_"),
            "review": review.sample,
            "missing": _reasons(token.measurement.missing),
        }

    # As tuples, since a large corpus's rows would take ten times the memory as dictionaries.
    table = pd.DataFrame(map(itemgetter(*columns), map(row, tokens)), columns=columns)
    table = table.astype({"word_fit": float} | {n: "Int64" for n in _LISTED if n in columns})
    return table.join(_own_columns(tokens, taken=columns))


def track_table(tokens: Sequence[Token]) -> pd.DataFrame:
    """A row for every 10 ms of each usable vowel."""
    tracked = [(token, tracks) for token in tokens if (tracks := token.measurement.tracks)]
    names = pd.DataFrame(
        [(token.id, token.utterance.recording) for token, _ in tracked],
        columns=["token", "recording"],
    )
    table = names.loc[names.index.repeat([len(tracks.time_s) for _, tracks in tracked])]
    for name in Tracks._fields:
        frames = chain.from_iterable(getattr(tracks, name) for _, tracks in tracked)
        table = table.assign(**{name: np.fromiter(frames, float)})
    return table.reset_index(drop=True)


def speaker_table(tokens: Sequence[Token], table: pd.DataFrame) -> pd.DataFrame:
    """Each speaker's counts and the analysis settings chosen for her."""
    voices = {token.utterance.speaker: token.voice for token in tokens}
    usable = table["status"].isin(status.USABLE).groupby(table["speaker"]).agg(["size", "sum"])
    rows = [(name, *usable.loc[name], *voice) for name, voice in sorted(voices.items())]
    return pd.DataFrame(rows, columns=["speaker", "tokens", "usable", *Voice._fields])


def _source(token: Token) -> dict[str, Any]:
    """Where a token comes from."""
    utterance, aligned = token.utterance, token.candidate.aligned
    verdict = token.candidate.verdict or Verdict(False)
    vowel = aligned and token.candidate.before_vowel and aligned.following
    return {
        **{name: getattr(utterance, name) for name in ("recording", "speaker", "language")},
        "utterance": utterance.id,
        "token": token.id,
        **{"word_fit": verdict.fit, "item": verdict.item, "take": verdict.take},
        **dict.fromkeys(("aligned_stop_s", "aligned_start_s"), aligned and aligned.phone.start_s),
        "aligned_end_s": aligned and aligned.phone.end_s,
        "aligned_vowel_s": vowel.start_s if vowel else None,
    }


def _reasons(missing: Mapping[str, str]) -> str | None:
    """Each reason once, after the cues that it holds for."""
    cues = defaultdict(list)
    for name, reason in missing.items():
        cues[reason].append(name)
    return "; ".join(f"{', '.join(names)}: {reason}" for reason, names in cues.items()) or None


def _own_columns(tokens: Sequence[Token], taken: Sequence[str]) -> pd.DataFrame:
    """The utterances' columns. One whose name is taken, such as `position`, gets a prefix."""
    own = pd.DataFrame([dict(token.utterance.columns) for token in tokens])
    own = own.drop(columns=["speaker", "language"], errors="ignore").apply(_typed)
    return own.rename(columns=lambda name: f"recording_{name}" if name in taken else name)


def _typed(cells: pd.Series) -> pd.Series:
    """Numbers where the whole column would be written again as it is, unlike 007."""
    cells = cells.where(cells != "")
    numbers = pd.to_numeric(cells, errors="coerce")
    unchanged = numbers.map("{:.10g}".format) == cells
    return numbers if (unchanged | cells.isna()).all() else cells
