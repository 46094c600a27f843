"""All the tokens, and then each group as a study of its own."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

import pandas as pd

from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.choosing.screening import screen
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.choosing.voicing import find_vot
from cuetrade.weighting.covariates import confounded, informative
from cuetrade.weighting.learners.learning import Row
from cuetrade.weighting.notes import NoWeightsError
from cuetrade.weighting.options import Options
from cuetrade.weighting.steps import Step
from cuetrade.weighting.tokens import CueTable
from cuetrade.weighting.unlabelled import unlabelled_rows

EVERYONE = ("all", "all")


@dataclass
class Subset:
    """Some rows of the table, weighed with no regard to the others."""

    by: str
    name: str
    selection: Selection
    analysis: WeightAnalysis | None = None
    reason: str = ""  # why there is no analysis
    confounded: list[str] = field(default_factory=list)  # covariates that had to be left out
    unlabelled: list[Row] = field(default_factory=list)

    @classmethod
    def of(cls, by: str, name: str, table: CueTable, options: Options) -> "Subset":
        selection = Selection(table, options)
        try:
            tokens = screen(selection)
        except NoWeightsError as error:
            return cls(by, name, selection, reason=str(error))
        covariates = informative(tokens.covariates)
        lost = confounded(covariates, tokens.memberships)
        tokens = replace(tokens, covariates=covariates.drop(columns=lost))
        return cls(by, name, selection, WeightAnalysis(tokens, options), confounded=lost)

    @property
    def key(self) -> tuple[str, str]:
        return self.by, self.name

    @property
    def withheld(self) -> bool:
        """Whether stops' weights would really be those of the different vowels that follow them."""
        tokens = self.analysis.tokens if self.analysis else None
        return bool(tokens and "vowel" in self.confounded and find_vot(tokens.cues))


def group_subsets(table: CueTable, options: Options) -> list[Subset]:
    """Each level of each group column that has several."""
    return [
        Subset.of(by, name, rows, options)
        for by in table.groups
        if table.groups[by].nunique() > 1
        for name, rows in _levels(table, table.groups[by])
    ]


def fit_subsets(subsets: list[Subset], threads: int = 1) -> None:
    """Work out now, side by side, what the tables will ask each analysis for."""

    def fit(step: Step, subset: Subset) -> None:
        if not (analysis := subset.analysis):
            return
        if step is Step.ADJUSTING:
            _ = analysis.adjusted
            analysis.history.follows_trials = subset.key == EVERYONE
        elif step is Step.FITTING:
            _ = analysis.results
        else:
            subset.unlabelled = list(unlabelled_rows(subset.selection, analysis))

    with ThreadPoolExecutor(threads) as pool:
        for step in (Step.ADJUSTING, Step.FITTING, Step.UNLABELLED):
            step.begin()
            list(pool.map(partial(fit, step), subsets))


def speaker_pools(table: CueTable, subsets: list[Subset]) -> list[Subset]:
    """The subsets within which speakers are pooled: each combination of the groups, if any."""
    columns = [by for by in table.groups if table.groups[by].nunique() > 1]
    if table.rows["speaker"].nunique() < 2 or "speaker" in columns:
        return []
    if len(columns) < 2:
        return subsets[1:] or subsets
    names = table.groups[columns[0]].str.cat(table.groups[columns[1:]], sep=", ")
    options = subsets[0].selection.options
    return [Subset.of("", name, rows, options) for name, rows in _levels(table, names)]


def _levels(table: CueTable, column: pd.Series) -> Iterator[tuple[str, CueTable]]:
    rows = column.groupby(column).indices
    return ((name, table.take(rows[name])) for name in sorted(rows.keys() - {""}))
