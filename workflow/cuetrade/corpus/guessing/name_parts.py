"""Divides a study's file names into the parts that they share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Kind = TypeVar("Kind")

# Names of a rarer kind, such as that of a microphone test, are strays.
STRAY_SHARE = 0.1
_SEPARATOR = re.compile(r"([_. -]+)")


@dataclass(eq=False)
class Part:
    """One folder, or one piece of the file's name, across the recordings."""

    values: list[str]
    separator: str  # what follows it
    field: str = ""  # empty while it is not known

    @property
    def is_folder(self) -> bool:
        return self.separator == "/"

    @property
    def distinct(self) -> set[str]:
        return {value.lower() for value in self.values}

    @property
    def is_open(self) -> bool:
        """Whether it varies, and is not yet explained."""
        return not self.field and len(self.distinct) > 1

    @property
    def never_repeats(self) -> bool:
        return len(self.distinct) == len(self.values)

    def all_match(self, pattern: re.Pattern[str]) -> bool:
        return all(map(pattern.fullmatch, self.distinct))

    def determines(self, other: "Part") -> bool:
        """Whether each of its values goes with just one of the other's."""
        return len(set(zip(self.values, other.values, strict=True))) == len(set(self.values))


def divided(recordings: Sequence[str]) -> list[Part]:
    """The parts of the shortest usual shape of name. One takes a longer name's extra pieces."""
    paths = [unicodedata.normalize("NFC", name).split("/") for name in recordings]
    depth = min(_usual(Counter(map(len, paths))))
    paths = [path[-depth:] for path in paths if len(path) >= depth]
    shapes = Counter(tuple(_SEPARATOR.findall(path[-1])) for path in paths)
    shape = min(_usual(shapes), key=lambda shape: (len(shape), -shapes[shape]))

    def misfit(long: int) -> tuple[int, int, int]:
        """The right part leaves few strays, and few different values in the other parts."""
        columns = _columns(paths, shape, long)
        others = sum(
            len(set(column)) for at, column in enumerate(columns) if at != depth - 1 + long
        )
        return len(columns[0]) < (1 - STRAY_SHARE) * len(paths), others, -long

    columns = _columns(paths, shape, min(range(len(shape) + 1), key=misfit))
    separators = [*"/" * (depth - 1), *shape, ""]
    return [Part(values, after) for values, after in zip(columns, separators, strict=True)]


def _usual(counts: Counter[Kind]) -> list[Kind]:
    return [kind for kind, count in counts.items() if count > STRAY_SHARE * max(counts.values())]


def _columns(paths: list[list[str]], shape: tuple[str, ...], long: int) -> list[list[str]]:
    """The values of each part, if that at `long` in the file's name may hold separators."""
    groups = ["(.*)" if at == long else "([^_. -]*)" for at in range(len(shape) + 1)]
    ends = [*map(re.escape, shape), ""]
    stem = re.compile("".join(map("".join, zip(groups, ends, strict=True))), re.DOTALL)
    rows = [[*path[:-1], *found.groups()] for path in paths if (found := stem.fullmatch(path[-1]))]
    return [list(column) for column in zip(*rows, strict=True)]
