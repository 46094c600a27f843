"""The user's own stimuli, in place of resynthesised ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cuetrade.audio import Samples
from cuetrade.continua.rough_vowel import rough_vowel
from cuetrade.continua.steps import CONTROL, MANIPULATED, SHORTEST_LAG_MS, SPLICED
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.errors import CuetradeError
from cuetrade.experiments.continua.stimulus_set import PAIR_KEY, StimulusSet, write_sound
from cuetrade.experiments.continua.takes import initial_stops, takes_of, typical_vots_ms
from cuetrade.media.opening import open_decoder
from cuetrade.records import Utterance
from cuetrade.settings.cues import ContrastSettings
from cuetrade.tables.stimuli import read_stimulus_table

SHORTEST_S, LONGEST_S = 0.1, 5.0


def adopt_stimuli(
    path: Path,
    tokens: pd.DataFrame,
    utterances: Iterable[Utterance],
    lexicon: Lexicon,
    contrast: ContrastSettings,
    folder: Path,
) -> StimulusSet:
    """Copy the sounds that a table lists to below `folder`, as mono WAV files."""
    table, stops = read_stimulus_table(path), initial_stops(tokens)
    vots_ms, spoken = typical_vots_ms(stops), defaultdict[str, Counter[tuple[str, ...]]](Counter)
    for take in takes_of(stops, utterances):
        spoken[take.word.casefold()][take.phones] += 1

    def described(word: str, line: int) -> dict[str, Any]:
        """As the corpus most often has it, or else as the dictionary does."""
        phones = next(iter(spoken[word].most_common(1)), [()])[0]
        phones = phones or tuple(phone.symbol for phone in lexicon.pronounce(word)[0])
        if (category := contrast.category_of(phones[0], lexicon.language)) not in vots_ms:
            raise CuetradeError(
                f"{path}, line {line}: '{word}' starts with /{phones[0]}/, which is in none of "
                f"the corpus's categories of initial stops ({', '.join(vots_ms) or 'it has none'})"
            )
        return {"word": word, "category": category, "phones": " ".join(phones)}

    speakers = {name.casefold(): name for name in tokens["speaker"].unique()}
    pairs, stimuli, contrasts = {}, [], set()
    for row in table.itertuples():
        words = (described(word.casefold(), row.Index) for word in row.words)
        first, second = sorted(words, key=lambda word: vots_ms[word["category"]])
        contrasts.add((first["category"], second["category"]))
        if first["category"] == second["category"] or len(contrasts) > 1:
            raise CuetradeError(
                f"{path}, line {row.Index}: every pair must have the same two categories, and "
                f"this one has {first['category']} and {second['category']}"
            )
        speaker = speakers.get(row.speaker.casefold(), row.speaker)
        names = {"pair": f"{first['word']}-{second['word']}", "speaker": speaker}
        columns = {f"first_{k}": v for k, v in first.items()}
        pairs[*names.values()] = names | columns | {f"second_{k}": v for k, v in second.items()}
        samples, rate = _read_mono(row.path, row.burst_s)
        own = {
            "file": write_sound(folder, row.path.stem, samples, rate),
            "f0_onset_hz": rough_vowel(samples, rate).f0_onset_hz,
            "condition": row.condition if row.condition in (CONTROL, SPLICED) else MANIPULATED,
            "lag_ms": row.vot_ms if row.vot_ms >= 0 else SHORTEST_LAG_MS,
        }
        stimuli.append(row._asdict() | names | own)
    adopted = StimulusSet.of(list(pairs.values()), stimuli)
    # One f0 for each of the user's steps: errors of measurement would pass for a manipulation.
    steps = adopted.stimuli.groupby([*PAIR_KEY, "f0_shift_st"])["f0_onset_hz"]
    adopted.stimuli["f0_onset_hz"] = steps.transform("median").astype(float).round(1)
    return adopted


def _read_mono(path: Path, burst_s: float) -> tuple[Samples, int]:
    with open_decoder(path) as decoder:
        samples, rate = np.zeros(0, np.float32), decoder.sample_rate
        for block in decoder.blocks():
            samples = np.concatenate([samples, block.mean(axis=1)])
            if len(samples) > LONGEST_S * rate:
                break
    if not SHORTEST_S * rate <= len(samples) <= LONGEST_S * rate:
        raise CuetradeError(f"{path}: a stimulus is one word, of {SHORTEST_S:g} to {LONGEST_S:g} s")
    if not np.ptp(samples) > 0:
        raise CuetradeError(f"{path}: the stimulus is silent")
    if burst_s + SHORTEST_S / 2 > len(samples) / rate:
        raise CuetradeError(f"{path}: its burst_s, {burst_s:g}, is too late to be in seconds")
    return samples / max(np.abs(samples).max(), 1), rate
