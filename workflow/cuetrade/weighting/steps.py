"""The steps of a weighting, which its log counts and the terminal draws as a bar."""

from enum import Enum

from cuetrade.progress import logger


class Step(Enum):
    READING = "Reading the table"
    CHOOSING = "Choosing the tokens"
    ADJUSTING = "Adjusting for speaker and context"
    FITTING = "Fitting the four methods"
    UNLABELLED = "Learning without labels"
    TABULATING = "Making the tables"

    def begin(self) -> None:
        logger.info("%s. Steps done: %d of %d", self.value, list(Step).index(self), len(Step))
