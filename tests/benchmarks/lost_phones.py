"""Phones that the aligner loses or invents, against manual labels, at 16 and at 8 kHz.

`python tests/benchmarks/lost_phones.py`. The TIMIT sample and VTR are aligned from their words.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from contrast_accuracy import DATA, measured
from cue_accuracy import show
from cue_speed import read_corpus

from cuetrade.audio import resample
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.experiments.speech import aligned
from cuetrade.phones.ipa import base, manner

CORPORA = "corpora/timit-sample", "measurements/vtr-formants/corpus"
COLUMNS = ["Tokens", "Mean error (ms)", "Not labelled, or out by over half (%)"]
REACH_S = 0.05


def main():
    corpora = [read_corpus(DATA / name) for name in CORPORA]
    for rate in (16_000, 8000):
        stops, fricatives = map(pd.concat, zip(*(scored(c, rate) for c in corpora), strict=True))
        show([f"Final stops at {rate} Hz", *COLUMNS], by_status(stops))
        show([f"Fricatives before a pause at {rate} Hz", *COLUMNS], by_status(fricatives))


def scored(manual, rate):
    """The stops and the fricatives. A refused fricative has the length that it would have had."""
    with tempfile.TemporaryDirectory() as folder:
        lexicon = Lexicon("en")
        speech = [untimed(u, lexicon, rate, Path(folder, f"{n}.wav")) for n, u in enumerate(manual)]
        speech = aligned(speech, seed=1)
        stops = with_truth(*measured(speech, "stop", "final"), manual)
        trusted = [replace(utterance, times_given=True) for utterance in speech]
        fricatives = with_truth(*measured(trusted, "fricative"), manual)
        last = fricatives[fricatives.following_phone.isna() & (fricatives.status == "measured")]
        return stops, last.assign(status=measured(speech, "fricative")[1].status)


def untimed(utterance, lexicon, rate, path):
    samples, own_rate = soundfile.read(utterance.audio, dtype="float32")
    samples = resample(samples / np.abs(samples).max() / 2, own_rate, rate)
    soundfile.write(path, samples, rate, "ULAW" if rate == 8000 else "PCM_16")
    pronunciations = tuple(map(lexicon.pronounce, utterance.transcript))
    bare = replace(utterance, words=(), phones=(), pronunciations=pronunciations, split="train")
    return replace(bare, audio=str(path), decoded="", sample_rate=rate, dc_offset=0.0)


def with_truth(tokens, table, manual):
    phones = {utterance.id: utterance.phones for utterance in manual}
    return table.assign(true_ms=[true_ms(t.candidate, phones[t.utterance.id]) for t in tokens])


def true_ms(candidate, phones):
    """The length of the same phone nearby, or of one of the same manner in its place."""
    if not candidate.aligned:
        return np.nan
    own = candidate.aligned.phone
    middle_s = (own.start_s + own.end_s) / 2
    for phone in sorted(phones, key=lambda p: abs(p.start_s + p.end_s - 2 * middle_s)):
        reach_s = REACH_S * (base(phone.label) == base(own.label))
        near = phone.start_s - reach_s < middle_s < phone.end_s + reach_s
        if near and manner(phone.label) == manner(own.label):
            return 1000 * (phone.end_s - phone.start_s)
    return np.nan


def by_status(table):
    table = table[table.duration_ms.notna()]
    error_ms = (table.duration_ms - table.true_ms).abs()
    errors = table.assign(error_ms=error_ms, gross=~(error_ms <= table.true_ms / 2))
    groups = errors.groupby("status")
    return [(name, len(g), g.error_ms.mean(), 100 * g.gross.mean()) for name, g in groups]


if __name__ == "__main__":
    main()
