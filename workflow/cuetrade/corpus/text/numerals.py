"""Numerals in words, as the language and its variety say them."""

import re
from functools import cache

_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th)\b)?")
_YEAR = re.compile(r"1[1-9]\d\d|20[1-9]\d")
_MOST_DIGITS = 12
_NUM2WORDS_CODES = {"nb": "no", "kk": "kz"}
# For Amharic num2words may never return, and its Japanese is in kanji, which eSpeak cannot read.
_LEFT_TO_ESPEAK = ("am", "ja")


def with_numerals_spelt_out(token: str, language: str) -> str:
    """In a language that num2words lacks, a numeral stays as it is, for eSpeak to read."""
    return _NUMERAL.sub(lambda numeral: f" {_spelt_out(numeral[0], language)} ", token)


@cache
def _spelt_out(numeral: str, language: str) -> str:
    from num2words import num2words

    if (code := _num2words_code(language)) is None:
        return numeral
    english = language.startswith("en")
    digits = numeral.rstrip("stndrh")
    in_thousands = r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?" if english else r"[1-9]\d{0,2}(\.\d{3})+"
    if re.fullmatch(in_thousands, digits):
        digits = digits.replace("," if english else ".", "")
    digits = digits.replace(",", ".")
    year = english and _YEAR.fullmatch(numeral)
    kind = "year" if year else "ordinal" if numeral[-1].isalpha() else "cardinal"
    if digits.count(".") > 1:
        values = digits.split(".")
    elif re.match(r"0\d", digits) or len(digits) > _MOST_DIGITS:
        values = list(digits.replace(".", ""))
    else:
        values = [digits]
    try:
        spoken = [num2words(float(v) if "." in v else int(v), lang=code, to=kind) for v in values]
    except (NotImplementedError, OverflowError, TypeError):
        return numeral
    return " ".join(spoken).lower().replace("-", " ")


def _num2words_code(language: str) -> str | None:
    """Left to itself, num2words goes by the first two letters, and takes Konkani for Korean."""
    from num2words import CONVERTER_CLASSES

    code, _, variety = language.partition("-")
    codes = (f"{code}_{variety.upper()}", _NUM2WORDS_CODES.get(code, code))
    usable = () if code in _LEFT_TO_ESPEAK else CONVERTER_CLASSES
    return next((code for code in codes if code in usable), None)
