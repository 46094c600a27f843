"""Builds resources/models/verifier.npz, the network that tells whether a word was said.

DATA is the folder of public data sets. SHARE is /usr/share, with the Debian packages that
resources/models/verifier.md names. The aligner labels the speech, and the verifier that is already
there leaves out the utterances whose transcripts are wrong.
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from verifier_training import corpora
from verifier_training.corpora import Clip
from verifier_training.fitting import Voice, fit, joined

from cuetrade.alignment.aligning import TRAINING_S, align, train
from cuetrade.alignment.analysis import spectrum
from cuetrade.alignment.sound_classes import ANY_SPEECH, classes_of
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.text import words_of
from cuetrade.frontend import SAMPLE_RATE, speaker_groups, utterance_samples
from cuetrade.hashing import stable_hash
from cuetrade.locations import resource
from cuetrade.records import LONGEST_UTTERANCE_S, Utterance
from cuetrade.sampling import capped_sample
from cuetrade.storage.arrays import write_model

STEPS = 7000
# The languages of each package.
PROMPTS = ("en", "fr", "it")
DIALOGUES = ("cs", "nl")
STAMPS = ("be", "bg", "ca", "da", "el", "fr", "ro")
SYLLABLES = ("cs", "da", "de", "en", "en_GB", "fr", "hu", "it", "lt", "ml", "nl", "pt_BR", "tn")
FEWEST_UTTERANCES = 6  # of a speaker


def sources(data: Path, share: Path) -> dict[str, tuple[Iterable[Clip], float]]:
    """Each corpus's clips, and how many seconds of them to use. Spanish and Russian are for tests.

    So are a fifth of AN4's training speakers, and LibriSpeech's speaker 26.
    """
    an4 = (c for c in corpora.an4(data, "train") if stable_hash(c.speaker) % 5)
    vowels = (c for c in corpora.hillenbrand(data) if int(c.speaker[1:]) % 3 == 0)
    return {
        "an4": (an4, 2500),
        "hillenbrand": (vowels, 400),
        "nathalie": (corpora.nathalie(data), 900),
        **{f"librispeech-{n}": (corpora.librispeech(data, n), 600) for n in ("19", "27")},
        **{f"asterisk-{code}": (corpora.asterisk(share, code), 1200) for code in PROMPTS},
        **{f"fillets-{code}": (corpora.fish_fillets(share, code), 2400) for code in DIALOGUES},
        **{f"tuxpaint-{code}": (corpora.tux_paint(share, code), 1000) for code in STAMPS},
        **{f"klettres-{code}": (corpora.klettres(share, code), 500) for code in SYLLABLES},
    }


def utterances_of(clips: Iterable[Clip], limit_s: float, folder: Path) -> Iterator[Utterance]:
    clips = sorted(clips, key=lambda clip: stable_hash(clip.audio.name))
    lexicon = Lexicon(clips[0].language)
    for number, clip in enumerate(clips):
        words = tuple(words_of(clip.text, clip.language))
        if limit_s < 0 or not words or any(map(str.isdigit, clip.text)):
            continue
        samples, audio = corpora.samples_of(clip.audio), str(folder / f"{number}.wav")
        if 0.2 < (end_s := len(samples) / SAMPLE_RATE) < LONGEST_UTTERANCE_S:
            soundfile.write(audio, samples, SAMPLE_RATE)
            limit_s -= end_s
            yield Utterance(
                *(str(number), str(number), audio, clip.speaker, 0.0, end_s, end_s, SAMPLE_RATE),
                transcript=words,
                pronunciations=tuple(map(lexicon.pronounce, words)),
            )


def voices_of(clips: Iterable[Clip], limit_s: float, rng: Generator) -> Iterator[Voice]:
    with tempfile.TemporaryDirectory() as folder:
        utterances = list(utterances_of(clips, limit_s, Path(folder)))
        sample = capped_sample(((u.id, u.duration_s) for u in utterances), TRAINING_S, seed=0)
        labelled = [
            u
            for u in align(train([u for u in utterances if u.id in sample]), utterances)
            if not u.mismatched and all(ANY_SPEECH not in classes_of(p.label) for p in u.phones)
        ]
        print(f"{utterances[0].speaker}: {len(labelled)} of {len(utterances)} used", flush=True)
        for group in speaker_groups(labelled):
            if len(group) >= FEWEST_UTTERANCES:
                yield joined([(u, spectrum(utterance_samples(u))) for u in group], rng)


def main(data: Path, share: Path, out: Path, only: list[str] | None, steps: int) -> None:
    rng = np.random.default_rng(0)
    known = sources(data, share)
    voices = [voice for name in only or known for voice in voices_of(*known[name], rng)]
    print(f"{len(voices)} speakers, {sum(len(v.power) for v in voices) / 360_000:.1f} hours")
    write_model(out, fit(voices, steps, rng).to_arrays())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("share", type=Path, metavar="SHARE")
    parser.add_argument("--out", type=Path, default=resource("models/verifier.npz"))
    parser.add_argument("--only", nargs="+", metavar="CORPUS", help="such as an4 asterisk-en")
    parser.add_argument("--steps", type=int, default=STEPS)
    main(**vars(parser.parse_args()))
