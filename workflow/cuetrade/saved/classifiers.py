"""Each classifier's estimates, from a study's networks and the frames that they read."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cuetrade.articulation.shipped import ShippedClassifiers
from cuetrade.experiments.recognizer.lazy import LazyFrames
from cuetrade.experiments.recognizer.models import JointModel
from cuetrade.frontend import Frames
from cuetrade.saved.frames import read_cepstra
from cuetrade.storage.arrays import read_frames, read_model


def read_joint_model(path: Path | str) -> JointModel:
    return JointModel.from_arrays(read_model(path))


def joint_estimates(path: Path | str, inputs: Sequence[Path | str]) -> Mapping[str, Frames]:
    """The refined classifier's from spectra, or the pretrained one's from an encoder's states."""
    return LazyFrames(read_joint_model(path).estimate, read_frames(*inputs))


def shipped_estimates(path: Path | str, spectra: Sequence[Path | str]) -> Mapping[str, Frames]:
    network = ShippedClassifiers.from_arrays(read_model(path)).network
    return LazyFrames(network.estimate, read_cepstra(*spectra))
