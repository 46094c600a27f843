"""What the two kinds of classifier read, for every utterance of a corpus."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cuetrade.audio import Samples
from cuetrade.experiments.recognizer.lazy import LazyFrames
from cuetrade.frontend import Frames, cepstra, log_mel, normalise, speaker_groups, utterance_samples
from cuetrade.progress import progress
from cuetrade.records import Utterance

_LEAST_SD = 1e-3  # for a cepstrum that is constant, as in digital silence


class SpeechFrames(NamedTuple):
    """By utterance id. Cepstra follow from the spectra, and so take no room."""

    spectra: Mapping[str, Frames]  # centred by speaker, in half precision
    moments: Mapping[str, Frames]  # two rows: the mean and SD of the speaker's cepstra

    @property
    def cepstra(self) -> Mapping[str, Frames]:
        """Normalised by speaker."""
        return LazyFrames(_normalised_cepstra, self.spectra, self.moments)


def speech_frames(
    utterances: Iterable[Utterance], samples_of: Callable[[Utterance], Samples] = utterance_samples
) -> SpeechFrames:
    """`samples_of` gives 16 kHz samples, and so can put altered speech in the recording's place."""
    spectra: dict[str, Frames] = {}
    moments: dict[str, Frames] = {}
    for group in progress(speaker_groups(utterances), "Analysing each speaker's spectra"):
        centred = normalise([log_mel(samples_of(u)) for u in group], scale=False)
        halved: list[Frames] = [rows.astype(np.float16) for rows in centred]
        hers = dict(zip((u.id for u in group), halved, strict=True))
        spectra |= hers
        moments |= dict.fromkeys(hers, _moments(np.concatenate(list(map(_cepstra, halved)))))
    return SpeechFrames(spectra, moments)


def _moments(rows: Frames) -> Frames:
    if not len(rows):
        return np.ones((2, rows.shape[1]), np.float32)
    mean, sd = rows.mean(axis=0, dtype=np.float64), rows.std(axis=0, dtype=np.float64)
    return np.array([mean, np.hypot(sd, _LEAST_SD)], np.float32)


def _cepstra(spectra: Frames) -> Frames:
    return cepstra(spectra.astype(np.float32))


def _normalised_cepstra(spectra: Frames, moments: Frames) -> Frames:
    mean, sd = moments
    return np.asarray((_cepstra(spectra) - mean) / sd)
