"""The input of the network: band energies and the waveform every 1 ms, spectra every 4 ms."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cuetrade.audio import Samples
from cuetrade.cues.levels import running_mean
from cuetrade.frontend import SAMPLE_RATE, Frames
from cuetrade.spectrogram import framed, power_spectra

HOP = SAMPLE_RATE // 1000
STRIDE = 4  # fine frames in a coarse one
_FINE_WINDOW = 128
_COARSE_WINDOW = 512
_RUMBLE = 321  # samples, or 20 ms: what is slower than this is taken out
_FLOOR = 10**-7.5  # of the excerpt's loudest energy
# Window lengths in samples, with band edges in Hz. Short ones time the burst, long ones voicing.
_FINE_BANDS = {
    128: (100, 200, 450, 700),
    64: (400, 900, 1400, 2100, 2900, 3900, 5400, 7600),
    24: (1200, 3600, 7400),
}
_COARSE_EDGES_HZ = (
    *(50, 110, 170, 240, 330, 450, 600, 780, 1000, 1250),
    *(1550, 1900, 2300, 2800, 3400, 4000, 5000, 6200, 7600),
)
_PERIODS_S = np.geomspace(1 / 450, 1 / 70, 64)
WAVEFORM_DIMENSIONS = 4  # the last fine ones: two samples, each on two scales
FINE_DIMENSIONS = sum(len(edges) - 1 for edges in _FINE_BANDS.values()) + WAVEFORM_DIMENSIONS
COARSE_DIMENSIONS = len(_COARSE_EDGES_HZ)  # the bands between them, and then the periodicity


class Features(NamedTuple):
    """Arrays of (frames, dimensions). Fine frame `i` is centred `i` ms into the excerpt."""

    fine: Frames
    coarse: Frames


def extract_features(samples: Samples) -> Features:
    """Features of samples at `SAMPLE_RATE`, which do not depend on the recording's level."""
    count = -(-len(samples) // (HOP * STRIDE)) * STRIDE
    padded = np.zeros(len(samples) + 3 * _COARSE_WINDOW // 2, np.float32)
    padded[_COARSE_WINDOW // 2 : -_COARSE_WINDOW] = samples - running_mean(samples, _RUMBLE)
    window, bands, cosines = _coarse_filters()
    power = power_spectra(_frames(padded, _COARSE_WINDOW, HOP * STRIDE, count // STRIDE), window)
    loudest = power.sum(axis=1).max() + np.float32(1e-20)
    low = np.sqrt(power[:, : len(cosines)] / loudest + _FLOOR)
    periodicity = (low @ cosines).max(axis=1) / low.sum(axis=1)
    coarse = np.column_stack([_level(power @ bands / loudest), 3 * periodicity - 1])

    kernels, pooling = _fine_filters()
    frames = _frames(padded / np.sqrt(loudest), _FINE_WINDOW, HOP, count)
    outputs = np.ascontiguousarray(frames) @ kernels
    waveform = outputs[:, -2:].copy()
    energies = _level(np.square(outputs)[:, :-2] @ pooling)
    fine = np.column_stack([energies, np.arcsinh(50 * waveform) / 3, np.arcsinh(2 * waveform)])
    return Features(fine, coarse)


def _frames(padded: Samples, length: int, hop: int, count: int) -> Frames:
    return framed(padded[(_COARSE_WINDOW - length) // 2 :], length, hop)[:count]


def _level(energy: Frames) -> Frames:
    return np.asarray(np.log10(energy + _FLOOR) / 2 + 2, dtype=np.float32)


def _hann(length: int) -> NDArray[np.float64]:
    window = np.hanning(length + 2)[1:-1]
    return np.asarray(window / window.sum())


@cache
def _fine_filters() -> tuple[Frames, Frames]:
    """Fourier kernels and then two low-pass ones, and the matrix that sums the first into bands."""
    times_s = (np.arange(_FINE_WINDOW) - _FINE_WINDOW // 2) / SAMPLE_RATE
    kernels, band_of = [], []
    bands = [(length, *band) for length, edges in _FINE_BANDS.items() for band in pairwise(edges)]
    for band, (length, low_hz, high_hz) in enumerate(bands):
        window = np.pad(_hann(length), (_FINE_WINDOW - length) // 2)
        for hz in np.fft.rfftfreq(length, 1 / SAMPLE_RATE):
            if low_hz <= hz < high_hz:
                wave = window * np.exp(2j * np.pi * hz * times_s)
                wave -= window * wave.sum()
                kernels += [wave.real, wave.imag]
                band_of += [band, band]
    smoothing = np.pad(_hann(24), (_FINE_WINDOW - 24) // 2)
    kernels += [np.roll(smoothing, shift) for shift in (-HOP // 4, HOP // 4)]
    return np.column_stack(kernels).astype(np.float32), np.eye(len(bands), dtype="f4")[band_of]


@cache
def _coarse_filters() -> tuple[Frames, Frames, Frames]:
    """The window, the bands, and the cosines that autocorrelate the spectrum below 1.2 kHz."""
    hz = np.fft.rfftfreq(_COARSE_WINDOW, 1 / SAMPLE_RATE)
    bands = np.column_stack([(low <= hz) & (hz < high) for low, high in pairwise(_COARSE_EDGES_HZ)])
    cosines = np.cos(2 * np.pi * np.outer(hz[hz < 1200], _PERIODS_S))
    return _hann(_COARSE_WINDOW).astype("f4"), bands.astype("f4"), cosines.astype("f4")
