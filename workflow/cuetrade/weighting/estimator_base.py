"""What the four estimators share: checks of their input, and predictions from each pair."""

import warnings
from itertools import combinations
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from cuetrade.errors import CuetradeError
from cuetrade.statistics import Floats
from cuetrade.weighting import observers
from cuetrade.weighting.gaussians import Gaussians
from cuetrade.weighting.logistic import logistic
from cuetrade.weighting.methods import MIN_TOKENS
from cuetrade.weighting.mixed_model import Codes
from cuetrade.weighting.models import Models

Contrasts = dict[tuple[int, int], Models]


class CueModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """After `fit`: `classes_`, `weights_` (Eq. 6, by cue) and `contrast_weights_` (for each pair).

    With more than two categories, `weights_` is the mean over the pairs.
    """

    method: ClassVar[str]

    def __init__(self, *, strict: bool = True) -> None:
        """If not `strict`, data that give no weights warn, leave them NaN, and still classify."""
        self.strict = strict

    def fit(self, X: ArrayLike, y: ArrayLike | None = None, speakers: Any = None) -> Self:
        """Fit to cues `X` (token, cue), in any units, with the categories in `y`."""
        checks = {"dtype": float, "order": "C", "ensure_all_finite": False}
        if y is None and not self.__sklearn_tags__().target_tags.required:
            values, labels = validate_data(self, X, **checks), None
        else:
            values, y = validate_data(self, X, y, **checks)
            check_classification_targets(y)
            self.classes_, labels = np.unique(y, return_inverse=True)
        cues = getattr(self, "feature_names_in_", range(values.shape[1]))
        self._faults = list[str]()
        self._check(pd.DataFrame(values, columns=cues), labels)
        codes = None if speakers is None else pd.factorize(np.asarray(speakers, str))[0]
        self._contrasts = self._fit(values, labels, codes)
        weights = {
            " vs ".join(map(str, self.classes_[list(pair)])): model.weights()[:, 0]
            for pair, model in self._contrasts.items()
        }
        self.contrast_weights_ = pd.DataFrame(weights, index=cues).T * (
            np.nan if self._faults else 1
        )
        self.weights_ = self.contrast_weights_.mean().rename("weight")
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "weights_")
        values = validate_data(self, X, dtype=float, reset=False)
        log_odds = {pair: model.log_odds(values)[:, 0] for pair, model in self._contrasts.items()}
        if np.isnan([*log_odds.values()]).any():
            raise CuetradeError("The categories that the model found do not tell the two apart")
        return observers.choice_probabilities(log_odds, len(self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        chosen = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[chosen])

    def _fit(self, values: Floats, labels: Codes | None, speakers: Codes | None) -> Contrasts:
        return self._observers(values, np.eye(len(self.classes_))[labels])

    def _observers(self, values: Floats, memberships: Floats, polarity: Any = 0) -> Contrasts:
        scale = observers.Scale.of(values)
        categories, contrasts = Gaussians.of(scale.scores(values), memberships), Contrasts()
        for pair in combinations(range(memberships.shape[1]), 2):
            two = categories.only(list(pair))
            if self.method == "logistic":
                own = memberships[:, pair]
                contrasts[pair] = logistic(scale.scores(values), own, two, two, scale)
            elif self.method == "multidimensional":
                contrasts[pair] = observers.ideal(two, scale)
            else:
                contrasts[pair] = observers.cue_weighting(two, scale, polarity)
        return contrasts

    def _refuse(self, fault: str) -> None:
        if self.strict:
            raise CuetradeError(fault)
        self._faults.append(fault)
        warnings.warn(fault, stacklevel=2)

    def _check(self, cues: pd.DataFrame, labels: Codes | None) -> None:
        for cue, count in (~np.isfinite(cues)).sum().items():
            if count:
                raise CuetradeError(f"The cue {cue} is missing for {count} tokens (NaN or inf)")
        if len(cues) == 1 or (labels is not None and not labels.any()):
            raise CuetradeError("y must hold at least two categories, and has 1 class")
        groups = cues.groupby(np.zeros(len(cues)) if labels is None else labels)
        fewest = len(cues) // 2 if labels is None else groups.size().min()
        if fewest < (needed := MIN_TOKENS[self.method]):
            self._refuse(f"Too few tokens: each category needs {needed}, not {fewest}")
        for cue, distinct in groups.nunique().min().items():
            if distinct == 1:
                self._refuse(f"The cue {cue} is constant within a category: leave it out")
