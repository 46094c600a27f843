"""What a reader of the weights has to know."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from cuetrade.statistics import MIN_UNITS
from cuetrade.weighting.analysis import WeightAnalysis
from cuetrade.weighting.choosing.voicing import find_vot
from cuetrade.weighting.learners.splitting import two_modes
from cuetrade.weighting.methods import LEARNERS
from cuetrade.weighting.notes import Note
from cuetrade.weighting.study import Subset

MIN_AGREEMENT = 75  # percent of tokens, below which all the cues together are weak
REDUNDANT_CORRELATION = 0.9
MIN_MODE_SHARE = 0.15  # of a category, in a second mode that is worth a warning
MAX_NAMED = 4


def notes_on(subsets: Sequence[Subset]) -> Iterator[Note]:
    """Those on everyone, and then what else is to be said of the groups, each note once."""
    overall = list(_notes(subsets[0]))
    yield from overall
    groups: dict[tuple[str, Note], list[str]] = {}
    for subset in subsets[1:]:
        for note in _notes(subset):
            if note not in overall:
                groups.setdefault((subset.by, note), []).append(subset.name)
    for (by, note), names in groups.items():
        yield Note(note.severity, f"Where {by} is {_some(names, 'or')}: {note.note}")


def _notes(subset: Subset) -> Iterator[Note]:
    yield from subset.selection.notes
    if not (analysis := subset.analysis):
        yield Note("warning", f"There are no weights. {subset.reason}")
        return
    yield from _adjustments(subset, analysis)
    yield from _reach(analysis)
    yield from _gaps(analysis)
    yield from _disagreements(analysis)
    yield from _pooled_kinds(analysis)
    yield from _redundant_cues(analysis)
    if len(analysis.tokens.cues) == 1:
        yield Note("info", "With one cue, its weight is 1 by definition.")


def _some(names: Sequence[str], joint: str = "and") -> str:
    if len(names) > MAX_NAMED:
        names = [*names[: MAX_NAMED - 1], f"{len(names) - MAX_NAMED + 1} more"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else names[0]


def _which(analysis: WeightAnalysis, pairs: list[list[int]]) -> str:
    """Names the contrasts, unless they are all that there are."""
    if len(pairs) == len(analysis.tokens.pairs):
        return ""
    return f" for {_some([analysis.tokens.contrast(pair) for pair in pairs])}"


def _adjustments(subset: Subset, analysis: WeightAnalysis) -> Iterator[Note]:
    tokens = analysis.tokens
    by_speaker = [cue for cue, own in zip(tokens.cues, tokens.normalised, strict=True) if own]
    causes = list(tokens.covariates)
    if by_speaker and tokens.speakers.any():
        causes.insert(0, "speaker" + ("" if tokens.normalised.all() else f" ({_some(by_speaker)})"))
    if causes:
        yield Note("info", f"The cues are adjusted for {', '.join(causes)}.")
    for name in subset.confounded:
        note = f"The covariate {name} cannot be told from the category: the two are confounded. "
        if subset.withheld and name == "vowel":
            note += (
                "Any weight could be the vowel's, so only unadjusted_weight is given. To weigh the "
                "cues anyway, list weighting.covariates without vowel."
            )
            yield Note("no_weights", note)
        else:
            yield Note("warning", f"{note}The weights include whatever it does to the cues.")


def _reach(analysis: WeightAnalysis) -> Iterator[Note]:
    """What the intervals do not generalise over."""
    tokens = analysis.tokens
    for unit, names in (("speakers", tokens.speaker_names), ("words", tokens.word_names)):
        fixed = [p for p in tokens.pairs if unit not in analysis.jackknife.description(p)]
        if not fixed:
            continue
        if names == ("",):
            note = (
                f"No column names the {unit}, so the intervals hold for this table's {unit} only."
            )
            yield Note("info" if unit == "words" else "warning", note)
            continue
        these = f"these {len(names)} {unit}" if len(names) > 1 else f"this one {unit[:-1]}"
        need = f"{MIN_UNITS} speakers of each category" if unit == "speakers" else "more words"
        yield Note(
            "warning",
            f"The weights and intervals{_which(analysis, fixed)} hold for {these} only, and say "
            f"nothing about other {unit}. That takes {need}.",
        )


def _gaps(analysis: WeightAnalysis) -> Iterator[Note]:
    missing = [result for result in analysis.results if not result.estimate]
    for method, reason in Counter((result.method, result.reason) for result in missing):
        pairs = [r.pair for r in missing if (r.method, r.reason) == (method, reason)]
        which = _which(analysis, pairs)
        yield Note("warning", f"The {method} method gives no weights{which}: {reason}.")


def _disagreements(analysis: WeightAnalysis) -> Iterator[Note]:
    weak = [r for r in analysis.results if r.method == "logistic" and r.agreement < MIN_AGREEMENT]
    if weak:
        yield Note(
            "warning",
            f"Together the cues put as few as {min(r.agreement for r in weak):.0f}% of the tokens "
            f"in the right category{_which(analysis, [r.pair for r in weak])}. Weights are shares, "
            "so they add up to 1 even when every cue is weak.",
        )
    for method in LEARNERS:
        own = (r for r in analysis.results if r.method == method and r.estimate)
        if pairs := [result.pair for result in own if result.other_contrast]:
            yield Note(
                "warning",
                f"The categories that the {method} learner found are not the labelled ones"
                f"{_which(analysis, pairs)}, so its weights describe some other division of the "
                "tokens. If a column explains that, name it in weighting.covariates.",
            )


def _pooled_kinds(analysis: WeightAnalysis) -> Iterator[Note]:
    """A category with two modes in its main cue, other than prevoiced and short-lag stops."""
    tokens = analysis.tokens
    for cue in sorted({continuum.along for continuum in analysis.continua.values()}):
        raw, pooled = tokens.values[:, cue], []
        for label, category in enumerate(tokens.categories):
            own = tokens.labels == label
            if find_vot([tokens.cues[cue]]) and np.median(raw[own]) < 0:
                own = own & (raw < 0)
            values = analysis.options.rng("modes").permutation(analysis.scores[own][:, [cue]])
            modes = two_modes(values, np.ones(len(values)), len(values))
            rounded = len(np.unique(raw[own])) < 10
            if modes is not None and modes.mean(axis=0).min() > MIN_MODE_SHARE and not rounded:
                pooled.append(f"'{category}'")
        if pooled:
            yield Note(
                "warning",
                f"The cue {tokens.cues[cue]} has two modes within {_some(pooled)}, whose mean may "
                "describe neither. If that pools two kinds of sound, such as plain and aspirated "
                "stops, make them two categories; if two kinds of speaker, set weighting.groups.",
            )


def _redundant_cues(analysis: WeightAnalysis) -> Iterator[Note]:
    covariance, cues = analysis.labelled.covariances[0].mean(axis=0), analysis.tokens.cues
    correlations = covariance / np.sqrt(np.outer(np.diag(covariance), np.diag(covariance)))
    for first, second in np.argwhere(np.triu(abs(correlations) > REDUNDANT_CORRELATION, 1)):
        yield Note(
            "warning",
            f"The cues {cues[first]} and {cues[second]} say nearly the same "
            f"(r = {correlations[first, second]:.2f} within categories), so their weights count it "
            "twice or share it by chance. Keep one of them in weighting.cues.",
        )
