"""Which cue counts most, and how sure that is."""

from collections.abc import Iterator

import pandas as pd

from cuetrade.report.exhibits import Finding
from cuetrade.report.glossary import METHODS
from cuetrade.report.tables import Tables
from cuetrade.report.wording import MAX_CONTRASTS, capitalised, cue_names, estimate, listed, number

MAX_SPELLED_OUT = 6  # more results are summed up, and left to their table
_MAX_FOLLOWERS = 4
_AGREEING = (
    "Another way of weighing also puts",
    "Two other ways of weighing also put",
    "Three other ways of weighing also put",
)


def labelled(weights: pd.DataFrame) -> pd.DataFrame:
    return weights[weights.method == "labelled"].dropna(subset="weight")


def by_method(rows: pd.DataFrame) -> pd.DataFrame:
    """Within each contrast, in the order in which the page explains the methods."""
    ranks = rows.contrast.factorize()[0] * len(METHODS) + rows.method.map(list(METHODS).index)
    return rows.loc[ranks.sort_values(kind="stable").index]


def leaders(rows: pd.DataFrame, by: tuple[str, ...] = ("contrast",)) -> pd.DataFrame:
    return rows.loc[rows.groupby(list(by), sort=False).weight.idxmax()]


def leading_cues(rows: pd.DataFrame) -> Iterator[str]:
    """A sentence for each contrast of one method's weights, or one for them all."""
    names, first = cue_names(rows.cue.unique()), leaders(rows)
    if len(first) > MAX_CONTRASTS:
        led = listed(f"{names[cue]} in {size}" for cue, size in first.cue.value_counts().items())
        yield f"Of the {len(first)} pairs of categories, the cue that counts most is {led}."
        return
    for row in first.itertuples():
        cue, use = capitalised(names[row.cue]), task(row.contrast)
        if len(names) == 1:
            yield f"{cue} is the only cue for {use}, so it has all of the weight."
        elif not rows.above_useless[rows.contrast == row.contrast].any():
            yield f"No cue is clearly of use in {use}."
        else:
            yield f"{cue} counts most in {use}, with a weight of {weight_of(row)}."


def usual_leader(cues: pd.Series, names: dict[str, str]) -> str:
    """For too many comparisons to spell out, from the leading cue of each."""
    first, *others = (names[cue] for cue in cues.value_counts().index)
    return (
        f"most often {first}, and otherwise {listed(others, 'or')}" if others else f"always {first}"
    )


def gist(tables: Tables) -> Iterator[str]:
    """The leading cues, each with any doubt about its lead."""
    rows = labelled(tables["weighting/weights"])
    if rows.contrast.nunique() > MAX_CONTRASTS:
        yield from leading_cues(rows)
        return
    for _, own in rows.groupby("contrast", sort=False):
        ranked = own.sort_values("weight", ascending=False)
        yield from leading_cues(ranked)
        if ranked.above_useless.any() and (doubt := _uncertainty(ranked, cue_names(own.cue))):
            yield doubt


def contrast_findings(tables: Tables) -> Iterator[Finding]:
    """For each contrast: which cue counts most, and how sure that is."""
    rows = labelled(tables["weighting/weights"])
    evidence = ("weighting/weights", "cue_weights")
    if rows.contrast.nunique() > MAX_CONTRASTS:
        yield Finding(" ".join(leading_cues(rows)), ("leading_cues", *evidence))
        return
    names = cue_names(tables["weighting/weights"].cue.unique())
    for contrast, own in rows.groupby("contrast", sort=False):
        ranked = own.sort_values("weight", ascending=False)
        sentences = [*leading_cues(ranked)]
        if len(ranked) > 1 and ranked.above_useless.any():
            sentences += _followers(ranked, names)
            sentences += _other_methods(tables["weighting/weights"], ranked.iloc[0], names)
        sentences += _accuracy(tables, str(contrast), ranked.cue.iloc[0], names)
        yield Finding(" ".join(sentences), (*evidence, "weighting/accuracy"))


def weight_of(row: pd.Series) -> str:
    return estimate(row.weight, row.low, row.high, digits=2)


def task(contrast: str) -> str:
    return f"telling {contrast.replace(' vs ', ' from ', 1)}"


def _followers(ranked: pd.DataFrame, names: dict[str, str]) -> Iterator[str]:
    first, others = ranked.iloc[0], ranked.iloc[1:]
    shown = others.head(_MAX_FOLLOWERS)
    weighed = listed(f"{names[row.cue]} ({weight_of(row)})" for row in shown.itertuples())
    yield f"Next {'comes' if len(shown) == 1 else 'come'} {weighed}."
    if pd.isna(first.low):
        yield "There are too few data to say how sure the lead is."
        return
    clear = f"The lead is clear: no other interval overlaps that of {names[first.cue]}."
    yield _uncertainty(ranked, names) or clear
    if useless := [names[cue] for cue in ranked.cue[~ranked.above_useless.astype(bool)]]:
        yield f"The categories do not clearly differ in {listed(useless, 'or')}."


def _uncertainty(ranked: pd.DataFrame, names: dict[str, str]) -> str:
    others = ranked.iloc[1:]
    rivals = [names[cue] for cue in others.cue[others.high >= ranked.low.iloc[0]]]
    text = f"The lead is uncertain: the interval of {names[ranked.cue.iloc[0]]} overlaps that of"
    return f"{text} {listed(rivals)}." if rivals else ""


def _other_methods(weights: pd.DataFrame, first: pd.Series, names: dict[str, str]) -> Iterator[str]:
    own = weights[(weights.contrast == first.contrast) & (weights.method != "labelled")]
    others = leaders(own.dropna(subset="weight"), ("method",))
    if len(differing := others[others.cue != first.cue]):
        choices = (
            f"the {r.method} method puts {names[r.cue]} first" for r in differing.itertuples()
        )
        yield f"Not every way of weighing agrees: {listed(choices)}."
    elif len(others):
        agree = _AGREEING[len(others) - 1]
        yield f"{agree} {names[first.cue]} first."


def _accuracy(tables: Tables, contrast: str, cue: str, names: dict[str, str]) -> Iterator[str]:
    if not tables.has("weighting/accuracy"):
        return
    rows = tables["weighting/accuracy"].dropna(subset="accuracy")
    rows = rows[(rows.by == "all") & (rows.contrast == contrast) & (rows.cue == cue)]
    for row in rows.itertuples():
        text = f"A classifier gets {number(row.accuracy)}% of new tokens right"
        if len(names) > 1:
            text += f" with all cues, and {number(row.without)}% without {names[cue]}"
        yield f"{text}."
