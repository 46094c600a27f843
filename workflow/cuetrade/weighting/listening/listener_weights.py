"""Listeners' own weights for one contrast: logistic slopes, on the scale of the methods'."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import log_expit

from cuetrade.statistics import MIN_UNITS, Floats, bootstrap_margin
from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.estimates import Z_95, angle_errors, to_angle, weight_interval, with_margin
from cuetrade.weighting.gaussians import with_ones
from cuetrade.weighting.logistic import information, logistic_regression
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.models import normalised, probability
from cuetrade.weighting.observers import units

SLOPE_PRIOR_SD = 20.0  # only keeps a perfect step finite
MAX_SLOPE_ERROR = 1.0  # in log-odds per SD, which is the size of a real secondary cue's slope
MAX_LOST_SHARE = 0.02  # of what all cues add to the log likelihood
POOLING_STEPS = 20
MIN_RESPONSES = 5  # for each of two categories, or their curve is a guess


@dataclass(frozen=True)
class ContrastFit:
    """Of the responses that name one of two categories."""

    analysis: WeightAnalysis
    pair: list[int]
    stimuli: Floats  # (stimulus, cue)
    choices: Floats  # (listener, stimulus, 2)
    counts: Floats  # (sample, listener): the real panel, and then its resamples
    varied: Codes  # the cues that are fitted

    def without_open_slopes(self) -> "ContrastFit":
        """Without the cues whose slopes the responses leave open, if the others do as well.

        Prevoicing is one, where every short lag is called voiced anyway: any slope would fit.
        """
        dispensable = [
            cue
            for cue, error in zip(self.varied, np.sqrt(self._slope_variances), strict=True)
            if error > MAX_SLOPE_ERROR and self._is_matched_by(self._without([cue]))
        ]
        rest = self._without(dispensable)
        return rest if dispensable and len(rest.varied) and self._is_matched_by(rest) else self

    @cached_property
    def unit(self) -> Floats:
        """Of each varied cue: its SD within the two categories, as speakers produce them."""
        categories = self.analysis.pair_of(self.analysis.labelled, self.pair)
        return np.asarray((units(categories)[0] * self.analysis.scale.sd)[self.varied])

    @cached_property
    def design(self) -> Floats:
        neutral = self.analysis.continua[*self.pair].neutral
        return with_ones((self.stimuli - neutral)[:, self.varied] / self.unit)

    @cached_property
    def coefficients(self) -> Floats:
        """(sample, 1 + varied cue)."""
        return self._fit(np.tensordot(self.counts, self.choices, axes=1), 0, self._vague)

    def log_odds(self) -> Floats:
        return np.asarray(self.design @ self.coefficients[0])

    def panel_table(self, as_given: Floats) -> pd.DataFrame:
        intercept, slopes = self.coefficients[:, 0], self.coefficients[:, 1:].T
        weights = normalised(slopes**2)
        # Resampling misses what no listener's responses can fix, such as two cues that covary.
        least = Z_95 * angle_errors(slopes[:, 0], self._slope_variances)
        margin = np.maximum(self._margin(to_angle(weights)), least)
        weight, low, high = weight_interval(weights[:, 0], margin)
        # In the stimuli's own values, which differ from the design's if a voice was normalised.
        ends, scores = as_given[:, self.varied], self.design[:, 1:]
        step = ends.std(axis=0) / scores.std(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            places = ends.mean(axis=0) + step * ((-intercept / slopes).T - scores.mean(axis=0))
        inside = (ends.min(axis=0) <= places[0]) & (places[0] <= ends.max(axis=0))
        inside &= ~self.analysis.tokens.binary[self.varied]
        boundary = with_margin(np.where(inside, places[0], np.nan), self._margin(places.T))
        columns = {
            "cue": self._cues,
            "weight": weight,
            "low": low,
            "high": high,
            "slope": slopes[:, 0] / step,
            **dict(zip(("boundary", "boundary_low", "boundary_high"), boundary, strict=True)),
            "listeners": len(self.choices),
            "contrast": self.analysis.tokens.contrast(self.pair),
        }
        return pd.DataFrame(columns).iloc[: None if self._both_chosen else 0]

    def individual_table(self, listeners: Sequence[str]) -> pd.DataFrame:
        """Each listener's, partially pooled as in a logistic model with random slopes."""
        coefficients, covariances = self.individual_coefficients()
        slopes, errors = coefficients[:, 1:].T, np.diagonal(covariances, axis1=1, axis2=2)[:, 1:].T
        weights = weight_interval(normalised(slopes**2), Z_95 * angle_errors(slopes, errors))
        table = pd.DataFrame(
            {
                "listener": np.repeat(listeners, len(slopes)),
                "contrast": self.analysis.tokens.contrast(self.pair),
                "cue": np.tile(self._cues, len(listeners)),
                **{
                    name: w.T.ravel()
                    for name, w in zip(("weight", "low", "high"), weights, strict=True)
                },
                "slope": (slopes.T / self.unit).ravel(),
                "responses": np.repeat(self.choices.sum(axis=(1, 2)), len(slopes)),
            }
        )
        return table[(table["listener"] != "") & (table["responses"] > 0) & self._both_chosen]

    def individual_coefficients(self) -> tuple[Floats, Floats]:
        """With their covariances. The listeners' mean and spread are estimated by Laplace's EM."""
        mean, precision, answers = self.coefficients[0], self._vague, self.choices.sum(axis=2)
        pooled = len(self.choices) >= MIN_UNITS
        precision = np.eye(len(mean)) if pooled else precision
        for _ in range(POOLING_STEPS if pooled else 1):
            own = self._fit(self.choices, mean, precision)
            curvature = information(self.design, answers, probability(own @ self.design.T))
            covariances = np.linalg.inv(curvature + precision)
            mean = own.mean(axis=0)
            precision = np.linalg.inv(np.cov(own.T, bias=True) + covariances.mean(axis=0))
        return own, np.asarray(covariances, float)

    @cached_property
    def _slope_variances(self) -> Floats:
        answers, p = self.choices.sum(axis=(0, 2))[None], probability(self.log_odds())[None]
        return np.diag(np.linalg.inv(information(self.design, answers, p)[0] + self._vague))[1:]

    def _without(self, cues: list[int]) -> "ContrastFit":
        return replace(self, varied=np.setdiff1d(self.varied, cues).astype(int))

    def _is_matched_by(self, other: "ContrastFit") -> bool:
        chance, own, others = (
            f._log_likelihood() for f in (self._without([*self.varied]), self, other)
        )
        return own - others < MAX_LOST_SHARE * (own - chance)

    def _log_likelihood(self) -> float:
        return float(
            (self.choices.sum(axis=0) * log_expit(np.outer(self.log_odds(), [-1, 1]))).sum()
        )

    @property
    def _cues(self) -> list[str]:
        return [self.analysis.tokens.cues[cue] for cue in self.varied]

    @property
    def _both_chosen(self) -> bool:
        totals = self.choices.sum(axis=(0, 1))
        return bool(totals.min() >= min(MIN_RESPONSES, 0.05 * totals.sum()) > 0)

    @property
    def _vague(self) -> Floats:
        return np.eye(self.design.shape[1]) / SLOPE_PRIOR_SD**2

    def _fit(self, choices: Floats, centre: Floats | int, precision: Floats) -> Floats:
        answers = choices.sum(axis=2)
        used = answers.any(axis=0)
        second = (choices[..., 1] / np.maximum(answers, 1e-12))[:, used]
        return logistic_regression(
            self.design[used], second, answers[:, used], np.asarray(centre, float), precision
        )

    def _margin(self, statistics: Floats) -> Floats:
        if len(self.counts) == 1:
            return np.full(statistics.shape[:-1], np.nan)
        return bootstrap_margin(statistics[..., 1:], len(self.choices))
