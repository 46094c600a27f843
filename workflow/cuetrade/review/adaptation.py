"""Moves the detector to a user's conventions, where her corrections show that she has any."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.cues.cue import STOP
from cuetrade.cues.detector.detection import analyse
from cuetrade.cues.detector.network import Weights
from cuetrade.hashing import stable_hash
from cuetrade.progress import NOTICE, logger
from cuetrade.review.convention import (
    Case,
    differences_ms,
    is_biased,
    refitted,
    typical_ms,
    with_offsets,
)
from cuetrade.review.correction import Correction
from cuetrade.review.folder import read_clip

MIN_CORRECTIONS = 20
MAX_CORRECTIONS = 600
_FOLDS = 5
_WORST_ERROR_MS = 10  # any larger error counts as this, so that a few gross ones hide no gain
_INTERVALS = {"vot_ms": ("lead", "lag"), "vowel_ms": ("vowel_ms",)}

Fit = Callable[[Weights, Sequence[Case], str], Weights]
_FITS: tuple[Fit, ...] = with_offsets, refitted


class Trial(NamedTuple):
    """One cue's adaptation. Errors are of held-out corrections, and bias is automatic - manual."""

    cue: str
    corrections: int
    error_before_ms: float | None = None
    error_after_ms: float | None = None
    kept: bool = False
    bias_ms: float | None = None
    kind: str = STOP


def adapt_to(weights: Weights, corrections: Sequence[Correction]) -> tuple[Weights, list[Trial]]:
    """Adapt to a random `MAX_CORRECTIONS` of the accepted corrections of each kind of sound."""
    accepted = [correction for correction in corrections if correction.verdict == "accepted"]
    accepted.sort(key=lambda correction: stable_hash(correction.path.name))
    weights, trials = adapt_stops(weights, _cases(weights, accepted))
    for kind in sorted({correction.key.kind for correction in accepted} - {STOP}):
        alike = [c for c in accepted if c.key.kind == kind and c.key.automatic]
        weights, trial = _adapt_edges(weights, alike[:MAX_CORRECTIONS], kind)
        trials.append(trial)
    for trial in trials:
        outcome = "adapted to" if trial.kept else "not adapted, with"
        message = f"{trial.cue} of {trial.kind}s: {outcome} {trial.corrections} corrections"
        logger.log(NOTICE if trial.kept else logging.INFO, "%s", message)
    return weights, trials


def adapt_stops(weights: Weights, cases: Sequence[Case]) -> tuple[Weights, list[Trial]]:
    """A cue is adapted if the labeller is biased, by the fit that does best on held-out labels."""
    trials = []
    for cue, intervals in _INTERVALS.items():
        marked = [(a, marks) for a, marks in cases if cue == "vot_ms" or "vowel_end_s" in marks]
        if len(marked) < MIN_CORRECTIONS:
            trials.append(Trial(cue, len(marked)))
            continue
        apart_ms = differences_ms(weights, marked)
        errors_ms = {fit: _held_out_error_ms(fit, weights, marked, cue) for fit in _FITS}
        best = min(errors_ms, key=errors_ms.__getitem__)
        kept = any(is_biased(apart_ms[interval]) for interval in intervals)
        trials.append(_trial(cue, apart_ms[cue], errors_ms[best], kept))
        if kept:
            weights = best(weights, marked, cue)
    return weights, trials


def _cases(weights: Weights, accepted: Sequence[Correction]) -> list[Case]:
    """The stops before a vowel, as the detector finds them in their clips."""
    cases: list[Case] = []
    clipless = 0
    for correction in accepted:
        key = correction.key
        if key.hint is None or len(cases) == MAX_CORRECTIONS:
            continue
        if (clip := read_clip(correction)) is None:
            clipless += 1
        else:
            cases.append((analyse(clip, key.clip_start_s, key.hint, weights), correction.marks))
    if clipless:
        logger.warning(
            "%d corrections lack their WAV clip, and teach the detector nothing", clipless
        )
    return cases


def _adapt_edges(
    weights: Weights, corrections: Sequence[Correction], kind: str
) -> tuple[Weights, Trial]:
    """A vowel's or a fricative's start and end each get the labeller's offset."""
    if len(corrections) < MIN_CORRECTIONS:
        return weights, Trial("duration_ms", len(corrections), kind=kind)
    start_ms, end_ms = (
        1000 * np.array([(c.marks[edge] or 0) - c.key.automatic[edge] for c in corrections])
        for edge in ("start_s", "end_s")
    )
    longer_ms, folds = end_ms - start_ms, np.arange(len(corrections)) % _FOLDS
    offsets_ms = np.array([typical_ms(longer_ms[folds != fold]) for fold in range(_FOLDS)])
    kept = any(map(is_biased, (start_ms, end_ms, longer_ms)))
    if kept:
        name = f"{kind}_offsets_ms"
        by_ms = typical_ms(start_ms) + np.array([0, typical_ms(longer_ms)])
        weights = {**weights, name: weights.get(name, 0) + by_ms.round(1)}
    trial = _trial("duration_ms", longer_ms, _error_ms(longer_ms - offsets_ms[folds]), kept)
    return weights, trial._replace(kind=kind)


def _trial(cue: str, before_ms: NDArray[np.float64], after_ms: float, kept: bool) -> Trial:
    bias_ms = round(0 - typical_ms(before_ms), 2)
    return Trial(cue, len(before_ms), _error_ms(before_ms), after_ms, kept, bias_ms)


def _held_out_error_ms(fit: Fit, weights: Weights, cases: Sequence[Case], cue: str) -> float:
    apart_ms = []
    for fold in range(_FOLDS):
        rest = [case for number, case in enumerate(cases) if number % _FOLDS != fold]
        apart_ms.append(differences_ms(fit(weights, rest, cue), cases[fold::_FOLDS])[cue])
    return _error_ms(np.concatenate(apart_ms))


def _error_ms(apart_ms: NDArray[np.float64]) -> float:
    """A missing difference, as where only one side has prevoicing, is the worst."""
    return float(np.fmin(np.abs(apart_ms), _WORST_ERROR_MS).mean().round(2))
