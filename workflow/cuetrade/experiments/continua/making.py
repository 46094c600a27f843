"""From a corpus's measured tokens to the continua's stimuli."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from cuetrade.audio import read_samples
from cuetrade.continua.pairs import MIN_VOWEL_MS, Pair, Take, find_pairs, in_order_of_choice
from cuetrade.continua.splicing import Splicer
from cuetrade.continua.steps import all_steps, vot_steps_ms
from cuetrade.continua.vowels import IrregularVoicingError, VowelShaper, Word
from cuetrade.cues.voices import Voice
from cuetrade.errors import CuetradeError
from cuetrade.experiments.continua.stimulus_set import StimulusSet, write_sound
from cuetrade.experiments.continua.takes import initial_stops, takes_of, typical_vots_ms
from cuetrade.progress import progress
from cuetrade.records import Utterance
from cuetrade.settings.continua import ContinuaSettings

_MARGIN_S = 0.1  # around a word, for the analysis of its pitch
_TAIL_S = 0.012  # half of the fade at a word's end lies beyond it
_SURROUNDINGS_S = 3.0
_NONE = "There are no continua"


def make_continua(
    tokens: pd.DataFrame,
    utterances: Iterable[Utterance],
    voices: Mapping[str, Voice],
    settings: ContinuaSettings,
    folder: Path,
) -> tuple[StimulusSet, list[str]]:
    """Write the sounds below `folder`. Returns their tables, and notes on the choice of pairs."""
    stops = initial_stops(tokens)
    vots_ms, trained_on = typical_vots_ms(stops), set[str]()
    if len(vots_ms) < 2:
        return StimulusSet.of([], []), [
            f"{_NONE}: they are steps of VOT, and need two categories of stops between a word's "
            "start and a vowel."
        ]

    def noting_speakers() -> Iterator[Utterance]:
        for utterance in utterances:
            trained_on.update([utterance.speaker] * (utterance.split != "test"))
            yield utterance

    found = find_pairs(takes_of(stops, noting_speakers()), vots_ms, settings.pairs)
    _require_listed(found, settings.pairs)
    chosen, irregular = _splicers(in_order_of_choice(found, trained_on), voices, settings.max_pairs)
    passed_over = [f"Pairs passed over for irregular voicing: {irregular}."] * bool(irregular)
    if not chosen:
        return StimulusSet.of([], []), [
            f"{_NONE}: no speaker has two words that differ only in the VOT of their first stop, "
            "the lower before a vowel that is long enough and clearly voiced. "
            "continua.pairs can name words that also differ later on.",
            *passed_over,
        ]
    first, second = chosen[0][0].categories
    steps_ms = settings.vot_ms or vot_steps_ms(vots_ms[first], vots_ms[second])
    steps = all_steps(steps_ms, settings.vowel_ms, settings.f0_shift_st)
    pairs, stimuli = [], []
    for number, (pair, splicer) in enumerate(progress(chosen, "Resynthesising pairs"), 1):
        names = {"pair": "-".join(pair.words), "speaker": pair.speaker}
        pairs.append(names | _described(pair) | {"trained_on": pair.speaker in trained_on})
        for step in steps:
            made, rate = splicer.stimulus(step), pair.first.utterance.sample_rate
            file = write_sound(folder, f"pair{number:02}_{step.name}", made.samples, rate)
            stimuli.append(names | step._asdict() | made._asdict() | {"file": file, "samples": ()})
    note = f"Pairs found: {len(found):,}. Used: {len(chosen)}, all of '{first}' and '{second}'."
    return StimulusSet.of(pairs, stimuli), [note, *passed_over]


def _require_listed(found: list[Pair], listed: list[list[str]]) -> None:
    known = {frozenset(map(str.casefold, pair.words)) for pair in found}
    for words in listed:
        if frozenset(map(str.casefold, words)) not in known:
            raise CuetradeError(
                f"continua.pairs: no speaker has usable tokens of both {' and '.join(words)} (see "
                "cues/tokens.csv). Their first stops must share a place and differ in category, "
                f"and the one of lower VOT needs a vowel of {MIN_VOWEL_MS} ms or more."
            )


def _splicers(
    pairs: Iterable[Pair], voices: Mapping[str, Voice], most: int
) -> tuple[list[tuple[Pair, Splicer]], int]:
    """For the first pairs that can be resynthesised, with the number of those that could not."""
    chosen, irregular = [], 0
    for pair in pairs:
        voice, utterance = voices[pair.speaker], pair.first.utterance
        first, second = (_word(take, utterance.sample_rate) for take in pair)
        try:
            shaper = VowelShaper(first, voice.pitch_floor_hz, voice.pitch_ceiling_hz)
        except IrregularVoicingError:
            irregular += 1
            continue
        start_s = max(pair.first.burst_s - _SURROUNDINGS_S, utterance.start_s)
        end_s = min(pair.first.word_end_s + _SURROUNDINGS_S, utterance.end_s)
        surroundings = read_samples(utterance, start_s, end_s).astype(float)
        chosen.append((pair, Splicer(shaper, second, surroundings)))
        if len(chosen) == most:
            break
    return chosen, irregular


def _word(take: Take, rate: int) -> Word:
    start_s = take.burst_s - _MARGIN_S
    samples = read_samples(take.utterance, start_s, take.word_end_s + _MARGIN_S, rate=rate)
    times_s = take.burst_s, take.vowel_onset_s, take.vowel_end_s, take.word_end_s + _TAIL_S
    return Word(samples.astype(float), rate, *(time_s - start_s for time_s in times_s))


def _described(pair: Pair) -> dict[str, Any]:
    """After its stop every stimulus is the first word, so the choice is about the stop alone."""
    return {
        f"{place}_{name}": value
        for place, take in pair._asdict().items()
        for name, value in {
            "word": take.word,
            "category": take.category,
            "phones": " ".join([take.phones[0], *pair.first.phones[1:]]),
            "token": take.token,
        }.items()
    }
