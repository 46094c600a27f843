"""Toscano and McMurray's claims about learning, on this corpus's cues."""

from collections.abc import Iterator

from cuetrade.report.claims.verdicts import FAILED, NOT_TESTED, UNCLEAR, Claim, verdict
from cuetrade.report.tables import Tables
from cuetrade.report.wording import cue_name, estimate, number

CLAIM = "Cue weights can be learned from the cues' distributions, without labels."
CLOSE = 0.1  # the largest difference between weights that count as the same


def claims(tables: Tables) -> Iterator[Claim]:
    run = tables["weighting/unlabelled"].query("by == 'all' and outcome != 'not tested'")
    if run.empty:
        found = "Too few tokens, or a design that gives no weights."
        yield Claim(CLAIM, found, NOT_TESTED)
        return
    lead = "In a run in which no step saw a label, the online learner"
    told = run[run.outcome == "found"]
    if told.empty:
        how = "found one category" if run.categories.max() < 2 else "divided the tokens another way"
        yield Claim(CLAIM, f"{lead} {how}.", FAILED)
        return
    labelled = tables["weighting/weights"].query("method == 'labelled'")
    both = labelled.merge(told, on=["contrast", "cue"], suffixes=("", "_unlabelled"))
    pairs, apart = run.contrast.nunique(), told.contrast.nunique()
    if apart < pairs:
        yield Claim(CLAIM, f"{lead} told {apart} of the {pairs} pairs apart.", UNCLEAR)
        return
    best, clusters = both.loc[both.weight.idxmax()], int(told.categories.iloc[0])
    gap = (both.weight - both.weight_unlabelled).abs().max()
    yield Claim(
        CLAIM,
        f"{lead} found {clusters} categories. For {best.contrast} it gave {cue_name(best.cue)} "
        f"{number(best.weight_unlabelled, 2)}, against "
        f"{estimate(best.weight, best.low, best.high, digits=2)} with labels.",
        verdict(held=gap <= CLOSE and clusters * (clusters - 1) == 2 * pairs, failed=False),
    )
