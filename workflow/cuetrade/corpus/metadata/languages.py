"""The language of each recording or speaker, in a study that has several."""

import unicodedata
from contextlib import suppress
from functools import cache

from cuetrade.corpus.entries import Entry, Turn
from cuetrade.corpus.lexicon.espeak import voice_for
from cuetrade.corpus.listing import speaker_key
from cuetrade.settings.corpus import CorpusSettings

# Usual names that ISO 639 spells otherwise.
_NAMES = {"cantonese": "yue", "farsi": "fa", "greek": "el", "mandarin": "cmn", "punjabi": "pa"}
_BLANK = ("na", "n/a", "#n/a", "nan", "null", "-", "?")


@cache
def language_code(written: str) -> str:
    """A language as `corpus.language` spells it: NL, nld and Dutch are all nl. NA is none."""
    code = unicodedata.normalize("NFKC", written).strip(" .").lower().replace("_", "-")
    if code in _BLANK:
        return ""
    if len(code) > 2 and "-" not in code and code not in _NAMES:
        from iso639 import Lang
        from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

        for spelling in (code, code.title()):
            with suppress(InvalidLanguageValue, DeprecatedLanguageValue):
                return str(Lang(spelling).pt1 or Lang(spelling).pt3 or code)
    return _NAMES.get(code, code)


def language_of(turn: Turn, entry: Entry, settings: CorpusSettings) -> str:
    """The turn's own language, else its recording's, else its speaker's, else the corpus's."""
    speaker, listed = turn.speaker or entry.speaker, settings.speaker_languages
    own = listed.get(speaker) or listed.get(speaker_key(speaker), "")
    return turn.language or entry.language or language_code(own) or settings.language


def settings_in(language: str, settings: CorpusSettings) -> CorpusSettings:
    """The settings for speech in one language, with that language's lexicon.

    `corpus.lexicon` is for `corpus.language`, since another language may spell a word alike and
    say it otherwise. It also serves a language that nothing else could pronounce.
    """
    own = {language_code(name): path for name, path in settings.lexicons.items()}
    shared = settings.lexicon and (language == settings.language or not voice_for(language))
    lexicon = own.get(language, settings.lexicon if shared else None)
    return settings.model_copy(update={"language": language, "lexicon": lexicon})
