"""Error, coverage and false passes of the weights on planted designs.

Arguments: the number of replications (100), the first seed (1000), and any designs' names.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1]))

from cuetrade.tables.cues import read_cue_table
from cuetrade.weighting.options import Options
from cuetrade.weighting.study import Subset
from cuetrade.weighting.tables import weights_table
from planted_designs import CUES, OVERLAPPING, SPANISH, in_context, settings, study, thai

DEFAULTS = settings()
DESIGNS = {
    "correlated": lambda seed: study(seed, OVERLAPPING, correlation=0.5, repeats=6),
    "unbalanced": lambda seed: study(seed, OVERLAPPING, voiced_share=0.17, repeats=6),
    "speakers with own contrasts": lambda seed: study(seed, slope_sd=0.3),
    # A group's weights are those of its rows alone: test_designs.py holds the two equal.
    "4 Spanish speakers": lambda seed: study(seed, SPANISH, speakers=4, repeats=4),
    "18 English speakers who prevoice": lambda seed: study(
        seed, speakers=18, repeats=2, prevoiced=0.17
    ),
    "words with effects": lambda seed: study(seed, word_sd=0.5),
    "vowel confounded": lambda seed: in_context(study(seed), "vowel", [6, 30, -250], 0.75),
    "place confounded": lambda seed: in_context(study(seed), "place", [-15, 0, 0], 0.75),
    "minimal pairs": lambda seed: in_context(study(seed), "vowel", [0, 30, 400], 0.5),
    "Thai": thai,
    "eight words": lambda seed: study(seed, words=8, word_sd=0.5, repeats=6),
}


def scores(planted, seed):
    """From the steps of `cuetrade.weigh`, without its notes."""
    subset = Subset.of("all", "all", read_cue_table(planted.table, DEFAULTS), Options(seed))
    weights = weights_table(subset).query("contrast == 'voiced vs voiceless'")
    for method, rows in weights.groupby("method", sort=False):
        rows, truth = rows.set_index("cue"), planted.weights(method)
        # The planted shares are of the three cues, so prevoicing's own share is set aside.
        rows, scale = rows.loc[CUES], rows.loc[CUES, "weight"].sum()
        errors = rows["weight"] / scale - truth
        covered = (rows["low"] / scale <= truth + 1e-9) & (truth <= rows["high"] / scale)
        yield {
            **{"method": method, "error": errors.abs().max(), "bias": errors.iloc[0]},
            **dict(zip(("VOT", "vowel", "F1"), 100 * covered, strict=True)),
            **{"covered": 100 * covered.mean(), "useless": 100 * rows["above_useless"].iloc[2]},
        }


def main(replications=100, first=1000, *names):
    for index, (name, design) in enumerate(DESIGNS.items()):
        if not names or name.startswith(names):
            seeds = int(first) + 1000 * index + np.arange(int(replications))
            table = pd.DataFrame(
                [row for seed in seeds.tolist() for row in scores(design(seed), seed)]
            )
            methods = table.groupby("method", sort=False)
            summary = methods.mean().assign(given=methods.size())
            print(name, np.round(summary, 3).to_string(), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
