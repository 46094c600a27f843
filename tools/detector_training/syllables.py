"""Source-filter syllables with exactly known landmarks, far more varied than any one corpus."""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from numpy.random import Generator
from scipy import signal

from cuetrade.cues.detector.features import HOP
from cuetrade.cues.detector.network import BURST, PREVOICING, VOWEL_END, VOWEL_ONSET
from cuetrade.frontend import SAMPLE_RATE
from detector_training.example import ABSENT, Example, Marks
from detector_training.filters import Array, gain, log_uniform, resonance

BURST_MS = 330
_BANDWIDTHS_HZ = np.array([80, 100, 150, 220, 300])


def synthesise(rng: Generator) -> Example:
    """A stop and a vowel, between other sounds or pauses."""
    syllable = _Syllable(rng)
    return syllable.lenited_example() if rng.random() < 0.03 else syllable.example()


class _Syllable:
    def __init__(self, rng: Generator) -> None:
        self.rng, self.draw = rng, rng.uniform
        self.f0_hz = self.draw_log(75, 320)
        self.size = (self.f0_hz / 120) ** 0.22 * self.draw(0.92, 1.08)
        self.lag_kind = rng.choice(["lead", "short", "long"], p=[0.3, 0.32, 0.38])
        # Hindi and others have stops that are both prevoiced and aspirated.
        self.leads = self.lag_kind == "lead" or (self.lag_kind == "long" and rng.random() < 0.04)
        lags_ms = {"lead": (4, 26), "short": (6, 34), "long": (25, 140)}
        self.burst = BURST_MS + self.draw(0, 1)
        self.onset = self.burst + self.draw_log(*lags_ms[self.lag_kind])
        self.end = self.onset + self.draw_log(40, 240)
        self.closure = self.burst - self.draw(35, 140)
        self.ms = np.arange(round(self.end + 170) * HOP) / HOP
        self.sound = np.zeros(len(self.ms))
        self.voicing = [(self.closure, self.onset, False)]

    def example(self) -> Example:
        self.add_vowel()
        kind = self.rng.choice(["pause", "sonorant", "fricative"], p=[0.46, 0.38, 0.16])
        self.add_preceding(kind)
        marks: Marks = {BURST: self.burst, VOWEL_ONSET: self.onset, VOWEL_END: self.end}
        marks[PREVOICING] = self.add_closure_voicing(kind)
        if self.rng.random() < 0.75:
            self.add_precursor()
        if self.lag_kind != "lead" or self.rng.random() < 0.88:
            self.add_release()
        else:  # a release with no noise shows only as the step into the vowel
            marks[BURST] = self.onset - 2
        blur_ms = {VOWEL_END: 3, PREVOICING: 2, VOWEL_ONSET: 1.3}
        return Example(self.sound.astype(np.float32), marks, blur_ms, self.voicing)

    def lenited_example(self) -> Example:
        """A stop that never closes, and only dips between two vowels."""
        self.closure = self.burst - self.draw(10, 40)
        source, formants = self.pulses(20, self.ms[-1]), self.vowel_formants()
        narrow, dip = formants * [self.draw(0.6, 0.9), 1, 1, 1, 1], self.decibels(-12, -3)
        path = [(self.closure - 40, formants), (self.burst, narrow), (self.burst + 50, formants)]
        envelope = self.shape((self.closure - 40, 1), (self.burst - 10, dip), (self.burst + 45, 1))
        self.add(self.tract(source * envelope, path), 1)
        marks = {BURST: ABSENT, PREVOICING: ABSENT, VOWEL_ONSET: self.burst + 15}
        voicing = [(self.closure - 40, self.burst + 50, True)]
        return Example(self.sound.astype(np.float32), marks, {VOWEL_ONSET: 10}, voicing)

    def draw_log(self, low: float, high: float) -> float:
        return log_uniform(low, high, self.rng)

    def decibels(self, low: float, high: float) -> float:
        return gain(low, high, self.rng)

    def shape(self, *points: tuple[float, Any]) -> Array:
        return np.interp(self.ms, *zip(*points, strict=True))

    def add(self, part: Array, level: float, envelope: Array | float = 1.0) -> None:
        """Mix in a part whose loudest 5 ms are at `level`, where the vowel's are at 1."""
        power = (part[: len(part) // 80 * 80].reshape(-1, 80) ** 2).mean(axis=1).max()
        self.sound += part * envelope * level / np.sqrt(power + 1e-20)

    def noise(self) -> Array:
        return self.rng.random(len(self.ms)) * 3.5 - 1.75

    def vowel_formants(self) -> Array:
        f1_hz = self.draw(260, 800)
        f2_hz = self.draw(f1_hz + 350, 2600 - f1_hz)
        return np.array([f1_hz, f2_hz, max(self.draw(2100, 2900), f2_hz + 300), 3500, 4500])

    def tract(
        self, source: Array, points: Sequence[tuple[float, Array]], damping: Array | float = 1.0
    ) -> Array:
        times_ms, formants = zip(*points, strict=True)
        frames_ms = self.ms[::HOP]
        tracks = np.array([np.interp(frames_ms, times_ms, f) for f in np.transpose(formants)])
        widths = np.outer(_BANDWIDTHS_HZ * self.draw(0.6, 1.7, 5), np.ones(len(frames_ms)))
        widths[0] *= damping[::HOP] if isinstance(damping, np.ndarray) else damping
        return _resonate(source, tracks * self.size, widths)

    def pulses(self, start_ms: float, end_ms: float, softness: float = 0.0) -> Array:
        """Glottal flow derivative, whose first period shows from `start_ms`."""
        draw, count = self.draw, int((end_ms - start_ms) * self.f0_hz / 600) + 2
        jitter = 0.15 if self.rng.random() < 0.08 else self.draw_log(0.004, 0.04)
        ages_ms = np.arange(count) * 1000 / self.f0_hz
        octaves = draw(-0.12, 0.25) * np.exp(-ages_ms / 30) + draw(-1, 1) * ages_ms / 800
        periods_ms = 1000 / self.f0_hz / 2**octaves * np.exp(self.rng.normal(0, jitter, count))
        first_ms = start_ms + min(draw(0.05, 0.25) * periods_ms[0], 1.5)
        closings_ms = first_ms + np.cumsum(periods_ms) - periods_ms[0]
        # A soft onset closes the glottis slowly at first, which weakens the upper harmonics.
        returns_ms = 0.05 + softness * np.exp(-ages_ms / 12)
        heights = np.exp(self.rng.normal(0, 2 * jitter, count)) * (closings_ms < end_ms)
        open_ms = draw(0.4, 0.8) * periods_ms
        closings, opens, returns = HOP * np.array([closings_ms, open_ms, returns_ms])
        source = _glottal_pulses(len(self.ms), closings, opens, returns, heights)
        return signal.lfilter([1], [1, -draw(0, 0.75)], source)

    def murmur(self, source: Array, hz: float) -> Array:
        """Voicing behind a closure."""
        pole = resonance(hz, self.draw(80, 250))
        leak = self.decibels(-55, -25) * source
        return signal.lfilter([pole.sum()], pole, source) + leak

    def frication(self, envelope: Array) -> Array:
        pole = resonance(self.draw_log(1500, 7000), self.draw_log(500, 3500))
        return signal.lfilter([1, -self.draw(0.3, 1)], pole, self.noise() * envelope)

    def add_vowel(self) -> None:
        draw, onset, end = self.draw, self.onset, self.end
        after = self.rng.choice(["stop", "voiced", "fricative", "nasal", "liquid", "pause"])
        target = self.vowel_formants()
        glide = (target + self.vowel_formants()) / 2 if self.rng.random() < 0.4 else target
        locus, offset = (
            np.array([draw(200, 420), (f[1] + draw(800, 2200)) / 2, draw(2200, 2900), 3400, 4500])
            for f in (target, glide)
        )
        settled = min(self.burst + draw(25, 70), (onset + end) / 2)
        leaving = max(end - draw(15, 45), settled + 1)
        last = {"pause": glide, "nasal": (glide + offset) / 2}.get(after, offset)
        self.path = [(self.burst, locus), (settled, target), (leaving, glide), (end + 5, last)]
        aspirated = self.lag_kind == "long"
        softness = draw(0, 1.2) if aspirated else draw(0, 0.7) * self.rng.integers(2)
        source = self.pulses(onset, end + 190, softness)
        rise_ms = min(self.draw_log(6, 50), 0.6 * (end - onset))
        fall_ms = min(draw(5, 90 if after == "pause" else 35), 0.35 * (end - onset))
        envelope = self.shape(
            (onset, self.decibels(-13, -2 if aspirated else 0)),
            (onset + rise_ms, 1),
            (end - fall_ms, self.decibels(-7, 1)),
            (end - 2, self.decibels(-24, -14) if after == "pause" else self.decibels(-14, -4)),
            (end + draw(0, 8), 0),
        )
        breath = self.shape((onset - 1, 0), (onset, 1 + 2 * aspirated), (onset + 30, 1))
        breath *= np.diff(self.noise(), prepend=0) * self.decibels(-52, -28)
        damping = self.shape((onset, draw(1, 3.5 if aspirated else 1.6)), (onset + 30, 1))
        vowel = self.tract((source + breath) * envelope, self.path, damping)
        self.add(vowel, 1)
        # Near the microphone, and in breathy voice, the fundamental outweighs the formants.
        self.add(self.murmur(source * envelope**0.5, self.f0_hz), self.decibels(-30, -5))
        self.voicing.append((onset, end, True))
        self.add_following(after, source, last)

    def add_precursor(self) -> None:
        """The folds flutter for a few cycles before they meet. Labellers pass over that."""
        period_ms = 1000 / self.f0_hz * self.draw(0.8, 1.15)
        longest_ms = 24 if self.lag_kind == "long" else 12
        start = max(
            self.onset - self.draw(0.7 * period_ms, longest_ms + 0.3 * period_ms), self.burst + 1
        )
        envelope = self.shape((start, 0), (self.onset, 1), (self.onset + period_ms, 0))
        wave = np.sin(2 * np.pi * (self.ms - self.onset) / period_ms + self.draw(2, 4))
        level = self.decibels(-30, -13 if self.lag_kind == "long" else -15)
        self.add(wave * envelope, level)
        if self.lag_kind == "long" and self.rng.random() < 0.5:  # it chops the breath, too
            puffs = np.diff(self.noise(), prepend=0) * envelope * (1 + 0.6 * wave)
            self.add(self.tract(puffs, self.path, self.draw(2, 5)), level * self.decibels(-6, 6))

    def add_following(self, kind: str, source: Array, formants: Array) -> None:
        draw, end = self.draw, self.end
        until = end + draw(45, 130)
        held = self.shape((end - 5, 0), (end + 3, 1), (until, draw(0.2, 1)), (until + 8, 0))
        if kind == "voiced" or (kind == "fricative" and self.rng.random() < 0.4):
            self.add(self.murmur(source, draw(150, 280)), self.decibels(-26, -9), held)
        if kind == "fricative":
            hiss = self.shape((end - 10, 0), (end + draw(5, 30), 1), (until, 1), (until + 10, 0))
            self.add(self.frication(hiss), self.decibels(-30, -4))
        if kind in ("nasal", "liquid"):
            first_hz = draw(220, 300) if kind == "nasal" else draw(300, 420)
            path = [(0, np.array([first_hz, draw(900, 1700), *formants[2:]]))]
            self.add(self.tract(source * held, path, draw(0.7, 2)), self.decibels(-13, -3))
        if kind != "pause" and self.rng.random() < 0.6:
            envelope = self.shape((until, 0), (until + 12, 1))
            next_vowel = self.tract(source * envelope, [(0, self.vowel_formants())])
            self.add(next_vowel, self.decibels(-10, 4))

    def add_preceding(self, kind: str) -> None:
        draw, closure = self.draw, self.closure
        if kind == "pause":
            self.closure = self.burst - draw(100, 240)
            self.voicing[0] = (self.closure - 50, self.onset, False)
            if self.rng.random() < 0.25:
                breath = self.shape((0, 1), (closure - 60, 1), (closure, 0)) * self.noise()
                self.add(
                    self.tract(breath, [(0, self.vowel_formants())], 5), self.decibels(-45, -28)
                )
            return
        end = closure - (draw(50, 110) if kind == "fricative" else 0)
        start = max(end - draw(50, 250), 10)
        envelope = self.shape((start, 0.3), (start + 15, 1), (end - draw(6, 30), 1), (end + 3, 0))
        formants = self.vowel_formants()
        path = [(end - 35, formants), (end, formants * [draw(0.5, 0.9), draw(0.8, 1.2), 1, 1, 1])]
        self.earlier = self.pulses(start, self.onset)
        self.add(self.tract(self.earlier * envelope, path), self.decibels(-12, 5))
        self.voicing.append((start + 5, end, True))
        if kind == "fricative":
            hiss = self.shape((end - 8, 0), (end + 20, 1), (closure - 20, 1), (closure + 3, 0))
            self.add(self.frication(hiss), self.decibels(-26, -2))
            self.voicing.append((end + 10, closure, False))

    def add_closure_voicing(self, preceding: str) -> float | None:
        """Add the voice bar, if any, and return the start of one that counts as prevoicing."""
        draw, closure, burst = self.draw, self.closure, self.burst
        latest = self.onset if self.lag_kind == "lead" else burst + 10
        leads = self.leads
        if preceding != "sonorant" and not leads:
            return ABSENT
        if preceding == "sonorant":
            start, source, level = closure - 6, self.earlier, self.decibels(-26, -8)
            stop = draw(burst, latest) if leads else draw(closure + 5, burst + 3)
            last = draw(0.1, 1) if leads else draw(0, 0.15)
            envelope = self.shape((start, 0), (closure, 1), (closure + 20, draw(0.3, 1)))
            envelope *= self.shape((closure, 1), (stop, last))
        else:
            start = draw(closure, burst - 11)
            level = self.decibels(-29 if self.lag_kind == "lead" else -18, -5)
            source = self.pulses(start, self.onset, draw(0, 1.5))
            fades = self.rng.random() < 0.25
            stop = burst - draw(0, min(40, (burst - start) / 3)) if fades else draw(burst, latest)
            peak = start + draw(0.1, 0.6) * (stop - start)
            last = draw(0.1, 0.6) if fades else draw(0.25, 1.2)
            envelope = self.shape((start, draw(0.25, 0.9)), (peak, 1), (stop, last))
        envelope *= self.shape((stop, 1), (stop + 4, 0))
        self.add(self.murmur(source * envelope, draw(140, 300)), level)
        self.voicing.append((start, stop if leads else (start + 3 * stop) / 4, True))
        return ABSENT if preceding == "sonorant" else start

    def add_release(self) -> None:
        draw, burst, onset = self.draw, self.burst, self.onset
        level, age_ms = self.decibels(-33, -2), self.ms - burst
        starts_ms = [0.0]
        if onset - burst > 14 and self.rng.random() < 0.3:  # velars often release more than once
            starts_ms += list(draw(3, min(30, onset - burst - 6), self.rng.integers(1, 3)))
        envelope = sum(
            self.decibels(-11, 2)
            * (age_ms >= ms)
            * np.exp(-np.abs(age_ms - ms) / self.draw_log(0.5, 6))
            for ms in starts_ms
        )
        pole = resonance(self.draw_log(500, 5500), self.draw_log(400, 4000))
        self.add(signal.lfilter([1, -draw(0, 1)], pole, self.noise() * envelope), level)
        if self.rng.random() < 0.6:  # the pressure step rings the formants
            step = (age_ms >= 0) * np.exp(-np.abs(age_ms) / self.draw_log(0.1, 4))
            step = np.roll(step, round(self.rng.choice(starts_ms) * HOP))
            self.add(self.tract(step, self.path, draw(1.5, 5)), level * self.decibels(-12, 4))
        if self.rng.random() < 0.2:  # the puff of air hits the microphone
            gust = self.noise() * (age_ms >= 0) * np.exp(-np.abs(age_ms) / draw(5, 40))
            pop = signal.lfilter([1], resonance(draw(20, 90), draw(40, 120)), gust)
            self.add(pop, self.decibels(-22, 3))
        burst += self.rng.choice(starts_ms)  # the closure may form again after the first release
        fading = min(burst + self.draw_log(8, 100), onset + 5)
        peak = burst + draw(0.02, 0.6) * (fading - burst)
        hiss = self.shape((burst, 0), (burst + 1, draw(0.1, 0.8)), (peak, 1), (fading + 2, 0))
        swells = self.lag_kind == "long"  # as an affricated release does
        self.add(self.frication(hiss), min(level * self.decibels(-16, 14 if swells else 3), 0.7))
        breath = self.shape(
            (burst, 0), (burst + 0.4 * (onset - burst), 1), (onset, draw(0.4, 1.3)), (onset + 12, 0)
        )
        noise = signal.lfilter([1, -draw(0.4, 1)], [1], self.noise() * breath)
        self.add(
            self.tract(noise, self.path, draw(2, 8)), self.decibels(-32, -6 if swells else -15)
        )


@numba.njit(cache=True)
def _resonate(source: Array, formants_hz: Array, bandwidths_hz: Array) -> Array:
    """A cascade of resonators with unit gain at 0 Hz, retuned every millisecond."""
    sound = source.copy()
    for formant in range(len(formants_hz)):
        last = before_last = 0.0
        for frame in range(formants_hz.shape[1]):
            radius = np.exp(-np.pi * bandwidths_hz[formant, frame] / SAMPLE_RATE)
            b = 2 * radius * np.cos(2 * np.pi * formants_hz[formant, frame] / SAMPLE_RATE)
            c = -radius * radius
            for i in range(frame * HOP, (frame + 1) * HOP):
                sound[i] = (1 - b - c) * sound[i] + b * last + c * before_last
                last, before_last = sound[i], last
    return sound


@numba.njit(cache=True)
def _glottal_pulses(
    length: int, closings: Array, open_lengths: Array, return_lengths: Array, heights: Array
) -> Array:
    """Rosenberg's pulses with an exponential return phase. Times are in samples."""
    source = np.zeros(length)
    for pulse, closing in enumerate(closings):
        opening, returning = open_lengths[pulse], return_lengths[pulse]
        for i in range(
            max(int(closing - opening) + 1, 0), min(int(closing + 6 * returning), length)
        ):
            phase = 1 + (i - closing) / opening
            # The last term lets as much air in as the return phase lets out.
            flow = 2 * phase - 3 * phase**2 + 6 * phase * (1 - phase) * returning / opening
            source[i] += heights[pulse] * (
                flow if i < closing else -np.exp((closing - i) / returning)
            )
    return source
