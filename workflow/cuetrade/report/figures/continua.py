"""The continua's stimuli, each model's identification curves, and the shifts of its boundary."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cuetrade.continua.steps import CUES, MANIPULATED, PAPER_SHIFT_MS
from cuetrade.report.colours import COLOURS, GREY
from cuetrade.report.drawing import Drawing
from cuetrade.report.spectrogram import COLUMNS, wideband_db
from cuetrade.report.style import SMALL_PT, new_figure, remark_figure
from cuetrade.report.wording import feature_label, number

_TITLES = {"vowel_ms": "Longer vowel", "f0_shift_st": "Higher onset f0"}
_LEVELS = {"vowel_ms": "Vowel of {:g} ms", "f0_shift_st": "f0 {:+g} semitones"}
_PANELS_A_ROW = 3
_MARK = "Models' responses"
_RANGE_DB, _TOP_HZ = 65, 6000


def stimuli(table: pd.DataFrame, folder: Path) -> Figure:
    """Four VOTs of the first pair, at its shortest and longest vowel."""
    table = table[table["condition"] == MANIPULATED].fillna({"speaker": "", "vowel_ms": 0})
    if table.empty:
        return _nothing()
    rows = table.merge(table[["pair", "speaker"]].head(1))
    vots_ms, vowels_ms = (np.unique(rows[cue]) for cue in ("vot_ms", "vowel_ms"))
    vots_ms = np.unique(
        vots_ms[np.round(np.array([0, 0.15, 0.55, 1]) * (len(vots_ms) - 1)).astype(int)]
    )
    vowels_ms = np.unique(vowels_ms[[0, -1]])
    figure = new_figure(0.5 + 1.15 * len(vots_ms))
    panels = figure.subplots(len(vots_ms), len(vowels_ms), squeeze=False, sharex=True, sharey=True)
    for (row, column), axes in np.ndenumerate(panels):
        chosen = rows[(rows["vowel_ms"] == vowels_ms[column]) & (rows["vot_ms"] == vots_ms[row])]
        for stimulus in chosen.head(1).itertuples():
            _spectrogram(axes, folder / stimulus.file, np.nan_to_num(stimulus.burst_s))
            vowel = f", vowel {stimulus.vowel_ms:g}" * bool(stimulus.vowel_ms)
            axes.set_title(f"VOT {number(stimulus.vot_ms, 0)}{vowel} ms")
    images = [image for axes in panels.flat for image in axes.images]
    loudest_db = max(image.get_clim()[1] for image in images)
    for image in images:
        image.set_clim(loudest_db - _RANGE_DB, loudest_db)
    figure.supxlabel("Time from the burst (ms)" if rows["burst_s"].notna().all() else "Time (ms)")
    figure.supylabel("Frequency (kHz)")
    return figure


def _spectrogram(axes: Axes, path: Path, burst_s: float) -> None:
    samples, rate = soundfile.read(path)
    top_hz, centres = min(_TOP_HZ, rate / 2), np.linspace(0, len(samples) - 1, COLUMNS, dtype=int)
    extent = -1000 * burst_s, 1000 * (len(samples) / rate - burst_s), 0, top_hz / 1000
    levels_db = wideband_db(samples, rate, centres, top_hz)
    axes.imshow(levels_db, "Greys", aspect="auto", origin="lower", extent=extent)


def identification(curves: pd.DataFrame) -> Figure:
    """By vowel length or, if only that varies, by f0."""
    if curves.empty:
        return _nothing()
    cue = next((c for c in CUES if curves.loc[curves["cue"] == c, "level"].nunique() > 1), CUES[0])
    listeners = list(curves[curves["cue"] == cue].groupby("listener", sort=False))
    rows, columns = -(-len(listeners) // _PANELS_A_ROW), min(len(listeners), _PANELS_A_ROW)
    figure = new_figure(0.8 + 1.1 * rows)
    panels = figure.subplots(rows, columns, squeeze=False, sharex=True, sharey=True).ravel()
    for axes, (listener, own) in zip(panels, listeners, strict=False):
        axes.axhline(0.5, color=GREY, linewidth=0.5)
        for level, curve in own.sort_values("vot_ms").groupby("level", dropna=False):
            label = "All stimuli" if np.isnan(level) else _LEVELS[cue].format(level)
            (line,) = axes.plot(curve["vot_ms"], curve["probability"], ".-", ms=3, label=label)
            band = curve[["vot_ms", "low", "high"]].to_numpy(float).T
            axes.fill_between(*band, color=line.get_color(), alpha=0.15, linewidth=0)
        axes.set_title(listener)
    for axes in panels[len(listeners) :]:
        axes.remove()
    for axes in panels[: len(listeners)][-columns:]:
        axes.set_xlabel("VOT (ms)")
        axes.tick_params(labelbottom=True)
    panels[0].set_yticks((0, 0.5, 1))
    figure.supylabel("P(the word with the longer VOT)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def shifts(table: pd.DataFrame, controls: pd.DataFrame, features: pd.DataFrame) -> Figure:
    if table["shift_ms"].isna().all():
        return _nothing()
    listeners, cues = pd.Index(table["listener"].unique()), list(table["cue"].unique())
    grids = list(features.groupby("cue", sort=False))
    heights_in = [
        1 + 0.2 * len(listeners),
        *(0.75 + 0.16 * g["listener"].nunique() for _, g in grids),
    ]
    figure = new_figure(0.2 + sum(heights_in))
    top, *strips = figure.subfigures(len(heights_in), squeeze=False, height_ratios=heights_in)[:, 0]
    panels = top.subplots(1, len(cues), squeeze=False, sharey=True)[0]
    for above, cue in zip(panels, cues, strict=True):
        above.axvline(0, color="black", linewidth=0.5)
        if cue == "vowel_ms":
            above.axvline(PAPER_SHIFT_MS, color=COLOURS[1], ls="--", lw=0.8, label="People")
        kinds = {"Shift": (table[table["cue"] == cue], COLOURS[0]), "Control": (controls, GREY)}
        for offset, (label, (rows, colour)) in enumerate(kinds.items()):
            y = listeners.get_indexer(rows["listener"]) + 0.3 * offset - 0.1
            above.hlines(y, rows["low"], rows["high"], color=colour, linewidth=0.8)
            above.plot(rows["shift_ms"], y, "os"[offset], color=colour, ms=3, label=label)
        above.set_yticks(range(len(listeners)), listeners)
        above.set(title=_TITLES[cue], xlabel="Shift of the boundary (ms)")
        above.set_ylim(len(listeners) - 0.5, -0.5)
    top.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    for strip, (cue, rows) in zip(strips, grids, strict=True):
        _feature_grid(strip.subplots(), rows, f"{_TITLES[cue]}: each feature's part (ms)")
    return figure


def _feature_grid(axes: Axes, features: pd.DataFrame, title: str) -> None:
    grid = features.pivot_table("shift_ms", "listener", "feature", sort=False)
    limit_ms = 2 * max(grid.abs().max(axis=None), 1)  # pale enough for black numbers
    axes.imshow(grid, cmap="PuOr_r", vmin=-limit_ms, vmax=limit_ms, aspect="auto")
    for (row, column), shift_ms in np.ndenumerate(grid.to_numpy()):
        axes.text(column, row, number(shift_ms), ha="center", va="center", fontsize=SMALL_PT)
    axes.set_xticks(range(grid.shape[1]), map(feature_label, grid.columns), rotation=30, ha="right")
    axes.set_yticks(range(len(grid)), grid.index)
    axes.set_title(title)


def _nothing() -> Figure:
    return remark_figure("Nothing to show: see continua/notes.csv")


def drawings(folder: Path) -> dict[str, Drawing]:
    """`folder` holds `stimuli.csv`, whose files count from there."""
    return {
        "continua_stimuli": Drawing(partial(stimuli, folder=folder), ("stimuli",)),
        "continua_identification": Drawing(identification, ("identification",), _MARK),
        "continua_shifts": Drawing(shifts, ("shifts", "controls", "features"), _MARK),
    }
