from dataclasses import replace

import numpy as np

from cuetrade.recognition.decoding import Balance, Recognizer
from cuetrade.recognition.language import build_language
from cuetrade.recognition.systems import System, SystemKey, best_on_dev
from cuetrade.recognition.tuning import Tuner, descend
from cuetrade.saved.systems import read_systems, write_systems
from planted_speech import BASELINE, LEXICON, spoken

RNG = np.random.default_rng(0)
SENTENCES = [RNG.choice(list(LEXICON), 4).tolist() for _ in range(30)]
LANGUAGE = build_language(SENTENCES, LEXICON)
FRAMES = [spoken(words, BASELINE, RNG) for words in SENTENCES]


def test_planted_words_are_found_until_the_feature_that_separates_them_is_removed():
    def hypotheses(model):
        return list(map(Recognizer(model, LANGUAGE, Balance(3, 3)).transcribe, FRAMES))

    def unvoiced(sentences):
        return [[word.replace("bee", "pea") for word in words] for words in sentences]

    assert hypotheses(BASELINE) == SENTENCES
    without_voice = hypotheses(BASELINE.without("voice"))
    assert without_voice != SENTENCES
    assert unvoiced(without_voice) == unvoiced(SENTENCES)


def test_speech_too_short_for_a_word_gives_none():
    recognizer = Recognizer(BASELINE, LANGUAGE, Balance(3, 3))
    assert recognizer.transcribe(FRAMES[0][:0]) == recognizer.transcribe(FRAMES[0][:2]) == []


def test_tuning_follows_the_scale_of_the_weights():
    sharp = replace(BASELINE, variances=BASELINE.variances / 50)
    tuner = Tuner(LANGUAGE, FRAMES, SENTENCES)
    plain, scaled = (tuner.tune(SystemKey("paper", 0), model) for model in (BASELINE, sharp))
    assert plain.dev_wer == scaled.dev_wer < 5
    assert np.allclose(scaled.balance, 50 * np.array(plain.balance), rtol=0.05)


def test_descent_finds_the_bottom_of_a_bowl_and_stays_put_on_a_plain():
    def bowl(point, to_beat):
        return min((point[0] - 3) ** 2 + abs(point[1] + 2) + 7, to_beat)

    assert descend(bowl, (0, 0)) == ((3, -2), 7)
    assert descend(lambda *_: 0, (1, 2)) == ((1, 2), 0)


def test_stored_systems_are_selected_by_development_errors(tmp_path):
    wers = {SystemKey("paper", 0): 5, SystemKey("paper", 1): 4, SystemKey("paper", 0, "round"): 1}
    for key, wer in {**wers, SystemKey("paper_literal", 0): 4}.items():
        write_systems(tmp_path, [System(key, BASELINE.without("round"), Balance(3, 3), 100, wer)])
    systems = read_systems(tmp_path)
    assert best_on_dev(systems) == SystemKey("paper", 1)
    assert systems[0].model.chains == BASELINE.chains
    assert np.array_equal(systems[0].model.variances, BASELINE.without("round").variances)
