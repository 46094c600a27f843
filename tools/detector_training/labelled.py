"""The openly licensed manual labels, and the folds that the benchmark holds out."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import soundfile
from numpy.random import Generator

from cuetrade.cues.detector.features import HOP
from cuetrade.cues.detector.network import BURST, PREVOICING, VOWEL_END, VOWEL_ONSET
from detector_training.example import ABSENT, Example
from detector_training.filters import Array

Row = Any  # of a table of tokens, from `itertuples`

FOLDS = (0, 1)
# These two labels start at the aligner's boundary, not at the burst.
_MISLABELLED = ("cas7D_1054_2_2", "cas7D_1054_2_3")
# Labelled as lags, though voicing precedes the burst. They are scored as labelled, but not taught.
VISIBLY_PREVOICED = ("141_binder", "155_battery", "185_bouquet", "219_boot", "233_banana")


def autovot(data: Path) -> pd.DataFrame:
    """A fold is a speaker."""
    tokens = read_set(data, "autovot-tutorial")
    tokens = tokens[tokens.split.str.startswith("fold") & ~tokens.id.isin(_MISLABELLED)]
    return tokens.assign(fold=pd.factorize(tokens.speaker, sort=True)[0])


def deepvot(data: Path) -> pd.DataFrame:
    """One speaker, so a fold is every other word."""
    tokens = read_set(data, "deepvot-prevoicing")
    return tokens.assign(fold=pd.factorize(tokens.word, sort=True)[0] % 2)


def hillenbrand(data: Path) -> pd.DataFrame:
    """Speakers with odd numbers are for training and tuning, and the others never are."""
    tokens = read_set(data, "hillenbrand-vowels")
    return tokens.assign(held_out=tokens.speaker.str[1:].astype(int) % 2 == 0)


def autovot_example(token: Row) -> Example:
    burst_ms, onset_ms = 1000 * token.burst_s, 1000 * token.voicing_onset_s
    marks = {BURST: burst_ms, VOWEL_ONSET: onset_ms, PREVOICING: ABSENT}
    voicing = [(onset_ms, onset_ms + 40, True)]
    return Example(read(token), marks, voicing=voicing)


def deepvot_example(token: Row, rng: Generator) -> Example:
    samples, offset_ms = padded_clip(read(token), rng)
    burst_ms, onset_ms = (1000 * s + offset_ms for s in (token.burst_s, token.voicing_onset_s))
    if token.voicing == "prevoiced":  # the label ends at the vowel, and no burst is marked
        marks, blur_ms = {PREVOICING: onset_ms, VOWEL_ONSET: burst_ms}, {VOWEL_ONSET: 4.0}
    else:
        marks = {PREVOICING: ABSENT, BURST: burst_ms + 1.5, VOWEL_ONSET: onset_ms}
        blur_ms = {BURST: 1.5, VOWEL_ONSET: 2}  # its bursts are marked a little early
    voicing = [(offset_ms - 50, onset_ms, False), (onset_ms, onset_ms + 40, True)]
    return Example(samples, marks, blur_ms | {PREVOICING: 2}, voicing)


def hillenbrand_example(token: Row) -> Example:
    marks = {VOWEL_ONSET: 1000 * token.vowel_start_s, VOWEL_END: 1000 * token.vowel_end_s}
    return Example(read(token), marks, blur_ms={VOWEL_ONSET: 3, VOWEL_END: 3})


def padded_clip(clip: Array, rng: Generator, quiet_ms: int = 48) -> tuple[Array, int]:
    """A clip whose length would give its label away, and the time put before it.

    The padding is noise like that of its first `quiet_ms`.
    """
    before_ms, after_ms = int(rng.integers(100, 300)), int(rng.integers(20, 150))
    quietest = min(clip[: quiet_ms * HOP].reshape(4, -1), key=np.std)
    colour = (quietest - quietest.mean()) * np.hanning(len(quietest)) * (2.7 / len(quietest)) ** 0.5
    noise = np.convolve(rng.standard_normal(before_ms * HOP), colour, mode="same")
    silence = (noise + clip[0] - noise[-1]).astype(np.float32)
    vowel = np.pad(clip[-30 * HOP :], (0, after_ms * HOP), mode="reflect")[30 * HOP :]
    return np.concatenate([silence, clip, vowel]), before_ms


def read(token: Row) -> Array:
    return soundfile.read(token.audio, dtype="float32")[0]


def read_set(data: Path, name: str) -> pd.DataFrame:
    folder = data / "measurements" / name
    tokens = pd.read_csv(folder / "tokens.tsv", sep="\t")
    return tokens.assign(audio=[folder / path for path in tokens.audio])
