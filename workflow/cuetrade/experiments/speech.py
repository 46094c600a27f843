"""From a corpus folder to aligned utterances in one process, as the rules do it shard by shard."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from cuetrade.alignment.given import check_given_times
from cuetrade.corpus.check import tables
from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.reading import Reader
from cuetrade.corpus.scanning import scan_corpus
from cuetrade.progress import logger, progress
from cuetrade.records import Utterance
from cuetrade.sampling import capped_sample, placements
from cuetrade.settings.corpus import CorpusSettings
from cuetrade.settings.cues import ContrastSettings

_PROBLEM_LIST = "corpus/problems.csv, which `cuetrade run check` writes"


def read_corpus(
    settings: CorpusSettings, contrast: ContrastSettings, speakers: Path | None, copies: Path
) -> list[Utterance]:
    """The utterances in order of id, each in its split and block. Problems are logged.

    `copies` takes the decoded copies of compressed recordings, and has to outlive the utterances.
    """
    _, found = scan_corpus(settings, speakers)
    reader = Reader(found.settings, copies)
    utterances = [u for entry in progress(found.entries, "recordings") for u in reader.read(entry)]
    findings = Findings.total([found.findings, reader.findings])
    problems = tables.problem_table(findings, contrast)
    tables.require_usable(findings, problems, _PROBLEM_LIST)
    if len(problems):
        logger.warning("%s", tables.summary(findings, problems, _PROBLEM_LIST))
    utterances.sort(key=attrgetter("id"))
    places = placements(utterances)
    return [places[utterance.id].given_to(utterance) for utterance in utterances]


def aligned(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """The utterances with checked phone times, from an aligner adapted to a sample of them."""
    if all(utterance.phones for utterance in utterances):
        return check_given_times(utterances)
    # Here, since the search loads the compiler.
    from cuetrade.alignment.aligning import TRAINING_S, TRAINING_SPLITS, align, train

    durations_s = [(u.id, u.duration_s) for u in utterances if u.split in TRAINING_SPLITS]
    chosen = capped_sample(durations_s, TRAINING_S, seed)
    return align(train([u for u in utterances if u.id in chosen]), utterances)
