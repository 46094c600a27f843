"""An analysis's results as the rows of its tables."""

from collections.abc import Iterator

import numpy as np

from cuetrade.weighting.analysis import Result, WeightAnalysis
from cuetrade.weighting.learners.learning import Row
from cuetrade.weighting.models import probability
from cuetrade.weighting.observers import d_primes

MAX_CURVED_CONTRASTS = 6


def weight_rows(analysis: WeightAnalysis, result: Result) -> Iterator[Row]:
    tokens, found = analysis.tokens, result.estimate
    if not found:
        return
    shared = tokens.sizes[result.pair].sum(), found.resampled, result.other_contrast
    for c, cue in enumerate(tokens.cues):
        weight, level = found.weights[:, c], found.useless_levels[c]
        yield (
            *(result.method, cue, *weight, level, weight[0] > level, *shared),
            *(tokens.contrast(result.pair), *found.d_primes[:, c], found.unadjusted_weights[c]),
        )


def boundary_rows(analysis: WeightAnalysis) -> Iterator[Row]:
    for result in analysis.results:
        if result.estimate:
            along = analysis.tokens.cues[analysis.continua[*result.pair].along]
            contrast = analysis.tokens.contrast(result.pair)
            yield result.method, along, *result.estimate.boundary, result.agreement, contrast


def trading_rows(analysis: WeightAnalysis, results: list[Result]) -> Iterator[Row]:
    tokens = analysis.tokens
    ideals = {tuple(pair): analysis.ideal_shifts(pair) for pair in tokens.pairs}
    for result in results:
        assert result.estimate
        continuum, ideal = analysis.continua[*result.pair], ideals[*result.pair]
        for c, cue in enumerate(continuum.others):
            names = result.method, tokens.cues[continuum.along], tokens.cues[cue]
            shifts = *result.estimate.shifts[:, c], *ideal[:, c]
            yield *names, *continuum.levels[:, cue], *shifts, tokens.contrast(result.pair)


def curve_rows(analysis: WeightAnalysis, results: list[Result]) -> Iterator[Row]:
    """For the contrasts that are hardest to tell apart, in which the lesser cues matter most."""
    tokens = analysis.tokens
    labelled = sorted((r for r in results if r.method == "labelled"), key=lambda r: r.agreement)
    for pair in [result.pair for result in labelled[:MAX_CURVED_CONTRASTS]]:
        continuum = analysis.continua[*pair]
        held = [("", "neutral", np.nan, continuum.stimuli())] + [
            (tokens.cues[cue], level, value, continuum.stimuli(cue, value))
            for cue in continuum.others
            for level, value in zip(("low", "high"), continuum.levels[:, cue], strict=True)
        ]
        along, category = tokens.cues[continuum.along], tokens.categories[pair[1]]
        for method, found in ((r.method, r.estimate) for r in results if r.pair == pair):
            assert found
            for *setting, stimuli in held:
                responses = probability(found.model.log_odds(stimuli)[:, 0])
                for step, p in zip(continuum.steps, responses, strict=True):
                    if np.isfinite(p):
                        yield method, *setting, along, step, category, p, tokens.contrast(pair)


def statistic_rows(analysis: WeightAnalysis) -> Iterator[Row]:
    tokens, values = analysis.tokens, analysis.adjusted.values
    rises = d_primes(analysis.pair_of(analysis.labelled, [0, 1]))[0] >= 0
    given = analysis.options.signs(tokens.cues)
    polarity = np.where(given, given, np.where(rises, 1, -1))
    for c, cue in enumerate(tokens.cues):
        for k, category in enumerate(tokens.categories):
            own = values[tokens.labels == k, c]
            yield cue, category, len(own), own.mean(), own.std(ddof=1), polarity[c]
