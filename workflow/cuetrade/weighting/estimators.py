"""The four methods as scikit-learn estimators."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import Tags

from cuetrade.errors import CuetradeError
from cuetrade.statistics import Floats
from cuetrade.weighting import observers
from cuetrade.weighting.estimator_base import Contrasts, CueModel
from cuetrade.weighting.learners.exposure import first_component
from cuetrade.weighting.learners.learned import RUNS, Learned
from cuetrade.weighting.learners.training_sets import TrainingSets
from cuetrade.weighting.methods import PRESETS, Methods
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.models import CueWeightingModels
from cuetrade.weighting.paper_estimates import TypicalRun


class _Learner(CueModel):
    def __init__(
        self,
        preset: str = "robust",
        *,
        polarity: ArrayLike | None = None,
        n_runs: int = RUNS,
        random_state: int | None = 0,
        strict: bool = True,
    ) -> None:
        """`polarity` has +1, -1 or 0 (to learn it) for each cue. `models_` has every run.

        `y` is optional, and no learning step sees it: it makes the categories equally frequent
        and says which is which. `speakers` keeps voices from being taken for categories.
        """
        super().__init__(strict=strict)
        self.preset = preset
        self.polarity = polarity
        self.n_runs = n_runs
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = False
        tags.classifier_tags.poor_score = True  # classes that are no clusters cannot be found
        tags.classifier_tags.multi_class = self.preset != "paper"
        return tags

    def _fit(self, values: Floats, labels: Codes | None, speakers: Codes | None) -> Contrasts:
        methods = self._methods()
        if labels is None:
            self.classes_ = np.arange(2)
        if self.preset == "paper" and len(self.classes_) > 2:
            raise CuetradeError("Only binary classification is supported by the paper's preset")
        sets = TrainingSets.repeated(values, labels, self.n_runs, speakers)
        contrasts = None if self._faults else self._learn(methods, sets)
        return contrasts or self._observers(values, np.ones((len(values), len(self.classes_))))

    def _learn(self, methods: Methods, sets: TrainingSets) -> Contrasts | None:
        values, shares = sets.values, sets.shares[0]
        self.models_ = methods.fit(self.method, sets, np.random.default_rng(self.random_state))
        if self.preset == "paper":
            if np.isfinite(TypicalRun(self.models_).weights()).all():
                return {(0, 1): TypicalRun(self.models_)}
        elif learned := Learned.of(self.models_, values, shares):
            if (named := self._named(learned, values, sets.labels)).any(axis=0).all():
                return self._observers(values, named * shares[:, None], methods.polarity)
            self._refuse("The learner did not find all the categories")
            return None
        self._refuse("Most runs found only one category, so the cues have no weights")
        return None

    def _named(self, learned: Learned, values: Floats, labels: Codes | None) -> Floats:
        """Memberships by label or, without labels, in order of the first principal component."""
        if labels is not None:
            return np.asarray(learned.posteriors @ learned.names(labels, len(self.classes_)))
        scores = observers.Scale.of(values).scores(values)
        places = scores @ first_component((scores.T @ scores)[None] / len(scores))[:, 0]
        order = np.argsort(places @ learned.posteriors / learned.posteriors.sum(axis=0))
        self.classes_ = np.arange(len(order))
        return learned.posteriors[:, order]

    def _methods(self) -> Methods:
        if self.preset not in PRESETS:
            raise CuetradeError(f"The preset is {' or '.join(PRESETS)}, not {self.preset!r}")
        given = np.zeros(self.n_features_in_) if self.polarity is None else self.polarity
        polarity = np.sign(np.asarray(given, float))
        if polarity.shape != (self.n_features_in_,):
            raise CuetradeError(f"polarity needs a sign for each of {self.n_features_in_} cues")
        return Methods(self.preset, polarity)


class CueWeightingMixture(_Learner):
    """The online cue-weighting model (Eqs. 1-3, 5 and 6)."""

    method = "online"

    @property
    def n_categories_(self) -> pd.Series:
        """How many categories each cue's own mixture found, in most runs."""
        assert isinstance(self.models_, CueWeightingModels)
        found = self.models_.own_categories()
        return pd.Series([np.bincount(runs).argmax() for runs in found], self.weights_.index)


class MultidimensionalMixture(_Learner):
    """The online multi-dimensional model (Eq. 7)."""

    method = "multidimensional"


class LabelledReliability(CueModel):
    """Eqs. 5 and 6 on the means and SDs of the labelled categories."""

    method = "labelled"


class LogisticWeights(CueModel):
    """Logistic regression, whose weights are its squared slopes per within-category SD."""

    method = "logistic"
