"""The tables that a run saved, which are all that the report knows."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from cuetrade.report.measurements import Measurements
from cuetrade.report.tokens import read_tokens
from cuetrade.storage.results import read_table

_TEXT = ("category", "cue", "by", "name", "group", "first", "second", "language")


class Tables(dict[str, pd.DataFrame]):
    """Each table by a name such as `cues/tokens`. A stage that did not run has none.

    `categories` are in the config's order, and `groups` are the columns that divide the study.
    """

    def __init__(
        self, files: Iterable[Path], categories: Sequence[str] = (), groups: Sequence[str] = ()
    ) -> None:
        self.paths = {f"{f.parent.name}/{f.stem}": f for f in files if f.suffix == ".csv"}
        self.categories, self._groups = categories, groups

    def __missing__(self, name: str) -> pd.DataFrame:
        if name == "cues/tokens":
            self[name] = read_tokens(self.paths[name], ("missing", *self._groups))
        else:
            self[name] = read_table(self.paths[name], text=_TEXT)
        return self[name]

    def has(self, name: str) -> bool:
        """Whether the table was saved, and has any rows."""
        return name in self.paths and not self[name].empty

    @cached_property
    def measurements(self) -> Measurements:
        return Measurements(self["cues/tokens"], self.categories, self._groups)
