"""The measured tokens, summed up for the page's tables and findings."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from cuetrade.cues.cue import kind_of
from cuetrade.cues.prevoicing import hides_prevoicing
from cuetrade.cues.status import USABLE
from cuetrade.report.tokens import measured_cues
from cuetrade.report.wording import cue_label, group_name, in_order

_PRECISE_BELOW = 10  # a cue whose medians are smaller is shown with decimals


class Measurements:
    """A median VOT leaves out the `carried_over` stops, where speakers prevoice their category."""

    def __init__(
        self, tokens: pd.DataFrame, categories: Sequence[str] = (), groups: Sequence[str] = ()
    ) -> None:
        usable = tokens[tokens.status.isin(USABLE)]
        self.tokens, self.cues, self.carried_over = tokens, measured_cues(usable), 0
        if "vot_ms" in self.cues:
            hidden = hides_prevoicing(usable)
            self.carried_over = hidden.sum()
            usable = usable.assign(vot_ms=usable.vot_ms.mask(hidden))
        self.usable = usable
        self.categories = in_order(usable.category.unique(), categories)
        levels = usable.filter(dict.fromkeys(["language", *groups])).nunique()
        levels = levels.drop("category", errors="ignore").sort_values(kind="stable")
        self.groups: list[str] = list(levels.index[levels > 1])
        self.kinds = set(map(kind_of, tokens.phone.unique()))
        self.noun = min(self.kinds) if len(self.kinds) == 1 else "token"

    @cached_property
    def medians(self) -> pd.DataFrame:
        """By category: for all tokens, and then for each `name` of each group, which is `by`."""
        parts = [self._medians(by, "category") for by in (None, *self.groups)]
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def phone_medians(self) -> pd.DataFrame:
        """By phone, with languages apart. Empty where each category is one phone."""
        rows = self._medians("language" if "language" in self.groups else None, "category", "phone")
        return rows if rows.phone.nunique() > len(self.categories) else rows.iloc[:0]

    @cached_property
    def statuses(self) -> pd.DataFrame:
        counts = self.tokens.status.value_counts().reset_index(name="tokens")
        counts = counts.assign(usable=counts.status.isin(USABLE))
        return counts.sort_values("usable", ascending=False, kind="stable")

    @cached_property
    def empty_cells(self) -> pd.DataFrame:
        """How often each cue is empty in a usable token, for each reason."""
        found = Counter[tuple[str, str]]()
        for cell, size in self.usable.missing.value_counts().items():
            for part in cell.split("; "):
                names, _, reason = part.partition(": ")
                found.update({(cue, reason): size for cue in names.split(", ") if cue in self.cues})
        rows = [(cue_label(cue), reason, size) for (cue, reason), size in found.most_common()]
        return pd.DataFrame(rows, columns=["cue", "reason", "tokens"])

    def digits(self, cue: str) -> int:
        return 2 if self.medians[cue].abs().max() < _PRECISE_BELOW else 0

    def cue_columns(self) -> list[tuple[str, str, int]]:
        """For a table of medians."""
        return [(cue, cue_label(cue), self.digits(cue)) for cue in self.cues]

    def _medians(self, by: str | None, *within: str) -> pd.DataFrame:
        grouped = self.usable.groupby([*filter(None, [by]), *within])[self.cues]
        rows = grouped.median().assign(tokens=grouped.size(), by=by, name="all")
        if by:
            rows["name"] = [group_name(by, level) for level in rows.index.get_level_values(0)]
        rows = rows.reset_index(list(within)).reset_index(drop=True)
        rows["place"] = rows.category.map(self.categories.index)
        return rows.sort_values(["name", "place"], kind="stable")
