"""Measures every candidate of an utterance, reading only the audio around them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise

from cuetrade.audio import Samples, read_samples
from cuetrade.cues import status
from cuetrade.cues.candidates import Candidate, Contrast, find_candidates
from cuetrade.cues.cue import STOP, Cue
from cuetrade.cues.detector.network import Weights, shipped_weights
from cuetrade.cues.edges import Stretch
from cuetrade.cues.kinds import locate, span_of, with_stop_span
from cuetrade.cues.registry import needed_cues
from cuetrade.cues.token import Measurement, Token
from cuetrade.cues.values import MARGIN_S, with_cues
from cuetrade.cues.voices import Voice, choose_voice, voice_windows
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.records import Seconds, Utterance

MAX_VOWEL_S = 5.0
# Decoding a short gap costs less than seeking past it in Opus or MP3.
_GAP_S = 1.0
_LONGEST_READ_S = 60


@dataclass(frozen=True)
class Measurer:
    """Which tokens to find, the detector of their landmarks, and cues beyond the contrast's own."""

    contrast: Contrast
    weights: Weights = field(default_factory=shipped_weights)
    extra: Sequence[str] = ()
    custom: Sequence[Cue] = ()

    @cached_property
    def cues(self) -> list[Cue]:
        return [*needed_cues(self.contrast.design(), self.extra), *self.custom]

    def tokens(
        self, utterances: Iterable[Utterance], voice_samples: Iterable[Utterance]
    ) -> Iterator[Token]:
        """Every token, measured with the settings that its speaker's `voice_samples` call for."""
        samples = defaultdict(list)
        for sample in voice_samples:
            samples[sample.speaker].append(sample)
        voices = {name: choose_voice(voice_windows(sample)) for name, sample in samples.items()}
        for utterance in utterances:
            yield from self.tokens_of(utterance, voices[utterance.speaker])

    def tokens_of(self, utterance: Utterance, voice: Voice) -> Iterator[Token]:
        candidates = list(find_candidates(utterance, self.contrast))
        reasons = [_reason_to_skip(candidate) for candidate in candidates]
        wanted = [c for c, reason in zip(candidates, reasons, strict=True) if not reason]
        measured = iter(without_shared_releases(list(self._measured(utterance, wanted, voice))))
        bare = utterance.unlabelled()
        for number, (candidate, reason) in enumerate(zip(candidates, reasons, strict=True), 1):
            measurement = Measurement(reason) if reason else next(measured)
            yield Token(f"{utterance.id}#{number}", bare, candidate, voice, measurement)

    def again(self, token: Token) -> Measurement:
        """An aligned token, measured anew from its audio."""
        return next(self._measured(token.utterance, [token.candidate], token.voice))

    def at(self, token: Token, landmarks: Mapping[str, Seconds]) -> Measurement:
        """A token's cues at landmarks that a person has set. A cue that lacks one stays empty."""
        kind = token.candidate.kind
        landmarks = with_stop_span(landmarks) if kind == STOP else landmarks
        first_s, last_s = min(landmarks.values()) - MARGIN_S, max(landmarks.values()) + MARGIN_S
        audio = Stretch(*read_around(token.utterance, first_s, last_s))
        located = Measurement(status.CORRECTED, 1.0, landmarks)
        own_rate = partial(_at_own_rate, token.utterance)
        return with_cues(located, kind, self.cues, audio, token.voice, own_rate)

    def _measured(
        self, utterance: Utterance, candidates: Sequence[Candidate], voice: Voice
    ) -> Iterator[Measurement]:
        own_rate = partial(_at_own_rate, utterance)
        for group in _neighbours(candidates):
            starts_s, ends_s = zip(*map(span_of, group), strict=True)
            audio = Stretch(*read_around(utterance, min(starts_s), max(ends_s)))
            for candidate in group:
                located = locate(audio, candidate, self.weights, utterance.recording_s)
                yield with_cues(located, candidate.kind, self.cues, audio, voice, own_rate)


def without_shared_releases(measurements: Sequence[Measurement]) -> list[Measurement]:
    """Two stops of an utterance may find one release, as in a quick "to be". Neither keeps it."""
    kept = list(measurements)
    for place, (first, second) in enumerate(pairwise(measurements)):
        if second.value("burst_s") < first.value("vowel_onset_s"):
            kept[place] = kept[place + 1] = Measurement(status.NO_BURST, 0.0)
    return kept


def read_around(utterance: Utterance, start_s: Seconds, end_s: Seconds) -> tuple[Samples, Seconds]:
    """Samples at the detector's rate that cover two times, and the time of the first."""
    # Multiples of 40 ms fall on a sample at every usual rate, so neighbours shift nothing.
    start_s = (start_s // 0.04 - 1) * 0.04
    return read_samples(utterance, start_s, end_s + 0.08, rate=SAMPLE_RATE), start_s


def _at_own_rate(utterance: Utterance, start_s: Seconds, end_s: Seconds) -> tuple[Samples, int]:
    return read_samples(utterance, start_s, end_s), utterance.sample_rate


def _reason_to_skip(candidate: Candidate) -> str | None:
    if candidate.verdict and not candidate.verdict.matched:
        return status.MISMATCHED
    if candidate.aligned is None:
        return status.UNALIGNED
    vowel = (
        candidate.aligned.following if candidate.kind == STOP and candidate.before_vowel else None
    )
    longest = vowel or candidate.aligned.phone
    return status.TOO_LONG if longest.end_s - longest.start_s > MAX_VOWEL_S else None


def _neighbours(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """Runs of candidates whose audio is read at once."""
    groups: list[list[Candidate]] = []
    first_s = last_s = 0.0
    for candidate in candidates:
        start_s, end_s = span_of(candidate)
        if not groups or start_s - last_s > _GAP_S or start_s - first_s > _LONGEST_READ_S:
            groups.append([])
            first_s = start_s
        groups[-1].append(candidate)
        last_s = end_s
    return groups
