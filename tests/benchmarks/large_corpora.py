"""Corpora of any size for timing, made of real speech at other speeds and with other noise."""

import csv
import os
import re
from itertools import count, cycle
from pathlib import Path

import numpy as np
import soundfile
import soxr

from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.storage.textgrids import write_textgrid

DATA = Path(os.environ["CUETRADE_DATA"]).resolve()
SPEEDS = (0.92, 1.08)
TRIAL_S, TRIAL_RATE, TRIALS_EACH = 2.0, 44_100, 60


def trials(folder, number):
    """One word in each recording, with a TextGrid, as an online experiment saves them."""
    rng, words = np.random.default_rng(1), cycle(sorted(tutorial_words(), key=lambda w: w[0]))
    for trial in range(number):
        _, samples, rate, tiers = next(words)
        speed, lead_s = rng.uniform(*SPEEDS), rng.uniform(0.4, 1.0)
        sound = rng.normal(0, 2e-4, round(TRIAL_S * TRIAL_RATE))
        word, first = soxr.resample(samples, rate * speed, TRIAL_RATE), round(lead_s * TRIAL_RATE)
        sound[first : first + len(word)] += word
        path = folder / f"speaker{trial // TRIALS_EACH}" / f"trial{trial}.wav"
        moved = {name: [retimed(s, speed, lead_s) for s in tier] for name, tier in tiers.items()}
        write_textgrid(path.with_suffix(".TextGrid"), TRIAL_S, moved)
        soundfile.write(path, sound, TRIAL_RATE)


def tutorial_words():
    """The speaker, samples, rate and tiers of each /b/ and /p/ word of AutoVOT's tutorial."""
    source = DATA / "measurements/autovot-tutorial"
    for row in csv.DictReader((source / "tokens.tsv").read_text().splitlines(), delimiter="\t"):
        (grid,) = (source / "textgrids").rglob(f"{row['id']}.TextGrid")
        tiers = {tier.name: tier.segments for tier in read_tiers(grid)}
        word = next(w for w in tiers["words"] if w.end_s > float(row["aligner_stop_end_s"]))
        samples, rate = soundfile.read(source / row["audio"])
        inside = {
            name: [
                retimed(segment, 1, -word.start_s)
                for segment in tiers[name]
                if word.start_s < (segment.start_s + segment.end_s) / 2 < word.end_s
            ]
            for name in ("words", "phones")
        }
        cut = samples[round(word.start_s * rate) : round(word.end_s * rate)]
        yield row["speaker"], cut, rate, inside


def retimed(segment, speed, by_s):
    return segment._replace(
        start_s=segment.start_s / speed + by_s, end_s=segment.end_s / speed + by_s
    )


def an4_sentences():
    an4 = DATA / "corpora/an4"
    lines = "".join(path.read_text() for path in sorted(an4.glob("etc/*.transcription")))
    texts = {name: re.sub(r"</?s>", "", text) for text, name in re.findall(r"(.*) \((.*)\)", lines)}
    return [(path, texts[path.stem]) for path in sorted(an4.rglob("*.wav"))]


def librispeech_sentences():
    paths = sorted(DATA.glob("corpora/librispeech/*/*.flac"))
    return [(path, path.with_suffix(".lab").read_text()) for path in paths]


def transcribed(folder, sentences, hours, *, new_speakers=True):
    """Copies of the sentences with their transcripts, each under new speaker names or the old."""
    rng, total_s = np.random.default_rng(1), 0
    for copy in count():
        speed = rng.uniform(*SPEEDS)
        for source, text in sentences:
            samples, rate = soundfile.read(source, dtype="float32")
            samples = soxr.resample(samples, rate * speed, rate)
            speaker = f"{source.parent.name}-{copy * new_speakers}"
            path = folder / speaker / f"{source.stem}-{copy}.wav"
            path.parent.mkdir(parents=True, exist_ok=True)
            noise = rng.random(len(samples), np.float32) - 0.5
            soundfile.write(path, samples + 3e-4 * noise, rate)
            path.with_suffix(".lab").write_text(text)
            if (total_s := total_s + len(samples) / rate) >= 3600 * hours:
                return
