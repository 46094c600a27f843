"""Vowels, fricatives and closures against manual labels.

`python tests/benchmarks/contrast_accuracy.py [--tuning] [PART...]`. The figures are for held-out
speakers: every second one of a set, and all of the TIMIT sample. `--tuning` scores the others.
"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import parselmouth
import soundfile
from cue_accuracy import moved, show, summary, timit_labels
from cue_speed import read_corpus

from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.cues.acoustics import f1_hz
from cuetrade.cues.candidates import Contrast
from cuetrade.cues.measurer import Measurer, read_around
from cuetrade.cues.tables import token_table
from cuetrade.phones.ipa import is_vowel
from cuetrade.records import Segment, Utterance

DATA = Path(os.environ["CUETRADE_DATA"]).resolve()
TUNING = "--tuning" in sys.argv
FORMANTS = ["f1_hz", "f2_hz", "f3_hz"]
TIMES = ["Tokens", "No value", "Within 2 / 5 / 10 ms (%)", "Mean error (ms)"]
STOPS = dict.fromkeys("bdɡ", "voiced") | dict.fromkeys("ptk", "voiceless")


def measured(utterances, categories, position="any"):
    """The tokens and their table. Nothing in the measurer reads a speaker's name."""
    measurer = Measurer(Contrast(categories, position))
    tokens = list(measurer.tokens(utterances, utterances))
    return tokens, token_table(tokens, measurer, {})


def half(speakers):
    return sorted(set(speakers))[0 if TUNING else 1 :: 2]


def rough(utterance, rng):
    """Each phone's boundaries moved by up to 30 ms, and the words' with them."""
    times_s = sorted({s for part in utterance.phones for s in (part.start_s, part.end_s)})
    rough_s = moved(times_s, rng)

    def move(part):
        start_s, end_s = np.interp([part.start_s, part.end_s], times_s, rough_s)
        return part._replace(start_s=start_s, end_s=end_s)

    tiers = {name: tuple(map(move, getattr(utterance, name))) for name in ("words", "phones")}
    return replace(utterance, **tiers)


def clip(path, speaker, phones):
    info = soundfile.info(path)
    where = 0, info.duration, info.duration, info.samplerate
    return Utterance(path.stem, path.stem, str(path), speaker, *where, phones=tuple(phones))


def vtr_utterances():
    utterances = read_corpus(DATA / "measurements/vtr-formants/corpus")
    speakers = half(utterance.speaker for utterance in utterances)
    return [utterance for utterance in utterances if utterance.speaker in speakers]


def length_ms_of(vowels):
    return 1000 * (vowels.aligned_end_s - vowels.aligned_start_s)


def is_long(vowels):
    return length_ms_of(vowels).round(6) >= 50


def formant_errors_hz(vowels, manual):
    """Against the manual tracks, at the middle of each long vowel of the table `manual`."""
    tracks = pd.read_table(DATA / "measurements/vtr-formants/tracks.tsv").groupby("recording")
    truth = []
    for token in manual.itertuples():
        track = tracks.get_group(token.recording)
        middle_s = (token.aligned_start_s + token.aligned_end_s) / 2
        truth.append([np.interp(middle_s, track.time_s, track[name]) for name in FORMANTS])
    return (vowels[FORMANTS] - np.array(truth)).abs()[is_long(manual)]


def percent_gross(errors_hz):
    """Of vowels with a formant missing, or over 300 Hz out."""
    return 100 * (~(errors_hz <= 300).all(axis=1)).mean()


def formants(rng):
    utterances, rows = vtr_utterances(), []
    _, manual = measured(utterances, "vowel")
    _, jittered = measured([rough(each, rng) for each in utterances], "vowel")
    for name, table in (("Manual boundaries", manual), ("Boundaries moved", jittered)):
        errors = formant_errors_hz(table, manual)
        gross = [percent_gross(errors[FORMANTS[:n]]) for n in (2, 3)]
        rows.append((name, len(errors), errors.f1_hz.isna().sum(), *errors.mean(), *gross))
    gross = ["F1 or F2 missing or over 300 Hz out (%)", "With F3 (%)"]
    show(["VTR", "Vowels", "No value", "F1 (Hz)", "F2", "F3", *gross], rows)
    aligned_ms = length_ms_of(jittered)
    lengths = {"From the signal": jittered.duration_ms, "The moved boundaries alone": aligned_ms}
    show(
        ["Vowel length", *TIMES],
        [(n, *summary((ms - length_ms_of(manual))[is_long(manual)])) for n, ms in lengths.items()],
    )


def hillenbrand(rng):
    """F1 at the middle, beside the analysis that `f1_onset_hz` has, and the vowel's length."""
    folder = DATA / "measurements/hillenbrand-vowels"
    truth = pd.read_table(folder / "tokens.tsv")
    truth = truth[(truth.speaker.str[1:].astype(int) % 2 == 1) == TUNING].reset_index()
    utterances = []
    for token in truth.itertuples():
        start_s, end_s = moved([token.vowel_start_s, token.vowel_end_s], rng)
        phones = (
            Segment("h", 0, start_s),
            Segment("ə", start_s, end_s),
            Segment("d", end_s, end_s + 0.1),
        )
        utterances.append(clip(folder / token.audio, token.speaker, phones))
    tokens, table = measured(utterances, "vowel")
    onset_analysis_hz = []
    for token, middle_s in zip(tokens, (table.start_s + table.end_s).fillna(0) / 2, strict=True):
        samples, start_s = read_around(token.utterance, middle_s - 0.1, middle_s + 0.1)
        at_s = middle_s - start_s
        onset_analysis_hz.append(f1_hz(samples, at_s - 0.01, at_s + 0.01, token.voice))
    found = pd.DataFrame({"tracks": table.f1_hz, "onset": onset_analysis_hz})
    errors = found.sub(truth.f1_50pct_hz.replace(0, np.nan), axis=0).abs()
    groups = errors.groupby(truth.group.map({"m": "men", "w": "women"}).fillna("children"))
    rows = [
        (name, len(each), table.f1_hz[each.index].isna().sum(), *each.mean())
        for name, each in groups
    ]
    show(["Hillenbrand", "Vowels", "No value", "F1 (Hz)", "By the onset's analysis"], rows)
    show(["Hillenbrand", *TIMES], [("Length", *summary(table.duration_ms - truth.vowel_dur_ms))])


def sibilants(rng):
    """Each clip is padded at random, with digital silence or with noise as loud as its own."""
    folder = DATA / "measurements/l2t-clips"
    truth = pd.read_table(folder / "tokens.tsv").query("audio.str.contains('sibilants')")
    truth = truth[truth.speaker.isin(half(truth.speaker))].reset_index()
    is_s, rows, thresholds = truth.phone == "s", [], []
    for padding, level in (("noise", 1), ("silence", 0)):
        with tempfile.TemporaryDirectory() as padded:
            clips = [_padded(folder, Path(padded), row, level, rng) for row in truth.itertuples()]
            tokens, table = measured(clips, {"s": "sibilant"})
            praat = pd.DataFrame(map(_praat_moments, tokens), columns=list(_MOMENTS))
        error_ms = table.duration_ms - 1000 * (truth.voicing_onset_s - truth.start_s)
        rows.append((f"Padded with {padding}", *summary(error_ms), error_ms.median()))
    show(["Length of frication", *TIMES, "Median error"], rows)
    for cue in ("cog_hz", "peak_hz"):
        right = sum(
            max(((values >= at) == is_s[values.index])[values.notna()].sum() for at in values)
            for _, values in table[cue].groupby(truth.speaker)
        )
        thresholds.append((cue, len(table), 100 * right / len(table)))
    show(["One threshold for each speaker", "Tokens", "Right (%)"], thresholds)
    rows = [(m, table[m].corr(praat[m]), (table[m] - praat[m]).abs().median()) for m in _MOMENTS]
    show(["Against Praat, on the same stretch and band", "r", "Median difference"], rows)


_MOMENTS = "cog_hz", "spread_hz", "skewness", "kurtosis"


def _padded(folder, into, token, level, rng):
    """Every clip is called /s/, so that its label cannot help."""
    samples, rate = soundfile.read(folder / token.audio)
    noise = level * samples[: round(0.005 * rate)].std()
    before, after = (rng.normal(0, noise, round(rate * s)) for s in rng.uniform(0.1, 0.4, 2))
    soundfile.write(path := into / f"{token.Index}.wav", np.r_[before, samples, after], rate)
    times_s = np.add(
        [token.start_s, token.voicing_onset_s, len(samples) / rate], len(before) / rate
    )
    start_s, vowel_s, end_s = moved(times_s, rng)
    return clip(path, token.speaker, [Segment("s", start_s, vowel_s), Segment("ə", vowel_s, end_s)])


def _praat_moments(token):
    if "cog_hz" not in token.measurement.cues:
        return [np.nan] * len(_MOMENTS)
    span_s = [token.measurement.landmarks[name] for name in ("start_s", "end_s")]
    part = parselmouth.Sound(token.utterance.audio).extract_part(*np.quantile(span_s, [0.25, 0.75]))
    spectrum = part.to_spectrum()
    spectrum.values[:, spectrum.xs() < 500] = 0
    return (
        *(spectrum.get_centre_of_gravity(), spectrum.get_standard_deviation()),
        *(spectrum.get_skewness(), spectrum.get_kurtosis()),
    )


def closures(rng):
    """Stops with a labelled closure and release between vowels, and word-final ones."""
    utterances = vtr_utterances() if TUNING else read_corpus(DATA / "corpora/timit-sample")
    moved_ones = [rough(utterance, rng) for utterance in utterances]
    tokens, table = measured(moved_ones, STOPS)
    truth = []
    for exact, jittered in zip(utterances, moved_ones, strict=True):
        audio = Path(exact.audio)
        if TUNING:
            tiers = read_tiers(audio.with_suffix(".TextGrid"))
            labels = next(tier.segments for tier in tiers if tier.name == "phone")
        else:
            labels = timit_labels(audio.with_suffix(".phn"))
        exact_of = dict(zip(jittered.phones, exact.phones, strict=True))
        for token in (token for token in tokens if token.utterance.id == exact.id):
            aligned = token.candidate.aligned
            before, stop, after = map(
                exact_of.get, (aligned.previous, aligned.phone, aligned.following)
            )
            parts = [p for p in labels if stop.start_s < (p.start_s + p.end_s) / 2 < stop.end_s]
            closed = parts[0].label.endswith("cl")
            joined = [
                n
                and is_vowel(n.label)
                and min(abs(n.end_s - stop.start_s), abs(n.start_s - stop.end_s)) < 1e-6
                for n in (before, after)
            ]
            truth.append(
                {
                    "after_vowel": closed and bool(joined[0]),
                    "before_vowel": bool(joined[1]),
                    "released": len(parts) > 1,
                    "closure_ms": 1000 * (parts[0].end_s - parts[0].start_s),
                    "preceding_vowel_ms": before and 1000 * (before.end_s - before.start_s),
                }
            )
    truth = pd.DataFrame(truth)
    final = truth.after_vowel & (table.position == "final")
    sets = {
        "Closure between vowels": (
            "closure_ms",
            truth.after_vowel & truth.before_vowel & truth.released,
        ),
        "Closure of a released final stop": ("closure_ms", final & truth.released),
        "Vowel before a stop": ("preceding_vowel_ms", truth.after_vowel),
    }
    rows = [(n, *summary((table[cue] - truth[cue])[chosen])) for n, (cue, chosen) in sets.items()]
    show(["Boundaries moved by up to 30 ms", *TIMES], rows)
    found = table.burst_s.notna()[final].groupby(truth.released).agg(["size", "mean"])
    show(["Final stop is labelled as released", "Tokens", "Share with a burst"], found.itertuples())
    voicing = table.closure_voicing[truth.after_vowel].groupby(table.category).median()
    show(["Category", "Median closure voicing"], voicing.items())


if __name__ == "__main__":
    for part in (formants, hillenbrand, sibilants, closures):
        if part.__name__ in sys.argv or len(sys.argv) == 1 + TUNING:
            part(np.random.default_rng(1))
