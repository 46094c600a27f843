"""The `weighting` section of the config."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from cuetrade.settings.section import Names, Section, UserFile


class WeightingSettings(Section):
    table: UserFile | None
    cues: Names
    category: str | None
    categories: Names
    speaker: str | None
    word: str | None
    groups: Names
    covariates: Names | None
    preset: Literal["robust", "paper"]
    polarity: dict[str, Literal[1, -1]]
    normalise: bool | Literal["f0"]
    keep_outliers: bool
    resamples: Annotated[int, Field(ge=40, le=10_000)]
    listeners: UserFile | None
    stimuli: UserFile | None
    response: str | None

    @field_validator("categories", mode="before")
    @classmethod
    def _quoted(cls, value: object) -> object:
        if isinstance(value, list) and any(isinstance(name, bool) for name in value):
            raise ValueError("put yes, no, true and false in quotes")
        return value

    @field_validator("categories")
    @classmethod
    def _several(cls, names: list[str]) -> list[str]:
        if names and not 2 <= len(names) == len({name.casefold() for name in names}):
            raise ValueError("name two or more different categories")
        return names
