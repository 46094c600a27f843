"""Audio to words, against pocketsphinx with the same vocabulary and bigram.

Each side is a process of its own, so imports and loading count. The hour is AN4's test set at ten
speeds.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile

SPEEDS = (1.0, 0.95, 0.96, 0.97, 0.98, 0.99, 1.01, 1.02, 1.03, 1.04)


def with_cuetrade(results, folder):
    from cuetrade.saved.recognizer import load_recognizer

    trained = load_recognizer(results)
    for speaker in sorted(folder.glob("speech/*")):
        speech = [soundfile.read(path, dtype="float32")[0] for path in sorted(speaker.iterdir())]
        yield from map(" ".join, trained.transcribe(speech))


def with_pocketsphinx(_, folder):
    from pocketsphinx import Decoder

    decoder = Decoder(
        lm=str(folder / "words.lm"), dict=str(folder / "words.dict"), loglevel="FATAL"
    )
    for speaker in sorted(folder.glob("speech/*")):
        for path in sorted(speaker.iterdir()):
            decoder.start_utt()
            decoder.process_raw(soundfile.read(path, dtype="int16")[0].tobytes(), full_utt=True)
            decoder.end_utt()
            yield decoder.hyp().hypstr if decoder.hyp() else ""


def write_peers_language(results, utterances, folder):
    from cuetrade.saved.systems import read_language

    language = read_language(results / "recognition/models/language.npz")
    (unigram, backoff, pairs), words, ten = language.bigram, list(language.lexicon), np.log(10)
    lines = [
        *("\\data\\", f"ngram 1={len(words) + 2}", f"ngram 2={len(pairs)}", "", "\\1-grams:"),
        *(f"{unigram[-1] / ten} </s> 0", f"-99 <s> {backoff[-1] / ten}"),
        *(f"{unigram[n] / ten} {word} {backoff[n] / ten}" for n, word in enumerate(words)),
        *("", "\\2-grams:"),
        *(f"{p / ten} {[*words, '<s>'][a]} {[*words, '</s>'][b]}" for (a, b), p in pairs.items()),
        *("", "\\end\\", ""),
    ]
    (folder / "words.lm").write_text("\n".join(lines))
    own = next(f for f in Path(utterances[0].audio).parents if (f / "etc/an4.dic").exists())
    entries = (line.split(maxsplit=1) for line in (own / "etc/an4.dic").read_text().splitlines())
    (folder / "words.dict").write_text("".join(f"{w.lower()} {phones}\n" for w, phones in entries))


def write_speech(utterances, speeds, folder):
    """Returns the references, in the order of the files, and the minutes written."""
    from cuetrade.audio import resample
    from cuetrade.frontend import SAMPLE_RATE, utterance_samples

    references, samples_written = {}, 0
    for speed in speeds:
        for number, utterance in enumerate(utterances):
            path = folder / "speech" / f"{utterance.speaker}-{speed:.2f}" / f"{number:03}.wav"
            path.parent.mkdir(parents=True, exist_ok=True)
            samples = resample(utterance_samples(utterance), speed * SAMPLE_RATE, SAMPLE_RATE)
            soundfile.write(path, samples, SAMPLE_RATE)
            references[path] = " ".join(utterance.transcript)
            samples_written += len(samples)
    return [references[path] for path in sorted(references)], samples_written / SAMPLE_RATE / 60


def timed(side, results, folder):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, __file__, "--side", side, results, folder]
    printed = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    return json.loads(printed), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    import jiwer
    from an4_study import aligned, finished_run, print_table

    results, rows = finished_run(__doc__), []
    test = aligned(results, "test")
    for speeds in (SPEEDS[:1], SPEEDS):
        with tempfile.TemporaryDirectory() as name:
            write_peers_language(results, test, Path(name))
            references, minutes = write_speech(test, speeds, Path(name))
            (ours, our_s), (peers, peer_s) = (timed(side, results, name) for side in SIDES)
        wers = [100 * jiwer.wer(references, hypotheses) for hypotheses in (ours, peers)]
        rows.append([minutes, our_s, peer_s, peer_s / our_s, *wers])
    header = ["Minutes", "CPU s", "pocketsphinx CPU s", "Ratio", "WER (%)", "pocketsphinx WER (%)"]
    print_table(header, rows)


SIDES = {"cuetrade": with_cuetrade, "pocketsphinx": with_pocketsphinx}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--side"]:
        print(json.dumps(list(SIDES[sys.argv[2]](*map(Path, sys.argv[3:])))))
    else:
        main()
