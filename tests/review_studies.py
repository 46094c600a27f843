"""Small studies for the tests of corrections, run in one process in the current folder."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import parselmouth
import soundfile
from parselmouth.praat import call

from cuetrade.audio import resample
from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.cues.detector.network import shipped_weights
from cuetrade.experiments.contrast import measurer_for
from cuetrade.experiments.speech import aligned, read_corpus
from cuetrade.experiments.tokens import gather_tokens
from cuetrade.records import Segment
from cuetrade.review.adaptation import adapt_to
from cuetrade.review.files import correction_files, textgrids_in
from cuetrade.review.folder import read_corrections
from cuetrade.sampling import voice_samples
from cuetrade.settings.study import load_study
from cuetrade.storage.records import write_records
from cuetrade.storage.results import write_table
from cuetrade.storage.textgrids import write_textgrid

RATE = 16_000
STORED = Path(__file__).parent / "stored/0.1.0"
FOLDER = Path("corrections/study")


def study_of(**cues):
    corpus = {"path": "corpus", "format": "textgrid", "phone_set": "ipa"}
    return load_study({"name": "study", "corpus": corpus, "cues": cues})


def run_cues(study, change=lambda token: token, *, align=False):
    """The tables of the target `cues`. It also writes the files that `cuetrade review` reads.

    The given times are taken on trust, which is quicker, unless `align` is set.
    """
    work = Path("results", study.name, "work")
    for folder in (work / "cues", work / "decoded", work.parent / "cues"):
        folder.mkdir(parents=True, exist_ok=True)
    utterances = read_corpus(study.corpus, study.cues, None, work / "decoded")
    utterances = aligned(utterances, study.seed) if align else utterances
    files = correction_files(study)
    adapted, trials = adapt_to(shipped_weights(), read_corrections(files.first))
    found = measurer_for(study.cues, adapted).tokens(utterances, voice_samples(utterances))
    tokens = list(map(change, found))
    write_records(work / "cues/0.jsonl.gz", tokens)
    (work / "shards.json").write_text(json.dumps({"0": {}}))
    tables = gather_tokens(tokens, measurer_for(study.cues, shipped_weights()), files).tables
    write_table(work.parent / "cues/tokens.csv", tables["tokens"])
    return tables | {"adaptation": trials}


def corrections(folder=FOLDER):
    """In the order in which the script shows them."""
    return read_corrections(textgrids_in(folder))


def tiers_in(path):
    return {tier.name: tier.segments for tier in read_tiers(path)}


def edit(correction, *commands):
    grid = parselmouth.read(str(correction.path))
    for command in commands:
        call(grid, *command)
    grid.save(str(correction.path))


def judge(correction, verdict):
    edit(correction, ("Set interval text", 3, 1, verdict))


def drag(correction, label, *, start_ms=0.0, end_ms=0.0):
    """Move the boundaries of a labelled interval, and so those of its neighbours."""
    tiers = tiers_in(correction.path)
    (name,) = (name for name, tier in tiers.items() if label in [each.label for each in tier])
    (dragged,) = (each for each in tiers[name] if each.label == label)
    by_ms = {dragged.start_s: start_ms, dragged.end_s: end_ms}
    tiers[name] = [
        Segment(each.label, *(s + by_ms.get(s, 0) / 1000 for s in (each.start_s, each.end_s)))
        for each in tiers[name]
    ]
    write_textgrid(correction.path, tiers["word"][0].end_s, tiers)


class Take(NamedTuple):
    """Real speech with its tiers, to edit. The tier `ids` names each phone for good."""

    samples: np.ndarray
    tiers: dict

    @classmethod
    def stored(cls, recording):
        samples, rate = soundfile.read(STORED / f"corpus/{recording}.opus", dtype="float32")
        tiers = tiers_in(STORED / f"corpus/{recording}.TextGrid")
        ids = [phone._replace(label=f"{recording}:{n}") for n, phone in enumerate(tiers["phones"])]
        return cls(resample(samples, rate, RATE), tiers | {"ids": ids})

    @property
    def duration_s(self):
        return len(self.samples) / RATE

    def cut(self, start_s, end_s=None):
        """A word that is cut loses its labels."""
        first, last = round(start_s * RATE), round((end_s or self.duration_s) * RATE)
        cut = [
            w for w in self.tiers["words"] if w.start_s < start_s or w.end_s > last / RATE + 1e-4
        ]
        take = self.without(*cut).moved(-first / RATE)
        return take._replace(samples=self.samples[first:last])

    def without(self, *words):
        """The same sound, with no labels on these words."""

        def is_kept(each):
            return not any(w.start_s < (each.start_s + each.end_s) / 2 < w.end_s for w in words)

        return self._replace(tiers={n: list(filter(is_kept, t)) for n, t in self.tiers.items()})

    def moved(self, by_s):
        """The same sound, with its labels later."""
        return self._replace(
            tiers={
                name: [Segment(s.label, s.start_s + by_s, s.end_s + by_s) for s in tier]
                for name, tier in self.tiers.items()
            }
        )

    def as_copy(self):
        ids = [each._replace(label=f"copy of {each.label}") for each in self.tiers["ids"]]
        return self._replace(tiers=self.tiers | {"ids": ids})

    def then(self, other):
        later = other.moved(self.duration_s).tiers
        tiers = {name: tier + later[name] for name, tier in self.tiers.items()}
        return Take(np.concatenate([self.samples, other.samples]), tiers)

    def id_at(self, time_s):
        return next(each.label for each in self.tiers["ids"] if each.end_s > time_s)

    def write(self, recording, suffix=".wav", rate=RATE):
        path = Path("corpus", recording)
        for old in path.parent.glob(f"{path.name}.*"):
            old.unlink()
        tiers = {name: self.tiers[name] for name in ("words", "phones")}
        write_textgrid(path.with_suffix(".TextGrid"), self.duration_s, tiers)
        soundfile.write(path.with_suffix(suffix), resample(self.samples, RATE, rate), rate)
        return self
