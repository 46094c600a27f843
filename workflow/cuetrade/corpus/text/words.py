"""From a transcript as people type it to the words that were said."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import NamedTuple

from cuetrade.corpus.text.marks import is_unintelligible, passages
from cuetrade.corpus.text.numerals import with_numerals_spelt_out
from cuetrade.phones.languages import TONES_AS_DIGITS, without_variety

_SILENT = ("<s>", "</s>", "<sil>", "<eps>", "<p:>", "<p>", "!sil")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘´`", "'") | dict.fromkeys("\u00ad\u200b\ufeff"))
_PUNCTUATION = '.,;:!?"“”()'
# A clitic such as Dutch 't. Any other apostrophe at the edge of a word is taken for a quote.
_CLITIC = re.compile(r"'(?:[kmnrst]|ns|em)")
# Stress, length, pitch and overlap, which may be marked in the middle of a word.
_PROSODY = re.compile(r"[ˈˌːˑ↑↓↗↘^°⌈⌉⌊⌋\[\]]|(?<=[^\W\d]):+|(?<=[\u0400-\u04ff])[\u0300\u0301]")
_INSIDE_OR_BETWEEN = re.compile(r"(?<=[^\W\d])[=+!_]+(?=[^\W\d])")
_BROKEN_OFF = re.compile(r"([^\W\d_]{1,2})-")
_WITH_TONE_DIGITS = re.compile(r"(?:[a-zü]+\d{1,3}['-]?)+[a-zü]*")
_SPACED_SUM = re.compile(r"(?<=\d) (%|[+=](?= \d))(?:(?<!%) )?")
_ENGLISH_SIGNS = {
    r"(?<=\d)\+(?=\d)": "plus",
    r"(?<=\d)=(?=\d)": "equals",
    r"(?<=\d)%": "percent",
    r"(?<=\w)@(?=\w+\.\w)": "at",
    r"&(?!-)": "and",
}
_ENGLISH_PRICE = re.compile(r"([$£€])(\d+(?:[.,]\d+)*)")
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}


class TranscribedWord(NamedTuple):
    """A `bracketed` word may have been spoken, or may be part of a comment."""

    spelling: str
    bracketed: bool = False


def words_of(text: str, language: str, known: Container[str] = ()) -> list[str]:
    """The words that a transcript says were spoken.

    Parameters
    ----------
    text
        A transcript as people type it.
    language
        An eSpeak NG code such as `en` or `pt-br`, which decides how numerals are read.
    known
        Spellings that stay as they are, such as `mr.` or `'til`: usually a lexicon's words.

    Returns
    -------
    list of str
        Lower-case words without punctuation, with numerals spelt out and each noise as one word.
        Transcribers' marks, such as timed pauses and CHAT's codes, are left out.

    Examples
    --------
    >>> words_of("Pat’s 2 dogs! [cough]", "en")
    ["pat's", 'two', 'dogs', '[cough]']
    """
    return [word.spelling for word in transcribed_words(text, language, known)]


def transcribed_words(text: str, language: str, known: Container[str]) -> list[TranscribedWord]:
    def is_word(spelling: str) -> bool:
        return fold_word(spelling, language) in known

    words: list[TranscribedWord] = []
    for passage, kind in passages(text, is_word):
        folded = fold_word(passage, language)
        spellings = (
            ["_".join(folded.split())] if kind == "noise" else _said(folded, language, known)
        )
        words += (TranscribedWord(word, kind == "bracketed") for word in spellings)
    return [word for word in words if word.spelling not in _SILENT]


def fold_word(text: str, language: str) -> str:
    """The spelling under which transcripts and lexicons meet."""
    if language in ("tr", "az"):
        text = text.replace("I", "ı").replace("İ", "i")
    return unicodedata.normalize("NFC", text.lower()).translate(_APOSTROPHES)


def _said(speech: str, language: str, known: Container[str]) -> Iterator[str]:
    for token in _SPACED_SUM.sub(r"\1", speech).split():
        if token in _SILENT or (token.isalpha() and token.isascii()):
            yield token
        else:
            yield from _words_in(token, language, known)


def _words_in(token: str, language: str, known: Container[str]) -> list[str]:
    # A full stop after a word is punctuation, even if the lexicon lists an abbreviation so.
    for form in (token, token.strip(_PUNCTUATION)):
        if is_unintelligible(form):
            return [form]
    for form in (token.strip(_PUNCTUATION), token):
        if form in known and any(map(str.isalnum, form)):
            return [form]
    token = _PROSODY.sub("", token)
    if (joined := _INSIDE_OR_BETWEEN.sub("", token).strip(_PUNCTUATION)) in known:
        token = joined
    bare = token.strip(_PUNCTUATION)
    if (start := _BROKEN_OFF.fullmatch(bare)) and (len(start[1]) == 1 or start[1] not in known):
        return [f"{{{bare}}}"]
    if without_variety(language) in TONES_AS_DIGITS and _WITH_TONE_DIGITS.fullmatch(bare):
        return [bare]
    if language.startswith("en"):
        token = _with_signs_spelt_out(token)
    spelt = with_numerals_spelt_out(token, language)
    kept = "".join(s if unicodedata.category(s)[0] in "LMN" or s in "'-" else " " for s in spelt)
    pieces = (piece.strip("-") for piece in kept.replace("--", " ").split())
    words = (p if p in known or _CLITIC.fullmatch(p) else p.strip("'-") for p in pieces)
    return [word for word in words if word]


def _with_signs_spelt_out(token: str) -> str:
    """Elsewhere than in a sum or an address, +, = and @ are transcribers' marks."""
    token = _ENGLISH_PRICE.sub(_price, token)
    for sign, word in _ENGLISH_SIGNS.items():
        token = re.sub(sign, f" {word} ", token)
    return token


def _price(match: re.Match[str]) -> str:
    return f"{match[2]} {_CURRENCIES[match[1]]}{'' if match[2] == '1' else 's'}"
