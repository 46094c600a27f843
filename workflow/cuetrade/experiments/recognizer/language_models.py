"""Builds the vocabulary and its bigram, from the transcripts or from a separate text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cuetrade.experiments.recognizer.models import TuningAndFinal
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.recognition.language import (
    Language,
    Sentence,
    build_language,
    lexicon_in_use,
    speakable,
    spoken_words,
)
from cuetrade.records import Pronunciation, Utterance

TRANSCRIPTS_LIMIT_S = 30 * 3600


class PronouncedText(NamedTuple):
    sentences: Sequence[Sentence]
    pronunciations: Mapping[str, Sequence[Pronunciation]]


def read_text(
    path: Path | str, *, language: str, lexicon: Path | str | None, phone_set: str
) -> PronouncedText:
    """A text with a sentence on each line, and its words as the corpus's would be pronounced."""
    # Imported here, as the dictionaries would slow every study that has no separate text.
    from cuetrade.corpus.formats.sentences import read_sentences
    from cuetrade.corpus.lexicon import pronounce

    sentences = read_sentences(Path(path), language)
    words = {word for sentence in sentences for word in sentence}
    return PronouncedText(
        sentences, pronounce(words, language=language, lexicon=lexicon, phone_set=phone_set)
    )


def build_language_models(
    speech: AlignedSpeech, text: PronouncedText | None = None
) -> TuningAndFinal[Language]:
    """A word that is in the transcripts keeps their pronunciations, even with a separate text."""
    text = text or PronouncedText([], {})
    listed = {
        word: known
        for word, options in text.pronunciations.items()
        if (known := speakable(options))
    }
    sentences = [[word for word in sentence if word in listed] for sentence in text.sentences]

    def language(utterances: Sequence[Utterance]) -> Language:
        lexicon = listed | lexicon_in_use(utterances)
        return build_language(sentences or list(map(spoken_words, utterances)), lexicon)

    sample = speech.usable_sample(["train", "dev"], TRANSCRIPTS_LIMIT_S)
    return TuningAndFinal(language([u for u in sample if u.split == "train"]), language(sample))
