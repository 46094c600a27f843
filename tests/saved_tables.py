"""A run's tables, from a few columns each."""

import pandas as pd

from cuetrade.report.tables import Tables
from cuetrade.storage.results import write_table


def saved(folder, **tables):
    paths = [folder / f"{name.replace('_', '/', 1)}.csv" for name in tables]
    for path, columns in zip(paths, tables.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        write_table(path, pd.DataFrame(columns))
    return Tables(paths)
