"""The paper's shifts, planted weights, and the public tables under CUETRADE_DATA.

Arguments choose among the parts at the end of this file; the default is all.
"""

import logging
import os
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1]))

import cuetrade
from cuetrade.errors import CuetradeError
from cuetrade.weighting import estimators
from cuetrade.weighting import simulations as sim
from planted_cues import cues_of, planted_table
from planted_designs import tables_of

ESTIMATORS = {
    "online": estimators.CueWeightingMixture,
    "labelled": estimators.LabelledReliability,
    "multidimensional": estimators.MultidimensionalMixture,
    "logistic": estimators.LogisticWeights,
}


def show(table):
    rows = [table.columns, ["---"] * table.shape[1], *table.astype(str).to_numpy()]
    print("\n".join(f"| {' | '.join(map(str, row))} |" for row in rows), end="\n\n")


def with_interval(table, column, digits):
    return [
        f"{value:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
        for value, low, high in table[[column, "low", "high"]].to_numpy()
    ]


def shifts():
    rows = [
        {"seed": seed}
        | {
            f"{design.model}, {outcome.condition}": f"{outcome.shift_ms[outcome.kept].mean():.2f}"
            for design in (sim.CUE_WEIGHTING, sim.MULTIDIMENSIONAL, sim.THREE_CUES)
            for outcome in sim.simulate(design, 50, seed)
        }
        for seed in (1, 2, 3)
    ]
    show(pd.DataFrame(rows))


def errors(estimator, table, weights):
    try:
        return abs(estimator().fit(cues_of(table), table["category"]).weights_.to_numpy() - weights)
    except CuetradeError:
        return np.full(len(weights), np.nan)


def planted():
    """The largest error of any weight on six tables, and the useless cue's largest weight."""
    rows = []
    for d_prime, tokens in ((2, 5000), (2.5, 5000), (3, 5000), (4, 500), (4, 2000), (8, 2000)):
        tables = [
            (planted_table(weights, d_prime=d_prime, tokens=tokens, seed=seed), weights)
            for weights in ((0.7, 0.3), (0.5, 0.3, 0.2, 0))
            for seed in (101, 102, 103)
        ]
        rows.append({"d′ of all cues": f"{d_prime}", "tokens": tokens})
        for name, estimator in ESTIMATORS.items():
            found = [errors(estimator, *table) for table in tables]
            worst, useless = np.concatenate(found).max(), np.max([e[-1] for e in found[3:]])
            rows[-1][name] = (
                "no weights for some" if np.isnan(worst) else f"{worst:.3f} / {useless:.3f}"
            )
    show(pd.DataFrame(rows))


def public(name, kind="tables"):
    return Path(os.environ["CUETRADE_DATA"]).resolve() / kind / name


def show_weights(weights, rows):
    weights = weights.assign(cell=with_interval(weights, "weight", 3))
    show(weights.pivot_table("cell", rows, "cue", aggfunc="first", sort=False).reset_index())


def production():
    chosen = {"allen-miller": [], "chodroff-wilson": ["vot_ms", "f0_hz", "vowel_ms"]}
    for name, cues in chosen.items():
        tables = tables_of(public(name) / "production.csv", cues=cues)
        show_weights(tables["weights"], "method")
        for table in ("weights", "counts", "trading", "unlabelled"):
            show(tables[table].round(3))


def an4():
    tokens = cuetrade.measure(public("an4", "corpora"), format="sphinx")
    for seed in range(1, 6):
        tables = tables_of(tokens, seed)
        show(tables["unlabelled"].round(3))
    show_weights(tables["weights"], "method")
    show(tables["counts"])
    print(tables["subset_weights"]["name"].nunique(), "of", tokens["speaker"].nunique(), "speakers")
    for word in tokens["word"].value_counts().index[:7]:
        rest = cuetrade.weigh(tokens[tokens["word"] != word])
        both = tables["weights"].merge(rest, on=["method", "cue"], suffixes=("", "_rest"))
        outside = both.query("not low <= weight_rest <= high")
        print(f"Outside their intervals without {word}:", *(outside.method + " " + outside.cue))


def measured_words(folder, files, speakers, words, **keys):
    """Isolated words, aligned and measured from their text alone."""
    corpus = Path(folder) / "corpus"
    corpus.mkdir()
    for file in files:
        shutil.copy(file, corpus)
    rows = {"file": [file.name for file in files], "speaker": speakers, "text": words}
    pd.DataFrame(rows).to_csv(corpus / "recordings.csv", index=False)
    return cuetrade.measure(corpus, **keys)


def korean():
    """The stimuli are aligned as the English words key, pea and tea."""
    data = public("korean-stops")
    files = sorted(data.glob("stimuli/*.flac"))
    words = [{"k": "key", "p": "pea", "t": "tea"}[file.name[0]] for file in files]
    with tempfile.TemporaryDirectory() as folder:
        stimuli = measured_words(folder, files, "voice", words)
        stimuli.assign(f0_hz=stimuli["f0_onset_hz"]).to_csv(path := Path(folder) / "stimuli.csv")
        tables = tables_of(data / "production.csv", listeners=data / "listeners.csv", stimuli=path)
    print(stimuli["status"].value_counts().to_dict(), *tables["notes"]["note"], sep="\n")
    show_weights(tables["weights"], ["contrast", "method"])
    show_weights(tables["listener_weights"], "contrast")
    show(tables["listener_ranking"].round(3))
    show(tables["unlabelled"].round(3))
    return tables


def hillenbrand():
    data = public("hillenbrand-vowels", "measurements")
    codes = ["iy", "ih", "ei", "eh", "ae", "ah", "aw", "oa", "oo", "uw", "uh", "er"]
    phones = ["i", "ɪ", "eɪ", "ɛ", "æ", "ɑ", "ɔ", "oʊ", "ʊ", "u", "ʌ", "ɝ"]
    files = sorted(data.glob("audio/*.flac"))
    with tempfile.TemporaryDirectory() as folder:
        lexicon = Path(folder) / "words.dict"
        lexicon.write_text("".join(map("h{}d\th {} d\n".format, codes, phones)), "utf-8")
        speakers, words = [f.stem[:3] for f in files], [f"h{f.stem[3:]}d" for f in files]
        tokens = measured_words(
            folder, files, speakers, words, lexicon=lexicon, categories="vowels"
        )
        tokens["category"] = tokens["recording"].str[3:]
        tokens.to_csv(path := Path(folder) / "tokens.csv", index=False)
        tables = tables_of(path, listeners=data / "listeners.tsv", stimuli=path)
    print(*tables["notes"]["note"], sep="\n")
    spoken = tables["weights"].query("method == 'labelled'")
    both = spoken.merge(tables["listener_weights"], on=["contrast", "cue"])
    leaders = both.groupby("contrast")[["weight_x", "weight_y"]].idxmax()
    print("The same leading cue:", (leaders.weight_x == leaders.weight_y).sum(), "of", len(leaders))
    print(tables["weights"].groupby("method")["contrast"].nunique())
    show(tables["listener_ranking"].round(3))
    return tables


def listeners():
    """Each group's models are trained on the VOTs that it heard, from two modes 40 ms apart."""
    path = public("kleinschmidt-listeners") / "identification.csv"
    heard = pd.read_csv(path)
    above = heard["vot_ms"] - (heard["b_mean_ms"] + 20)
    heard["category"] = np.where((above > 0) | ((above == 0) & (heard.index % 2 == 0)), "p", "b")
    with tempfile.TemporaryDirectory() as folder:
        heard[["b_mean_ms", "vot_ms", "category"]].to_csv(Path(folder) / "heard.csv", index=False)
        tables = tables_of(Path(folder) / "heard.csv", groups=["b_mean_ms"], listeners=path)
    ranking = tables["listener_ranking"]
    ranking["cell"] = with_interval(ranking, "rms", 3)
    show(ranking.pivot(index="group", columns="method", values="cell").reset_index())
    show(tables["listener_weights"].drop(columns=["weight", "low", "high"]).round(2))
    boundaries = tables["boundaries"].pivot(index="name", columns="method", values="boundary")
    show(boundaries.round(1).reset_index())


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for part in (shifts, planted, production, an4, korean, hillenbrand, listeners):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
