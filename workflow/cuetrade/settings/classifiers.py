"""The `classifiers` section of the config."""

from os.path import expanduser
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt, model_validator

from cuetrade.settings.section import Section, UserFile
from cuetrade.storage.paths import CLASSIFIER_MODELS


class ClassifiersSettings(Section):
    feature_table: UserFile | None
    trained_in: Path | None
    encoder: Annotated[str, Field(min_length=1), AfterValidator(expanduser)] | None
    networks: Literal["shared", "separate"]
    paper_epochs: PositiveInt
    refined_epochs: PositiveInt
    pretrained_epochs: PositiveInt
    max_hours: PositiveFloat

    @model_validator(mode="after")
    def _lender_has_an_encoder(self) -> Self:
        if self.encoder and self.trained_in:
            lent = {path.stem for path in (self.trained_in / CLASSIFIER_MODELS).glob("*.npz")}
            if lent and "pretrained" not in lent:
                raise ValueError(
                    f"{self.trained_in} was run without an encoder, so it has no pretrained "
                    "classifier to lend: run it with `encoder`, or leave that key out here"
                )
        return self
