"""What browsers, phones and editors do to a recording, drawn at random. Nothing is delayed."""

import io

import numpy as np
import soundfile
from numpy.random import Generator
from pywebrtc_audio import AudioProcessor
from scipy import ndimage, signal

from cuetrade.audio import resample
from cuetrade.frontend import SAMPLE_RATE
from detector_training.filters import Array, by_sample, gain, log_uniform, power_by_ms

_WEBRTC_DELAY = 96  # samples, by which its noise suppressor's frames overlap
_OPUS_KBITS = 6, 256  # at libsndfile's compression levels 1 and 0


def suppress_as_browser(sound: Array, noise: Array, rng: Generator) -> Array:
    """WebRTC's noise suppression, as Chrome and Firefox run it, once it has learnt the noise."""
    processor = AudioProcessor(
        SAMPLE_RATE,
        noise_suppression=True,
        high_pass_filter=bool(rng.random() < 0.7),
        ns_level=int(rng.integers(1, 4)),
    )
    recording = np.concatenate([np.tile(noise, 4), sound, np.zeros(_WEBRTC_DELAY)])
    return processor.process((recording * gain(-20, -6, rng)).astype(np.float32))[-len(sound) :]


def suppress_as_editor(sound: Array, noise: Array, rng: Generator) -> Array:
    """Spectral subtraction, which leaves faint tones and smears onsets backwards."""
    size = rng.choice([256, 512, 1024])
    spectra, noise_spectra = signal.stft([sound, noise], nperseg=size)[2]
    noise_power = (np.abs(noise_spectra) ** 2).mean(axis=1, keepdims=True) * rng.uniform(1, 5)
    gains = np.maximum(1 - noise_power / (np.abs(spectra) ** 2 + 1e-20), gain(-40, -10, rng))
    return signal.istft(spectra * gains, nperseg=size)[1][: len(sound)]


def gate_gains(sound: Array, noise: Array, rng: Generator) -> Array:
    """A noise gate's gain in each sample. One that looks ahead lets noise in before a burst."""
    power = ndimage.uniform_filter1d(power_by_ms(sound), rng.integers(4, 26)).clip(min=0)
    threshold = noise.std() * gain(1, 10, rng) if rng.random() < 0.7 else gain(-60, -36, rng)
    threshold = min(threshold, gain(-36, -28, rng))  # nobody keeps a gate that swallows words
    if rng.random() < 0.15:  # an expander
        return by_sample(power / (power + threshold**2))
    ahead_ms = round(rng.choice([0, log_uniform(3, 40, rng), *rng.uniform(25, 170, 2)]))
    hold_ms = round(log_uniform(1, 150, rng))
    opened = np.convolve(power > threshold**2, np.ones(ahead_ms + hold_ms))[ahead_ms:][: len(power)]
    gains = np.where(opened > 0, 1.0, gain(-50, -12, rng) * (rng.random() < 0.6))
    return by_sample(ndimage.uniform_filter1d(gains, round(log_uniform(1, 16, rng))))


def level_automatically(sound: Array, rng: Generator) -> Array:
    """Automatic gain, which raises a pause's noise and ducks as the vowel starts."""
    hold_ms = round(log_uniform(15, 300, rng))
    peaks = ndimage.maximum_filter1d(power_by_ms(sound), hold_ms, origin=(hold_ms - 1) // 2)
    loudness = np.log(peaks / (peaks.max() + 1e-20) + gain(-30, -10, rng) ** 2) / 2
    loudness = ndimage.uniform_filter1d(loudness, rng.integers(3, 30))
    return sound * by_sample(np.exp(-rng.uniform(0.3, 0.8) * loudness))


def narrow(sound: Array, rng: Generator) -> Array:
    rate = rng.choice([8000, 8000, 8000, 11025])
    return np.resize(resample(resample(sound, SAMPLE_RATE, rate), rate, SAMPLE_RATE), len(sound))


def encode(sound: Array, rng: Generator) -> Array:
    """Opus, from a poor call's rate to a browser's default, or MP3."""
    if rng.random() < 0.8:
        level = np.interp(log_uniform(12, 72, rng), _OPUS_KBITS, [1, 0])
        codec = {"format": "OGG", "subtype": "OPUS", "compression_level": level}
    else:
        codec = {"format": "MP3", "compression_level": rng.uniform(0.5, 0.9)}
    file = io.BytesIO()
    soundfile.write(file, sound / (2 * np.abs(sound).max() + 1e-9), SAMPLE_RATE, **codec)
    file.seek(0)
    return np.resize(soundfile.read(file, dtype="float32")[0], len(sound))
