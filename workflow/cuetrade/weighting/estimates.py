"""One method on one contrast: its weights and boundaries, and how sure they are."""

from dataclasses import dataclass

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.continuum import Continuum
from cuetrade.weighting.jackknife import Jackknife, Spread
from cuetrade.weighting.models import Models, normalised
from cuetrade.weighting.observers import Observers

Z_95 = 1.959964
SCORED_TOKENS = 2000  # of each category


@dataclass(frozen=True)
class Estimate:
    """Arrays of three rows hold a value, and the low and high ends of its 95% interval."""

    model: Models  # one, fitted to all the tokens
    resampled: str
    weights: Floats  # (3, cue)
    d_primes: Floats  # (3, cue)
    unadjusted_weights: Floats  # (cue)
    useless_levels: Floats  # (cue)
    boundary: Floats  # (3)
    shifts: Floats  # (3, cue), for the continuum's other cues
    spread: Spread | None = None  # of the weights' angles

    @classmethod
    def of(
        cls,
        observers: Observers,
        unadjusted_weights: Floats,
        continuum: Continuum,
        jackknife: Jackknife,
        pair: list[int],
    ) -> "Estimate":
        """From the observers of every replicate."""
        d, weights = observers.d_primes, observers.weights()
        spread = jackknife.spread(_angles(d), pair)
        d_margin = jackknife.spread(d, pair).margin
        places = np.array([continuum.boundary(observers), *continuum.shifts(observers)])
        boundary, *shifts = with_margin(places[:, 0], jackknife.spread(places, pair).margin).T
        return cls(
            model=observers.first(),
            resampled=jackknife.description(pair),
            weights=weight_interval(weights[:, 0], spread.margin),
            d_primes=with_margin(d[:, 0], d_margin),
            unadjusted_weights=unadjusted_weights,
            useless_levels=useless_levels(d[:, 0], d_margin),
            boundary=boundary,
            shifts=np.reshape(shifts, (-1, 3)).T,
            spread=spread,
        )


def with_margin(values: Floats, margin: Floats) -> Floats:
    return np.array([values, values - margin, values + margin])


def to_angle(weights: Floats) -> Floats:
    """The scale on which a weight's error is about as large near 0 and 1 as in between."""
    return np.asarray(np.arcsin(np.sqrt(weights)))


def weight_interval(weights: Floats, angle_margin: Floats) -> Floats:
    angles = with_margin(to_angle(weights), angle_margin).clip(0, np.pi / 2)
    return np.array([weights, *np.sin(angles[1:]) ** 2])


def _angles(d_primes: Floats) -> Floats:
    """Weights (cue, replicate) as angles that go on through 0 and 1 where a d′ changes sign."""
    whole = d_primes[:, :1]
    agreeing = d_primes * whole
    others = np.sqrt(np.maximum((d_primes**2).sum(axis=0) - d_primes**2, 0))
    signs = np.sign(agreeing.sum(axis=0) - agreeing)
    return np.asarray(np.arctan2(d_primes * np.sign(whole), others * signs))


def angle_errors(d: Floats, variances: Floats) -> Floats:
    """SEs of the weights' angles, by the delta method, from independent d′ (cue, ...)."""
    total, terms = (d**2).sum(axis=0), d**2 * variances
    others = np.maximum(total - d**2, 1e-12)
    others_variance = np.maximum(terms.sum(axis=0) - terms, 0) / others
    return np.asarray(np.sqrt(others * variances + d**2 * others_variance) / total * (len(d) > 1))


def useless_levels(d_primes: Floats, margin: Floats) -> Floats:
    """The weight that a cue stays below 95% of the time if it varies so, but not by category.

    The cues are on the first axis.
    """
    others = (d_primes**2).sum(axis=0) - d_primes**2
    if len(d_primes) == 1:  # its weight is 1 whatever it does
        return np.asarray(np.minimum(margin**2 / np.maximum(d_primes**2, 1e-12), 1))
    return np.asarray(margin**2 / np.maximum(margin**2 + others, 1e-12))


def weights_of(d_primes: Floats) -> Floats:
    """Eq. 6 for one model's d′ (cue)."""
    return normalised(d_primes[:, None] ** 2)[:, 0]


def agreement(model: Models, values: Floats, second: np.ndarray) -> float:
    """The percentage of tokens put in their labelled category, averaged over the two."""
    rates = []
    for label in (False, True):
        own = values[second == label]
        log_odds = model.log_odds(own[:: -(-len(own) // SCORED_TOKENS)])[:, 0]
        rates.append(np.where(np.isnan(log_odds), np.nan, (log_odds > 0) == label).mean())
    return float(100 * np.mean(rates))
