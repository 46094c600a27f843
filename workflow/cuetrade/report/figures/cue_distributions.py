"""The distributions of a contrast's cues."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from cuetrade.cues.status import CARRIED_OVER
from cuetrade.report.colours import GREY
from cuetrade.report.figures.drawn_tokens import DrawnTokens
from cuetrade.report.style import SMALL_PT, new_figure, remark_figure
from cuetrade.report.wording import cue_label, cue_name, shortened

_NAMED_SPEAKERS, _DRAWN_SPEAKERS = 24, 100
_OVERLAID_CATEGORIES = 4  # more histograms than this cannot be told apart
_HISTOGRAM_IN, _ROW_IN, _UNNAMED_ROWS_IN = 0.9, 0.13, 2.3
_BINS = 36
_HATCH = "//////"


def distributions(tokens: DrawnTokens) -> Figure:
    """Histograms by category above each speaker's quartiles, or a row for each category."""
    if not (cues := tokens.cues):
        return remark_figure("No token could be measured")
    overlaid = len(tokens.colours) <= _OVERLAID_CATEGORIES
    means = tokens.rows.groupby("speaker" if overlaid else "category")[cues[0]].mean()
    ranks = np.linspace(0, len(means) - 1, min(len(means), _DRAWN_SPEAKERS)).round().astype(int)
    rows = means.sort_values(kind="stable").index[ranks]
    named = len(rows) <= _NAMED_SPEAKERS or not overlaid
    rows_in = 0.2 + _ROW_IN * len(rows) if named else _UNNAMED_ROWS_IN
    heights_in = [_HISTOGRAM_IN, rows_in] if overlaid else [rows_in]
    columns = 2 if len(cues) == 4 else min(len(cues), 3)
    blocks = -(-len(cues) // columns)
    figure = new_figure(0.4 + blocks * (0.55 + sum(heights_in)))
    grid = figure.add_gridspec(blocks * len(heights_in), columns, height_ratios=blocks * heights_in)
    quartiles = _quartiles(tokens, rows)
    for place, cue in enumerate(cues):
        block, column = divmod(place, columns)
        below = figure.add_subplot(grid[(block + 1) * len(heights_in) - 1, column], yticks=[])
        _draw_quartiles(below, quartiles[cue], rows, tokens.colours)
        below.set_xlabel(textwrap.fill(cue_label(cue), 56 // columns))
        if overlaid:
            above = figure.add_subplot(grid[2 * block, column], sharex=below)
            _draw_histograms(above, tokens, cue)
            above.set_ylabel("" if column else "Tokens")
        if column == 0 and named:
            below.set_yticks(range(len(rows)), [shortened(n, 12) for n in rows], size=SMALL_PT)
        elif column == 0:
            sample = f"{len(rows)} of " * (len(rows) < len(means))
            below.set_ylabel(f"{sample}{len(means):,} speakers,\nby mean {cue_name(cues[0])}")
    if overlaid:
        _add_legend(figure, tokens)
    return figure


def _add_legend(figure: Figure, tokens: DrawnTokens) -> None:
    counts = tokens.rows["category"].value_counts()
    entries = [
        Patch(color=colour, label=f"{shortened(name, 16)} ({counts[name]:,})")
        for name, colour in tokens.colours.items()
    ]
    if "vot_ms" in tokens.cues and (tokens.rows["status"] == CARRIED_OVER).any():
        entries.append(Patch(fill=False, hatch=_HATCH, color=GREY, label="voicing carried over"))
    figure.legend(handles=entries, loc="outside lower center", ncols=2)


def _draw_histograms(axes: Axes, tokens: DrawnTokens, cue: str) -> None:
    values = tokens.rows[cue].to_numpy()
    low, high = np.nanquantile(values, [0.002, 0.998])
    # Whole steps in every bin: values in whole milliseconds would otherwise make a comb.
    step = 1.0 if high - low > _BINS else 10 ** np.floor(np.log10((high - low or 1) / _BINS))
    width = step * (1 + (high - low) / step // _BINS)
    edges = np.arange(step * (np.floor(low / step) - 0.5) - width, high + 2 * width, width)
    for category, colour in tokens.colours.items():
        members = tokens.rows["category"] == category
        counts, _ = np.histogram(values[members], edges)
        axes.stairs(counts, edges, fill=True, facecolor=(colour, 0.35), edgecolor=colour, lw=0.8)
        if cue == "vot_ms":
            carried = values[members & (tokens.rows["status"] == CARRIED_OVER)]
            axes.stairs(np.histogram(carried, edges)[0], edges, hatch=_HATCH, color=colour, lw=0)
    axes.xaxis.set_visible(False)
    axes.yaxis.set_major_locator(MaxNLocator(2, steps=[1, 2, 5, 10], integer=True))


def _quartiles(tokens: DrawnTokens, rows: pd.Index) -> pd.DataFrame:
    """Indexed by category, row and quantile."""
    shown = tokens.rows[tokens.rows[rows.name].isin(rows)]
    if "vot_ms" in tokens.cues:
        shown = shown.assign(vot_ms=shown["vot_ms"].mask(shown["hides_prevoicing"]))
    by_row = shown.groupby([shown["category"], shown[rows.name].rename("row")])
    return by_row[tokens.cues].quantile([0.25, 0.5, 0.75])


def _draw_quartiles(
    axes: Axes, quartiles: pd.Series, rows: pd.Index, colours: dict[str, str]
) -> None:
    size_pt = 2.2 if len(rows) <= _NAMED_SPEAKERS else 1.4
    for category, own in quartiles.unstack().groupby("category"):
        place = list(colours).index(category)
        shift = 0.5 * ((place + 0.5) / len(colours) - 0.5) if rows.name == "speaker" else 0
        heights = rows.get_indexer(own.index.get_level_values("row")) + shift
        first, median, third = own.to_numpy().T
        ranges = np.c_[first, third, np.full(len(own), np.nan)].ravel()
        axes.plot(ranges, heights.repeat(3), color=colours[category], lw=size_pt / 3)
        axes.plot(median, heights, "os^D"[place % 4], color=colours[category], ms=size_pt)
    axes.set_ylim(-0.7, len(rows) - 0.3)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 2.5, 5, 10]))
