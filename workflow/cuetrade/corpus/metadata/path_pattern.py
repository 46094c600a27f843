"""Fields such as the speaker and the word, from the names of a study's recordings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

TEXT_FIELDS = ("text", "word")
Fields = dict[str, str]

_FIELD = re.compile(r"\{([^{}]*)\}|\*")
_EXTENSION = re.compile(r"\.(wav|flac|mp3|m4a|mp4|webm|ogg|opus|aiff?|\*)$", re.IGNORECASE)
# Two fields with nothing between them part where letters meet digits, as in bat2.
_LETTER_MEETS_DIGIT = r"(?<=\d)(?=\D)|(?<=\D)(?=\d)"
_MOST_READINGS = 200


class ParsedName(NamedTuple):
    fields: Fields
    sure: bool  # False if the name could as well be divided in another way


class PathPattern:
    """A pattern such as `{speaker}/{text}_{take}`, in which `*` stands for a part to ignore.

    A field never spans folders. A pattern may leave out the upper folders.
    """

    def __init__(self, pattern: str) -> None:
        text = unicodedata.normalize("NFC", pattern).strip().replace("\\", "/").removeprefix("./")
        parts = _FIELD.split(_EXTENSION.sub("", text))
        literals = parts[::2]
        self.names = [re.sub(r"[\s.]+", "_", (name or "").strip().lower()) for name in parts[1::2]]
        if any(sign in literal for literal in literals for sign in "{}"):
            raise ValueError("a brace has no partner")
        if not any(self.names) or not all(re.fullmatch(r"[\w-]*", name) for name in self.names):
            raise ValueError('name each field in braces, as in "{speaker}/{text}_{take}"')
        self._depth = text.count("/") + 1
        self._start = re.compile(re.escape(literals[0]), re.IGNORECASE)
        inner = [re.escape(literal) or _LETTER_MEETS_DIGIT for literal in literals[1:-1]]
        self._ends = [re.compile(end, re.I) for end in (*inner, re.escape(literals[-1]) + "$")]

    @property
    def gives_text(self) -> bool:
        return any(name in TEXT_FIELDS for name in self.names)

    def match_all(self, recordings: Iterable[str]) -> dict[str, ParsedName]:
        """The fields of each recording that fits.

        A value may hold the separator, as in s1_ice_cream_2. Such a name is divided so that most
        fields have values that other recordings have, and then so that the text is longest.
        """
        readings = {name: found for name in recordings if (found := self._readings(name))}
        known = defaultdict(set)
        for only, *others in readings.values():
            for name, value in () if others else only.items():
                known[name].add(value)

        def choose(found: list[Fields]) -> ParsedName:
            votes = [sum(value in known[name] for name, value in f.items()) for f in found]
            best = [f for f, count in zip(found, votes, strict=True) if count == max(votes)]
            longest = max(best, key=lambda f: sum(len(f.get(name, "")) for name in TEXT_FIELDS))
            others = longest.keys() - set(TEXT_FIELDS)
            familiar = all(longest[name] in known[name] for name in others)
            one_speaker = len({fields.get("speaker") for fields in best}) == 1
            return ParsedName(longest, len(best) == 1 or (familiar and one_speaker))

        return {recording: choose(found) for recording, found in readings.items()}

    def _readings(self, recording: str) -> list[Fields]:
        path = "/".join(unicodedata.normalize("NFC", recording).split("/")[-self._depth :])
        start, found = self._start.match(path), []
        for values in islice(self._divisions(path, start.end()), _MOST_READINGS) if start else ():
            pairs = [pair for pair in zip(self.names, values, strict=True) if pair[0]]
            fields = dict(pairs)
            repeats_agree = all(fields[name].lower() == value.lower() for name, value in pairs)
            if repeats_agree and fields not in found:
                found.append(fields)
        return found

    def _divisions(self, path: str, start: int, field: int = 0) -> Iterator[list[str]]:
        """Every way to divide the rest of the path among the fields, shortest first."""
        if field == len(self.names):
            yield []
            return
        folder_end = (path + "/").index("/", start)
        for end in range(start + bool(self.names[field]), folder_end + 1):
            if after := self._ends[field].match(path, end):
                for rest in self._divisions(path, after.end(), field + 1):
                    yield [path[start:end], *rest]
