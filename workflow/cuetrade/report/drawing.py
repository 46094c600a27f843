"""Draws a stage's figures from its saved tables, and from nothing else."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from cuetrade.report.style import save_figure
from cuetrade.storage.results import read_table

SYNTHETIC, SIMULATED = "Synthetic speech", "Simulated data"


class Drawing(NamedTuple):
    """A figure's function, the names of the tables that are its arguments, and its mark.

    The mark stands in the figure itself, so that it stays when the figure leaves its caption.
    """

    draw: Callable[..., Figure]
    tables: tuple[str, ...]
    mark: str = ""


def draw_from_tables(
    drawings: Mapping[str, Drawing],
    table_paths: Mapping[str, Path | str],
    figure_paths: Mapping[str, Iterable[Path | str]],
    *,
    synthetic: bool = False,
    text: Collection[str] = (),
    readers: Mapping[str, Callable[[Any], Any]] | None = None,
) -> None:
    """Save each drawing to the paths under its name.

    A table is read by its entry in `readers`, or else whole, with the columns in `text` as text.
    """

    @cache
    def table(name: str) -> Any:
        return (readers or {}).get(name, partial(read_table, text=text))(table_paths[name])

    for name, drawing in drawings.items():
        figure = drawing.draw(*map(table, drawing.tables))
        marks = filter(None, [drawing.mark, SYNTHETIC * synthetic])
        save_figure(figure, figure_paths[name], ". ".join(marks))
