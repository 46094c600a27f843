"""The search for a transcript's words, on scores that a perfect verifier might give."""

import numpy as np
import pytest

from cuetrade.alignment.evidence import Evidence
from cuetrade.alignment.matching import find_words
from cuetrade.alignment.sound_classes import ANY_SPEECH, SILENCE, classes_of
from cuetrade.records import Phone, Utterance

SYLLABLES = [consonant + vowel for consonant in "ptksmnlʃf" for vowel in "iaue"]


def evidence_of(sentences):
    rows = []
    for sentence in sentences:
        rows += [n for phone in "".join(sentence) for n in classes_of(phone) for _ in range(4)]
        rows += [SILENCE] * 10
    scores = np.full((len(rows), ANY_SPEECH + 1), -8, np.float32)
    scores[:, ANY_SPEECH] = np.where(np.equal(rows, SILENCE), -8, 0)
    scores[np.arange(len(rows)), rows] = 6
    return Evidence(0.0, slice(0, len(rows)), None, scores, None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_search_finds_its_place_again_after_a_long_aside(seed):
    """The aside has the text's own sentences, which lure the search ahead."""
    rng = np.random.default_rng(seed)
    pool = [["".join(rng.choice(SYLLABLES, 2)) for _ in range(6)] for _ in range(40)]
    text = [pool[number] for number in rng.integers(len(pool), size=600)]
    aside = [pool[number] for number in rng.integers(len(pool), size=30)]
    words = tuple(word for sentence in text for word in sentence)
    utterance = Utterance(
        *("a", "a", "a.wav", "ann", 0.0, 1.0, 1.0, 16_000),
        transcript=words,
        pronunciations=tuple((tuple(map(Phone, word)),) for word in words),
    )
    found = find_words(utterance, evidence_of([*text[:30], *aside, *text[30:160]]), ())
    assert [word.position for word in found[-300:]] == list(range(6 * 160 - 300, 6 * 160))
