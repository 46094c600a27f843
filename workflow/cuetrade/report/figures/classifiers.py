"""Figures of the articulatory classifiers."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cuetrade.phones.features import FEATURES, VALUES
from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import Drawing
from cuetrade.report.figures.feature_axes import label_values
from cuetrade.report.style import SMALL_PT, new_figure
from cuetrade.report.wording import feature_label


def feature_tracks(tracks: pd.DataFrame, spectrogram: pd.DataFrame) -> Figure:
    """Figure 1 of the paper, with each track named."""
    figure = new_figure(6.2)
    above, below = figure.subplots(2, sharex=True, height_ratios=(1, 3.6))
    power_db = spectrogram.set_index("time_s").rename(columns=float).T
    extent = (power_db.columns[0], power_db.columns[-1], 0, power_db.index[-1] / 1000)
    above.imshow(power_db, origin="lower", aspect="auto", extent=extent, cmap="Greys", vmin=-65)
    above.set_ylabel("Frequency (kHz)")
    for row, (feature, value) in enumerate(VALUES):
        colour = COLOURS[list(FEATURES).index(feature)]
        heights = row + 0.45 - 0.9 * tracks[f"{feature}_{value}"]
        below.fill_between(tracks["time_s"], row + 0.45, heights, color=colour, linewidth=0.3)
    label_values(below, "y")
    below.set(xlabel="Time (s)", xlim=extent[:2], ylim=(len(VALUES) - 0.5, -0.5))
    for tier, height in (("word", 1.18), ("phone", 1.03)):
        _write_tier(above, tracks["time_s"], tracks[tier].fillna(""), height)
    return figure


def _write_tier(axes: Axes, times_s: pd.Series, labels: pd.Series, height: float) -> None:
    for _, run in labels.groupby((labels != labels.shift()).cumsum()):
        place = times_s[run.index].mean(), height
        axes.text(
            *place, run.iloc[0], ha="center", size=SMALL_PT, transform=axes.get_xaxis_transform()
        )


def classifier_accuracy(accuracy: pd.DataFrame) -> Figure:
    figure = new_figure(2.8)
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    series = [
        ("{}majority_class", "Commonest value", GREY, "|"),
        ("paper_{}accuracy", "Paper's classifiers", COLOURS[0], "o"),
        ("{}accuracy", "Refined classifier", COLOURS[1], "D"),
    ]
    if "pretrained_accuracy" in accuracy:
        series += [("pretrained_{}accuracy", "On the pretrained encoder", COLOURS[3], "s")]
    features = accuracy["feature"].map(feature_label)
    for axes, frames, title in zip(panels, ("", "speech_"), ("All", "Non-silent"), strict=True):
        for column, label, colour, marker in series:
            shown = accuracy[column.format(frames)]
            axes.plot(shown, features, marker, color=colour, label=label, ms=5, clip_on=False)
        axes.set(title=f"{title} frames", xlabel="Frame accuracy (%)", xlim=(0, 100))
        axes.grid(axis="y", color="0.9")
    panels[0].set_ylim(len(features) - 0.5, -0.5)
    figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=2)
    return figure


def classifier_confusions(confusions: pd.DataFrame) -> Figure:
    """The refined classifier's, as percentages of each aligned value's frames."""
    figure = new_figure(6.0)
    large, small = figure.subfigures(2, squeeze=False, height_ratios=(1, 1.25))[:, 0]
    panels = [*large.subplots(1, 2), *(small.add_subplot(2, 3, place) for place in range(1, 6))]
    refined = confusions[confusions["system"] == "refined"]
    for axes, (feature, values) in zip(panels, FEATURES.items(), strict=True):
        frames = refined.loc[refined["feature"] == feature, "frames"].to_numpy()
        frames = frames.reshape(len(values), len(values))
        percent = 100 * frames / np.maximum(frames.sum(axis=1, keepdims=True), 1)
        axes.imshow(percent, cmap="Blues", vmin=0, vmax=100, aspect="auto")
        for (row, column), share in np.ndenumerate(percent):
            if share >= 1:
                colour = "white" if share > 55 else "black"
                cell = axes.text(column, row, f"{share:.0f}", c=colour, size=SMALL_PT)
                cell.set(ha="center", va="center", in_layout=False)
        axes.set_xticks(range(len(values)), values, rotation=90, size=SMALL_PT)
        axes.set_yticks(range(len(values)), values, size=SMALL_PT)
        axes.set_title(feature_label(feature))
    figure.supxlabel("Estimated value (% of the row's frames)")
    figure.supylabel("Aligned value")
    return figure


FIGURES = {
    "feature_tracks": Drawing(feature_tracks, ("tracks", "spectrogram")),
    "classifier_accuracy": Drawing(classifier_accuracy, ("accuracy",)),
    "classifier_confusions": Drawing(classifier_confusions, ("confusions",)),
}
