"""The figures of Toscano and McMurray (2008) that need no listeners, and the controls."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import SIMULATED, Drawing
from cuetrade.report.style import new_figure
from cuetrade.report.wording import number

PAPER_SHIFT_MS = 5
# By the ending of their models' names.
_READINGS = {"": "Calibrated rates", "_winner": "Only the winner learns"}
_PANELS = {
    ("cue_weighting", "two_cues"): "3B  Cue weighting",
    ("multidimensional", "two_cues"): "3C  Multidimensional",
    ("cue_weighting", "f1_constant"): "4B  F1 constant",
    ("cue_weighting", "f1_covaried"): "4B  F1 covaried",
}


def categories(gaussians: pd.DataFrame, sample: pd.DataFrame) -> Figure:
    """Figures 1A-C and 2A-B."""
    figure = new_figure(5.4)
    axes = figure.subplot_mosaic("AB;CC;DE")
    pairs = dict(list(gaussians.groupby("dimension")))

    axes["A"].hist(sample["vot_ms"], range(-20, 90, 4), density=True, color="0.85")
    _densities(axes["A"], pairs["vot_ms"], "1A  One cue", "VOT (ms)")
    axes["A"].legend(loc="upper right", handlelength=0.8, borderaxespad=0)
    axes["B"].plot(sample["vot_ms"], sample["vowel_ms"], ".", color="0.8", markersize=2, zorder=0)
    for vot, vowel, colour in zip(
        pairs["vot_ms"].itertuples(), pairs["vowel_ms"].itertuples(), COLOURS, strict=False
    ):
        for sds in (1, 2):
            size = 2 * sds * vot.sd, 2 * sds * vowel.sd
            axes["B"].add_patch(Ellipse((vot.mean, vowel.mean), *size, fill=False, color=colour))
    axes["B"].set(xlabel="VOT (ms)", ylabel="Vowel length (ms)")
    axes["B"].set_title("1B  Two dimensions", loc="left")
    _densities(axes["C"], pairs["combined"], "1C  Cues combined", "Weighted sum of z-scores")

    for key, name, title in (
        ("D", "more_reliable", "2A  More"),
        ("E", "less_reliable", "2B  Less"),
    ):
        overall_sd, kalman, weight = pairs[name].iloc[0][["overall_sd", "kalman_weight", "weight"]]
        title += f" reliable:\nweight {weight:.2f} (Kalman: {kalman:.2f})"
        _densities(axes[key], pairs[name], title, "Cue (arbitrary units)")
        axes[key].errorbar(0, 0.88, xerr=overall_sd, color=GREY, capsize=2)
        axes[key].text(0, 0.92, f"overall σ = {overall_sd:.2f}", ha="center", color=GREY)
        axes[key].set(xlim=(-2.2, 2.2), ylim=(0, 1.05))
    return figure


def _densities(axes: Axes, pair: pd.DataFrame, title: str, label: str) -> None:
    for row in pair.itertuples():
        z = np.linspace(-4, 4, 161)
        density = np.exp(-(z**2) / 2) / (row.sd * np.sqrt(2 * np.pi)) / len(pair)
        axes.plot(row.mean + row.sd * z, density, label=row.category)
    axes.set(xlabel=label, ylabel="Density", ylim=(0, None))
    axes.set_title(title, loc="left")


def identification(curves: pd.DataFrame, shifts: pd.DataFrame) -> Figure:
    """Figures 3B, 3C and 4B, with a column for each reading of the paper's learning."""
    figure = new_figure(5.6)
    grid = figure.subplots(len(_PANELS), len(_READINGS), sharex=True, sharey=True)
    by_panel = curves.groupby(["model", "condition"])
    shift_ms = shifts.set_index(["model", "condition"])["shift_ms"]
    for panels, (suffix, reading) in zip(grid.T, _READINGS.items(), strict=True):
        for axes, ((model, condition), title) in zip(panels, _PANELS.items(), strict=True):
            key = model + suffix, condition
            _curves(axes, by_panel.get_group(key))
            heading = f"{reading}\n" * (axes is panels[0])
            axes.set_title(f"{heading}{title}: {number(shift_ms[key])} ms", loc="left")
    for axes in grid[:, 0]:
        axes.set(ylabel="Proportion /p/", yticks=(0, 0.5, 1))
    for axes in grid[-1]:
        axes.set(xlabel="VOT (ms)", ylim=(-0.03, 1.03), xticks=range(0, 41, 10))
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def _curves(axes: Axes, rows: pd.DataFrame) -> None:
    for (vowel, curve), style in zip(rows.groupby("vowel_ms"), ("o-", "s--"), strict=True):
        label = f"{vowel:g} ms vowel"
        axes.plot(curve["vot_ms"], curve["p_voiceless"], style, markersize=3, label=label)
        axes.fill_between(curve["vot_ms"], curve["low"], curve["high"], alpha=0.2)


def controls(table: pd.DataFrame) -> Figure:
    """A length at which no model is kept has no point, and its tick says so."""
    figure = new_figure(4.6)
    panels = figure.subplots(len(_READINGS), sharey=True)
    rows = table.groupby(["model", "control"])
    true_ms = rows.get_group(("cue_weighting", "true_parameters"))["shift_ms"].iloc[0]
    for axes, (suffix, reading) in zip(panels, _READINGS.items(), strict=True):
        lengths, blank = (
            rows.get_group((f"cue_weighting{suffix}", name))
            for name in ("training_length", "uninformative_vowel")
        )
        for own, label, style, nudge in (
            (lengths, "The paper's vowel lengths", "o-", 1),
            (blank, "Vowel length tells nothing", "s", 1.07),
        ):
            trials, margin = own["trials"] * nudge, (own["high"] - own["low"]) / 2
            axes.errorbar(trials, own["shift_ms"], margin, fmt=style, ms=4, label=label)
        axes.axhline(true_ms, color="black", lw=0.8, label=f"True parameters ({true_ms:.1f} ms)")
        axes.axhline(PAPER_SHIFT_MS, color=GREY, ls=":", label="The paper (about 5 ms)")
        axes.set(title=reading, xscale="log", xlabel="Training trials, and the models kept")
        ticks = (f"{r.trials:,.0f}\n{r.models_kept} of {r.models}" for r in lengths.itertuples())
        axes.set_xticks(lengths["trials"], list(ticks))
        axes.set_xlim(lengths["trials"].min() / 1.25, lengths["trials"].max() * 1.25)
        axes.set_ylabel("Boundary shift (ms)")
        axes.minorticks_off()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


FIGURES = {
    "simulation_categories": Drawing(categories, ("gaussians", "training_sample"), SIMULATED),
    "simulation_identification": Drawing(
        identification, ("identification", "boundary_shifts"), SIMULATED
    ),
    "simulation_controls": Drawing(controls, ("controls",), SIMULATED),
}
