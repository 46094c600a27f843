"""A user's table of listeners' responses, and that of the stimuli which they heard."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from urllib.parse import parse_qsl

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.settings.weighting import WeightingSettings
from cuetrade.tables.cells import labels, person_names
from cuetrade.tables.columns import find_column, refusal
from cuetrade.tables.numerals import numbers
from cuetrade.tables.reading import read_user_table
from cuetrade.tables.rows import column_name
from cuetrade.weighting.listening.panels import Responses
from cuetrade.weighting.notes import Note
from cuetrade.weighting.tokens import LabelledTokens

LISTENER_NAMES = ("listener", "subject", "participant", "subj")
VOICE_NAMES = ("speaker", "talker")
STIMULUS_NAMES = ("file", "stimulus", "recording", "id")
RESPONSE_STARTS = ("resp", "answer", "choice", "prop")
_THOUSANDS = r"[1-9]\d{0,2}\.\d{3}"


def read_listener_table(
    settings: WeightingSettings, tokens: LabelledTokens, groups: pd.DataFrame
) -> tuple[Responses, Note]:
    """The usable rows, and a note that counts them. Cues and groups are named as the tokens'."""
    assert settings.listeners
    table = read_user_table(settings.listeners, columns=[*filter(None, [settings.response])])
    described = _joined(table, settings.stimuli) if settings.stimuli else _with_fields(table)
    cues = [cue for cue in tokens.cues if cue in described]
    if not cues:
        problem = f"no column is named after one of the cues {', '.join(tokens.cues)}"
        raise refusal(described, f"{problem}; weighting.stimuli can name a table that has them")
    stimuli = pd.DataFrame({cue: numbers(described, cue) for cue in cues})
    if tokens.vot_is_lag and {"vot_ms", "lag_ms"} <= set(described):
        leads = stimuli["vot_ms"] < 0
        stimuli["vot_ms"] = stimuli["vot_ms"].mask(leads, numbers(described, "lag_ms"))
    choices, reading = _choices(table, settings.response, tokens.categories)
    by = next((name for name in groups if groups[name].nunique() > 1 and name in table), None)
    group = labels(table, by)
    used = stimuli.notna().all(axis=1) & (choices.sum(axis=1) > 0) & ((group != "") | (by is None))
    if not used.any():
        raise refusal(table, "no row has both a stimulus and a response")
    absent = [cue for cue in tokens.cues if cue not in cues]
    note = (
        f"Of the listeners' {len(table):,} rows, {(~used).sum():,} are left out for lack of a cue "
        f"or of a response among the categories. {reading}"
        + (f" Held halfway between the categories: {', '.join(absent)}." if absent else "")
        + (f" Each {by} is compared with the models of the same {by}." if by else "")
    )
    listeners = person_names(table, find_column(table, LISTENER_NAMES))
    voices = person_names(described, find_column(described, VOICE_NAMES))
    parts = (part[used] for part in (stimuli, choices, listeners, voices, group))
    return Responses(*parts), Note("info", note)


def _with_fields(table: pd.DataFrame) -> pd.DataFrame:
    """In results of the continua's Praat experiment, each `stimulus` ends with its own cues."""
    if "stimulus" not in table:
        return table
    fields = [dict(parse_qsl(cell.rpartition("|")[2])) for cell in table["stimulus"]]
    columns = pd.DataFrame(fields, table.index, dtype=str).fillna("")
    return table.assign(**{name: columns[name] for name in columns if name not in table})


def _joined(responses: pd.DataFrame, path: Path) -> pd.DataFrame:
    """For each response, its stimulus's row, found by a file name without folder or extension."""
    stimuli = read_user_table(path)
    names = [_stimulus_names(table) for table in (responses, stimuli)]
    if len(twice := names[1][names[1].duplicated()]):
        raise refusal(stimuli, f"line {twice.index[0]} has the stimulus '{twice.iloc[0]}' again")
    if not names[0].isin(names[1]).any():
        raise refusal(stimuli, f"none of the listeners' stimuli, such as '{names[0].iloc[0]}'")
    joined = stimuli.set_axis(names[1]).reindex(names[0]).fillna("").set_axis(responses.index)
    joined.attrs = stimuli.attrs
    return joined


def _stimulus_names(table: pd.DataFrame) -> pd.Series:
    if table.empty:
        raise refusal(table, "the table has no rows below its header")
    if not (column := find_column(table, STIMULUS_NAMES)):
        raise refusal(table, f"no column names the stimulus: {', '.join(STIMULUS_NAMES)}")
    names = labels(table, column).str.partition("|")[0]  # Praat adds the buttons' texts
    bare = names.str.replace(r"\.[a-z][a-z0-9]{1,3}$", "", regex=True)
    return bare.map({name: PureWindowsPath(name).name for name in bare.unique()})


def _choices(
    table: pd.DataFrame, response: str | None, categories: Sequence[str]
) -> tuple[pd.DataFrame, str]:
    """A column for each category, and a sentence on how they were read."""
    if not response and all(column_name(name) in table for name in categories):
        counts = pd.DataFrame({name: numbers(table, column_name(name)) for name in categories})
        if (counts < 0).any(axis=None):
            raise refusal(table, "a category's column counts responses, and cannot be negative")
        cells = table[list(map(column_name, categories))].stack()
        pointed = cells[cells.str.contains(r"\d\.\d")]
        if len(pointed) and pointed.str.fullmatch(_THOUSANDS).all():
            line, name = pointed.index[0]
            problem = f"'{pointed.iloc[0]}' may have decimals or thousands: write it plainly"
            raise CuetradeError(f"{table.attrs['path']}, line {line}: {name} {problem}")
        return counts.fillna(0), "Each category's column counts its responses."
    column = column_name(response) if response else _response_column(table)
    cells = labels(table, column)
    choices = pd.DataFrame({name: (cells == name) * 1.0 for name in categories})
    if len(categories) == 2 and not choices.any().all():
        second = _second_category(table, column, categories)
        choices = pd.DataFrame({categories[0]: 1 - second, categories[1]: second}).fillna(0)
    elif len(categories) == 2:  # names, perhaps among shares and other categories' names
        shares = pd.to_numeric(cells, errors="coerce").where(lambda share: share.between(0, 1))
        choices = choices.mask(shares.notna() & (choices.sum(axis=1) == 0), axis=0).fillna(
            {categories[0]: 1 - shares, categories[1]: shares}
        )
    elif not choices.any(axis=None):
        raise refusal(table, f"{column} names none of the categories {', '.join(categories)}")
    share = f", or the share of '{categories[1]}'" if len(categories) == 2 else ""
    return choices, f"The column {column} is read as a category's name{share}."


def _response_column(table: pd.DataFrame) -> str:
    if "response" in table:
        return "response"
    found = [name for name in table if name.startswith(RESPONSE_STARTS)]
    if len(found) != 1:
        raise refusal(table, "set weighting.response to the column that holds the responses")
    return str(found[0])


def _second_category(table: pd.DataFrame, column: str, categories: Sequence[str]) -> pd.Series:
    """A category's name, true or false, or a proportion, as the share of the second category."""
    words = {"false": "0", "true": "1", categories[0]: "0", categories[1]: "1"}
    cells = labels(table, column).map(lambda cell: words.get(cell, cell))
    advice = (
        f"a response is '{categories[0]}', '{categories[1]}', "
        f"or the share of '{categories[1]}' from 0 to 1"
    )
    try:
        shares = numbers(table.assign(**{column: cells}), column)
    except CuetradeError as error:
        raise CuetradeError(f"{error}; {advice}") from None
    if (wrong := shares[(shares < 0) | (shares > 1)]).size:
        where = f"{table.attrs['path']}, line {wrong.index[0]}"
        raise CuetradeError(f"{where}: {column} is {wrong.iloc[0]:g}; {advice}")
    return shares
