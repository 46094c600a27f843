"""All cues from aligned recordings, beside a plain Parselmouth script.

`python tests/benchmarks/cue_speed.py`. Both sides start from the same phone times, decode the
audio themselves, and are timed in CPU seconds beyond start-up.
"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import parselmouth
import soundfile
from plain_parselmouth import onset_cues
from tabulate import tabulate

from cuetrade.arithmetic import repeatable_arithmetic
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.reading import Reader
from cuetrade.corpus.scanning import scan
from cuetrade.cues.candidates import Contrast, find_candidates
from cuetrade.cues.detector.network import shipped_weights
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.stops import stop_hint
from cuetrade.settings.study import load_study

CONTRAST = Contrast(dict.fromkeys("bdɡ", "voiced") | dict.fromkeys("ptk", "voiceless"))
SESSIONS = 4


def main():
    data = Path(os.environ["CUETRADE_DATA"]).resolve()
    sentences = read_corpus(data / "corpora/timit-sample")
    with tempfile.TemporaryDirectory() as folder, repeatable_arithmetic():
        corpora = {
            "TIMIT sample, a file for each sentence": sentences,
            "The same, joined into long recordings": sessions(sentences, Path(folder)),
        }
        rows = [compare(name, utterances) for name, utterances in corpora.items()]
    headers = ["Input", "Minutes", "Tokens", "Parselmouth (s)", "cuetrade (s)", "Ratio"]
    print(tabulate(rows, [*headers, "cuetrade, ms a token"], tablefmt="github", floatfmt=".1f"))


def compare(name, utterances):
    shipped_weights()
    started = time.process_time()
    tokens = list(Measurer(CONTRAST).tokens(utterances, utterances))
    ours_s = time.process_time() - started
    theirs = [cues for utterance in utterances for cues in plain_parselmouth(utterance)]
    peer_s = time.process_time() - started - ours_s
    assert len(theirs) == len(tokens)
    minutes = sum(utterance.duration_s for utterance in utterances) / 60
    return name, minutes, len(tokens), peer_s, ours_s, peer_s / ours_s, 1000 * ours_s / len(tokens)


def plain_parselmouth(utterance):
    hints = map(stop_hint, find_candidates(utterance, CONTRAST))
    sound = parselmouth.Sound(*soundfile.read(utterance.audio))
    return onset_cues(sound, [hint.vowel_start_s for hint in hints])


def read_corpus(path):
    settings = load_study({"corpus": {"path": str(path)}}).corpus
    scanned = scan(Listing(settings.path), settings)
    reader = Reader(scanned.settings)
    return [utterance for entry in scanned.entries for utterance in reader.read(entry)]


def sessions(sentences, folder):
    """A few recordings that each hold all the sentences, in another order."""
    recordings = []
    for session in range(SESSIONS):
        sounds, tiers, now_s = [], {"words": [], "phones": []}, 0.0
        for place in np.random.default_rng(session).permutation(len(sentences)):
            sentence = sentences[place]
            sounds.append(soundfile.read(sentence.audio, dtype="int16")[0])
            for name, tier in tiers.items():
                for part in getattr(sentence, name):
                    tier.append(
                        part._replace(start_s=now_s + part.start_s, end_s=now_s + part.end_s)
                    )
            now_s += sentence.recording_s
        audio = str(folder / f"{session}.flac")
        soundfile.write(audio, np.concatenate(sounds), sentence.sample_rate)
        names = dict.fromkeys(("id", "recording", "speaker", "audio"), audio)
        times = {"start_s": 0, "end_s": now_s, "recording_s": now_s}
        recordings.append(replace(sentence, **names, **times, **tiers, pronunciations=()))
    return recordings


if __name__ == "__main__":
    main()
