"""A table of cues, measured here or by the user, as the weighting's record of it."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cuetrade.cues.registry import CUES, default_cues, normalised_by_speaker
from cuetrade.cues.status import CARRIED_OVER, MEASURED, USABLE
from cuetrade.errors import CuetradeError
from cuetrade.settings.weighting import WeightingSettings
from cuetrade.storage.results import read_table
from cuetrade.tables import cue_columns
from cuetrade.tables.cells import labels, person_names, text
from cuetrade.tables.columns import find_column, refusal, required_columns, spellings
from cuetrade.tables.contexts import PHONE_NAMES, context_columns, read_covariates
from cuetrade.tables.doubts import require_case_free_categories, speakers_alike
from cuetrade.tables.groups import notes_on_groups, read_groups
from cuetrade.tables.large import is_large, read_large_table
from cuetrade.tables.numerals import numbers
from cuetrade.tables.reading import read_user_table
from cuetrade.tables.rows import column_name
from cuetrade.weighting.choosing.voicing import PREVOICED, find_vot
from cuetrade.weighting.notes import Note
from cuetrade.weighting.tokens import MAX_CATEGORIES, MAX_CUES, CueTable

_VOICE_CUE = re.compile(r".*(f0|pitch).*|(.*_)?f[1-4](_.*)?")  # under a user's own names


def read_measured(
    path: Path | str, settings: WeightingSettings, order: Sequence[str] = ()
) -> CueTable:
    """The pipeline's own `tokens.csv`, whose config gives the categories in this `order`."""
    table = read_table(path, text=("category", "status", *settings.groups))
    table = table.rename(columns=column_name)
    table.attrs["path"] = str(path)
    listed = settings.categories or ([] if settings.category else order)
    return _cue_table(table, settings, [name.casefold() for name in listed], measured=True)


def read_cue_table(source: pd.DataFrame | Path | str, settings: WeightingSettings) -> CueTable:
    """A user's own table, perhaps an edited `tokens.csv`, with a note on what was recognised."""
    table = _opened(source, settings)
    if table.empty:
        raise refusal(table, "the table has no rows below its header")
    ours = "status" in table and not CUES.keys().isdisjoint(table)
    measured = ours and bool(labels(table, "status").isin(USABLE).any())
    category = cue_columns.roles_of(table, settings).category
    found = cue_columns.levels(table, category)
    shown = ", ".join(f"'{level}'" for level in found[:20]) or "none"
    if missing := [name for name in settings.categories if name.casefold() not in found]:
        raise refusal(table, f"{category} has no category '{missing[0]}', only {shown}")
    if len(found) < 2:
        raise refusal(
            table, f"a weight needs two categories, and the column {category} has {shown}"
        )
    return _cue_table(table, settings, [name.casefold() for name in settings.categories], measured)


def _opened(source: pd.DataFrame | Path | str, settings: WeightingSettings) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        table = source.rename(columns=lambda name: column_name(str(name))).reset_index(drop=True)
        table.attrs["path"] = "the table"
        if table.columns.has_duplicates:
            raise refusal(table, "more than one column has the same name")
        return table
    named = [*filter(None, (settings.category, settings.speaker)), *settings.groups]
    wanted = [*named, *(cue for cue in settings.cues if cue != PREVOICED)]
    if not is_large(source):
        return read_user_table(source, columns=wanted)
    names = spellings([*cue_columns.ROLE_NAMES, *map(column_name, named)])
    return read_large_table(source, columns=wanted, text=names)


def _cue_table(
    table: pd.DataFrame, settings: WeightingSettings, categories: list[str], measured: bool
) -> CueTable:
    roles = cue_columns.roles_of(table, settings)
    groups = read_groups(table, settings.groups)
    cues, notes = _cue_names(table, settings, roles, measured, groups)
    values = pd.DataFrame({cue: numbers(table, cue) for cue in cues}, index=table.index, copy=False)
    require_case_free_categories(table, roles.category, values)
    rows = pd.DataFrame(
        {
            "category": labels(table, roles.category),
            "speaker": person_names(table, roles.speaker),
            "word": labels(table, roles.word),
            "phone": text(table, find_column(table, PHONE_NAMES)),
            **_measurement(table, measured),
        }
    )
    categories = categories or _in_order(rows["category"], values)
    if len(categories) > MAX_CATEGORIES:
        limit = f"name at most {MAX_CATEGORIES} in weighting.categories"
        raise CuetradeError(
            f"{table.attrs['path']}: {roles.category} has {len(categories)} values; {limit}"
        )
    if not measured:
        notes.append(_note_on_columns(cues, roles))
    notes += [*speakers_alike(rows["speaker"]), *notes_on_groups(groups)]
    unknown = [cue for cue in cues if cue not in CUES and _VOICE_CUE.fullmatch(cue)]
    covariates = read_covariates(table, settings.covariates, roles.category, cues)
    voice_cues = [*normalised_by_speaker(cues), *unknown]
    return CueTable(values, rows, categories, groups, covariates, voice_cues, notes)


def _cue_names(
    table: pd.DataFrame,
    settings: WeightingSettings,
    roles: cue_columns.Roles,
    measured: bool,
    groups: pd.DataFrame,
) -> tuple[list[str], list[Note]]:
    """Those that the config names, or else the pipeline's own, or else all measurements."""
    named = [cue for cue in settings.cues if cue != PREVOICED or cue in table]
    cues = required_columns(
        table, named or (default_cues(table) if measured else []), "weighting.cues"
    )
    notes: list[Note] = []
    if not cues and len(table):
        taken = {*roles, *groups, *context_columns(table)}
        taken |= {*map(column_name, settings.covariates or ()), *["lag_ms"] * bool(find_vot(table))}
        cues, notes = cue_columns.measurements(table, taken, roles.speaker)
    if len(cues) > MAX_CUES:
        raise refusal(table, f"{len(cues)} cues; name at most {MAX_CUES} in weighting.cues")
    return cues, notes


def _note_on_columns(cues: list[str], roles: cue_columns.Roles) -> Note:
    """A role is worth naming only if its column has another name."""
    listed = " and ".join(filter(None, (", ".join(cues[:-1]), cues[-1])))
    named = {role: name for role, name in roles._asdict().items() if name not in (None, role)}
    others = "".join(f" The {role} is in {name}." for role, name in named.items())
    return Note("info", f"The {'cues are' if len(cues) > 1 else 'cue is'} {listed}.{others}")


def _measurement(table: pd.DataFrame, measured: bool) -> dict[str, pd.Series | str]:
    """What the table says of how its stops were measured."""
    known: dict[str, pd.Series | str] = {"unusable": ""}
    if "lag_ms" in table:
        known["lag_ms"] = numbers(table, "lag_ms")
    elif {"burst_s", "vowel_onset_s"} <= set(table):
        known["lag_ms"] = 1000 * (numbers(table, "vowel_onset_s") - numbers(table, "burst_s"))
    if measured:
        status = labels(table, "status").replace("", MEASURED).astype(object)
        known["unusable"] = ("status " + status).mask(status.isin(USABLE), "")
        # Accepting such a token in review changes its status, but not its closure.
        automatic = labels(table, find_column(table, ["auto_status"]))
        known["carried_over"] = (status == CARRIED_OVER) | (automatic == CARRIED_OVER)
    return known


def _in_order(category: pd.Series, cues: pd.DataFrame) -> list[str]:
    """Two categories so that VOT, or else the best cue, rises; more by the alphabet."""
    levels = sorted(set(category.unique()) - {""})
    if len(levels) != 2:
        return levels
    vot = find_vot(cues)
    first, second = category == levels[0], category == levels[1]
    rises = [
        (values[second].mean() - values[first].mean()) / (values.std() or np.nan)
        for _, values in (cues[[vot]] if vot and cues[vot].notna().any() else cues).items()
    ]
    return levels if max(np.nan_to_num(rises), key=abs, default=0) >= 0 else levels[::-1]
