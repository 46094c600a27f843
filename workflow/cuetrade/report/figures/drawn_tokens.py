"""The part of `tokens.csv` that the cues' figures show."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from cuetrade.cues.prevoicing import hides_prevoicing
from cuetrade.cues.registry import LANDMARKS, default_cues
from cuetrade.cues.status import USABLE
from cuetrade.report.colours import COLOURS
from cuetrade.report.wording import group_name
from cuetrade.storage.results import read_columns, read_header

_LABELS = ("speaker", "category", "phone", "position", "language", "status", "auto_status")


class DrawnTokens(NamedTuple):
    """The usable tokens, the default cues that any of them has, and each category's colour.

    In a study of one category, its languages take the categories' place.
    """

    rows: pd.DataFrame
    cues: list[str]
    colours: dict[str, str]


def read_drawn_tokens(path: Path | str, categories: Sequence[str] = ()) -> DrawnTokens:
    """Colours go by the order of `categories`, or else by the alphabet."""
    header = read_header(path)
    measured = [name for name in header if f"auto_{name}" in header]
    numbers = [name for name in measured if name not in (*LANDMARKS, *_LABELS)]
    tokens = read_columns(path, text=_LABELS, numbers=numbers)
    tokens = tokens[tokens["status"].isin(USABLE)]
    # Which cues are the default follows from the contrast's phones and the columns' names.
    design = tokens[["category", "phone", "position", "status"]].drop_duplicates()
    cues = [cue for cue in default_cues(design.reindex(columns=header)) if tokens[cue].count()]
    tokens = tokens.assign(hides_prevoicing="vot_ms" in cues and hides_prevoicing(tokens))
    present = set(design["category"])
    if len(present) == 1 and len(codes := tokens["language"].unique()) > 1:
        names = {code: group_name("language", code) for code in codes}
        tokens = tokens.assign(category=tokens["language"].map(names))
        categories, present = (), set(names.values())
    colours = zip(categories or sorted(present), cycle(COLOURS), strict=False)
    return DrawnTokens(tokens, cues, {name: colour for name, colour in colours if name in present})
