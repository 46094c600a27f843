"""An axis of the 33 feature values, grouped by feature."""

from typing import Literal

from matplotlib.axes import Axes

from cuetrade.phones.features import COLUMNS, VALUES
from cuetrade.report.style import SMALL_PT


def label_values(axes: Axes, along: Literal["x", "y"], *, rule_colour: str = "0.8") -> None:
    """Name the values at 0 to 32 on one side, and their features on the other."""
    positions, values = range(len(VALUES)), [value for _, value in VALUES]
    middles = [(columns.start + columns.stop - 1) / 2 for columns in COLUMNS.values()]
    if along == "x":
        axes.set_xticks(positions, values, rotation=90, fontsize=SMALL_PT)
        features, rule = axes.secondary_xaxis("top"), axes.axvline
    else:
        axes.set_yticks(positions, values, fontsize=SMALL_PT)
        features, rule = axes.secondary_yaxis("right"), axes.axhline  # type: ignore[assignment]
    features.set_ticks(middles, [name.replace("_", "-\n") for name in COLUMNS])
    features.tick_params(length=0, labelsize=SMALL_PT)
    features.spines[:].set_visible(False)
    for columns in list(COLUMNS.values())[1:]:
        rule(columns.start - 0.5, color=rule_colour, linewidth=0.6)
