"""Which stimuli were made, and what the models made of them."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.tables import Tables
from cuetrade.report.wording import count, estimate, listed

_SHOWN = {
    "online": "the online learner",
    "multidimensional": "the multidimensional learner",
    "paper": "the rebuilt recognizer",
    "refined": "the refined recognizer",
    "pretrained": "the pretrained recognizer",
}
_IN_PEOPLE = {
    "vowel_ms": "A longer vowel raises people's VOT boundary.",
    "f0_shift_st": "A higher onset f0 lowers people's VOT boundary.",
}


def stimulus_findings(tables: Tables) -> Iterator[str]:
    if not tables.has("continua/stimuli"):
        yield "No stimuli could be made."
        return
    stimuli = count(len(tables["continua/stimuli"]), "stimulus", "stimuli")
    pairs = count(len(tables["continua/pairs"]), "pair")
    yield f"The continua have {stimuli}, from {pairs} of words."
    yield "To play them to people, open continua/experiment.MFC in Praat."


def continua_findings(tables: Tables) -> Iterator[str]:
    if not tables.has("continua/stimuli"):
        yield tables["continua/notes"]["note"].iloc[0]
        return
    pairs, shifts = tables["continua/pairs"], tables["continua/shifts"].dropna(subset="shift_ms")
    yield "The models chose between two words, in stimuli with steps of VOT."
    if pairs["trained_on"].eq(True).any():
        yield "The recognizers were trained on some or all of their speakers."
    shown = shifts[shifts["listener"].isin(list(_SHOWN))]
    for cue, rows in (shown if len(shown) else shifts).groupby("cue", sort=False):
        yield _IN_PEOPLE[cue]
        yield from _shifts(rows.assign(listener=rows["listener"].replace(_SHOWN)))


def _shifts(rows: pd.DataFrame) -> Iterator[str]:
    """A shift is a finding only if it has an interval, and that excludes zero."""
    is_clear, is_untested = (rows.low > 0) | (rows.high < 0), rows.low.isna()
    if is_clear.any():
        sizes = (
            f"that of {row.listener} by {estimate(row.shift_ms, row.low, row.high, ' ms')}"
            for row in rows[is_clear].itertuples()
        )
        yield f"It moves {listed(sizes)}."
    if len(unclear := rows.listener[~is_clear & ~is_untested]):
        yield f"It does not clearly move that of {listed(unclear, 'or')}."
    if is_untested.any():
        untested = listed(rows.listener[is_untested], "or")
        yield f"It takes more pairs with a boundary to say whether it moves that of {untested}."
