"""Whole tracks of F1 to F3, f0 and intensity, beside fasttrackpy (see `envs/peers.txt`).

`python tests/benchmarks/track_speed.py`. Both get the same vowels' samples and times in turn, and
are timed in CPU seconds after a first call. Ours includes choosing each speaker's settings.
"""

import os
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import parselmouth
from cue_speed import read_corpus
from fasttrackpy import CandidateTracks
from tabulate import tabulate

from cuetrade.arithmetic import repeatable_arithmetic
from cuetrade.audio import read_samples
from cuetrade.cues.acoustics import excerpt
from cuetrade.cues.candidates import Contrast
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.tracks import track
from cuetrade.cues.voices import choose_voice, voice_windows
from cuetrade.phones.ipa import is_vowel

SENTENCES = 20
WINDOW_S = 0.025  # what fasttrackpy itself adds on either side of a TextGrid's interval


def ours(utterance, samples, vowels):
    voice = choose_voice(voice_windows([utterance]))
    return [track(samples, vowel.start_s, vowel.end_s, voice) for vowel in vowels]


def ours_whole(utterance, *_):
    return list(Measurer(Contrast("vowel", "any")).tokens([utterance], [utterance]))


def theirs(utterance, samples, vowels, **settings):
    parts = (excerpt(samples, v.start_s - WINDOW_S, v.end_s + WINDOW_S) for v in vowels)
    sounds = (parselmouth.Sound(part.astype(float), utterance.sample_rate) for part in parts)
    return [CandidateTracks(sound, **settings).winner for sound in sounds]


def main():
    corpus = Path(os.environ["CUETRADE_DATA"]).resolve() / "measurements/vtr-formants/corpus"
    systems = {
        "cuetrade's tracks": ours,
        "cuetrade, with decoding, boundaries and cues": ours_whole,
        "fasttrackpy, default settings": theirs,
        "fasttrackpy, at our step of 10 ms": partial(theirs, time_step=0.01),
    }
    times_s, counts = defaultdict(float), defaultdict(int)
    for number, utterance in enumerate(read_corpus(corpus)[::7][: SENTENCES + 1]):
        samples = read_samples(utterance, 0, utterance.end_s)
        vowels = [p for p in utterance.phones if is_vowel(p.label) and p.end_s - p.start_s >= 0.05]
        for name, system in systems.items():
            started_s = time.process_time()
            done = system(utterance, samples, vowels)
            if number:
                times_s[name] += time.process_time() - started_s
                counts[name] += len(done)
    each_ms = {name: 1000 * times_s[name] / counts[name] for name in systems}
    default_ms = each_ms["fasttrackpy, default settings"]
    rows = [(name, counts[name], ms, default_ms / ms) for name, ms in each_ms.items()]
    headers = ["System", "Vowels", "CPU ms a vowel", "Times as fast as the default"]
    print(tabulate(rows, headers, tablefmt="github", floatfmt=".2f"))


if __name__ == "__main__":
    with repeatable_arithmetic():
        main()
