"""How the weights move when speech is degraded, and what that wins back."""

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from cuetrade.phones.features import VALUES
from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import Drawing
from cuetrade.report.figures.feature_axes import label_values
from cuetrade.report.style import SMALL_PT, new_figure
from cuetrade.report.wording import condition_label

_WEIGHTS = {
    "baseline": ("Baseline weights", GREY, "s"),
    "clean": ("Learned on clean speech", COLOURS[0], "o"),
    "adapted": ("Learned in the condition", COLOURS[1], "D"),
}


def cue_trading(wer: pd.DataFrame, weights: pd.DataFrame) -> Figure:
    conditions = list(wer["condition"].unique())
    figure = new_figure(3.6 + 0.7 * len(conditions))
    panels = figure.subplot_mosaic("PP;RR;pr", height_ratios=(1, 1, 1.6))
    labels = [condition_label(name).replace("low-pass", "<") for name in conditions]
    systems = {"paper": "Pp", "refined": "Rr"}
    for system, keys in systems.items():
        moved, errors = (panels[key] for key in keys)
        change = weights.loc[weights["system"] == system, "change"].to_numpy()
        image = moved.imshow(
            change.reshape(-1, len(VALUES)), aspect="auto", cmap="PuOr_r", norm=LogNorm(1 / 4, 4)
        )
        label_values(moved, "x", rule_colour="0.3")
        moved.set_yticks(range(len(conditions)), labels, size=SMALL_PT)
        moved.set_ylabel(system)
        for offset, (name, (label, colour, marker)) in enumerate(_WEIGHTS.items()):
            rows = wer[(wer["system"] == system) & (wer["weights"] == name)]
            y = np.arange(len(rows)) + 0.25 * (offset - 1)
            errors.hlines(y, rows["wer_low"], rows["wer_high"], color=colour, linewidth=0.8)
            errors.plot(rows["wer"], y, marker, color=colour, ms=3, label=label)
        errors.set(title=system, xlabel="Word error rate (%)", yticks=[])
        errors.set(xlim=(0, 1.05 * wer["wer_high"].max() + 1), ylim=(len(conditions) - 0.5, -0.5))
    panels["P"].tick_params(labelbottom=False)
    panels["p"].set_yticks(range(len(conditions)), labels, size=SMALL_PT)
    bar = figure.colorbar(image, ax=panels["P"], location="top", aspect=40, format="%g")
    bar.set_ticks([0.25, 0.5, 1, 2, 4])
    bar.minorticks_off()
    bar.set_label("Weight, relative to clean speech")
    figure.legend(handles=panels["p"].lines, loc="outside lower center", ncols=2)
    return figure


FIGURES = {
    "cue_trading": Drawing(cue_trading, ("wer", "weights")),
}
