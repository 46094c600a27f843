"""Text as people save it."""

import gzip
import unicodedata
import zlib
from pathlib import Path

from bs4.dammit import UnicodeDammit

from cuetrade.errors import UnreadableError

MAX_TEXT_MB = 500
# What Windows saves as "ANSI" where it is not Windows-1252.
_CODE_PAGES = {
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), "windows-1250"),
    **dict.fromkeys(("be", "bg", "mk", "ru", "sr", "uk"), "windows-1251"),
    **dict.fromkeys(("et", "lt", "lv"), "windows-1257"),
    **{"el": "windows-1253", "tr": "windows-1254", "he": "windows-1255", "ar": "windows-1256"},
    **{"th": "cp874", "ja": "cp932", "zh": "gb18030", "cmn": "gb18030", "ko": "cp949"},
}


def read_text(path: Path | str, language: str = "en", limit_mb: int = MAX_TEXT_MB) -> str:
    """A file in Unicode or the language's Windows code page, gzipped or not, as NFC."""
    try:
        with (gzip.open if str(path).endswith(".gz") else open)(path, "rb") as file:
            content = file.read(limit_mb * 2**20 + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise UnreadableError(path, f"cannot be read: {cause}") from error
    if len(content) > limit_mb * 2**20:
        raise UnreadableError(path, f"is larger than the limit of {limit_mb} MB")
    encodings = ["utf-8", _CODE_PAGES.get(language, "windows-1252")]
    text = UnicodeDammit(content or b"\n", user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise UnreadableError(path, "is not text in a known encoding: save it as UTF-8")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path | str, language: str = "en") -> list[tuple[int, str]]:
    """The lines that hold anything, stripped, each after its number."""
    lines = enumerate(map(str.strip, read_text(path, language).split("\n")), start=1)
    return [(number, line) for number, line in lines if line]
