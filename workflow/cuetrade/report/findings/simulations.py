"""What Toscano and McMurray's simulations give."""

from collections.abc import Iterator

from cuetrade.report.tables import Tables
from cuetrade.report.wording import estimate


def simulation_findings(tables: Tables) -> Iterator[str]:
    shifts = tables["simulations/boundary_shifts"].query("condition == 'two_cues'")
    calibrated, winner = (
        estimate(row.shift_ms, row.low, row.high, " ms")
        for row in shifts.set_index("model")
        .loc[["cue_weighting", "cue_weighting_winner"]]
        .itertuples()
    )
    yield (
        "In simulations, which use none of this study's data, a longer vowel moves the VOT "
        f"boundary by {calibrated} with learning rates tuned to Toscano and McMurray's result, "
        f"and by {winner} in a version with nothing tuned."
    )
