"""What all the methods start from: adjusted tokens, their categories and their replicates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.context import Adjusted, adjust
from cuetrade.weighting.continuum import Continuum
from cuetrade.weighting.gaussians import Gaussians, with_ones
from cuetrade.weighting.jackknife import Jackknife
from cuetrade.weighting.observers import Scale
from cuetrade.weighting.options import Options
from cuetrade.weighting.tokens import LabelledTokens, Mask


@dataclass(frozen=True)
class AdjustedTokens:
    tokens: LabelledTokens
    options: Options

    @cached_property
    def jackknife(self) -> Jackknife:
        return Jackknife.of(self.tokens, self.options.resamples)

    @cached_property
    def adjusted(self) -> Adjusted:
        return adjust(self.tokens, self.jackknife)

    @cached_property
    def scale(self) -> Scale:
        return Scale.of(self.adjusted.values)

    @cached_property
    def scores(self) -> Floats:
        return self.scale.scores(self.adjusted.values)

    @cached_property
    def labelled(self) -> Gaussians:
        """The labelled categories in each replicate."""
        extended, members = with_ones(self.scores), self.tokens.memberships.T > 0
        sums = [self.jackknife.only(own).sums(extended[own], extended[own]) for own in members]
        return Gaussians.from_sums(np.stack(sums, axis=1))

    @cached_property
    def continua(self) -> dict[tuple[int, ...], Continuum]:
        return {
            tuple(pair): Continuum.of(
                self.pair_of(self.labelled, pair), self.scale, self.adjusted.values[self.rows(pair)]
            )
            for pair in self.tokens.pairs
        }

    def rows(self, pair: list[int]) -> Mask:
        return np.isin(self.tokens.labels, pair)

    def pair_of(self, categories: Gaussians, pair: list[int]) -> Gaussians:
        return categories.only(pair).pooled_in(self.tokens.binary)

    def shifted_pair(self, categories: Gaussians, pair: list[int]) -> Gaussians:
        """Two categories, with the context's effects as each replicate estimates them.

        The cues that the continuum holds neutral stay so, wherever both categories move.
        """
        own = self.pair_of(categories, pair).shifted(self.adjusted.shifts[:, pair] / self.scale.sd)
        drift = (own.means - own.means[0]).mean(axis=1, keepdims=True)
        drift[..., self.continua[*pair].along] = 0
        return own.shifted(-drift)
