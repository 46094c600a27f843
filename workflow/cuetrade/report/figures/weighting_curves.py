"""Figures of how the weights were learned, and of the responses that they predict."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.figures.weighting_looks import (
    LOOKS,
    MAX_PANELS,
    METHODS,
    cue_titles,
    heaviest_cues,
    natural_order,
)
from cuetrade.report.style import new_figure
from cuetrade.report.wording import cue_label, number, shortened

MAX_BINS = 10
_LINES = len(COLOURS) - 1  # black is for the cues combined
_WHOLE_FROM = 10


def learning(table: pd.DataFrame) -> Figure:
    figure = new_figure(4.2)
    stacked = figure.subplots(3, sharex=True, height_ratios=(1.6, 1, 1))
    panels = dict(zip(("weight", "categories", "boundary"), stacked, strict=True))
    weights = table[table["quantity"] == "weight"]
    cues = heaviest_cues(weights.assign(cue=weights["dimension"], weight=weights["median"]), _LINES)
    colours = dict(zip(cues, COLOURS, strict=False)) | {"combined": "black"}
    labels = dict(zip(cues, cue_titles(cues, 16), strict=True)) | {"combined": "Combined"}
    for (quantity, name), rows in table.groupby(["quantity", "dimension"], sort=False):
        if colour := colours.get("combined" if quantity == "boundary" else name):
            x = rows["trials"] / 1000
            panels[quantity].plot(x, rows["median"], color=colour, label=labels.get(name))
            panels[quantity].fill_between(x, rows["low"], rows["high"], fc=colour, alpha=0.15)
    sharing = table.loc[table["dimension"] == "shared", "trials"]
    if len(sharing):
        start = table.loc[table["trials"] < sharing.min(), "trials"].max()
        for axes in stacked:
            axes.axvline(start / 1000, color=GREY, ls=":", lw=0.8)
    along = table.loc[table["quantity"] == "boundary", "dimension"].iloc[0]
    panels["weight"].set(ylabel="Weight", ylim=(-0.02, 1.02))
    panels["categories"].set(ylabel="Categories", ylim=(0, None))
    panels["categories"].yaxis.set_major_locator(MaxNLocator(4, integer=True))
    panels["boundary"].set(
        ylabel=f"Boundary in\n{shortened(cue_label(along), 18)}", xlabel="Trials (thousands)"
    )
    handles = panels["categories"].get_legend_handles_labels()
    figure.legend(*handles, loc="outside lower center", ncols=3)
    return figure


def identification(table: pd.DataFrame) -> Figure:
    """A column for each method, and a row for each contrast and lesser cue."""
    held = table[table["level"] != "neutral"]
    table = held if len(held) else table.assign(cue="")
    lines = list(table.groupby(["contrast", "cue"], sort=False))[:MAX_PANELS]
    methods = [m for m in METHODS if any((own["method"] == m).any() for _, own in lines)]
    several = table["contrast"].nunique() > 1
    figure = new_figure(0.2 + (1.8 if several else 1.65) * len(lines))
    strips = figure.subfigures(len(lines), squeeze=False)[:, 0]
    for strip, ((contrast, cue), own) in zip(strips, lines, strict=True):
        row = strip.subplots(1, len(methods), sharex=True, squeeze=False)[0]
        handles = {}
        for axes, method in zip(row, methods, strict=True):
            curves = own[own["method"] == method].groupby("level", sort=False)
            for (level, curve), line in zip(curves, "-:", strict=False):
                label = f"{_short_label(cue)}: {_rounded(curve['cue_value'].iloc[0])}"
                x, y = curve["along_value"], curve["probability"]
                (handles[level],) = axes.plot(x, y, ls=line, label=label)
            axes.set(title=METHODS[method], ylim=(-0.04, 1.04), yticks=[])
            axes.xaxis.set_major_locator(MaxNLocator(2))
        row[0].set(ylabel=_response_label(own), yticks=(0, 0.5, 1))
        strip.supxlabel(cue_label(own["along"].iloc[0]))
        if cue:
            title = shortened(contrast, 50) if several else None
            strip.legend(handles=handles.values(), title=title, loc="outside upper center", ncols=2)
    return figure


def _short_label(cue: str) -> str:
    return shortened(cue_label(cue), 24)


def _rounded(value: float) -> str:
    return number(value, 0 if abs(value) >= _WHOLE_FROM else 2)


def _response_label(table: pd.DataFrame) -> str:
    return f"P({table['category'].iloc[0][:14]})"


def listener_fit(table: pd.DataFrame) -> Figure:
    """Each group's responses for each category, along a cue and averaged over any others."""
    cues = list(table.columns[1 : table.columns.get_loc("responses")])
    keys = sorted(
        table.groupby(["group", "category"]).groups, key=lambda key: natural_order(key[0])
    )
    keys = keys[: 2 * MAX_PANELS]
    columns = min(len(keys), 2)
    lines = -(-len(keys) // columns)
    figure = new_figure(0.8 + 1.6 * lines)
    for index, (group, category) in enumerate(keys):
        axes = figure.add_subplot(lines, columns, index + 1)
        rows = table[(table["group"] == group) & (table["category"] == category)]
        steps = {cue: _steps(rows[cue]) for cue in cues}
        along = max(
            cues, key=lambda cue: rows["observed"].groupby(steps[cue]).transform("mean").var()
        )
        means = rows.groupby(steps[along]).mean(numeric_only=True).set_index(along)
        axes.plot(means["observed"], "o", color="black", ms=3, label="Listeners", zorder=3)
        axes.plot(means["fitted"], color="black", lw=0.7, label="Their fit")
        for method in means.columns.intersection(list(METHODS)):
            axes.plot(means[method], ms=2, lw=0.9, **LOOKS[method])
        axes.set(xlabel=cue_label(along), ylabel=_response_label(rows))
        if table["group"].nunique() > 1:
            axes.set_title(f"Listeners: {group[:20]}")
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside lower center", ncols=3)
    return figure


def _steps(values: pd.Series) -> pd.Series:
    """A continuum's own steps or, for measured stimuli, bins with equally many."""
    if values.nunique() <= 2 * MAX_BINS:
        return values.rename(None)
    return pd.qcut(values, MAX_BINS, labels=False, duplicates="drop").rename(None)
