"""From a transcript as people type it to the words that were said."""

from cuetrade.corpus.text.words import words_of

__all__ = ["words_of"]
