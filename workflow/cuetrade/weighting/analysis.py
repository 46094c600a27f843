"""All four methods on every pair of categories, in one set of tokens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting import observers
from cuetrade.weighting.adjusted_tokens import AdjustedTokens
from cuetrade.weighting.estimates import Estimate, agreement
from cuetrade.weighting.gaussians import Gaussians
from cuetrade.weighting.learners.learned import RUNS, Learned
from cuetrade.weighting.learners.learning import History
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.logistic import logistic
from cuetrade.weighting.methods import LEARNERS, METHODS, MIN_TOKENS, Methods
from cuetrade.weighting.observers import Observers, Scale
from cuetrade.weighting.paper_estimates import PaperLearner

NEAR_CHANCE = 60  # percent of the tokens of two categories


@dataclass(frozen=True)
class Result:
    """An estimate or, without one, the reason."""

    method: str
    pair: list[int]
    estimate: Estimate | None
    reason: str = ""
    agreement: float = np.nan
    other_contrast: bool = False


def is_other_contrast(score: float, supervised: float) -> bool:
    """Whether a learner's agreement is nearer to chance than to that of a model with labels."""
    return not score >= max((supervised + 50) / 2, NEAR_CHANCE)


@dataclass(frozen=True)
class WeightAnalysis(AdjustedTokens):
    @cached_property
    def history(self) -> History:
        """Filled in as the learners run."""
        first = self.continua[0, 1]
        return History(self.tokens.cues, ~self.tokens.binary, first)

    @cached_property
    def results(self) -> list[Result]:
        found = {method: list(self.results_of(method)) for method in METHODS}
        for method in LEARNERS:
            found[method] = [
                replace(own, other_contrast=is_other_contrast(own.agreement, supervised.agreement))
                for own, supervised in zip(found[method], found["logistic"], strict=True)
            ]
        return [result for pair in zip(*found.values(), strict=True) for result in pair]

    def ideal_shifts(self, pair: list[int]) -> Floats:
        """The trading relations (3, other cue) of an observer who knows the labelled categories."""
        ideal = observers.ideal(self.shifted_pair(self.labelled, pair), self.scale)
        unadjusted = np.full(len(self.tokens.cues), np.nan)
        return Estimate.of(ideal, unadjusted, self.continua[*pair], self.jackknife, pair).shifts

    def results_of(self, method: str) -> Iterator[Result]:
        if method in LEARNERS:
            estimates = self._learned(method)
        else:
            estimates = self._estimates(method, self.labelled, self.tokens.memberships)
        for pair, estimate in zip(self.tokens.pairs, estimates, strict=True):
            if isinstance(estimate, str):
                yield Result(method, pair, None, estimate)
            else:
                rows = self.rows(pair)
                second = self.tokens.labels[rows] == pair[1]
                score = agreement(estimate.model, self.adjusted.values[rows], second)
                yield Result(method, pair, estimate, agreement=score)

    def _learned(self, method: str) -> Iterator[Estimate | str]:
        tokens, seen = self.tokens, ~self.tokens.binary
        if (tokens.sizes >= MIN_TOKENS[method]).sum() < 2 or not seen.any():
            reason = f"a category has fewer than {MIN_TOKENS[method]} tokens"
            return iter([reason if seen.any() else "no cue is graded"] * len(tokens.pairs))
        values, methods = self.adjusted.values[:, seen], self._methods(seen)
        sets = TrainingSets.repeated(values, tokens.labels, RUNS, tokens.speakers)
        runs = self.history.watch(method, methods.learn(method, sets, self.options.rng(method)))
        if self.options.preset == "paper":
            return (self._paper_estimate(method, pair) for pair in tokens.pairs)
        if not (learned := Learned.of(runs, values, sets.shares[0])):
            return iter(["most runs found only one category"] * len(tokens.pairs))
        names = learned.names(tokens.labels, len(tokens.categories))
        sums = learned.replicated(self.scores, seen, tokens.labels, self.jackknife)
        categories = Gaussians.from_sums(np.einsum("rgij,gk->rkij", sums, names))
        memberships = learned.posteriors @ names * sets.shares[0, :, None]
        return self._estimates(method, categories, memberships)

    def _estimates(
        self, method: str, categories: Gaussians, memberships: Floats
    ) -> Iterator[Estimate | str]:
        raw_scale = Scale.of(self.tokens.values)
        raw_scores = raw_scale.scores(self.tokens.values)
        raw = Gaussians.of(raw_scores, memberships)
        for pair in self.tokens.pairs:
            if self.tokens.sizes[pair].min() < MIN_TOKENS[method]:
                yield f"a category has fewer than {MIN_TOKENS[method]} tokens"
                continue
            if not memberships[:, pair].any(axis=0).all():
                yield "it did not find both categories"
                continue
            own, shifted = memberships[:, pair], self.shifted_pair(categories, pair)
            plain = self.pair_of(raw, pair)
            if method == "logistic":
                unshifted = self.pair_of(categories, pair)
                fitted = logistic(self.scores, own, unshifted, shifted, self.scale, self.jackknife)
                unadjusted = logistic(raw_scores, own, plain, plain, raw_scale)
            else:
                fitted, unadjusted = (self._observers(method, g) for g in (shifted, plain))
            weights = unadjusted.weights()[:, 0]
            yield Estimate.of(fitted, weights, self.continua[*pair], self.jackknife, pair)

    def _observers(self, method: str, pair: Gaussians) -> Observers:
        if method == "multidimensional":
            return observers.ideal(pair, self.scale)
        return observers.cue_weighting(pair, self.scale, self.options.signs(self.tokens.cues))

    def _methods(self, cues: np.ndarray) -> Methods:
        return Methods(self.options.preset, self.options.signs(self.tokens.cues)[cues])

    def _paper_estimate(self, method: str, pair: list[int]) -> Estimate | str:
        if self.tokens.binary.any():
            return "the paper's learners cannot take a yes-or-no cue"
        rows = self.rows(pair)
        labels = (self.tokens.labels[rows] == pair[1]).astype(int)
        sets = TrainingSets.repeated(self.adjusted.values[rows], labels, 1)
        methods = self._methods(~self.tokens.binary)
        learner = PaperLearner(method, methods, sets, self.options.rng(method))
        factors = self.jackknife.only(rows).resampled(pair)
        raw = self.tokens.values[rows]
        estimate = learner.estimate(self.continua[*pair], factors, self.options.resamples, raw)
        return estimate or "most runs found only one category"
