"""A sheet of example tokens, with the landmarks that their cues were measured from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cuetrade.report.colours import GREY, ORANGE
from cuetrade.report.style import SMALL_PT, WIDTH_IN, new_figure, remark_figure
from cuetrade.report.token_view import SPECTROGRAM_HEIGHT, TokenView, token_view

# The panels share one pair of axes, in inches: a pair for each would take thrice as long to draw.
_COLUMNS = 2
_PANEL_IN, _STEP_IN = np.array([2.0, 0.9]), np.array([2.18, 1.3])
_LEFT_IN, _BELOW_IN, _ABOVE_IN, _TICK_IN = 0.34, 0.72, 0.04, 0.04
_PEN_UP = (np.nan, np.nan)


def landmarks(examples: pd.DataFrame, clips: Mapping[str, Any]) -> Figure:
    if examples.empty:
        return remark_figure("No token could be measured")
    views = [token_view(token, clips) for token in examples.to_dict("records")]
    rows = -(-len(views) // _COLUMNS)
    height_in = _BELOW_IN + rows * _STEP_IN[1] + _ABOVE_IN
    figure = new_figure(height_in, laid_out=False)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH_IN), ylim=(0, height_in))
    axes.set_axis_off()
    row, column = np.divmod(np.arange(len(views)), _COLUMNS)
    corners_in = (_LEFT_IN, _BELOW_IN) + np.c_[column, rows - 1 - row] * _STEP_IN
    for view, corner_in in zip(views, corners_in, strict=True):
        _draw_panel(axes, view, corner_in)
    _draw_lines(axes, views, corners_in)
    figure.supxlabel("Time (ms)", y=(_BELOW_IN - 0.32) / height_in)
    figure.supylabel("Frequency (kHz)", x=0.01)
    figure.legend(loc="lower center", ncols=3, borderaxespad=0.1, handlelength=2.2)
    return figure


def _draw_panel(axes: Axes, view: TokenView, corner_in: Any) -> None:
    (left, bottom), (width, height) = corner_in, _PANEL_IN
    extent = left, left + width, bottom, bottom + SPECTROGRAM_HEIGHT * height
    colours = np.dstack([view.greys] * 3)  # which spares a colour map
    axes.imshow(colours, extent=extent, aspect="auto", interpolation="none")
    axes.text(left, bottom + height + 0.04, view.title + "*" * bool(view.remark))
    for x, label in view.ticks_ms.items():
        axes.text(left + x * width, bottom - 0.15, label, ha="center", size=SMALL_PT)
    for y, label in view.ticks_khz.items():
        axes.text(left - 0.12, bottom + y * height - 0.03, label, size=SMALL_PT)


def _draw_lines(axes: Axes, views: Sequence[TokenView], corners_in: Any) -> None:
    """One line of each kind runs through all panels."""
    rulers, waves, formants, marks = [], [], [], defaultdict(list)
    tick_x, tick_y = _TICK_IN / _PANEL_IN
    for view, corner_in in zip(views, corners_in, strict=True):
        ruler = [(0, SPECTROGRAM_HEIGHT), (0, 0), (1, 0), _PEN_UP]
        ruler += [end for x in view.ticks_ms for end in ((x, 0), (x, -tick_y), _PEN_UP)]
        ruler += [end for y in view.ticks_khz for end in ((0, y), (-tick_x, y), _PEN_UP)]
        rulers.append(corner_in + _PANEL_IN * ruler)
        waves.append(corner_in + _PANEL_IN * np.vstack([view.wave, _PEN_UP]))
        formants.append(corner_in + _PANEL_IN * view.formants)
        for x, landmark in view.landmarks:
            marks[landmark].append(corner_in + _PANEL_IN * [(x, 0), (x, 1), _PEN_UP])
    axes.plot(*np.vstack(rulers).T, color="black", lw=0.7)
    axes.plot(*np.vstack(waves).T, color="black", lw=0.35)
    if len(dots := np.vstack(formants)):
        axes.plot(*dots.T, ".", color=ORANGE, ms=2, label="F1 to F3")
    for landmark, lines in marks.items():
        look = {"color": landmark.colour, "dashes": landmark.dashes or (1, 0), "lw": 0.9}
        axes.plot(*np.vstack(lines).T, label=landmark.name, **look)  # type: ignore[arg-type]
    if remarks := dict.fromkeys(view.remark for view in views if view.remark):
        axes.plot([], [], " ", color=GREY, label=f"* {' or '.join(remarks)}")
