"""Which sounds were measured, and what their cues are like."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from cuetrade.cues.registry import CUES
from cuetrade.report.glossary import STATUSES
from cuetrade.report.measurements import Measurements
from cuetrade.report.wording import (
    capitalised,
    count,
    cue_name,
    in_order,
    listed,
    number,
    spaced,
    tally,
)

_LISTED_CATEGORIES, _LISTED_MEDIANS, _NAMED_PHONES = 4, 9, 16
_POSITIONS = {"initial": "at the start", "medial": "in the middle", "final": "at the end"}
_UNIT_DIGITS = {"ms": 0, "Hz": 0, "dB": 1}  # of one token's value


def sounds(measured: Measurements, settings: Mapping[str, Any]) -> str:
    """The categories that have tokens, and where in the word those are."""
    tokens, asked = measured.tokens, settings["categories"]
    phones = tokens.groupby("category").phone.unique()
    if isinstance(asked, str):
        text = f"the {asked}" + f" /{' '.join(phones.index)}/" * (len(phones) <= _NAMED_PHONES)
    else:
        listing = {each["name"]: each["phones"] for each in asked}
        parts = [
            f"{name} /{' '.join(in_order(phones[name], listing.get(name, ())))}/"
            for name in in_order(phones.index, list(listing))
        ]
        text = " against ".join(parts) if len(parts) == 2 else listed(parts)
    places = [words for name, words in _POSITIONS.items() if name in tokens.position.unique()]
    where = "anywhere in" if len(places) == len(_POSITIONS) else f"{listed(places, 'or')} of"
    vowels = f", with the vowels /{' '.join(settings['vowels'])}/" * bool(settings["vowels"])
    return f"{text}, {where} a word{vowels}"


def cue_findings(measured: Measurements) -> Iterator[str]:
    usable, size = len(measured.usable), len(measured.tokens)
    share = f"{usable:,} of " if usable < size else "all " * (size > 1)
    yield f"Cues were measured for {share}{count(size, measured.noun)}."
    if len(measured.categories) > _LISTED_CATEGORIES:
        yield f"They fall into {len(measured.categories)} categories."
    elif measured.cues:
        cue, medians = measured.cues[0], measured.medians
        yield f"Median {cue_name(cue)} is {_by_category(measured, medians[medians.by.isna()])}."
        if measured.carried_over:
            stops = count(measured.carried_over, "stop")
            yield f"That leaves out {stops} with voicing carried over."
    if warning := unequal_bands(measured):
        yield warning


def group_medians(measured: Measurements) -> Iterator[str]:
    """For each column that divides the study, the first cue in its levels, if those are few."""
    for by in measured.groups if measured.cues else ():
        cue, rows = measured.cues[0], measured.medians[measured.medians.by == by]
        if len(rows) > _LISTED_MEDIANS:
            continue
        lead = f"By {spaced(by)}, median {cue_name(cue)} is"
        medians = {name: _by_category(measured, own) for name, own in rows.groupby("name")}
        if by == "language":
            each = [f"{values} in {name}" for name, values in medians.items()]
        else:
            each = [f"{values} ({name})" for name, values in medians.items()]
        yield f"{lead} {listed(each) if len(measured.categories) == 1 else '; '.join(each)}."


def exclusions(measured: Measurements) -> str:
    """Why tokens are not usable, and how many."""
    lost = measured.statuses[~measured.statuses.usable]
    return tally(zip(lost.status.map(STATUSES), lost.tokens, strict=True))


def unequal_bands(measured: Measurements) -> str:
    tops_hz = measured.usable.get("band_top_hz", pd.Series()).dropna().unique()
    if len(tops_hz) < 2:
        return ""
    bands = listed(f"{top_hz / 1000:.3g}" for top_hz in sorted(tops_hz))
    return f"The recordings' bands end at {bands} kHz: compare spectra only within one of these."


def oddity(token: Mapping[str, Any]) -> str:
    """Why a row of `odd_tokens.csv` is shown."""
    match token.get("reason"):
        case "lowest" | "highest" as end:
            cue = token["cue"]
            digits = _UNIT_DIGITS.get(CUES[cue].unit, 2) if cue in CUES else 2
            value = _value(token[cue], cue, digits)
            return f"The {end} {cue_name(cue)} ({token['category']}): {value}."
        case "doubtful":
            return f"Confidence {number(token['confidence'], 2)}."
        case "excluded":
            return f"{capitalised(STATUSES[token['status']])}."
    return ""


def _by_category(measured: Measurements, rows: pd.DataFrame) -> str:
    cue, several = measured.cues[0], len(measured.categories) > 1
    return listed(
        _value(value, cue, measured.digits(cue)) + f" for {name}" * several
        for name, value in rows.set_index("category")[cue].dropna().items()
    )


def _value(value: float, cue: str, digits: int) -> str:
    return number(value, digits) + (f" {CUES[cue].unit}".rstrip() if cue in CUES else "")
