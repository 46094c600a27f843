"""Chooses a system's LM scale and word penalty on development speech."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cuetrade.progress import logger
from cuetrade.recognition.decoding import Balance, Recognizer
from cuetrade.recognition.language import Language, Sentence, spoken_words
from cuetrade.recognition.lexical import Estimates, LexicalModel
from cuetrade.recognition.scoring import count_errors
from cuetrade.recognition.systems import System, SystemKey
from cuetrade.records import Seconds, Utterance
from cuetrade.statistics import Floats

Point = tuple[int, int]  # steps in the scale, and in the penalty

SCALE_PER_CONTRAST = 0.8
SCALE_STEP = 1.4  # a factor
PENALTY_STEP = 1.0  # in the language model's log probability
MAX_STEPS = 8
_WORD_SECONDS = 150_000  # the vocabulary's size times the speech's length, which a search costs
_LEAST_S, _MOST_S = 150, 1200
_RIVAL_QUANTILE = 0.75  # of a frame's log-likelihoods: its best Gaussian's close rivals
_LEAST_CONTRAST = 0.1


def development_limit_s(language: Language) -> Seconds:
    """How much speech to tune on: less where a large vocabulary makes each search slow."""
    return float(np.clip(_WORD_SECONDS / len(language.lexicon), _LEAST_S, _MOST_S))


@dataclass
class Tuner:
    """Tunes one model after another, each from where the last one ended."""

    language: Language
    estimates: Sequence[Estimates]
    references: Sequence[Sentence]
    start: Point = (0, 2)

    @classmethod
    def on(
        cls, dev: Sequence[Utterance], estimates: Mapping[str, Estimates], language: Language
    ) -> Self:
        return cls(language, [estimates[u.id] for u in dev], list(map(spoken_words, dev)))

    def tune(self, key: SystemKey, model: LexicalModel) -> System:
        log_likelihoods = [model.log_likelihoods(frames) for frames in self.estimates]
        unit = SCALE_PER_CONTRAST * _contrast(log_likelihoods)

        def balance(point: Point) -> Balance:
            scale = unit * SCALE_STEP ** point[0]
            return Balance(scale, scale * PENALTY_STEP * point[1])

        lengths = np.array([max(len(rows), 1) for rows in log_likelihoods])
        most_errors = np.zeros(len(lengths))

        def errors(point: Point, to_beat: float) -> int:
            """Utterances that have gone wrong come first, so that a loser is known early."""
            recognizer, total = Recognizer(model, self.language, balance(point)), 0
            for row in np.argsort(-most_errors / lengths):
                hypothesis = recognizer.search(log_likelihoods[row])
                count = sum(count_errors(self.references[row], hypothesis))
                most_errors[row] = max(most_errors[row], count)
                if (total := total + count) >= to_beat:
                    break
            return total

        self.start, fewest_errors = descend(errors, self.start)
        words = max(sum(map(len, self.references)), 1)
        wer = 100 * fewest_errors / words
        logger.info("%s: %.1f%% WER on the development set", key.label, wer)
        return System(key, model, balance(self.start), words, wer)


def descend(cost: Callable[[Point, float], float], point: Point) -> tuple[Point, float]:
    """Step to the best neighbour on the grid for as long as that lowers the cost.

    `cost` is told the lowest so far, and may stop counting when it reaches that.
    """
    lowest, tried = cost(point, np.inf), {point}
    for _ in range(MAX_STEPS):
        x, y = point
        for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if neighbour not in tried and (own := cost(neighbour, lowest)) < lowest:
                point, lowest = neighbour, own
            tried.add(neighbour)
        if point == (x, y):
            break
    return point, lowest


def _contrast(log_likelihoods: Sequence[Floats]) -> float:
    """How far a frame's best Gaussian leads its close rivals. The best LM scale follows it."""
    frames = np.concatenate([rows[::10] for rows in log_likelihoods])
    lead = frames.max(axis=1) - np.quantile(frames, _RIVAL_QUANTILE, axis=1)
    return max(float(np.mean(lead)), _LEAST_CONTRAST)
