"""An utterance with the verdicts on its words, and what follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from cuetrade.progress import logger
from cuetrade.records import Utterance, Verdict
from cuetrade.storage.trust_tables import problem_lines


def warn_of_problems(utterances: Iterable[Utterance]) -> None:
    if lines := problem_lines(utterances):
        logger.warning("Nothing is measured in these (see corpus/alignment.csv):%s", lines)


def with_verdicts(utterance: Utterance, verdicts: Sequence[Verdict]) -> Utterance:
    fits = [verdict.fit for verdict in verdicts if verdict.fit is not None]
    interrupted = any(
        utterance.start_s < (other.start_s + other.end_s) / 2 < utterance.end_s
        for other in utterance.untranscribed
    )
    as_transcribed = all(verdict.matched for verdict in verdicts) and not utterance.problem
    return replace(
        utterance,
        verdicts=tuple(verdicts),
        fit=round(fmean(fits), 3) if fits else None,
        mismatched=interrupted or not as_transcribed,
    )
