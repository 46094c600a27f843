"""What the figures of the cue weights share."""

import re
import textwrap
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cuetrade.report.colours import COLOURS
from cuetrade.report.wording import capitalised, cue_names

METHODS = {
    "labelled": "Labelled",
    "logistic": "Logistic",
    "online": "Online",
    "multidimensional": "Multidimensional",
}
LOOKS: dict[str, dict[str, Any]] = {
    method: {"color": colour, "marker": marker, "label": METHODS[method]}
    for method, colour, marker in zip(METHODS, COLOURS, "os^D", strict=False)
}
MAX_PANELS = 6


def cue_titles(cues: list[str], width: int = 20) -> list[str]:
    return [textwrap.fill(capitalised(name), width) for name in cue_names(cues).values()]


def heaviest_cues(table: pd.DataFrame, count: int) -> list[str]:
    """In the table's order."""
    heaviest = set(table.groupby("cue")["weight"].mean().nlargest(count).index)
    return [cue for cue in table["cue"].unique() if cue in heaviest]


def draw_intervals(
    axes: Axes, rows: pd.DataFrame, y: pd.Series, method: str, size_pt: float = 4
) -> None:
    """A mark is hollow where a learner found other categories than the labelled ones."""
    look, other = LOOKS[method], rows["other_contrast"]
    axes.hlines(y, rows["low"], rows["high"], color=look["color"], lw=size_pt / 4)
    axes.plot(rows["weight"], y, ls="", markersize=size_pt, **look)
    if other.any():
        hollow: dict[str, Any] = look | {
            "color": "white",
            "mew": 0,
            "ms": size_pt * 0.8,
            "label": None,
        }
        axes.plot(rows["weight"][other], y[other], ls="", **hollow)


def add_legend(figure: Figure, title: str | None = None) -> None:
    """One entry for each label in any panel."""
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    handles = {label: handle for own in entries for handle, label in own}
    figure.legend(handles.values(), handles, title=title, loc="outside lower center", ncols=3)


def natural_order(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"((?<!\w)-?[0-9]+|[0-9]+)", name)
    return [(int(part), "") if index % 2 else (0, part) for index, part in enumerate(parts)]
