"""Time courses of the feature estimates around phone onset, and their leads and lags."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cuetrade.frontend import FRAME_S
from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import Drawing
from cuetrade.report.style import SMALL_PT, new_figure
from cuetrade.report.wording import feature_label

TIME_LABEL = "Time from phone onset (ms)"
ESTIMATE_LABEL = "Mean estimate (0–1)"
PAPER_VALUES = ("plosive", "nasal", "fricative")
_LEGEND_ROWS = 4
DASHES = ("-", "--", "-.", ":")


def manner_time_courses(contours: pd.DataFrame) -> Figure:
    """Figure 3 of ten Bosch and Scharenborg."""
    figure = new_figure(2.8)
    axes = figure.subplots()
    shown = contours[(contours.feature == "manner") & contours.value.isin(PAPER_VALUES)]
    _time_courses(axes, shown, contours)
    axes.set(xlabel=TIME_LABEL, ylabel=ESTIMATE_LABEL)
    return figure


def all_time_courses(contours: pd.DataFrame) -> Figure:
    features = [name for name in contours.feature.unique() if name != "all"]
    figure = new_figure(7.0)
    for axes, feature in zip(figure.subplots(len(features), sharex=True), features, strict=True):
        axes.set_title(feature_label(feature))
        _time_courses(axes, contours[contours.feature == feature], contours)
    axes.set_xlabel(TIME_LABEL)
    figure.supylabel(ESTIMATE_LABEL)
    return figure


def _time_courses(axes: Axes, shown: pd.DataFrame, contours: pd.DataFrame) -> None:
    average = contours[contours.feature == "all"]
    axes.axvline(0, color=GREY, linewidth=0.6)
    axes.plot(average.time_ms, average.estimate, color="#BBBBBB", linewidth=3, label="average")
    for index, (value, curve) in enumerate(shown.groupby("value", sort=False)):
        axes.plot(curve.time_ms, curve.estimate, linestyle=DASHES[index % 4], label=value)
    axes.set(ylim=(0, 1), yticks=(0, 0.5, 1), xticks=(-100, 0, 100))
    columns = 1 + (shown.value.nunique() > _LEGEND_ROWS)
    axes.legend(
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        fontsize=SMALL_PT,
        labelspacing=0.25,
        ncols=columns,
    )


def leads_and_lags(timing: pd.DataFrame) -> Figure:
    figure = new_figure(5.2)
    axes = figure.subplots()
    axes.axvspan(-1000 * FRAME_S, 1000 * FRAME_S, color="0.93")
    axes.axvline(0, color=GREY, linewidth=0.6)
    for index, (_, rows) in enumerate(timing.groupby("feature", sort=False)):
        colour = COLOURS[index % 2]
        axes.hlines(rows.index, rows.low, rows.high, color=colour)
        axes.plot(rows.lag_ms, rows.index, "o", color=colour, markersize=3.5)
    names = timing.feature.map(feature_label) + ": " + timing.value
    axes.set_yticks(timing.index, names.where(timing.lag_ms.notna(), names + " (too few)"))
    axes.set(ylim=(len(timing), -1), xlabel="Lead (−) or lag (+) at phone onset (ms)")
    return figure


FIGURES = {
    "asynchrony_manner": Drawing(manner_time_courses, ("contours",)),
    "asynchrony_features": Drawing(all_time_courses, ("contours",)),
    "asynchrony_lags": Drawing(leads_and_lags, ("timing",)),
}
