"""From a table of cues to the tokens that the methods get."""

import numpy as np
import pandas as pd

from cuetrade.weighting.choosing.gross_errors import FENCE_IQRS, far_out, is_proportional
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.choosing.stops import choose_vot, separate_aspirates
from cuetrade.weighting.choosing.voicing import find_vot
from cuetrade.weighting.methods import MIN_TOKENS
from cuetrade.weighting.notes import Note, NoWeightsError
from cuetrade.weighting.tokens import MAX_TOKENS, LabelledTokens, is_binary

MIN_PRESENT_SHARE = 0.5
MAX_QUIET_ERRORS = 0.05
FAR_OUT = "far outside every category"


def screen(selection: Selection) -> LabelledTokens:
    """Narrow the selection down to its complete and usable rows, and return them as measured."""
    options, voice_cues = selection.options, selection.table.voice_cues
    selection.require_tokens()
    _drop_cues(selection)
    for cue in selection.cues:
        selection.leave_out(~np.isfinite(selection.cues[cue]), f"no {cue}")
    selection.require_tokens()
    if vot := find_vot(selection.cues):
        choose_vot(selection, vot)
        separate_aspirates(selection, vot)
    normalised = options.normalised(list(selection.cues), voice_cues)
    speakers = selection.codes(selection.rows["speaker"])
    proportional = [
        cue
        for cue in voice_cues
        if cue in normalised and is_proportional(selection.cues.loc[selection.used, cue], speakers)
    ]
    if not options.keep_outliers:
        _drop_gross_errors(selection, vot, proportional)
    selection.require_tokens()
    _drop_cues(selection)
    return _capped(selection, normalised, proportional)


def _drop_cues(selection: Selection) -> None:
    """A cue that is mostly missing goes, since it would take most of the tokens with it."""
    faults, names = [], sorted(selection.categories)
    category = selection.codes(selection.rows["category"])
    for cue in selection.cues:
        values = selection.cues.loc[selection.used, cue]
        groups = values.groupby(category)
        present, ranges = groups.count() / groups.size(), groups.max() - groups.min()
        if present.min() < MIN_PRESENT_SHARE:
            lacking = names[present.idxmin()]
            fault = f"is missing for {1 - present.min():.0%} of the '{lacking}' tokens"
        elif values.min() == values.max():
            fault = "is constant"
        elif ranges.max() == 0 or (ranges.min() == 0 and not is_binary(values.to_numpy())):
            fault = f"is constant within '{names[ranges.idxmin()]}', so Eq. 5 would divide by 0"
        else:
            continue
        faults.append(f"The cue {cue} has no weight because it {fault}.")
        del selection.cues[cue]
    if selection.cues.columns.empty:
        raise NoWeightsError(" ".join(["No cue is usable.", *faults]))
    selection.notes += [Note("warning", fault) for fault in faults]


def _drop_gross_errors(selection: Selection, vot: str | None, proportional: list[str]) -> None:
    category, candidates = selection.codes(selection.rows["category"]), selection.used.copy()
    levels = [selection.rows["speaker"], *(c for _, c in selection.table.covariates.items())]
    contexts = [selection.codes(c) for c in levels if not pd.api.types.is_float_dtype(c)]
    for cue in selection.cues:
        values = selection.cues.loc[candidates, cue]
        if not is_binary(values.to_numpy()):
            # Prevoiced stops have fences of their own, however few of a category they are.
            leads = (values < 0) & (cue == vot) & ((values < 0).sum() >= MIN_TOKENS["labelled"])
            values = np.log(values) if cue in proportional else values
            selection.leave_out(far_out(values, 2 * category + leads, contexts), f"{cue} {FAR_OUT}")
    errors = ~selection.used[candidates]
    if errors.any():
        worst = errors.groupby(category).mean().max()
        note = (
            f"Gross errors are left out: {errors.sum():,} tokens, and at most {worst:.1%} of a "
            f"category, with a cue over {FENCE_IQRS} interquartile ranges outside every "
            "category. To keep them, set weighting.keep_outliers."
        )
        selection.notes.append(Note("warning" if worst > MAX_QUIET_ERRORS else "info", note))


def _capped(selection: Selection, normalised: list[str], proportional: list[str]) -> LabelledTokens:
    labels = pd.Index(selection.categories).get_indexer(selection.rows["category"])
    most = MAX_TOKENS // len(selection.categories)
    members = [
        np.flatnonzero(selection.used & (labels == c)) for c in range(len(selection.categories))
    ]
    if max(map(len, members)) > most:
        selection.notes.append(
            Note("info", f"A random {most:,} tokens stand for a large category.")
        )
        members = [selection.rng.permutation(rows)[:most] for rows in members]
    kept = np.sort(np.concatenate(members))
    speakers, speaker_names = pd.factorize(selection.rows["speaker"].iloc[kept], sort=True)
    words, word_names = pd.factorize(selection.rows["word"].iloc[kept], sort=True)
    return LabelledTokens(
        values=np.ascontiguousarray(selection.cues.iloc[kept], dtype=float),
        labels=labels[kept],
        cues=tuple(selection.cues),
        categories=tuple(selection.categories),
        speakers=speakers,
        speaker_names=tuple(speaker_names),
        words=words,
        word_names=tuple(word_names),
        normalised=selection.cues.columns.isin(normalised),
        of_voice=selection.cues.columns.isin(selection.table.voice_cues),
        proportional=selection.cues.columns.isin(proportional),
        covariates=selection.table.covariates.iloc[kept],
    )
