"""What reading a corpus turned up, in a form that adds up over batches."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from cuetrade.records import Problem

_TALLIES = ("counts", "guesses", "unpronounced", "anonymous", "stops", "stops_in_context")


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    counts: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by unit and outcome
    guesses: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by word and pronunciation
    unpronounced: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by language and word
    # Recordings, by the name of a tier such as `Participant`.
    anonymous: Counter[tuple[str, ...]] = field(default_factory=Counter)
    stops: Counter[tuple[str, ...]] = field(default_factory=Counter)  # by speaker and phone
    # By language, position in the word and phone.
    stops_in_context: Counter[tuple[str, ...]] = field(default_factory=Counter)

    @property
    def speakers(self) -> list[str]:
        return sorted({speaker for speaker, _ in self.stops})

    def add(self, problem: Problem) -> None:
        # A file's name need not be valid Unicode, and a table must be.
        printable = (text.encode(errors="replace").decode() for text in problem)
        self.problems.append(Problem._make(printable))

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        total = cls()
        for part in parts:
            total.problems += part.problems
            for name in _TALLIES:
                getattr(total, name).update(getattr(part, name))  # `+` would drop counts of zero
        return total

    def save(self, path: Path, **extra: int) -> None:
        tallies = {name: sorted(getattr(self, name).items()) for name in _TALLIES}
        # The time makes each new file differ from the last, which the rule `shard` relies on.
        path.write_text(
            json.dumps({"time": time.time(), "problems": self.problems, **tallies, **extra}),
            "utf-8",
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = json.loads(path.read_bytes())
        tallies = {name: Counter({tuple(key): n for key, n in saved[name]}) for name in _TALLIES}
        return cls(list(map(Problem._make, saved["problems"])), **tallies)
