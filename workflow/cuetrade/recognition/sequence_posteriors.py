"""Forward-backward through a bigram of Gaussians, compiled, for the discriminative criterion."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from cuetrade.frontend import Frames

_FLOOR = np.float32(1e-8)  # of every message, which keeps denormal numbers out
_NEGLIGIBLE = np.float32(1e-7)  # most Gaussians hold less of a frame than this, and are passed over


def sequence_posteriors(densities: Frames, follows: Frames) -> Frames:
    """Each Gaussian's probability in each frame, from (stretches, frames, Gaussians) densities.

    `follows[i, j]` is the probability that Gaussian j comes after i.
    """
    densities, frames = np.ascontiguousarray(densities, np.float32), np.arange(densities.shape[1])
    posteriors = densities.copy()
    _multiply_by_messages(posteriors, densities, follows, frames)
    _multiply_by_messages(posteriors, densities, follows.T.copy(), frames[::-1].copy())
    posteriors /= posteriors @ np.ones((len(follows), 1), np.float32)
    return posteriors


@njit(cache=True, nogil=True, fastmath=True)
def _multiply_by_messages(
    posteriors: Frames, densities: Frames, follows: Frames, order: NDArray[np.intp]
) -> None:
    """A frame's message is what the frames before it in `order` expect of it."""
    gaussians = len(follows)
    message, joint = np.empty(gaussians, np.float32), np.empty(gaussians, np.float32)
    for stretch in range(len(densities)):
        message[:] = 1
        for frame in order:
            total = np.float32(0)
            for gaussian in range(gaussians):
                posteriors[stretch, frame, gaussian] *= message[gaussian]
                joint[gaussian] = message[gaussian] * densities[stretch, frame, gaussian]
                total += joint[gaussian]
            message[:] = _FLOOR
            for source in range(gaussians):
                if joint[source] > _NEGLIGIBLE * total:
                    share = joint[source] / total
                    for target in range(gaussians):
                        message[target] += share * follows[source, target]
