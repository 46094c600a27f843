"""Fits the network's weights with PyTorch, which the pipeline itself never needs."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from cuetrade.cues.detector.features import WAVEFORM_DIMENSIONS
from cuetrade.cues.detector.network import VOICED, Weights, embed, read_out, weight_shapes
from cuetrade.networks.optimisers import Adam, Muon, rate_share
from detector_training.filters import Array
from detector_training.windows import Windows

Sources = Sequence[tuple[Windows, int]]  # each with its count of windows in a batch

COARSE_UNITS = 72
_DECAY = 0.03
_LOSS_WEIGHTS = torch.tensor([0.7, 1.0, 1.3, 0.6])  # of the four landmarks


def initial_weights(rng: Generator) -> Weights:
    return {
        name: rng.normal(0, 0.6 / shape[0] ** 0.5 * (len(shape) > 1), shape).astype(np.float32)
        for name, shape in weight_shapes(COARSE_UNITS).items()
    }


def fit(weights: Weights, sources: Sources, *, steps: int, rate: float, rng: Generator) -> Weights:
    """New weights, from batches that take a fixed count of windows from each source's arrays."""
    tensors = {name: torch.tensor(array, requires_grad=True) for name, array in weights.items()}
    optimisers = {
        name: _optimiser(name, tensor.detach().numpy(), rate) for name, tensor in tensors.items()
    }
    losses = []
    for step in range(steps):
        fine, coarse, target, known = _batch(sources, rng)
        with torch.autocast("cpu", torch.bfloat16):
            hidden = embed(tensors, fine, coarse, _activations)
        loss = _loss(read_out(tensors, hidden.float()), target, known)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(tensors.values(), 5.0)
        for name, tensor in tensors.items():
            optimisers[name].step(tensor.grad.numpy(), rate_share(step, steps))
            tensor.grad = None
        losses.append(loss.item())
        if (step + 1) % 200 == 0:
            print(f"step {step + 1} of {steps}: loss {np.mean(losses[-200:]):.3f}", flush=True)
    return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def _optimiser(name: str, values: Array, rate: float) -> Adam | Muon:
    if values.ndim == 2 and name != "output":
        return Muon(values, rate, _DECAY)
    return Adam(values, rate / 3)


def _batch(sources: Sources, rng: Generator) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    picks = [(arrays, rng.integers(len(arrays[0]), size=count)) for arrays, count in sources]
    fine, coarse, target, known = (
        torch.from_numpy(np.concatenate([arrays[part][rows] for arrays, rows in picks])).float()
        for part in range(4)
    )
    gain = torch.from_numpy(rng.normal(0, 0.12, (len(fine), 1, 1))).float()
    fine[..., :-WAVEFORM_DIMENSIONS] += gain
    coarse[..., :-1] += gain
    fine[..., -WAVEFORM_DIMENSIONS:] *= torch.from_numpy(rng.choice([-1, 1], (len(fine), 1, 1)))
    return fine, coarse, target, known


def _activations(frames: Tensor, layer: tuple[Tensor, Tensor, int]) -> Tensor:
    kernel, bias, dilation = layer
    kernel = kernel.reshape(3, frames.shape[-1], -1).permute(2, 1, 0)[:, :, None]
    image = frames[:, None].permute(0, 3, 1, 2)
    result = functional.conv2d(image, kernel, bias, padding=(0, dilation), dilation=(1, dilation))
    return result.relu_().permute(0, 2, 3, 1)[:, 0]


def _loss(scores: Tensor, target: Tensor, known: Tensor) -> Tensor:
    """Cross-entropy of each landmark's place or absence, and of each frame's two states."""
    scores, target, known = (
        array.transpose(1, 2).contiguous() for array in (scores, target, known)
    )
    places = scores[:, :VOICED].masked_fill(known[:, :VOICED] == 0, -30.0)
    total = functional.pad(places, (0, 1)).logsumexp(dim=2)
    landmarks = (total - (places * target[:, :VOICED]).sum(dim=2)) @ _LOSS_WEIGHTS
    states = functional.binary_cross_entropy_with_logits(
        scores[:, VOICED:], target[:, VOICED:], known[:, VOICED:], reduction="sum"
    )
    return (landmarks.sum() + 0.02 * states) / len(scores)
