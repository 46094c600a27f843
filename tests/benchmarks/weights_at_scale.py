"""How the target `weighting` grows with speakers, rows and cues, through `cuetrade run`.

`python tests/benchmarks/weights_at_scale.py [speakers] [corpus] [rows]`
"""

import re
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.csv
from tabulate import tabulate
from threadpoolctl import threadpool_limits
from timed_runs import job_usage, run

import cuetrade

AS_A_TERMINAL = {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "FORCE_COLOR": "1", "TERM": "xterm"}
VOWELS = np.array(["i", "ɪ", "eɪ", "ɛ", "æ", "ɑ", "ɔ", "oʊ", "ʊ", "u", "ʌ", "ɝ", "aɪ", "aʊ", "ɔɪ"])
STOPS = np.array([["b", "d", "ɡ"], ["p", "t", "k"]])


def stops(tokens, speakers, words, cues):
    """Speakers, words, vowels and rate all have effects, and the words follow Zipf's law."""
    rng = np.random.default_rng(1)
    frequencies = 1 / np.arange(10, words + 10)
    word = rng.choice(words, tokens, p=frequencies / frequencies.sum())
    speaker, label, vowel = np.arange(tokens) % speakers, word % 2, word // 2 % len(VOWELS)
    rate = rng.normal(4.5, 0.7, tokens)
    table = {
        "speaker": np.char.add("s", speaker.astype(str)),
        "word": np.char.add("w", word.astype(str)),
        "category": np.array(["voiced", "voiceless"])[label],
        "phone": STOPS[label, rng.integers(3, size=words)[word]],
        "following_phone": VOWELS[vowel],
        "speech_rate": rate.round(2),
    }
    for cue, d_prime in enumerate(4 / np.arange(1, cues + 1) ** 1.5):
        scores = d_prime * label + rng.normal(size=tokens) - 0.2 * rate
        for levels, sd in ((speaker, 0.5), (word, 0.2), (vowel, 0.3)):
            scores += rng.normal(0, sd, levels.max() + 1)[levels]
        table[f"cue{cue + 1}_ms"] = (100 + 10 * scores).round(3)
    return pyarrow.table(table)


def weigh(tokens, speakers, words, cues):
    """A row on the rule `weigh`, and on the whole command with its figures."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pyarrow.csv.write_csv(stops(tokens, speakers, words, cues), folder / "cues.csv")
        config = {"name": "study", "weighting": {"table": "cues.csv"}}
        cost = run(folder, config, "weighting", cores=1, **AS_A_TERMINAL)
        log = folder / "results/study/logs/weigh.log"
        (cpu_s, used_mb), steps = job_usage(log), log.read_text("utf-8").count("Steps done")
        jobs = "".join(path.read_text("utf-8") for path in folder.glob(".snakemake/log/*"))
        weights = pd.read_csv(folder / "results/study/weighting/weights.csv")
    first = weights.query("cue == 'cue1_ms'")["weight"]
    return {
        **{"Rows": tokens, "Speakers": speakers, "Cues": cues, "Rule (CPU s)": cpu_s},
        "Command (CPU s)": cost.cpu_s,
        "MB": int(used_mb),
        "Declared MB": int(re.search(r"rule weigh:.*?mem_mb=(\d+)", jobs, re.DOTALL)[1]),
        "Steps in the log": steps,
        "Steps of the bar": len(set(re.findall(r"(\d+)%, about", cost.printed))),
        "First cue, by method": " ".join(map("{:.2f}".format, first)),
    }


def show(*sizes):
    rows = [weigh(*size) for size in sizes]
    print(tabulate(rows, "keys", tablefmt="github", floatfmt=".1f"), end="\n\n", flush=True)
    return pd.DataFrame(rows)


def in_python(*size):
    """CPU seconds of `cuetrade.weigh` on a data frame, the least of three calls."""
    table = stops(*size).to_pandas()
    return min(
        timeit.repeat(lambda: cuetrade.weigh(table), timer=time.process_time, number=1, repeat=3)
    )


def speakers():
    sizes = (2000, 20, 48, 4), (40_000, 20, 48, 4), (40_000, 400, 48, 4)
    times = show(*sizes).filter(like="CPU")
    with threadpool_limits(1):
        times["`cuetrade.weigh`, warm (CPU s)"] = [in_python(*size) for size in sizes]
    ratios = times.iloc[2] / times.iloc[:2]
    ratios.index = ["400 over 20 speakers, 100 tokens each", "The same, 40,000 tokens in all"]
    times.index = [f"{speakers} speakers, {tokens:,} tokens" for tokens, speakers, *_ in sizes]
    print(tabulate(pd.concat([times, ratios]), "keys", "github", floatfmt=".2f"), end="\n\n")


def corpus():
    """Ten hours of speech, and a hundred."""
    show((30_000, 200, 2000, 4), (300_000, 2000, 5000, 4))


def rows():
    show((1_000_000, 2000, 5000, 30))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speakers, corpus, rows)}
    weigh(200, 4, 8, 2)  # so that no timed run compiles the learners
    for name in sys.argv[1:] or parts:
        parts[name]()
