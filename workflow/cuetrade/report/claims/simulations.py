"""Toscano and McMurray's claims about their simulations, under both readings of their learning."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.claims.verdicts import (
    CALIBRATED,
    NOT_TESTED,
    UNCLEAR,
    Claim,
    below,
    unanimous,
    verdict,
)
from cuetrade.report.tables import Tables
from cuetrade.report.wording import estimate, listed

LOWEST_NEAR_MS, HIGHEST_NEAR_MS = 4, 7  # the paper's "about 5"
NEGLIGIBLE_MS = 1
_WINNER = "where only the winner learns"
_CONTROLS = ("simulations/controls", "simulation_controls", "simulations/boundary_shifts")


def claims(tables: Tables) -> Iterator[Claim]:
    shifts = tables["simulations/boundary_shifts"].set_index(["model", "condition"])

    def readings(model: str, condition: str) -> tuple[pd.Series, pd.Series]:
        return shifts.loc[model, condition], shifts.loc[f"{model}_winner", condition]

    calibrated, winner = readings("cue_weighting", "two_cues")
    near_paper = calibrated.high >= LOWEST_NEAR_MS and calibrated.low <= HIGHEST_NEAR_MS
    yield Claim(
        "In the cue-weighting model, vowel length moves the VOT boundary by about 5 ms.",
        f"{_shift(calibrated)}, with learning rates chosen to reach the paper's figure. "
        f"With no rate fitted, {_WINNER}: {_shift(winner)}.",
        CALIBRATED if near_paper else UNCLEAR,
    )
    yield from _controls(tables["simulations/controls"], winner)
    full = readings("multidimensional", "two_cues")
    yield Claim(
        "The multidimensional model shows no such shift.",
        f"{_shift(full[0])} at the calibrated rates, and {_shift(full[1])} {_WINNER}.",
        unanimous(
            verdict(held=max(-row.low, row.high) < NEGLIGIBLE_MS, failed=row.low > NEGLIGIBLE_MS)
            for row in full
        ),
    )
    covaried, constant = (readings("cue_weighting", f"f1_{n}") for n in ("covaried", "constant"))
    yield Claim(
        "The shift is smaller when F1 covaries with VOT.",
        f"{_shift(covaried[0])} against {_shift(constant[0])} at the calibrated rates, and "
        f"{_shift(covaried[1])} against {_shift(constant[1])} {_WINNER}.",
        unanimous(map(below, covaried, constant)),
    )
    yield Claim(
        "The cue-weighting model fits the paper's listeners better (RMS 0.141 against 0.183).",
        "The paper shows its listeners' responses only in a figure.",
        NOT_TESTED,
    )


def _controls(controls: pd.DataFrame, winner: pd.Series) -> Iterator[Claim]:
    rows = controls.groupby(["model", "control"])
    true = rows.get_group(("cue_weighting", "true_parameters")).iloc[0]
    blank = rows.get_group(("cue_weighting_winner", "uninformative_vowel")).iloc[0]
    yield Claim(
        "Gaussians that avoid overlap give a larger shift than the cues warrant (footnote 1).",
        f"{_shift(winner)} {_WINNER}, against {_shift(true)} with the true parameters. "
        f"When vowel length carries no information, it is {_shift(blank)}.",
        verdict(held=winner.low > true.shift_ms, failed=winner.high < true.shift_ms),
        _CONTROLS,
    )
    lengths = rows.get_group(("cue_weighting_winner", "training_length")).dropna(subset="shift_ms")
    steps = (f"{_shift(row)} after {row.trials:,.0f}" for _, row in lengths.iterrows())
    last = lengths.tail(2)
    settled = len(last) == 2 and last.shift_ms.max() - last.shift_ms.min() < NEGLIGIBLE_MS
    yield Claim(
        "The shift is there in models that have settled.",
        f"{listed(steps)} trials, {_WINNER}. At the calibrated rates it goes on falling, "
        "which says nothing against the paper, whose rates are unknown.",
        verdict(held=settled and (last.low > NEGLIGIBLE_MS).all(), failed=False),
        _CONTROLS,
    )


def _shift(row: pd.Series) -> str:
    return estimate(row.shift_ms, row.low, row.high, " ms")
