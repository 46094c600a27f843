"""The top of the report: the user's study first, each finding with its evidence."""

from collections.abc import Iterator, Mapping
from typing import Any

from cuetrade.report.exhibits import Finding
from cuetrade.report.findings import continua, corpus, cues, recognizer, simulations, weighed
from cuetrade.report.findings.groups import group_findings
from cuetrade.report.findings.listeners import listener_findings
from cuetrade.report.findings.weights import contrast_findings
from cuetrade.report.tables import Tables

_LISTENERS = ("weighting/listener_weights", "weighting/listener_ranking", "listener_fit")
# What each stage of models says, and its evidence, of which the first must have rows.
_MODELS = {
    recognizer.recognition_findings: ("recognition/wer", "word_errors"),
    recognizer.trading_findings: ("trading/wer", "cue_trading"),
    recognizer.asynchrony_findings: ("asynchrony/timing", "asynchrony_lags"),
    continua.continua_findings: ("continua/shifts", "continua_shifts"),
    simulations.simulation_findings: ("simulations/boundary_shifts", "simulation_identification"),
}


def about(tables: Tables, study: Mapping[str, Any]) -> Iterator[Finding]:
    if tables.has("corpus/counts"):
        text = f"The speech is {corpus.speech(tables, study)}."
        if tables.has("cues/tokens"):
            text += f" The sounds are {cues.sounds(tables.measurements, study['cues'])}."
        yield Finding(text, ("corpus_size",))
    if study["weighting"]["table"] and tables.has("weighting/counts"):
        text = f"The cue weights are those of {weighed.own_table(tables, study)}."
        yield Finding(text, ("weighting/counts", "weighting/notes"))


def answers(tables: Tables) -> list[Finding]:
    return list(contrast_findings(tables)) if tables.has("weighting/weights") else []


def details(tables: Tables) -> Iterator[Finding]:
    yield from group_findings(tables)
    if tables.has("weighting/listener_weights") and (text := " ".join(listener_findings(tables))):
        yield Finding(text, _LISTENERS)
    if tables.has("cues/tokens"):
        measured = tables.measurements
        text = " ".join([*cues.cue_findings(measured), *cues.group_medians(measured)])
        yield Finding(text, ("statuses", "medians", "cue_distributions"))
    if weighed.has_one_category(tables):
        text = "The usable tokens are all of one category, so there is no contrast to weigh."
        yield Finding(text, ("medians", "weighting/notes"))
    elif tables.has("weighting/notes"):
        for note in tables["weighting/notes"].query("severity == 'no_weights'").note:
            yield Finding(weighed.without_advice(note), ("weighting/notes",))


def models(tables: Tables) -> list[Finding]:
    return [
        Finding(" ".join(say(tables)), evidence)
        for say, evidence in _MODELS.items()
        if tables.has(evidence[0])
    ]
