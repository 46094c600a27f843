"""Figures of the cue weights."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cuetrade.report.drawing import Drawing
from cuetrade.report.figures.subset_weights import subset_weights
from cuetrade.report.figures.weighting_curves import identification, learning, listener_fit
from cuetrade.report.figures.weighting_looks import (
    MAX_PANELS,
    METHODS,
    add_legend,
    cue_titles,
    draw_intervals,
    heaviest_cues,
)
from cuetrade.report.style import SMALL_PT, new_figure, remark_figure
from cuetrade.report.wording import MAX_CONTRASTS, shortened

TEXT = ("by", "name", "group", "cue", "along", "category", "dimension", "contrast")
_WEIGHT_TICKS = (0, 0.05, 0.25, 0.5, 0.75, 1)
_MAX_ROWS = 18  # which fill a page
_METHOD_STEP = 0.19  # of a cue's row
_CATEGORIES_SIDE_BY_SIDE = 14  # with more, a grid takes the whole width


def weights(table: pd.DataFrame) -> Figure:
    if (contrasts := table["contrast"].nunique()) > MAX_CONTRASTS:
        return _pair_grids(table[table["method"] == "labelled"])
    cues = heaviest_cues(table, _MAX_ROWS // contrasts)
    figure = new_figure(1.0 + contrasts * (0.3 + 0.45 * len(cues)))
    if len(cues) < table["cue"].nunique():
        figure.supylabel(f"The {len(cues)} heaviest of {table['cue'].nunique()} cues")
        table = table[table["cue"].isin(cues)]
    panels = figure.subplots(contrasts, sharex=True, squeeze=False)[:, 0]
    methods = [method for method in METHODS if method in table["method"].array]
    for axes, (contrast, own) in zip(panels, table.groupby("contrast", sort=False), strict=True):
        for place, method in enumerate(methods):
            rows = own[own["method"] == method]
            y = rows["cue"].map(cues.index) + _METHOD_STEP * (place - (len(methods) - 1) / 2)
            axes.barh(y, rows["useless_level"], _METHOD_STEP, color="0.82", label="Chance level")
            draw_intervals(axes, rows, y, method)
        axes.set_yticks(range(len(cues)), cue_titles(cues, 16))
        axes.set(title=shortened(contrast, 50), ylim=(len(cues) - 0.5, -0.5))
    axes.set_xscale("function", functions=(_signed_root, lambda x: x * np.abs(x)))
    axes.set_xticks(_WEIGHT_TICKS, [f"{tick:g}" for tick in _WEIGHT_TICKS])
    resampled = " or ".join(table["resampled"].unique())
    axes.set_xlabel(f"Weight (square-root scale),\nwith 95% interval over {resampled}")
    axes.set_xlim(-1e-4, 1.02)
    add_legend(figure)
    return figure


def _pair_grids(table: pd.DataFrame) -> Figure:
    """A grid for each of the heaviest cues, with its weight for every pair of categories."""
    pairs = table["contrast"].str.partition(" vs ")
    names = pd.Index(pd.concat([pairs[0], pairs[2]]).unique())
    columns = 2 if len(names) <= _CATEGORIES_SIDE_BY_SIDE else 1
    cues = heaviest_cues(table, MAX_PANELS * columns // 2)
    lines, labels = -(-len(cues) // columns), [shortened(name, 8) for name in names]
    figure = new_figure(0.6 + lines * 4.8 / columns)
    for index, (cue, title) in enumerate(zip(cues, cue_titles(cues), strict=True)):
        own, grid = table["cue"] == cue, np.full((len(names), len(names)), np.nan)
        first, second = (names.get_indexer(pairs[side][own]) for side in (0, 2))
        grid[first, second] = grid[second, first] = table["weight"][own]
        axes = figure.add_subplot(lines, columns, index + 1, title=title)
        image = axes.imshow(grid, vmin=0, vmax=1, cmap="viridis", aspect="auto")
        axes.set_xticks(range(len(names)), labels, rotation=90, size=SMALL_PT)
        axes.set_yticks(range(len(names)), labels, size=SMALL_PT)
    figure.colorbar(
        image, ax=figure.axes, label="Labelled weight", location="bottom", aspect=40, pad=0.02
    )
    return figure


def _signed_root(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.sign(x) * np.sqrt(np.abs(x)))


def _unless_empty(draw: Callable[[pd.DataFrame], Figure], table: str, mark: str = "") -> Drawing:
    def drawn(rows: pd.DataFrame) -> Figure:
        rows = rows.dropna(subset="weight") if "useless_level" in rows else rows
        return (
            draw(rows) if len(rows) else remark_figure("Nothing to show: see weighting/notes.csv")
        )

    return Drawing(drawn, (table,), mark)


FIGURES = {
    "cue_weights": _unless_empty(weights, "weights"),
    "subset_weights": _unless_empty(subset_weights, "subset_weights"),
    "cue_learning": _unless_empty(learning, "trajectories"),
    "cue_identification": _unless_empty(identification, "identification", "Model predictions"),
    "listener_fit": _unless_empty(listener_fit, "listener_curves"),
}
