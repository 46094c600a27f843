"""Trains the paper's variances by Baum-Welch, and tunes every iteration and variant."""

from collections.abc import Mapping, Sequence
from itertools import chain

from cuetrade.articulation.perceptrons import Perceptron
from cuetrade.articulation.shipped import ShippedClassifiers
from cuetrade.experiments.recognizer.models import TuningAndFinal
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.frontend import Frames
from cuetrade.phones.features import FeatureTable
from cuetrade.recognition.language import Language
from cuetrade.recognition.lexical import LexicalModel, baseline_model, transcribed_phones
from cuetrade.recognition.paper import (
    LITERAL_VARIANCE_FLOOR,
    BaumWelch,
    baseline_variants,
    baum_welch_models,
)
from cuetrade.recognition.systems import System
from cuetrade.recognition.tuning import Tuner, development_limit_s
from cuetrade.records import Seconds, Utterance


def fit_paper_systems(
    speech: AlignedSpeech,
    cepstra: Mapping[str, Frames],
    held_out_estimates: Mapping[str, Frames],
    network: Perceptron,
    shipped: ShippedClassifiers,
    languages: TuningAndFinal[Language],
    table: FeatureTable,
    *,
    baum_welch: BaumWelch,
    limit_s: Seconds,
) -> list[System]:
    """`paper_literal` learns from `network`'s estimates for the speech that it was trained on."""
    training = speech.usable_sample(["train"], limit_s)
    dev = speech.usable_sample(["dev"], development_limit_s(languages.tuning))
    cepstra = {u.id: cepstra[u.id] for u in training + dev}
    phones = languages.tuning.phones | languages.final.phones | transcribed_phones(training)

    baseline = baseline_model(phones, table)
    paper = baum_welch_models("paper", baseline, training, held_out_estimates, baum_welch)
    literal = baum_welch_models(
        "paper_literal",
        baseline_model(phones, table, min_frames=1),
        training,
        {u.id: network.estimate(cepstra[u.id]) for u in training},
        baum_welch._replace(variance_floor=LITERAL_VARIANCE_FLOOR),
    )
    tuner = Tuner.on(dev, held_out_estimates, languages.tuning)
    models = chain(baseline_variants(baseline), paper, literal)
    return [
        *(tuner.tune(key, model) for key, model in models),
        *_fit_with_shipped_classifiers(
            shipped, baseline, training, dev, cepstra, languages.tuning, baum_welch
        ),
    ]


def _fit_with_shipped_classifiers(
    shipped: ShippedClassifiers,
    baseline: LexicalModel,
    training: Sequence[Utterance],
    dev: Sequence[Utterance],
    cepstra: Mapping[str, Frames],
    language: Language,
    baum_welch: BaumWelch,
) -> list[System]:
    """The paper's own condition, in which the classifiers come from another corpus."""
    utterances = [*training, *dev]
    estimates = {u.id: shipped.network.estimate(cepstra[u.id]) for u in utterances}
    overlap_percent = 100 * sum(shipped.knows(cepstra[u.id]) for u in utterances) / len(utterances)
    tuner = Tuner.on(dev, estimates, language)
    models = baum_welch_models("paper_shipped", baseline, training, estimates, baum_welch)
    return [
        tuner.tune(key, model)._replace(overlap_percent=overlap_percent)
        for key, model in models
        if key.iteration in (0, 1, baum_welch.iterations)  # tuning is dear, and the rest say little
    ]
