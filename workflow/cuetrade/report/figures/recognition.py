"""Figures of the recognizer's errors and weights."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from cuetrade.phones.features import COLUMNS, FEATURES, VALUES
from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import Drawing
from cuetrade.report.figures.feature_axes import label_values
from cuetrade.report.style import SMALL_PT, new_figure
from cuetrade.report.wording import feature_label

_WEIGHT_LABEL = "Weight, relative to the baseline"


def word_errors(wer: pd.DataFrame) -> Figure:
    """A row for each system and iteration, with a gap between systems."""
    starts = wer["system"] != wer["system"].shift()
    y = np.arange(len(wer)) + 0.6 * starts.cumsum()
    figure = new_figure(1.1 + 0.15 * y.max())
    axes = figure.subplots()
    axes.hlines(y, wer["wer_low"], wer["wer_high"], color=COLOURS[0], linewidth=0.8)
    axes.plot(wer["wer"], y, "o", color=COLOURS[0], ms=4, label="Test set")
    axes.plot(wer["dev_wer"], y, "x", color=GREY, ms=4, label="Development set")
    chosen = wer["selected"]
    axes.plot(wer["wer"][chosen], y[chosen], "ko", mfc="none", ms=9, label="Chosen")
    axes.set_yticks(y, (wer["system"] + "   ").where(starts, "") + wer["iteration"].astype(str))
    axes.set(xlabel="Word error rate (%), with 95% interval", xlim=(0, None))
    axes.set(ylabel="System and iteration", ylim=(y.max() + 0.8, -0.2))
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def feature_weights(weights: pd.DataFrame) -> Figure:
    """Figure 2 of the paper, and the same for the refined system."""
    figure = new_figure(5.7)
    above, below = figure.subplots(2)
    paper = weights[(weights["system"] == "paper") & (weights["iteration"] > 0)]
    for iteration, rows in paper.groupby("iteration"):
        shade = colormaps["Blues"](0.3 + 0.7 * iteration / paper["iteration"].max())
        _plot_by_feature(above, rows["weight"], shade, f"paper, iteration {iteration}")
    shipped = _last_iteration(weights, "paper_shipped")
    _plot_by_feature(above, shipped["weight"], COLOURS[4], "paper_shipped")
    refined = _last_iteration(weights, "refined")
    _plot_by_feature(below, refined["weight_present"], COLOURS[1], "Phones with the value")
    _plot_by_feature(below, refined["weight_absent"], COLOURS[2], "Phones without it")
    for axes, title in ((above, "Baum-Welch"), (below, "refined")):
        axes.axhline(1, color=GREY, linestyle="--", linewidth=0.8, label="Baseline")
        label_values(axes, "x")
        axes.set(ylabel=f"{_WEIGHT_LABEL}\n({title})", xlim=(-0.5, len(VALUES) - 0.5))
        axes.set_ylim(0, None)
    above.tick_params(labelbottom=False)
    above.legend(loc="upper center", bbox_to_anchor=(0.45, -0.03), ncols=3, fontsize=SMALL_PT)
    figure.legend(*below.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _plot_by_feature(axes: Axes, weights: pd.Series, colour: object, label: str) -> None:
    """One line, broken between features."""
    breaks = [columns.start for columns in COLUMNS.values()]
    x, y = (np.insert(np.array(v, float), breaks, np.nan) for v in (range(len(VALUES)), weights))
    axes.plot(x, y, "o-", color=colour, label=label, ms=2.5, linewidth=1)


def phone_weights(weights: pd.DataFrame) -> Figure:
    """The refined system's weights, as geometric means over the parts of each phone."""
    rows = _last_iteration(weights, "refined")
    rows = rows.assign(weight=np.log(rows["weight"]))
    means = rows.groupby(["phone", "feature", "value"])[["weight", "mean"]].mean()
    log_weight, mean = (
        means[name].unstack(["feature", "value"])[list(VALUES)] for name in ("weight", "mean")
    )
    order = mean.sort_values(list(VALUES), ascending=False).index
    figure = new_figure(2.0 + 0.125 * len(order))
    axes = figure.subplots()
    image = axes.imshow(np.exp(log_weight.loc[order]), aspect="auto", norm=LogNorm(0.05, 20))
    present = np.nonzero(mean.loc[order].to_numpy() == 1)
    axes.plot(*present[::-1], "o", ms=2.5, mfc="white", mec="black", mew=0.4)
    axes.set_yticks(range(len(order)), order, size=SMALL_PT)
    label_values(axes, "x", rule_colour="white")
    bar = figure.colorbar(image, location="bottom", aspect=40, pad=0.02, format="%g", extend="both")
    bar.set_label(_WEIGHT_LABEL)
    bar.minorticks_off()
    return figure


def feature_ablation(ablation: pd.DataFrame) -> Figure:
    figure = new_figure(2.3)
    axes = figure.subplots()
    rows = ablation.set_index("feature").loc[list(FEATURES)]
    labels = rows.index.map(feature_label)
    axes.hlines(labels, rows["wer_low"], rows["wer_high"], color=COLOURS[0], linewidth=0.8)
    axes.plot(rows["wer"], labels, "o", color=COLOURS[0], ms=4)
    intact = (rows["wer"] - rows["difference"]).iloc[0]
    axes.axvline(intact, color=GREY, linestyle="--", linewidth=0.8, label="With all features")
    axes.set(xlabel="Word error rate (%)", xlim=(0, None))
    axes.set(ylabel="Feature removed", ylim=(len(FEATURES) - 0.5, -0.5))
    figure.legend(loc="outside lower center")
    return figure


def _last_iteration(table: pd.DataFrame, system: str) -> pd.DataFrame:
    rows = table[table["system"] == system]
    return rows[rows["iteration"] == rows["iteration"].max()]


FIGURES = {
    "word_errors": Drawing(word_errors, ("wer",)),
    "feature_weights": Drawing(feature_weights, ("weights",)),
    "phone_weights": Drawing(phone_weights, ("phone_weights",)),
    "feature_ablation": Drawing(feature_ablation, ("ablation",)),
}
