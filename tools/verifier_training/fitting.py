"""Trains the verifier's network by cross-entropy on stretches of aligned speech."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cuetrade.alignment.analysis import frame_power, is_loud
from cuetrade.alignment.sound_classes import CLASS_NAMES, SILENCE, classes_of
from cuetrade.alignment.verifier import DILATIONS, Verifier, network_input
from cuetrade.frontend import FRAME_S, frame_spans
from cuetrade.networks.dilated import TAPS, Layer, Tape, residual_stack
from cuetrade.networks.optimisers import Adam, Muon, rate_share
from cuetrade.records import Utterance
from verifier_training.conditions import recorded

UNITS = 160
STRETCHES, STRETCH_FRAMES = 32, 128
DROPOUT, LABEL_SMOOTHING = 0.1, 0.03
MUON_RATE, DECAY, ADAM_RATE = 0.012, 0.03, 0.004
SILENCE_PRIOR = 0.15  # a clear pause then scores about as a clear phone does
ONE_WORD_SHARE = 0.2  # of stretches are normalised as if their speaker had said nothing else


class Voice(NamedTuple):
    """One speaker's utterances, joined."""

    power: np.ndarray
    classes: np.ndarray
    loud: np.ndarray  # the numbers of the loud frames


def frame_classes(utterance: Utterance, frames: int) -> NDArray[Any]:
    classes = np.full(frames, SILENCE)
    spans = frame_spans(utterance.phones, utterance.start_s, frames)
    for phone, (first, last) in zip(utterance.phones, spans, strict=True):
        own = np.array(classes_of(phone.label))
        classes[first:last] = own[np.arange(last - first) * len(own) // max(last - first, 1)]
    return classes


def joined(examples: Iterable[tuple[Utterance, NDArray[Any]]], rng: Generator) -> Voice:
    """From one speaker's aligned utterances and their spectra. Long pauses are cut short."""
    powers, classes, loud = [], [], []
    for utterance, steps in examples:
        power = frame_power(steps)
        own = frame_classes(utterance, len(power))
        first, last = np.flatnonzero(own != SILENCE)[[0, -1]]
        kept = slice(max(first - round(0.25 / FRAME_S), 0), last + round(0.25 / FRAME_S))
        gap = np.tile(power.min(axis=0), (rng.choice([0, 5, 10, 40]), 1))
        powers += [power[kept], gap]
        classes += [own[kept], np.full(len(gap), SILENCE)]
        loud += [is_loud(np.log(power))[kept], np.zeros(len(gap), bool)]
    return Voice(np.vstack(powers), np.concatenate(classes), np.flatnonzero(np.concatenate(loud)))


def stretch_of(voice: Voice, rng: Generator) -> tuple[NDArray[Any], NDArray[Any]]:
    tempo = np.exp(rng.uniform(np.log(0.6), np.log(1.25)))
    start = rng.integers(len(voice.power))
    frames = (start + tempo * np.arange(STRETCH_FRAMES)).astype(int) % len(voice.power)
    speech = rng.choice(voice.loud, 48)
    if rng.random() < ONE_WORD_SHARE:
        speech = voice.loud.take(np.searchsorted(voice.loud, start) + np.arange(32), mode="wrap")
    classes = voice.classes[frames]
    power = recorded(voice.power[frames], classes == SILENCE, voice.power[speech], rng)
    return power, classes.reshape(-1, 2)


def batch_of(voices: Sequence[Voice], rng: Generator) -> tuple[NDArray[Any], NDArray[Any]]:
    """Inputs, and the classes of each row's two frames. Short voices count for more."""
    shares = np.array([len(voice.power) for voice in voices]) ** 0.65
    chosen = rng.choice(len(voices), STRETCHES, p=shares / shares.sum())
    power, classes = zip(*(stretch_of(voices[n], rng) for n in chosen), strict=True)
    return network_input(np.array(power, np.float32)), np.concatenate(classes)


def untrained(inputs: int, rng: Generator) -> Verifier:
    def random(rows: int, columns: int, gain: float) -> NDArray[Any]:
        return rng.normal(0, gain / np.sqrt(rows), (rows, columns)).astype(np.float32)

    kernels = [random(TAPS * inputs, UNITS, 1.4)]
    kernels += [random(TAPS * UNITS, UNITS, 0.5) for _ in DILATIONS[1:]]
    layers = list(map(Layer, kernels, np.zeros((len(kernels), UNITS), np.float32), DILATIONS))
    output = random(UNITS, len(CLASS_NAMES), 0.1)
    return Verifier(layers, output, *np.zeros((2, len(CLASS_NAMES)), np.float32))


def fit(voices: Sequence[Voice], steps: int, rng: Generator) -> Verifier:
    network = untrained(2 * voices[0].power.shape[1], rng)
    optimisers: list[Muon | Adam] = [Muon(each.kernel, MUON_RATE, DECAY) for each in network.layers]
    others = (*(layer.bias for layer in network.layers), network.output, network.output_bias)
    optimisers += [Adam(values, ADAM_RATE) for values in others]
    targets = np.eye(len(CLASS_NAMES), dtype=np.float32) * (1 - LABEL_SMOOTHING)
    targets += LABEL_SMOOTHING / len(CLASS_NAMES)
    right = 0.0
    for step in range(steps):
        inputs, classes = batch_of(voices, rng)
        kept = rng.random((len(DILATIONS), len(classes), UNITS), np.float32) > DROPOUT
        tape = Tape(list(kept / np.float32(1 - DROPOUT)))
        first, *stacked = network.layers
        hidden = residual_stack(tape.activations(inputs, first), stacked, tape.activations)
        rows = hidden.reshape(-1, UNITS)
        odds = np.exp((rows @ network.output + network.output_bias).clip(-30, 30))
        errors = odds / odds.sum(axis=1, keepdims=True) - targets[classes].mean(axis=1)
        errors /= len(errors)
        network.priors[:] += targets[classes[:, 0]].mean(axis=0)
        layers = tape.gradients((errors @ network.output.T).reshape(hidden.shape))
        gradients = [*(g.kernel for g in layers), *(g.bias for g in layers)]
        gradients += [rows.T @ errors, errors.sum(axis=0)]
        for optimiser, gradient in zip(optimisers, gradients, strict=True):
            optimiser.step(gradient, rate_share(step, steps))
        right += ((odds.argmax(axis=1) == classes[:, 0]).mean() - right) / min(step + 1, 100)
        if step % 500 == 499:
            print(f"step {step + 1} of {steps}: {right:.1%} of frames right", flush=True)
    network.priors[:] /= network.priors.sum() - network.priors[SILENCE]
    network.priors[SILENCE] = SILENCE_PRIOR
    return network
