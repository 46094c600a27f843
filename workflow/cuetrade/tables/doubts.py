"""Names in a table of cues that may stand for one thing or for two."""

from itertools import combinations

import numpy as np
import pandas as pd

from cuetrade.corpus.listing import speaker_key
from cuetrade.tables.cells import text
from cuetrade.tables.columns import refusal
from cuetrade.weighting.notes import Note

_LONGEST_SYMBOL = 3  # SAMPA's tS and i: are told from ts and I: by letter case alone
_MIN_TOKENS = 10
_MIN_D_PRIME, _MIN_T = 0.8, 5


def speakers_alike(speakers: pd.Series) -> list[Note]:
    """A spreadsheet turns 01 into 1, but two labs may also have numbered their speakers so."""
    names = pd.Series(sorted(set(speakers.unique()) - {""}), dtype=object)
    alike = [list(own) for _, own in names.groupby(names.map(speaker_key)) if len(own) > 1]
    if not alike:
        return []
    more = f", and so are {len(alike) - 1} more such names" if len(alike) > 1 else ""
    note = f"The speakers {' and '.join(alike[0])} are taken for different people{more}."
    return [Note("warning", f"{note} If they are one person, write the name in one way.")]


def require_case_free_categories(table: pd.DataFrame, column: str, cues: pd.DataFrame) -> None:
    """Letter case is ignored, so refuse symbols that differ in nothing else but do sound apart."""
    cells = text(table, column)
    sizes = cells.value_counts()
    symbols = [s for s in sorted(sizes.index[sizes >= _MIN_TOKENS]) if len(s) <= _LONGEST_SYMBOL]
    for first, second in combinations(symbols, 2):
        if first.casefold() == second.casefold() and _differ(
            cues[cells == first], cues[cells == second]
        ):
            raise refusal(
                table,
                f"in {column}, '{first}' and '{second}' differ only in letter case, but their "
                "cues differ too. Rename one if they are two categories, or else write them alike",
            )


def _differ(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    distance = (first.mean() - second.mean()).abs()
    spread = np.sqrt((first.var() + second.var()) / 2)
    error = np.sqrt(first.var() / first.count() + second.var() / second.count())
    return bool(((distance > _MIN_D_PRIME * spread) & (distance > _MIN_T * error)).any())
