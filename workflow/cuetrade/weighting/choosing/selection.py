"""Which rows and cues of a table are in use, with every row accounted for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cuetrade.weighting.methods import MIN_TOKENS
from cuetrade.weighting.notes import Note, NoWeightsError
from cuetrade.weighting.options import Options
from cuetrade.weighting.tokens import CueTable


@dataclass
class Selection:
    """Narrows a table down, and keeps the reason for each row and cue that it leaves out."""

    table: CueTable
    options: Options
    pooled: int = 1  # how many true categories each of the table's holds: all, without labels

    def __post_init__(self) -> None:
        self.notes: list[Note] = []
        self.categories = list(self.table.categories)
        self.cues, self.rows = self.table.cues.copy(deep=False), self.table.rows
        self.reasons = self.rows["unusable"].to_numpy(object, copy=True)
        self.used = pd.Series(self.reasons == "", index=self.rows.index)
        self.rng = np.random.default_rng(self.options.seed)
        self.leave_out(self.rows["category"] == "", "no category")
        self.leave_out(~self.rows["category"].isin(self.categories), "another category")
        if (self.rows["speaker"] != "").any():
            self.leave_out(self.rows["speaker"] == "", "no speaker")

    def counts(self) -> pd.DataFrame:
        """How many rows met each fate. They add up to the rows of the table."""
        outcomes = ("used: " + self.rows["category"].astype(object)).where(self.used, self.reasons)
        counts = outcomes.value_counts().sort_index().rename_axis("outcome")
        return counts.reset_index(name="tokens")

    def codes(self, column: pd.Series) -> pd.Series:
        """The used rows' levels as numbers, which are far quicker to group by."""
        own = column[self.used]
        return pd.Series(pd.factorize(own, sort=True)[0], index=own.index)

    def leave_out(self, rows: pd.Series, reason: str) -> None:
        leaving = (self.used & rows.reindex(self.used.index, fill_value=False)).to_numpy()
        self.reasons[leaving] = reason
        self.used &= ~leaving

    def require_tokens(self) -> None:
        """Rare categories go, as long as two are left."""
        fewest, category = MIN_TOKENS["labelled"], self.rows["category"]
        sizes = category[self.used].value_counts().reindex(self.categories, fill_value=0)
        if (sizes >= fewest).sum() < (2 if self.pooled == 1 else 1):
            found = " and ".join(map("{} '{}'".format, sizes, sizes.index)) or "none"
            lost = pd.Series(self.reasons[~self.used]).value_counts().sort_index()
            causes = "; ".join(map("{}: {}".format, lost.index, lost))
            raise NoWeightsError(
                f"A weight needs at least {fewest} usable tokens of each of two categories, "
                f"and there are {found}." + (f" Left out: {causes}." if causes else "")
            )
        if rare := list(sizes.index[sizes < fewest]):
            self.leave_out(category.isin(rare), f"a category with under {fewest} tokens")
            self.categories = [name for name in self.categories if name not in rare]
            note = f"With under {fewest} usable tokens, these have no weights: {', '.join(rare)}."
            self.notes.append(Note("warning", note))
