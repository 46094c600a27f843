"""Which rows of `tokens.csv` a user asks for."""

import operator
import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from cuetrade.corpus.listing import fold
from cuetrade.cues.status import USABLE
from cuetrade.errors import CuetradeError

EXCLUDED = "excluded"
_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_CONDITION = re.compile(r"\s*([^<>=!]+?)\s*(<=|>=|!=|==?|<|>)\s*(.*?)\s*")


class Choice(NamedTuple):
    """A token must have one of the values of each list, and meet all conditions in `where`."""

    speaker: Sequence[str] = ()
    word: Sequence[str] = ()
    status: Sequence[str] = ()
    token: Sequence[str] = ()
    where: Sequence[str] = ()


def chosen_tokens(table: pd.DataFrame, choice: Choice) -> set[str]:
    """The ids of the chosen rows. Letter case does not count, and choosing none is an error."""
    keep = pd.Series(True, table.index)
    for column in ("speaker", "word", "status", "token"):
        if values := getattr(choice, column):
            keep &= _any_of(table[column], values)
    for condition in choice.where:
        keep &= _meets(table, condition)
    if not keep.any():
        raise CuetradeError("no row of cues/tokens.csv meets all of these conditions")
    return set(table.loc[keep, "token"])


def _any_of(column: "pd.Series[str]", values: Sequence[str]) -> "pd.Series[bool]":
    cells, wanted = _folded(column), set(map(fold, values))
    present = set(cells)
    if column.name == "status":
        # That no token is `mismatched` is no mistake, so long as one of the statuses occurs.
        excluded = present - {*USABLE} if EXCLUDED in wanted else set()
        wanted = ((present & wanted) | excluded) or wanted
    if unknown := wanted - present:
        some = ", ".join(column.value_counts().index[:8])
        raise CuetradeError(f"no token has the {column.name} '{min(unknown)}'. Some have {some}")
    return cells.isin(wanted)


def _meets(table: pd.DataFrame, condition: str) -> "pd.Series[bool]":
    if not (parts := _CONDITION.fullmatch(condition)):
        raise CuetradeError(f"'{condition}' is no condition. Write one like 'vot_ms > 100'")
    name, sign, value = parts.groups()
    if name not in table:
        raise CuetradeError(f"'{condition}': cues/tokens.csv has no column '{name}'")
    column = table[name]
    numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
    if not numeric:
        if sign in _COMPARISONS:
            raise CuetradeError(f"'{condition}': {name} is text, which takes only = and !=")
        return (_folded(column) == fold(value.strip("'\""))) ^ (sign == "!=")
    try:
        number = float(value.replace("−", "-"))
    except ValueError:
        raise CuetradeError(f"'{condition}': '{value}' is not a number, such as -12.5") from None
    compare = _COMPARISONS.get(sign, operator.ne if sign == "!=" else operator.eq)
    return column.notna() & compare(column, number)


def _folded(column: "pd.Series[str]") -> "pd.Series[str]":
    return column.fillna("").astype(str).map(fold)
