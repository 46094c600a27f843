import numpy as np
import pytest

from cuetrade.corpus.formats.sentences import read_sentences
from cuetrade.errors import CuetradeError
from cuetrade.recognition import language as module
from cuetrade.recognition.language import Language, build_language, lexicon_in_use, spoken_words
from cuetrade.records import UNKNOWN_PHONE, Segment
from cuetrade.storage.arrays import read_model, write_model
from planted_speech import LEXICON, utterance_of

RNG = np.random.default_rng(0)
SENTENCES = [RNG.choice(list(LEXICON), RNG.integers(1, 4)).tolist() for _ in range(12)]


@pytest.mark.parametrize("max_pairs", [1000, 5])
def test_each_historys_probabilities_sum_to_one(monkeypatch, max_pairs):
    monkeypatch.setattr(module, "MAX_PAIRS", max_pairs)
    unigram, backoff, pairs = build_language(SENTENCES, LEXICON).bigram
    log_p = backoff[:, None] + unigram
    for pair, listed in pairs.items():
        assert listed > log_p[pair]
        log_p[pair] = listed
    assert len(pairs) <= max_pairs
    assert np.allclose(np.exp(log_p).sum(axis=1), 1)


def test_perplexity_approaches_that_of_the_source():
    """One of four words and then a certain end: the square root of 4 a prediction."""
    language = build_language([[word] for word in LEXICON] * 500, LEXICON)
    assert language.perplexity([["bee"], ["moo"]]) == pytest.approx(2, rel=0.01)
    assert np.isfinite(language.perplexity([["bee", "unseen", "moo"]]))


def test_a_stored_language_is_the_same(tmp_path):
    language = build_language(SENTENCES, LEXICON)
    write_model(tmp_path / "language.npz", language.to_arrays())
    loaded = Language.from_arrays(read_model(tmp_path / "language.npz"))
    assert list(loaded.lexicon.items()) == list(language.lexicon.items())
    assert loaded.perplexity(SENTENCES) == language.perplexity(SENTENCES)


def test_a_pronunciation_that_speakers_never_use_is_dropped_only_on_enough_evidence():
    phones = Segment("s", 0, 0.1), Segment("m", 0.1, 0.2)
    said = utterance_of(["sum"], words=(Segment("Sum", 0, 0.2),), phones=phones)
    assert lexicon_in_use([said] * 2) == {"sum": [("s", "m"), ("s", "ʌ", "m")]}
    assert lexicon_in_use([said] * 50) == {"sum": [("s", "m")]}


def test_a_noise_is_no_word():
    said = utterance_of(["bee", "[cough]"], {**LEXICON, "[cough]": [(UNKNOWN_PHONE,)]})
    assert spoken_words(said) == list(lexicon_in_use([said])) == ["bee"]
    with pytest.raises(CuetradeError, match="no word with a pronunciation"):
        build_language([["[cough]"]], LEXICON)


def test_separate_text_is_normalised_like_transcripts(tmp_path):
    (tmp_path / "text.txt").write_text("See 2 bees!\r\n\r\nIt’s a pea.", encoding="utf-16")
    sentences = read_sentences(tmp_path / "text.txt", "en")
    assert sentences == [["see", "two", "bees"], ["it's", "a", "pea"]]
    (tmp_path / "text.txt").write_text("...\n")
    with pytest.raises(CuetradeError, match="no words"):
        read_sentences(tmp_path / "text.txt", "en")
