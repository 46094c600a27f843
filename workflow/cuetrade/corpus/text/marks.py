"""Transcribers' marks, as in CHAT, conversation analysis, FAVE, LaBB-CAT and the Dutch CGN.

A mark is never read aloud. It is dropped, or becomes a noise where something was audible.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from cuetrade.locations import resource

IsWord = Callable[[str], bool]


class Passage(NamedTuple):
    """Brackets hold overlapped or unsure words for some transcribers, and comments for others."""

    text: str
    kind: Literal["speech", "noise", "bracketed"]


_SILENT_MARKS = re.compile(
    r"""
    \((?!\d{3,}\))[\d.,:]+\ ?(?:m?s|sec)?\)          # a timed pause: (0.2), (.), (1:05)
    | [\[<(]{1,2}\d*[.,:][\d.,:\ >-]*\d[\]>)]+           # a time stamp: [00:01:23]
    | [\x15•][\d_]+[\x15•] | \#\d+_\d+                 # CHAT's link to the audio, and old pause
    | \[(?:[/?!<>-]+\d?|(?:[*:=%+^]|-\ |x\ \d)[^][]*)\]  # CHAT's codes: [/], [: target], [x 3]
    | (?<!\S)(?:\*[A-Z]{2,7}\d?:|&\*\S+|0[a-z]{2}\S*)  # CHAT's speaker, back channel, omitted word
    | ^(?:[A-HJ-Z]|[A-Z]+\d+):(?=\s)                 # whose turn it is: A:, S1:
    """,
    re.VERBOSE,
)
# Marks around words that were certainly spoken.
_SCOPES = (
    re.compile(r"<([A-Z@]+) (?P<words>[^<>]*) \1>"),  # of a voice quality
    re.compile(r"<(\w+)(?: [^<>]*)?>(?P<words>[^<>]*)</\1>"),
    re.compile(r"<(?P<words>[^<>]*)>(?=\s*\[[/?!<>*:=%x])"),  # of a CHAT code
    re.compile(r"\[(\d)(?P<words>[^\d.,:][^][]*)\1\]"),  # of a numbered overlap
    re.compile(r"\[laughter-(?P<words>[^][]+)\]", re.IGNORECASE),
    re.compile(r"[\[(](?:unclear|unsure|uncertain): *(?P<words>[^][()\d]+)[\])]", re.IGNORECASE),
    re.compile(r"(?<!\S)>(?P<words>[^<>]+)<(?!\w)"),  # of fast speech
)
_CUT_OFF = re.compile(r"(?<!\S)(?:(\w+)(?:~|\[\w+\]-|\*a\b)|&[+~]?(\w+)|-\[\w+\](\w+))\S*")
_ACTION = re.compile(r"&=([\w:]+)")
_TAGGED = re.compile(r"(?<=\w)(?:@[a-z]+(?:[:$&+-]\w+)*(?![\w@]|\.\w)|\*[a-z]\b)")
_ATTACHED = re.compile(r"(?<![\w'])([\w']+)\[([^][]*)\]")
_OMITTED = re.compile(r"(?<!\S)([\w']*)\(([\w']+)\)([\w']*)")
_BRACKETS = re.compile(
    r"(\[[^][]*\]|<[^<>]*>|\{[^{}]*\}|\+\+\w+\+\+|\(\([^()]*\)\)|\([^()]*\)|(?<!\w)\*\w+\*(?!\w))"
)
_UNINTELLIGIBLE = re.compile(r"x{3,}|y{3}|g{3}|w{3}|[.°]h+|h+°|h{3,}|@@+")
_BREATHS = ("(H)", "(Hx)")
_LONGEST_NOISE_WORDS = 4


def passages(text: str, is_word: IsWord) -> Iterator[Passage]:
    """The transcript's speech and noises. `is_word` says whether a dictionary has a spelling."""
    for scope in _SCOPES:
        text = scope.sub(r" \g<words> ", text)
    text = _ACTION.sub(r" {\1} ", _SILENT_MARKS.sub(" ", text))
    text = _CUT_OFF.sub(lambda m: m[0] if is_word(m[0]) else f"{{{m[m.lastindex or 0]}-}}", text)
    text = _TAGGED.sub("", text)
    text = _ATTACHED.sub(lambda match: _with_attached(match[1], match[2], is_word), text)
    text = _OMITTED.sub(lambda match: _as_said(match, is_word), text)
    for index, part in enumerate(_BRACKETS.split(text)):
        yield _in_brackets(part) if index % 2 else Passage(part, "speech")


def is_unintelligible(token: str) -> bool:
    """Speech that the transcriber could not make out, a laugh or a breath: xxx, ggg, .hh"""
    return _UNINTELLIGIBLE.fullmatch(token) is not None


def is_noise(word: str) -> bool:
    """Whether one of the words that `words_of` gives stands for a noise."""
    return _BRACKETS.fullmatch(word) is not None or is_unintelligible(word)


def _in_brackets(part: str) -> Passage:
    inside = part.strip("[]<>{}()+*").strip()
    if part[0] in "{+" or part in _BREATHS or not inside or _names_a_noise(inside):
        return Passage(part, "noise")
    if part[0] in "(*" and not part.startswith("(("):
        return Passage(inside, "speech")
    is_tag = " " not in inside and (part[0] == "<" or inside.isupper() or "-" in inside)
    if is_tag or re.search(r"[\d_]", inside) or not any(map(str.isalpha, inside)):
        return Passage(part, "noise")
    return Passage(inside, "bracketed")


def _names_a_noise(text: str) -> bool:
    words = re.findall(r"[^\W_]+", text.lower())
    return len(words) <= _LONGEST_NOISE_WORDS and any(map(_noise_words().fullmatch, words))


def _with_attached(stem: str, inside: str, is_word: IsWord) -> str:
    """An overlap that begins inside a word, LaBB-CAT's code for its pronunciation, or a noise."""
    if _names_a_noise(inside):
        return f"{stem} [{inside}]"
    whole = stem + inside.partition(" ")[0]
    is_code = " " not in inside and (not inside.isalpha() or not inside.islower() or is_word(stem))
    return stem if is_code and not is_word(whole) else stem + inside


def _as_said(match: re.Match[str], is_word: IsWord) -> str:
    """Letters in parentheses were left out, as in (be)cause, or mark laughter or a variant."""
    before, inside, after = match.groups()
    if not (before or after) or is_word(match[0]):
        return match[0]
    if _names_a_noise(inside):
        return f"{before} ({inside}) {after}"
    whole = before + inside + after
    return whole if before and is_word(whole) and not is_word(before + after) else before + after


@cache
def _noise_words() -> re.Pattern[str]:
    stems = resource("noise_words.txt").read_text(encoding="utf-8").split()
    return re.compile("|".join(stem.replace("*", r"\w*") for stem in stems))
