"""How a value reads in a table of the page.

A column is (name, heading, form). The form is a number of digits, `"p"` for a p-value, a mapping
from a table's names to words, or none for text as it is. An interval has two names.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from cuetrade.report.wording import number, p_value

Form = int | str | Mapping[str, str] | None
_LONGEST_UNBROKEN = len("multidimensional")


def cell(value: Any, form: Form = None) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(form, Mapping):
        return form.get(value, str(value))
    if form == "p":
        return p_value(value).removeprefix("p ").removeprefix("= ")
    return number(value, form) if isinstance(form, int) else str(value)


def cell_of(row: Mapping[str, Any], name: str | tuple[str, str], form: Form) -> str:
    if isinstance(name, str):
        return cell(row[name], form)
    low, high = (cell(row[end], form) for end in name)
    return f"[{low}, {high}]" if low and high else ""


def has_long_word(text: str) -> bool:
    """Such a cell may break anywhere, lest it widen its table. Others keep their words whole."""
    return any(len(word) > _LONGEST_UNBROKEN for word in text.split())


def interval(digits: int, prefix: str = "") -> tuple[tuple[str, str], str, int]:
    """The column for the interval from `low` to `high`."""
    return (f"{prefix}low", f"{prefix}high"), "95% interval", digits
