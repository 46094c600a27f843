"""What a run found, in a few lines for the terminal."""

from collections.abc import Callable, Iterable, Iterator

from cuetrade.report.findings import continua, corpus, cues, recognizer, simulations, weights
from cuetrade.report.findings.groups import group_findings
from cuetrade.report.findings.listeners import listener_findings
from cuetrade.report.tables import Tables
from cuetrade.report.wording import count

_PROBLEMS_SHOWN = 2


def summary(tables: Tables) -> list[str]:
    """One short paragraph for each stage that ran and has something to say."""
    played = "continua/notes" in tables.paths
    stages: dict[str, Callable[[Tables], Iterable[str]]] = {
        "corpus/counts": corpus.corpus_findings,
        "cues/tokens": _cues,
        "weighting/weights": _weights,
        "weighting/listener_weights": listener_findings,
        "recognition/wer": recognizer.recognition_findings,
        "trading/wer": recognizer.trading_findings,
        "asynchrony/timing": recognizer.asynchrony_findings,
        "continua/stimuli": continua.continua_findings if played else continua.stimulus_findings,
        "simulations/boundary_shifts": simulations.simulation_findings,
    }
    paragraphs = (" ".join(say(tables)) for name, say in stages.items() if name in tables.paths)
    return list(filter(None, paragraphs))


def corpus_warnings(tables: Tables) -> Iterator[str]:
    if tables.has("corpus/problems"):
        size = len(tables["corpus/problems"])
        lead = f"The check found {count(size, 'problem')} (corpus/problems.csv)"
        lead += ", such as:" if size > _PROBLEMS_SHOWN else ":"
        yield "\n  ".join([lead, *corpus.problem_examples(tables, _PROBLEMS_SHOWN)])


def _cues(tables: Tables) -> Iterator[str]:
    if tables.has("cues/tokens"):
        yield from cues.cue_findings(tables.measurements)
        yield from cues.group_medians(tables.measurements)


def _weights(tables: Tables) -> Iterator[str]:
    if tables.has("weighting/weights"):
        yield from weights.gist(tables)
        yield from (finding.text for finding in group_findings(tables))
