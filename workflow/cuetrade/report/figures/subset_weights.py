"""The cue weights of each group and speaker."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cuetrade.report.figures.weighting_looks import (
    add_legend,
    cue_titles,
    draw_intervals,
    heaviest_cues,
    natural_order,
)
from cuetrade.report.style import SMALL_PT, new_figure
from cuetrade.report.wording import group_name, shortened, spaced

_CUES = 3
_NAMED_ROWS, _DRAWN_ROWS = 24, 100
_UNNAMED_HEIGHT = 16  # in named rows
_METHOD_SHIFTS = {"labelled": -0.17, "online": 0.17}


class _Block(NamedTuple):
    """The levels of one column. `rows` have their `y`, and `step` lies between two levels."""

    rows: pd.DataFrame
    labels: dict[float, str]
    step: float


def subset_weights(table: pd.DataFrame) -> Figure:
    """The labelled and online weights of the heaviest cues, in the hardest contrast."""
    table = table[table["method"].isin(_METHOD_SHIFTS)]
    distances = (table["d_prime"] ** 2).where(table["method"] == "labelled")
    contrast = distances.groupby(table["contrast"]).mean().idxmin()
    table = table[table["contrast"] == contrast]
    cues = heaviest_cues(table, _CUES)
    blocks = list(_blocks(table))
    last_y = blocks[-1].rows["y"].max()
    figure = new_figure(1.5 + 0.16 * last_y)
    panels = figure.subplots(1, len(cues), squeeze=False)[0]
    for axes, cue, title in zip(panels, cues, cue_titles(cues, 16), strict=True):
        for block in blocks:
            spread = block.step * (block.rows["method"].nunique() > 1)
            for method, rows in block.rows[block.rows["cue"] == cue].groupby("method"):
                y = rows["y"] + _METHOD_SHIFTS[method] * spread
                draw_intervals(axes, rows, y, method, size_pt=3 if block.step == 1 else 1.5)
        axes.set(title=title, xlabel="Weight")
        axes.set(xlim=(-0.06, 1.06), ylim=(last_y + 0.6, -0.6), yticks=[])
        axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    labels = {y: label for block in blocks for y, label in block.labels.items()}
    panels[0].set_yticks(list(labels), list(labels.values()), size=SMALL_PT)
    add_legend(figure, shortened(contrast, 50))
    return figure


def _blocks(table: pd.DataFrame) -> Iterator[_Block]:
    """Groups come first and keep their names, however many speakers follow."""
    top_y, (heaviest,) = 0.0, heaviest_cues(table, 1)
    for by, rows in sorted(table.groupby("by"), key=lambda block: block[0] == "speaker"):
        level = rows["name"] + (" (" + rows["group"].astype("string") + ")").fillna("")
        if (size := level.nunique()) <= _NAMED_ROWS:
            names, step = sorted(level.unique(), key=natural_order), 1.0
            prefix = "" if by in ("speaker", "language") else f"{shortened(spaced(by), 12)}: "
            labels = {
                top_y + place: prefix + shortened(group_name(by, name), 16)
                for place, name in enumerate(names)
            }
        else:
            ranked = rows["weight"].where(rows["cue"] == heaviest).groupby(level).mean()
            ranks = np.linspace(0, size - 1, min(size, _DRAWN_ROWS)).round().astype(int)
            names, step = list(ranked.sort_values().index[ranks]), _UNNAMED_HEIGHT / len(ranks)
            levels = "speakers" if by == "speaker" else f"levels of\n{shortened(by, 20)}"
            sample = f"{len(names)} of " * (len(names) < size)
            labels = {top_y + _UNNAMED_HEIGHT / 2: f"{sample}{size:,} {levels}"}
        y = level.map({name: top_y + step * place for place, name in enumerate(names)})
        yield _Block(rows.assign(y=y).dropna(subset="y"), labels, step)
        top_y = y.max() + 1.5
