"""The one style of every figure, and how a figure is saved."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.rcsetup import cycler

from cuetrade.locations import resource
from cuetrade.report.colours import COLOURS, GREY

# A phone shows a figure this wide at about its printed size, so it can still be read there.
WIDTH_IN = 4.6
SMALL_PT = 7  # no text is smaller
FONT, FONT_FILE = "DejaVu Sans Subset", resource("fonts/DejaVuSansSubset.ttf")

_STYLE: dict[Any, Any] = {
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 8,
    "axes.titley": 1,  # or every title's place is searched for, at each drawing
    "figure.labelsize": 8,
    "font.family": [FONT, "DejaVu Sans"],  # which ships with matplotlib, and has the whole IPA
    "font.size": 8,
    "image.cmap": "cividis",
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 1.3,
    "pdf.compression": 1,
    "pdf.fonttype": 42,  # publishers refuse the quicker Type 3
    "savefig.dpi": 200,
    "text.parse_math": False,  # a dollar sign in a user's word is not mathematics
}
_FORMAT_OPTIONS: dict[str, dict[str, Any]] = {
    ".pdf": {"metadata": {"CreationDate": None}},
    ".png": {"pil_kwargs": {"compress_level": 3}},
}
fontManager.addfont(FONT_FILE)
mpl.rcParams.update(_STYLE)


def new_figure(height_in: float, *, laid_out: bool = True) -> Figure:
    """`laid_out` has matplotlib make room for the labels, which is slow with many panels."""
    size_in, dpi = (WIDTH_IN, height_in), _STYLE["savefig.dpi"]
    figure = Figure(size_in, dpi, layout="constrained" if laid_out else None)
    FigureCanvasAgg(figure)
    return figure


def remark_figure(remark: str) -> Figure:
    """Stands in for a figure that has nothing to show."""
    figure = new_figure(0.6, laid_out=False)
    figure.text(0.5, 0.3, remark, color=GREY, ha="center")
    return figure


def finish(figure: Figure, mark: str = "") -> None:
    """Put `mark` in the corner, and fix the layout: saving would redo it, and draw twice."""
    if mark:
        figure.suptitle(mark, x=0.99, ha="right", color=GREY, fontsize=8)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def save_figure(figure: Figure, paths: Iterable[Path | str], mark: str = "") -> None:
    """Write the figure in each path's format."""
    finish(figure, mark)
    for path in paths:
        figure.savefig(path, **_FORMAT_OPTIONS[Path(path).suffix])
