"""How well the recognizers do, and when the articulatory features arrive."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.frontend import FRAME_S
from cuetrade.report.tables import Tables
from cuetrade.report.wording import (
    condition_label,
    count,
    estimate,
    feature_label,
    listed,
    number,
    p_value,
)

SIGNIFICANT = 0.05
FRAME_MS = round(1000 * FRAME_S)
_SYSTEMS = {
    "paper": "the rebuilt recognizer",
    "paper_literal": "its literal version",
    "paper_shipped": "its version with classifiers from other corpora",
    "fine_tracker": "its version without learned weights",
    "refined": "the refined recognizer",
    "pretrained": "the recognizer on a pretrained encoder",
}


def recognition_findings(tables: Tables) -> Iterator[str]:
    wer = tables["recognition/wer"]
    paper, best = wer[wer.system == "paper"], wer[wer.selected].iloc[0]
    baseline, last = paper.iloc[0], paper.iloc[-1]
    yield (
        "Ten Bosch and Scharenborg's recognizer, as rebuilt here, has a word error rate of "
        f"{error_rate(baseline)} on {count(best.words, 'test word')} before its weights are "
        f"trained, and of {error_rate(last)} after ({p_value(last.p)})."
    )
    if len(shipped := wer[wer.system == "paper_shipped"]):
        yield (
            "With classifiers from other corpora, as the paper's were, it goes from "
            f"{error_rate(shipped.iloc[0])} to {error_rate(shipped.iloc[-1])} "
            f"({p_value(shipped.p.iloc[-1])})."
        )
    untrained = ", untrained" * int(best.iteration == 0 and best.system != "fine_tracker")
    yield (
        f"The system that did best on other held-out speech is {_SYSTEMS[best.system]}"
        f"{untrained}, with {error_rate(best)}."
    )
    if best.system == "pretrained":
        yield "That encoder has learned from far more speech than the others."
    if best.oov_rate >= 1:
        yield (
            f"Note that {number(best.oov_rate)}% of the test words are not in the vocabulary, "
            "so that no system can get them right."
        )


def error_rate(row: pd.Series) -> str:
    return estimate(row.wer, row.wer_low, row.wer_high, "%")


def trading_findings(tables: Tables) -> Iterator[str]:
    """The condition is chosen by its error rate, so that no lucky gain is picked out."""
    rows = tables["trading/wer"].query("system == 'refined'").set_index(["weights", "condition"])
    hardest = rows.loc["clean"].wer.idxmax()
    yield (
        f"In the hardest listening condition, “{condition_label(hardest)}”, the refined recognizer "
        f"has a word error rate of {error_rate(rows.loc['clean', hardest])}, and of "
        f"{error_rate(rows.loc['adapted', hardest])} once it has learned its weights anew."
    )


def asynchrony_findings(tables: Tables) -> Iterator[str]:
    timing = tables["asynchrony/timing"].dropna(subset="lag_ms").sort_values("lag_ms")
    if timing.empty:
        yield "There are too few phones to time the articulatory features."
        return
    tests = tables["asynchrony/ks_tests"].query("test == 'onset_times'")
    timing = timing.merge(tests[["feature", "value", "p_adjusted"]])
    found = timing[(timing.lag_ms.abs() >= FRAME_MS) & (timing.p_adjusted < SIGNIFICANT)]
    if found.empty:
        yield (
            f"None of {len(timing)} articulatory values, such as nasal or voiced, clearly leads or "
            f"lags its phone by a whole {FRAME_MS} ms frame. The method pulls lags towards zero, "
            "so that does not show that they move together."
        )
        return
    lags = (
        f"{feature_label(row.feature)}: {row.value} at "
        f"{estimate(row.lag_ms, row.low, row.high, ' ms')}"
        for row in found.itertuples()
    )
    yield (
        f"Of the {len(timing)} articulatory values timed, these lead or lag their phone by "
        f"at least one {FRAME_MS} ms frame: {listed(lags)}."
    )
