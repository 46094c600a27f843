"""Gives each correction to the token that its sound now is, or to none."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cuetrade.cues.token import Token
from cuetrade.progress import logger
from cuetrade.records import Seconds
from cuetrade.review.correction import IMPORTED, Correction, Marks, shifted
from cuetrade.review.folder import read_corrections
from cuetrade.review.identity import looks_unchanged, place_of
from cuetrade.review.locating import NO_CLIP, Location, Locator
from cuetrade.review.places import Places

NO_TOKEN = "the sound is not a token now"
DUPLICATE = "the token has another correction"


class Match(NamedTuple):
    """A correction with its token, or with the reason why it is `unused`."""

    correction: Correction
    token: Token | None = None
    shift_s: Seconds | None = None
    unused: str | None = None

    @property
    def marks(self) -> Marks:
        """The manual landmarks, in the recording as it is now."""
        return shifted(self.correction.marks, self.shift_s or 0)


def match_files(grids: Iterable[Path], tokens: Sequence[Token]) -> list[Match]:
    """Match the corrections in these TextGrids, and warn of the verdicts that are unused."""
    matches = match_corrections(read_corrections(grids), tokens)
    unused = [match for match in matches if match.unused and match.correction.verdict != "pending"]
    for reason, count in Counter(match.unused for match in unused).items():
        folder = unused[0].correction.path.parent
        logger.warning("%d of the corrections in %s are unused: %s", count, folder, reason)
    return matches


def match_corrections(corrections: Sequence[Correction], tokens: Sequence[Token]) -> list[Match]:
    """One match for each correction, in their order. The tokens must be `in_order`."""
    if not corrections:
        return []
    locator = Locator(Places(tokens))
    # Word by word, so that the audio around a word's tokens is read once.
    found = {c.path: _match(c, locator) for c in sorted(corrections, key=lambda c: c.key.word)}
    taken = set()
    for match in sorted((match for match in found.values() if match.token), key=_precedence):
        assert match.token
        if match.token.id in taken:
            found[match.correction.path] = Match(match.correction, unused=DUPLICATE)
        taken.add(match.token.id)
    return [found[correction.path] for correction in corrections]


def by_token(matches: Iterable[Match]) -> dict[str, Match]:
    return {match.token.id: match for match in matches if match.token}


def _precedence(match: Match) -> tuple[bool, bool, bool, str]:
    correction = match.correction
    renamed = not match.token or match.token.utterance.recording != correction.key.recording
    imported = correction.key.sample == IMPORTED
    return correction.verdict == "pending", renamed, imported, correction.path.name


def _match(correction: Correction, locator: Locator) -> Match:
    found = locator.locate(correction)
    if found == NO_CLIP and correction.key.audio_stamp is None:
        place = place_of(correction, Location(correction.key.recording), locator.places)
        if place and looks_unchanged(correction, place):
            return Match(correction, place.token, 0.0)
    if isinstance(found, str):
        return Match(correction, unused=found)
    if place := place_of(correction, found, locator.places):
        return Match(correction, place.token, round(found.shift_s, 5))
    return Match(correction, unused=NO_TOKEN)
