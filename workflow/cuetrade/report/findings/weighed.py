"""Which tokens were weighed and how, from the counts and notes that come with the weights."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from cuetrade.report.glossary import STATUSES, in_words
from cuetrade.report.tables import Tables
from cuetrade.report.wording import capitalised, in_order, listed, tally

_USED, _UNUSABLE = "used: ", "status "  # how those outcomes start
# From a note's first mention of a key, a file or a remedy, which is for whoever runs the study.
_ADVICE = re.compile(r"[.:] [^.:]*weighting[./]\w.*|\. That takes .*")


def category_sizes(tables: Tables) -> pd.Series:
    counts = tables["weighting/counts"].set_index("outcome").tokens
    used = counts[counts.index.str.startswith(_USED)].rename(lambda o: o.removeprefix(_USED))
    return used[in_order(used.index, tables.categories)]


def sizes_in_words(tables: Tables) -> str:
    return listed(f"{size:,} {name}" for name, size in category_sizes(tables).items())


def has_one_category(tables: Tables) -> bool:
    return tables.has("weighting/counts") and len(category_sizes(tables)) == 1


def outcomes(tables: Tables) -> pd.DataFrame:
    """The rows of `counts.csv` in words, with the used tokens first."""
    counts = tables["weighting/counts"]
    lost = counts[~counts.outcome.str.startswith(_USED)].sort_values("tokens", ascending=False)
    rows = [(f"Used: {name}", size) for name, size in category_sizes(tables).items()]
    rows += [(capitalised(_reason(row.outcome)), row.tokens) for row in lost.itertuples()]
    return pd.DataFrame(rows, columns=["outcome", "tokens"])


def left_out(tables: Tables) -> pd.Series:
    """The tokens that could be measured but are not weighed, by reason."""
    counts = tables["weighting/counts"].set_index("outcome").tokens
    explained = (_USED, _UNUSABLE) if tables.has("cues/tokens") else _USED
    return counts[~counts.index.str.startswith(explained)].sort_values(ascending=False)


def reasons(counts: pd.Series) -> str:
    return tally(counts.rename(_reason).items())


def own_table(tables: Tables, study: Mapping[str, Any]) -> str:
    source = quoted(tables, r"rows are used, (from .*)\.")
    name = Path(study["weighting"]["table"]).name
    return f"the table “{name}”, with {sizes_in_words(tables)} tokens {source}".rstrip()


def adjusted_for(tables: Tables) -> str:
    causes = quoted(tables, r"^The cues are adjusted for (.*)\.")
    return causes and listed(causes.split(", "))


def quoted(tables: Tables, pattern: str) -> str:
    """The pattern's group in the first note that it fits, in words. Empty if there is none."""
    found = tables["weighting/notes"].note.str.extract(pattern, expand=False).dropna()
    return in_words(found.iloc[0]) if len(found) else ""


def without_advice(note: str) -> str:
    return in_words(_ADVICE.sub(".", note))


def _reason(outcome: str) -> str:
    status = outcome.removeprefix(_UNUSABLE)
    return STATUSES.get(status, status) if outcome.startswith(_UNUSABLE) else in_words(outcome)
