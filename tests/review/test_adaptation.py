import numpy as np
import pytest

from cuetrade.cues.detector.detection import analyse, detect
from cuetrade.cues.detector.landmarks import Hint
from cuetrade.cues.detector.network import shipped_weights
from cuetrade.cues.stops import named_landmarks
from cuetrade.review.adaptation import adapt_stops
from cuetrade.review.convention import differences_ms
from stop_syllables import syllable

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def activations():
    rng = np.random.default_rng(0)
    tokens = [syllable(rng.uniform(20, 90), f0_hz=rng.uniform(90, 220), seed=n) for n in range(45)]
    return [analyse(t.samples, 0, Hint(**t.rough_times(rng)), shipped_weights()) for t in tokens]


def labelled(activations, late_ms):
    """A labeller who marks the vowel's onset so much later than the detector does."""
    found = [detect(token, shipped_weights()).landmarks for token in activations]
    return [
        (token, named_landmarks(marks._replace(vowel_onset_s=marks.vowel_onset_s + ms / 1000)))
        for token, marks, ms in zip(activations, found, late_ms, strict=True)
    ]


@pytest.mark.parametrize(("bias_ms", "sd_ms"), [(7, 1), (-4, 2), (8, 5)])
def test_thirty_corrections_teach_a_convention_despite_gross_errors(activations, bias_ms, sd_ms):
    late_ms = np.random.default_rng(1).normal(bias_ms, sd_ms, len(activations))
    late_ms[:4] = 90, 45, 60, 120
    cases = labelled(activations, late_ms)
    weights, (vot, vowel) = adapt_stops(shipped_weights(), cases[:30])
    assert (vot.kept, vowel.kept) == (True, False)
    assert vot.bias_ms == pytest.approx(-bias_ms, abs=1.5)
    assert vot.error_after_ms < vot.error_before_ms
    true = labelled(activations, [bias_ms] * len(activations))[30:]
    assert np.abs(differences_ms(weights, true)["vot_ms"]).mean() < 1.5


def test_agreement_noise_or_too_few_corrections_change_nothing(activations):
    count = len(activations)
    noisy = labelled(activations, np.random.default_rng(1).normal(0, 3, count))
    for cases in (
        labelled(activations, [0] * count),
        noisy,
        labelled(activations, [7] * count)[:10],
    ):
        weights, trials = adapt_stops(shipped_weights(), cases)
        assert weights is shipped_weights()
        assert not any(trial.kept for trial in trials)
