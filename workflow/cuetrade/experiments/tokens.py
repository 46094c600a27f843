"""From measured tokens to the tables of `cues/`, with the corrections and the speakers' columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from cuetrade.cues.measurer import Measurer
from cuetrade.cues.status import REJECTED
from cuetrade.cues.tables import speaker_table, token_table, track_table
from cuetrade.cues.token import Token, in_order
from cuetrade.errors import CuetradeError, first_few
from cuetrade.progress import logger
from cuetrade.review.applying import apply_corrections
from cuetrade.review.files import NO_CORRECTIONS, CorrectionFiles
from cuetrade.review.matching import match_files
from cuetrade.review.raters import rater_table, rating_table
from cuetrade.review.tables import agreement_table, correction_table
from cuetrade.storage.trust_tables import problem_lines
from cuetrade.tables.speakers import join_speakers

_SHOWN_SPEAKERS = 20
_NO_TOKENS = "no phone is a token; check cues.categories, position and vowels"


class Gathered(NamedTuple):
    """The corrected tokens, and their tables by the name of each file in `cues/`."""

    tokens: list[Token]
    tables: dict[str, pd.DataFrame]


def gather_tokens(
    tokens: Iterable[Token],
    unadapted: Measurer,
    corrections: CorrectionFiles = NO_CORRECTIONS,
    speakers: Path | str | None = None,
    language: str = "en",
) -> Gathered:
    """Put the corrections in place, and join the user's table of `speakers`."""
    tokens = in_order(tokens)
    matches = match_files(corrections.first, tokens)
    others = {rater: match_files(files, tokens) for rater, files in corrections.raters.items()}
    ratings = rating_table(matches, others, unadapted)
    tokens, reviews = apply_corrections(tokens, matches, unadapted)

    table = token_table(tokens, unadapted, reviews)
    _report_statuses(tokens)
    _report_unmet(tokens, unadapted)
    tables = {
        "speakers": speaker_table(tokens, table),
        "tracks": track_table(tokens),
        "agreement": agreement_table(table, matches, unadapted),
        "corrections": correction_table(matches),
        "ratings": ratings,
        "raters": rater_table(ratings),
    }
    if speakers:
        table, missing = join_speakers(table, speakers, language)
        if missing:
            logger.warning("%s has no row for %s", speakers, first_few(missing, _SHOWN_SPEAKERS))
    return Gathered(tokens, tables | {"tokens": table})


def _report_statuses(tokens: Sequence[Token]) -> None:
    counts = Counter(token.measurement.status for token in tokens)
    summary = ", ".join(f"{n} {status}" for status, n in counts.most_common())
    if not (counts[REJECTED] or any(token.measurement.cues for token in tokens)):
        cause = f"the tokens are {summary}" if tokens else _NO_TOKENS
        problems = problem_lines(token.utterance for token in tokens)
        raise CuetradeError(f"Nothing could be measured: {cause}.{problems}")
    logger.info("Tokens: %s", summary)


def _report_unmet(tokens: Sequence[Token], measurer: Measurer) -> None:
    """Name the categories and cues that were asked for, and that the table lacks."""
    if not isinstance(listed := measurer.contrast.categories, str):
        for name in sorted({*listed.values()} - {token.candidate.category for token in tokens}):
            logger.warning(
                "The category %s has no token. Its phones are read as the IPA /%s/: "
                "check them, and cues.position and vowels",
                name,
                " ".join(phone for phone in listed if listed[phone] == name),
            )
    for name in sorted({*measurer.extra} - {cue.name for cue in measurer.cues}):
        logger.warning("cues.extra names %s, which this contrast's sounds do not have", name)
    for cue in measurer.custom:
        if failed := [why for t in tokens if (why := t.measurement.missing.get(cue.name))]:
            logger.warning(
                "%s is empty in %d tokens. In the first, %s", cue.name, len(failed), failed[0]
            )
