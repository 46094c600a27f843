"""How numbers and names read in a sentence."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from cuetrade.cues.registry import CUES

MAX_CONTRASTS = 3  # more are summed up by their leading cues, and drawn as a grid of pairs
# For a user's column with another unit, or none.
_LABELS = {name.rpartition("_")[0]: cue.label for name, cue in CUES.items()}
_UNITS = {"ms": "ms", "s": "s", "hz": "Hz", "db": "dB", "semitones": "semitones"}


def cue_name(column: str, *, unit: bool = False) -> str:
    if cue := CUES.get(column):
        return f"{cue.label} ({cue.unit})" if unit and cue.unit else cue.label
    stem, _, suffix = column.rpartition("_")
    if suffix not in _UNITS or not stem:
        stem, unit = column, False
    name = _LABELS.get(stem, stem.replace("_", " "))
    return f"{name} ({_UNITS[suffix]})" if unit else name


def cue_names(columns: Iterable[str]) -> dict[str, str]:
    """Without units, unless only those tell two cues apart."""
    short = {column: cue_name(column) for column in columns}
    uses = Counter(short.values())
    return {column: cue_name(column, unit=uses[name] > 1) for column, name in short.items()}


def cue_label(column: str) -> str:
    """For an axis."""
    return capitalised(cue_name(column, unit=True))


def cue_labels(columns: Iterable[str]) -> dict[str, str]:
    return {column: cue_label(column) for column in columns}


def capitalised(name: str) -> str:
    return name if name.startswith("f0") else name[:1].upper() + name[1:]


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length // 2]}…{text[1 - length // 2 :]}"


def number(value: float, digits: int = 1) -> str:
    # Adding zero turns a negative zero, which rounding can leave, into a plain one.
    return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")


def estimate(value: float, low: float, high: float, unit: str = "", digits: int = 1) -> str:
    """A value, with its 95% interval if it has one."""
    if math.isnan(value):
        return "no value"
    text = f"{number(value, digits)}{unit}"
    if math.isnan(low) or math.isnan(high):
        return text
    return f"{text} [{number(low, digits)}, {number(high, digits)}]"


def p_value(p: float) -> str:
    return "not tested" if math.isnan(p) else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def group_name(by: str, name: str) -> str:
    """A level of a group. A language goes by its name in English, if its code has one."""
    code, _, variety = name.partition("-")
    if by != "language":
        return name
    from iso639 import Lang, is_language  # its tables take a while to load

    if not is_language(code, ("pt1", "pt3")):
        return name
    return str(Lang(code).name) + (f" ({variety.upper()})" if variety else "")


def feature_label(feature: str) -> str:
    return feature.replace("_", "-")


def condition_label(condition: str) -> str:
    """Such as `noise 10 dB` or `low-pass 1000 Hz`."""
    words = spaced(condition.replace("low_pass", "low-pass"))
    return words.replace("db", "dB").replace("hz", "Hz")


def spaced(column: str) -> str:
    return column.replace("_", " ")


def in_order(names: Iterable[str], order: Sequence[str]) -> list[str]:
    """Those that `order` lacks follow it, by the alphabet."""
    return sorted(
        names, key=lambda name: (order.index(name) if name in order else len(order), name)
    )


def tally(counts: Iterable[tuple[str, int]]) -> str:
    """Such as: no f0 (3 tokens); too short (1)."""
    return "; ".join(
        f"{reason} ({f'{size:,}' if place else count(size, 'token')})"
        for place, (reason, size) in enumerate(counts)
    )


def listed(parts: Iterable[str], joint: str = "and") -> str:
    *others, last = list(parts) or ["none"]
    return f"{', '.join(others)} {joint} {last}" if others else last
