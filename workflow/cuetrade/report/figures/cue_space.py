"""The categories in the plane of their first two cues. For vowels, that is the vowel space."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from cuetrade.cues.registry import CUES
from cuetrade.report.figures.drawn_tokens import DrawnTokens
from cuetrade.report.style import new_figure, remark_figure
from cuetrade.report.wording import cue_label, shortened

_DRAWN_TOKENS = 3000
_FEWEST_FOR_ELLIPSE = 5
_ELLIPSE_SDS = 1.177  # which holds half of a Gaussian in the plane
_FITTING_ROUNDS = 20


def space(tokens: DrawnTokens) -> Figure:
    cues = tokens.cues[:2]
    rows = tokens.rows[["speaker", "category", *cues]].dropna()
    if len(cues) < 2 or rows.empty:
        return remark_figure("No token has two cues")
    is_vowel_space = cues == ["f1_hz", "f2_hz"]
    across, up = reversed(cues) if is_vowel_space else cues
    scaled = [
        cue for cue in cues if cue in CUES and CUES[cue].by_speaker and CUES[cue].unit == "Hz"
    ]
    scaled = scaled if rows["speaker"].nunique() > 1 else []
    rows = rows.assign(**{cue: on_common_scale(rows, cue) for cue in scaled})
    figure = new_figure(3.6)
    axes = figure.subplots()
    for name, members in rows[[across, up]].groupby(rows["category"]):
        dots = members.sample(frac=min(1, _DRAWN_TOKENS / len(rows)), random_state=0)
        colour = tokens.colours[name]
        axes.plot(dots[across], dots[up], "o", c=colour, ms=2.2, mew=0, alpha=0.35, zorder=1)
        _draw_category(axes, name, members, colour)
    for cue, axis in ((across, axes.xaxis), (up, axes.yaxis)):
        axis.set_label_text(cue_label(cue) + (", normalised by speaker" if cue in scaled else ""))
        axis.set_inverted(is_vowel_space)
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure


def on_common_scale(tokens: pd.DataFrame, cue: str) -> pd.Series:
    """A frequency as the average speaker would have it (Barreda and Nearey, 2018).

    A speaker's factor is fitted with the categories', so it does not depend on which she said.
    """
    speaker, category = (pd.factorize(tokens[name])[0] for name in ("speaker", "category"))
    cell = speaker * (category.max() + 1) + category
    shape = speaker.max() + 1, category.max() + 1
    counts, sums = (
        np.bincount(cell, summed, np.prod(shape)).reshape(shape)
        for summed in (None, np.log(tokens[cue]))
    )
    by_speaker = np.zeros(len(counts))
    for _ in range(_FITTING_ROUNDS):
        by_category = (sums.sum(axis=0) - by_speaker @ counts) / counts.sum(axis=0)
        by_speaker = (sums.sum(axis=1) - counts @ by_category) / counts.sum(axis=1)
    return tokens[cue] * np.exp(by_speaker[speaker].mean() - by_speaker[speaker])


def _draw_category(axes: Axes, name: str, points: pd.DataFrame, colour: str) -> None:
    centre, halo = points.mean().to_numpy(), [withStroke(linewidth=2.5, foreground="white")]
    if len(points) >= _FEWEST_FOR_ELLIPSE:
        variances, directions = np.linalg.eigh(points.cov())
        angles = np.linspace(0, 2 * np.pi, 90)
        radii = _ELLIPSE_SDS * np.sqrt(variances.clip(0))
        outline = centre + (np.c_[np.cos(angles), np.sin(angles)] * radii) @ directions.T
        axes.plot(*outline.T, color=colour, lw=1)
    style = {"size": 11, "ha": "center", "va": "center", "color": colour, "path_effects": halo}
    axes.annotate(shortened(name, 16), tuple(centre), zorder=4, **style)  # type: ignore[arg-type]
