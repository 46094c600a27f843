"""Builds resources/models/aligner.npz, the model that every corpus's aligner starts from.

Each RUN is the results folder of the target `align`, on a corpus that
resources/models/aligner.md names. Test utterances are not used.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.signal import lfilter

from cuetrade.alignment.analysis import Acoustics, analyse, is_loud, spectrum
from cuetrade.alignment.durations import CONTEXTS
from cuetrade.alignment.model import AlignerModel
from cuetrade.alignment.segmentation import Segmentation
from cuetrade.alignment.training import adapt, reestimate
from cuetrade.alignment.units import FIXED_UNITS, GLOTTAL, PAUSE, Unit, units_in, units_of
from cuetrade.audio import resample
from cuetrade.frontend import SAMPLE_RATE, speaker_groups, static_cepstra, utterance_samples
from cuetrade.locations import resource
from cuetrade.records import Utterance
from cuetrade.storage.arrays import write_model
from cuetrade.storage.utterances import sample_utterances

COMPONENTS = 8
CORPUS_S = 1200
CREAKY_VOWELS = "iɪɛæɑɔʌɚ"  # one for each component
CREAK_LOSS = 1  # in log power
FUNDAMENTAL_LOSS = (2, 2, 1, 0.5)  # more, in the lowest bands


def telephone(samples: NDArray[Any], rng: Generator) -> NDArray[Any]:
    return resample(resample(samples, SAMPLE_RATE, 8000), 8000, SAMPLE_RATE)


def noisy(samples: NDArray[Any], rng: Generator) -> NDArray[Any]:
    """With noise of a random colour, 10 to 30 dB down."""
    noise = lfilter([1], [1, -rng.uniform(0, 0.95)], rng.normal(size=len(samples)))
    level = samples.std() / noise.std() * 10 ** rng.uniform(-1.5, -0.5)
    return np.asarray(samples + level * noise)


def degraded_examples(
    utterances: Sequence[Utterance], rng: Generator
) -> Iterator[tuple[Utterance, Acoustics]]:
    """Each speaker's utterances and acoustics. Some are degraded, as users' recordings are."""
    for group in speaker_groups(utterances):
        for channel, part in (
            (lambda samples, _: samples, group[0::6] + group[1::6] + group[2::6] + group[3::6]),
            (telephone, group[4::6]),
            (noisy, group[5::6]),
        ):
            spectra = [spectrum(channel(utterance_samples(u), rng)) for u in part]
            yield from zip(part, analyse(spectra) if part else (), strict=True)


def blank_model(units: tuple[Unit, ...], sound: Acoustics) -> AlignerModel:
    count, wide, narrow = len(units), sound.frames.shape[1], sound.steps.shape[1]
    return AlignerModel(
        units=units,
        means=np.zeros((count, 1, wide)),
        weights=np.ones((count, 1)),
        covariance=np.diag(sound.frames.var(axis=0)),
        step_means=np.zeros((count, narrow)),
        within=np.eye(narrow),
        between=np.eye(narrow),
        log_steps=np.full(count, np.log(14)),
        log_steps_variance=np.full(count, 0.25),
        lengthening=np.zeros(CONTEXTS),
    )


def evenly_cut(model: AlignerModel, utterance: Utterance, sound: Acoustics) -> Segmentation:
    """The first guess: equal tokens from the first loud step to the last."""
    phones = [phone for word in utterance.pronunciations for phone in word[0]]
    spoken = [model.index[unit] for phone in phones for unit in units_of(phone.symbol)]
    total = len(sound.steps)
    first, last = np.flatnonzero(is_loud(sound.spectra))[[0, -1]].clip(1, total - 1)
    edges = np.r_[0, np.linspace(first, last, len(spoken) + 1).astype(int), total]
    units = np.array([PAUSE, *spoken, PAUSE])
    return Segmentation(edges, units, units, np.zeros((len(units), CONTEXTS), bool), 0.0)


def split(model: AlignerModel, rng: Generator) -> AlignerModel:
    nudges = 0.2 * rng.multivariate_normal(
        np.zeros(len(model.covariance)), model.covariance, model.weights.shape
    )
    means = np.concatenate([model.means + nudges, model.means - nudges], axis=1)
    return replace(model, means=means, weights=np.tile(model.weights / 2, 2))


def train(
    utterances: Sequence[Utterance], sounds: Sequence[Acoustics], rng: Generator
) -> AlignerModel:
    model = blank_model(tuple(dict.fromkeys([*FIXED_UNITS, *units_in(utterances)])), sounds[0])
    guesses = [(a, evenly_cut(model, u, a)) for u, a in zip(utterances, sounds, strict=True)]
    model = reestimate(model, model, [g for g in guesses if np.diff(g[1].edges).all()])
    model.means[GLOTTAL] = 100  # out of reach for now: it would take over the releases of stops
    model = adapt(model, utterances, sounds, rough=7, fine=0)
    while model.weights.shape[1] < COMPONENTS:
        model = adapt(split(model, rng), utterances, sounds, rough=3, fine=0)
    add_creak(model, sounds[0].spectra.shape[1])
    return model


def add_creak(model: AlignerModel, bands: int) -> None:
    """No lexicon spells a glottal onset. It starts as any vowel, faint and weak in fundamental."""
    vowels = [model.index[Unit(symbol, "whole")] for symbol in CREAKY_VOWELS]
    by_band = CREAK_LOSS + np.pad(FUNDAMENTAL_LOSS, (0, bands - len(FUNDAMENTAL_LOSS)))
    loss = static_cepstra(by_band[None])[0]
    model.means[GLOTTAL] = np.einsum("vc,vcd->vd", model.weights[vowels], model.means[vowels])
    model.means[GLOTTAL, :, : len(loss)] -= loss
    model.weights[GLOTTAL] = 1 / COMPONENTS
    model.step_means[GLOTTAL] = model.step_means[vowels].mean(axis=0) - loss


def main(runs: list[Path], out: Path) -> None:
    rng = np.random.default_rng(0)
    examples: list[tuple[Utterance, Acoustics]] = []
    for run in runs:
        shards = [path for path in Path(run, "work/shards").iterdir() if len(path.suffixes) == 2]
        examples += degraded_examples(
            sample_utterances(shards, ("train", "dev"), CORPUS_S, seed=0), rng
        )
    utterances, sounds = zip(*examples, strict=True)
    model = train(utterances, sounds, rng)
    write_model(out, model.to_arrays())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN")
    parser.add_argument("--out", type=Path, default=resource("models/aligner.npz"))
    main(**vars(parser.parse_args()))
