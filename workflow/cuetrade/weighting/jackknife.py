"""Uncertainty over speakers and words together, from leaving each out in turn.

The variance is Cameron, Gelbach and Miller's for crossed factors: that over speakers, plus that
over words, less that over their combinations, which both contain. Drawing both with replacement
would count the tokens' own noise three times.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from cuetrade.hashing import stable_hash
from cuetrade.statistics import MIN_UNITS, Floats
from cuetrade.weighting.covariates import design_matrix
from cuetrade.weighting.mixed_model import Codes, group_sums
from cuetrade.weighting.tokens import LabelledTokens, Mask

# Of the tokens that a replicate leaves out: a category that they alone make up stays as it was.
_TRACE = 1e-5


@dataclass(frozen=True)
class Factor:
    """Speakers, words or tokens, in the sets that are left out together."""

    name: str
    sets: Codes  # (token)
    keys: tuple[str, ...]  # what each set is called, in any table
    tokens: Floats  # (set, category)
    free_share: float = 1  # of the units' degrees of freedom, after the fixed effects

    @cached_property
    def rows(self) -> list[Codes]:
        order = np.argsort(self.sets, kind="stable")
        return np.split(order, np.bincount(self.sets, minlength=len(self.keys)).cumsum()[:-1])


@dataclass(frozen=True)
class Spread:
    """The sampling error of some statistics."""

    variance: Floats
    freedom: Floats  # Satterthwaite's degrees of freedom
    # By factor and set. Their squares add up to each factor's variance.
    deviations: dict[tuple[str, str], Floats]

    @cached_property
    def margin(self) -> Floats:
        """Half of a 95% interval."""
        return np.asarray(stdtrit(self.freedom, 0.975) * np.sqrt(self.variance))


@dataclass(frozen=True)
class Jackknife:
    """Replicate 0 has all the tokens. Each of the others lacks one set of one factor."""

    factors: tuple[Factor, ...]  # speakers and words, if there are several, and then tokens

    @classmethod
    def of(cls, tokens: LabelledTokens, most_sets: int) -> "Jackknife":
        factors = []
        if len(tokens.speaker_names) >= MIN_UNITS:
            factors.append(
                _factor("speakers", tokens.speakers, tokens.speaker_names, tokens, most_sets)
            )
        cells = np.arange(len(tokens.labels))
        if (words := len(tokens.word_names)) >= MIN_UNITS:
            free = (words - _word_effects(tokens)) / (words - 1)
            factors.append(
                _factor("words", tokens.words, tokens.word_names, tokens, most_sets, free)
            )
            if len(factors) == 2:
                cells = np.unique(tokens.speakers * words + tokens.words, return_inverse=True)[1]
        sets = np.random.default_rng(0).permutation(cells.max() + 1)[cells] % (most_sets // 2)
        keys = tuple(map(str, range(sets.max() + 1)))
        return cls((*factors, Factor("tokens", sets, keys, group_sums(sets, tokens.memberships))))

    @property
    def replicates(self) -> int:
        return 1 + sum(len(factor.keys) for factor in self.factors)

    def only(self, tokens: Mask) -> "Jackknife":
        """The same replicates, for arrays that hold just these tokens."""
        if tokens.all():
            return self
        return Jackknife(tuple(replace(f, sets=f.sets[tokens]) for f in self.factors))

    def holds(self, rows: Codes) -> Mask:
        """(row, replicate): whether the replicate has that token."""
        lacks = [f.sets[rows, None] == np.arange(len(f.keys)) for f in self.factors]
        return ~np.hstack([np.zeros((len(rows), 1), bool), *lacks])

    def sums(self, left: Floats, right: Floats) -> Floats:
        """leftᵀ right (replicate, left column, right column) over each replicate's tokens."""
        left, right = map(np.ascontiguousarray, (left, right))  # or each `take` copies them whole
        sums = np.zeros((self.replicates, left.shape[1], right.shape[1]))
        for replicate, rows in enumerate((r for f in self.factors for r in f.rows), start=1):
            np.dot(left.take(rows, 0).T, right.take(rows, 0), out=sums[replicate])
        return np.asarray(left.T @ right - (1 - _TRACE) * sums)

    def resampled(self, pair: list[int]) -> list[Factor]:
        """Of speakers and words, those that these two categories have enough of."""
        return [f for f in self.factors[:-1] if _freedom(f, pair) >= MIN_UNITS - 1]

    def description(self, pair: list[int]) -> str:
        return " and ".join(factor.name for factor in self.resampled(pair)) or "tokens"

    def spread(self, statistics: Floats, pair: list[int]) -> Spread:
        """From `statistics` (..., replicate) of these two categories."""
        random, parts = self.resampled(pair), []
        deviations: dict[tuple[str, str], Floats] = {}
        ends = 1 + np.cumsum([len(factor.keys) for factor in self.factors])
        for factor, end in zip(self.factors, ends, strict=True):
            if any(factor is f for f in random) or (factor.name == "tokens" and len(random) != 1):
                sets = len(factor.keys)
                changes = statistics[..., end - sets : end] - statistics[..., :1]
                scaled = changes * np.sqrt(factor.free_share * (sets - 1) / sets)
                parts.append(((scaled**2).sum(axis=-1), _freedom(factor, pair)))
                deviations |= {(factor.name, k): scaled[..., i] for i, k in enumerate(factor.keys)}
        variances = np.array([variance for variance, _ in parts])
        shared = variances[-1]
        # The difference can fall below one factor's own variance, which then takes its place.
        total = np.max([variances[:-1].sum(axis=0) - shared, *variances[:2]], axis=0) + 1e-30
        variances[:-1] = np.maximum(variances[:-1] - shared, 0)
        shares = variances / (variances.sum(axis=0) + 1e-30)
        noise = np.tensordot([1 / max(freedom, 1) for _, freedom in parts], shares**2, axes=1)
        return Spread(total, 1 / np.maximum(noise, 1e-6), deviations)


def _factor(
    name: str,
    units: Codes,
    names: tuple[str, ...],
    tokens: LabelledTokens,
    most_sets: int,
    free_share: float = 1,
) -> Factor:
    """Each unit is a set of its own unless they are too many, so that the work has a limit."""
    if len(names) > most_sets:
        names = tuple(f"#{stable_hash(unit) % most_sets}" for unit in names)
    keys, sets = np.unique(names, return_inverse=True)
    counts = group_sums(sets[units], tokens.memberships)
    return Factor(name, sets[units], tuple(keys), counts, max(free_share, 0))


def _word_effects(tokens: LabelledTokens) -> int:
    """How many fixed effects are estimated by comparing words."""
    design = np.hstack([tokens.memberships, design_matrix(tokens.covariates)])
    means = group_sums(tokens.words, design) / np.bincount(tokens.words)[:, None]
    between = (means[tokens.words] ** 2).sum(axis=0) > (design**2).sum(axis=0) / 2
    return int(np.linalg.matrix_rank(means[:, between]))


def _freedom(factor: Factor, pair: list[int]) -> float:
    """Degrees of freedom, which are fewer where a few units have most of the tokens."""
    tokens = factor.tokens[:, pair]
    if factor.name == "speakers" and (tokens > 0).sum(axis=0).min() < MIN_UNITS:
        return 0
    if (tokens > 0).sum(axis=0).min() < 2:
        return 0
    shares = (tokens / tokens.sum(axis=0)).mean(axis=1)
    nominal = (np.count_nonzero(shares) - 1) * factor.free_share
    return float(min(nominal, max(1 / (shares**2).sum() - 1, MIN_UNITS - 1)) + 1e-9)
