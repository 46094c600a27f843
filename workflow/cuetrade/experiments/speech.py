"""From a corpus folder to aligned utterances in one process, as the rules do it shard by shard."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from cuetrade.alignment.aligning import TRAINING_S, TRAINING_SPLITS, align, train
from cuetrade.corpus.check import tables
from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.reading import Reader
from cuetrade.corpus.scanning import scan_corpus
from cuetrade.progress import logger, progress
from cuetrade.records import Utterance
from cuetrade.sampling import assign_blocks, capped_sample, voice_sample
from cuetrade.settings.corpus import CorpusSettings
from cuetrade.settings.cues import ContrastSettings
from cuetrade.splits import Member, assign_splits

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
    return _with_splits_and_blocks(sorted(utterances, key=attrgetter("id")))


def aligned(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """The utterances with checked phone times, from an aligner adapted to a sample of them."""
    durations_s = [(u.id, u.duration_s) for u in utterances if u.split in TRAINING_SPLITS]
    chosen = capped_sample(durations_s, TRAINING_S, seed)
    return align(train([u for u in utterances if u.id in chosen]), utterances)


def voice_samples(utterances: Sequence[Utterance]) -> list[Utterance]:
    """The few utterances of each speaker that her analysis settings are chosen from."""
    spoken = defaultdict(list)
    for utterance in utterances:
        spoken[utterance.speaker].append(utterance.id)
    chosen = {id_ for ids in spoken.values() for id_ in voice_sample(ids)}
    return [utterance for utterance in utterances if utterance.id in chosen]


def _with_splits_and_blocks(utterances: Sequence[Utterance]) -> list[Utterance]:
    splits = assign_splits(Member(u.id, u.speaker, u.split) for u in utterances)
    blocks = assign_blocks(
        [u.id for u in utterances],
        [u.speaker for u in utterances],
        [u.duration_s for u in utterances],
    )
    return [
        replace(utterance, split=splits[utterance.id], block=block)
        for utterance, block in zip(utterances, blocks, strict=True)
    ]
