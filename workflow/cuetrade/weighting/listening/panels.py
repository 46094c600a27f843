"""One group of listeners: their responses by stimulus, and the models' to the same stimuli."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.statistics import MIN_UNITS, Floats, bootstrap_counts
from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.listening.listener_weights import ContrastFit
from cuetrade.weighting.methods import METHODS
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.notes import Note
from cuetrade.weighting.observers import choice_probabilities

MAX_STIMULI = 5000
# Beyond this, two cues would be told apart only by errors of measurement and the curve's shape.
MAX_CORRELATION = 0.95


@dataclass(frozen=True)
class Responses:
    """A row is one answer, the proportions of several, or their counts."""

    stimuli: pd.DataFrame  # the cues that the experiment has
    choices: pd.DataFrame  # a column for each category
    listener: pd.Series
    voice: pd.Series  # who spoke the stimulus, or ""
    group: pd.Series  # named after a column of the cue table's groups, or unnamed and all ""


@dataclass(frozen=True)
class Panel:
    """One group's responses. The first of `counts` is the real panel; the rest resample it."""

    name: str
    analysis: WeightAnalysis
    stimuli: Floats  # (stimulus, cue), NaN for the cues that the experiment lacks
    as_given: Floats  # the same, before they are normalised by voice
    choices: Floats  # (listener, stimulus, category)
    listeners: Sequence[str]
    counts: Floats  # (sample, listener)

    @cached_property
    def varied(self) -> Codes:
        return np.flatnonzero(np.nan_to_num(np.ptp(self.stimuli, axis=0)))

    @cached_property
    def followers(self) -> dict[int, int]:
        """Each cue that goes with another in the stimuli, and that other. The main cue leads."""
        main, leading, followed = self.analysis.continua[0, 1].along, list[int](), {}
        correlations = pd.DataFrame(self.stimuli).corr().to_numpy()
        for cue in sorted(self.varied.tolist(), key=lambda cue: cue != main):
            for other in leading:
                if abs(correlations[cue, other]) > MAX_CORRELATION:
                    followed[cue] = other
                    break
            else:
                leading.append(cue)
        return followed

    @cached_property
    def fits(self) -> list[ContrastFit]:
        own = np.setdiff1d(self.varied, list(self.followers)).astype(int)
        return [
            ContrastFit(
                self.analysis, pair, self.stimuli, self.choices[..., pair], self.counts, own
            ).without_open_slopes()
            for pair in self.analysis.tokens.pairs
        ]

    def notes(self) -> Iterator[Note]:
        names = self.analysis.tokens.cues
        for cue in self.varied:
            if cue in self.followers:
                leader = names[self.followers[cue]]
                yield Note(
                    "warning",
                    f"The listeners ('{self.name}') have no weight for {names[cue]}, which changes "
                    f"in step with {leader} in their stimuli. The weight of {leader} is for both.",
                )
            elif contrasts := sum(cue not in fit.varied for fit in self.fits):
                where = f" in {contrasts} of the contrasts" if len(self.fits) > 1 else ""
                yield Note(
                    "info",
                    f"The listeners ('{self.name}') have no weight for "
                    f"{names[cue]}{where}: the other cues already decide the "
                    "responses wherever it varies.",
                )

    def observed(self) -> Floats:
        """Proportions (sample, stimulus, category), NaN where nobody answered."""
        choices = np.tensordot(self.counts, self.choices, axes=1)
        totals = choices.sum(axis=2, keepdims=True)
        return np.asarray(choices / np.where(totals > 0, totals, np.nan))

    def predicted(self) -> Mapping[str, Floats]:
        """Probabilities (stimulus, category) by each method that has every contrast."""
        analysis, predictions = self.analysis, {}
        for method in METHODS:
            log_odds = {
                (r.pair[0], r.pair[1]): r.estimate.model.log_odds(self._filled(r.pair))[:, 0]
                for r in analysis.results
                if r.method == method and r.estimate
            }
            if (
                len(log_odds) == len(analysis.tokens.pairs)
                and np.isfinite([*log_odds.values()]).all()
            ):
                predictions[method] = choice_probabilities(log_odds, self.choices.shape[2])
        return predictions

    def _filled(self, pair: list[int]) -> Floats:
        return np.where(np.isnan(self.stimuli), self.analysis.continua[*pair].neutral, self.stimuli)


def panel_of(name: str, responses: Responses, rows: pd.Index, analysis: WeightAnalysis) -> Panel:
    tokens = analysis.tokens
    given = responses.stimuli.loc[rows].reindex(columns=list(tokens.cues))
    keys = given.assign(**{" voice": responses.voice[rows]})
    stimulus = keys.groupby(list(keys), dropna=False).ngroup().to_numpy()
    first = np.unique(stimulus, return_index=True)[1]
    if not 2 <= len(first) <= MAX_STIMULI:
        raise CuetradeError(
            f"The listeners ('{name}') heard {len(first)} different stimuli on the cues "
            f"{', '.join(tokens.cues)}, and a curve needs between 2 and {MAX_STIMULI}"
        )
    listener, names = pd.factorize(responses.listener[rows], sort=True)
    answers = responses.choices.loc[rows].reindex(columns=list(tokens.categories), fill_value=0)
    choices = np.zeros((len(names), len(first), len(tokens.categories)))
    np.add.at(choices, (listener, stimulus), answers.to_numpy(float))
    rng, resamples = analysis.options.rng("listeners"), analysis.options.resamples
    draws = bootstrap_counts(len(names), resamples if len(names) >= MIN_UNITS else 0, rng)
    stimuli = _normalised(given.iloc[first], responses.voice[rows].iloc[first], analysis)
    counts = np.array([np.ones(len(names)), *draws])
    return Panel(
        name, analysis, stimuli, given.iloc[first].to_numpy(), choices, list(names), counts
    )


def _normalised(stimuli: pd.DataFrame, voices: pd.Series, analysis: WeightAnalysis) -> Floats:
    """With f0 and formants in the average speaker's voice, which is what the models learned.

    A voice that the cue table lacks is taken to be centred on its own stimuli.
    """
    tokens, values = analysis.tokens, stimuli.to_numpy(float, copy=True)
    known = pd.Index(tokens.speaker_names).get_indexer(voices)
    for cue in np.flatnonzero(tokens.of_voice & tokens.normalised & tokens.speakers.any()):
        level = tokens.category_means(analysis.adjusted.values[:, cue]).mean()
        own = stimuli.iloc[:, cue].groupby(voices).transform("mean").to_numpy() - level
        offsets = np.where(known < 0, own, analysis.adjusted.offsets[known, cue])
        if tokens.proportional[cue]:
            values[:, cue] *= level / (level + offsets)
        else:
            values[:, cue] -= offsets
    return np.asarray(values)
