"""The cues against manual labels: `python tests/benchmarks/cue_accuracy.py`.

Every boundary that is given as input is first moved at random by up to 30 ms. The detectors in
`held_out/`, which `tools/train_detector.py` writes, each lack one fold of the VOT labels.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from tabulate import tabulate

import cuetrade
from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.cues.acoustics import f1_hz
from cuetrade.cues.detector.network import read_weights
from cuetrade.cues.measurement import measure_stop, measure_vowel
from cuetrade.cues.voices import choose_voice
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.locations import ROOT
from cuetrade.records import Segment
from cuetrade.storage.textgrids import write_textgrid

sys.path.append(str(ROOT / "tools"))
from detector_training import labelled

HELD_OUT = [Path(__file__).parent / "held_out" / f"fold{fold}.npz" for fold in labelled.FOLDS]
JITTER_S = 0.03


def main():
    data, rng = Path(os.environ["CUETRADE_DATA"]).resolve(), np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as folder:
        lags = {
            "AutoVOT's tutorial, speaker held out": autovot(data, Path(folder), rng),
            "TIMIT sample": timit(data, Path(folder), rng),
        }
    stops = deepvot(data, rng)
    lags["DeepVOT's lag stops, word held out"] = stops[stops.voicing == "lag"]
    errors = {f"VOT, {name}": tokens.error for name, tokens in lags.items()}
    errors["Onset of prevoicing, DeepVOT"] = stops.onset_error[stops.voicing == "prevoiced"]
    vowels = hillenbrand(data, rng)
    errors["Vowel length, Hillenbrand's held-out speakers"] = vowels.error
    errors["Vowel end, TIMIT sample"] = lags["TIMIT sample"].end_error
    errors["Vowel end, VoxAngeles"] = voxangeles(data, rng)
    show(
        ["Measure", "Tokens", "No value", "Within 2 / 5 / 10 ms (%)", "Mean error (ms)"],
        [(name, *summary(each)) for name, each in errors.items()],
    )
    signs = stops.groupby("voicing").sign_right.agg(["size", lambda right: 100 * right.mean()])
    show(["DeepVOT, word held out", "Tokens", "Sign right (%)"], signs.itertuples())
    f1 = pd.concat([vowels, vowels.assign(group="all")]).groupby("group")
    f1 = f1.agg(n=("f1_ours", "count"), ours=("f1_ours", "mean"), manual=("f1_manual", "mean"))
    show(
        [
            "F1 at 10%, Hillenbrand's held-out speakers",
            "Tokens",
            "Mean error (Hz)",
            "The same at the manual 10% point",
        ],
        f1.itertuples(),
    )
    pooled = pd.concat(lags.values()).dropna(subset="confidence")
    bands = pooled.groupby(pd.cut(pooled.confidence, [0, 0.5, 0.7, 0.85, 1], include_lowest=True))
    show(
        [
            "Confidence, the three VOT sets",
            "Tokens",
            "No value",
            "Within 2 / 5 / 10 ms (%)",
            "Mean error (ms)",
        ],
        [(f"up to {band.right:g}", *summary(tokens.error)) for band, tokens in bands],
    )


def percent_within(errors_ms, limit_ms):
    """A token with no value is a miss."""
    return 100 * (errors_ms.abs().round(3) <= limit_ms).mean()


def summary(errors_ms):
    errors_ms = pd.Series(errors_ms).abs().round(3)
    within = " / ".join(f"{percent_within(errors_ms, ms):.1f}" for ms in (2, 5, 10))
    return len(errors_ms), errors_ms.isna().sum(), within, errors_ms.mean()


def show(headers, rows):
    print(tabulate(list(rows), headers, tablefmt="github", floatfmt=".4g"), end="\n\n")


def moved(times_s, rng):
    """The times after an aligner's errors, still in order and at least 2 ms apart."""
    rough_s = np.sort(np.add(times_s, rng.uniform(-JITTER_S, JITTER_S, len(times_s))).clip(0))
    gaps_s = 0.002 * np.arange(len(rough_s))
    return np.maximum.accumulate(rough_s - gaps_s) + gaps_s


def add_recording(path, audio, tiers, rng):
    """Link the audio into a corpus, beside a TextGrid whose boundaries have been moved."""
    times_s = sorted({round(s, 4) for tier in tiers.values() for part in tier for s in part[1:3]})
    rough = dict(zip(times_s, moved(times_s, rng), strict=True))
    tiers = {
        name: [Segment(p.label, rough[round(p.start_s, 4)], rough[round(p.end_s, 4)]) for p in tier]
        for name, tier in tiers.items()
    }
    write_textgrid(path.with_suffix(".TextGrid"), soundfile.info(audio).duration, tiers)
    path.with_suffix(audio.suffix).symlink_to(audio)


def run_cues(folder, name, phone_set, truth, **cues):
    """The row that tokens.csv has for each labelled stop, or an empty one."""
    table = cuetrade.measure(folder / name, format="textgrid", phone_set=phone_set, **cues)
    rows = []
    for recording, onset_s in zip(truth.recording, truth.voicing_onset_s, strict=True):
        apart_s = (table.aligned_vowel_s[table.recording == recording] - onset_s).abs()
        rows.append(apart_s.idxmin() if apart_s.min() < 0.08 else -1)
    return table.reindex(rows).set_axis(truth.index)


def autovot(data, folder, rng):
    results = []
    for fold, truth in labelled.autovot(data).groupby("fold"):
        truth = truth.assign(recording=f"s{fold}/" + truth.id)
        for token in truth.itertuples():
            grid = token.audio.parents[1] / "textgrids" / f"{token.id}.TextGrid"
            tiers = {tier.name: tier.segments for tier in read_tiers(grid) if tier.name != "vot"}
            add_recording(folder / f"fold{fold}" / token.recording, token.audio, tiers, rng)
        found = run_cues(folder, f"fold{fold}", "arpabet", truth, detector=str(HELD_OUT[fold]))
        results.append(found.assign(error=found.vot_ms - truth.vot_ms))
    return pd.concat(results)


def timit(data, folder, rng):
    """Released word-initial stops before a vowel. A prevoiced one is scored by its burst."""
    truth = []
    for path in sorted((data / "corpora/timit-sample").glob("*/*.phn")):
        recording = f"{path.parent.name}/{path.stem}"
        labels, words = (timit_labels(path.with_suffix(suffix)) for suffix in (".phn", ".wrd"))
        phones = []
        for phone, following in zip(labels, [*labels[1:], labels[-1]], strict=True):
            closed = phones and phones[-1].label == f"{phone.label}cl"
            phones.append(phone._replace(start_s=phones.pop().start_s) if closed else phone)
            initial = any(phones[-1].start_s <= word.start_s <= phone.start_s for word in words)
            if phone.label in list("bdgptk") and is_vowel(following.label) and initial:
                truth.append((recording, phone.start_s, phone.end_s, following.end_s))
        tiers = {"words": words, "phones": phones}
        add_recording(folder / "timit" / recording, path.with_suffix(".wav"), tiers, rng)
    truth = pd.DataFrame(truth, columns=["recording", "burst_s", "voicing_onset_s", "vowel_end_s"])
    found = run_cues(folder, "timit", "timit", truth, position="any")
    lag_error = found.vot_ms - 1000 * (truth.voicing_onset_s - truth.burst_s)
    return found.assign(
        error=lag_error.mask(found.vot_ms < 0, 1000 * (found.burst_s - truth.burst_s)),
        end_error=1000 * (found.vowel_end_s - truth.vowel_end_s),
    )


def is_vowel(label):
    return label[0] in "aeiou" and label not in ("el", "em", "en", "eng", "epi")


def timit_labels(path):
    rows = map(str.split, path.read_text().splitlines())
    return [
        Segment(label, int(start) / SAMPLE_RATE, int(end) / SAMPLE_RATE)
        for start, end, label in rows
    ]


def rough_stop(samples, times_s, rng, weights=None):
    start_s, vowel_s, end_s = moved(times_s, rng)
    times = {"stop_start_s": start_s, "vowel_start_s": vowel_s, "vowel_end_s": end_s}
    return measure_stop(samples, SAMPLE_RATE, **times, weights=weights)


def deepvot(data, rng):
    truth, weights, found = labelled.deepvot(data), list(map(read_weights, HELD_OUT)), []
    for token in truth.itertuples():
        samples, offset_ms = labelled.padded_clip(labelled.read(token), rng)
        label_s = np.sort([token.burst_s, token.voicing_onset_s]) + offset_ms / 1000
        cues = rough_stop(samples, [*label_s, len(samples) / SAMPLE_RATE], rng, weights[token.fold])
        found.append(cues._replace(voicing_onset_s=cues.voicing_onset_s - offset_ms / 1000))
    found = pd.DataFrame(found)
    return found.assign(
        voicing=truth.voicing,
        sign_right=found.vot_ms * truth.vot_ms > 0,
        error=found.vot_ms - truth.vot_ms,
        onset_error=1000 * (found.voicing_onset_s - truth.voicing_onset_s),
    )


def hillenbrand(data, rng):
    """F1 is taken at 10% of the vowel as we found it, with the speaker's own ceiling."""
    truth, rows = labelled.hillenbrand(data), []
    for _, tokens in truth[truth.held_out].groupby("speaker"):
        sounds = list(map(labelled.read, tokens.itertuples()))
        voice = choose_voice(sounds)
        for token, samples in zip(tokens.itertuples(), sounds, strict=True):
            start_s, end_s = moved([token.vowel_start_s, token.vowel_end_s], rng)
            start_s, end_s = measure_vowel(samples, SAMPLE_RATE, start_s=start_s, end_s=end_s)
            spans_s = np.array([(start_s, end_s), (token.vowel_start_s, token.vowel_end_s)])
            found_hz = [f1_hz(samples, s - 0.01, s + 0.01, voice) for s in spans_s @ [0.9, 0.1]]
            f1_errors = np.abs(np.subtract(found_hz, token.f1_10pct_hz or np.nan))
            rows.append((token.group, 1000 * (end_s - start_s) - token.vowel_dur_ms, *f1_errors))
    return pd.DataFrame(rows, columns=["group", "error", "f1_ours", "f1_manual"])


def voxangeles(data, rng):
    errors_ms = []
    for token in labelled.read_set(data, "voxangeles-vowels").itertuples():
        times_s = token.stop_start_s, token.vowel_start_s, token.vowel_end_s
        end_s = rough_stop(labelled.read(token), times_s, rng).vowel_end_s
        errors_ms.append(1000 * (end_s - token.vowel_end_s))
    return errors_ms


if __name__ == "__main__":
    main()
