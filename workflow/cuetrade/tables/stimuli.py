"""A user's table of her own stimuli, for the models to listen to."""

from pathlib import Path

import pandas as pd

from cuetrade.errors import CuetradeError
from cuetrade.settings.continua import two_words
from cuetrade.tables.cells import person_names
from cuetrade.tables.columns import find_column, refusal
from cuetrade.tables.numerals import numbers
from cuetrade.tables.reading import read_user_table

MAX_STIMULI = 5000
_OPTIONAL = ("burst_s", "vowel_ms", "f0_shift_st")


def read_stimulus_table(path: Path) -> pd.DataFrame:
    """By line: each sound's `path`, `words`, `speaker`, `condition` and numbers (or NaN)."""
    table = read_user_table(path, columns=["file", "pair", "vot_ms"])
    if not 0 < len(table) <= MAX_STIMULI:
        raise refusal(table, f"it lists {len(table):,} stimuli, and may have 1 to {MAX_STIMULI:,}")
    stimuli = pd.DataFrame(
        {
            "path": [path.parent / file.replace("\\", "/") for file in table["file"]],
            "words": table["pair"].map(two_words),
            "speaker": person_names(table, find_column(table, ("speaker", "talker"))),
            "condition": table["condition"].str.lower() if "condition" in table else "",
            **{name: numbers(table, name) for name in ("vot_ms", *_OPTIONAL) if name in table},
        }
    )
    stimuli = stimuli.assign(**{name: float("nan") for name in _OPTIONAL if name not in table})
    # Listeners' tables name a stimulus without its folder, and some disks ignore case.
    names = stimuli["path"].map(lambda file: file.stem.casefold())
    faults = {
        "there is no such file": ~stimuli["path"].map(Path.is_file),
        "an earlier row has a file of the same name": names.duplicated(),
        "its name has a comma or a bar, which Praat cannot play": names.str.contains("[,|]"),
        "pair must be two words, as in bee-pea": stimuli["words"].map(len) != 2,
        "vot_ms is empty": stimuli["vot_ms"].isna(),
        "burst_s and vowel_ms cannot be negative": (stimuli[["burst_s", "vowel_ms"]] < 0).any(
            axis=1
        ),
    }
    for fault, rows in faults.items():
        if rows.any():
            line = rows.idxmax()
            raise CuetradeError(f"{path}, line {line}, '{table.at[line, 'file']}': {fault}")
    return stimuli
