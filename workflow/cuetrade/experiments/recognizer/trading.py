"""Learns the weights again on degraded speech, and compares them with those for clean speech."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from cuetrade.articulation.cross_fitting import CrossFitted
from cuetrade.audio import Samples
from cuetrade.experiments.recognizer.frames import speech_frames
from cuetrade.experiments.recognizer.models import JointModel, TuningAndFinal
from cuetrade.experiments.recognizer.paper_classifiers import held_out_estimates
from cuetrade.experiments.recognizer.refined_systems import relearn_variances
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.frontend import utterance_samples
from cuetrade.hashing import stable_hash
from cuetrade.recognition.degradation import degraded
from cuetrade.recognition.language import Language
from cuetrade.recognition.paper import BaumWelch, baum_welch_models
from cuetrade.recognition.systems import BASELINE, System, SystemKey
from cuetrade.recognition.trading import compare_weights
from cuetrade.recognition.tuning import Tuner, development_limit_s
from cuetrade.recognition.weight_tables import feature_weights, phone_weights, stacked
from cuetrade.records import Seconds, Utterance

TEST_LIMIT_S = 3600


class TradingTables(NamedTuple):
    wer: pd.DataFrame
    weights: pd.DataFrame


def trade_cues(
    speech: AlignedSpeech,
    perceptrons: CrossFitted,
    joint: JointModel,
    systems: Iterable[System],
    languages: TuningAndFinal[Language],
    *,
    condition: str,
    degradation: Mapping[str, float],
    baum_welch: BaumWelch,
    limit_s: Seconds,
    seed: int,
) -> TradingTables:
    """The rows of one condition, whose `degradation` has the keywords of `degraded`.

    The classifiers stay as they are, so that only the weights can make up for a lost cue.
    """

    def degraded_samples(utterance: Utterance) -> Samples:
        own_seed = stable_hash(seed, utterance.id)
        return degraded(utterance_samples(utterance), **degradation, seed=own_seed)

    training = speech.usable_sample(["train"], limit_s)
    dev = speech.usable_sample(["dev"], development_limit_s(languages.tuning))
    test = speech.sample(["test"], TEST_LIMIT_S)
    frames = speech_frames(training + dev + test, degraded_samples)
    estimates = {
        "paper": held_out_estimates(perceptrons, training + dev + test, frames.cepstra),
        "refined": {u.id: joint.estimate(frames.spectra[u.id]) for u in dev + test},
    }

    clean = {system.key: system.model for system in systems}
    baseline, refined = clean[BASELINE], clean[SystemKey("refined", 1)]
    *_, (last_iteration, reestimated) = baum_welch_models(
        "paper", baseline, training, estimates["paper"], baum_welch
    )
    relearned = relearn_variances(refined, joint, training, frames.spectra, seed)
    models = {
        "paper": {"clean": clean[last_iteration], "adapted": reestimated, "baseline": baseline},
        "refined": {"clean": refined, "adapted": relearned},
    }

    errors, weights = {}, {}
    for system, by_name in models.items():
        row, tuner = (condition, system), Tuner.on(dev, estimates[system], languages.tuning)
        errors[row] = compare_weights(
            by_name, tuner, languages.final, test, estimates[system], seed
        )
        weights[row] = feature_weights(phone_weights(by_name["adapted"]))
    return TradingTables(
        stacked(errors, "condition", "system"), stacked(weights, "condition", "system")
    )
