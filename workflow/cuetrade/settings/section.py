"""The base of every section of the config, and the kinds of value that sections share."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict


class Section(BaseModel):
    """Refuses unknown keys. Defaults are in `config/config.yaml`, never in the models."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


def _as_list(value: object) -> object:
    if isinstance(value, str | int | float | dict):
        return [value]
    return [] if value is None else value


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"there is no file {path.absolute()}")
    return path


# A list's only item needs no brackets, and an empty key is an empty list.
ONE_OR_MORE = BeforeValidator(_as_list)
Names = Annotated[list[str], ONE_OR_MORE]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
UserFile = Annotated[UserPath, AfterValidator(_existing)]
