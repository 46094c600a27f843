"""Small corpora on disk, and the records that they are read as."""

from typing import NamedTuple

import numpy as np
import soundfile

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.media_files import AUDIO_SUFFIXES
from cuetrade.corpus.reading import Reader
from cuetrade.corpus.scanning import scan
from cuetrade.records import Segment
from cuetrade.settings.study import load_study
from cuetrade.storage.textgrids import write_textgrid

WORDS = [Segment("pat", 0.1, 0.4), Segment("bee", 0.6, 0.8)]
PHONES = [
    *(Segment("P", 0.1, 0.2), Segment("AE1", 0.2, 0.3), Segment("T", 0.3, 0.4)),
    *(Segment("B", 0.6, 0.7), Segment("IY1", 0.7, 0.8)),
]


class Corpus(NamedTuple):
    utterances: list
    findings: Findings
    settings: object

    @property
    def said(self):
        return {u.id: " ".join(u.transcript) for u in self.utterances}

    @property
    def problems(self):
        return "\n".join(" ".join(problem) for problem in self.findings.problems)


def noise(seconds=1.0, rate=16000, channels=1):
    return np.random.default_rng(0).normal(0, 0.1, (round(seconds * rate), channels))


def build(folder, files):
    """Audio is given as seconds or samples, a TextGrid as tiers, and the rest as text or bytes."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif name.lower().endswith(AUDIO_SUFFIXES):
            soundfile.write(path, noise(content) if np.isscalar(content) else content, 16000)
        else:
            end_s = max(segment.end_s for tier in content.values() for segment in tier)
            write_textgrid(path, end_s, content)
    return folder


def read(folder, **keys):
    study = load_study({"name": "test", "corpus": {"path": str(folder), **keys}})
    found = scan(Listing(folder), study.corpus, study.cues.speakers_table(folder))
    reader = Reader(found.settings)
    reader.findings = found.findings
    utterances = [utterance for entry in found.entries for utterance in reader.read(entry)]
    return Corpus(utterances, found.findings, found.settings)


def labels(segments):
    return " ".join(segment.label for segment in segments)


def spelt(pronunciations):
    return [" ".join(phone.symbol for phone in phones) for phones in pronunciations]
