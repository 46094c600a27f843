"""The figures of the target `cues`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cuetrade.report.drawing import Drawing
from cuetrade.report.figures.cue_distributions import distributions
from cuetrade.report.figures.cue_space import space
from cuetrade.report.figures.drawn_tokens import read_drawn_tokens
from cuetrade.report.figures.landmarks import landmarks
from cuetrade.storage.arrays import read_model

FIGURES = {
    "cue_distributions": Drawing(distributions, ("tokens",)),
    "cue_space": Drawing(space, ("tokens",)),
    "cue_landmarks": Drawing(landmarks, ("examples", "clips")),
}


def readers(categories: Sequence[str]) -> dict[str, Callable[[Path], Any]]:
    """`categories` are in the config's order, which gives each its colour."""
    return {"tokens": partial(read_drawn_tokens, categories=categories), "clips": read_model}
