"""Gradient descent on arrays, which are changed in place."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]

_WARM_UP_STEPS = 15
_FALLING_SHARE = 0.7
_MOMENTUM = 0.9
_POWER_MEMORY_STEPS = 100
_NEWTON_SCHULZ_STEPS = 3


def rate_share(step: int, steps: int) -> float:
    """The share of the full learning rate: it rises, holds, and falls to nothing at the end."""
    return min((step + 1) / _WARM_UP_STEPS, 1, (1 - step / steps) / _FALLING_SHARE)


class Adam:
    """Steps scaled by each gradient's recent size (Kingma and Ba, 2015)."""

    def __init__(self, values: Array, rate: float) -> None:
        self.values, self.rate, self.steps = values, rate, 0
        self.momentum, self.power = np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: Array, share: float) -> None:
        self.steps += 1
        self.momentum += (1 - _MOMENTUM) * (gradient - self.momentum)
        self.power += (gradient**2 - self.power) / min(self.steps, _POWER_MEMORY_STEPS)
        self.values -= self.rate * share * self.momentum / (np.sqrt(self.power) + 1e-8)


class Muon:
    """Momentum with its singular values evened out (Jordan and others, 2024), for a matrix."""

    def __init__(self, values: Array, rate: float, decay: float) -> None:
        self.values, self.rate, self.decay = values, rate, decay
        self.momentum = np.zeros_like(values)

    def step(self, gradient: Array, share: float) -> None:
        self.momentum += (1 - _MOMENTUM) * (gradient - self.momentum)
        ahead = _MOMENTUM * self.momentum + (1 - _MOMENTUM) * gradient
        self.values *= 1 - self.rate * share * self.decay
        self.values -= self.rate * share * _orthogonalised(ahead)


def _orthogonalised(tall: Array) -> Array:
    """Newton-Schulz steps, each of which moves the singular values towards 1."""
    gram = tall.T @ tall
    bound = math.sqrt(np.linalg.norm(gram)) + 1e-12  # at least the largest singular value
    gram /= bound**2
    identity = np.eye(len(gram), dtype=tall.dtype)
    product = identity / bound
    # The square matrices are symmetric and commute, and NumPy halves the work of any `a.T @ a`.
    for step in range(_NEWTON_SCHULZ_STEPS):
        factor = 3.4445 * identity - 4.775 * gram + 2.0315 * (gram.T @ gram)
        # The steps compose on the small square matrices, and touch the tall one only once.
        product = product @ factor if step else factor / bound
        if step < _NEWTON_SCHULZ_STEPS - 1:
            gram = (factor.T @ factor) @ gram
    return tall @ product
