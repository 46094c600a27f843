"""Synthesise the demo corpus in resources/demo.

The sentences and rates are seeded. Piper's own noise is not, so the audio differs between runs.
"""

import argparse
import csv
import random
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from cuetrade.locations import resource

RATE = 16_000
SECONDS_PER_VOICE = 260
VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}

# Minimal pairs stand side by side, voiced first.
SLOTS = {
    "thing": "bear pear bee pea beach peach bath path bin pin doe toe dart tart dent tent "
    "goat coat girl curl guard card ghost coast gap cap pig duck town",
    "quality": "big gold cold red nice funny little",
    "name": "Daddy Mommy Dan Ben Penny Kate Tom",
    "verb": "see find touch get take",
}
FRAMES = [
    "Look at the {quality} {thing}.",
    "Do you see the {thing}?",
    "Where is the {quality} {thing}?",
    "Here is a {thing} and a {thing}.",
    "Can you {verb} the {thing}?",
    "{name} has a {quality} {thing}.",
    "{name} likes this {thing} too.",
    "Show {name} the {thing}.",
    "Is this your {thing}?",
    "Now say {thing}, not {thing}.",
    "Time to {verb} the {quality} {thing}.",
    "Put the {thing} down by the {thing}.",
]


def sentence(rng: random.Random) -> str:
    text = rng.choice(FRAMES)
    for slot, words in SLOTS.items():
        for word in rng.sample(words.split(), 2):
            text = text.replace(f"{{{slot}}}", word, 1)
    return text


def speak(voice: PiperVoice, text: str, rng: random.Random) -> np.ndarray:
    """The sentence at a random rate, between pauses, over a faint noise floor."""
    settings = SynthesisConfig(length_scale=rng.uniform(0.85, 1.35), volume=0.7)
    speech = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, settings)])
    speech = soxr.resample(speech, voice.config.sample_rate, RATE)
    padded = np.pad(speech, [int(RATE * rng.uniform(0.1, 0.25)) for _ in range(2)])
    return np.random.default_rng(rng.getrandbits(32)).normal(padded, 3e-4)


def main(out: Path, seconds: float) -> None:
    rng, rows = random.Random(1), []
    for speaker, model in VOICES.items():
        hf_hub_download("rhasspy/piper-voices", f"{model}.json")
        voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", model))
        (out / speaker).mkdir(parents=True, exist_ok=True)
        spoken_s, count = 0.0, 0
        while spoken_s < seconds:
            text, count = sentence(rng), count + 1
            samples, file = speak(voice, text, rng), f"{speaker}/{count:03}.opus"
            soundfile.write(
                out / file, samples, RATE, format="OGG", subtype="OPUS", compression_level=0.91
            )
            rows.append((file, speaker, text, "train" if count % 6 else "test"))
            spoken_s += len(samples) / RATE
    with (out / "metadata.csv").open("w", newline="", encoding="utf-8") as table:
        header = ("file", "speaker", "text", "split")
        csv.writer(table, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=resource("demo"))
    parser.add_argument("--seconds", type=float, default=SECONDS_PER_VOICE, help="of each voice")
    main(**vars(parser.parse_args()))
