"""The covariates of a table of cues: each token's vowel, place, stress and speech rate."""

from collections.abc import Collection, Sequence

import pandas as pd

from cuetrade.phones.features import shipped_feature_table
from cuetrade.phones.ipa import is_voiced, is_vowel, manner, to_phone
from cuetrade.tables.cells import labels, text
from cuetrade.tables.columns import find_column, required_columns
from cuetrade.tables.numerals import numbers, share_of_numbers
from cuetrade.tables.rows import column_name

PHONE_NAMES = ("phone", "stop", "phoneme", "consonant")
RATE_NAMES = ("speech_rate_syl_per_s", "speech_rate", "speaking_rate", "rate")
FACTOR_NAMES = ("vowel", "place", "stress")
MAX_CODED_LEVELS = 25
MAX_RATE_CORRELATION = 0.6
_DURATIONS = ("vowel_ms", "duration_ms", "preceding_vowel_ms")


def context_columns(table: pd.DataFrame) -> list[str]:
    """Those that are no cues. A column `vowel` with many numbers holds the vowel's length."""

    def is_measured(name: str) -> bool:
        return table[name].nunique() > MAX_CODED_LEVELS and share_of_numbers(table, name) == 1

    return [*RATE_NAMES, *(n for n in FACTOR_NAMES if n in table and not is_measured(n))]


def read_covariates(
    table: pd.DataFrame, named: Sequence[str] | None, category: str, cues: Collection[str]
) -> pd.DataFrame:
    """Text for a factor, and floats for a slope. Without `named`, all that the table gives."""
    known = _usual(table, category, cues)
    covariates = {}
    for name in known if named is None else map(column_name, named):
        if name not in known:
            required_columns(table, [name], "weighting.covariates")
        covariates[name] = known[name] if name in known else _as_it_is(table, name)
    return pd.DataFrame(covariates, index=table.index)


def _usual(table: pd.DataFrame, category: str, cues: Collection[str]) -> dict[str, pd.Series]:
    known = _from_phones(table, category)
    for name in FACTOR_NAMES:
        if name in context_columns(table) and name != category and name not in cues:
            known[name] = labels(table, name)
    if (rate := find_column(table, RATE_NAMES)) and rate != category and rate not in cues:
        known["rate"] = _as_it_is(table, rate)
        if rate == RATE_NAMES[0] and _is_own_duration(table, known["rate"]):
            del known["rate"]
    return known


def _is_own_duration(table: pd.DataFrame, rate: pd.Series) -> bool:
    """In isolated words the measured rate is the token's own length, which is a cue."""
    if not pd.api.types.is_float_dtype(rate) or rate.nunique() < 2:
        return False
    durations = (numbers(table, name) for name in _DURATIONS if name in table)
    ranks = (own.rank() for own in durations if own.nunique() > 2)
    return any(own.corr(rate.rank()) < -MAX_RATE_CORRELATION for own in ranks)


def _as_it_is(table: pd.DataFrame, column: str) -> pd.Series:
    return numbers(table, column) if share_of_numbers(table, column) == 1 else labels(table, column)


def _from_phones(table: pd.DataFrame, category: str) -> dict[str, pd.Series]:
    phones = text(table, find_column(table, PHONE_NAMES))
    before, after = (
        text(table, find_column(table, [f"{side}_phone"])) for side in ("preceding", "following")
    )
    if phones.empty:
        return {}
    if _are_vowels(phones).mean() > 0.5:
        voicing = after.map({p: str(is_voiced(p)) if p else "" for p in after.unique()})
        places = {"preceding_place": _places(before), "following_place": _places(after)}
        return {**places, "following_voicing": voicing}
    known = {"vowel": after.where(_are_vowels(after), before.where(_are_vowels(before), ""))}
    places = _places(phones)
    # Where each category has one place, as in s against ʃ, place is the contrast itself.
    if places.groupby(labels(table, category)).nunique().max() > 1:
        known["place"] = places
    return known


def _are_vowels(phones: pd.Series) -> pd.Series:
    return phones.isin([phone for phone in phones.unique() if is_vowel(phone)])


def _places(phones: pd.Series) -> pd.Series:
    """Of consonants in IPA, which the stops of ARPAbet are too, in lower case."""
    symbols = {phone: to_phone(phone.lower()).symbol for phone in phones.unique()}
    rows = {phone: shipped_feature_table().row(s) for phone, s in symbols.items() if manner(s)}
    return phones.map({phone: (rows.get(phone) or {}).get("place", "") for phone in symbols})
