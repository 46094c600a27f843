"""Plays the stimuli to every model, and tabulates what they answer."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from scipy.special import expit

from cuetrade.continua.tables import COLUMNS, response_tables
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.voices import Voice
from cuetrade.experiments.continua.cue_listeners import cue_model_responses
from cuetrade.experiments.continua.measuring import measure_stimuli
from cuetrade.experiments.continua.stimulus_set import PAIR_KEY, StimulusSet
from cuetrade.experiments.continua.word_listeners import (
    recognizer_responses,
    reference_utterances,
)
from cuetrade.progress import logger
from cuetrade.recognition.choice import PARTS
from cuetrade.records import Utterance
from cuetrade.saved.recognizer import TrainedRecognizer
from cuetrade.weighting.study import Subset

_RESPONSE_COLUMNS = ["listener", "file", "category", "probability", "log_odds"]
VOT_TOLERANCE_MS, VOWEL_TOLERANCE_MS = 5, 15
_TRUE_ENOUGH = 0.75  # the share of stimuli whose VOT is as stated, below which the run warns


class Listeners(NamedTuple):
    """The models, and what they need to know of the corpus's speakers."""

    measurer: Measurer
    voices: Mapping[str, Voice]
    weights: Subset
    recognizers: Mapping[str, TrainedRecognizer]
    utterances: Iterable[Utterance]


def no_responses() -> dict[str, pd.DataFrame]:
    columns = {"responses": _RESPONSE_COLUMNS, "measurements": ["file", "status"], **COLUMNS}
    return {name: pd.DataFrame(columns=list(own)) for name, own in columns.items()}


def play_continua(
    made: StimulusSet, folder: Path, listeners: Listeners
) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """The tables of `continua/` by name, and notes. The sounds are below `folder`."""
    stimuli = made.stimuli.merge(made.pairs, on=PAIR_KEY)
    measured = measure_stimuli(stimuli, folder, listeners.measurer, listeners.voices)
    by_cues: list[pd.DataFrame] = []
    cue_notes = [f"No cue-weighting model listens. {listeners.weights.reason}"]
    if analysis := listeners.weights.analysis:
        by_cues, cue_notes = cue_model_responses(analysis, stimuli, measured, made.categories)
    references = reference_utterances(listeners.utterances, stimuli["speaker"])
    by_words, word_notes = recognizer_responses(listeners.recognizers, stimuli, folder, references)

    tables = no_responses() | {"measurements": measured}
    if by_cues or by_words:
        responses = pd.concat([*by_cues, *by_words]).merge(stimuli, on="file")
        responses["category"] = responses["second_category"]
        responses["probability"] = expit(responses["log_odds"])
        tables |= response_tables(responses, PARTS if by_words else ())
        tables["responses"] = responses[_RESPONSE_COLUMNS]
    return tables, [_fidelity(stimuli, measured), *cue_notes, *word_notes]


def _fidelity(stimuli: pd.DataFrame, measured: pd.DataFrame) -> str:
    vot, vowel = (
        ((measured[cue] - stimuli[cue]).abs() <= tolerance_ms).mean()
        for cue, tolerance_ms in (("vot_ms", VOT_TOLERANCE_MS), ("vowel_ms", VOWEL_TOLERANCE_MS))
    )
    of_vowel = f", and {vowel:.1%} within {VOWEL_TOLERANCE_MS} ms of their vowel length"
    note = (
        f"Of the {len(stimuli):,} stimuli, {vot:.1%} measure within {VOT_TOLERANCE_MS} ms of their "
        f"VOT{of_vowel * bool(stimuli['vowel_ms'].notna().any())}."
    )
    if vot < _TRUE_ENOUGH:
        note += " The boundaries are in the stated VOTs: compare continua/measurements.csv."
        logger.warning(note)
    return note
