"""From a table of cues to the tables of the `weighting` target."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.progress import NOTICE, logger
from cuetrade.settings.study import load_study
from cuetrade.settings.weighting import WeightingSettings
from cuetrade.tables.cues import read_cue_table, read_measured
from cuetrade.tables.listeners import read_listener_table
from cuetrade.tables.rows import column_name
from cuetrade.weighting.caveats import notes_on
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.listening.listeners import listener_tables
from cuetrade.weighting.notes import Note
from cuetrade.weighting.options import Options
from cuetrade.weighting.steps import Step
from cuetrade.weighting.study import EVERYONE, Subset, fit_subsets, group_subsets, speaker_pools
from cuetrade.weighting.tables import empty_tables, weighting_tables, weights_table
from cuetrade.weighting.tokens import CueTable

Tables = dict[str, pd.DataFrame]


def weigh(table: pd.DataFrame | Path | str, *, seed: int = 1, **keys: Any) -> pd.DataFrame:
    """How much each cue counts, as in `weighting/weights.csv`.

    Parameters
    ----------
    table
        One row for each token, with its category and its cues in any units: a data frame, such
        as `cuetrade.measure` returns, or the path of a CSV or Excel file.
    seed
        Of the learners' starts and the resamples.
    **keys
        Keys of the config's `weighting` section, such as `cues` or `categories`.

    Returns
    -------
    One row for each contrast, method and cue: the `weight`, a share of 1, and `d_prime`, each
    with its 95% interval. With `groups`, each level's rows follow, and the columns `by` and
    `name` say whose they are: both are `all` for all tokens. Notes on how to read the weights go
    to the logger `cuetrade`.

    Examples
    --------
    >>> weights = cuetrade.weigh("tokens.csv", cues=["vot_ms", "vowel_ms"])  # doctest: +SKIP
    """
    settings = load_study({"weighting": keys}).weighting
    cues = read_cue_table(table, settings)
    everyone = _everyone(cues, settings, seed)
    _require_weights(everyone, table)
    groups = group_subsets(cues, everyone.selection.options) if settings.groups else []
    subsets = [everyone, *groups]
    _log([*cues.notes, *notes_on(subsets)], cues)
    if not settings.groups:
        return weights_table(everyone)
    parts = [weights_table(s).assign(by=s.by, name=s.name) for s in subsets if s.analysis]
    return pd.concat(parts, ignore_index=True)


def weigh_own_table(
    table: pd.DataFrame | Path | str, settings: WeightingSettings, seed: int, threads: int = 1
) -> Tables:
    """The tables for a user's own cues. It is an error if they give no weights."""
    Step.READING.begin()
    cues = read_cue_table(table, settings)
    Step.CHOOSING.begin()
    everyone = _everyone(cues, settings, seed)
    _require_weights(everyone, table)
    return _tables(cues, everyone, settings, threads)


def weigh_measured(
    path: Path | str, settings: WeightingSettings, order: Sequence[str], seed: int, threads: int = 1
) -> Tables:
    """The tables for `tokens.csv`. Without weights the pipeline goes on, and a note says why."""
    Step.READING.begin()
    cues = read_measured(path, settings, order)
    Step.CHOOSING.begin()
    return _tables(cues, _everyone(cues, settings, seed), settings, threads)


def models_of_measured(
    path: Path | str, keys: Mapping[str, Any], order: Sequence[str], seed: int
) -> Subset:
    """The same models of all of `tokens.csv`, for other stimuli. `keys` are of the config."""
    settings = load_study({"weighting": keys}).weighting
    return _everyone(read_measured(path, settings, order), settings, seed)


def _everyone(table: CueTable, settings: WeightingSettings, seed: int) -> Subset:
    signs = {column_name(cue): sign for cue, sign in settings.polarity.items()}
    if unknown := signs.keys() - set(table.cues):
        raise CuetradeError(
            f"weighting.polarity: {min(unknown)} is none of {', '.join(table.cues)}"
        )
    options = Options(
        seed=seed,
        preset=settings.preset,
        polarity=signs,
        normalise=settings.normalise,
        keep_outliers=settings.keep_outliers,
        resamples=settings.resamples,
        adds_prevoicing=not settings.cues or "prevoiced" in settings.cues,
        splits_categories=not settings.categories,
    )
    return Subset.of(*EVERYONE, table, options)


def _require_weights(everyone: Subset, source: pd.DataFrame | Path | str) -> None:
    if not everyone.analysis:
        name = "the table" if isinstance(source, pd.DataFrame) else source
        raise CuetradeError(f"{name}: {everyone.reason}")


def _tables(table: CueTable, everyone: Subset, settings: WeightingSettings, threads: int) -> Tables:
    counts = everyone.selection.counts()
    if not everyone.analysis:
        tables = empty_tables()
        notes = [Note("no_weights", f"There are no cue weights. {everyone.reason}")]
    else:
        tokens = everyone.analysis.tokens
        # Read before anything is fitted, so that a mistake in it costs no time.
        listeners = settings.listeners and read_listener_table(settings, tokens, table.groups)
        subsets = [everyone, *group_subsets(table, everyone.selection.options)]
        fit_subsets(subsets, threads)
        Step.TABULATING.begin()
        tables = weighting_tables(subsets, speaker_pools(table, subsets))
        notes = [*table.notes, _note_on_size(everyone.selection), *notes_on(subsets)]
        if listeners:
            responses, note_on_reading = listeners
            of_listeners, notes_on_fits = listener_tables(responses, subsets)
            tables |= of_listeners
            notes += [note_on_reading, *notes_on_fits]
    _log(notes, table)
    return tables | {"counts": counts, "notes": pd.DataFrame(notes, columns=Note._fields)}


def _note_on_size(selection: Selection) -> Note:
    used, units = selection.used, []
    for unit in ("speaker", "word"):
        if count := len(set(selection.rows.loc[used, unit].unique()) - {""}):
            units.append(f"{count:,} {unit}{'s' if count > 1 else ''}")
    source = f", from {' and '.join(units)}" if units else ""
    return Note("info", f"{used.sum():,} of the {len(used):,} rows are used{source}.")


def _log(notes: list[Note], table: CueTable) -> None:
    """What was recognised in the table stands out, since a wrong guess spoils all the rest."""
    for note in notes:
        level = NOTICE if note in table.notes else logging.INFO
        logger.log(level if note.severity == "info" else logging.WARNING, note.note)
