"""The online learner in a run in which no step sees a token's label.

Labels neither balance the categories, choose the tokens nor adjust the cues. They only name and
score what was found. The adjustment is told how many categories there are; the learner is not.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.analysis import WeightAnalysis, is_other_contrast
from cuetrade.weighting.choosing.screening import screen
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.context import adjust
from cuetrade.weighting.covariates import design_matrix
from cuetrade.weighting.estimates import weights_of
from cuetrade.weighting.gaussians import Gaussians
from cuetrade.weighting.learners.learned import RUNS, Learned
from cuetrade.weighting.learners.learning import Row
from cuetrade.weighting.learners.splitting import clumpiest
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.methods import MIN_TOKENS, Methods
from cuetrade.weighting.mixed_model import Codes, group_sums
from cuetrade.weighting.notes import NoWeightsError
from cuetrade.weighting.observers import Scale, d_primes
from cuetrade.weighting.options import Options
from cuetrade.weighting.tokens import CueTable, LabelledTokens

FOUND, OTHER, ONE, UNTESTED = "found", "another contrast", "not told apart", "not tested"
MAX_UNLABELLED_TOKENS = 5000
MAX_STARTS = 4  # cues, each of which is cut as it is and centred
STEPS = 8


def learn_unlabelled(
    table: CueTable, options: Options, categories: int
) -> tuple[LabelledTokens, Floats, Learned | None]:
    """The tokens, their adjusted values, and what the learner makes of them."""
    pooled = replace(table, rows=table.rows.assign(category="all"), categories=["all"])
    tokens = screen(Selection(pooled, replace(options, adds_prevoicing=False), categories))
    graded = ~tokens.binary
    if len(tokens.labels) < categories * MIN_TOKENS["online"] or not graded.any():
        raise NoWeightsError("too few tokens")
    guesses = np.unique(_guess_categories(tokens, categories), return_inverse=True)[1]
    guessed = replace(tokens, labels=guesses, categories=tuple(map(str, range(guesses.max() + 1))))
    values = adjust(guessed).values
    sets = TrainingSets.repeated(values[:, graded], None, RUNS, tokens.speakers)
    runs = Methods().fit("online", sets, options.rng("unlabelled"))
    return tokens, values, Learned.of(runs, values[:, graded], sets.shares[0])


def unlabelled_rows(selection: Selection, analysis: WeightAnalysis) -> Iterator[Row]:
    """For each contrast and cue: the weight, tokens, categories found, agreement and outcome."""
    named = analysis.tokens
    rows = _study_rows(selection)
    table = replace(selection.table, rows=selection.rows).take(rows)
    table = replace(table, covariates=table.covariates[list(named.covariates)])
    try:
        tokens, values, learned = learn_unlabelled(table, analysis.options, len(named.categories))
    except NoWeightsError:
        yield from ((named.contrast(pair), "", *[np.nan] * 4, UNTESTED) for pair in named.pairs)
        return
    category = table.rows["category"].loc[tokens.covariates.index]
    labels = category.map(named.categories.index).to_numpy(int)
    sizes = np.bincount(labels, minlength=len(named.categories))
    memberships = learned.posteriors @ learned.names(labels, len(sizes)) if learned else None
    found = learned.posteriors.shape[1] if learned else 1
    supervised = {tuple(r.pair): r.agreement for r in analysis.results if r.method == "logistic"}
    for pair in named.pairs:
        contrast, size = named.contrast(pair), sizes[pair].sum()
        if sizes[pair].min() < MIN_TOKENS["online"]:
            yield contrast, "", np.nan, size, found, np.nan, UNTESTED
        elif memberships is None or not memberships[:, pair].any(axis=0).all():
            yield contrast, "", np.nan, size, found, np.nan, ONE
        else:
            two = Gaussians.of(Scale.of(values).scores(values), memberships[:, pair])
            chosen = np.take(pair, memberships[:, pair].argmax(axis=1))
            score = 100 * np.mean([(chosen[labels == label] == label).mean() for label in pair])
            outcome = OTHER if is_other_contrast(float(score), supervised[*pair]) else FOUND
            weights = weights_of(d_primes(two.pooled_in(tokens.binary))[0])
            for cue, weight in zip(tokens.cues, weights, strict=True):
                yield contrast, cue, weight, size, found, score, outcome


def _study_rows(selection: Selection) -> Codes:
    """The usable rows of the study's categories: of some speakers only, if they are very many."""
    rows = selection.rows
    usable = np.flatnonzero((rows["unusable"] == "") & rows["category"].isin(selection.categories))
    rng = selection.options.rng("unlabelled rows")
    speakers = rows["speaker"].iloc[usable].factorize(sort=True)[0]
    order = np.lexsort([rng.random(len(usable)), rng.permutation(speakers.max() + 1)[speakers]])
    return np.sort(usable[order[:MAX_UNLABELLED_TOKENS]])


def _guess_categories(tokens: LabelledTokens, categories: int) -> Codes:
    """Clusters to estimate the context's effects beside: a mixture of regressions, by hard EM.

    Centring each context without them would smear a cue wherever a category favours a context.
    """
    raw = tokens.values[:, ~tokens.binary]
    scores = Scale.of(raw).scores(raw)
    sizes = np.bincount(tokens.speakers)[:, None]

    def within_speakers(columns: Floats) -> Floats:
        # The added half token keeps something of a speaker who has only one.
        centred = columns - columns.mean(axis=0)
        return np.asarray(
            centred - (group_sums(tokens.speakers, centred) / (sizes + 0.5))[tokens.speakers]
        )

    design = within_speakers(design_matrix(tokens.covariates))
    projection = np.linalg.pinv(design)

    def without_context(columns: Floats) -> Floats:
        within = within_speakers(columns)
        return np.asarray(within - design @ (projection @ within))

    centred, even = without_context(scores), np.full(len(scores), 1 / len(scores))

    def improved(start: Floats) -> tuple[float, Codes]:
        cuts = np.quantile(start, np.arange(1, categories) / categories)
        labels = np.searchsorted(cuts, start)
        for _ in range(STEPS):
            memberships = np.eye(categories)[labels]
            apart = without_context(memberships)
            means = np.linalg.solve(apart.T @ apart + 1e-3 * np.eye(categories), apart.T @ centred)
            adjusted = centred + (memberships - apart) @ means
            clusters = Gaussians.of(adjusted, memberships + 1e-3)
            previous, labels = labels, clusters.log_likelihoods(adjusted)[:, 0].argmax(axis=1)
            if (labels == previous).all():
                break
        return float(clusters.mean_log_likelihood(adjusted, even)[0]), labels

    starts = [cues[:, cue] for cues in (centred, scores) for cue in clumpiest(cues)[:MAX_STARTS]]
    return max(map(improved, starts), key=lambda fit: fit[0])[1]
