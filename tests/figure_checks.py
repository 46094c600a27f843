"""Checks a figure as its reader would."""

from itertools import combinations
from unittest.mock import patch

from matplotlib.text import Text

from cuetrade.report.style import SMALL_PT, finish


def figure_faults(figure, mark="Synthetic speech"):
    """Text that is too small for a phone, cut off, or written over other text."""
    drawn, renderer = [], figure.canvas.get_renderer()
    finish(figure, mark)
    with patch.object(Text, "draw", lambda t, _: drawn.append((t, t.get_window_extent(renderer)))):
        figure.draw_without_rendering()
    shown = [(text, box) for text, box in drawn if text.get_visible() and text.get_text().strip()]
    faults = [f"small: {text.get_text()}" for text, _ in shown if text.get_size() < SMALL_PT]
    page = figure.bbox.padded(1)
    for text, box in shown:
        if not all(page.contains(*corner) for corner in box.corners()):
            faults.append(f"cut off: {text.get_text()}")
    # A slanted label's box is far larger than its ink, and names in a scatter lie where they must.
    level = [
        (text.get_text(), box.padded(-2))
        for text, box in shown
        if text.get_rotation() % 90 == 0 and not text.get_path_effects()
    ]
    return faults + [
        f"{first} over {second}"
        for (first, box), (second, other) in combinations(level, 2)
        if box.overlaps(other)
    ]
