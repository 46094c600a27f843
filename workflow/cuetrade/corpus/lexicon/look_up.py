"""Pronunciations: from the user's dictionary, then the language's own, then a guess."""

import re
from functools import cached_property
from itertools import chain, islice, product
from pathlib import Path

from cuetrade.corpus.formats.phone_map import read_phone_map
from cuetrade.corpus.lexicon.dictionaries import CmuDictionary, Dictionary
from cuetrade.corpus.lexicon.letter_to_sound import guess
from cuetrade.corpus.text.marks import is_noise
from cuetrade.phones.ipa import UNPRONOUNCED, letters
from cuetrade.phones.notation import Notation
from cuetrade.records import Pronunciation

MAX_COMPOUND_VARIANTS = 4
# A dictionary with fewer words is a supplement, and does not show the language's phones.
_FULL_DICTIONARY_WORDS = 200
_PARTS = re.compile(r"[^\s'-]+'?")
_HABITS = str.maketrans("ɦɵɹ", "hʏr", "ː")
_IN_DIPHTHONGS = str.maketrans("ɪjʊwʌɑ", "iiuuaa")


class Lexicon:
    def __init__(
        self,
        language: str,
        path: Path | str | None = None,
        phone_set: str = "auto",
        phone_map: Path | str | None = None,
    ) -> None:
        self.language = language
        self.notation = Notation(phone_set, language, read_phone_map(phone_map))
        self.own = Dictionary(Path(path), self.notation) if path else None
        self.guessed: dict[str, tuple[Pronunciation, ...]] = {}
        self._known: dict[str, tuple[Pronunciation, ...]] = {}

    def __contains__(self, word: object) -> bool:
        return word in (self.own or ()) or word in (self._built_in or ())

    @property
    def has_dictionary(self) -> bool:
        """Whether most words of the language should be found without guessing."""
        return bool(self._spellings or self._built_in)

    def faults(self) -> list[str]:
        return self.own.faults() if self.own else []

    def look_up(self, word: str) -> tuple[Pronunciation, ...]:
        """What the dictionaries say, if anything."""
        if word not in self._known:
            found = self.own.look_up(word) if self.own else []
            if not found and self._built_in:
                found = list(map(self._conformed, self._built_in.look_up(word)))
            self._known[word] = UNPRONOUNCED if is_noise(word) else tuple(dict.fromkeys(found))
        return self._known[word]

    def pronounce(self, word: str) -> tuple[Pronunciation, ...]:
        """The word's pronunciations. One that no dictionary has is added to `guessed`."""
        if listed := self.look_up(word):
            return listed
        if word not in self.guessed:
            self.guessed[word] = self._from_parts(word) or self._from_letters(word) or UNPRONOUNCED
        return self.guessed[word]

    def _from_parts(self, word: str) -> tuple[Pronunciation, ...]:
        """A hyphenated word, or one with a clitic such as l', whose parts are all listed."""
        parts = _PARTS.findall(word)
        if ("'" in word and self._built_in) or not all(part in self for part in parts):
            return ()
        variants = islice(product(*map(self.look_up, parts)), MAX_COMPOUND_VARIANTS)
        return tuple(filter(None, (tuple(chain(*variant)) for variant in variants)))

    def _from_letters(self, word: str) -> tuple[Pronunciation, ...]:
        phones = guess(word, self.language)
        return (self._conformed(phones),) if phones else ()

    def _conformed(self, phones: Pronunciation) -> Pronunciation:
        """The phones as the user's dictionary spells them, so that one sound has one model."""
        return tuple(
            phone._replace(symbol=self._spellings.get(_loosely(phone.symbol), phone.symbol))
            if self.own and phone.symbol not in self.own.inventory
            else phone
            for phone in phones
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        if not self.own or len(self.own.lines) < _FULL_DICTIONARY_WORDS:
            return {}
        return {_loosely(symbol): symbol for symbol, _ in self.own.inventory.most_common()[::-1]}

    @cached_property
    def _built_in(self) -> CmuDictionary | None:
        return CmuDictionary() if self.language in ("en", "en-us") else None


def _loosely(symbol: str) -> str:
    """A symbol without the differences between one dictionary's habits and another's."""
    plain = symbol.translate(_HABITS)
    return plain.translate(_IN_DIPHTHONGS) if len(letters(plain)) > 1 else plain
