"""Decides which of the words that were found can be trusted. tests/benchmarks/trust.py tries it."""

import math
from collections.abc import Container, Sequence
from itertools import chain

import numpy as np

from cuetrade.alignment.evidence import Evidence
from cuetrade.alignment.sightings import Sighting, mean_score, runs, split_before
from cuetrade.alignment.sound_classes import SILENCE

PAUSE_ROWS = 6
_MIN_PHRASE_SCORE = 0.9
_MIN_SCORE_IN_TURN = 0.5  # between trusted phrases that the transcript also has on either side
_SHORTEST_PHRASE_ROWS = 4
_SPILL_WEIGHT = 0.75
# In running speech a reduced word proves little either way, so only a lasting misfit counts.
_MIN_WORD_SCORE, _WORD_ALLOWANCE = 0.7, 14
_MAX_ODDS = 0.4
_SURE_SCORE = 1.7  # such a word is right even if it could be left out, as when it is said twice
# Times that a person gave stand unless the audio clearly speaks against them.
_MIN_GIVEN_SCORE, _GIVEN_ALLOWANCE = -0.2, 22


def trusted(
    sightings: Sequence[Sighting], evidence: Evidence, openings: Container[int]
) -> list[Sighting]:
    """Each sighting with `matched` set, by its own sound and that of its phrase.

    A phrase ends at a pause, and before each word whose place is in `openings`.
    """
    phrases, scores = [], []
    for unbroken in runs(sightings, PAUSE_ROWS):
        own = list(split_before(unbroken, lambda _, word: word.position in openings))
        phrases += own
        scores += [_phrase_score(phrase, _spill(unbroken, evidence)) for phrase in own]
    judged = []
    for number, (phrase, score) in enumerate(zip(phrases, scores, strict=True)):
        around = slice(max(number - 1, 0), number + 2)
        supported = sum(other >= _MIN_PHRASE_SCORE for other in scores[around]) == 2
        in_turn = supported and len(list(runs(list(chain(*phrases[around]))))) == 1
        fits = score >= (_MIN_SCORE_IN_TURN if in_turn else _MIN_PHRASE_SCORE)
        judged += [word._replace(matched=fits and _fits_by_itself(word)) for word in phrase]
    return judged


def _phrase_score(phrase: Sequence[Sighting], spill: float) -> float:
    """Minus infinity for a phrase that is too short, or that could as well be other speech."""
    score, rows = mean_score(phrase) + spill, [word.end - word.start for word in phrase]
    odds = np.average([word.other_speech_odds for word in phrase], weights=rows)
    doubtful = sum(rows) < _SHORTEST_PHRASE_ROWS or (odds > _MAX_ODDS and score < _SURE_SCORE)
    return -math.inf if doubtful else score


def _fits_by_itself(word: Sighting) -> bool:
    misfit = word.rows * (_MIN_WORD_SCORE - word.score)
    return misfit <= _WORD_ALLOWANCE and (word.other_word_odds <= _MAX_ODDS or not word.rows)


def bears_out(given: Sequence[Sighting]) -> bool:
    """Whether the audio allows these words, together, to be where the user put them."""
    rows = sum(word.rows for word in given)
    return not rows or rows * (_MIN_GIVEN_SCORE - mean_score(given)) <= _GIVEN_ALLOWANCE


def _spill(phrase: Sequence[Sighting], evidence: Evidence) -> float:
    """A negative score for speech that runs on past either end: the phrase may be a fragment."""
    start, end, inside = phrase[0].start, phrase[-1].end, evidence.inside
    before = evidence.scores[max(start - PAUSE_ROWS, inside.start) : start, SILENCE]
    after = evidence.scores[end : min(end + PAUSE_ROWS, inside.stop), SILENCE]
    return _SPILL_WEIGHT * float(before.clip(max=0).sum() + after.clip(max=0).sum()) / (end - start)
