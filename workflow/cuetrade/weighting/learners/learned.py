"""The categories that a learner found, and their names."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cuetrade.statistics import Floats
from cuetrade.weighting.gaussians import Gaussians, products, softmax, with_ones
from cuetrade.weighting.jackknife import Jackknife
from cuetrade.weighting.learners.robust import MIN_SHARED_PHI
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.models import CueWeightingModels, MultidimensionalModels
from cuetrade.weighting.tokens import Mask

Learners = CueWeightingModels | MultidimensionalModels

RUNS = 20  # from different random starts
SCORED_TOKENS = 1000
MIN_DOUBT = 0.001  # a token whose posterior is nearer to 1 changes sides in no replicate
MOVING_TOKENS = 600
EM_TOKENS = 10_000
MAX_EM_STEPS = 60
POSTERIOR_TOLERANCE = 2e-5
EM_TOLERANCE = 0.02  # of the replicates' distance from the whole fit


@dataclass(frozen=True)
class Learned:
    """The best run among those that found the commonest number of categories."""

    posteriors: Floats  # (token, Gaussian)

    @classmethod
    def of(cls, runs: Learners, values: Floats, shares: Floats) -> "Learned | None":
        """None if most runs found one category. No label takes part in the choice."""
        mixture = runs.cues if isinstance(runs, CueWeightingModels) else runs.mixture
        found = mixture.categories(MIN_SHARED_PHI)
        if (usual := np.bincount(found).argmax()) < 2:
            return None
        sample = runs.frame.standardise(values[:: -(-len(values) // SCORED_TOKENS)])
        fits = np.logaddexp.reduce(mixture.log_likelihoods(sample), axis=1).mean(axis=0)
        best = int(np.where(found == usual, fits, -np.inf).argmax())
        scores = (values - runs.frame.mean[:, best]) / runs.frame.sd[:, best]
        likelihoods = mixture.only(best).log_likelihoods(scores[..., None])[..., 0]
        alive = mixture.phi[:, best] > MIN_SHARED_PHI
        return cls(_finished(softmax(likelihoods[:, alive]), scores, shares))

    def names(self, labels: Codes, categories: int) -> Floats:
        """(Gaussian, category): 1 for the category with the largest share of its tokens there."""
        memberships = np.eye(categories)[labels]
        shares = self.posteriors.T @ (memberships / memberships.sum(axis=0))
        names = shares.argmax(axis=1)
        if categories == 2 and len(set(names)) == 1:  # it still divides the tokens in some way
            names[(shares[:, names[0]] / shares.sum(axis=1)).argmin()] = 1 - names[0]
        return np.asarray(np.eye(categories)[names])

    def replicated(self, scores: Floats, seen: Mask, labels: Codes, jackknife: Jackknife) -> Floats:
        """Each Gaussian's sums (replicate, Gaussian, 1 + cue, 1 + cue), learned again by EM.

        Only doubtful tokens can change sides, so a sample of those carries the change. `seen`
        marks the cues that the learner was given. `labels` only balance each replicate.
        """
        sizes = np.bincount(labels)
        fixed = np.mean([self._sums(scores, labels == k, jackknife) for k in range(len(sizes))], 0)
        shares = 1 / sizes[labels] / len(sizes)
        doubts = 1 - self.posteriors.max(axis=1)
        if doubts.max() < MIN_DOUBT:
            return np.asarray(fixed)
        rows, stands_for = _sample(np.sqrt(doubts.clip(0)) * shares, MOVING_TOKENS)
        sample = scores[rows]
        features = products(sample) * (stands_for * shares[rows])[:, None]
        held = jackknife.holds(rows)[..., None]
        kept = np.flatnonzero([True, *seen])

        def relearn(sums: Floats) -> Floats:
            gaussians = Gaussians.from_sums(sums[..., kept[:, None], kept])
            posteriors = gaussians.regularised().posteriors(sample[:, seen])
            changes = (held * (posteriors - posteriors[:, :1])).reshape(len(sample), -1)
            return np.asarray(fixed + (changes.T @ features).reshape(fixed.shape))

        return _settled(relearn, fixed)

    def _sums(self, scores: Floats, rows: Mask, jackknife: Jackknife) -> Floats:
        """Over these tokens, which together weigh 1 in every replicate."""
        extended, own = with_ones(scores[rows]), jackknife.only(rows)
        sums = np.stack(
            [own.sums(extended * p[:, None], extended) for p in self.posteriors[rows].T]
        )
        return np.asarray(np.moveaxis(sums / sums[..., :1, :1].sum(axis=0), 0, 1))


def _sample(importance: Floats, size: int) -> tuple[Codes, Floats]:
    """At most `size` rows, drawn systematically by importance, and how many each stands for."""
    probabilities = np.minimum(size * importance / importance.sum(), 1)
    rows = np.flatnonzero(np.diff(np.floor(probabilities.cumsum() + 0.5), prepend=0))
    return rows, 1 / probabilities[rows]


def _finished(posteriors: Floats, scores: Floats, shares: Floats) -> Floats:
    """The same categories, once EM has let them settle with correlated cues.

    A learner keeps some noise of its last trials, and one that takes correlated cues for
    independent ones shifts its categories to fit them.
    """
    step = -(-len(scores) // EM_TOKENS)
    sample, own = scores[::step], posteriors[::step]
    for _ in range(MAX_EM_STEPS):
        categories = Gaussians.of(sample, own * shares[::step, None]).regularised()
        previous, own = own, categories.posteriors(sample)[:, 0]
        if np.abs(own - previous).mean() < POSTERIOR_TOLERANCE:
            break
    return categories.posteriors(scores)[:, 0]


def _settled(update: Callable[[Floats], Floats], sums: Floats) -> Floats:
    """The fixed point, unless a replicate runs off so far that its Gaussians stop being valid."""
    for _ in range(MAX_EM_STEPS):
        updated = update(sums)
        valid = np.linalg.eigvalsh(updated).min(axis=(1, 2)) > -1e-12
        updated[~valid] = sums[~valid]
        change, sums = np.linalg.norm(updated - sums), updated
        if change <= EM_TOLERANCE * np.linalg.norm(sums - sums[0]):
            break
    return sums
