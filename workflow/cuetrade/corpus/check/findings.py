"""What reading a corpus turned up, in a form that adds up over batches."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from cuetrade.records import Problem

_TALLIES = ("counts", "guesses", "unpronounced", "stops", "stops_in_context")


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    counts: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by unit and outcome
    guesses: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by word and pronunciation
    unpronounced: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by language and word
    stops: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by speaker and phone
    # By language, position in the word and phone.
    stops_in_context: Counter[tuple[str, ...]] = field(default_factory=Counter)

    def add(self, problem: Problem) -> None:
        printable = (text.encode(errors="replace").decode() for text in problem)
        self.problems.append(Problem._make(printable))

    def __add__(self, other: Self) -> Self:
        total = deepcopy(self)
        total.problems += other.problems
        for name in _TALLIES:
            getattr(total, name).update(getattr(other, name))  # `+` would drop counts of zero
        return total

    def save(self, path: Path, **extra: int) -> None:
        tallies = {name: sorted(getattr(self, name).items()) for name in _TALLIES}
        # The time makes each new file differ from the last, which the rule `shard` relies on.
        path.write_text(
            json.dumps({"time": time.time(), "problems": self.problems, **tallies, **extra})
        )

    @classmethod
    def load(cls, paths: Iterable[Path]) -> Self:
        """The sum of what the files hold."""
        total = cls()
        for path in paths:
            saved = json.loads(path.read_text())
            total.problems += map(Problem._make, saved["problems"])
            for name in _TALLIES:
                getattr(total, name).update({tuple(key): count for key, count in saved[name]})
        return total
