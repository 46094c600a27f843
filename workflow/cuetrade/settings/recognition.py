"""The `recognition` section of the config."""

from typing import Annotated

from pydantic import Field, FiniteFloat, PositiveInt

from cuetrade.settings.section import Section, UserFile


class RecognitionSettings(Section):
    text: UserFile | None
    iterations: PositiveInt
    variance_floor: Annotated[float, Field(gt=0, le=0.05)]
    trading_snr_db: list[FiniteFloat]
    trading_low_pass_hz: list[Annotated[float, Field(ge=100, lt=8000)]]
