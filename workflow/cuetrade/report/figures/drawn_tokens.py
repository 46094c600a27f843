"""The tokens that the cues' figures show."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from cuetrade.cues.prevoicing import hides_prevoicing
from cuetrade.cues.status import USABLE
from cuetrade.report.colours import COLOURS
from cuetrade.report.tokens import measured_cues, read_tokens
from cuetrade.report.wording import group_name


class DrawnTokens(NamedTuple):
    """The usable tokens, the default cues that any of them has, and each category's colour.

    In a study of one category, its languages take the categories' place.
    """

    rows: pd.DataFrame
    cues: list[str]
    colours: dict[str, str]


def read_drawn_tokens(path: Path | str, categories: Sequence[str] = ()) -> DrawnTokens:
    """Colours go by the order of `categories`, or else by the alphabet."""
    tokens = read_tokens(path)
    tokens = tokens[tokens["status"].isin(USABLE)]
    cues = measured_cues(tokens)
    tokens = tokens.assign(hides_prevoicing="vot_ms" in cues and hides_prevoicing(tokens))
    present = set(tokens["category"].unique())
    if len(present) == 1 and len(codes := tokens["language"].dropna().unique()) > 1:
        names = {code: group_name("language", code) for code in codes}
        tokens = tokens.assign(category=tokens["language"].map(names))
        categories, present = (), set(names.values())
    colours = zip(categories or sorted(present), cycle(COLOURS), strict=False)
    return DrawnTokens(tokens, cues, {name: colour for name, colour in colours if name in present})
