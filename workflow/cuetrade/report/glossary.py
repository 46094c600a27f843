"""What the names in the tables mean."""

import re

from cuetrade.cues import status
from cuetrade.cues.registry import CUES

METHODS = {
    "labelled": "How far apart the labelled categories lie on each cue, for their spread (d′²).",
    "logistic": "The squared slopes of a logistic regression: what a cue adds to the others.",
    "online": "As labelled, for the categories that a learner finds token by token.",
    "multidimensional": "What a cue adds to the others, for a learner that hears them together.",
}
SYSTEMS = {
    "paper": "Ten Bosch and Scharenborg's recognizer as rebuilt here.",
    "paper_baseline": "The same before any training.",
    "paper_literal": "Their recognizer to the letter: one state for a phone, a very low "
    "variance floor, and training on the classifiers' own speech.",
    "paper_shipped": "The same as paper, with classifiers that were trained on other corpora, "
    "as theirs were.",
    "fine_tracker": "No learned weights: all of a phone's specified values count equally.",
    "refined": "A stronger classifier, with weights trained to tell sounds apart.",
    "pretrained": "The same as refined, on a pretrained speech encoder.",
}
SIMULATED = {
    "cue_weighting": "Cue weighting, calibrated rates",
    "cue_weighting_winner": "Cue weighting, only the winner learns",
    "multidimensional": "Multi-dimensional, calibrated rates",
    "multidimensional_winner": "Multi-dimensional, only the winner learns",
    "two_cues": "VOT and vowel length",
    "f1_constant": "With F1 held constant",
    "f1_covaried": "With F1 following VOT",
    "uninformative_vowel": "Vowel length tells nothing",
    "training_length": "Length of training",
    "true_parameters": "True parameters, no learning",
}
STATUSES = {
    status.MEASURED: "Measured automatically",
    status.CARRIED_OVER: "Voicing runs on from the sound before, so VOT is from burst to vowel",
    status.UNRELEASED: "The stop has no burst",
    status.CORRECTED: "Accepted or changed by hand",
    status.CLIPPED: "The recording is clipped",
    status.TOO_SHORT: "The sound is too short to measure",
    status.CUT_OFF: "The recording starts or ends within the sound",
    status.NO_BURST: "No release was found",
    status.NO_VOICING: "The vowel is voiceless or silent",
    status.UNCLEAR_EDGE: "The sound does not show where the phone starts or ends",
    status.UNCLEAR_VOICING: "It is unclear whether the stop is prevoiced",
    status.NO_SOUND: "There is only silence or steady noise",
    status.TOO_LONG: "The alignment makes the sound impossibly long",
    status.REJECTED: "Rejected by hand",
    status.MISMATCHED: "The word was not spoken as transcribed",
    status.UNALIGNED: "The audio is too short for its transcript",
}
STATUS_NAMES = {name: name.replace("_", " ") for name in STATUSES}
_COLUMNS = {name: cue.label for name, cue in CUES.items() if "_" in name} | {
    "preceding_place": "the place of the sound before",
    "following_place": "the place of the sound after",
    "following_voicing": "the voicing of the sound after",
    **STATUS_NAMES,
}


def in_words(text: str) -> str:
    """A stage's note, with cuetrade's own columns and statuses spelled out."""
    return re.sub(r"\w+", lambda name: _COLUMNS.get(name[0], name[0]), text)
