"""Ten Bosch and Scharenborg's claims about when features arrive.

The classifiers learn from labels that all change at the phone boundary, and the alignment follows
their estimates. So a lag of a frame or more is evidence, and the lack of one is not.
"""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.claims.verdicts import NOT_TESTABLE, NOT_TESTED, Claim, verdict
from cuetrade.report.findings.recognizer import FRAME_MS
from cuetrade.report.tables import Tables
from cuetrade.report.wording import estimate, listed, p_value

PAPER_MANNERS = ["plosive", "nasal", "fricative"]
PAPER_P = 0.01


def claims(tables: Tables) -> Iterator[Claim]:
    every_value = tables["asynchrony/timing"]
    timing = _manners(every_value)
    tests = _manners(tables["asynchrony/ks_tests"].query("test == 'onset_times'"))
    undecided = NOT_TESTED if timing.low.isna().any() else NOT_TESTABLE
    apart = (timing.lag_ms - every_value.lag_ms.median()).abs() >= FRAME_MS
    tested = (f"{value} {p_value(p)}" for value, p in tests.p_adjusted.items())
    yield Claim(
        "Plosive, nasal and fricative each differ from the average time course (p < 0.01).",
        f"By their onset times, with adjusted p-values: {listed(tested)}. {_named(apart)} a whole "
        f"{FRAME_MS} ms frame from the typical value. The paper's own test takes the points of a "
        "curve to be independent.",
        verdict(
            held=apart.all() and (tests.p_adjusted < PAPER_P).all(),
            failed=False,
            otherwise=undecided,
        ),
    )
    nasal, others = timing.loc["nasal"], timing.drop("nasal")
    lags = (f"{r.Index} {estimate(r.lag_ms, r.low, r.high, ' ms')}" for r in timing.itertuples())
    leads = (others.lag_ms - nasal.lag_ms >= FRAME_MS) & (nasal.high < others.low)
    trails = (nasal.lag_ms - others.lag_ms >= FRAME_MS) & (nasal.low > others.high)
    yield Claim(
        "Nasality is anticipated more than the other two.",
        f"From phone onset: {listed(lags)}. The method pulls every lag towards zero, and one "
        "within a frame is no finding.",
        verdict(held=leads.all(), failed=trails.any(), otherwise=undecided),
    )


def _named(chosen: pd.Series) -> str:
    return f"{listed(chosen.index[chosen]).capitalize()} {'are' if chosen.sum() > 1 else 'is'}"


def _manners(table: pd.DataFrame) -> pd.DataFrame:
    return table.query("feature == 'manner'").set_index("value").loc[PAPER_MANNERS]
