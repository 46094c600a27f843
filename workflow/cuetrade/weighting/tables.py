"""The tables of the `weighting` target."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from cuetrade.weighting.accuracy import accuracy_rows
from cuetrade.weighting.differences import difference_rows
from cuetrade.weighting.learners.learning import Row
from cuetrade.weighting.result_rows import (
    boundary_rows,
    curve_rows,
    statistic_rows,
    trading_rows,
    weight_rows,
)
from cuetrade.weighting.speakers import speaker_tables
from cuetrade.weighting.study import EVERYONE, Subset

_WEIGHT = (
    "method cue weight low high useless_level above_useless tokens resampled other_contrast "
    "contrast d_prime d_prime_low d_prime_high unadjusted_weight"
)
COLUMNS = {
    "weights": _WEIGHT,
    "subset_weights": f"by name {_WEIGHT} group",
    "differences": "by first second contrast method cue difference low high",
    "accuracy": "by name contrast cue accuracy without alone gain low high held_out",
    "unlabelled": "by name contrast cue weight tokens categories agreement outcome",
    "boundaries": "by name method along boundary low high agreement contrast group",
    "trading": (
        "method along cue cue_low cue_high shift low high ideal_shift ideal_low ideal_high contrast"
    ),
    "identification": "method cue level cue_value along along_value category probability contrast",
    "cue_statistics": "cue category tokens mean sd polarity",
    "trajectories": "trials quantity dimension median low high",
    "categories": "method dimension categories runs runs_with_two",
}
LISTENER_COLUMNS = {
    "listener_curves": "group responses category observed fitted",
    "listener_weights": (
        "group cue weight low high slope boundary boundary_low boundary_high listeners contrast"
    ),
    "individual_listeners": "group listener contrast cue weight low high slope responses",
    "listener_ranking": "group method rms low high rank",
}
_ADJUSTED = "weight low high useless_level d_prime d_prime_low d_prime_high"


def empty_tables() -> dict[str, pd.DataFrame]:
    layouts = COLUMNS | LISTENER_COLUMNS
    return {name: pd.DataFrame(columns=columns.split()) for name, columns in layouts.items()}


def weighting_tables(subsets: Sequence[Subset], pools: Sequence[Subset]) -> dict[str, pd.DataFrame]:
    """`subsets` starts with everyone. Speakers are pooled within each of `pools`."""
    everyone = subsets[0].analysis
    assert everyone
    sound = [(s, s.analysis) for s in subsets if s.analysis and not s.withheld]
    overall = [] if subsets[0].withheld else [r for r in everyone.results if r.estimate]
    rows: dict[str, Iterable[Row]] = {
        "differences": [
            (a.by, a.name, b.name, *row)
            for (a, first), (b, second) in combinations(sound, 2)
            if a.by == b.by
            for row in difference_rows(first, second)
        ],
        "accuracy": [(*s.key, *row) for s, analysis in sound for row in accuracy_rows(analysis)],
        "unlabelled": [(*s.key, *row) for s, _ in sound for row in s.unlabelled],
        "boundaries": [
            (*s.key, *row, "") for s, analysis in sound for row in boundary_rows(analysis)
        ],
        "trading": trading_rows(everyone, overall),
        "identification": curve_rows(everyone, overall),
        "cue_statistics": statistic_rows(everyone),
        "trajectories": everyone.history.trajectories,
        "categories": everyone.history.categories,
    }
    parts = defaultdict(list, {name: [_frame(name, own)] for name, own in rows.items()})
    for subset in subsets:
        name = "weights" if subset.key == EVERYONE else "subset_weights"
        parts[name].append(weights_table(subset).assign(by=subset.by, name=subset.name, group=""))
    for pool in pools:
        group = "" if pool.key == EVERYONE else pool.name
        if pool.analysis and not pool.withheld:
            for weights, places in speaker_tables(pool.analysis):
                parts["subset_weights"].append(weights.assign(group=group))
                parts["boundaries"].append(places.assign(group=group))
    return {name: _joined(name, parts[name]) for name in COLUMNS}


def weights_table(subset: Subset) -> pd.DataFrame:
    analysis = subset.analysis
    rows = (
        [row for result in analysis.results for row in weight_rows(analysis, result)]
        if analysis
        else []
    )
    table = _frame("weights", rows)
    if subset.withheld:
        return table.assign(**dict.fromkeys(_ADJUSTED.split(), np.nan), above_useless=False)
    return table


def _frame(name: str, rows: Iterable[Row]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=COLUMNS[name].split())


def _joined(name: str, parts: list[pd.DataFrame]) -> pd.DataFrame:
    filled = [part[COLUMNS[name].split()] for part in parts if len(part)]
    return pd.concat(filled, ignore_index=True) if filled else _frame(name, [])
