"""The listeners' tables: their curves and weights, and how close each method comes to them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.statistics import bootstrap_margin
from cuetrade.weighting.listening.panels import Panel, Responses, panel_of
from cuetrade.weighting.methods import METHODS
from cuetrade.weighting.notes import Note
from cuetrade.weighting.observers import choice_probabilities
from cuetrade.weighting.study import EVERYONE, Subset


def listener_tables(
    responses: Responses, subsets: Sequence[Subset]
) -> tuple[dict[str, pd.DataFrame], list[Note]]:
    """Each group is compared with the models of its own tokens, if the cue table has the groups."""
    analyses, panels = {subset.key: subset.analysis for subset in subsets}, []
    for name, rows in responses.group.groupby(responses.group).groups.items():
        key = (responses.group.name, name) if name else EVERYONE
        if not (analysis := analyses.get(key)):
            raise CuetradeError(
                f"The listeners of {key[0]} '{key[1]}' have no tokens, or too few, in the cue table"
            )
        panels.append(panel_of(key[1], responses, rows, analysis))
    curves, weights, individuals = zip(*map(_fitted, panels), strict=True)
    ranks = [_ranking(panel.name, [panel]) for panel in panels]
    if len(panels) > 1:
        ranks.insert(0, _ranking("all", panels))
    tables = {
        "listener_curves": pd.concat(curves),
        "listener_weights": pd.concat(weights),
        "individual_listeners": pd.concat(individuals),
        "listener_ranking": pd.concat(ranks),
    }
    return tables, [note for panel in panels for note in panel.notes()]


def _fitted(panel: Panel) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The curves, the panel's weights for each contrast, and each listener's."""
    tokens, fits = panel.analysis.tokens, panel.fits
    count, varied = len(tokens.categories), panel.varied
    fitted = choice_probabilities({(f.pair[0], f.pair[1]): f.log_odds() for f in fits}, count)
    shares = {"observed": panel.observed()[0], "fitted": fitted, **panel.predicted()}
    stimuli = pd.DataFrame(panel.as_given[:, varied], columns=np.take(tokens.cues, varied))
    curves = pd.concat(
        stimuli.assign(
            responses=panel.choices.sum(axis=(0, 2)),
            category=tokens.categories[category],
            **{name: share[:, category] for name, share in shares.items()},
        )
        for category in range(count == 2, count)  # of two, the first would only mirror the second
    )
    weights = pd.concat(fit.panel_table(panel.as_given) for fit in fits)
    individuals = pd.concat(fit.individual_table(panel.listeners) for fit in fits)
    for table in (curves, weights, individuals):
        table.insert(0, "group", panel.name)
    return curves, weights, individuals


def _ranking(name: str, panels: Sequence[Panel]) -> pd.DataFrame:
    """RMS difference over stimuli and categories, between the listeners' shares and a method's."""
    samples, listeners = min(len(p.counts) for p in panels), sum(len(p.listeners) for p in panels)
    observed = np.hstack([p.observed()[:samples].reshape(samples, -1) for p in panels])
    predictions, rows = [panel.predicted() for panel in panels], []
    for method in METHODS:
        if all(method in predicted for predicted in predictions):
            predicted = np.hstack([predicted[method].ravel() for predicted in predictions])
            rms = np.sqrt(np.nanmean((observed - predicted) ** 2, axis=1))
            margin = bootstrap_margin(rms[1:], listeners) if samples > 1 else np.nan
            rows.append((name, method, rms[0], np.maximum(rms[0] - margin, 0), rms[0] + margin))
    table = pd.DataFrame(rows, columns=["group", "method", "rms", "low", "high"])
    return table.sort_values("rms", kind="stable").assign(rank=range(1, len(rows) + 1))
