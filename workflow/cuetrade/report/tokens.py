"""The columns of `tokens.csv` that figures and findings need, which are a small part of it."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from cuetrade.cues.registry import CUES, LANDMARKS, default_cues
from cuetrade.storage.results import read_columns, read_header

_DESIGN = ["category", "phone", "position", "status"]
_LABELS = ("speaker", "language", "auto_status", *_DESIGN)


def read_tokens(path: Path | str, more_labels: Collection[str] = ()) -> pd.DataFrame:
    """Each token's labels and cues. The user's own cues keep the `auto_` twin that marks them."""
    header = read_header(path)
    labels = [name for name in header if name in (*_LABELS, *more_labels)]
    known = (*CUES, *LANDMARKS, "confidence", "status")
    own = [name for name in header if f"auto_{name}" in header and name not in known]
    cues = [name for name in header if name in CUES or name.removeprefix("auto_") in own]
    return read_columns(path, text=labels, numbers=[name for name in cues if name not in labels])


def measured_cues(tokens: pd.DataFrame) -> list[str]:
    """The contrast's default cues, of which any token has a value."""
    design = tokens.filter(_DESIGN).drop_duplicates().reindex(columns=tokens.columns)
    return [cue for cue in default_cues(design) if tokens[cue].count()]
