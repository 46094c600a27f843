"""Ten Bosch and Scharenborg's claims about Baum-Welch, judged in their own condition.

Their classifiers came from another corpus, as those of the system `paper_shipped` do.
"""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.claims.verdicts import NOT_TESTABLE, NOT_TESTED, Claim, verdict
from cuetrade.report.findings.recognizer import SIGNIFICANT, error_rate
from cuetrade.report.tables import Tables
from cuetrade.report.wording import feature_label, listed, number, p_value

MAX_OVERLAP_PERCENT = 5  # beyond it, the classifiers do not count as coming from another corpus
CLEAR_LEAD = 1.05  # gains have no interval, so a ratio nearer to 1 than this is called unclear
MAX_FLOORED_SHARE = 0.25  # beyond it, gains say more about the variance floor than about speech
_FAVOURED = ["manner", "place"]


def training_claims(tables: Tables) -> Iterator[Claim]:
    wer = tables["recognition/wer"]
    shipped, own = (wer[wer.system == name] for name in ("paper_shipped", "paper"))
    last, overlap_percent = shipped.iloc[-1], shipped.overlap_percent.iloc[0]
    found = f"With classifiers from other corpora (paper_shipped): {_change(shipped)}."
    if overlap_percent:
        found += f" They learned from {number(overlap_percent)}% of these utterances."
    significant = last.p < SIGNIFICANT
    yield Claim(
        "With classifiers from another corpus, training only the variances lowers the word error "
        "rate (from 21.33% to 12.25%).",
        f"{found} With this study's classifiers (paper): {_change(own)}.",
        _if_tested(
            tables,
            verdict(
                held=significant and last.difference < 0, failed=significant and last.difference > 0
            ),
        ),
    )


def weight_claims(tables: Tables) -> Iterator[Claim]:
    weights = _trained(tables["recognition/feature_weights"])
    by_phone = _last(_trained(tables["recognition/phone_weights"]))
    # Variances that are exactly equal after training can only be on the floor.
    floored = (by_phone.variance == by_phone.variance.min()).mean()

    def judged(*, held: bool, failed: bool) -> str:
        testable = floored <= MAX_FLOORED_SHARE
        return _if_tested(tables, verdict(held=held, failed=failed) if testable else NOT_TESTABLE)

    by_feature = weights.pivot_table("weight", "iteration", "feature")
    margins = by_feature[_FAVOURED].min(axis=1) / by_feature.drop(columns=_FAVOURED).max(axis=1)
    ranked = (
        f"{feature_label(name)} ×{number(gain)}"
        for name, gain in by_feature.iloc[-1].nlargest(4).items()
    )
    yield Claim(
        "Manner and place gain the most weight.",
        f"In paper_shipped the largest gains are {listed(ranked)}, with "
        f"{number(100 * floored, 0)}% of the variances on the floor. A value that few phones have "
        "gains most, so a gain is no measure of relevance: removing a feature is."
        + _largest_loss(tables),
        judged(held=(margins > CLEAR_LEAD).all(), failed=(margins < 1 / CLEAR_LEAD).all()),
        ("feature_gains", "recognition/ablation", "feature_ablation"),
    )
    last = value_gains(tables)
    nil, silence = (last.weight[last.value == name] for name in ("nil", "silence"))
    others = last.weight[~last.value.isin(["nil", "silence"])].median()
    ends = dict.fromkeys(f"×{number(gain)}" for gain in (nil.min(), nil.max()))
    yield Claim(
        "The value nil, for a feature that does not apply, gains little weight.",
        f"It gains {' to '.join(ends)}, against a median of ×{number(others)} for the others.",
        judged(held=others / nil.max() > CLEAR_LEAD, failed=nil.min() / others > CLEAR_LEAD),
    )
    yield Claim(
        "The value silence gains little weight.",
        f"It gains ×{number(silence.median())}, and could not gain much: its mean is fixed at 0.5, "
        "far from any estimate in speech.",
        NOT_TESTABLE,
    )


def value_gains(tables: Tables) -> pd.DataFrame:
    """What the claims on the weights rest on: each value's gain after the last iteration."""
    return _last(_trained(tables["recognition/feature_weights"]))


def _largest_loss(tables: Tables) -> str:
    if not tables.has("recognition/ablation"):
        return ""
    worst = tables["recognition/ablation"].nlargest(1, "difference").iloc[0]
    if worst.difference <= 0:
        return " No feature's removal raises the word error rate."
    return (
        f" Removing {feature_label(worst.feature)} raises the word error rate most, by "
        f"{number(worst.difference)} points ({p_value(worst.p)}, unadjusted)."
    )


def _if_tested(tables: Tables, found: str) -> str:
    overlap_percent = tables["recognition/wer"].overlap_percent.max()
    return found if overlap_percent <= MAX_OVERLAP_PERCENT else NOT_TESTED


def _change(rows: pd.DataFrame) -> str:
    first, last = rows.iloc[0], rows.iloc[-1]
    return f"from {error_rate(first)} to {error_rate(last)} ({p_value(last.p)}, paired)"


def _trained(table: pd.DataFrame) -> pd.DataFrame:
    return table.query("system == 'paper_shipped' and iteration > 0")


def _last(table: pd.DataFrame) -> pd.DataFrame:
    return table[table.iteration == table.iteration.max()]
