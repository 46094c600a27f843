"""Tokens as a picture and a sound, ready to embed."""

import io
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import soundfile
from PIL import Image

from cuetrade.report.token_view import TokenView, token_view

_PEAK = 0.7  # of full scale


class Example(NamedTuple):
    token: Any
    view: TokenView
    spectrogram_jpeg: bytes
    wav: bytes


def examples(tokens: pd.DataFrame, clips: Mapping[str, Any]) -> Iterator[Example]:
    rate = int(clips["rate"])
    for token in tokens.to_dict("records"):
        samples, jpeg, wav = clips[token["clip"]], io.BytesIO(), io.BytesIO()
        view = token_view(token, clips)
        Image.fromarray(view.greys).save(jpeg, format="jpeg", quality=80)
        soundfile.write(wav, _PEAK * samples / (np.abs(samples).max() + 1e-9), rate, format="WAV")
        yield Example(token, view, jpeg.getvalue(), wav.getvalue())


def svg_points(places: Any, width: int, height: int) -> str:
    """Places from 0 to 1 as the points of a line in a panel, whose `y` runs downwards."""
    points = (np.c_[places[:, 0], 1 - places[:, 1]] * (width, height)).round().astype(int)
    return " ".join(map(str, points.ravel().tolist()))
