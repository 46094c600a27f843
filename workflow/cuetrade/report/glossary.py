"""What the names in the tables mean."""

import re

from cuetrade.cues import status
from cuetrade.cues.registry import CUES
from cuetrade.report.wording import capitalised, spaced

METHODS = {
    "labelled": "How far apart the two categories lie on a cue, relative to their spread (d′²).",
    "logistic": "What a cue adds to the others, by its squared slope in a logistic regression.",
    "online": "Toscano and McMurray's cue-weighting learner, which finds the categories by itself, "
    "token by token. Their distances give the weights.",
    "multidimensional": "Their learner that hears all cues together. Its weights say what a cue "
    "adds to the others.",
}
SYSTEMS = {
    "paper": "Ten Bosch and Scharenborg's recognizer as rebuilt here.",
    "paper_baseline": "The same as paper, before its weights are trained.",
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
    "multidimensional": "Multidimensional, calibrated rates",
    "multidimensional_winner": "Multidimensional, only the winner learns",
    "two_cues": "VOT and vowel length",
    "f1_constant": "With F1 held constant",
    "f1_covaried": "With F1 following VOT",
    "uninformative_vowel": "Vowel length tells nothing",
    "training_length": "Length of training",
    "true_parameters": "True parameters, no learning",
}
# These have no tense, so that they serve the tables and the methods alike.
STATUSES = {
    status.MEASURED: "measured automatically",
    status.CARRIED_OVER: "voicing running on from the sound before, so VOT is from burst to vowel",
    status.UNRELEASED: "no burst",
    status.CORRECTED: "accepted or changed by hand",
    status.CLIPPED: "clipped recording",
    status.TOO_SHORT: "too short to measure",
    status.CUT_OFF: "cut off by the recording's start or end",
    status.NO_BURST: "no release found",
    status.NO_VOICING: "voiceless or silent vowel",
    status.UNCLEAR_VOICING: "unclear whether prevoiced",
    status.NO_SOUND: "only silence or steady noise",
    status.TOO_LONG: "impossibly long in the alignment",
    status.REJECTED: "rejected by hand",
    status.MISMATCHED: "word not spoken as transcribed",
    status.UNALIGNED: "audio too short for its transcript",
}
STATUS_NAMES = {name: spaced(name) for name in STATUSES}
STATUS_MEANINGS = {name: capitalised(meaning) for name, meaning in STATUSES.items()}
FEATURES = {"front_back": "front-back"}
# How each default cue is measured, to follow its name in the methods.
DEFINITIONS = {
    "vot_ms": "ran from the burst to voicing onset, and was negative if voicing began within the "
    "closure",
    "lag_ms": "ran from the burst to the vowel's first period",
    "vowel_ms": "ran from the first period after the release to the vowel's end",
    "preceding_vowel_ms": "ran from its start to the closure",
    "closure_ms": "ran from the closure's start to the burst or, without one, to the next sound",
    "closure_voicing": "was the share of the closure that was voiced",
    "f1_onset_hz": "was the median from 10 to 30 ms into the vowel",
    "f0_onset_hz": "was the median of the first 20 ms of voicing, 10 to 50 ms into the vowel",
    "f1_offset_hz": "was the median from 30 to 10 ms before the closure",
    "h1_h2_db": "was taken over the vowel's first four periods, with no correction for formants",
    "burst_cog_hz": "was the spectral centre of gravity of the release's first 20 ms",
    "relative_intensity_db": "was that of the frication's middle half against the loudest 30 ms "
    "within 150 ms",
    "frication_voicing": "was the share of the frication that was voiced",
    "duration_ms": "ran from the sound's start to its end",
}
# Which of Praat's analyses lies behind a cue.
OF_PRAAT = {
    **dict.fromkeys(["f1_onset_hz", "f1_offset_hz"], "F1"),
    **dict.fromkeys(["f0_onset_hz", "h1_h2_db"], "f0"),
    **dict.fromkeys(["closure_voicing", "frication_voicing"], "voicing"),
}
_COLUMNS = {name: cue.label for name, cue in CUES.items() if "_" in name} | {
    "preceding_place": "the place of the sound before",
    "following_place": "the place of the sound after",
    "following_voicing": "the voicing of the sound after",
    "unadjusted_weight": "the unadjusted weight",
    **STATUS_NAMES,
}


def in_words(text: str) -> str:
    """A stage's note, with cuetrade's own columns and statuses spelled out."""
    text = re.sub(r"^Where \w+", lambda group: spaced(group[0]), text)
    return re.sub(r"\w+", lambda name: _COLUMNS.get(name[0], name[0]), text)
